"""What a player asks."""

from dataclasses import dataclass

from converter.analysis.actions.names import Action, Event
from converter.common.diagnostics import InputError, error
from converter.engine.morale import Confidence
from converter.engine.opposed import Success
from converter.engine.ranges import Cover
from converter.engine.vehicle_fire import Facing
from converter.stargrunt import Die, Impact, Motivation, Quality, Unit


@dataclass(frozen=True, kw_only=True)
class Request:
    """An action and its circumstances. Each action reads only some of the fields."""

    action: Action = Action.FIRE
    unit: Unit | None = None
    target: Unit | None = None

    distance: float | None = None
    cover: Cover = Cover.OPEN
    in_position: bool = False
    rapid_fire: bool = False
    facing: Facing = Facing.FRONT
    weapon: str | None = None

    confidence: Confidence | None = None
    target_confidence: Confidence | None = None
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
    """A request that lacks something, or holds something that its action cannot use."""

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(error("unclear-request", message, hint=hint))


def impossible(code: str, message: str, hint: str | None = None) -> InputError:
    """For a clear request that the rules do not allow."""
    return InputError(error(code, message, hint=hint))
