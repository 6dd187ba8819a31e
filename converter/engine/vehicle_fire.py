"""Play fire at vehicles and mechs, from the dice alone."""

from enum import StrEnum
from typing import NamedTuple

from converter.engine.chance import Chance
from converter.engine.morale import Check, passes
from converter.engine.opposed import Blow, Success, penetrate
from converter.rules.game import VehicleRules
from converter.stargrunt import Die, Impact, Mobility, Vehicle

FATES = {Blow.STOPPED: "unhurt", Blow.WOUND: "wounded", Blow.KILL: "killed"}


class Facing(StrEnum):
    FRONT = "front"
    SIDE = "side"
    REAR = "rear"

    def armour_class(self, vehicle: Vehicle) -> int:
        armour_class: int = getattr(vehicle.armour_class, self)
        return armour_class

    def armour_value(self, vehicle: Vehicle) -> int:
        """Give the 40K value that a weapon must reach. A creature has none, which is 0."""
        value: int = getattr(vehicle.armour_value, self, 0)
        return value


class Damage(StrEnum):
    """The members run from the least damage to the worst."""

    UNHARMED = "unharmed"
    SUPPRESSED = "suppressed"
    OCCUPANTS_HIT = "occupants hit"
    SYSTEMS_OUT = "systems out"
    IMMOBILISED = "immobilised"
    DISABLED = "disabled"
    DESTROYED = "destroyed"

    @property
    def boxes(self) -> Blow:
        """Give the boxes that it fills on a creature. Any at all stops a machine."""
        return _BOXES.get(self, Blow.STOPPED)


_BOXES = {Damage.DISABLED: Blow.WOUND, Damage.DESTROYED: Blow.KILL}
_PENETRATION = {blow: damage for damage, blow in _BOXES.items()}


class Hull(NamedTuple):
    """A hull is what a hit on a vehicle meets."""

    armour: Impact
    suspension: Die | None = None
    creature: bool = False

    @classmethod
    def of(cls, vehicle: Vehicle, armour_class: int, rules: VehicleRules) -> "Hull":
        suspension = suspension_dice(rules).get(vehicle.mobility)
        return cls(
            armour_roll(armour_class, rules, vehicle.open_topped), suspension, vehicle.creature
        )


class VehicleShot(NamedTuple):
    dice: tuple[Die, ...]
    """The quality die comes first."""
    range_die: Die
    impact: Impact
    hull: Hull
    light: bool = False
    """It fires as small arms do."""
    harmless: bool = False
    """The armour is beyond it."""
    glancing: bool = False
    """It cannot penetrate the armour, but may score a lucky hit."""
    guns: int = 1
    """Each of these rolls for itself."""
    weapon_class: int = 1
    psychic: Check | None = None


class VehicleResult(NamedTuple):
    success: Success
    damage: Damage
    more_boxes: int = 0
    """Several guns can fill more of a creature's boxes than the worst of their hits does."""

    @property
    def boxes(self) -> int:
        return self.damage.boxes + self.more_boxes

    def plus(self, other: "VehicleResult", creature: bool) -> "VehicleResult":
        """Join two hits of one action: the worse counts, but a creature's boxes add up."""
        damage = max(self.damage, other.damage, key=list(Damage).index)
        more = self.boxes + other.boxes - damage.boxes if creature else 0
        return VehicleResult(max(self.success, other.success), damage, more)


def armour_roll(armour_class: int, rules: VehicleRules, open_topped: bool = False) -> Impact:
    roll = Impact(rules.armour_die, armour_class) if armour_class else Impact(rules.unarmoured_die)
    return roll.shift(-rules.open_topped) if open_topped else roll


def suspension_dice(rules: VehicleRules) -> dict[Mobility, Die]:
    """Give the die of each kind of suspension that can be hit."""
    return {
        Mobility.TRACKED: rules.tracked_suspension,
        Mobility.WHEELED: rules.wheeled_suspension,
        Mobility.HOVER: rules.hover_suspension,
    }


def fire_at_vehicle(chance: Chance, shot: VehicleShot, rules: VehicleRules) -> VehicleResult:
    if shot.psychic and not chance.step(passes, shot.psychic):
        return VehicleResult(Success.NONE, Damage.UNHARMED)
    missed = VehicleResult(Success.NONE, Damage.UNHARMED)
    return chance.fold(_add_gun, missed, ((shot._replace(guns=1), rules),) * shot.guns)


def _add_gun(
    chance: Chance, so_far: VehicleResult, gun: tuple[VehicleShot, VehicleRules]
) -> VehicleResult:
    return so_far.plus(chance.step(_fire_one_gun, *gun), gun[0].hull.creature)


