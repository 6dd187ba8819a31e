"""Every firer against every target, at several ranges, in both games."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from statistics import StatisticsError, correlation
from typing import NamedTuple

from converter.analysis.fidelity import results
from converter.analysis.fidelity.entrants import Entrant
from converter.analysis.fidelity.shooting_40k import Gun
from converter.common.progress import Progress
from converter.rules.game import GameRules
from converter.stargrunt import Effect, Unit

INFANTRY_RANGES = (6, 12, 18, 24)
VEHICLE_RANGES = (12, 24, 36)
CONTACT = 0
"""A row of close combat has this range."""
# Weaker guns can scratch few vehicles in either game, and so many noughts would flatter the score.
LEAST_ANTI_TANK_STRENGTH = 5


class Row(NamedTuple):
    firer: Entrant
    target: Entrant
    inches: int
    in_40k: float
    in_stargrunt: float


@dataclass(frozen=True)
class Trial:
    rows: Sequence[Row]

    @cached_property
    def rank_correlation(self) -> float | None:
        """Spearman's. `None` where one game gives every row the same result."""
        try:
            return correlation(*self.ranks())
        except StatisticsError:
            return None

    def ranks(self) -> tuple[list[float], list[float]]:
        return ranks([row.in_40k for row in self.rows]), ranks([r.in_stargrunt for r in self.rows])

    def by_range(self) -> dict[int, "Trial"]:
        ranges = sorted({row.inches for row in self.rows})
        return {each: Trial([row for row in self.rows if row.inches == each]) for each in ranges}


def ranks(values: Sequence[float]) -> list[float]:
    """From 0 for the least towards 1. Equal values share the middle of their places."""
    places: dict[float, float] = {}
    below = 0
    for value, equals in groupby(sorted(values)):
        count = sum(1 for _ in equals)
        places[value] = (below + count / 2) / len(values)
        below += count
    return [places[value] for value in values]


def in_stargrunt(row: Row, firer: results.Firer, target: Unit) -> float:
    """Give a row's result with these cards in place of its own."""
    if troops := row.target.troops:
        if row.inches == CONTACT:
            return _tidy(firer.slays(target, troops))
        return _tidy(firer.casualties(target, troops, row.inches))
    return _tidy(firer.stops(target, row.inches))


def rows_of(firer: Entrant, targets: Iterable[Entrant], rules: GameRules) -> Iterator[Row]:
    """Only at ranges that the firer reaches in 40K. Targets that are alike share the work."""
    guns = [gun for weapons, _ in firer.arms for modes in weapons for gun in modes]
    anti_tank = [gun for gun in guns if gun.strength >= LEAST_ANTI_TANK_STRENGTH]
    card = results.Firer(firer.card, rules)
    at_troops, at_vehicles = _reached(INFANTRY_RANGES, guns), _reached(VEHICLE_RANGES, anti_tank)
    at_troops += [CONTACT] * bool(firer.blades)
    known: dict[Hashable, list[tuple[int, float, float]]] = {}
    for target in targets if card.within_limit else ():
        key = (target.troops, target.armour, _as_a_target(target.card))
        if key not in known:
            rows = (
                Row(firer, target, inches, _tidy(_in_40k(firer, target, inches)), 0)
                for inches in (at_troops if target.troops else at_vehicles)
            )
            known[key] = [(r.inches, r.in_40k, in_stargrunt(r, card, target.card)) for r in rows]
        yield from (Row(firer, target, *each) for each in known[key])


def _reached(ranges: Sequence[int], guns: Sequence[Gun]) -> list[int]:
    return [inches for inches in ranges if any(gun.inches >= inches for gun in guns)]


def run_trials(
    entrants: Sequence[Entrant],
    rules: GameRules,
    progress: Progress | None = None,
) -> tuple[Trial, Trial, Trial]:
    """Give the trials of fire at infantry, of fire at vehicles and of close combat."""
    targets = [each for each in entrants if each.troops or each.armour]
    rows: list[Row] = []
    for done, firer in enumerate(entrants, start=1):
        rows += rows_of(firer, targets, rules)
        if progress:
            progress(done, len(entrants))
    return (
        Trial([row for row in rows if row.target.troops and row.inches != CONTACT]),
        Trial([row for row in rows if row.target.armour]),
        Trial([row for row in rows if row.inches == CONTACT]),
    )


def _in_40k(firer: Entrant, target: Entrant, inches: int) -> float:
    if target.troops and inches == CONTACT:
        return results.slain_in_40k(firer, target.troops)
    if target.troops:
        return results.casualties_in_40k(firer, target.troops, inches)
    return results.stopped_in_40k(firer, target.armour, inches) if target.armour else 0


def _as_a_target(card: Unit) -> Hashable:
    hull = card.vehicle and card.vehicle.but(capacity=0, driver=False, gunners=0)
    guard = card.melee and card.melee.quality
    return card.armour, card.save, hull, guard, card.effects & {Effect.STEALTH, Effect.CLOAKED}


def _tidy(value: float) -> float:
    """Rounding error must not break a tie."""
    return round(value, 9)
