"""Fit the Stargrunt value to simulated games, or measure it on codexes that the fit never saw.

python -m tests.benchmarks.value play games.jsonl --pairs 1200   # adds to the file
python -m tests.benchmarks.value fit games.jsonl                 # prints the weights
python -m tests.benchmarks.value check --by value                # or --by points
"""

import gc
import json
import random
from functools import cache
from math import exp, log
from pathlib import Path

import click

from converter import convert, read, wh40k
from converter.analysis.balance.battlefield import Battlefield
from converter.analysis.balance.game import Pairing, play_series, score
from converter.rules.game import GameRules
from converter.stargrunt.value import FITTED, Weights, valuation
from converter.wh40k.traits import Role, role_named

FITTED_ON = ("imperial-guard", "space-marines", "orks", "eldar", "tyranids")
HELD_OUT = ("chaos-space-marines", "necrons", "tau")
GAMES_A_PAIR = 3
MOODS = [("motivation", "low"), ("motivation", "high"), ("fatigue", "tired"), *[None] * 7]
RULES, MISSION = GameRules(), Battlefield().mission

# The fit starts from the present weights, and is drawn gently to these guesses
# where the games say little.
GUESS = Weights(
    *(4, 0.5, 1.3, 1.3, 0.2, 0.4, 0.3, 0.5, 1, 0.7, 4, 3, 1, 0.5, 0.8, 0.2),
    *(1.1, 1.08, 0.92, 1.1, 1.05, 1.1, 0.9, 1.2),
)
PULL = 4
# The games cannot tell this from 1, but a better card must never be worth less.
LEAST = {"leadership": 1.02}


@cache
def shelf(codex):
    """List what a player might field: each unit as it comes, and bigger or with an option."""
    dice = random.Random(codex)
    units = []
    for unit in read(codex).forces[0].units:
        if unit.points:
            variants = 4 if role_named(unit.role) is Role.TROOPS else 1
            units += [unit, *(varied(unit, dice) for _ in range(variants))]
    return [unit.but(options=()) for unit in units]


def varied(unit, dice):
    groups = sorted(unit.groups, key=lambda group: group.count)
    main, points = groups.pop(), unit.points
    most = max((s.most for s in unit.sizes if s.profile == main.profile.name), default=0)
    if 1 < main.count < min(most, 12):
        count = dice.randint(main.count, min(most, 12))
        points += points * (count - main.count) // unit.models
        main = main.but(count=count)
    offers = [
        each
        for each in unit.options
        if any(gear.modes for gear in each.gear)
        and not each.becomes
        and each.bearer in (None, main.profile.name)
    ]
    if offers:
        offer = dice.choice(offers)
        takers = min(main.count, offer.most or main.count)
        kept = tuple(gear for gear in main.wargear if gear.name not in offer.replaces)
        groups.append(main.but(count=takers, wargear=kept + offer.gear))
        main = main.but(count=main.count - takers)
        points += takers * (offer.points or 0)
    return unit.but(groups=tuple(g for g in (main, *groups) if g.count), points=points)


def army(units):
    """Convert them as a list, in which each transport carries a squad that fits."""
    units = [unit.but(key=str(n)) for n, unit in enumerate(units)]
    for ride in (unit for unit in units if unit.capacity):
        for n, unit in enumerate(units):
            if 3 <= unit.figures <= ride.capacity and not unit.rides_in:
                units[n] = unit.but(rides_in=ride.key)
                break
    force = wh40k.Force(name="Army", kind="army", units=tuple(units))
    return convert(wh40k.Reading(forces=(force,))).forces[0]


def unit_of(pick):
    codex, index, mood = pick
    overrides = (wh40k.Override(key=mood[0], value=mood[1]),) if mood else ()
    return shelf(codex)[index].but(overrides=overrides)


@cache
def cards_of(pick):
    return army([unit_of(pick)]).units


def cost(picks, by):
    if by == "points":
        return sum(unit_of(pick).points for pick in picks)
    return sum(card.value for pick in picks for card in cards_of(pick))


def draw_pair(dice, codexes, by, tolerance, moods=(None,)):
    """Draw 4 to 7 units of one codex, then units of another until they cost about the same."""
    while True:
        first, second = ((name, dice.choice(moods)) for name in dice.sample(codexes, 2))

        def pick(codex, mood):
            return codex, dice.randrange(len(shelf(codex))), mood

        ours, theirs = [pick(*first) for _ in range(dice.randint(4, 7))], []
        target = cost(ours, by)
        while cost(theirs, by) < target * (1 - tolerance):
            theirs.append(pick(*second))
        if cost(theirs, by) <= target * (1 + tolerance) and len(theirs) <= 14:
            return (ours, theirs) if dice.random() < 0.5 else (theirs, ours)