def _fire_one_gun(chance: Chance, shot: VehicleShot, rules: VehicleRules) -> VehicleResult:
    success = chance.step(_to_hit, shot.dice, shot.range_die)
    if success is Success.NONE:
        chance.say("A miss.")
        return VehicleResult(success, Damage.UNHARMED)
    return VehicleResult(success, damage_of(chance, shot, success, rules))


def damage_of(chance: Chance, shot: VehicleShot, success: Success, rules: VehicleRules) -> Damage:
    """Roll for what one hit does."""
    damage = (
        _light_hit(chance, shot, success, rules)
        if shot.light
        else _hit(chance, shot, success, rules)
    )
    if shot.hull.creature and damage.boxes:
        chance.say("The creature fills {} of its wound boxes.", damage.boxes.value)
    elif damage is not Damage.SUPPRESSED:
        chance.say("Damage: {}.", damage)
    return damage


def _to_hit(chance: Chance, dice: tuple[Die, ...], range_die: Die) -> Success:
    return Success(chance.pool(dice, range_die).higher)


def _light_hit(chance: Chance, shot: VehicleShot, success: Success, rules: VehicleRules) -> Damage:
    if success is Success.MINOR:
        chance.say("A minor success.")
        return Damage.SUPPRESSED
    if shot.harmless:
        chance.say("A major success, but the armour is too thick.")
        return Damage.SUPPRESSED
    if shot.glancing:
        chance.say("A major success, which only glances.")
        damage = lucky_hit(chance, shot.impact, shot.hull.suspension, rules)
        return Damage.SUPPRESSED if damage is Damage.UNHARMED else damage
    chance.say("A major success: one impact roll.")
    blow = chance.step(penetrate, shot.impact, shot.hull.armour, False)
    if shot.hull.creature:
        return _PENETRATION.get(blow, Damage.SUPPRESSED)
    return (Damage.SUPPRESSED, Damage.OCCUPANTS_HIT, Damage.DISABLED)[blow]


def _hit(chance: Chance, shot: VehicleShot, success: Success, rules: VehicleRules) -> Damage:
    if shot.harmless:
        chance.say("A hit, but the armour is too thick for this weapon.")
        return Damage.UNHARMED
    impact = shot.impact
    if success is Success.MAJOR:
        impact = Impact(impact.die, impact.multiplier * rules.major_hit)
        chance.say("A major hit: impact {} becomes {}.", shot.impact, impact)
    else:
        chance.say("A minor hit.")
    damage = Damage.UNHARMED if shot.glancing else strike_hull(chance, impact, shot.hull.armour)
    if damage is not Damage.UNHARMED or shot.hull.creature:
        return damage
    return lucky_hit(chance, impact, shot.hull.suspension, rules)


def strike_hull(chance: Chance, impact: Impact, armour: Impact) -> Damage:
    """Higher than the armour roll disables, and more than double destroys."""
    return _PENETRATION.get(chance.step(penetrate, impact, armour, False), Damage.UNHARMED)


def lucky_hit(
    chance: Chance, impact: Impact, suspension: Die | None, rules: VehicleRules
) -> Damage:
    roll = chance.roll(Die.D6)
    chance.say("It does not penetrate. The d6 for a lucky hit rolls {}.", roll)
    if roll in rules.systems_hit:
        return Damage.SYSTEMS_OUT
    if roll not in rules.suspension_hit:
        return Damage.UNHARMED
    if suspension is None:
        chance.say("A suspension hit, to which it is immune.")
        return Damage.UNHARMED
    chance.say("A suspension hit, with {} for armour.", suspension)
    broken = chance.step(penetrate, impact, Impact(suspension), False)
    return Damage.IMMOBILISED if broken else Damage.UNHARMED


def occupant_fate(
    chance: Chance, armour: Die, damage: Damage, shot: VehicleShot, rules: VehicleRules
) -> Blow:
    """Roll for what a result does to one figure aboard."""
    if not (damage.boxes or damage is Damage.OCCUPANTS_HIT):
        return Blow.STOPPED
    roll = chance.roll(armour)
    if shot.light:
        wounded = Blow.WOUND if roll in rules.small_arms_wound else Blow.STOPPED
        fate = Blow.KILL if roll in rules.small_arms_kill else wounded
        chance.say("An occupant's armour {} rolls {}: {}.", armour, roll, FATES[fate])
        return fate
    to_beat = shot.weapon_class * damage.boxes
    verdict = "unhurt" if roll > to_beat else "a casualty"
    chance.say("An occupant needs {}+ on {}, and rolls {}: {}.", to_beat + 1, armour, roll, verdict)
    if roll > to_beat:
        return Blow.STOPPED
    roll = chance.roll(Die.D6)
    fate = Blow.KILL if roll in rules.casualty_dies else Blow.WOUND
    chance.say("  d6 rolls {}: {}.", roll, FATES[fate])
    return fate
