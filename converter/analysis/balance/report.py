"""Play two forces against each other, and say what came of it."""

from collections.abc import Sequence
from statistics import fmean, median_low
from typing import NamedTuple

from converter.analysis.balance.battlefield import LEFT_OUT, Battlefield
from converter.analysis.balance.fair_game import FAIR, FairGame
from converter.analysis.balance.game import Game, Pairing, interval, play_series, score
from converter.analysis.balance.pieces import lean
from converter.common.diagnostics import InputError, error
from converter.common.limits import GAMES, UNITS_A_SIDE
from converter.common.names import counted
from converter.common.progress import Progress
from converter.rules.game import GameRules
from converter.stargrunt import Force, Totals

EVEN = 0.06
"""A share this near to a half is even enough."""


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
    models: tuple[int, ...]
    """Each unit of that force's list keeps this many models."""

    @classmethod
    def of(cls, game: FairGame) -> "Suggestion | None":
        side, models = game.handicap.side, game.handicap.models
        change = f"{game.conversion.forces[side].name} {', and '.join(game.changes[side])}"
        return cls(change, game.win_rate, game.games, side, models) if models else None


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
    """Half of the games last no longer than this."""
    first_break: float | None
    """A unit first breaks in this turn on average, in the games where one does."""
    battlefield: Battlefield
    suggestion: Suggestion | None = None
    left_out: tuple[str, ...] = LEFT_OUT

    @property
    def is_even(self) -> bool:
        return abs(self.win_rate - 0.5) <= EVEN

    @property
    def is_lopsided(self) -> bool:
        return not (self.is_even or self.interval[0] <= 0.5 <= self.interval[1])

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
        is_fair = FAIR[0] <= win_rate <= FAIR[1]
        lead = "To even it" if is_fair else "Nothing tried evens it. At the nearest"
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
    match = Pairing((lean(first), lean(second)), battlefield.mission, rules, seed)
    return _summed_up(match, battlefield, seed, play_series(match, games, progress, workers))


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
