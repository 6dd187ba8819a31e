"""Many games, on every core. Each has a seed of its own, so the workers do not matter."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from converter.analysis.balance.battlefield import Battlefield
from converter.analysis.balance.game import Game, play
from converter.analysis.balance.pieces import Side
from converter.common.workers import in_parallel
from converter.engine.chance import Roller
from converter.rules.game import GameRules
from converter.stargrunt import Force

_GAMES_IN_A_JOB = 20
_NORMAL_95 = 1.96


class Match(NamedTuple):
    forces: tuple[Force, Force]
    battlefield: Battlefield
    rules: GameRules
    seed: int


def play_series(
    match: Match, games: int, advance: Callable[[int], None], workers: int | None = None
) -> list[Game]:
    """`advance` is called with the number of games that have just finished."""
    starts = range(0, games, _GAMES_IN_A_JOB)
    jobs = [(match, range(start, min(games, start + _GAMES_IN_A_JOB))) for start in starts]
    played: list[Game] = []
    for batch in in_parallel(_play_batch, jobs, workers):
        played += batch
        advance(len(batch))
    return played


def _play_batch(job: tuple[Match, range]) -> list[Game]:
    match, numbers = job
    sides = _sides(match)
    return [
        play(sides, match.battlefield, match.rules, Roller(f"{match.seed}/{number}"))
        for number in numbers
    ]


@lru_cache(maxsize=1)
def _sides(match: Match) -> tuple[Side, Side]:
    return Side.of(match.forces[0], match.rules), Side.of(match.forces[1], match.rules)


def score(games: Sequence[Game]) -> float:
    """The first side's share of the games. A draw counts half."""
    return sum(0.5 if game.winner is None else game.winner == 0 for game in games) / len(games)


def interval(share: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval. With draws it is a little wider than it need be."""
    spread = _NORMAL_95**2 / games
    middle = (share + spread / 2) / (1 + spread)
    half = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return max(0.0, min(share, middle - half)), min(1.0, max(share, middle + half))
