"""Even two forces for a mission, by playing the likeliest handicaps until one proves fair."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from math import ceil, log
from typing import NamedTuple

from converter import wh40k
from converter.analysis.balance.game import Game, Pairing, interval, play_series, score
from converter.analysis.balance.handicaps import (
    Handicap,
    cut_down,
    cuts_in_words,
    handicaps,
    in_state,
)
from converter.analysis.balance.pieces import lean
from converter.common.names import counted
from converter.common.progress import Progress
from converter.mapping.result import Conversion
from converter.rules.missions import Mission, Orders
from converter.stargrunt.value import FITTED

FAIR = (0.4, 0.6)
_NEAR_ENOUGH = 0.06
CHECK_GAMES = 200
"""This many games check a handicap, where the forces have up to `_SMALL` cards in all."""
_SMALL, _FEWEST_GAMES = 18, 40
_ROUNDS_IN_A_CHECK, _MOST_ROUNDS = 5, 18
_DOUBT = 0.8
"""The values foretell the log-odds of a handicap to about this much."""
_PENALTY, _LOYALTY = 0.15, 0.12
"""A game seems this much less fair if it changes a list, and fairer if its check is begun."""

Converter = Callable[[Sequence[wh40k.Force]], Conversion]


class FairGame(NamedTuple):
    conversion: Conversion
    """Its two forces are as they are to be fielded, in the order in which they were given."""
    mission: Mission
    seed: int
    attacker: int
    values: tuple[int, int]
    """The forces had these values before they were evened."""
    changes: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    """Each side's changes are in words that follow its name."""
    handicap: Handicap = Handicap()
    win_rate: float = 0.5
    """The first force won this share of the games of the check. A draw counts half."""
    games: int = 0
    draws: int = 0

    def orders(self, side: int) -> Orders:
        return self.mission.sides[side != self.attacker]

    @property
    def interval(self) -> tuple[float, float]:
        return interval(self.win_rate, self.games)

    @property
    def is_stalemate(self) -> bool:
        return 2 * self.draws > self.games

    @property
    def is_even(self) -> bool:
        return FAIR[0] <= self.win_rate <= FAIR[1] and not self.is_stalemate

    @property
    def said_changes(self) -> list[str]:
        sides = zip(self.conversion.forces, self.changes, strict=True)
        return [f"{force.name} {change}." for force, changes in sides for change in changes]

    @property
    def verdict(self) -> str:
        name, games = self.conversion.forces[0].name, counted(self.games, "simulated game")
        result = f"{name} won {self.win_rate:.0%} of {games}"
        if self.is_stalemate:
            return f"These forces cannot be evened: {self.draws} of {games} were drawn."
        if self.is_even:
            return f"It is a fair fight: {result}."
        return f"These forces cannot be evened: with the nearest handicap, {result}."


class HandicapLadder:
    """A ladder holds every game that could be offered, with a handicap on either side or none.

    If it is `for_advice`, only figures are taken away, and each game has a map of its own.
    """

    def __init__(
        self,
        sources: Sequence[wh40k.Force],
        mission: Mission,
        convert: Converter,
        seed: int,
        for_advice: bool = False,
    ) -> None:
        first, second = (force.value for force in convert(sources).forces)
        # The weaker side has the better ground.
        attacker = int(second > first and not mission.is_symmetrical)
        self._convert, self._map_seed = convert, None if for_advice else seed
        self._sources = [
            in_state(source, orders.motivation, orders.fatigue)
            for source, orders in zip(sources, mission.sides[:: 1 - 2 * attacker], strict=True)
        ]
        whole = convert(self._sources)
        values = (whole.forces[0].value, whole.forces[1].value)
        self.unchanged = FairGame(whole, mission, seed, attacker, values)
        self.rungs = [Handicap()] + [
            each._replace(side=side)
            for side, (force, enemy) in enumerate((whole.forces, whole.forces[::-1]))
            for each in handicaps(self._sources[side], force, None if for_advice else enemy)
        ]
        self._games = {Handicap(): self.unchanged}

    def game(self, handicap: Handicap) -> FairGame:
        if handicap not in self._games:
            self._games[handicap] = self._handicapped(handicap)
        return self._games[handicap]

    def pairing(self, handicap: Handicap, dice: int) -> Pairing:
        game = self.game(handicap)
        first, second = map(lean, game.conversion.forces)
        rules, seed = game.conversion.rules.game, f"{game.seed}/{dice}"
        return Pairing((first, second), game.mission, rules, seed, game.attacker, self._map_seed)

    def _handicapped(self, handicap: Handicap) -> FairGame:
        game, side = self.unchanged, handicap.side
        source = self._sources[side]
        own = in_state(cut_down(source, handicap.models), None, handicap.fatigue)
        enemy = in_state(self._sources[1 - side], handicap.enemy_motivation, None)
        mission, ours = game.mission, cuts_in_words(source, handicap.models)
        ours += [f"starts {handicap.fatigue}"] * bool(handicap.fatigue)
        theirs = [f"has {handicap.enemy_motivation} motivation"] * bool(handicap.enemy_motivation)
        if handicap.late:
            orders = game.orders(side)
            share, turn = map(
                max, zip(handicap.late, (orders.reserve, orders.reserve_turn), strict=True)
            )
            role = "attacker" if side == game.attacker else "defender"
            mission = mission.but(**{role: orders.but(reserve=share, reserve_turn=turn)})
            ours.append(f"has units that arrive late, from turn {turn}")
        order = 1 - 2 * side
        first, second = (tuple(ours), tuple(theirs))[::order]
        conversion = self._convert((own, enemy)[::order])
        return game._replace(
            conversion=conversion, mission=mission, changes=(first, second), handicap=handicap
        )