def win_rate(pair, games, seed):
    forces = tuple(army(map(unit_of, picks)) for picks in pair)
    return score(play_series(Pairing(forces, MISSION, RULES, seed), games, workers=1))


@click.group()
def main():
    gc.set_threshold(200_000, 20, 20)


@main.command()
@click.argument("file", type=Path)
@click.option("--pairs", default=1200)
def play(file, pairs):
    """Play pairs of roughly equal value from the codexes that the fit may see."""
    done = len(file.read_text(encoding="utf-8").splitlines()) if file.exists() else 0
    with file.open("a", encoding="utf-8") as lines:
        for number in range(done, done + pairs):
            pair = draw_pair(random.Random(number), FITTED_ON, "value", 0.25, MOODS)
            print(json.dumps([*pair, win_rate(pair, GAMES_A_PAIR, number)]), file=lines, flush=True)


@main.command()
@click.argument("file", type=Path)
def fit(file):
    """Fit the log-odds of a win as a slope times the log of the ratio of the values."""
    rows = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
    sides = [
        [[(codex, n, mood and tuple(mood)) for codex, n, mood in side] for side in row[:2]]
        for row in rows
    ]
    picks = {pick for pair in sides for side in pair for pick in side}

    def log_odds(logs):
        slope, *weights = map(exp, logs)
        weights = Weights(*weights)
        worth = {p: sum(valuation(card, weights).exact for card in cards_of(p)) for p in picks}
        return [slope * log(sum(map(worth.get, a)) / sum(map(worth.get, b))) for a, b in sides]

    # Gauss-Newton steps on the logs, which keeps every weight above zero.
    start = [log(each) for each in (3, *GUESS)]
    logs, count = [log(each) for each in (5, *FITTED)], len(start)
    for _ in range(3):
        here = log_odds(logs)
        chances = [1 / (1 + exp(-each)) for each in here]
        nudged = (log_odds([x + 1e-4 * (i == n) for i, x in enumerate(logs)]) for n in range(count))
        slopes = [[(a - b) / 1e-4 for a, b in zip(each, here, strict=True)] for each in nudged]
        misses = [GAMES_A_PAIR * (row[2] - p) for row, p in zip(rows, chances, strict=True)]
        spreads = [GAMES_A_PAIR * p * (1 - p) for p in chances]
        matrix = []
        for n, own in enumerate(slopes):
            weighted = [a * b for a, b in zip(own, spreads, strict=True)]
            line = [dot(weighted, other) + PULL * (i == n) for i, other in enumerate(slopes)]
            matrix.append([*line, dot(own, misses) - PULL * (logs[n] - start[n])])
        logs = [x + max(-0.5, min(0.5, step)) for x, step in zip(logs, solved(matrix), strict=True)]
    slope, *weights = map(exp, logs)
    unexplained = dot(misses, misses) / sum(spreads)
    print(
        f"{len(rows)} pairs; slope {slope:.2f}; {unexplained:.2f} times the scatter of luck alone"
    )
    for name, weight, now in zip(Weights._fields, weights, FITTED, strict=True):
        print(f"    {name}: float = {max(weight, LEAST.get(name, 0)):.2f}  # now {now}")


def dot(first, second):
    return sum(a * b for a, b in zip(first, second, strict=True))


def solved(matrix):
    """Solve linear equations by elimination. Each row ends in its right-hand side."""
    for n in range(len(matrix)):
        pivot = [each / matrix[n][n] for each in matrix[n]]
        matrix = [[a - row[n] * b for a, b in zip(row, pivot, strict=True)] for row in matrix]
        matrix[n] = pivot
    return [row[-1] for row in matrix]


@main.command()
@click.option("--by", type=click.Choice(["value", "points"]), default="value")
@click.option("--pairs", default=50)
@click.option("--games", default=50)
@click.option("--first", default=0, help="The number of the first pair, for a fresh sample.")
def check(by, pairs, games, first):
    """Count the pairs of equal cost, from the held-out codexes, that fall between 30% and 70%."""
    rates = []
    for number in range(first, first + pairs):
        pair = draw_pair(random.Random(f"check {number}"), HELD_OUT, by, 0.02)
        rates.append(win_rate(pair, games, number))
        fair = sum(0.3 <= rate <= 0.7 for rate in rates)
        print(
            f"{pair[0][0][0]} v {pair[1][0][0]}: {rates[-1]:.0%}; {fair} of {len(rates)}",
            flush=True,
        )


if __name__ == "__main__":
    main()
