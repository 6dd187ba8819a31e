from tests.web.files import codex_files

HEAD = "Army: Raid  # ours\nCodex: Orks\n"


def test_settings_are_changed_in_place_or_added_above_the_units(tab):
    tab.paste(f"{HEAD}\nBoyz x10\n").press("setting", key="Army", value="Waaagh")
    tab.press("setting", key="Motivation", value="low")
    tab.press("setting", key="Accent", value="#112233")
    assert tab.text == (
        "Army: Waaagh  # ours\nCodex: Orks\nMotivation: low\nAccent: #112233\n\nBoyz x10\n"
    )
    assert tab.value(0, "motivation") == "Low"


def test_the_first_platoon_takes_the_units_and_the_next_is_empty(tab):
    tab.paste(f"{HEAD}\nBoyz x10\n").press("add-section").press("add-section")
    tab.press("rename-section", section=tab.section("Platoon 1"), name="Left")
    assert tab.text == f"{HEAD}\nPlatoon: Left\nBoyz x10\n\nPlatoon: Platoon 2\n"


def test_removing_a_platoon_keeps_its_units(tab):
    tab.paste(f"{HEAD}Platoon: A\nBoyz x10\nPlatoon: B\nLootas\n")
    assert tab.press("remove-section", section=tab.section("B")).cards == ["A1 Boyz", "A2 Lootas"]


def test_naming_a_second_codex_keeps_the_one_that_was_guessed(tab):
    tab.paste("Army: Raid\nLootas x5\n").press("add-codex", codex="Necrons")
    assert tab.text == "Army: Raid\nCodex: Orks\nCodex: Necrons\nLootas x5\n"


def test_one_codex_of_several_on_a_line_can_be_removed(tab):
    tab.paste("Army: Raid\nCodex: Orks, Necrons\nLootas x5\n")
    assert "Codex: Orks\n" in tab.press("remove-codex", codex="Necrons").text


def test_a_codex_dropped_in_for_one_list_is_on_offer_to_others(tab):
    tab.drop(codex_files())
    other = tab.another().open("/")
    tile = other.page.xpath("//*[@name='codex']")[-1]
    assert tile.text_content() == "Ash LegionWarhammer 40,000 7th Edition"
    other.start(codex=tile.get("value")).add("Cohort A")
    assert other.value(0, "impact", "Ash rifle") == "d8"


def test_a_rule_set_can_be_switched_on_and_off(tab):
    tab.paste(f"{HEAD}Boyz x10\n").show(screen="rules")
    ticked = "//*[@name='rules'][@checked]/@value"
    assert tab.press("rule-sets", rules=["bail-out"]).page.xpath(ticked) == ["bail-out"]
    assert tab.press("rule-sets").page.xpath(ticked) == []


def test_faulty_house_rules_are_marked_at_their_line_and_not_used(tab):
    tab.paste(f"{HEAD}Boyz x10\n").press("house-rules", text="[troops]\nmove = 8\nmoev = 9")
    assert tab.value(0, "move") == '6"'
    assert "house rules are not in use" in tab.words("main")
    assert "moev is not a setting" in tab.show(screen="rules").words("mark-3")


def test_two_platoons_cannot_be_given_one_name_unawares(tab):
    tab.paste(f"{HEAD}Platoon: A\nBoyz x10\nPlatoon: B\nLootas\n")
    tab.press("rename-section", section=tab.section("B"), name="A")
    assert tab.notice.startswith("There is a platoon called A already.")
    tab.press("text", text=tab.text.replace("Platoon: B", "Platoon: A"))
    assert "the cards show the two as one" in tab.words("builder")


def test_typing_on_one_line_is_one_step_for_undo(tab):
    tab.paste(f"{HEAD}Boyz x10\n")
    for typed in ("L", "Loo", "Lootas", "Lootas\nT", "Lootas\nTrukk"):
        tab.press("text", text=f"{HEAD}Boyz x10\n{typed}\n")
    assert tab.press("undo").text == f"{HEAD}Boyz x10\nLootas\n"
    assert tab.press("undo").text == f"{HEAD}Boyz x10\n"
    assert tab.press("redo").press("redo").text.endswith("Trukk\n")
