from collections import Counter
from fractions import Fraction
from itertools import product
from math import hypot, pi, sqrt

import pytest

from converter.engine.aiming import Situation
from converter.engine.artillery import (
    Observer,
    barrages,
    burst,
    fall_of_shot,
    first_shell,
    shell_infantry,
    shell_vehicle,
    under_burst,
)
from converter.engine.chance import Roller
from converter.engine.exact import exact
from converter.engine.morale import Confidence, Nerve
from converter.engine.ranges import Cover
from converter.engine.under_fire import take_fire
from converter.engine.wounds import Figures, Hit, losses, squad_of
from converter.stargrunt import Effect, Mobility
from tests.engine.builders import (
    D4,
    D8,
    D12,
    DEFAULT,
    Loaded,
    heavy,
    in_play,
    rifle,
    squad,
    vehicle,
)

REGULAR = Nerve(D8, 2)


def gun(count=1, blast=5, effects=()):
    return vehicle(heavy(count=count, blast=blast, effects=frozenset({Effect.BARRAGE, *effects})))


def shelling(target=None, firer=None, observer=None, **ground):
    [barrage] = barrages(
        firer or gun(), target or squad(), Situation(40, **ground), DEFAULT, observer
    )
    return barrage.roll


def test_a_regular_observer_is_on_target_half_the_time_and_misses_by_a_long_way():
    called = shelling(observer=Observer(REGULAR))
    assert exact(first_shell, called).chance(None) == Fraction(1, 2)
    inches = exact(first_shell, called._replace(first=()))
    assert inches.chance(0) == Fraction(1, 2)
    assert inches.mean(int) / inches.mean(bool) == Fraction(45, 4)
    assert max(inches.chances()) == 32


def test_a_specialist_calls_and_aims_against_plain_leadership():
    inches = exact(first_shell, shelling(observer=Observer(REGULAR, specialist=True)))
    assert (inches.chance(None), inches.chance(0)) == (Fraction(1, 4), Fraction(9, 16))


def test_a_target_in_sight_needs_no_call_and_a_miss_strays_a_plain_d8():
    expected = {0: Fraction(3, 4)} | dict.fromkeys(range(1, 9), Fraction(1, 32))
    assert exact(first_shell, shelling()).chances() == expected


def test_only_a_barrage_weapon_fires_indirectly_and_not_nearby_or_at_aircraft():
    def found(firer, target, distance):
        return len(barrages(firer, target, Situation(distance), DEFAULT))

    assert [found(gun(), squad(), inches) for inches in (24, 25, 200)] == [0, 1, 1]
    assert found(vehicle(heavy(blast=5)), squad(), 40) == 0
    assert found(gun(), vehicle(mobility=Mobility.AEROSPACE), 40) == 0


def test_the_radius_follows_the_blast_marker():
    radii = [shelling(firer=gun(blast=size)).radius for size in (0, 3, 5, 7, 10)]
    assert radii == [3, 3, 4, 6, 10]


def test_cover_and_position_shift_armour_unless_the_weapon_ignores_cover():
    ground = {"cover": Cover.HARD, "in_position": True}
    assert shelling(**ground).blast.cover == 3
    assert shelling(firer=gun(effects=[Effect.IGNORES_COVER]), **ground).blast.cover == 1


@pytest.mark.parametrize(
    ("figures", "radius", "offset"), [(10, 4, 0), (10, 4, 5), (30, 6, 8), (5, 10, 9)]
)
def test_the_figures_under_a_burst_agree_with_counting_squares(figures, radius, offset):
    spread, grid = 3 * sqrt(figures / pi), [step / 10 for step in range(-100, 101)]
    points = [(x, y) for x, y in product(grid, grid) if hypot(x, y) <= spread]
    share = sum(hypot(x - offset, y) <= radius for x, y in points) / len(points)
    assert under_burst(figures, radius, offset, 3) == round(figures * share)


def test_a_burst_rolls_once_for_each_of_several_different_figures():
    # Impact d12 beats armour d4 in 38 of 48 ways.
    fallen = exact(burst, (Figures.fresh(D4, 8),), (Hit(D12), 3)).map(
        lambda s: losses(s).casualties
    )
    assert fallen.chance(3) == Fraction(38, 48) ** 3


def test_a_later_shell_falls_around_the_first():
    lone = shelling(squad(rifle(1)), gun(count=2))
    # The first strays 8", and the second comes 5" straight back, to within its 4" radius.
    assert fall_of_shot(Loaded(1, 8, 5, 6), lone) == (1,)
    assert fall_of_shot(Loaded(1, 8, 5, 12), lone) == ()
    assert fall_of_shot(Loaded(3, 4, 3), lone) == (1, 1)


def test_a_vehicle_takes_a_minor_hit_on_its_top():
    def stopped(target):
        results = exact(shell_vehicle, shelling(target), DEFAULT.vehicles)
        return results.mean(lambda each: bool(each.damage.boxes))

    # It is caught 7 times in 8. Impact d12 beats d12 in 66 of 144 ways, and d6 in 51 of 72.
    assert stopped(vehicle(classes=(3, 1, 1))) == Fraction(7, 8) * Fraction(66, 144)
    assert stopped(vehicle(open_topped=True)) == Fraction(7, 8) * Fraction(51, 72)


def test_a_unit_that_is_caught_is_suppressed_and_tests_as_under_artillery():
    target = in_play(squad(rifle(2)))
    [barrage] = barrages(gun(), target.unit, Situation(40), DEFAULT)
    chance = Loaded(3, 1, 6, 1, 6, 4)
    take_fire(chance, gun(), barrage, target)
    assert (chance.left, target.suppression, target.confidence) == ([], 1, Confidence.STEADY)


def test_rolled_barrages_converge_on_the_exact_odds():
    shells, figures = shelling(firer=gun(count=2, blast=3)), squad_of(squad().roster)
    roller, rolls = Roller(1), 3000
    seen = Counter(
        losses(shell_infantry(roller, shells, figures).squad).casualties for _ in range(rolls)
    )
    odds = exact(shell_infantry, shells, figures).map(lambda each: losses(each.squad).casualties)
    for fallen, chance in odds.chances().items():
        assert seen[fallen] / rolls == pytest.approx(float(chance), abs=0.03)
