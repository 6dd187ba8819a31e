"""A player's `Request` becomes a `Plan`, which can give its odds or be rolled."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, TypeVar

from converter.analysis.actions.names import Action, Event
from converter.common.diagnostics import InputError, error
from converter.common.names import fold
from converter.engine.aircraft import Flight
from converter.engine.chance import Arguments, Chance, Result
from converter.engine.deployment import Ground
from converter.engine.exact import Odds, exact
from converter.engine.morale import Confidence
from converter.engine.opposed import Success
from converter.engine.ranges import Cover
from converter.engine.vehicle_fire import Facing
from converter.stargrunt import Die, Impact, Motivation, Quality, Unit


@dataclass(frozen=True, kw_only=True)
class Request:
    """A player asks about an action in these circumstances. Each action reads only some of them."""

    action: Action = Action.FIRE
    unit: Unit | None = None
    target: Unit | None = None

    distance: float | None = None
    cover: Cover = Cover.OPEN
    in_position: bool = False
    rapid_fire: bool = False
    facing: Facing = Facing.FRONT
    weapon: str | None = None
    direct: bool = False
    specialist: bool = False
    flight: Flight | None = None
    evading: bool = False
    defence: Die | None = None
    ground: Ground = Ground.OPEN
    guided: bool = False
    from_hover: bool = False
    sensors: Die | None = None

    confidence: Confidence | None = None
    target_confidence: Confidence | None = None
    target_suppression: int = 0
    threat: int | None = None
    events: tuple[Event, ...] = ()
    casualties: int = 0
    earlier_losses: int = 0
    untreated: int = 0
    out_of_sight: bool = False
    levels_skipped: int = 0
    fought: bool = False
    power_armour: bool = False
    medic: bool = False
    near_hazard: bool = False
    success: Success | None = None
    deliberate: bool = False

    # In place of units.
    dice: tuple[Die, ...] = ()
    range_die: Die | None = None
    impact: Impact | None = None
    armour: Die | None = None
    armour_class: int | None = None
    figures: int | None = None
    wounds: int = 1
    quality: Quality | None = None
    leadership: int | None = None
    motivation: Motivation | None = None
    target_quality: Quality | None = None
    target_leadership: int | None = None


class UnclearRequestError(InputError):
    """The request lacks something, or holds something that its action cannot use."""

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(error("unclear-request", message, hint=hint))


def impossible(code: str, message: str, hint: str | None = None) -> InputError:
    """Make the error for a clear request that the rules do not allow."""
    return InputError(error(code, message, hint=hint))


Outcome = TypeVar("Outcome", bound=Hashable)


class Distribution(NamedTuple):
    key: str
    heading: str
    rows: tuple[tuple[str, Fraction], ...]
    mean: Fraction | None = None


class RangeOdds(NamedTuple):
    """These are the odds of fire at a target from beyond `near` inches up to `far`."""

    near: int
    far: int
    weapon: str
    dice: tuple[Die, ...]
    range_die: Die | None
    """Indirect fire meets none."""
    chance: float
    """This is the chance of at least a minor success."""
    casualties: float | None
    """Infantry lose this many on average."""
    knocked_out: float | None
    """This is the chance to disable or destroy a vehicle, or to wound a creature."""


class Answer(NamedTuple):
    numbers: Mapping[str, Fraction]
    """JSON gives these headline figures under the same keys."""
    distributions: tuple[Distribution, ...]
    by_range: tuple[RangeOdds, ...] = ()

    @classmethod
    def of(cls, *distributions: Distribution) -> "Answer":
        """Take each named row's chance, and each count's mean, as the headline figures."""
        numbers: dict[str, Fraction] = {}
        for each in distributions:
            if each.mean is None:
                numbers |= {key_of(label): chance for label, chance in each.rows}
            else:
                numbers[f"mean_{each.key}"] = each.mean
        return cls(numbers, distributions)


class Plan(NamedTuple):
    title: str
    setup: tuple[str, ...]
    """These lines say which dice are rolled, and why."""
    odds: Callable[[], Answer]
    play: Callable[[Chance], str]
    """This rolls the action, and gives the result in words."""


def key_of(label: str) -> str:
    return fold(label).replace(" ", "_")


def named(
    key: str, heading: str, odds: Odds[Outcome], labels: Mapping[Outcome, str]
) -> Distribution:
    """Make a row for each label, in their order."""
    by_label = odds.map(lambda outcome: labels[outcome])
    rows = tuple((label, by_label.chance(label)) for label in dict.fromkeys(labels.values()))
    return Distribution(key, heading, rows)


def counts(key: str, heading: str, odds: Odds[int]) -> Distribution:
    """Make a row for each number, from 0 up."""
    chances = odds.chances()
    rows = tuple((str(count), chances.get(count, Fraction())) for count in range(max(chances) + 1))
    return Distribution(key, heading, rows, odds.mean(int))


def single(
    title: str,
    setup: tuple[str, ...],
    labels: Mapping[Result, str],
    procedure: Callable[[Chance, *Arguments], Result],
    *arguments: *Arguments,
) -> Plan:
    """Plan one procedure that has a few named results."""

    def odds() -> Answer:
        return Answer.of(named("result", "Result", exact(procedure, *arguments), labels))

    return Plan(title, setup, odds, lambda chance: labels[procedure(chance, *arguments)])
