from collections import Counter

from converter.rules.game import GameRules
from converter.stargrunt import Effect, Fatigue, Quality
from converter.writers.chapters.counters import counters_of
from converter.writers.sides import Colours
from converter.writers.typesetting.pages import lines_of
from tests.writers.units import army, mob, squad, tank


def supply(*units):
    return Counter(each.kind for each in counters_of(army(units=units), GameRules()))


def test_each_unit_has_a_counter_with_its_quality_and_leadership():
    assert counters_of(army(), GameRules())[2][1:] == ("A2", "Regular 2", "d8")


def test_lines_hold_every_counter_and_a_die_has_a_cell_to_itself():
    counters = counters_of(army(units=(tank().but(id="A1"),) * 3), GameRules())
    lines = [line.stretches for line in lines_of(counters, "PAT", Colours.of(None))]
    assert [length for _, length in lines[0]] == [1, 1, 1, 3, 3, 2, 1]
    assert [each for line in lines for each, length in line for _ in range(length)] == counters


def test_the_supply_follows_the_force():
    green = mob(10).but(quality=Quality.GREEN, roster=(mob(11).roster[1],))
    assert supply(*[green] * 4) == {
        **dict.fromkeys(("unit", "confident", "steady", "panic", "in-position"), 4),
        **dict.fromkeys(("shaken", "broken", "routed"), 2),
        **dict.fromkeys(("wounded", "suppressed"), 8),
    }


def test_a_force_gets_no_marker_that_it_cannot_take():
    fearless = squad(effects=frozenset({Effect.FEARLESS}))
    assert set(supply(fearless, fearless)) == {"unit", "in-position", "suppressed"}
    assert {"in-position", "wounded"}.isdisjoint(supply(tank()))
    assert "confident" not in supply(squad(fatigue=Fatigue.TIRED))
