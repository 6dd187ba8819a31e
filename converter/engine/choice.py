"""A quick measure of a shot, for choosing between weapons and targets."""

from functools import lru_cache
from typing import NamedTuple

from converter.engine.aiming import Shot
from converter.engine.exact import exact
from converter.engine.fire import Volley, hits_through, shot_odds
from converter.engine.vehicle_fire import Damage, VehicleShot, fire_at_vehicle
from converter.rules.game import GameRules, VehicleRules
from converter.stargrunt import Die, Save, Unit

_HINDERED = (Damage.SUPPRESSED, Damage.SYSTEMS_OUT, Damage.IMMOBILISED)


class Worth(NamedTuple):
    harm: float
    """The mean hits that get through armour. Of a vehicle, the chance to knock it out."""
    suppress: float


def worth(shot: Shot, target: Unit, rules: GameRules) -> Worth:
    if isinstance(shot.roll, Volley):
        return _of_volley(shot.roll, target.armour or Die.D4, target.save)
    return _of_vehicle_shot(shot.roll, rules.vehicles)


@lru_cache(maxsize=8192)
def _of_volley(volley: Volley, armour: Die, save: Save) -> Worth:
    suppress = shot_odds(volley).mean(lambda shot: bool(shot[0]))
    return Worth(hits_through(volley, armour, save), float(suppress))


@lru_cache(maxsize=8192)
def _of_vehicle_shot(shot: VehicleShot, rules: VehicleRules) -> Worth:
    damage = exact(fire_at_vehicle, shot, rules).map(lambda result: result.damage)
    hindered = damage.mean(lambda each: each in _HINDERED)
    return Worth(float(damage.mean(lambda each: bool(each.boxes))), float(hindered))
