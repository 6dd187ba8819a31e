import pytest

import converter

HEAD = "# My list\nArmy: Raid\nCodex: Orks\n\n"
LIST = f"""{HEAD}Platoon: Left   # west
  # The boss goes first.
  Warboss "Grim":commander   # painted
  Boyz x10

Platoon: Right
\tLootas   x5
"""


@pytest.fixture
def raid(tab):
    return tab.paste(LIST)


def value_of(text):
    return converter.convert(converter.read_bytes(text.encode())).forces[0].value


def test_a_unit_joins_the_end_of_its_platoon(raid):
    raid.add("Gretchin", section=raid.section("Left"))
    raid.add("Trukk", section=raid.section("Right"))
    assert raid.text == LIST.replace("x10\n", "x10\n  Gretchin\n") + "\tTrukk\n"


def test_the_first_unit_of_a_new_list(tab):
    assert tab.start(codex="Orks").add("Lootas").text == "Army: Orks army\nCodex: Orks\n\nLootas\n"


@pytest.mark.parametrize(
    ("field", "value", "line"),
    [
        ("size", "20", "Boyz x20"),
        ("size", "", "Boyz"),
        ("callsign", 'Da "Best" # ones', r'Boyz x10 "Da \"Best\" # ones"'),
    ],
)
def test_a_field_changes_its_own_line_only(raid, field, value, line):
    raid.on_unit("Boyz", field, value=value)
    assert raid.text == LIST.replace("Boyz x10", line)


def test_a_changed_line_keeps_its_comment(raid):
    raid.on_unit("Warboss", "add-choice", choice="power klaw")
    assert '  Warboss "Grim": commander, power klaw   # painted\n' in raid.text


@pytest.mark.parametrize(
    ("line", "after"),
    [
        ("12 Boyz", 'Boyz x12 "Red"'),
        ("2 Trukks", 'Trukks "Red"\nTrukks'),
        ("10x Boyz", 'Boyz x10 "Red"'),
    ],
)
def test_a_bare_number_keeps_its_meaning(tab, line, after):
    tab.paste(f"{HEAD}{line}\n").on_unit("A1", "callsign", value="Red")
    assert tab.text == f"{HEAD}{after}\n"


def test_a_size_past_the_limit_is_refused(raid):
    raid.on_unit("Boyz", "size", value="9999")
    assert (raid.notice, raid.text) == ("Give a whole number from 1 to 500.", LIST)


def test_totals_follow_size_and_wargear(tab):
    tab.paste(f"{HEAD}Boyz x20\n").on_unit("Boyz", "add-choice", choice="big shoota")
    tab.on_unit("Boyz", "add-choice", choice="Big shoota")
    assert "Boyz x20: 2 big shoota\n" in tab.text
    assert tab.words("totals") == f"1 card · 20 figures · value {value_of(tab.text)}"
    assert tab.on_unit("Boyz", "remove-choice", choice="2 big shoota").text == f"{HEAD}Boyz x20\n"


def test_a_unit_moves_with_the_comment_above_it(raid):
    boss = '  # The boss goes first.\n  Warboss "Grim":commander   # painted\n'
    moved = LIST.replace(f"{boss}  Boyz x10\n", f"  Boyz x10\n{boss}")
    assert raid.on_unit("Warboss", "down").text == moved
    assert raid.on_unit("Warboss", "up").text == LIST
    assert raid.on_unit("Warboss", "up").text == LIST


def test_a_unit_moves_between_platoons(raid):
    moved = LIST.replace("  Boyz x10\n", "").replace("\tLootas", "\tBoyz x10\n\tLootas")
    assert raid.on_unit("Boyz", "down").text == moved
    assert raid.on_unit("Boyz", "move", value=raid.section("Left")).text == LIST


def test_a_copy_has_no_callsign_and_no_command(raid):
    assert raid.on_unit("Warboss", "copy").text == LIST.replace("  Boyz", "  Warboss\n  Boyz")


def test_removing_a_unit_leaves_its_comments(raid):
    assert raid.on_unit("Warboss", "remove").text == LIST.replace('Warboss "Grim":commander   ', "")


