"""Some units do not start in plain view: drop troops land, and hidden units must be spotted."""

from enum import StrEnum
from typing import NamedTuple

from converter.engine.chance import Chance
from converter.engine.morale import Check, Nerve, passes
from converter.engine.opposed import Success
from converter.engine.ranges import Cover
from converter.rules.game import DropRules, GameRules
from converter.stargrunt import Die, Effect, Quality, Unit


class Ground(StrEnum):
    """Bad ground is any that costs troops on foot more than open ground does."""

    OPEN = "open"
    BAD = "bad"
    URBAN = "urban"
    WATER = "water"


class Jump(NamedTuple):
    """One figure or vehicle comes down with these risks."""

    quality: Die
    lost_on: int = 0
    """It is lost on a quality roll of this or less."""
    die: Die | None = None
    wounded_on: int = 1
    """It is wounded on a roll of `die` of this or less."""


class Landed(NamedTuple):
    wounded: int = 0
    lost: int = 0


def may_drop(unit: Unit) -> bool:
    """Say whether it has the rule, or else is infantry good enough to parachute."""
    trained = unit.vehicle is None and unit.quality.die >= Quality.REGULAR.die
    return trained or Effect.DROP_TROOPS in unit.effects


def drop_check(nerve: Nerve, rules: DropRules) -> Check:
    return nerve.check("Landing on the chosen point", rules.threat)


def landing_point(chance: Chance, nerve: Nerve, rules: DropRules) -> int:
    """Return how many inches from the chosen point the unit's marker lands.

    The rulebook drops a real marker on the table, so this roll is the project's own.
    """
    if chance.step(passes, drop_check(nerve, rules)):
        return 0
    inches = chance.roll(rules.stray)
    chance.say(
        "The marker strays {}\" towards {} o'clock. Off the table, the unit is lost.",
        inches,
        chance.roll(Die.D12),
    )
    return inches


def jumps(unit: Unit, ground: Ground, rules: DropRules) -> tuple[Jump, ...]:
    """Return the risks of a drop from high up, for each figure. A creature lands as a figure."""
    machine = unit.vehicle is not None and not unit.vehicle.creature
    lost_on = {
        Ground.BAD: rules.lost_in_bad[machine],
        Ground.URBAN: rules.lost_in_urban[machine],
        Ground.WATER: max(Die),
    }.get(ground, 0)
    jump = Jump(unit.quality.die, lost_on, None if machine else rules.scatter)
    wading = jump._replace(lost_on=rules.power_armour_drowns) if ground is Ground.WATER else jump
    each = (wading if f.power_armour else jump for f in unit.roster for _ in range(f.count))
    return (jump,) if unit.vehicle else tuple(each)


def jumps_from_a_hover(unit: Unit, ground: Ground) -> tuple[Jump, ...]:
    quality = unit.quality.die
    return (Jump(quality, 0, quality, 1 if ground is Ground.OPEN else 2),) * unit.figures


def land(chance: Chance, everyone: tuple[Jump, ...]) -> Landed:
    return chance.fold(_add_landing, Landed(), everyone)


def _add_landing(chance: Chance, so_far: Landed, jump: Jump) -> Landed:
    wounded, lost = chance.step(_land_one, jump)
    return Landed(so_far.wounded + wounded, so_far.lost + lost)


def _land_one(chance: Chance, jump: Jump) -> Landed:
    if jump.lost_on and (roll := chance.roll(jump.quality)) <= jump.lost_on:
        chance.say("One is lost in the terrain: quality {} rolls {}.", jump.quality, roll)
        return Landed(lost=1)
    if jump.die is None:
        chance.say("It lands unharmed.")
        return Landed()
    roll = chance.roll(jump.die)
    hurt = roll <= jump.wounded_on
    chance.say("A figure's {} rolls {}: {}.", jump.die, roll, "wounded" if hurt else "unhurt")
    return Landed(wounded=int(hurt))


def hiding_die(distance: float, cover: Cover, in_position: bool, rules: GameRules) -> Die:
    """Return what a hidden unit rolls against a spotter."""
    steps = int(distance // rules.hiding.band) + cover.steps(rules)
    return Die.D4.shift(steps + rules.fire.in_position * in_position)


def spot(chance: Chance, quality: Die, sensors: Die, hiding: Die) -> Success:
    """Look at a hidden marker. One die higher confirms a unit, and two place it."""
    return Success(chance.pool((quality, sensors), hiding).higher)
