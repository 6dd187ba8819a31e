"""Even two forces for a mission: search among the handicaps by play, and check the one found."""

from collections.abc import Callable, Sequence
from math import log
from time import process_time
from typing import NamedTuple

from converter import wh40k
from converter.analysis.balance.game import Pairing, interval, play_series, score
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

FAIR = (0.4, 0.6)
_SLOPE = 5
"""The log-odds of a win are about this times the logarithm of the ratio of the values."""
_TRIALS, _CHECKS = 8, 3
_TRIAL_GAMES, _CHECK_GAMES = (10, 36), (40, 240)
"""Each is the fewest games and the most. Forces of up to `_SMALL` units in all get the most."""
_SMALL = 16
_SECONDS_TO_SEARCH, _SECONDS_TO_CHECK = 12, 18
"""After this much processor time, no further trial is begun, and no further check."""

Converter = Callable[[Sequence[wh40k.Force]], Conversion]


class FairGame(NamedTuple):
    conversion: Conversion
    """This has the two forces as they are to be fielded, in the order that they were given."""
    mission: Mission
    seed: int
    attacker: int
    changes: tuple[tuple[str, ...], tuple[str, ...]]
    """These say what was changed for each side, in words that follow its name."""
    values: tuple[int, int]
    """The forces had these values before they were evened."""
    win_rate: float = 0.5
    """The first force won this share of the games of the check. A draw counts half."""
    games: int = 0
    draws: int = 0

    @property
    def pairing(self) -> Pairing:
        first, second = (f.but(units=tuple(map(lean, f.units))) for f in self.conversion.forces)
        rules = self.conversion.rules.game
        return Pairing((first, second), self.mission, rules, self.seed, self.attacker, self.seed)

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
    def is_playable(self) -> bool:
        """Say whether it is even, or so nearly that the check cannot tell."""
        low, high = self.interval
        return low <= FAIR[1] and high >= FAIR[0] and not self.is_stalemate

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
        if self.is_playable:
            return f"It is nearly even, and the best that was found: {result}."
        return f"These forces cannot be evened: with the nearest handicap, {result}."


def fair_game(
    sources: tuple[wh40k.Force, wh40k.Force],
    mission: Mission,
    convert: Converter,
    seed: int = 1,
    progress: Progress | None = None,
    workers: int | None = None,
) -> FairGame:
    """Return the evenest game found. `progress` may raise an exception, to stop the search."""
    return _Search(_Ladder(sources, mission, convert, seed), progress, workers).run()


class _Rung(NamedTuple):
    place: float
    """It is above zero where the first side is handicapped, and below where the second is."""
    handicap: Handicap


class _Ladder:
    """This holds every game that could be offered, from the first side's best to its worst."""

    def __init__(
        self, sources: Sequence[wh40k.Force], mission: Mission, convert: Converter, seed: int
    ) -> None:
        first, second = (force.value for force in convert(sources).forces)
        # The weaker side has the better ground.
        attacker = int(second > first and not mission.is_symmetrical)
        self._convert = convert
        self._sources = [
            in_state(source, orders.motivation, orders.fatigue)
            for source, orders in zip(sources, mission.sides[:: 1 - 2 * attacker], strict=True)
        ]
        whole = convert(self._sources)
        values = (whole.forces[0].value, whole.forces[1].value)
        self.unchanged = FairGame(whole, mission, seed, attacker, ((), ()), values)
        self.rungs = [_Rung(0, Handicap())] + [
            _Rung(each.cost * (1 - 2 * side), each)
            for side in (0, 1)
            for each in handicaps(self._sources[side], whole.forces[side], whole.forces[1 - side])
        ]
        self._games = {self.rungs[0]: self.unchanged}

    def game(self, rung: _Rung) -> FairGame:
        if rung not in self._games:
            self._games[rung] = self._handicapped(int(rung.place < 0), rung.handicap)
        return self._games[rung]

    def _handicapped(self, side: int, handicap: Handicap) -> FairGame:
        game, source = self.unchanged, self._sources[side]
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
        return game._replace(conversion=conversion, mission=mission, changes=(first, second))


class _Search:
    """Each trial suggests where the even point is, and the next is played at their mean."""

    def __init__(self, ladder: _Ladder, progress: Progress | None, workers: int | None) -> None:
        self._ladder, self._progress, self._workers = ladder, progress, workers
        self._started = process_time()
        self._guesses: list[tuple[float, float]] = []
        self._done = 0
        self._total = _TRIALS + _CHECKS * 2

    def run(self) -> FairGame:
        for _ in range(_TRIALS):
            # Trials stay in this process, which remembers the odds that the last one worked out.
            self._play(self._likeliest(self._ladder.rungs), _TRIAL_GAMES, workers=1, steps=1)
            if process_time() - self._started > _SECONDS_TO_SEARCH:
                break
        checked = []
        spent = process_time() - self._started
        left = self._ladder.rungs
        for _ in range(_CHECKS):
            rung, before = self._likeliest(left), process_time()
            game = self._play(rung, _CHECK_GAMES, self._workers, steps=2)
            checked.append(game)
            spent += process_time() - before
            left = [each for each in left if (each.place - rung.place) * (game.win_rate - 0.5) > 0]
            if game.is_even or spent > _SECONDS_TO_CHECK or not left:
                break
        self._report(self._total)
        return min(checked, key=lambda game: (game.is_stalemate, abs(game.win_rate - 0.5)))

    def _likeliest(self, rungs: Sequence[_Rung]) -> _Rung:
        first, second = self._ladder.unchanged.values
        guesses = self._guesses or [(log(first / second), 1)]
        even = sum(place * weight for place, weight in guesses) / sum(w for _, w in guesses)
        return min(rungs, key=lambda rung: abs(rung.place - even))

    def _play(
        self, rung: _Rung, counts: tuple[int, int], workers: int | None, steps: int
    ) -> FairGame:
        game = self._ladder.game(rung)
        units = sum(len(force.units) for force in game.conversion.forces)
        count = max(counts[0], round(counts[1] * min(1, _SMALL / units) ** 1.5))
        start, played = self._done, 0

        def advance(games: int) -> None:
            nonlocal played
            played += games
            self._report(start + steps * played / count)

        # Every series has dice of its own, so that a check does not repeat a lucky trial.
        match = game.pairing._replace(seed=f"{game.seed}/{len(self._guesses)}")
        games = play_series(match, count, advance, workers)
        self._done += steps
        rate = score(games)
        share = (rate * count + 0.5) / (count + 1)
        odds = log(share / (1 - share))
        # A lopsided result says little about just where the even point is.
        self._guesses.append((rung.place + odds / _SLOPE, count / (1 + odds**2) ** 2))
        draws = sum(each.winner is None for each in games)
        return game._replace(win_rate=rate, games=count, draws=draws)

    def _report(self, done: float) -> None:
        if self._progress:
            self._progress(round(100 * done / self._total), 100)
