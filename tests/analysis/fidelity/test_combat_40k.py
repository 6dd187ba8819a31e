"""Each expected value is worked out from the 2008 tables, in the case's own terms."""

from itertools import product

import pytest

from converter.analysis.fidelity.combat_40k import (
    Armour,
    Gun40k,
    Troops,
    expected_wounds,
    hit_chance,
    stop_chance,
)

LASGUN = Gun40k(bs=3, inches=24, strength=3, rapid_fire=True)
BOLTGUN = Gun40k(bs=4, inches=24, strength=4, ap=5, rapid_fire=True)
PULSE_RIFLE = Gun40k(bs=3, inches=30, strength=5, ap=5, rapid_fire=True)
PLASMA = Gun40k(bs=4, inches=24, strength=7, ap=2, rapid_fire=True)
LASCANNON = Gun40k(bs=4, inches=48, strength=9, ap=2)
MELTAGUN = Gun40k(bs=4, inches=12, strength=8, ap=1, melta=True)
FLAMER = Gun40k(bs=3, inches=8, strength=4, ap=5, area="template")
GUARD = Troops(figures=30, toughness=3, save=5)
MARINES = Troops(figures=30, toughness=4, save=3)


@pytest.mark.parametrize(
    ("gun", "troops", "mean"),
    [
        (LASGUN, GUARD, 1 / 2 * 1 / 2 * 2 / 3),
        (LASGUN, MARINES, 1 / 2 * 1 / 3 * 1 / 3),
        (LASGUN, Troops(30, toughness=6), 1 / 2 * 1 / 6),
        (LASGUN, Troops(30, toughness=7), 0),
        (BOLTGUN, GUARD, 2 / 3 * 2 / 3),
        (BOLTGUN._replace(twin_linked=True), MARINES, 8 / 9 * 1 / 2 * 1 / 3),
        (BOLTGUN, MARINES._replace(feel_no_pain=True), 2 / 3 * 1 / 2 * 1 / 3 * 1 / 2),
        (PLASMA, Troops(5, 4, save=2, invulnerable=5), 2 / 3 * 5 / 6 * 2 / 3),
        (LASCANNON, Troops(3, 4, save=4, wounds=3), 2 / 3 * 5 / 6 * 3),
        (FLAMER, GUARD, 4 * 2 / 3),
        (Gun40k(4, 36, 3, 6, poison=4, rending=True), MARINES, 2 / 3 * (1 / 6 + 2 / 6 * 1 / 3)),
    ],
)
def test_one_shot_at_troops(gun, troops, mean):
    assert expected_wounds(((gun, 1),), troops) == pytest.approx(mean)


def test_fire_warriors_outshoot_guardsmen_five_to_two():
    pulse, las = (expected_wounds(((gun, 20),), GUARD) for gun in (PULSE_RIFLE, LASGUN))
    assert pulse / las == pytest.approx(2.5)


def test_a_target_cannot_lose_more_than_it_has():
    each = 4 / 9
    by_brute_force = sum(
        min(sum(kills), 2) * each ** sum(kills) * (1 - each) ** (5 - sum(kills))
        for kills in product((0, 1), repeat=5)
    )
    assert expected_wounds(((BOLTGUN, 5),), GUARD._replace(figures=2)) == pytest.approx(
        by_brute_force
    )


def test_rapid_fire_and_range():
    assert [BOLTGUN.shots_at(inches) for inches in (12, 13, 24, 25)] == [2, 1, 1, 0]


def test_a_blast_lands_on_a_direct_hit_or_a_short_scatter():
    # BS 3 and 2" of drift allow 2D6 up to 5: ten of the 36 rolls.
    assert hit_chance(LASGUN._replace(area="blast")) == pytest.approx(1 / 3 + 2 / 3 * 10 / 36)


@pytest.mark.parametrize(
    ("gun", "armour", "inches", "chance"),
    [
        (Gun40k(3, 36, 5, 4), Armour(14), 12, 0),
        (BOLTGUN, Armour(10), 12, 2 / 3 * 1 / 6 * 1 / 6),
        (BOLTGUN, Armour(10, open_topped=True), 12, 2 / 3 * 1 / 6 * 2 / 6),
        (LASCANNON, Armour(14), 24, 2 / 3 * (1 / 6 * 1 / 2 + 1 / 6 * 1 / 6)),
        (LASCANNON._replace(lance=True), Armour(14), 24, 2 / 3 * (3 / 6 * 1 / 2 + 1 / 6 * 1 / 6)),
        (MELTAGUN, Armour(14), 6, 2 / 3 * (21 / 36 * 4 / 6 + 5 / 36 * 2 / 6)),
        (MELTAGUN, Armour(14), 12, 2 / 3 * 1 / 6 * 2 / 6),
        (Gun40k(3, 72, 8, 3, ordnance=True), Armour(13), 24, 1 / 2 * (11 / 36 / 2 + 9 / 36 / 6)),
        (Gun40k(4, 24, 6, 4, rending=True), Armour(14), 24, 2 / 3 * (1 / 18 / 2 + 1 / 18 / 6)),
    ],
)
def test_one_shot_at_a_vehicle(gun, armour, inches, chance):
    assert stop_chance(gun, armour, inches) == pytest.approx(chance)
