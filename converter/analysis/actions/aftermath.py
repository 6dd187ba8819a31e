"""What follows a hit: treatment, bailing out, and an aircraft's nerve."""

from converter.analysis.actions.morale import tester
from converter.analysis.actions.plan import Plan, single
from converter.analysis.actions.request import Request, impossible
from converter.analysis.actions.words import confidence_words
from converter.engine.chance import Chance
from converter.engine.crew import (
    Flight,
    aircraft_test,
    bails_out,
    leaving_a_wreck,
    returns_from_loiter,
)
from converter.engine.morale import COLUMN, Confidence
from converter.engine.reaction import Nerve
from converter.engine.wounds import Treatment, treat, treatment_bonus, treatment_table
from converter.rules.game import GameRules, VehicleRules
from converter.stargrunt import Effect, Mobility


def plan_treatment(request: Request, rules: GameRules) -> Plan:
    unit, table = request.unit, rules.treatment
    effects = (unit.effects if unit else frozenset()) | ({Effect.MEDIC} if request.medic else set())
    power_armour = request.power_armour or bool(unit and unit.power_armour)
    bonus = treatment_bonus(effects, table)
    results = (*(result for _, result in treatment_table(power_armour, table)), Treatment.FIT)
    title = f"Treating a wounded figure{f' of {unit.title}' if unit else ''}"
    setup = f"Roll: d6{f' + {bonus}' * bool(bonus)}{', at once, for power armour' * power_armour}"
    labels = {each: each.value for each in results}
    return single(title, (setup,), labels, treat, power_armour, bonus, table)


def plan_bail_out(request: Request, rules: GameRules) -> Plan:
    unit, table = request.unit, rules.vehicles
    if unit and not (unit.vehicle and unit.vehicle.crew):
        raise impossible("no-crew", f"{unit.title} is not a vehicle with a crew")
    name, nerve = tester(request)
    setup = (
        confidence_words(nerve, table.bail_out_threat),
        f"From a wreck there is no test: those aboard leave {leaving_a_wreck(table)}",
    )
    labels = {False: "stays aboard", True: "bails out"}
    return single(f"{name} is immobilised", setup, labels, bails_out, nerve, table)


def plan_aircraft(request: Request, rules: GameRules) -> Plan:
    unit, table = request.unit, rules.vehicles
    if unit and not (unit.vehicle and unit.vehicle.mobility is Mobility.AEROSPACE):
        hint = "override it with mobility = aerospace, or give --quality and --leadership alone"
        raise impossible("not-an-aircraft", f"{unit.title} is not an aircraft", hint)
    name, nerve = tester(request)
    threat = table.aircraft_threat[COLUMN[nerve.motivation]]
    confidence = request.confidence or Confidence.CONFIDENT
    setup = (f"It is {confidence}. {confidence_words(nerve, threat)}",)
    labels = {Flight.PRESSES_ON: "presses on", Flight.LOITERS: "loiters", Flight.ABORTS: "aborts"}
    title = f"{name} is hit in the air, but not penetrated"
    return single(title, setup, labels, _flight, nerve, confidence, table)


def _flight(chance: Chance, nerve: Nerve, confidence: Confidence, rules: VehicleRules) -> Flight:
    flight, _ = aircraft_test(chance, nerve, confidence, rules)
    if flight is Flight.LOITERS:
        chance.say("After that turn, it tries to come back.")
        returns_from_loiter(chance, nerve)
    return flight
