from fractions import Fraction

import pytest

from converter.engine.crew import (
    Exit,
    aircraft_test,
    bails_out,
    crew_line,
    leaving_a_wreck,
    loading_reach,
)
from converter.engine.exact import exact
from converter.engine.morale import Confidence, Nerve
from converter.stargrunt import Mobility, Motivation
from tests.engine.builders import D8, DEFAULT, heavy, squad, variant, vehicle

GUNS = (heavy(), heavy("Sponson", count=2))


@pytest.mark.parametrize(
    ("crew", "line"),
    [
        ({}, "2 moves and 3 shots"),
        ({"gunners": 0}, "2 moves and 1 shot, or 1 move and 2 shots"),
        ({"gunners": 0, "driver": False}, "2 moves, or 1 move and 1 shot, or 2 shots"),
        ({"mobility": Mobility.NONE, "driver": False}, "3 shots"),
    ],
)
def test_what_a_crew_can_do(crew, line):
    assert crew_line(vehicle(*GUNS, **crew), DEFAULT) == line


def test_an_immobilised_crew_tests_at_threat_3():
    assert exact(bails_out, Nerve(D8, 2), DEFAULT.vehicles).chance(True) == Fraction(5, 8)


def test_the_bail_out_rule_is_free_and_suppresses():
    assert leaving_a_wreck(DEFAULT.vehicles) == Exit(1, suppressed=False)
    assert leaving_a_wreck(variant("bail-out").vehicles) == Exit(0, suppressed=True)


def test_transport_moves_load_by_the_troops_own_move():
    troops = (squad(move=8), squad(encumbered=True))
    assert [loading_reach(each, DEFAULT.vehicles) for each in troops] == [6, 6]
    assert [loading_reach(each, variant("transport-moves").vehicles) for each in troops] == [8, 4]


@pytest.mark.parametrize(
    ("rules", "motivation", "confidence", "eighths"),
    [
        ((), "high", Confidence.CONFIDENT, {"PRESSES_ON": 4, "ABORTS": 4}),
        (["aerospace-confidence"], "medium", Confidence.CONFIDENT, {"PRESSES_ON": 6, "LOITERS": 2}),
        (["aerospace-confidence"], "high", Confidence.CONFIDENT, {"PRESSES_ON": 7, "LOITERS": 1}),
        (
            ["aerospace-confidence"],
            "low",
            Confidence.STEADY,
            {"PRESSES_ON": 3, "LOITERS": 3, "ABORTS": 2},
        ),
    ],
)
def test_an_aircraft_under_fire(rules, motivation, confidence, eighths):
    nerve = Nerve(D8, 2, Motivation(motivation))
    odds = exact(aircraft_test, nerve, confidence, variant(*rules).vehicles)
    assert {
        key: 8 * each for key, each in odds.map(lambda r: r[0].name).chances().items()
    } == eighths
