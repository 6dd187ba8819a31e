"""A mission is data: a table, its objectives, and where each side starts and what it must do."""

from enum import StrEnum
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from converter.common.frozen import Frozen
from converter.stargrunt import Fatigue, Motivation

Inches = Annotated[float, Field(ge=0, le=240)]
Name = Annotated[str, Field(min_length=1, max_length=40)]
Prose = Annotated[str, Field(max_length=500)]
Turn = Annotated[int, Field(ge=1, le=30)]
_ANY_CASE = BeforeValidator(lambda word: word.lower() if isinstance(word, str) else word)

HOLDING_RANGE = 6
"""A unit holds or disputes an objective from within this many inches."""
WRECKING_RANGE = 3


class Scenery(StrEnum):
    WOOD = "wood"
    SCRUB = "scrub"
    RUIN = "ruin"
    ROCKS = "rocks"
    HILL = "hill"
    TANKS = "tanks"


class Edge(StrEnum):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"

    @property
    def outwards(self) -> complex:
        """Give a step of one inch towards this edge. A place is a number, `east + north * 1j`."""
        return {"north": 1j, "east": 1, "south": -1j, "west": -1}[self]

    @property
    def opposite(self) -> "Edge":
        return next(each for each in Edge if each.outwards == -self.outwards)


class Goal(StrEnum):
    HOLD = "hold"  # hold more objectives than the enemy when the last turn ends
    SEIZE = "seize"  # hold enough objectives at the end of any turn
    WRECK = "wreck"  # destroy enough objectives
    CROSS = "cross"  # take a third of its strength off the far edge
    DENY = "deny"  # see that the enemy has not met its goal when the last turn ends


class Objective(Frozen):
    name: Name
    at: tuple[Inches, Inches]
    """It is this far from the west edge, and from the south edge."""
    scenery: Annotated[Scenery | None, _ANY_CASE] = None

    @property
    def place(self) -> complex:
        return complex(*self.at)


class Orders(Frozen):
    """One side of a mission starts here, in this state, and has this to do."""

    name: Name
    briefing: Prose = ""
    edge: Annotated[Edge, _ANY_CASE]
    """Its reserves come on at this edge, and its routed units run for it."""
    zone: tuple[Inches, Inches, Inches, Inches]
    """It sets up between these lines: west, south, east and north."""
    goal: Annotated[Goal, _ANY_CASE] = Goal.HOLD
    needs: Annotated[int, Field(ge=1)] = 1
    """It must seize or wreck this many objectives."""
    motivation: Annotated[Motivation | None, _ANY_CASE] = None
    """This and `fatigue` take the place of the list's own."""
    fatigue: Annotated[Fatigue | None, _ANY_CASE] = None
    dug_in: bool = False
    """Its troops start in cover, and in position."""
    surprised: bool = False
    """Each of its units on foot starts with a suppression marker."""
    reserve: Annotated[float, Field(ge=0, le=0.75)] = 0
    """This share of its units, from the end of the list, starts off the table."""
    reserve_turn: Turn = 2

    @property
    def centre(self) -> complex:
        west, south, east, north = self.zone
        return complex(west + east, south + north) / 2

    @property
    def allows_drops(self) -> bool:
        return self.goal is not Goal.CROSS and not self.dug_in

    def covers(self, place: complex) -> bool:
        west, south, east, north = self.zone
        return west <= place.real <= east and south <= place.imag <= north


class Mission(Frozen):
    name: Name
    story: Prose = ""
    turns: Turn = 10
    rules: tuple[str, ...] = ()
    """It is played with these named rule sets."""
    table: tuple[Annotated[int, Field(ge=24, le=240)], Annotated[int, Field(ge=24, le=240)]] = (
        72,
        48,
    )
    terrain: dict[Scenery, Annotated[int, Field(ge=0, le=20)]] = Field(default_factory=dict)
    mirrored: bool = False
    """Each piece of terrain has a twin across the centre, so that neither side is favoured."""
    road: bool = False
    """A lane from west to east along the middle is kept clear."""
    objectives: Annotated[tuple[Objective, ...], Field(max_length=6)] = ()
    attacker: Orders
    defender: Orders

    @property
    def sides(self) -> tuple[Orders, Orders]:
        return self.attacker, self.defender

    @property
    def is_symmetrical(self) -> bool:
        return self.attacker.goal is self.defender.goal

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        width, depth = self.table
        for side in self.sides:
            west, south, east, north = side.zone
            if not (west < east <= width and south < north <= depth):
                raise ValueError(f"the zone of {side.name} must be [west, south, east, north]")
            if side.goal in (Goal.SEIZE, Goal.WRECK) and side.needs > len(self.objectives):
                raise ValueError(f"{side.name} needs more objectives than there are")
        if any(each.at[0] > width or each.at[1] > depth for each in self.objectives):
            raise ValueError("an objective is off the table")
        if self.attacker.goal is self.defender.goal is Goal.DENY:
            raise ValueError("only one side can have the goal deny")
        return self
