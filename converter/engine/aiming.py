"""From a salvo, a target and the ground between them to the dice that are rolled."""

from typing import NamedTuple

from converter.engine.fire import Volley
from converter.engine.ranges import Band, Cover
from converter.engine.salvos import Salvo, is_close, salvos
from converter.engine.vehicle_fire import Facing, Hull, VehicleShot
from converter.rules.game import GameRules
from converter.stargrunt import Die, Effect, Impact, Unit, Vehicle


class Situation(NamedTuple):
    distance: float
    cover: Cover = Cover.OPEN
    in_position: bool = False
    rapid_fire: bool = False
    facing: Facing = Facing.FRONT


class Shot(NamedTuple):
    salvo: Salvo
    band: Band
    roll: Volley | VehicleShot


def shots(firer: Unit, target: Unit, situation: Situation, rules: GameRules) -> tuple[Shot, ...]:
    """Every fire action of the firer's that reaches the target."""
    open_to = salvos(
        firer, rules, close=is_close(firer, situation.distance, rules), target_size=target.size
    )
    aimed = (aim(salvo, target, situation, rules) for salvo in open_to)
    return tuple(shot for shot in aimed if shot)


def range_shifts(
    salvo: Salvo, target: Unit, situation: Situation, rules: GameRules
) -> dict[str, int]:
    """The steps up on the range die, each with its reason."""
    infantry = target.vehicle is None
    exposed = rules.fire.stealth_needs_cover and situation.cover is Cover.OPEN
    steps = {
        f"{situation.cover} cover": _cover(salvo, situation, rules),
        "in position": rules.fire.in_position * (infantry and situation.in_position),
        "a lone figure": rules.fire.lone_figure * (infantry and target.figures == 1),
        "stealth": rules.fire.stealth * (Effect.STEALTH in target.effects and not exposed),
    }
    return {reason: each for reason, each in steps.items() if each}


def aim(salvo: Salvo, target: Unit, situation: Situation, rules: GameRules) -> Shot | None:
    """`None` where there is no shot."""
    steps = sum(range_shifts(salvo, target, situation, rules).values())
    band = salvo.reach.band_at(situation.distance, rules, steps)
    if band is None:
        return None
    dice = salvo.rapid_dice if situation.rapid_fire else salvo.dice
    if target.vehicle:
        shot = _at_vehicle(salvo, dice, band, target.vehicle, situation.facing, rules)
        return Shot(salvo, band, shot)
    cover = _cover(salvo, situation, rules)
    ap = salvo.weapons[0].ap
    volley = Volley.of(dice, band.die, salvo.impact, rules, cover, salvo.psychic, ap)
    return Shot(salvo, band, volley)


def _cover(salvo: Salvo, situation: Situation, rules: GameRules) -> int:
    return 0 if Effect.IGNORES_COVER in salvo.effects else situation.cover.steps(rules)


def _at_vehicle(
    salvo: Salvo,
    dice: tuple[Die, ...],
    band: Band,
    vehicle: Vehicle,
    facing: Facing,
    rules: GameRules,
) -> VehicleShot:
    weapon = salvo.weapons[0]
    armour_class = facing.armour_class(vehicle)
    if Effect.LANCE in weapon.effects:
        armour_class = min(armour_class, rules.vehicles.lance_class)
    impact = salvo.impact_vs_armour
    if Effect.MELTA in weapon.effects and band.number == 1:
        impact = Impact(impact.die, impact.multiplier * rules.vehicles.melta)
    # A weapon's own limit is about armour plate, which a creature does not have.
    limits = (
        None if vehicle.creature else weapon.harms_class,
        rules.vehicles.small_arms_class if salvo.light else None,
    )
    return VehicleShot(
        dice=dice,
        range_die=band.die,
        impact=impact,
        hull=Hull.of(vehicle, armour_class, rules.vehicles),
        light=salvo.light,
        harmless=any(limit is not None and armour_class > limit for limit in limits),
        weapon_class=weapon.weapon_class or 1,
        psychic=salvo.psychic,
    )
