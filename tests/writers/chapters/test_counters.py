from collections import Counter

from converter.rules.game import GameRules
from converter.stargrunt import Die, Effect, Fatigue, Quality
from converter.writers.chapters.army import counters_of
from converter.writers.content.tables import text_of
from converter.writers.sides import Colours
from converter.writers.typesetting.pages import lines_of
from tests.writers.units import army, mob, squad, tank


def supply(*units):
    return Counter(
        "unit" if each.die else each.caption.lower().replace(" ", "-")
        for each in counters_of(army(units=units), GameRules())
    )


def test_each_unit_has_a_counter_with_its_quality_and_leadership():
    assert counters_of(army(), GameRules())[2] == ("A2", "Ld 2", Die.D8)


def test_lines_hold_every_counter_centred_under_its_armys_mark():
    counters = counters_of(army(), GameRules())
    lines = lines_of(counters, "PAT", Colours.of(None))
    armies, marks = (
        [text_of(cell) for line in lines for cell in line.strips[strip].rows[0].cells if cell]
        for strip in (0, 1)
    )
    assert (armies, marks) == (["PAT"] * len(counters), [each.mark for each in counters])
    assert {strip.left for line in lines for strip in line.strips} == {()}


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
