from fractions import Fraction

import pytest

from converter.engine.exact import exact
from converter.engine.opposed import Blow, Success
from converter.engine.vehicle_fire import Damage, Hull, VehicleShot, fire_at_vehicle, occupant_fate
from converter.stargrunt import Impact, Mobility
from tests.engine.builders import D6, D8, D10, D12, DEFAULT, creature, played, vehicle

RULES = DEFAULT.vehicles
MINOR, MAJOR = (8, 1, 3), (8, 6, 3)


def shot_at(target, armour_class=1, **more):
    hull = Hull.of(target.vehicle, armour_class, RULES)
    return VehicleShot((D8, D6), D6, Impact(D10), hull, **more)


def test_a_known_shot_at_class_2():
    odds = exact(fire_at_vehicle, shot_at(vehicle(), 2), RULES)
    success, damage = odds.map(lambda each: each.success), odds.map(lambda each: each.damage)
    expected = [Fraction(91, 288), Fraction(7, 18), Fraction(85, 288)]
    assert [success.chance(each) for each in Success] == expected
    assert damage.chance(Damage.DISABLED) == Fraction(3469, 34560)
    assert damage.chance(Damage.DESTROYED) == Fraction(649, 8640)


def test_unarmoured_rolls_d6():
    assert [shot_at(vehicle(), each).hull.armour for each in (0, 3)] == [Impact(D6), Impact(D12, 3)]


@pytest.mark.parametrize(
    ("mobility", "rolls", "damage"),
    [
        (Mobility.TRACKED, (6,), Damage.SYSTEMS_OUT),
        (Mobility.TRACKED, (3,), Damage.UNHARMED),
        (Mobility.TRACKED, (2, 10, 9), Damage.IMMOBILISED),
        (Mobility.WHEELED, (1, 10, 10), Damage.UNHARMED),
        (Mobility.HOVER, (1, 9, 8), Damage.IMMOBILISED),
        (Mobility.GRAV, (1,), Damage.UNHARMED),
        (Mobility.WALKER, (2,), Damage.UNHARMED),
    ],
)
def test_a_hit_that_does_not_penetrate(mobility, rolls, damage):
    shot = shot_at(vehicle(mobility=mobility))
    assert played(fire_at_vehicle, (*MINOR, 5, 5, *rolls), shot, RULES).damage is damage


@pytest.mark.parametrize(
    ("rolls", "harmless", "damage"),
    [
        (MINOR, False, Damage.SUPPRESSED),
        (MAJOR, True, Damage.SUPPRESSED),
        ((*MAJOR, 4, 4), False, Damage.SUPPRESSED),
        ((*MAJOR, 8, 4), False, Damage.OCCUPANTS_HIT),
        ((*MAJOR, 9, 4), False, Damage.DISABLED),
    ],
)
def test_small_arms(rolls, harmless, damage):
    shot = shot_at(vehicle(), light=True, harmless=harmless)
    assert played(fire_at_vehicle, rolls, shot, RULES).damage is damage


def test_a_creature_makes_no_suspension_or_systems_roll():
    damage = exact(fire_at_vehicle, shot_at(creature()), RULES).map(lambda each: each.damage)
    assert {each: each.boxes for each in damage.chances()} == {
        Damage.UNHARMED: 0,
        Damage.DISABLED: 1,
        Damage.DESTROYED: 2,
    }


@pytest.mark.parametrize(
    ("damage", "light", "wounded", "killed"),
    [
        (Damage.DISABLED, False, 1, 1),
        (Damage.DESTROYED, False, 2, 2),
        (Damage.OCCUPANTS_HIT, True, 1, 1),
        (Damage.IMMOBILISED, False, 0, 0),
    ],
)
def test_occupants_in_d8_armour_under_a_class_2_weapon(damage, light, wounded, killed):
    shot = shot_at(vehicle(), light=light, weapon_class=2)
    odds = exact(occupant_fate, D8, damage, shot, RULES)
    assert (8 * odds.chance(Blow.WOUND), 8 * odds.chance(Blow.KILL)) == (wounded, killed)
