from fractions import Fraction

import pytest

from converter.engine.deployment import (
    Ground,
    hiding_die,
    jumps,
    jumps_from_a_hover,
    land,
    landing_point,
    may_drop,
    spot,
)
from converter.engine.exact import exact
from converter.engine.morale import Nerve
from converter.engine.opposed import Success
from converter.engine.ranges import Cover
from converter.stargrunt import Effect, PowerArmour, Quality
from tests.engine.builders import D4, D6, D8, D12, DEFAULT, creature, rifle, squad, vehicle


def means(everyone):
    landed = exact(land, everyone)
    return landed.mean(lambda each: each.wounded), landed.mean(lambda each: each.lost)


def test_the_marker_lands_on_its_point_after_a_test_or_strays_a_d12():
    expected = {0: Fraction(1, 2)} | dict.fromkeys(range(1, 13), Fraction(1, 24))
    assert exact(landing_point, Nerve(D8, 2), DEFAULT.drops).chances() == expected


@pytest.mark.parametrize(
    ("unit", "ground", "lost", "can_be_wounded"),
    [
        (squad(), Ground.OPEN, 0, 8),
        (squad(), Ground.BAD, 2, 6),
        (squad(), Ground.URBAN, 4, 4),
        (squad(), Ground.WATER, 8, 0),
        (squad(power_armour=PowerArmour.LIGHT), Ground.WATER, 3, 5),
        (creature(), Ground.BAD, Fraction(2, 8), Fraction(6, 8)),
        (vehicle(), Ground.OPEN, 0, 0),
        (vehicle(), Ground.BAD, Fraction(5, 8), 0),
        (vehicle(), Ground.URBAN, 1, 0),
    ],
)
def test_what_a_drop_costs_eight_regulars_or_a_vehicle(unit, ground, lost, can_be_wounded):
    assert means(jumps(unit, ground, DEFAULT.drops)) == (Fraction(can_be_wounded, 10), lost)


def test_a_jump_from_a_hover_wounds_on_quality():
    found = [means(jumps_from_a_hover(squad(), each)) for each in (Ground.OPEN, Ground.BAD)]
    assert found == [(1, 0), (2, 0)]


def test_who_may_drop():
    green = squad(rifle(4), quality=Quality.GREEN)
    units = (squad(), green, green.but(effects={Effect.DROP_TROOPS}), vehicle())
    assert [may_drop(unit) for unit in units] == [True, False, True, False]


def test_spotting_at_twenty_inches_into_soft_cover():
    assert hiding_die(20, Cover.SOFT, False, DEFAULT) is D8
    odds = exact(spot, D8, D6, D8)
    assert [odds.chance(each) for each in Success] == [
        Fraction(181, 384),
        Fraction(59, 192),
        Fraction(85, 384),
    ]


def test_a_hider_gains_a_step_for_each_full_foot():
    assert [hiding_die(inches, Cover.OPEN, False, DEFAULT) for inches in (11, 12)] == [D4, D6]
    assert hiding_die(30, Cover.HARD, True, DEFAULT) is D12
