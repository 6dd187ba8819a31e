"""A unit holds everything that is on one card."""

from converter.common.diagnostics import Diagnostic, Span
from converter.common.frozen import Frozen
from converter.stargrunt.dice import NO_SAVE, Die, Impact, SaveBonus
from converter.stargrunt.terms import (
    Effect,
    Fatigue,
    Kind,
    Leaders,
    Mobility,
    Motivation,
    PowerArmour,
    Quality,
)
from converter.stargrunt.value import valuation
from converter.stargrunt.weapons import Equipment, Rule, Weapon
from converter.stargrunt.working import Traced


class Figure(Traced):
    """These figures of one unit are alike in every way."""

    name: str
    count: int = 1
    armour: Die
    save: SaveBonus = NO_SAVE
    power_armour: PowerArmour | None = None
    wounds: int = 1
    """Each figure has this many boxes. Above 1, a wound fills one and a kill two."""
    fires: str | None = None
    """This is the `name` of the one weapon that it fires. A loader has none."""
    spare_guns: tuple[str, ...] = ()
    """It may fire one of these in the squad's volley, where that is better."""
    melee_value: float = 0.5
    damage: Die = Die.D6
    special_melee: bool = False
    """It rolls a melee die of its own, outside the squad's sum."""
    leader: bool = False


class SpecialMelee(Traced):
    """Each of `count` figures rolls `die` in close combat, and hits with `damage`."""

    name: str
    count: int = 1
    die: Die
    damage: Die
    ap: int | None = None


class Strike(Traced):
    """Each of `count` figures can give one hit this `impact` on a machine in close combat."""

    name: str
    count: int = 1
    impact: Impact
    harms_armour: int | None = None


class Melee(Frozen):
    quality: Die
    value: float = 0
    """This sums the melee values, without the figures in `specials`."""
    dice: tuple[Die, ...] = ()
    """`value` buys these at full strength."""
    damage: Die
    ap: int | None = None
    specials: tuple[SpecialMelee, ...] = ()
    against_vehicles: tuple[Strike, ...] = ()


class ArmourClass(Frozen):
    """This holds a number for each facing. Class 0 is unarmoured."""

    front: int
    side: int
    rear: int

    @property
    def best(self) -> int:
        return max(self.front, self.side, self.rear)

    def __str__(self) -> str:
        return f"{self.front}/{self.side}/{self.rear}"


class Vehicle(Frozen):
    """A vehicle or a mech has these values, which infantry lack."""

    size: int
    armour_class: ArmourClass
    armour_value: ArmourClass | None = None
    """A machine's 40K armour values say which weapons can harm it."""
    mobility: Mobility
    hovers: bool = False
    """It is an aircraft that can hover and land: a VTOL."""
    driver: bool = False
    gunners: int = 0
    capacity: int = 0
    open_topped: bool = False
    creature: bool = False
    """It has no crew, and makes no suspension or systems roll."""
    wounds: int = 0
    """A creature has this many boxes. Disabled fills one, and destroyed two."""

    @property
    def crew(self) -> int:
        """Count the commander or pilot, and the dedicated driver and gunners."""
        return 0 if self.creature else 1 + self.driver + self.gunners

    @property
    def flies(self) -> bool:
        return self.mobility is Mobility.AEROSPACE


class Unit(Traced):
    name: str
    kind: Kind
    id: str = ""
    """This is short and unique in an army, to match a marker on the table. A codex has none."""
    callsign: str | None = None
    model: str | None = None
    """This gives its type or place in a squadron where `name` does not: `Sentinel 2 of 3`."""
    role: str | None = None
    points: int | None = None
    """These are 40K points. A squadron's are shared among its cards."""
    approximate: bool = False
    """It was restated from a later edition."""

    quality: Quality
    leadership: int
    motivation: Motivation = Motivation.MEDIUM
    fatigue: Fatigue = Fatigue.FRESH
    leaders: Leaders | None = None
    """Only a character has this."""
    move: int = 6
    move_die: Die | None = Die.D6
    encumbered: bool = False
    """A heavy weapon slows its bearers, and those who keep with them, to `encumbered_move`."""
    encumbered_move: int = 4
    encumbered_move_die: Die = Die.D4

    roster: tuple[Figure, ...] = ()
    """This is empty for a vehicle or a mech."""
    armour: Die | None = None
    """This is the base profile's die or, for a vehicle, its crew's."""
    save: SaveBonus = NO_SAVE
    power_armour: PowerArmour | None = None
    firepower: float = 0
    """This sums the small arms in the first band. `far_firepower` lacks the close-range ones."""
    firepower_die: Die | None = None
    far_firepower: float = 0
    far_firepower_die: Die | None = None
    impact: Die | None = None
    """The best volley's hits use this in the first band, and `far_impact` beyond it."""
    far_impact: Die | None = None

    weapons: tuple[Weapon, ...] = ()
    equipment: tuple[Equipment, ...] = ()
    melee: Melee | None = None
    vehicle: Vehicle | None = None
    powers: tuple[Rule, ...] = ()
    """These are its psychic powers. One with a profile is among `weapons` too."""
    rules: tuple[Rule, ...] = ()
    abilities: tuple[str, ...] = ()
    """From the 8th edition on, and in the Heresy, a unit has these rules all of its own."""
    effects: frozenset[Effect] = frozenset()
    options: tuple[Weapon, ...] = ()
    """The codex offers it these weapons."""

    attached_to: str | None = None
    """This and `rides_in` are another unit's `id`."""
    rides_in: str | None = None
    notes: tuple[str, ...] = ()
    photo: str | None = None
    """This is a picture, as a `data:` URL."""
    source: int = 0
    """This is the index of the 40K unit that it came from, in that force's units."""
    span: Span | None = None
    diagnostics: tuple[Diagnostic, ...] = ()

    @property
    def figures(self) -> int:
        return 1 if self.vehicle else sum(figure.count for figure in self.roster)

    @property
    def value(self) -> int:
        """Give its Stargrunt value, which follows from the rest of the card."""
        return valuation(self).value

    @property
    def size(self) -> int | None:
        """Give its size as a target. Infantry have none."""
        return self.vehicle.size if self.vehicle else None

    @property
    def laden_move(self) -> int:
        """Give how far it moves when it keeps together."""
        return self.encumbered_move if self.encumbered else self.move

    @property
    def all_weapons(self) -> tuple[Weapon, ...]:
        """List its weapons, with the grenades and one-shot weapons among its equipment."""
        return (*self.weapons, *(mode for item in self.equipment for mode in item.modes))

    @property
    def title(self) -> str:
        return f'{self.name} "{self.callsign}"' if self.callsign else self.name