def test_a_press_from_an_overtaken_page_finds_its_own_unit(tab):
    tab.paste(f"{HEAD}Boyz x10\nBoyz x10  # second\nBoyz x30\n")
    first, third = tab.unit("A1"), tab.unit("A3")
    for unit in (first, first, third):
        tab.press("remove", unit=unit)
    assert tab.text == f"{HEAD}Boyz x10  # second\n"


def test_a_new_unit_never_takes_the_identity_of_one_that_has_gone(tab):
    gone = tab.paste(f"{HEAD}Boyz x10\n").add("Lootas").unit("Lootas")
    tab.press("remove", unit=gone).add("Trukk").press("remove", unit=gone)
    assert tab.cards == ["A1 Boyz", "A2 Trukk"]


def test_a_unit_keeps_its_identity_when_the_text_is_typed_in(tab):
    before = [tab.paste(f"{HEAD}Boyz x10\nLootas x5\n").unit(each) for each in ("Boyz", "Lootas")]
    tab.press("text", text=f'{HEAD}Trukk\nLootas x5\nBoyz x12 "Red"\n')
    assert [tab.unit("Boyz"), tab.unit("Lootas")] == before
    assert tab.unit("Trukk") not in before


@pytest.mark.parametrize(
    "riding",
    ["Boyz x10: in Trukk", "Boyz x10: in Trukk\nTrukk", "Boyz x10\n  Trukk", "10 Boyz w/ Trukk"],
)
def test_passengers_walk_once_their_vehicle_is_removed(tab, riding):
    assert "rides in A2" in tab.paste(f"{HEAD}{riding}\n").words("builder")
    tab.on_unit("Trukk", "remove")
    assert (tab.text, tab.words("totals")) == (
        f"{HEAD}Boyz x10\n",
        f"1 card · 10 figures · value {value_of(tab.text)}",
    )


def test_a_vehicle_stays_when_its_passengers_are_removed(tab):
    tab.paste(f"{HEAD}10 Boyz w/ Trukk (rokkit launcha)\n").on_unit("Boyz", "remove")
    assert tab.text == f"{HEAD}Trukk: Rokkit launcha\n"


def test_adding_a_vehicle_does_not_take_the_place_of_one_that_a_ride_implied(tab):
    tab.paste(f"{HEAD}Boyz x10: in Trukk\n").add("Trukk")
    assert tab.text == f"{HEAD}Boyz x10: in Trukk [1]\nTrukk\nTrukk\n"


POSTED = """Army: Posted
Codex: SM

HQ: Captain - 130
Troops:
1. Tactical Squad x10 (170)
   - Flamer
   - Sergeant with power fist
2. Tactical Squad x5 in Rhino
Total: 425 points
"""
FIRST = "1. Tactical Squad x10 (170)\n   - Flamer\n   - Sergeant with power fist\n"


def test_wargear_below_a_unit_has_no_row_and_stays_with_it(tab):
    assert len(tab.paste(POSTED).page.xpath("//*[@class='summary']")) == len(tab.cards) == 4
    without = POSTED.replace(FIRST, "")
    assert tab.on_unit("10 figures", "up").text == without.replace("HQ: ", f"{FIRST}HQ: ")
    assert tab.on_unit("10 figures", "remove").text == without
    tab.press("undo").press("undo").on_unit("10 figures", "copy")
    copy = "Tactical Squad x10: Flamer, Sergeant with power fist, 170 points\n"
    assert tab.text == POSTED.replace(FIRST, FIRST + copy)


def test_a_posted_unit_keeps_its_bullets_when_it_is_changed(tab):
    tab.paste(POSTED).on_unit("10 figures", "callsign", value="Anvil")
    tab.on_unit("Anvil", "remove-choice", choice="Flamer")
    changed = '1. Tactical Squad x10 "Anvil": 170 points\n   - Sergeant with power fist\n'
    assert tab.text == POSTED.replace(FIRST, changed)


def test_a_character_stays_with_the_mob_that_he_joined(tab):
    tab.paste(f"{HEAD}Warboss\nBoyz x10\nBoyz x20\nBoyz x30\n").show(unit=tab.unit("Warboss"))
    assert tab.page.xpath("//*[@id='joins']/option/text()") == [
        "No one",
        "A1 Boyz",
        "A2 Boyz",
        "A3 Boyz",
    ]
    tab.on_unit("Warboss", "joins", value=tab.unit("20 figures"))
    assert "Warboss: attached to Boyz [2]\n" in tab.text
    assert "attached to Boyz [3]\n" in tab.on_unit("20 figures", "down").text
    assert "attached to Boyz [2]\n" in tab.on_unit("10 figures", "remove").text
    assert 'attached to "Red"\n' not in tab.on_unit("20 figures", "callsign", value="Red").text
    assert "Warboss\n" in tab.on_unit("20 figures", "remove").text


