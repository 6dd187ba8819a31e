"""Fit the Stargrunt value to simulated games, or measure it on codexes that the fit never saw.

python -m tests.benchmarks.value play games.jsonl    # adds to the file, so it can be resumed
python -m tests.benchmarks.value fit games.jsonl     # prints the weights
python -m tests.benchmarks.value check --by value    # or --by points
"""

import gc
import json
import random
from collections import Counter
from functools import cache, partial
from math import exp, log, sqrt, tanh
from operator import mul
from pathlib import Path
from statistics import fmean

import click

from converter import convert, load_rules, read, wh40k
from converter.analysis.balance.battlefield import Battlefield
from converter.analysis.balance.fair_game import HandicapLadder
from converter.analysis.balance.game import Pairing, play_series, score
from converter.analysis.balance.handicaps import Handicap
from converter.api.games import load_mission, mission_files
from converter.rules.game import GameRules
from converter.stargrunt import Effect
from converter.stargrunt.value import FITTED, Weights, valuation
from converter.wh40k.traits import Role, role_named

FITTED_ON = ("imperial-guard", "space-marines", "orks", "eldar", "tyranids")
HELD_OUT = ("chaos-space-marines", "necrons", "tau")
PAIRS, GAMES_A_PAIR = 6000, 6
# A force of the fit may have one twist: its codexes lack some effects, and tie others together.
TWISTS = [
    *(("motivation", each) for each in ("low", "high")),
    *(("quality", each) for each in ("green", "regular", "veteran", "veteran", "elite")),
    *(("leadership", each) for each in "13"),
    ("fatigue", "tired"),
    *(("troops", each) for each in ("hardy", "cloaked", "fearless")),
    *(("small arms", each) for each in ("long-range", "long-range", "glances")),
    *[None] * 16,
]
GUESS = [10, 10, *[1] * (len(FITTED) - 3), 2]
# A margin is at most WIDEST. PULL holds a weight near its guess where the games say little of it.
WIDEST, STEPS, PULL = 1.2, 4, 0.2
RULES, MISSION = GameRules(), Battlefield().mission

COMPULSORY = (Role.HQ, Role.TROOPS, Role.TROOPS)
CHART = {Role.HQ: 2, Role.TROOPS: 6, Role.TRANSPORT: 3}
CHART |= dict.fromkeys((Role.ELITES, Role.FAST_ATTACK, Role.HEAVY_SUPPORT), 3)
POINTS, MOST_UNITS = (500, 750), 14


@cache
def shelf(codex):
    """List what a player might field: each unit as it comes, and bigger or with an option."""
    dice = random.Random(Path(codex).stem)
    units = [unit for unit in read(codex).forces[0].units if unit.points]
    units += [varied(unit, dice) for unit in units for _ in range(3)]
    return [unit.but(options=()) for unit in units]


@cache
def by_role(codex):
    places = {role: [] for role in CHART}
    for index, unit in enumerate(shelf(codex)):
        places.get(role_named(unit.role), []).append(index)
    return places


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


def listed(picks):
    """Make a list of them, in which each transport carries a squad that fits."""
    units = [unit_of(pick).but(key=str(n)) for n, pick in enumerate(picks)]
    for ride in (unit for unit in units if unit.capacity):
        for n, unit in enumerate(units):
            if 3 <= unit.figures <= ride.capacity and not unit.rides_in:
                units[n] = unit.but(rides_in=ride.key)
                break
    return wh40k.Force(name="Army", kind="army", units=tuple(units))


def converted(sources, rules=None):
    return convert(wh40k.Reading(forces=tuple(sources)), rules)


def unit_of(pick):
    codex, index, twist = pick
    is_override = twist and twist[0] not in ("troops", "small arms")
    overrides = (wh40k.Override(key=twist[0], value=twist[1]),) if is_override else ()
    return shelf(codex)[index].but(overrides=overrides)


def force_of(picks):
    force, (key, name) = converted([listed(picks)]).forces[0], picks[0][2] or ("", "")

    def given(thing, wanted):
        return thing.but(effects=thing.effects | {Effect(name)}) if wanted else thing

    def twisted(card):
        arms = key == "small arms"
        weapons = (given(w, arms and w.firepower and not w.close_only) for w in card.weapons)
        return given(card, key == "troops" and not card.vehicle).but(weapons=tuple(weapons))

    return force.but(units=tuple(map(twisted, force.units)))


