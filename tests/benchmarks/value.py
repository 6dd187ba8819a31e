"""Fit the Stargrunt value to simulated games, or measure it on codexes that the fit never saw.

python -m tests.benchmarks.value play games.jsonl    # adds to the file, so it can be resumed
python -m tests.benchmarks.value fit games.jsonl     # prints the weights
python -m tests.benchmarks.value check --by value    # or --by points

Codexes that are not bundled are catalogues under SG40K_CORPUS.
"""

import gc
import json
import random
from functools import cache, partial
from math import exp, log, sqrt, tanh
from pathlib import Path
from statistics import fmean

import click

from converter import load_rules
from converter.analysis.balance.battlefield import Battlefield
from converter.analysis.balance.fair_game import HandicapLadder
from converter.analysis.balance.game import Pairing, play_series, score
from converter.analysis.balance.handicaps import Handicap
from converter.api.games import load_mission, mission_files
from converter.common.workers import in_parallel
from converter.rules.game import GameRules
from converter.stargrunt import Effect
from converter.stargrunt.value import FITTED, Weights, valuation
from tests.benchmarks.armies import TWISTS, cards_of, converted, draw_pair, force_of, listed, points

BUNDLED = ("imperial-guard", "space-marines", "orks", "eldar", "tyranids")
CATALOGUES = (
    "4th/Space Marines (4E).cat",
    *(f"5th/{name}.cat" for name in ("Chaos Daemons", "Dark Eldar", "Eldar", "Imperial Guard")),
    *(f"5th/{name}.cat" for name in ("Orks", "Space Marines", "Tyranids")),
    "7th/Astra Militarum - Codex.cat",
    "7th/Space Marines - Codex (2015).cat",
    "9th/Orks.cat",
    "10th/Tyranids.cat",
)
# The bundled codexes are drawn twice as often, so one may meet itself.
FITTED_ON = (*BUNDLED, *BUNDLED, *CATALOGUES)
HELD_OUT = ("chaos-space-marines", "necrons", "tau")
PAIRS, GAMES_A_PAIR = 24_000, 4
GUESS = [10, *[1] * (len(FITTED) - 1)]
# A margin is at most WIDEST. PULL holds a weight near its guess where the games say little of it.
WIDEST, PULL = 1.25, 0.3
RULES, MISSION = GameRules(), Battlefield().mission


def value(pick):
    return sum(card.value for card in cards_of(pick))


@cache
def rough_value(pick):
    """Match the fit's pairs by something other than its result, so that it can be repeated."""
    total = 0
    for card in cards_of(pick):
        guns = sum(each.firing * (each.firepower_die or 1) for each in card.weapons)
        hull = card.vehicle and card.vehicle.armour_class.side**5 + card.vehicle.wounds**2
        body = hull or sum(each.count * each.wounds for each in card.roster) or 1
        nerve = card.quality.die - card.leadership + 3 * (Effect.FEARLESS in card.effects)
        total += sqrt(nerve * (15 + guns)) * body**0.12
    return total


def fitting_games(number):
    twists = [*TWISTS, *[None] * (len(TWISTS) // 2)]
    pair = draw_pair(random.Random(number), FITTED_ON, rough_value, 0.05, twists)
    return [
        *pair,
        [(game.winner, *game.standings) for game in games_of(pair, GAMES_A_PAIR, number)],
    ]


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
        for row in in_parallel(fitting_games, range(done, PAIRS)):
            print(json.dumps(row), file=lines, flush=True)


@main.command()
@click.argument("file", type=Path)
def fit(file):
    """Fit the weights to the margins of the games, and then the slope to their winners."""
    from scipy.optimize import least_squares

    rows = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
    places = {}

    @cache
    def places_of(*pick):
        return [places.setdefault(card, len(places)) for card in cards_of(pick)]

    pairs = [[[n for p in side for n in places_of(*p)] for side in row[:2]] for row in rows]
    margins = [fmean(margin(*game) for game in row[2]) for row in rows]
    wins = [fmean(lead(game[0]) for game in row[2]) for row in rows]

    def log_ratios(weights):
        worth = [valuation(card, weights).exact for card in places].__getitem__
        return [log(sum(map(worth, a)) / sum(map(worth, b))) for a, b in pairs]

    def misses(seen, ratios, slope, widest=1):
        return [each - widest * tanh(slope * x) for each, x in zip(seen, ratios, strict=True)]

    def errors(logs):
        """Fitting the logs keeps every weight above zero."""
        weights = Weights(*map(exp, logs))
        pulls = (PULL * (each - log(guess)) for each, guess in zip(logs, GUESS, strict=True))
        return [*misses(margins, log_ratios(weights), weights.slope, WIDEST), *pulls]

    # Starting from the last fit only saves steps: the pull is towards the guess.
    # A margin rises about a third as steeply as the log-odds of a win.
    start = [log(each) for each in FITTED._replace(slope=FITTED.slope / 3)]
    found = least_squares(errors, start, method="lm", ftol=1e-4).x
    weights = Weights(*(round(exp(each), 2) for each in found))
    ratios = log_ratios(weights)
    [slope] = least_squares(lambda k: misses(wins, ratios, k[0] / 2), [5]).x
    for name, weight in weights._replace(slope=round(float(slope), 1))._asdict().items():
        print(f"    {name}: float = {weight}" + "  # changed" * (weight != getattr(FITTED, name)))


def lead(winner):
    return 0 if winner is None else 1 - 2 * winner


def margin(winner, ours, theirs):
    """Say how well the first side did. That tells more than who won, so fewer games will do."""
    held, share_left = (a - b for a, b in zip(ours, theirs, strict=True))
    return 0.5 * lead(winner) + 0.15 * held + 0.2 * share_left


@main.command()
@click.option("--by", type=click.Choice(["value", "points"]), default="value")
@click.option("--ratio", default=1.0, help="The first force costs this many times the second.")
@click.option("--pairs", default=1000)
@click.option("--games", default=200)
@click.argument("codexes", nargs=-1)
def check(by, ratio, pairs, games, codexes):
    """Play pairs from codexes that are held out, and count those between 30% and 70% wins."""
    job = partial(
        checked_pair, codexes or HELD_OUT, value if by == "value" else points, ratio, games
    )
    rates = []
    for first, second, rate in in_parallel(job, range(pairs)):
        rates.append(rate)
        print(f"{first} v {second}: {rate:.0%}", flush=True)
    fair = sum(0.3 <= rate <= 0.7 for rate in rates)
    print(f"{fair} of {pairs} are between 30% and 70%; the first force won {fmean(rates):.0%}")


def checked_pair(codexes, cost, ratio, games, number):
    pair = draw_pair(random.Random(f"proof {number}"), codexes, cost, 0.02, ratio=ratio)
    return pair[0][0][0], pair[1][0][0], score(games_of(pair, games, number))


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
            source = listed(draw_pair(random.Random(number), BUNDLED, points, 0.15)[1])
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
