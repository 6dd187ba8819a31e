from fractions import Fraction

import pytest

from converter.engine.crew import (
    Exit,
    bails_out,
    crew_line,
    leaving_a_wreck,
    loading_reach,
    repairs,
)
from converter.engine.exact import exact
from converter.engine.morale import Nerve
from converter.stargrunt import Mobility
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


def test_systems_come_back_on_five_or_six():
    assert exact(repairs, DEFAULT.vehicles).chance(True) == Fraction(1, 3)
