"""Play two forces against each other, and say what came of it."""

from collections.abc import Sequence
from statistics import fmean, median_low
from typing import NamedTuple

from converter.analysis.balance.battlefield import LEFT_OUT, Battlefield
from converter.analysis.balance.evening import EVEN, Cure, even_out, kinds_of_change
from converter.analysis.balance.game import Game, Pairing, interval, play_series, score
from converter.analysis.balance.pieces import lean
from converter.common.diagnostics import InputError, error
from converter.common.limits import GAMES, UNITS_A_SIDE
from converter.common.names import counted
from converter.common.progress import Progress
from converter.rules.game import GameRules
from converter.stargrunt import Force, Totals

_TRIAL_GAMES = (40, 200)
"""A suggestion is tried with a tenth of the series, but within these numbers of games."""


class SideReport(NamedTuple):
    """Losses are the means of a game."""

    name: str
    units: int
    figures: int
    vehicles: int
    wins: int
    figures_lost: float
    vehicles_lost: float
    units_broken: float


class Suggestion(NamedTuple):
    change: str
    win_rate: float
    """The first force wins this share, with the change."""
    games: int
    side: int
    """The change is to the first force, 0, or to the second."""
    force: Force
    """This is that force with the change."""


class Balance(NamedTuple):
    sides: tuple[SideReport, SideReport]
    games: int
    seed: int
    draws: int
    win_rate: float
    """The first force won this share. A draw counts half."""
    interval: tuple[float, float]
    """The true share lies within this, with 95% confidence."""
    turns: int
    """This is the median length of a game."""
    first_break: float | None
    """A unit first breaks in this turn on average, in the games where one does."""
    battlefield: Battlefield
    suggestion: Suggestion | None = None
    left_out: tuple[str, ...] = LEFT_OUT

    @property
    def is_even(self) -> bool:
        return abs(self.win_rate - 0.5) <= EVEN

    @property
    def verdict(self) -> str:
        low, high = self.interval
        stronger = self.sides[self.win_rate < 0.5].name
        if 2 * self.draws > self.games:
            return "Most games are drawn: neither side can finish the other in the time."
        if self.is_even and high - low <= 4 * EVEN:
            return "It is a fair fight."
        if low <= 0.5 <= high:
            return "These games are too few to tell the sides apart."
        if abs(self.win_rate - 0.5) < 0.25:
            return f"{stronger} has the edge."
        return f"{stronger} is much the stronger."

    @property
    def advice(self) -> str | None:
        if self.suggestion is None:
            return None
        change, win_rate, games, *_ = self.suggestion
        lead = (
            "To even it"
            if abs(win_rate - 0.5) <= 2 * EVEN
            else "Nothing tried evens it. The nearest"
        )
        return (
            f"{lead}, {change}. {self.sides[0].name} then won about {win_rate:.0%}"
            f" of {counted(games, 'game')}."
        )


def balance(
    first: Force,
    second: Force,
    rules: GameRules,
    *,
    games: int = 1000,
    seed: int = 1,
    battlefield: Battlefield | None = None,
    suggest: bool = True,
    progress: Progress | None = None,
    workers: int | None = None,
) -> Balance:
    """The same seed gives the same result. `progress` is given the games done and to do."""
    GAMES.check(games)
    games = max(1, games)
    for force in (first, second):
        UNITS_A_SIDE.check(len(force.units), force.span)
        if not force.units:
            raise InputError(error("no-units", "each side needs at least one unit", force.span))
    if first.name == second.name:
        first, second = first.but(name=f"{first.name} (A)"), second.but(name=f"{second.name} (B)")
    battlefield = battlefield or Battlefield()
    match = Pairing((_lean(first), _lean(second)), battlefield.mission, rules, seed)
    meter = _Meter(games, progress)
    result = _summed_up(match, battlefield, seed, play_series(match, games, meter.advance, workers))
    if suggest and not (result.is_even or result.interval[0] <= 0.5 <= result.interval[1]):
        return result._replace(suggestion=_suggestion(match, result, meter, workers))
    return result


class _Meter:
    def __init__(self, total: int, progress: Progress | None) -> None:
        self.done, self.total, self._progress = 0, total, progress

    def advance(self, games: int) -> None:
        self.done += games
        if self._progress:
            self._progress(self.done, self.total)


def _lean(force: Force) -> Force:
    """Drop what only a card needs, since every job takes a copy."""
    units = tuple(
        lean(unit).but(callsign=unit.callsign, span=unit.span, source=unit.source)
        for unit in force.units
    )
    return force.but(units=units, armoury=(), skipped=())


def _summed_up(
    match: Pairing, battlefield: Battlefield, seed: int, games: Sequence[Game]
) -> Balance:
    totals = [Totals.of(force.units) for force in match.forces]
    first, second = (
        SideReport(
            name=force.name,
            units=len(force.units),
            figures=totals[side].figures,
            vehicles=totals[side].vehicles,
            wins=sum(game.winner == side for game in games),
            figures_lost=fmean(game.costs[side].figures for game in games),
            vehicles_lost=fmean(game.costs[side].vehicles for game in games),
            units_broken=fmean(game.costs[side].broken for game in games),
        )
        for side, force in enumerate(match.forces)
    )
    breaks = [game.first_break for game in games if game.first_break]
    return Balance(
        sides=(first, second),
        games=len(games),
        seed=seed,
        draws=sum(game.winner is None for game in games),
        win_rate=score(games),
        interval=interval(score(games), len(games)),
        turns=median_low(game.turns for game in games),
        first_break=fmean(breaks) if breaks else None,
        battlefield=battlefield,
    )


def _suggestion(
    match: Pairing, result: Balance, meter: _Meter, workers: int | None
) -> Suggestion | None:
    games = min(max(_TRIAL_GAMES[0], result.games // 10), _TRIAL_GAMES[1])
    first_is_stronger = result.win_rate > 0.5
    stronger, weaker = match.forces if first_is_stronger else match.forces[::-1]
    most_trials = sum(
        len(each).bit_length() for each in kinds_of_change(stronger, weaker, match.rules)
    )
    meter.total += games * most_trials

    def play(change: Cure) -> float:
        return score(
            play_series(match._replace(forces=change.forces), games, meter.advance, workers)
        )

    trial = even_out(stronger, weaker, match.rules, play)
    meter.advance(meter.total - meter.done)
    if trial is None:
        return None
    is_stronger_changed = trial.change.forces[0] is not stronger
    return Suggestion(
        trial.change.words,
        trial.share if first_is_stronger else 1 - trial.share,
        games,
        side=int(is_stronger_changed != first_is_stronger),
        force=trial.change.forces[not is_stronger_changed],
    )
