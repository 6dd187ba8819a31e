"""Turn a salvo, a target and the ground between them into dice, and measure their worth."""

from functools import lru_cache
from typing import NamedTuple

from converter.engine.aircraft import Flight, Lock, ecm_under_fire, is_aircraft, tracks_aircraft
from converter.engine.exact import exact
from converter.engine.fire import Volley, hits_through, shot_odds
from converter.engine.opposed import open_shift
from converter.engine.ranges import Band, Cover
from converter.engine.salvos import Salvo, is_close, salvos
from converter.engine.vehicle_fire import Damage, Facing, Hull, VehicleShot, fire_at_vehicle
from converter.rules.game import GameRules, VehicleRules
from converter.stargrunt import Die, Effect, Impact, SaveBonus, Unit, Vehicle


class Situation(NamedTuple):
    distance: float
    cover: Cover = Cover.OPEN
    in_position: bool = False
    rapid_fire: bool = False
    facing: Facing = Facing.FRONT
    flight: Flight = Flight.MOVING
    evading: bool = False

    def in_the_air(self, target: Unit) -> bool:
        return is_aircraft(target) and self.flight is not Flight.GROUNDED


class Shot(NamedTuple):
    salvo: Salvo
    band: Band
    roll: Volley | VehicleShot
    lock: Lock | None = None
    """Fire at an aircraft in flight needs one first."""

    @property
    def label(self) -> str:
        return self.salvo.label


def shots(firer: Unit, target: Unit, situation: Situation, rules: GameRules) -> tuple[Shot, ...]:
    """List every fire action of the firer's that reaches the target."""
    open_to = salvos(
        firer, rules, close=is_close(firer, situation.distance, rules), target_size=target.size
    )
    aimed = (aim(salvo, target, situation, rules) for salvo in open_to)
    return tuple(shot for shot in aimed if shot)


def range_shifts(
    salvo: Salvo, target: Unit, situation: Situation, rules: GameRules
) -> dict[str, int]:
    """Give the steps up on the range die, each with its reason."""
    infantry = target.vehicle is None
    exposed = rules.fire.stealth_needs_cover and situation.cover is Cover.OPEN
    hidden = Effect.CLOAKED in target.effects or (Effect.STEALTH in target.effects and not exposed)
    bursts = infantry and Effect.BURST in salvo.effects
    steps = {
        f"{situation.cover} cover": 0 if bursts else _cover(salvo, situation, rules),
        "in position": rules.fire.in_position * (infantry and situation.in_position),
        "a lone figure": rules.fire.lone_figure * (infantry and target.figures == 1),
        "stealth": rules.fire.stealth * hidden,
    }
    return {reason: each for reason, each in steps.items() if each}


def aim(salvo: Salvo, target: Unit, situation: Situation, rules: GameRules) -> Shot | None:
    """Aim a salvo at the target. Return `None` where there is no shot."""
    if situation.in_the_air(target):
        return _at_aircraft(salvo, target, situation, rules)
    steps = sum(range_shifts(salvo, target, situation, rules).values())
    band = salvo.reach.band_at(situation.distance, rules, steps)
    if band is None:
        return None
    dice = salvo.rapid_dice if situation.rapid_fire else salvo.dice
    if target.vehicle:
        shot = vehicle_shot(salvo, target.vehicle, situation, rules, band.number == 1)
        return Shot(salvo, band, shot._replace(dice=dice, range_die=band.die))
    volley = salvo.at_infantry(band.die, rules, _cover(salvo, situation, rules))
    return Shot(salvo, band, volley._replace(dice=dice))


def _cover(salvo: Salvo, situation: Situation, rules: GameRules) -> int:
    return 0 if Effect.IGNORES_COVER in salvo.effects else situation.cover.steps(rules)


