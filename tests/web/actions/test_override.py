import pytest

from tests.web.files import DATASHEET

HEAD = "Army: Raid\nCodex: Orks\n"


def test_a_value_shows_its_working(tab):
    tab.paste(f"{HEAD}Boyz x10\n").show(card=0, key="quality")
    assert tab.words("reason") == "regular WS 4 + BS 2 = 6 From the conversion article."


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
    assert "your override" in tab.words("reason")
    assert tab.press("override", card=0, reset="yes", **form).text == f"{HEAD}Boyz x10\n"


def test_the_rest_of_an_override_line_survives(tab):
    tab.paste(f"{HEAD}Override: quality = green, leadership = 1  # club\nBoyz x10\n")
    tab.press("override", card=0, key="quality", reset="yes")
    assert tab.text == f"{HEAD}Override: leadership = 1  # club\nBoyz x10\n"


def test_an_illegal_value_is_refused_in_the_dialog(tab):
    tab.paste(f"{HEAD}Boyz x10\n").show(card=0, key="move")
    tab.press("override", card=0, key="move", value="far")
    assert tab.words("refused") == "Move cannot be “far”: use a whole number from 0 to 120."
    assert tab.text == f"{HEAD}Boyz x10\n"


def test_an_implied_transport_gets_a_line_and_its_passengers_are_untouched(tab):
    tab.paste(f"{HEAD}Boyz x10: in Trukk\nBoyz x11: in Trukk\n")
    tab.press("override", card=3, key="quality", value="elite")
    assert (
        tab.text == f"{HEAD}Boyz x10: in Trukk\nTrukk\nBoyz x11: in Trukk\nTrukk: quality = elite\n"
    )
    assert [tab.value(card, "quality")[:3] == "d12" for card in range(4)] == [0, 0, 0, 1]


def test_overriding_a_codexs_card_adds_the_unit(tab):
    tab.start(codex="Orks").press("override", card="c0", key="leadership", value="3")
    assert tab.text.endswith("\nWarboss: leadership = 3\n")


def test_a_datasheets_own_override_is_not_silently_left(tab):
    tab.paste(DATASHEET.replace("Wargear", "Override: quality = elite\nWargear"))
    assert "Its datasheet sets" in tab.press("override", card=0, key="quality", reset="yes").notice
