"""An action made ready: it can give its odds, or be rolled."""

from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from typing import NamedTuple, TypeVar

from converter.common.names import fold
from converter.engine.chance import Arguments, Chance, Result
from converter.engine.exact import exact
from converter.engine.odds import Odds
from converter.stargrunt import Die

Outcome = TypeVar("Outcome", bound=Hashable)


class Distribution(NamedTuple):
    key: str
    heading: str
    rows: tuple[tuple[str, Fraction], ...]
    mean: Fraction | None = None


class RangeOdds(NamedTuple):
    """Fire at a target from beyond `near` inches up to `far`."""

    near: int
    far: int
    weapon: str
    dice: tuple[Die, ...]
    range_die: Die
    chance: float
    """Of at least a minor success."""
    casualties: float | None
    """The mean, on infantry."""
    knocked_out: float | None
    """The chance to disable or destroy a vehicle, or to wound a creature."""


class Answer(NamedTuple):
    numbers: Mapping[str, Fraction]
    """The headline figures, by their keys in JSON."""
    distributions: tuple[Distribution, ...]
    by_range: tuple[RangeOdds, ...] = ()


class Plan(NamedTuple):
    title: str
    setup: tuple[str, ...]
    """Which dice are rolled, and why."""
    odds: Callable[[], Answer]
    play: Callable[[Chance], str]
    """Rolls it, and gives the result in words."""


def key_of(label: str) -> str:
    return fold(label).replace(" ", "_")


def named(
    key: str, heading: str, odds: Odds[Outcome], labels: Mapping[Outcome, str]
) -> Distribution:
    """A row for each label, in their order."""
    by_label = odds.map(lambda outcome: labels[outcome])
    rows = tuple((label, by_label.chance(label)) for label in dict.fromkeys(labels.values()))
    return Distribution(key, heading, rows)


def counts(key: str, heading: str, odds: Odds[int]) -> Distribution:
    """A row for each number, from 0 up."""
    chances = odds.chances()
    rows = tuple((str(count), chances.get(count, Fraction())) for count in range(max(chances) + 1))
    return Distribution(key, heading, rows, odds.mean(int))


def numbers_of(*distributions: Distribution) -> dict[str, Fraction]:
    """Each named row's chance, and each count's mean."""
    numbers: dict[str, Fraction] = {}
    for each in distributions:
        if each.mean is None:
            numbers |= {key_of(label): chance for label, chance in each.rows}
        else:
            numbers[f"mean_{each.key}"] = each.mean
    return numbers


def single(
    title: str,
    setup: tuple[str, ...],
    labels: Mapping[Result, str],
    procedure: Callable[[Chance, *Arguments], Result],
    *arguments: *Arguments,
) -> Plan:
    """The plan for one procedure with a few named results."""

    def odds() -> Answer:
        results = named("result", "Result", exact(procedure, *arguments), labels)
        return Answer(numbers_of(results), (results,))

    return Plan(title, setup, odds, lambda chance: labels[procedure(chance, *arguments)])
