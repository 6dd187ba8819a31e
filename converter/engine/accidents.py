"""Stray fire near a hazardous structure can cause an industrial accident."""

from enum import StrEnum
from typing import NamedTuple

from converter.engine.artillery import TOP, burst, open_to_the_sky, shelter
from converter.engine.chance import Chance
from converter.engine.opposed import Success
from converter.engine.ranges import Cover
from converter.engine.vehicle_fire import Damage, Hull, VehicleShot, damage_of
from converter.engine.wounds import Hit, Squad, head_counts
from converter.rules.game import AccidentRules, GameRules, VehicleRules
from converter.stargrunt import Die, Impact, Unit


class Accident(StrEnum):
    NONE = "no accident"
    LEAK = "vapour leak"
    FIRE = "fire"
    EXPLOSION = "explosion"


class Burning(NamedTuple):
    """A fire has become `state` after its rolls for the turn, and may have started another."""

    state: Accident
    spreads: bool = False


def accident_bonus(deliberate: bool, multiplier: int, rules: AccidentRules) -> int:
    """Add for aiming at the structure, and for each x2 on the impact of a weapon that hit it."""
    return rules.deliberate * deliberate + multiplier // 2


def accident(chance: Chance, success: Success, bonus: int, rules: AccidentRules) -> Accident:
    """Roll after fire at a target on, behind or within 3" of a hazardous structure."""
    if not rules.enabled or success is Success.NONE:
        return Accident.NONE
    roll = chance.roll(Die.D10)
    lowest = rules.major if success is Success.MAJOR else rules.minor
    result = list(Accident)[sum(roll + bonus >= each for each in lowest)]
    chance.say("The d10 for an accident rolls {}{}: {}.", roll, f", +{bonus}" * bool(bonus), result)
    return result


def extent(chance: Chance, happened: Accident, rules: AccidentRules) -> int:
    """Return the inches that a cloud drifts, or the radius of a fire or an explosion."""
    if happened is Accident.LEAK:
        inches = chance.roll(rules.leak_drift)
        chance.say(
            'The cloud drifts downwind, until the turn ends: {} rolls {}".',
            rules.leak_drift,
            inches,
        )
    elif happened is Accident.FIRE:
        inches = rules.fire_radius
        chance.say('It burns everything within {}". Roll for it each turn.', inches)
    elif happened is Accident.EXPLOSION:
        inches = rules.explosion_radius
        chance.say('It hits everything within {}", and suppresses.', inches)
    else:
        inches = 0
    return inches


def accident_hit(
    happened: Accident, rules: GameRules, cover: Cover = Cover.OPEN, in_position: bool = False
) -> Hit | None:
    """Return the hit on each figure in reach. Cover helps against an explosion only."""
    impact = {
        Accident.LEAK: rules.accidents.leak_impact,
        Accident.FIRE: rules.accidents.fire_impact,
        Accident.EXPLOSION: rules.accidents.explosion_impact,
    }.get(happened)
    steps = shelter(cover, in_position, rules) * (happened is Accident.EXPLOSION)
    return Hit(impact, steps, rules.fire.double_kills, gunfire=False) if impact else None


def engulf(chance: Chance, squad: Squad, hit: Hit) -> Squad:
    """Roll one hit against every figure."""
    return burst(chance, squad, (hit, sum(head_counts(squad))))


def accident_on_hull(happened: Accident, victim: Unit, rules: GameRules) -> VehicleShot | None:
    """Return the hit on a vehicle in reach, if any. A leak only glances a sealed one."""
    vehicle, hit = victim.vehicle, accident_hit(happened, rules)
    if vehicle is None or hit is None:
        return None
    armour_class = TOP.armour_class(vehicle)
    if happened is Accident.FIRE and armour_class:
        return None
    sealed = happened is Accident.LEAK and not (vehicle.open_topped or vehicle.creature)
    hull = Hull.of(vehicle, armour_class, rules.vehicles)
    shot = VehicleShot((), Die.D4, Impact(hit.impact), hull, glancing=sealed)
    return open_to_the_sky(shot, victim, rules.vehicles)


def engulf_vehicle(chance: Chance, shot: VehicleShot | None, rules: VehicleRules) -> Damage:
    return damage_of(chance, shot, Success.MINOR, rules) if shot else Damage.UNHARMED


def burn(chance: Chance, rules: AccidentRules) -> Burning:
    """Roll for a fire at the end of a turn: the house rule's d10, then the rulebook's d6."""
    roll = chance.roll(Die.D10)
    if roll in rules.fire_goes_out:
        chance.say("The fire's d10 rolls {}: it goes out.", roll)
        return Burning(Accident.NONE)
    explodes = roll in rules.fire_explodes
    chance.say("The fire's d10 rolls {}: it {}.", roll, "explodes" if explodes else "burns on")
    roll = chance.roll(Die.D6)
    spreads = roll in rules.fire_spreads
    words = 'another fire starts d6" away' if spreads else "it does not spread"
    chance.say("Its d6 rolls {}: {}.", roll, words)
    return Burning(Accident.EXPLOSION if explodes else Accident.FIRE, spreads)
