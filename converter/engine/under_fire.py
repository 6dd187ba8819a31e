"""A fire action played through on a unit: the shot, the casualties, and the tests that follow."""

from converter.engine.aiming import Shot
from converter.engine.chance import Chance
from converter.engine.combatant import Combatant
from converter.engine.crew import Flight, aircraft_test, bails_out
from converter.engine.fire import Volley, fire
from converter.engine.morale import Ordeal, Shock
from converter.engine.opposed import Success
from converter.engine.vehicle_fire import Damage, VehicleShot, fire_at_vehicle, occupant_fate
from converter.engine.wounds import Squad, with_boxes
from converter.stargrunt import Die, Effect, Mobility, Unit


def take_fire(
    chance: Chance,
    firer: Unit,
    shot: Shot,
    target: Combatant,
    passengers: tuple[Combatant, ...] = (),
) -> Success:
    target.fired_on = True
    if isinstance(shot.roll, Volley):
        success, _, squad = fire(chance, shot.roll, target.squad)
        first = success > Success.NONE and target.suppress()
        ordeal = target.bleed(chance, squad)
        if first:
            ordeal = ordeal._replace(first_suppression=True)
    else:
        success, ordeal = _vehicle_under_fire(chance, shot.roll, target, passengers)
    effects = shot.salvo.effects
    from_the_air = firer.vehicle is not None and firer.vehicle.mobility is Mobility.AEROSPACE
    if success or from_the_air:
        if (pinning := Effect.PINNING in effects) or from_the_air:
            ordeal = ordeal._replace(pinning=pinning, bombarded=from_the_air)
        target.endure(chance, ordeal)
    terror = Effect.TERROR in effects or Effect.TERROR in firer.effects
    if target.unit.vehicle is None:
        target.shock(chance, Shock.TERROR if terror else Shock.FIRED_ON)
    return success


def _vehicle_under_fire(
    chance: Chance, shot: VehicleShot, target: Combatant, passengers: tuple[Combatant, ...]
) -> tuple[Success, Ordeal]:
    rules = target.rules.vehicles
    success, damage = fire_at_vehicle(chance, shot, rules)
    first = shot.light and success > Success.NONE and target.suppress()
    armour = target.unit.armour or Die.D4
    lost = sum(bool(occupant_fate(chance, armour, damage, shot, rules)) for _ in range(target.crew))
    target.crew -= lost
    for riders in passengers:
        riders.endure(chance, riders.bleed(chance, _shaken_about(chance, riders, damage, shot)))
    fill_boxes(target, damage.boxes)
    if lost and not target.crew:
        target.figures = 0
    if target.figures and success:
        _after_a_glance(chance, target, damage)
    return success, Ordeal(first_suppression=first, casualties=lost)


def fill_boxes(target: Combatant, boxes: int) -> None:
    """On a vehicle or a mech. A machine has only the one."""
    target.boxes_filled += boxes
    if target.unit.vehicle and target.boxes_filled >= max(1, target.unit.vehicle.wounds):
        target.figures = 0


def _after_a_glance(chance: Chance, target: Combatant, damage: Damage) -> None:
    rules, vehicle = target.rules.vehicles, target.unit.vehicle
    target.systems_out |= damage is Damage.SYSTEMS_OUT
    if vehicle and vehicle.mobility is Mobility.AEROSPACE:
        flight, target.confidence = aircraft_test(chance, target.nerve, target.confidence, rules)
        target.loitering = flight is Flight.LOITERS
        if flight is Flight.ABORTS:
            target.figures = 0
    elif damage is Damage.IMMOBILISED and not target.immobilised:
        target.immobilised = True
        if bails_out(chance, target.nerve, rules):
            target.figures = 0


def _shaken_about(chance: Chance, riders: Combatant, damage: Damage, shot: VehicleShot) -> Squad:
    squad = riders.squad
    for index, group in enumerate(riders.squad):
        for boxes, count in enumerate(group.by_boxes):
            for _ in range(count):
                fate = occupant_fate(chance, group.armour, damage, shot, riders.rules.vehicles)
                squad = with_boxes(squad, index, boxes, boxes + fate)
    return squad
