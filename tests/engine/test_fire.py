import csv
import random
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import icepool
import pytest

from converter.common.diagnostics import InputError
from converter.engine.chance import Roller
from converter.engine.fire import Volley, fire, fire_means, fire_odds, shoot
from converter.engine.morale import Check
from converter.engine.opposed import Success
from converter.engine.wounds import Figures, losses
from converter.stargrunt import Die
from tests.engine.builders import D4, D6, D8, D10, D12, DEFAULT, played, variant

with (Path(__file__).parents[1] / "cases" / "volleys.csv").open(encoding="utf-8") as file:
    VOLLEYS = list(csv.DictReader(file))


@pytest.mark.parametrize("row", VOLLEYS, ids=lambda row: f"{row['rules']} {row['dice']}")
def test_known_volleys(row):
    rules = DEFAULT if row["rules"] == "default" else variant(row["rules"])
    dice = tuple(map(Die.parse, row["dice"].split()))
    volley = Volley.of(dice, Die.parse(row["range_die"]), Die.parse(row["impact"]), rules)
    odds = fire_odds(volley, (Figures.fresh(Die.parse(row["armour"]), int(row["figures"])),))
    chances = [odds.success.chance(each) for each in Success]
    assert chances == [Fraction(row[key]) for key in ("no_effect", "minor", "major")]
    assert odds.hits.mean(int) == Fraction(row["mean_hits"])
    assert f"{float(odds.losses.mean(lambda x: x.casualties)):.9f}" == row["mean_casualties"]
    assert f"{float(odds.losses.mean(lambda x: x.killed)):.9f}" == row["mean_kills"]


def oracle_hits(dice, range_die, divisor):
    def hits(to_beat, *rolls):
        if sum(roll > to_beat for roll in rolls) < 2:
            return 0
        return sum(rolls) // divisor + (icepool.d(divisor) <= sum(rolls) % divisor).if_else(1, 0)

    return icepool.map(hits, icepool.d(range_die), *map(icepool.d, dice))


def oracle_losses(hits, figures, impact, cover, double_kills):
    """Follows every figure by itself. `figures` holds each one's armour and wounds."""

    def boxes(armour):
        spill = max(0, armour + 2 * cover - 12)
        rolls = (icepool.d(max(4, impact - spill)), icepool.d(armour + 2 * cover - spill))
        return icepool.map(lambda i, a: (i > a) + (i > 2 * a - double_kills), *rolls)

    def land(state, blow):
        index, filled = blow
        return (*state[:index], min(state[index] + filled, 9), *state[index + 1 :])

    def count(state):
        pairs = list(zip(state, (wounds for _, wounds in figures), strict=True))
        return sum(b >= w for b, w in pairs), sum(b > w for b, w in pairs)

    blow = icepool.Die([icepool.tupleize(i, boxes(each[0])) for i, each in enumerate(figures)])
    states = [icepool.Die([(0,) * len(figures)])]
    for _ in range(hits.max_outcome()):
        states.append(icepool.map(land, states[-1], blow, star=False))
    return hits.map(lambda number: states[number].map(count, star=False))


def chances(die):
    return {outcome: die.probability(outcome) for outcome in die.outcomes() if die[outcome]}


@pytest.mark.parametrize("seed", range(16))
def test_exact_odds_equal_icepool(seed):
    pick = random.Random(seed)
    summary = seed % 4 == 0
    dice = tuple(pick.choices(list(Die), k=pick.choice((2, 2, 3))))
    range_die, impact, cover = pick.choice([D6, D8, D10, D12]), pick.choice(list(Die)), seed % 3
    kinds = [(pick.choice(list(Die)), pick.choice((1, 1, 2, 3))) for _ in range(2)]
    figures = pick.choices(kinds, k=pick.randint(1, 3))
    squad = tuple(Figures.fresh(a, count, w) for (a, w), count in Counter(figures).items())
    rules = variant("fire-summary") if summary else DEFAULT
    volley = Volley.of(dice, range_die, impact, rules, cover)
    odds = fire_odds(volley, squad)

    hits = oracle_hits([*map(int, dice)], int(range_die), int(dice[0] if summary else range_die))
    plain = [(int(armour), wounds) for armour, wounds in figures]
    expected = oracle_losses(hits, plain, int(impact), 0 if summary else cover, summary)
    assert odds.hits.chances() == chances(hits)
    assert odds.losses.map(lambda x: (x.casualties, x.killed)).chances() == chances(expected)
    mean = expected.marginals[0].mean()
    assert fire_means(volley, squad).casualties == pytest.approx(float(mean))


def test_five_dice_equal_a_brute_force():
    dice = (D6, D4, D6, D4, D4)
    ways = Counter(
        min(2, sum(roll > to_beat for roll in rolls))
        for to_beat, *rolls in product(*(range(1, die + 1) for die in (D6, *dice)))
    )
    odds = fire_odds(Volley.of(dice, D6, D6, DEFAULT), (Figures.fresh(D6, 5),))
    assert odds.success.chances() == {key: Fraction(n, ways.total()) for key, n in ways.items()}


def test_seeded_rolls_converge_on_the_exact_odds():
    volley = Volley.of((D10, D12, D8), D6, D10, DEFAULT, cover=1)
    squad = (Figures.fresh(D6, 4), Figures.fresh(D12, 1, wounds=2))
    roller, rolls = Roller(1), 20_000
    seen = Counter(losses(fire(roller, volley, squad).squad) for _ in range(rolls))
    expected = fire_odds(volley, squad).losses.chances()
    assert set(seen) <= set(expected)
    for outcome, chance in expected.items():
        error = (float(chance * (1 - chance)) / rolls) ** 0.5
        assert abs(seen[outcome] / rolls - chance) < 4 * error + 1e-4


@pytest.mark.parametrize(
    ("rules", "rolls", "hits"),
    [
        # The summary's own example: 18 / 8 leaves 2, which a 4 misses. 18 / 10 leaves 8.
        ("fire-summary", (4, 6, 8, 5, 4), 2),
        (None, (4, 6, 8, 5, 4), 2),
        ("fire-summary", (4, 6, 8, 5, 2), 3),
        ("fire-summary", (8, 6, 2, 5), 2),
        (None, (8, 6, 2, 5, 7), 1),
    ],
)
def test_the_divisor_of_hits(rules, rolls, hits):
    volley = Volley.of((D8, D6, D8), D10, D10, variant(rules) if rules else DEFAULT)
    result = played(shoot, rolls, volley.dice, volley.range_die, volley.divisor, None)
    assert result == (Success.MAJOR, hits)


def test_a_power_fires_only_if_its_test_is_passed():
    volley, squad = Volley.of((D8, D8), D6, D8, DEFAULT), (Figures.fresh(D6, 5),)
    power = volley._replace(psychic=Check("test", D8, 2))
    plain, tested = (fire_odds(each, squad).hits.mean(int) for each in (volley, power))
    assert tested == plain * Fraction(6, 8)


def test_twenty_dice_stay_exact():
    odds = fire_odds(Volley.of((D12,) * 20, D4, D8, DEFAULT), (Figures.fresh(D6, 30),))
    assert sum(odds.losses.chances().values()) == 1
    # Two of twenty d12 all but surely beat a d4, so the hits are the mean total over 4.
    assert float(odds.hits.mean(int)) == pytest.approx(20 * 6.5 / 4)


def test_too_many_dice_are_refused():
    with pytest.raises(InputError, match="60 dice"):
        fire_odds(Volley.of((D6,) * 61, D4, D8, DEFAULT), (Figures.fresh(D6, 5),))
