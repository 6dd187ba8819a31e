"""Aircraft run the air defences, are locked on to and fired at, and press on or come down."""

from enum import StrEnum
from typing import NamedTuple

from converter.engine.chance import Chance
from converter.engine.morale import COLUMN, Confidence, Nerve, confidence_test, passes
from converter.engine.opposed import Blow, penetrate
from converter.engine.vehicle_fire import (
    FATES,
    Damage,
)
from converter.rules.game import AircraftRules, GameRules, VehicleRules
from converter.stargrunt import Category, Die, Effect, Impact, Unit, Weapon

CRASH_KILLS, CRASH_WOUNDS = (1,), (2, 3)
"""Each occupant of a crashed aircraft rolls a d6 against these."""


class Flight(StrEnum):
    """An aircraft flies in one of these ways. Only one that hovers can stop moving."""

    MOVING = "moving"
    HOVERING = "hovering"
    GROUNDED = "grounded"


class Sortie(StrEnum):
    PRESSES_ON = "presses on"
    LOITERS = "loiters"
    ABORTS = "aborts"
    SHOT_DOWN = "shot down"


class Crash(StrEnum):
    SAFE = "lands safely"
    CRASHES = "crashes"
    DESTROYED = "is destroyed, with all aboard"


class Lock(NamedTuple):
    """A weapon's die must beat the ECM, and then any evading pilot's quality, before it fires."""

    die: Die
    ecm: Die
    pilot: Die | None = None


def is_aircraft(unit: Unit) -> bool:
    return unit.vehicle is not None and unit.vehicle.flies


def tracks_aircraft(weapon: Weapon, effects: frozenset[Effect]) -> bool:
    """Say whether a weapon may fire at an aircraft in flight.

    The rulebook asks for fire control. The conversion gives its place to a heavy weapon's
    firepower die, and takes blasts and close-range weapons to be for ground targets only.
    """
    if Effect.ANTI_AIR in effects and weapon.category is not Category.SMALL_ARM:
        return True
    ground_only = weapon.blast or weapon.close_only or Effect.BARRAGE in effects
    return weapon.category is Category.HEAVY and not ground_only


def ecm_under_fire(flight: Flight, rules: AircraftRules) -> Die:
    """Return the die that takes the place of the range die."""
    return rules.ecm.shift(-rules.hovering * (flight is Flight.HOVERING))


def locks_on(chance: Chance, lock: Lock) -> bool:
    if not chance.step(_beats, "The lock", lock.die, lock.ecm):
        return False
    return not (lock.pilot and chance.step(_beats, "The pilot's evasion", lock.pilot, lock.die))


def _beats(chance: Chance, what: str, die: Die, against: Die) -> bool:
    roll, to_beat = chance.roll(die), chance.roll(against)
    verdict = "it succeeds" if roll > to_beat else "it fails"
    chance.say("{}: {} rolls {}, against {} on {}: {}.", what, die, roll, to_beat, against, verdict)
    return roll > to_beat


def aircraft_test(
    chance: Chance, nerve: Nerve, confidence: Confidence, rules: VehicleRules
) -> tuple[Sortie, Confidence]:
    """Test the pilot after a hit that does not penetrate, and return his confidence too."""
    if confidence >= Confidence.BROKEN:
        mission = Sortie.ABORTS
    elif lost := chance.step(
        confidence_test, nerve, rules.aircraft_threat[COLUMN[nerve.motivation]]
    ):
        mission = Sortie.ABORTS
        if rules.aircraft_lose_levels:
            confidence = confidence.lowered(lost)
            chance.say("It is now {}.", confidence)
            kept = {Confidence.STEADY: Sortie.PRESSES_ON, Confidence.SHAKEN: Sortie.LOITERS}
            mission = kept.get(confidence, Sortie.ABORTS)
    else:
        mission = Sortie.PRESSES_ON
    chance.say("The aircraft {}.", mission)
    return mission, confidence


def returns_from_loiter(chance: Chance, nerve: Nerve) -> bool:
    """Try to come back after a turn off the table. A failure is its activation for the turn."""
    return passes(chance, nerve.check("Returning to the table"))


def enter(
    chance: Chance,
    nerve: Nerve,
    confidence: Confidence,
    armour: Impact,
    defence: Die,
    rules: GameRules,
) -> Sortie:
    """Fly on to the table through the air defences, whose die is `defence`."""
    if not chance.step(_beats, "The air defence", defence, rules.aircraft.ecm):
        return Sortie.PRESSES_ON
    if rules.vehicles.aircraft_lose_levels:
        mission, _ = aircraft_test(chance, nerve, confidence, rules.vehicles)
        if mission is not Sortie.PRESSES_ON:
            return mission
    elif not passes(chance, nerve.check("Flying on", rules.aircraft.entry_threat)):
        return Sortie.ABORTS
    hit = chance.step(penetrate, Impact(defence), armour, False)
    return Sortie.SHOT_DOWN if hit else Sortie.PRESSES_ON


def come_down(chance: Chance, damage: Damage, pilot: Die, rules: AircraftRules) -> Crash:
    """Bring down an aircraft that is disabled or destroyed."""
    crash = Crash.DESTROYED
    if damage is not Damage.DESTROYED:
        roll = chance.roll(pilot)
        chance.say("The pilot's {} rolls {}.", pilot, roll)
        if roll not in rules.crash_destroys:
            crash = Crash.CRASHES if roll in rules.crash_hurts else Crash.SAFE
    chance.say('It comes down d12x2" ahead, or where it hovers, and {}.', crash)
    return crash


def crash_fate(chance: Chance, crash: Crash) -> Blow:
    """Roll for one figure aboard an aircraft that has come down."""
    if crash is not Crash.CRASHES:
        return Blow.KILL if crash is Crash.DESTROYED else Blow.STOPPED
    roll = chance.roll(Die.D6)
    fate = Blow.KILL if roll in CRASH_KILLS else Blow(roll in CRASH_WOUNDS)
    chance.say("An occupant's d6 rolls {}: {}.", roll, FATES[fate])
    return fate
