"""Release 0.1 read each of these files wrongly, most of them without a word."""

from pathlib import Path

import pytest

import converter
from tests.readers.battlescribe.selections import carried, figures

CASES = Path(__file__).parents[2] / "cases" / "misread" / "rosters"


def units(name):
    return {each.name: each for each in converter.read(CASES / name).forces[0].units}


def test_the_parts_of_one_entry_go_to_the_same_figures():
    squad = units("paired-guns-under-squad.ros")["Breaker Squad"]
    assert carried(squad) == {"Storm Gauntlets": 3, "Frag Grenade Launcher": 3}


def test_a_short_name_for_a_models_weapon_is_no_second_weapon():
    assert carried(units("phantom-weapon.json")["Tomb Ghosts"]) == {"Cruel claws": 3}


def test_the_lines_of_a_blade_are_its_modes():
    (blade,) = units("modes-lose-weapon-name.ros")["Ash Walker"].held
    assert (blade.name, blade.count) == ("Great blade", 1)
    assert [each.name for each in blade.modes] == ["Heavy Chop", "Wide Swing"]


def test_a_negative_number_is_reported():
    reading = converter.read(CASES / "negative-number.json")
    (problem,) = reading.diagnostics
    assert (problem.severity, problem.code) == ("warning", "bad-number")
    assert "Mite is numbered -5" in problem.message
    assert reading.forces[0].units[0].figures == 6


def test_a_rule_has_the_meaning_of_its_own_edition():
    conversion = converter.convert(converter.read(CASES / "same-rule-name-other-edition.json"))
    (rule,) = conversion.forces[0].units[0].rules
    assert rule.name == "'Ere We Go!"
    assert "charge" in rule.text


def test_a_switch_that_starts_on_shows_its_units():
    assert set(units("units-behind-a-toggle.cat")) == {"Ash Marshal", "Hired Gun"}


@pytest.mark.parametrize(
    ("squad", "save"),
    [
        ("Control", 5),
        ("Control Set", 2),
        ("NotTrue", 5),
        ("NotFalse", 2),
        ("Always", 2),
        ("Count", 2),
    ],
)
def test_new_recruits_conditions(squad, save):
    (group,) = units("new-recruit-modifiers.cat")[f"{squad} Squad"].groups
    assert group.profile.save.armour == save


def test_new_recruits_modifiers():
    squads = units("new-recruit-modifiers.cat")
    assert figures(squads["DefaultAmount Squad"]) == {"Trooper": 5}
    assert carried(squads["DefaultEntry Squad"]) == {"Big gun": 5}
    assert squads["AddInfo Squad"].special_rules == ("Fearless",)
    assert squads["ReplaceEmpty Squad"].held[0].modes[0].type.name == "Assault"
