import pytest

from converter.rules.game import GameRules
from converter.rules.loading import RulesFile, build_rules, named_rule_sets
from converter.writers.reference import summary
from tests.engine.builders import DEFAULT, variant

VARIANTS = [name for name in named_rule_sets() if variant(name) != DEFAULT]


def lines(rules):
    return {(each.heading, line.label): line.text for each in summary(rules) for line in each.lines}


def test_every_variant_is_a_named_rule_set():
    assert set(VARIANTS) >= {
        *("fire-summary", "distant-rally", "high-casualties", "abandoned-wounded"),
        *("under-bombardment", "harsh-morale", "aerospace-confidence", "line-of-command"),
        *("bail-out", "transport-moves", "industrial-accidents"),
    }


@pytest.mark.parametrize("name", VARIANTS)
def test_each_variant_changes_the_sheet_alone_and_with_the_others(name):
    assert summary(variant(name)) != summary(DEFAULT)
    others = [each for each in VARIANTS if each != name]
    assert variant(name, *others) == variant(*others, name)


def test_the_default_sheet_states_the_rulebooks_numbers():
    found = lines(DEFAULT)
    assert "1-2 dead, 3-5 stable, 6 fit" in found["Weapons and wounds", "Treatment"]
    assert "more than double kills" in found["Fire at infantry", "Impact"]
    ranges = next(each for each in summary(DEFAULT) if each.heading == "Fire at infantry").tables[0]
    assert ("Regular d8", '8"', '16"', '24"', '32"', '40"') in ranges.rows


def test_a_clubs_own_numbers_reach_the_sheet():
    text = '[game.vehicles]\narmour_die = "d10"\n[game.morale]\ncasualties = [5, "none", "none"]'
    rules: GameRules = build_rules([RulesFile("club.toml", text)]).game
    assert lines(rules)["Fire at vehicles", "Armour"].startswith("d10 x class")
    threats = next(each for each in summary(rules) if each.heading == "Confidence").tables[0]
    assert ("Casualties from fire", "5", "-", "-") in threats.rows
