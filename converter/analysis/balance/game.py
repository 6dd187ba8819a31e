"""Play one whole game, or a series of them on every core."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from converter.analysis.balance.battlefield import Battlefield, Tabletop
from converter.analysis.balance.pieces import Piece, Side
from converter.analysis.balance.tactics import Activation
from converter.common.workers import in_parallel
from converter.engine.chance import Chance, Roller
from converter.engine.morale import Confidence, Shock
from converter.engine.turn import first_side, may_pass
from converter.rules.game import GameRules
from converter.stargrunt import Force

_HOPELESS = 3


class Cost(NamedTuple):
    """A game cost one side this much."""

    figures: int
    vehicles: int
    broken: int
    """This many units were broken or routed at the end of any turn."""


class Game(NamedTuple):
    winner: int | None
    turns: int
    first_break: int | None
    """A unit first broke in this turn."""
    costs: tuple[Cost, Cost]


def play(
    sides: tuple[Side, Side], battlefield: Battlefield, rules: GameRules, chance: Chance
) -> Game:
    armies = (
        _shuffled(sides[0].deploy(0, 0), chance),
        _shuffled(sides[1].deploy(1, battlefield.distance), chance),
    )
    table = Tabletop(armies, battlefield, rules, chance)
    _first_sight(table)
    broken: dict[Piece, int] = {}
    full = _strengths(armies)
    turn, beaten = 0, _beaten(full, full)
    while turn < battlefield.turns and not any(beaten):
        turn += 1
        _play_turn(table)
        for piece in (*armies[0], *armies[1]):
            if piece.confidence >= Confidence.BROKEN:
                broken.setdefault(piece, turn)
        beaten = _beaten(_strengths(armies), full)
    first, second = (_cost(army, broken) for army in armies)
    winner = beaten.index(False) if sum(beaten) == 1 else None
    return Game(winner, turn, min(broken.values(), default=None), (first, second))


def _shuffled(pieces: list[Piece], chance: Chance) -> list[Piece]:
    """Shuffle, so that a list's order decides neither who acts first nor who is shot first."""
    return [pieces.pop(chance.pick((1,) * len(pieces))) for _ in range(len(pieces))]


def _strengths(armies: tuple[list[Piece], list[Piece]]) -> list[int]:
    return [sum(piece.rating.strength for piece in army if piece.holds) for army in armies]


def _beaten(left: list[int], full: list[int]) -> list[bool]:
    """A side gives up at half of its starting strength, once it is hopelessly outmatched."""
    return [
        2 * left[side] <= full[side] and _HOPELESS * left[side] <= left[1 - side] for side in (0, 1)
    ]


def _first_sight(table: Tabletop) -> None:
    for army, enemies in (table.sides, table.sides[::-1]):
        armour = any(each.unit.vehicle or each.unit.power_armour for each in enemies)
        for piece in army:
            if not piece.unit.vehicle:
                piece.shock(table.chance, Shock.ARMOUR_SIGHTED if armour else Shock.ENEMY_SIGHTED)


def _play_turn(table: Tabletop) -> None:
    waiting = [[piece for piece in army if piece.in_play] for army in table.sides]
    side = first_side(table.chance, (len(waiting[0]), len(waiting[1])))
    while waiting[0] or waiting[1]:
        mine, theirs = waiting[side], waiting[1 - side]
        if mine and not (may_pass(len(mine), len(theirs)) and _would_wait(table, mine[0])):
            piece = mine.pop(0)
            Activation(table, piece).play()
            waiting = [[piece for piece in each if piece.figures] for each in waiting]
        side = 1 - side


def _would_wait(table: Tabletop, piece: Piece) -> bool:
    """With nothing to fire at, it lets the enemy move first."""
    return not piece.suppression and table.best_aim(piece, ()) is None


def _cost(army: list[Piece], broken: dict[Piece, int]) -> Cost:
    return Cost(
        figures=sum(each.full_strength - each.figures for each in army if not each.facts.size),
        vehicles=sum(not each.figures for each in army if each.facts.size),
        broken=sum(each in broken for each in army),
    )


_GAMES_IN_A_JOB = 20
_NORMAL_95 = 1.96


class Pairing(NamedTuple):
    forces: tuple[Force, Force]
    battlefield: Battlefield
    rules: GameRules
    seed: int


def play_series(
    match: Pairing, games: int, advance: Callable[[int], None], workers: int | None = None
) -> list[Game]:
    """`advance` is called with the number of games that have just finished."""
    starts = range(0, games, _GAMES_IN_A_JOB)
    jobs = [(match, range(start, min(games, start + _GAMES_IN_A_JOB))) for start in starts]
    played: list[Game] = []
    for batch in in_parallel(_play_batch, jobs, workers):
        played += batch
        advance(len(batch))
    return played


def _play_batch(job: tuple[Pairing, range]) -> list[Game]:
    match, numbers = job
    sides = _sides(match)
    return [
        play(sides, match.battlefield, match.rules, Roller(f"{match.seed}/{number}"))
        for number in numbers
    ]


@lru_cache(maxsize=1)
def _sides(match: Pairing) -> tuple[Side, Side]:
    return Side.of(match.forces[0], match.rules), Side.of(match.forces[1], match.rules)


def score(games: Sequence[Game]) -> float:
    """Return the first side's share of the games. A draw counts half."""
    return sum(0.5 if game.winner is None else game.winner == 0 for game in games) / len(games)


def interval(share: float, games: int) -> tuple[float, float]:
    """Return Wilson's 95% interval. With draws it is a little wider than it need be."""
    spread = _NORMAL_95**2 / games
    middle = (share + spread / 2) / (1 + spread)
    half = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return max(0.0, min(share, middle - half)), min(1.0, max(share, middle + half))
