"""Play one whole game, or a series of them on every core."""

from collections.abc import Sequence
from math import ceil, sqrt
from typing import NamedTuple

from converter.analysis.balance.arrival import reserves, set_up
from converter.analysis.balance.battlefield import Tabletop
from converter.analysis.balance.objectives import Contest, Standing
from converter.analysis.balance.pieces import Piece, Side
from converter.analysis.balance.tactics import Activation
from converter.analysis.balance.terrain import Terrain, lay_out
from converter.common.progress import Progress
from converter.common.workers import cores, in_parallel
from converter.engine.chance import Chance, Roller
from converter.engine.morale import Confidence, Shock
from converter.engine.turn import first_side, may_pass
from converter.rules.game import GameRules
from converter.rules.missions import Mission, Orders
from converter.stargrunt import Force


class Pairing(NamedTuple):
    """Two forces meet in a mission."""

    forces: tuple[Force, Force]
    mission: Mission
    rules: GameRules
    seed: int | str
    attacker: int = 0
    map_seed: int | None = None
    """Every game is on the map of this seed. With none, each has a map of its own."""

    @property
    def orders(self) -> tuple[Orders, Orders]:
        return self.mission.sides[self.attacker], self.mission.sides[1 - self.attacker]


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
    standings: tuple[Standing, Standing]


def play(match: Pairing, sides: Sequence[Side], terrain: Terrain, chance: Chance) -> Game:
    first, second = (_mustered(match, side, sides[side], chance) for side in (0, 1))
    contest = Contest(match.mission, match.orders, (first, second))
    table = Tabletop(contest, terrain, match.rules, chance)
    for side in (0, 1):
        set_up(table, side)
    _first_sight(table)
    broken: dict[Piece, int] = {}
    while True:
        contest.set_goals()
        _play_turn(table)
        table.burn_on()
        for piece in (*first, *second):
            if piece.confidence >= Confidence.BROKEN:
                broken.setdefault(piece, table.turn)
        if won := contest.results(table.turn >= match.mission.turns):
            break
        table.turn += 1
    winner = won.index(True) if sum(won) == 1 else None
    costs = (_cost(first, broken), _cost(second, broken))
    standings = (contest.standing(0), contest.standing(1))
    return Game(winner, table.turn, min(broken.values(), default=None), costs, standings)


def _mustered(match: Pairing, side: int, cards: Side, chance: Chance) -> list[Piece]:
    pieces, orders = cards.muster(side), match.orders[side]
    for index in reserves(match.forces[side], orders):
        pieces[index].arrives = orders.reserve_turn
    return _shuffled(pieces, chance)


def _shuffled(pieces: list[Piece], chance: Chance) -> list[Piece]:
    """Shuffle, so that a list's order decides neither who acts first nor who is shot first."""
    return [pieces.pop(chance.pick((1,) * len(pieces))) for _ in range(len(pieces))]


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
    return not (piece.suppression or piece.arrives) and table.best_aim(piece, ()) is None


def _cost(army: list[Piece], broken: dict[Piece, int]) -> Cost:
    return Cost(
        figures=sum(each.full_strength - each.figures for each in army if not each.facts.size),
        vehicles=sum(not each.figures for each in army if each.facts.size),
        broken=sum(each in broken for each in army),
    )


_GAMES_IN_A_JOB = 20
_NORMAL_95 = 1.96


def play_series(
    match: Pairing, games: int, progress: Progress | None = None, workers: int | None = None
) -> list[Game]:
    """The same seed gives the same games, on any number of cores."""
    size = min(_GAMES_IN_A_JOB, ceil(games / (workers or cores())))
    jobs = [(match, range(start, min(games, start + size))) for start in range(0, games, size)]
    played: list[Game] = []
    for batch in in_parallel(_play_batch, jobs, workers):
        played += batch
        if progress:
            progress(len(played), games)
    return played


def _play_batch(job: tuple[Pairing, range]) -> list[Game]:
    match, numbers = job
    sides = [Side.of(force, match.rules) for force in match.forces]
    printed = match.map_seed is not None and Terrain(lay_out(match.mission, match.map_seed))
    seeds = (f"{match.seed}/{number}" for number in numbers)
    return [
        play(match, sides, printed or Terrain(lay_out(match.mission, seed)), Roller(seed))
        for seed in seeds
    ]


def score(games: Sequence[Game]) -> float:
    """Return the first side's share of the games. A draw counts half."""
    return sum(0.5 if game.winner is None else game.winner == 0 for game in games) / len(games)


def interval(share: float, games: int) -> tuple[float, float]:
    """Return Wilson's 95% interval. With draws it is a little wider than it need be."""
    spread = _NORMAL_95**2 / games
    middle = (share + spread / 2) / (1 + spread)
    half = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return max(0.0, min(share, middle - half)), min(1.0, max(share, middle + half))