def fair_game(
    ladder: HandicapLadder, games: int, progress: Progress | None = None, workers: int | None = None
) -> FairGame:
    """Return the evenest game found, which `games` have checked, or fewer if it is a big one.

    Each round is played at the handicap that seems the fairest so far. One that keeps proving fair
    keeps its place, until it has had a whole check. `progress` may raise, to stop the search.
    """
    cards = sum(len(force.units) for force in ladder.unchanged.conversion.forces)
    games = max(min(games, _FEWEST_GAMES), round(games * min(1, _SMALL / cards) ** 1.5))
    count = ceil(games / _ROUNDS_IN_A_CHECK)
    played: dict[Handicap, list[Game]] = defaultdict(list)
    done, total = 0, (_MOST_ROUNDS + _ROUNDS_IN_A_CHECK) * count

    def report(more: int, _: int = 0) -> None:
        if progress:
            progress(done + more, total)

    def checked(rung: Handicap) -> FairGame:
        results = played[rung]
        draws = sum(each.winner is None for each in results)
        return ladder.game(rung)._replace(win_rate=score(results), games=len(results), draws=draws)

    def play_round(rung: Handicap) -> None:
        nonlocal done
        # A rung's first round stays in this process, so that workers inherit the odds it works out.
        helpers = workers if played[rung] else 1
        played[rung] += play_series(ladder.pairing(rung, done), count, report, helpers)
        done += count

    unchecked, checks = list(ladder.rungs), list[FairGame]()
    while unchecked and done < _MOST_ROUNDS * count and not any(map(_is_good_enough, checks)):
        play_round(rung := _fairest(ladder, unchecked, played))
        if len(played[rung]) >= games:
            unchecked.remove(rung)
            checks.append(checked(rung))
    begun = [each for each in unchecked if played.get(each)]
    if begun and not any(each.is_even for each in checks):
        rung = _fairest(ladder, begun, played)
        while len(played[rung]) < games:
            play_round(rung)
        checks.append(checked(rung))
    report(total - done)
    return min(checks, key=lambda each: (each.is_stalemate, abs(each.win_rate - 0.5)))


def _is_good_enough(game: FairGame) -> bool:
    """A check is some points out, so one at the edge of the band is kept only as a last resort."""
    return game.is_even and abs(game.win_rate - 0.5) <= _NEAR_ENOUGH


def _fairest(
    ladder: HandicapLadder, rungs: Sequence[Handicap], played: dict[Handicap, list[Game]]
) -> Handicap:
    """Pick the handicap that is likeliest to be fair, by its own games and those of the others."""
    seen = {rung: _log_odds(games) for rung, games in played.items() if games}
    first, second = ladder.unchanged.values

    def unfairness(rung: Handicap) -> float:
        # The values and each result foretell its log-odds. A lopsided result says the least.
        guesses = [(FITTED.slope * (log(first / second) - rung.place), 0.02)]
        for other, (odds, weight) in seen.items():
            step = FITTED.slope * (other.place - rung.place)
            doubt = (other != rung) * (_doubt_between(rung, other) + abs(step) / 2 + abs(odds) / 4)
            guesses.append((odds + step, 1 / (1 / weight + doubt**2)))
        trust = sum(weight for _, weight in guesses)
        expected = sum(odds * weight for odds, weight in guesses) / trust
        changes = bool(rung.cost) + (bool(rung.left_out) + bool(rung.late)) / 2
        return abs(expected) + _PENALTY * changes - _LOYALTY * (rung in seen)

    return min(rungs, key=unfairness)


def _doubt_between(rung: Handicap, other: Handicap) -> float:
    """One unit more or less may matter much more than its value says, or much less."""
    same_units = rung.left_out == other.left_out and (rung.side == other.side or not rung.left_out)
    return _DOUBT / 4 if same_units else _DOUBT


def _log_odds(games: Sequence[Game]) -> tuple[float, float]:
    """Give the first side's log-odds, and their weight as evidence: one over their variance."""
    share = (score(games) * len(games) + 0.5) / (len(games) + 1)
    return log(share / (1 - share)), len(games) / 4
