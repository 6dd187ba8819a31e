import pytest

from tests.web.files import DATASHEET

HEAD = "Army: Raid\nCodex: Orks\n"


def test_a_value_shows_its_working(tab):
    tab.paste(f"{HEAD}Boyz x10\n").show(card=0, key="quality")
    assert tab.words("reason") == "regular (d8) WS 4 + BS 2 = 6 From the conversion article."


def test_every_value_on_a_card_has_an_answer(tab):
    tab.paste(f"{HEAD}Boyz x10: rokkit launcha, Nob with power klaw\nBattlewagon: kannon\n")
    values = {
        (
            each.xpath("ancestor::*/@data-card")[0],
            *map(each.get, ("data-key", "data-weapon", "data-figure")),
        )
        for each in tab.page.xpath("//*[@data-key]")
    }
    assert len(values) > 25
    for card, key, weapon, figure in values:
        tab.show(screen="rules", card=card, key=key, weapon=weapon or "", figure=figure or "")
        assert tab.page.xpath("//*[@id='reason']"), (card, key, weapon, figure)


@pytest.mark.parametrize(
    ("form", "written"),
    [
        ({"key": "quality", "value": "elite"}, "Boyz x10: quality = elite\n"),
        ({"key": "move", "value": '8"'}, 'Boyz x10: move = "8\\""\n'),
        ({"key": "impact", "target": "Slugga", "value": "d4"}, "Boyz x10: Slugga: impact = d4\n"),
        ({"key": "armour", "value": "d8", "scope": "army"}, "Override: armour = d8\nBoyz x10\n"),
        (
            {"key": "firepower", "target": "Slugga", "value": "2.5", "scope": "army"},
            "Override Slugga: firepower = 2.5\nBoyz x10\n",
        ),
    ],
)
def test_an_override_is_written_into_the_list_and_taken_out_again(tab, form, written):
    tab.paste(f"{HEAD}Boyz x10\n").press("override", card=0, **form).press(
        "override", card=0, **form
    )
    assert tab.text == HEAD + written
    tab.show(card=0, key=form["key"], weapon=form.get("target", ""))
    assert "an override" in tab.words("reason")
    whose = "The whole list sets" if "scope" in form else "This unit sets"
    assert tab.words("set-1").startswith(whose)
    assert tab.press("remove-override", card=0, **form).text == f"{HEAD}Boyz x10\n"


def test_the_rest_of_an_override_line_survives(tab):
    tab.paste(f"{HEAD}Override: quality = green, leadership = 1  # club\nBoyz x10\n")
    tab.press("remove-override", card=0, key="quality", scope="army")
    assert tab.text == f"{HEAD}Override: leadership = 1  # club\nBoyz x10\n"


def test_an_illegal_value_is_refused_in_the_dialog(tab):
    tab.paste(f"{HEAD}Boyz x10\n").show(card=0, key="move")
    tab.press("override", card=0, key="move", value="far", scope="army")
    assert tab.page.xpath("//*[@id='scope']/*[@selected]/@value") == ["army"]
    assert tab.words("refused") == "Move cannot be “far”: use a whole number from 0 to 120."
    assert tab.text == f"{HEAD}Boyz x10\n"


def test_an_implied_transport_gets_a_line_and_its_passengers_are_untouched(tab):
    tab.paste(f"{HEAD}Boyz x10: in Trukk\nBoyz x11: in Trukk\n")
    tab.press("override", card=3, key="quality", value="elite")
    assert (
        tab.text
        == f"{HEAD}Boyz x10: in Trukk [1]\nTrukk\nBoyz x11: in Trukk [2]\nTrukk: quality = elite\n"
    )
    assert [tab.value(card, "quality")[:3] == "d12" for card in range(4)] == [0, 0, 0, 1]


def test_overriding_a_codexs_card_adds_the_unit(tab):
    tab.start(codex="Orks").press("override", card="c0", key="leadership", value="3")
    assert tab.text.endswith("\nWarboss: leadership = 3\n")


def test_a_datasheets_own_override_is_not_silently_left(tab):
    tab.paste(DATASHEET.replace("Wargear", "Override: quality = elite\nWargear"))
    assert (
        tab.show(card=0, key="quality")
        .words("set-1")
        .startswith("Its datasheet sets quality to elite.")
    )
    assert not tab.page.xpath("//*[@id='set-1']//button")


def test_an_override_of_one_mode_leaves_that_of_the_weapon_for_the_others(tab):
    tab.paste(
        "Codex: Space Marines\nTactical Squad x10: missile launcher, Missile launcher: impact = d12"
    )
    frag, krak = "Missile launcher (frag)", "Missile launcher (krak)"
    tab.press("override", card=0, key="impact", target=frag, value="d4")
    assert [tab.value(0, "impact", each) for each in (frag, krak)] == ["d4", "d12"]
    tab.show(card=0, key="impact", weapon=frag)
    assert "the override above comes first" in tab.words("set-2")


def test_every_unit_means_every_unit(tab):
    sheet = DATASHEET.replace("Wargear", "Override: leadership = 1\nWargear")
    tab.paste(f'{HEAD}Boyz x10\nLootas "Red": leadership = 1\nAsh Wardens\n\nDatasheets:\n{sheet}')
    assert "Lootas “Red”, Ash Wardens" in tab.show(card=0, key="leadership").words("others")
    tab.press("override", card=0, key="leadership", value="3", scope="army")
    assert [tab.value(card, "leadership")[0] for card in range(3)] == ["3"] * 3
    assert 'Lootas "Red"\n' in tab.text


def test_each_override_is_removed_from_where_it_stands(tab):
    tab.paste(f"{HEAD}Override: leadership = 3\nBoyz x10: leadership = 1\n")
    tab.press("remove-override", card=0, key="leadership", scope="army")
    assert tab.text == f"{HEAD}Boyz x10: leadership = 1\n"
