"""A saved list gives the same cards in an app that has nothing else, and on the command line."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import converter
from converter.cli import sg40k
from tests.archives import workbook
from tests.web.files import DATASHEET, codex_files, roster
from tests.web.tabs import Tab

CASES = Path(__file__).parent.parent / "cases"
HOUSE = '# Thursdays\n[troops]\nmove = 7\n[special_rules]\n"Mob Rule!" = "Shout “Waaagh”."'
HEADINGS = ["Name", "WS", "BS", "S", "T", "W", "I", "A", "Ld", "Sv", "Wargear"]
TABLE = [HEADINGS, ["Warden", *"44331317", "3+", "boltgun"], ["Cadet", *"33331317", "5+", "lasgun"]]
PLACES = dict.fromkeys(("diagnostics", "file", "line"))
LONG_PASTE = "".join(DATASHEET.replace("Ash Wardens", f"Watch {each}") for each in "BCDFGHJKLMNPQ")


def rows(divider):
    return "\n".join(divider.join(row) for row in TABLE)


def dropped(name):
    return lambda tab: tab.drop({Path(name).name: (CASES / name).read_bytes()})


SOURCES = {
    "example": lambda tab: tab.start(example="ork-warband"),
    "bundled codex": lambda tab: tab.start(codex="Orks").add("Deffkoptas"),
    "roster": lambda tab: tab.drop({"watch.rosz": roster()}),
    "catalogue": lambda tab: tab.drop(codex_files()).add("Cohort B").add("Cohort N"),
    "pasted datasheet": lambda tab: tab.paste(DATASHEET),
    "pasted cells": lambda tab: tab.paste(rows("\t")),
    "long paste": lambda tab: tab.paste(LONG_PASTE).add("Watch Q"),
    "csv": lambda tab: tab.drop({"wardens.csv": rows(",").encode()}),
    "xlsx": lambda tab: tab.drop({"wardens.xlsx": workbook(Units=TABLE)}),
    "datasheet file": dropped("sample.40k"),
    "web page": dropped("pasted/web-page.html"),
    "markdown": dropped("layouts/markdown.md"),
    "mixed": lambda tab: (
        tab.paste(DATASHEET).press("add-codex", codex="Orks").add("Lootas")
        .drop({"wardens.xlsx": workbook(Units=TABLE)}).drop(codex_files()).add("Cohort B")
    ),
}  # fmt: skip


def faces(tab):
    cards = tab.show(screen="cards").page.xpath("//*[@data-card]//*[contains(@class, 'face')]")
    return [" ".join(each.text_content().split()) for each in cards]


def printed(tab):
    """The forces of the app's own JSON download."""
    tab.start_job("print", format="json", what="").wait_for_job()
    return forces_in(tab.client.get(tab.page.get_element_by_id("download").get("href")).text)


def forces_in(text):
    document = json.loads(text, object_hook=lambda each: each | PLACES)
    return document["rules"], [force["units"] for force in document["forces"]]


@pytest.mark.parametrize("source", SOURCES)
def test_a_saved_list_is_the_whole_list(tab, tmp_path, source):
    SOURCES[source](tab)
    plain = faces(tab)
    tab.press("rule-sets", rules=["faithful", "bail-out"]).press("house-rules", text=HOUSE)
    assert [] != faces(tab) != plain
    path = tmp_path / "saved.army"
    path.write_text(tab.saved, encoding="utf-8")

    friend = Tab.of(tmp_path / "empty").drop({path.name: path.read_bytes()})
    assert faces(friend) == faces(tab)
    result = CliRunner().invoke(sg40k, ["convert", str(path), "--format", "json"])
    assert result.exit_code == 0, result.stderr
    assert forces_in(result.stdout) == printed(tab)
    assert printed(tab)[0] == ["bail-out", "faithful", "House rules"]


def test_it_keeps_comments_and_choices_and_carries_only_the_units_in_use(tab):
    text = 'Army: Watch\nCodex: Ash, Legion.cat\n2x Cohort B "Bell"  # painted\n'
    saved = tab.drop(codex_files()).press("text", text=text).saved
    assert '2x Cohort B "Bell"  # painted\n' in saved
    assert "Warden B" in saved
    assert "Cohort C" not in saved
    assert ".cat" not in saved


def test_a_weapon_that_two_codexes_have_keeps_each_ones_profile(tab):
    strong = DATASHEET.replace("ash rifle", "shoota").replace('Ash rifle  24"    4', 'Shoota 24" 8')
    tab.paste("Codex: Orks\nBoyz x10: all with shootas").drop({"mine.40k": strong.encode()})
    units = converter.convert(converter.read_bytes(tab.saved.encode())).forces[0].units
    shootas = [
        str(each.impact) for unit in units for each in unit.weapons if each.label == "Shoota"
    ]
    assert shootas[0] == "d8" != shootas[1]


def test_an_error_on_a_card_is_still_said_in_the_saved_list(tab):
    faulty = DATASHEET.replace("Wargear: ash rifle", "Wargear: ash rifle, 12 flamers")
    tab.start(codex="Orks").drop({"mine.40k": faulty.encode()})
    assert "ERROR" in faces(tab)[0]
    friend = tab.another().drop({"saved.army": tab.saved.encode()})
    assert "Check this card" in faces(friend)[0]


def test_a_list_that_is_dropped_on_another_keeps_its_own_rules(tab):
    tab.paste("Codex: Orks\nBoyz x10").press("house-rules", text="[troops]\nmove = 8")
    assert tab.drop({"theirs.army": b"Codex: Orks\nBoyz x12"}).value(0, "move") == '6"'


def test_a_rules_file_that_comes_with_a_roster_is_its_house_rules(tab):
    tab.drop({"watch.rosz": roster(), "club.toml": b"[troops]\nmove = 8\n"})
    assert tab.value(0, "move") == '8"'


@pytest.mark.parametrize("typed", ["[troops]", "[troops]\n", "\n[troops\n\nArmy: B\nDatasheets:\n"])
def test_house_rules_come_back_as_they_were_typed(tab, typed):
    text = "Army: A\nCodex: Orks\nBoyz x10\n"
    tab.paste(text).show(screen="rules").press("house-rules", text=typed)
    assert tab.page.get_element_by_id("house-rules").text_content() == typed
    assert tab.press("house-rules", text="").text == text
