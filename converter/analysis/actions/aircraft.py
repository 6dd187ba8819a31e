"""Plan the tests of an aircraft: as it enters through the air defences, and when it is hit."""

from converter.analysis.actions.morale import tester
from converter.analysis.actions.plan import Plan, Request, UnclearRequestError, impossible, single
from converter.analysis.actions.words import confidence_words
from converter.engine.aircraft import (
    Flight,
    Sortie,
    aircraft_test,
    enter,
    is_aircraft,
    returns_from_loiter,
)
from converter.engine.artillery import TOP
from converter.engine.chance import Chance
from converter.engine.morale import COLUMN, Confidence, Nerve
from converter.engine.vehicle_fire import armour_roll
from converter.rules.game import GameRules, VehicleRules
from converter.stargrunt import Unit

MISSIONS = {each: each.value for each in Sortie}


def check_flight(flight: Flight | None, unit: Unit) -> None:
    """Refuse a way of flying that the unit does not have."""
    if flight and not is_aircraft(unit):
        raise UnclearRequestError(f"--flight is for aircraft, and {unit.title} is not one")
    if flight not in (None, Flight.MOVING) and not (unit.vehicle and unit.vehicle.hovers):
        raise impossible("cannot-hover", f"{unit.title} can neither hover nor land")


def _require_aircraft(unit: Unit | None) -> None:
    if unit and not is_aircraft(unit):
        hint = "override it with mobility = aerospace, or give --quality and --leadership alone"
        raise impossible("not-an-aircraft", f"{unit.title} is not an aircraft", hint)


def _test_words(nerve: Nerve, confidence: Confidence, rules: VehicleRules) -> str:
    if confidence >= Confidence.BROKEN:
        return f"It is {confidence}, and aborts with no test"
    threat = rules.aircraft_threat[COLUMN[nerve.motivation]]
    return f"It is {confidence}. {confidence_words(nerve, threat)}"


def plan_aircraft(request: Request, rules: GameRules) -> Plan:
    _require_aircraft(request.unit)
    name, nerve = tester(request)
    confidence = request.confidence or Confidence.CONFIDENT
    setup = (_test_words(nerve, confidence, rules.vehicles),)
    labels = dict(MISSIONS)
    del labels[Sortie.SHOT_DOWN]
    title = f"{name} is hit in the air, but not penetrated"
    return single(title, setup, labels, _test_and_return, nerve, confidence, rules.vehicles)


def _test_and_return(
    chance: Chance, nerve: Nerve, confidence: Confidence, rules: VehicleRules
) -> Sortie:
    mission, _ = aircraft_test(chance, nerve, confidence, rules)
    if mission is Sortie.LOITERS:
        chance.say("After a turn off the table, it tries to come back.")
        returns_from_loiter(chance, nerve)
    return mission


def plan_air_defence(request: Request, rules: GameRules) -> Plan:
    unit, table = request.unit, rules.aircraft
    _require_aircraft(unit)
    name, nerve = tester(request)
    confidence = request.confidence or Confidence.CONFIDENT
    if confidence >= Confidence.BROKEN:
        raise impossible("aborted", f"a {confidence} aircraft has aborted, and does not come back")
    armour_class = request.armour_class
    if armour_class is None:
        armour_class = TOP.armour_class(unit.vehicle) if unit and unit.vehicle else 1
    armour, defence = (
        armour_roll(armour_class, rules.vehicles),
        request.defence or table.air_defence,
    )
    test = f"The pilot then needs {nerve.check('', table.entry_threat)}, or aborts"
    if rules.vehicles.aircraft_lose_levels:
        test = _test_words(nerve, confidence, rules.vehicles)
    setup = (
        f"The air defence rolls {defence} against ECM {table.ecm}",
        test,
        f"If he flies on, {defence} must beat armour {armour} to shoot him down",
    )
    title = f"{name} flies on to the table"
    return single(title, setup, MISSIONS, enter, nerve, confidence, armour, defence, rules)