@cache
def cards_of(pick):
    return force_of([pick]).units


def points(pick):
    return unit_of(pick).points


def value(pick):
    return sum(card.value for card in cards_of(pick))


def rough_value(pick):
    """Match the fit's pairs by something other than its result, so that it can be repeated."""
    total = 0
    for card in cards_of(pick):
        guns = sum(each.firing * (each.firepower_die or 1) for each in card.weapons)
        hull = card.vehicle and 1 + card.vehicle.armour_class.front
        body = hull**3 if hull else sum(each.count * each.wounds for each in card.roster)
        total += card.quality.die * sqrt(10 + guns) * body**0.25
    return total


def recruits(dice, codex, twist):
    """Yield an HQ, two Troops, and then units for the free places of the chart at random."""
    places, taken = by_role(codex), Counter()
    while taken.total() < MOST_UNITS:
        free = [
            role for role, most in CHART.items() if places[role] for _ in range(most - taken[role])
        ]
        role = COMPULSORY[taken.total()] if taken.total() < len(COMPULSORY) else dice.choice(free)
        taken[role] += 1
        yield codex, dice.choice(places[role]), twist


def draw_force(draw, cost, least, most):
    """Add units until they cost `least`. A force that costs over `most` is no good."""
    picks = []
    for pick in draw:
        picks.append(pick)
        if len(picks) >= len(COMPULSORY) and (total := sum(map(cost, picks))) >= least:
            return picks if total <= most else None
    return None


def draw_pair(dice, codexes, cost, tolerance, twists=(None,), ratio=1):
    """Draw a force of a Saturday's size, and one of another codex that costs `ratio` as much."""
    first, second = ((name, dice.choice(twists)) for name in dice.sample(codexes, 2))
    while True:
        ours = draw_force(recruits(dice, *first), points, dice.randint(*POINTS), POINTS[1])
        for _ in range(50 if ours else 0):
            limits = (ratio * sum(map(cost, ours)) * (1 + each * tolerance) for each in (-1, 1))
            if theirs := draw_force(recruits(dice, *second), cost, *limits):
                return theirs, ours


def games_of(pair, count, seed):
    forces = tuple(map(force_of, pair))
    return play_series(Pairing(forces, MISSION, RULES, seed), count, workers=1)


@click.group()
def main():
    gc.set_threshold(200_000, 20, 20)


@main.command()
@click.argument("file", type=Path)
def play(file):
    """Play roughly even pairs from the codexes that the fit may see."""
    done = len(file.read_text(encoding="utf-8").splitlines()) if file.exists() else 0
    with file.open("a", encoding="utf-8") as lines:
        for number in range(done, PAIRS):
            pair = draw_pair(random.Random(number), FITTED_ON, rough_value, 0.1, TWISTS)
            games = games_of(pair, GAMES_A_PAIR, number)
            results = [(game.winner, *game.standings) for game in games]
            print(json.dumps([*pair, results]), file=lines, flush=True)


@main.command()
@click.argument("file", type=Path)
def fit(file):
    """Fit the weights to the margins of the games, and then the slope to their winners."""
    rows = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
    pairs = [[[(c, n, t and tuple(t)) for c, n, t in side] for side in row[:2]] for row in rows]
    picks = {pick for pair in pairs for side in pair for pick in side}
    margins = [fmean(margin(*game) for game in row[2]) for row in rows]
    wins = [fmean(lead(game[0]) for game in row[2]) for row in rows]

    def log_ratios(weights):
        worth = {p: sum(valuation(card, weights).exact for card in cards_of(p)) for p in picks}
        return [log(sum(map(worth.get, a)) / sum(map(worth.get, b))) for a, b in pairs]

    def foretold(numbers):
        weights = Weights(*numbers)
        return [WIDEST * tanh(weights.slope * each) for each in log_ratios(weights)]

    # Starting from the last fit only saves steps: the pull is towards the guess.
    found = least_squares(foretold, margins, GUESS, FITTED._replace(slope=GUESS[-1]))
    weights = Weights(*(round(each, 2) for each in found))
    ratios = log_ratios(weights)
    [slope] = least_squares(lambda k: [tanh(k[0] * each / 2) for each in ratios], wins, [5], [5])
    for name, weight in weights._replace(slope=round(slope, 1))._asdict().items():
        print(f"    {name}: float = {weight}" + "  # changed" * (weight != getattr(FITTED, name)))