def test_a_tie_follows_a_callsign_that_is_changed(tab):
    tab.paste(f'{HEAD}Warboss: attached to "Red"\nBoyz x10 "Red": in "Bus"\nTrukk "Bus"\n')
    tab.on_unit("Boyz “Red”", "callsign", value="Blue").on_unit("Trukk “Bus”", "callsign", value="")
    assert tab.text == f'{HEAD}Warboss: attached to "Blue"\nBoyz x10 "Blue": in Trukk\nTrukk\n'


def test_only_figures_on_foot_are_offered_a_ride(tab):
    tab.paste(f"{HEAD}Deff Dread\nBoyz x10\n")
    assert not tab.show(unit=tab.unit("Deff Dread")).page.xpath("//*[@id='rides']")
    new = tab.show(unit=tab.unit("Boyz")).page.xpath("//option[.='A new Trukk']/@value")[0]
    assert tab.on_unit("Boyz", "rides", value=new).text.endswith("Boyz x10: in Trukk\nTrukk\n")


def test_each_part_of_a_split_mob_is_a_unit_with_a_row(tab):
    whole = f'{HEAD}Boyz x21 "Red": 2 big shootas\n'
    tab.paste(whole).on_unit("Boyz", "split")
    assert tab.cards == ['A1 Boyz "Red 1"', 'A2 Boyz "Red 2"']
    assert (
        tab.on_unit("Red 2", "size", value="30").words("totals").startswith("2 cards · 30 figures")
    )
    assert tab.press("undo").on_unit("Red 2", "split").text == whole
    tab.press("undo").on_unit("Red 1", "remove")
    assert tab.text == f'{HEAD}Boyz x21 "Red 2": 2 big shootas, part 2 of 2\n'
    assert tab.words("totals").startswith("1 card · 10 figures")


def test_a_squadron_has_a_row_for_each_card_and_says_what_remove_takes(tab):
    tab.paste(f"{HEAD}Killa Kans x3\n").show(unit=tab.unit("Kan"))
    assert len(tab.page.xpath("//*[@class='summary']")) == 3
    assert "Remove all 3" in tab.words("tools")


@pytest.mark.parametrize(
    ("line", "earlier", "later"),
    [
        ("Scout Squad x5", "all with Sniper rifle", "all with Shotgun"),
        ("Warboss", "Big choppa", "Power klaw"),
        (
            "Land Speeder Squadron x2",
            "all with extra Assault cannon",
            "all with extra Heavy bolter",
        ),
    ],
)
def test_a_later_choice_replaces_an_earlier_that_is_in_its_way(tab, line, earlier, later):
    def face(each):
        return each.page.xpath("//*[@class='face']")[0].text_content()

    head = "Army: A\nCodex: Orks, Space Marines\n"
    tab.paste(f"{head}{line}\n")
    for choice in (earlier, later):
        tab.press("add-choice", unit=tab.card(0).partition("-")[0], choice=choice)
    assert tab.notice == ""
    assert earlier not in tab.text
    assert later.removeprefix("all with ").removeprefix("extra ") in face(tab)
    assert not tab.page.xpath("//*[@class='problem warning']")


def test_a_choice_that_would_do_nothing_says_so(tab):
    tab.paste(f"{HEAD}Boyz x10: all with shootas\n").on_unit(
        "Boyz", "add-choice", choice="all with Shoota"
    )
    assert "just as it is" in tab.notice
    tab.show(unit=tab.unit("Boyz"))
    assert tab.page.xpath("//*[@value='all with Shoota']/@aria-disabled") == ["true"]


def test_a_unit_with_no_size_can_stand_above_its_like(tab):
    tab.paste(f"{HEAD}Boyz x12\nBoyz\n").on_unit("10 figures", "up")
    assert (tab.text, len(tab.cards)) == (f"{HEAD}Boyz\nBoyz x12\n", 2)
