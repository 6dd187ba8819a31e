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
from math import exp, log, sqrt
from pathlib import Path

import click

from converter import convert, load_rules, read, wh40k
from converter.analysis.balance.battlefield import Battlefield
from converter.analysis.balance.fair_game import Ladder
from converter.analysis.balance.game import Pairing, play_series, score
from converter.analysis.balance.handicaps import Handicap
from converter.api.games import load_mission, mission_files
from converter.rules.game import GameRules
from converter.stargrunt.value import FITTED, Weights, valuation
from converter.wh40k.traits import Role, role_named

FITTED_ON = ("imperial-guard", "space-marines", "orks", "eldar", "tyranids")
HELD_OUT = ("chaos-space-marines", "necrons", "tau")
PAIRS, GAMES_A_PAIR = 5000, 6
MOODS = [("motivation", "low"), ("motivation", "high"), ("fatigue", "tired"), *[None] * 7]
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
    codex, index, mood = pick
    overrides = (wh40k.Override(key=mood[0], value=mood[1]),) if mood else ()
    return shelf(codex)[index].but(overrides=overrides)


@cache
def cards_of(pick):
    return converted([listed([pick])]).forces[0].units


def points(pick):
    return unit_of(pick).points


def value(pick):
    return sum(card.value for card in cards_of(pick))


def rough_value(pick):
    """Match the fit's pairs by something other than its result, so that it can be repeated."""
    return sqrt(points(pick)) * (1.6 if any(card.vehicle for card in cards_of(pick)) else 1)


def recruits(dice, codex, mood):
    """Yield an HQ, two Troops, and then units for the free places of the chart at random."""
    places, taken = by_role(codex), Counter()
    while taken.total() < MOST_UNITS:
        free = [role for role, most in CHART.items() if places[role] for _ in range(most - taken[role])]
        role = COMPULSORY[taken.total()] if taken.total() < len(COMPULSORY) else dice.choice(free)
        taken[role] += 1
        yield codex, dice.choice(places[role]), mood


def blind_recruits(dice, codex, mood):
    for _ in range(MOST_UNITS):
        yield codex, dice.randrange(len(shelf(codex))), mood


def draw_force(draw, cost, least, most):
    """Add units until they cost `least`. A force that costs over `most` is no good."""
    picks = []
    for pick in draw:
        picks.append(pick)
        if len(picks) >= len(COMPULSORY) and (total := sum(map(cost, picks))) >= least:
            return picks if total <= most else None
    return None


def draw_pair(dice, codexes, cost, tolerance, moods=(None,), draw=recruits, ratio=1):
    """Draw a force of a Saturday's size, and one of another codex that costs `ratio` as much."""
    first, second = ((name, dice.choice(moods)) for name in dice.sample(codexes, 2))
    while True:
        ours = draw_force(draw(dice, *first), points, dice.randint(*POINTS), POINTS[1])
        for _ in range(50 if ours else 0):
            limits = (ratio * sum(map(cost, ours)) * (1 + each * tolerance) for each in (-1, 1))
            if theirs := draw_force(draw(dice, *second), cost, *limits):
                return theirs, ours


def games_of(pair, count, seed):
    forces = converted(map(listed, pair)).forces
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
            pair = draw_pair(random.Random(number), FITTED_ON, rough_value, 0.15, MOODS)
            games = games_of(pair, GAMES_A_PAIR, number)
            results = [(game.winner, *game.standings) for game in games]
            print(json.dumps([*pair, results]), file=lines, flush=True)


@main.command()
@click.argument("names", nargs=-1)
@click.option("--forces", default=40)
@click.option("--games", default=5)
def missions(names, forces, games):
    """Play each mission with random forces against their copies, and give the attacker's share."""
    for name in names or mission_files():
        mission, played = load_mission(name), []
        by_its_rules = partial(converted, rules=load_rules(*mission.rules))
        for number in range(forces):
            source = listed(draw_pair(random.Random(number), FITTED_ON, points, 0.15)[1])
            ladder = Ladder((source, source), mission, by_its_rules, number, for_advice=True)
            played += play_series(ladder.pairing(Handicap(), 0), games, workers=1)
        print(f"{name}: {score(played):.0%} of {len(played)} games", flush=True)


if __name__ == "__main__":
    main()
