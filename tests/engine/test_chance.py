from collections import Counter
from fractions import Fraction
from itertools import product

from converter.engine.chance import Pool, Roller
from converter.engine.exact import exact
from tests.engine.builders import D4, D6, D8, D10, D12


def second_roll_after_a_six(chance):
    first = chance.roll(D6)
    return first + chance.roll(D4) if first == 6 else first


def special_weapons(chance):
    return chance.pool((D4,), D4, ((D6, D10), (D4, D12)))


def test_exact_follows_branches_of_unequal_depth():
    expected = {n: Fraction(1, 6) for n in range(1, 6)} | {n: Fraction(1, 24) for n in range(7, 11)}
    assert exact(second_roll_after_a_six).chances() == expected


def test_a_marked_pool_equals_a_brute_force():
    ways = Counter(
        Pool(min(2, (a > z) + (b > z) + (c > z)), a + b + c, (D12,) * (c > z) + (D10,) * (b > z))
        for a, b, c, z in product(range(1, 5), range(1, 7), range(1, 5), range(1, 5))
    )
    expected = {pool: Fraction(count, 384) for pool, count in ways.items()}
    assert exact(special_weapons).chances() == expected
    roller = Roller(2)
    assert {special_weapons(roller) for _ in range(8000)} == set(expected)


def test_a_seed_repeats_its_rolls():
    first, again, other = ([r.roll(D8) for _ in range(99)] for r in map(Roller, (1, 1, 2)))
    assert first == again != other
    assert set(first) == set(range(1, 9))


def test_picks_follow_their_counts():
    roller = Roller(3)
    picks = Counter(roller.pick((0, 3, 0, 1)) for _ in range(4000))
    assert set(picks) == {1, 3}
    assert 2900 < picks[1] < 3100


def test_what_is_said_keeps_braces_in_a_name():
    roller = Roller(1, narrate=True)
    roller.say("A hit on {}.", "{0} {x}")
    assert roller.story == ["A hit on {0} {x}."]
