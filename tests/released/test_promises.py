"""Each folder holds what a release's user docs promised, and files that its players stored.

A promise is never taken out of one, and anything may be added to the product.
"""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import converter
from tests.released.surface import python_names, surface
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


def test_a_players_template_gets_the_documented_macros_and_values():
    conversion = converter.convert(converter.read(FIRST / "typed.40k", FIRST / "typed.army"))
    layout = converter.Layout(templates=FIRST / "templates", parts={"cards"})
    shown = set(re.findall(r"\[(.*?)\]", converter.render(conversion, "html", layout).decode()))
    promised = {
        *("face 1 of 1", "id A1", "title Rhino", "kind squad", "kind vehicle", "faulty False"),
        *("tracks yes", "stat Quality", "pinned", "text d8"),
        *(f"table {kind}" for kind in ("volley", "weapons", "ranges", "melee", "rules")),
        *(f"style {style}" for style in ("", "strong", "quiet", "die", "range-die")),
    }
    assert promised - shown == set()


@pytest.mark.parametrize(
    "name",
    ["custom.css", "cards.css", "pages.css", "screen.css", "document.html", "tables.html"],
)
def test_a_players_file_is_used_under_each_documented_name(tmp_path, name):
    macros = "{% macro table(table) %}MY-OWN{% endmacro %}{% macro runs(cell) %}{% endmacro %}"
    (tmp_path / name).write_text(macros if name == "tables.html" else "MY-OWN", encoding="utf-8")
    conversion = converter.convert(converter.read(FIRST / "typed.40k"))
    assert b"MY-OWN" in converter.render(conversion, "html", converter.Layout(templates=tmp_path))


def test_the_documented_attributes_are_there():
    conversion = converter.convert(converter.read(FIRST / "typed.army", FIRST / "missing.40k"))
    force, problem = conversion.forces[0], conversion.diagnostics[0]
    promised = [
        (conversion, "forces diagnostics is_empty"),
        (problem, "severity code message hint unit span"),
        (problem.span, "file line column"),
        (force, "name edition units"),
        (force.units[1], "id name callsign kind figures quality leadership armour move"),
        (force.units[1], "firepower_die weapons"),
        (force.units[1].weapons[0], "label count category firepower firepower_die impact"),
        (force.units[1].weapons[0], "impact_vs_armour weapon_class close_only"),
    ]
    gone = [name for owner, names in promised for name in names.split() if not hasattr(owner, name)]
    assert gone == []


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


def test_a_function_may_gain_parameters_and_defaults_but_not_lose_its_order(monkeypatch):
    before = set(python_names())
    monkeypatch.setattr(converter, "convert", lambda reading=0, rules=0, units=0, more=0: None)
    assert before < set(python_names())
    monkeypatch.setattr(converter, "convert", lambda rules=0, reading=0, units=0: None)
    assert "python convert(reading) at 0" in before - set(python_names())
