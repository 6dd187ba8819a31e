from fractions import Fraction

from converter.engine.accidents import (
    Accident,
    accident,
    accident_bonus,
    accident_hit,
    accident_on_hull,
    burn,
    engulf,
    engulf_vehicle,
    extent,
)
from converter.engine.exact import exact
from converter.engine.opposed import Success
from converter.engine.ranges import Cover
from converter.engine.vehicle_fire import Damage
from converter.engine.wounds import Figures, losses
from tests.engine.builders import D4, D8, DEFAULT, played, variant, vehicle

GAME = variant("industrial-accidents")
RULES = GAME.accidents


def tenths(procedure, *arguments):
    return [10 * exact(procedure, *arguments).chance(each) for each in Accident]


def test_the_tables():
    assert tenths(accident, Success.NONE, 0, RULES) == [10, 0, 0, 0]
    assert tenths(accident, Success.MINOR, 0, RULES) == [5, 1, 3, 1]
    assert tenths(accident, Success.MAJOR, 0, RULES) == [3, 1, 4, 2]
    assert tenths(accident, Success.MAJOR, 0, DEFAULT.accidents) == [10, 0, 0, 0]


def test_a_fire_goes_out_explodes_or_spreads():
    fire = exact(burn, RULES)
    assert [10 * fire.map(lambda each: each.state).chance(each) for each in Accident] == [
        1,
        0,
        8,
        1,
    ]
    assert fire.mean(lambda each: each.spreads) == Fraction(9, 10) / 6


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
    odds = exact(engulf, (Figures.fresh(D8, 3),), accident_hit(Accident.EXPLOSION, GAME))
    # d8 beats d8 in 28 of 64 ways.
    assert odds.map(lambda squad: losses(squad).casualties).chance(3) == Fraction(28, 64) ** 3


def test_cover_shields_from_an_explosion_only():
    hits = [accident_hit(each, GAME, Cover.HARD, True) for each in list(Accident)[1:]]
    assert [hit.cover for hit in hits] == [0, 0, 3]


def on_vehicle(happened, unit):
    return exact(engulf_vehicle, accident_on_hull(happened, unit, GAME), GAME.vehicles)


def stopped(happened, unit):
    return on_vehicle(happened, unit).mean(lambda damage: bool(damage.boxes))


def test_an_explosion_strikes_a_vehicles_top_and_an_open_one_has_no_roof():
    # d8 beats d12 in 28 of 96 ways, and d6 in 27 of 48.
    assert stopped(Accident.EXPLOSION, vehicle(classes=(3, 1, 1))) == Fraction(28, 96)
    assert stopped(Accident.EXPLOSION, vehicle(open_topped=True)) == Fraction(27, 48)


def test_a_fire_harms_only_an_unarmoured_vehicle():
    assert on_vehicle(Accident.FIRE, vehicle()).chance(Damage.UNHARMED) == 1
    assert stopped(Accident.FIRE, vehicle(classes=(0, 0, 0))) == Fraction(6, 24)


def test_a_leak_does_not_penetrate_a_sealed_vehicle():
    assert stopped(Accident.LEAK, vehicle()) == 0
    assert on_vehicle(Accident.LEAK, vehicle()).chance(Damage.SYSTEMS_OUT) == Fraction(1, 6)
    assert stopped(Accident.LEAK, vehicle(open_topped=True)) == Fraction(27, 48)
