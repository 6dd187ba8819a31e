"""Each folder holds what a release offered and what its players stored, and is never edited."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import converter
from tests.released.surface import surface
from tests.web.tabs import Tab

HERE = Path(__file__).parent
FIRST = HERE / "0.1"


def cards(reading, rules=None):
    conversion = converter.convert(reading, rules)
    assert [each for each in conversion.diagnostics if each.severity != "note"] == []
    return conversion.forces[0].units


def weapons(unit):
    return {each.label: each for each in unit.weapons}


def test_nothing_that_a_release_offered_is_gone():
    files = list(HERE.glob("*/surface.txt"))
    offered = {line for file in files for line in file.read_text(encoding="utf-8").splitlines()}
    assert files
    assert sorted(offered - surface()) == []


@pytest.mark.parametrize("name", ["typed.40k", "written.40k"])
def test_a_datasheet_opens_whole(name):
    squad, rhino, dreadnought = cards(converter.read(FIRST / name))
    assert (squad.figures, rhino.vehicle.capacity, dreadnought.kind) == (10, 10, "mech")
    counts = {label: each.count for label, each in weapons(squad).items()}
    assert counts == {"Boltgun": 8, "Plasma gun": 1, "Lascannon": 1, "Bolt pistol": 10}


@pytest.mark.parametrize("name", ["typed.army", "written.army"])
def test_an_army_list_opens_whole(name):
    units = cards(converter.read(FIRST / name))
    assert [unit.figures for unit in units] == [5, 10, 10, 6, 1]
    assert [unit.callsign for unit in units] == ["Lantern", None, None, "Knife", None]
    assert (units[3].quality, units[3].rides_in) == ("elite", units[4].id)
    assert (units[1].motivation, weapons(units[1])["Lasgun"].firepower) == ("high", 2)


def test_a_rules_file_and_a_file_of_overrides_still_apply():
    reading = converter.read(FIRST / "typed.40k", overrides=[FIRST / "overrides.txt"])
    squad = cards(reading, converter.load_rules(FIRST / "club.toml"))[0]
    assert (squad.move, squad.rules[0].text) == (7, "Stands fast.")
    assert (squad.leadership, squad.quality) == (3, "militia")
    assert weapons(squad)["Boltgun"].firepower == 1


def test_the_browser_apps_lists_open_with_their_files_rules_and_undo(tmp_path):
    with closing(sqlite3.connect(tmp_path / "lists.sqlite3")) as database:
        database.executescript((FIRST / "lists.sql").read_text(encoding="utf-8"))
    tab = Tab.of(tmp_path).open("/list/30201af646bb")
    assert tab.cards == ["A1 Boyz", "A2 Ridge Scouts", "A3 Ridge Scouts"]
    assert tab.value(1, "move").startswith('7"')
    assert tab.show(screen="rules").page.xpath("//*[@name='rules'][@checked]/@value") == [
        "bail-out"
    ]
    assert tab.show(screen="cards").press("undo").value(1, "move").startswith('6"')
