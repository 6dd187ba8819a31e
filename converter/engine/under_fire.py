"""Play a fire action through on a unit: the shot, the casualties, and the tests that follow."""

from collections.abc import Callable
from typing import NamedTuple

from converter.engine.aiming import Shot, Situation, Worth, worth
from converter.engine.aircraft import (
    Lock,
    Sortie,
    aircraft_test,
    come_down,
    crash_fate,
    is_aircraft,
    locks_on,
)
from converter.engine.artillery import (
    TOP,
    Barrage,
    Shelling,
    shell_infantry,
    shell_vehicle,
    shelling_worth,
)
from converter.engine.chance import Chance
from converter.engine.combatant import Combatant
from converter.engine.crew import bails_out
from converter.engine.exact import exact
from converter.engine.fire import Volley, fire
from converter.engine.morale import Ordeal, Shock
from converter.engine.opposed import Blow, Success
from converter.engine.snipers import pick_off, snipe
from converter.engine.vehicle_fire import (
    Damage,
    Facing,
    VehicleResult,
    VehicleShot,
    fire_at_vehicle,
    occupant_fate,
)
from converter.engine.wounds import Squad, with_boxes
from converter.rules.game import GameRules, VehicleRules
from converter.stargrunt import Die, Effect, Unit

Attack = Shot | Barrage
"""A fire action is either direct or indirect."""


class InfantryResult(NamedTuple):
    success: Success
    hits: int
    squad: Squad
    leader_down: bool = False
    """A sniper chose the leader, and felled him."""


def attack_worth(attack: Attack, target: Unit, rules: GameRules) -> Worth:
    """Measure any fire action, for choosing between them."""
    if isinstance(attack, Barrage):
        return shelling_worth(attack.roll, target, rules)
    harm, suppress = worth(attack, target, rules)
    locked = float(exact(locks_on, attack.lock).chance(True)) if attack.lock else 1
    return Worth(harm * locked, suppress * locked)


def as_seen_by(firer: Unit, situation: Situation) -> Situation:
    """Return the situation for this firer: an aircraft strikes the top, not the front."""
    from_above = is_aircraft(firer) and situation.facing is Facing.FRONT
    return situation._replace(facing=TOP) if from_above else situation


def take_fire(
    chance: Chance,
    firer: Unit,
    attack: Attack,
    target: Combatant,
    passengers: tuple[Combatant, ...] = (),
) -> Success:
    success, ordeal = take_hits(chance, attack, target, passengers)
    effects = attack.salvo.effects
    bombarded = is_aircraft(firer) or (isinstance(attack, Barrage) and success > Success.NONE)
    if success or bombarded:
        pinning = Effect.PINNING in effects
        target.endure(chance, ordeal._replace(pinning=pinning, bombarded=bombarded))
    terror = Effect.TERROR in effects or Effect.TERROR in firer.effects
    if target.unit.vehicle is None:
        target.shock(chance, Shock.TERROR if terror else Shock.FIRED_ON)
    return success


def take_hits(
    chance: Chance,
    attack: Attack,
    target: Combatant,
    passengers: tuple[Combatant, ...] = (),
    suppresses: bool = True,
) -> tuple[Success, Ordeal]:
    """Play the shot and its casualties. The caller takes any test that they call for."""
    target.fired_on = True
    if target.unit.vehicle is None:
        success, _, squad, leader_down = hit_infantry(
            chance, attack.roll, target.squad, target.leader
        )
        first = suppresses and success > Success.NONE and target.suppress(chance)
        ordeal = target.bleed(chance, squad, leader_down)
        return success, ordeal._replace(first_suppression=True) if first else ordeal
    shot = attack.roll.blast if isinstance(attack, Barrage) else attack.roll
    assert isinstance(shot, VehicleShot)
    result = hit_vehicle(chance, attack.roll, attack.lock, target.rules.vehicles)
    pins = shot.light or isinstance(attack, Barrage)
    first = suppresses and pins and result.success > Success.NONE and target.suppress(chance)
    lost = _suffer_damage(chance, result, shot, target, passengers, attack.lock is not None)
    return result.success, Ordeal(first_suppression=first, casualties=lost)


def hit_infantry(
    chance: Chance, roll: Volley | VehicleShot | Shelling, squad: Squad, leader: int
) -> InfantryResult:
    """Roll any fire action at a squad, as far as its wounds. `leader` is his group in it."""
    if isinstance(roll, Shelling):
        return InfantryResult(*shell_infantry(chance, roll, squad))
    assert isinstance(roll, Volley)
    if not roll.sniping:
        return InfantryResult(*fire(chance, roll, squad))
    hits = snipe(chance, roll.dice, roll.range_die)
    return InfantryResult(
        hits.success, hits.total, *pick_off(chance, hits, roll.hit, squad, leader)
    )


def hit_vehicle(
    chance: Chance, roll: Volley | VehicleShot | Shelling, lock: Lock | None, rules: VehicleRules
) -> VehicleResult:
    """Roll any fire action at a vehicle, as far as its damage."""
    if isinstance(roll, Shelling):
        return shell_vehicle(chance, roll, rules)
    assert isinstance(roll, VehicleShot)
    if lock and not chance.step(locks_on, lock):
        return VehicleResult(Success.NONE, Damage.UNHARMED)
    return chance.step(fire_at_vehicle, roll, rules)


def _suffer_damage(
    chance: Chance,
    result: VehicleResult,
    shot: VehicleShot,
    target: Combatant,
    passengers: tuple[Combatant, ...],
    airborne: bool,
) -> int:
    """Apply a result to a vehicle and to all aboard, and return how many of its crew fall."""
    rules, damage = target.rules, result.damage
    crash = None
    if airborne and damage.boxes and target.crew:
        crash = come_down(chance, damage, target.nerve.quality, rules.aircraft)

    def fate(armour: Die) -> Blow:
        if crash:
            return crash_fate(chance, crash)
        return occupant_fate(chance, armour, damage, shot, rules.vehicles)

    lost = sum(bool(fate(target.unit.armour or Die.D4)) for _ in range(target.crew))
    target.crew -= lost
    for riders in passengers:
        riders.endure(chance, riders.bleed(chance, _hurt_passengers(riders.squad, fate)))
    target.fill_boxes(result.boxes)
    if lost and not target.crew:
        target.figures = 0
    if target.figures and result.success:
        _after_a_lesser_hit(chance, target, damage, airborne)
    return lost


def _after_a_lesser_hit(chance: Chance, target: Combatant, damage: Damage, airborne: bool) -> None:
    rules = target.rules.vehicles
    target.systems_out |= damage is Damage.SYSTEMS_OUT
    if airborne:
        mission, target.confidence = aircraft_test(chance, target.nerve, target.confidence, rules)
        target.loitering = mission is Sortie.LOITERS
        target.aborted = mission is Sortie.ABORTS
        if target.aborted:
            target.figures = 0
    elif damage is Damage.IMMOBILISED and not target.immobilised:
        target.immobilised = True
        if bails_out(chance, target.nerve, rules):
            target.figures = 0


def _hurt_passengers(before: Squad, fate: Callable[[Die], Blow]) -> Squad:
    squad = before
    for index, group in enumerate(before):
        for boxes, count in enumerate(group.by_boxes):
            for _ in range(count):
                squad = with_boxes(squad, index, boxes, boxes + fate(group.armour))
    return squad