def _at_aircraft(salvo: Salvo, target: Unit, situation: Situation, rules: GameRules) -> Shot | None:
    """Aim at an aircraft, whose ECM takes the place of the range die and which has no cover."""
    weapon, *others = salvo.weapons
    band = salvo.reach.band_at(situation.distance, rules)
    if others or band is None or not (target.vehicle and tracks_aircraft(weapon, salvo.effects)):
        return None
    steps = 0 if Effect.ANTI_AIR in salvo.effects else rules.aircraft.not_anti_air
    quality, *guns = salvo.dice
    dice = (quality, *(die.shift(-steps) for die in guns))
    ecm = ecm_under_fire(situation.flight, rules.aircraft)
    in_the_open = situation._replace(cover=Cover.OPEN)
    shot = vehicle_shot(salvo, target.vehicle, in_the_open, rules, band.number == 1)
    lock = Lock(dice[1], rules.aircraft.ecm, target.quality.die if situation.evading else None)
    return Shot(salvo, band._replace(die=ecm), shot._replace(dice=dice, range_die=ecm), lock)


def vehicle_shot(
    salvo: Salvo, vehicle: Vehicle, situation: Situation, rules: GameRules, first_band: bool = False
) -> VehicleShot:
    """Return what a hit does to a vehicle. The caller puts in the dice that are rolled to hit."""
    weapon = salvo.weapons[0]
    armour_class = situation.facing.armour_class(vehicle)
    if Effect.LANCE in weapon.effects:
        armour_class = min(armour_class, rules.vehicles.lance_class)
    impact = salvo.impact_vs_armour
    if vehicle.creature and Effect.POISON in salvo.effects:
        impact = impact._replace(die=max(impact.die, salvo.impact))
    if Effect.MELTA in weapon.effects and first_band:
        impact = Impact(impact.die, impact.multiplier * rules.vehicles.melta)
    hull = Hull.of(vehicle, armour_class, rules.vehicles)
    if rules.vehicles.cover_shifts_armour:
        armour, force = open_shift(hull.armour.die, impact.die, _cover(salvo, situation, rules))
        hull = hull._replace(armour=hull.armour._replace(die=armour))
        impact = impact._replace(die=force)
    value = situation.facing.armour_value(vehicle)
    poisons = vehicle.creature and Effect.POISON in salvo.effects
    too_thick = salvo.light and armour_class > rules.vehicles.small_arms_class and not poisons
    too_thick = too_thick or (salvo.harms_armour or value) < value
    at_its_limit = salvo.harms_armour == value and not salvo.light
    glancing = at_its_limit or (
        too_thick and Effect.GLANCES in salvo.effects and not vehicle.creature
    )
    return VehicleShot(
        dice=(),
        range_die=Die.D4,
        impact=impact,
        hull=hull,
        light=salvo.light,
        harmless=too_thick and not glancing,
        glancing=glancing,
        guns=salvo.guns,
        weapon_class=weapon.weapon_class or 1,
        psychic=salvo.psychic,
    )


_HINDERED = (Damage.SUPPRESSED, Damage.SYSTEMS_OUT, Damage.IMMOBILISED)


class Worth(NamedTuple):
    harm: float
    """This is the mean hits that get through armour, or the chance to knock a vehicle out."""
    suppress: float


def worth(shot: Shot, target: Unit, rules: GameRules) -> Worth:
    if isinstance(shot.roll, Volley):
        return _of_volley(shot.roll, target.armour or Die.D4, target.save)
    return _of_vehicle_shot(shot.roll, rules.vehicles)


@lru_cache(maxsize=8192)
def _of_volley(volley: Volley, armour: Die, save: SaveBonus) -> Worth:
    suppress = shot_odds(volley).mean(lambda shot: bool(shot[0]))
    return Worth(hits_through(volley, armour, save), float(suppress))


@lru_cache(maxsize=8192)
def _of_vehicle_shot(shot: VehicleShot, rules: VehicleRules) -> Worth:
    damage = exact(fire_at_vehicle, shot, rules).map(lambda result: result.damage)
    hindered = damage.mean(lambda each: each in _HINDERED)
    return Worth(float(damage.mean(lambda each: bool(each.boxes))), float(hindered))
