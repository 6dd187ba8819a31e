from fractions import Fraction

from converter.engine.accidents import (
    Accident,
    accident,
    accident_bonus,
    accident_hit,
    burn,
    engulf,
    extent,
)
from converter.engine.exact import exact
from converter.engine.opposed import Success
from converter.engine.wounds import Group, losses
from tests.engine.builders import D4, D8, DEFAULT, played, variant

GAME = variant("industrial-accidents")
RULES = GAME.accidents


def tenths(procedure, *arguments):
    return [10 * exact(procedure, *arguments).chance(each) for each in Accident]


def test_the_tables():
    assert tenths(accident, Success.NONE, 0, RULES) == [10, 0, 0, 0]
    assert tenths(accident, Success.MINOR, 0, RULES) == [5, 1, 3, 1]
    assert tenths(accident, Success.MAJOR, 0, RULES) == [3, 1, 4, 2]
    assert tenths(accident, Success.MAJOR, 0, DEFAULT.accidents) == [10, 0, 0, 0]
    assert tenths(burn, RULES) == [1, 0, 8, 1]


def test_aiming_at_the_structure_and_heavy_impact_add_to_the_roll():
    assert [accident_bonus(True, multiplier, RULES) for multiplier in (1, 2, 3, 4)] == [1, 2, 2, 3]
    assert tenths(accident, Success.MAJOR, 2, RULES) == [1, 1, 4, 4]


def test_the_reach_and_impact_of_each():
    assert played(extent, (5,), Accident.LEAK, RULES) == 5
    assert [played(extent, (), each, RULES) for each in (Accident.FIRE, Accident.EXPLOSION)] == [
        3,
        4,
    ]
    assert [accident_hit(each, GAME).impact for each in list(Accident)[1:]] == [D8, D4, D8]


def test_an_explosion_rolls_once_for_each_figure():
    odds = exact(engulf, (Group.fresh(D8, 3),), accident_hit(Accident.EXPLOSION, GAME))
    # d8 beats d8 in 28 of 64 ways.
    assert odds.map(lambda squad: losses(squad).casualties).chance(3) == Fraction(28, 64) ** 3