def lead(winner):
    return 0 if winner is None else 1 - 2 * winner


def margin(winner, ours, theirs):
    """Say how well the first side did. That tells more than who won, so fewer games will do."""
    held, share_left = (a - b for a, b in zip(ours, theirs, strict=True))
    return 0.25 * lead(winner) + 0.1 * held + 0.7 * share_left


def least_squares(foretold, seen, guess, start):
    """Take Gauss-Newton steps on the logs of the numbers, which keeps every one above zero."""
    logs = [log(each) for each in start]
    for _ in range(STEPS):
        here = foretold([exp(x) for x in logs])
        misses = [a - b for a, b in zip(seen, here, strict=True)]
        slopes = []
        for n in range(len(logs)):
            nudged = foretold([exp(x + 1e-4 * (i == n)) for i, x in enumerate(logs)])
            slopes.append([(a - b) / 1e-4 for a, b in zip(nudged, here, strict=True)])
        matrix = [
            [dot(own, other) + PULL * (i == n) for i, other in enumerate(slopes)]
            + [dot(own, misses) - PULL * (logs[n] - log(guess[n]))]
            for n, own in enumerate(slopes)
        ]
        logs = [x + max(-0.5, min(0.5, step)) for x, step in zip(logs, solved(matrix), strict=True)]
    return [exp(x) for x in logs]


def dot(first, second):
    return sum(map(mul, first, second))


def solved(matrix):
    """Solve linear equations by elimination. Each row ends in its right-hand side."""
    for n in range(len(matrix)):
        pivot = [each / matrix[n][n] for each in matrix[n]]
        matrix = [[a - row[n] * b for a, b in zip(row, pivot, strict=True)] for row in matrix]
        matrix[n] = pivot
    return [row[-1] for row in matrix]


@main.command()
@click.option("--by", type=click.Choice(["value", "points"]), default="value")
@click.option("--ratio", default=1.0, help="The first force costs this many times the second.")
@click.option("--pairs", default=150)
@click.option("--games", default=100)
def check(by, ratio, pairs, games):
    """Play pairs from the held-out codexes, and count those between 30% and 70% wins."""
    rates, cost = [], value if by == "value" else points
    for number in range(pairs):
        pair = draw_pair(random.Random(f"held out {number}"), HELD_OUT, cost, 0.02, ratio=ratio)
        rates.append(score(games_of(pair, games, number)))
        print(f"{pair[0][0][0]} v {pair[1][0][0]}: {rates[-1]:.0%}", flush=True)
    fair = sum(0.3 <= rate <= 0.7 for rate in rates)
    print(f"{fair} of {pairs} are between 30% and 70%; the first force won {fmean(rates):.0%}")


@main.command()
@click.argument("names", nargs=-1)
@click.option("--forces", default=100)
@click.option("--games", default=4)
def missions(names, forces, games):
    """Play each mission with random forces against their copies, and give the attacker's share."""
    for name in names or mission_files():
        mission, played = load_mission(name), []
        by_its_rules = partial(converted, rules=load_rules(*mission.rules))
        for number in range(forces):
            source = listed(draw_pair(random.Random(number), FITTED_ON, points, 0.15)[1])
            ladder = HandicapLadder(
                (source, source), mission, by_its_rules, number, for_advice=True
            )
            played += play_series(ladder.pairing(Handicap(), 0), games, workers=1)
        turns = fmean(game.turns for game in played)
        left = (fmean(game.standings[side].share_left for game in played) for side in (0, 1))
        print(
            f"{name}: {score(played):.0%} of {len(played)} games, of {turns:.1f} turns;"
            " the sides keep {:.0%} and {:.0%} of their strength".format(*left),
            flush=True,
        )


if __name__ == "__main__":
    main()
