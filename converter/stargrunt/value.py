"""A unit's Stargrunt value is worked out from its card alone.

`python -m tests.benchmarks.value` fits the weights to simulated games. docs/value.md shows them.
"""

from collections.abc import Callable, Iterator
from math import prod
from typing import TYPE_CHECKING, NamedTuple

from converter.stargrunt.dice import NO_AP, Die
from converter.stargrunt.terms import Category, Effect, Fatigue, Kind, Mobility, Motivation
from converter.stargrunt.weapons import Weapon

if TYPE_CHECKING:
    from converter.stargrunt.units import Unit


class Weights(NamedTuple):
    """A name that ends in `power` is an exponent. The others multiply."""

    ground: float = 5.96
    ground_power: float = 0.23
    guard_power: float = 0.28
    vehicle: float = 0.09
    impact_power: float = 0.54
    piercing: float = 1.25
    small_arms: float = 0.69
    lesser: float = 0.5
    anti_tank: float = 0.5
    harms: float = 1.34
    artillery: float = 0.7
    melee: float = 0.13
    mech: float = 1.96
    attack_power: float = 0.43
    machine: float = 0.21
    creature: float = 0.15
    armour_class: float = 1.72
    armour_value: float = 1.69
    wounds_power: float = 3.27
    body_power: float = 0.11
    skill_power: float = 0.27
    nerve_power: float = 0.28
    fatigue: float = 0.86
    move_power: float = 0.27
    fearless: float = 1.07
    stealth: float = 1.09
    gunners: float = 1.15
    aircraft: float = 1.27
    slope: float = 4.7


FITTED = Weights()
SCALE = 20
_ACTIONS = 2
_PIERCING_AP = 3
_THINNEST, _THICKEST = 10, 14
"""These are the usual limits of 40K's armour values."""
_SLOWEST, _FASTEST = 1, 18
_THREAT = {Motivation.LOW: 3, Motivation.MEDIUM: 2, Motivation.HIGH: 0}
"""A squad under fire tests its confidence at about this threat."""


class Valuation(NamedTuple):
    """These are the terms of one unit's value."""

    attack: dict[str, float]
    """These are added up."""
    body: float
    factors: dict[str, float]
    weights: Weights

    @property
    def exact(self) -> float:
        attack, weights = sum(self.attack.values()), self.weights
        size: float = attack**weights.attack_power * self.body**weights.body_power
        return SCALE * size * prod(self.factors.values())

    @property
    def value(self) -> int:
        return max(1, round(self.exact))


def valuation(unit: "Unit", weights: Weights = FITTED) -> Valuation:
    guns, body = list(_guns(unit)), _body(unit, weights)
    # Indirect fire takes a whole activation, so the unit's other guns and its gunners stand idle.
    shells = any(Effect.BARRAGE in w.effects and not w.close_only for _, ws in guns for w in ws)
    most_fired = _ACTIONS + unit.vehicle.gunners if unit.vehicle else None

    def of_guns(measure: Callable[[Weapon, Weights], float]) -> float:
        worths: list[float] = []
        for count, modes in guns:
            worths += [max(measure(each, weights) for each in modes)] * count
        return sum(sorted(worths, reverse=True)[:most_fired]) * weights.artillery**shells

    guard = unit.melee.quality / Die.D8 if unit.melee else 1
    ground = weights.ground * body**weights.ground_power * guard**weights.guard_power
    attack = {
        "ground": ground * weights.vehicle ** (unit.kind is Kind.VEHICLE),
        "fire": _small_arms(unit, weights) + of_guns(_fire),
        "anti-tank": of_guns(_anti_tank),
        "melee": _melee(unit, weights),
    }
    return Valuation(attack, body, _factors(unit, shells, weights), weights)


def _guns(unit: "Unit") -> Iterator[tuple[int, list[Weapon]]]:
    """Yield the modes of each weapon that rolls a die of its own, and how many of it fire."""
    modes: dict[str, list[Weapon]] = {}
    for weapon in unit.weapons:
        lasts = not (weapon.thrown or weapon.one_shot)
        if weapon.firepower_die and lasts and weapon.category is not Category.MELEE:
            modes.setdefault(weapon.name, []).append(weapon)
    for each in modes.values():
        first = each[0]
        if count := first.count if unit.vehicle or first.psychic else first.firing:
            yield count, each


def _small_arms(unit: "Unit", weights: Weights) -> float:
    arms = [each for each in unit.weapons if each.category is Category.SMALL_ARM and each.firing]
    if unit.vehicle or not arms:
        return 0
    near, far = unit.firepower_die or 0, unit.far_firepower_die or 0
    sides = weights.small_arms * (far + weights.lesser * max(0, near - far))
    commonest = max(arms, key=lambda each: each.firing)
    return sides * _bite(unit.impact or commonest.impact, commonest, weights)


def _fire(weapon: Weapon, weights: Weights) -> float:
    sides = sum((*weapon.further_dice, *weapon.blast_dice), weapon.firepower_die or 0)
    supports = weapon.category is Category.SUPPORT and Effect.SNIPER not in weapon.effects
    is_lesser = supports or weapon.close_only or weapon.psychic
    return sides * _bite(weapon.impact, weapon, weights) * weights.lesser**is_lesser


def _bite(impact: Die, weapon: Weapon, weights: Weights) -> float:
    bite: float = (impact / Die.D8) ** weights.impact_power
    return bite * weights.piercing ** ((weapon.ap or NO_AP) <= _PIERCING_AP)


def _anti_tank(weapon: Weapon, weights: Weights) -> float:
    if weapon.light or weapon.close_only or not weapon.impact_vs_armour:
        return 0
    short = max(0, _THICKEST - (weapon.harms_armour or _THICKEST))
    return weights.anti_tank * weapon.impact_vs_armour.highest / weights.harms**short


def _melee(unit: "Unit", weights: Weights) -> float:
    if not (melee := unit.melee):
        return 0
    specials = sum(each.count * each.die * each.damage for each in melee.specials)
    blows = (sum(melee.dice) * melee.damage + specials) / Die.D8
    return weights.melee * blows * melee.quality / Die.D8 * weights.mech ** bool(unit.vehicle)


def _body(unit: "Unit", weights: Weights) -> float:
    """Measure how hard it is to put out of the fight. A figure in d6 armour counts as 1."""
    if not (hull := unit.vehicle):
        boxes = (e.count * e.wounds * e.armour * e.save.multiplier for e in unit.roster)
        return sum(boxes) / Die.D6
    classes = hull.armour_class
    front = hull.armour_value.front if hull.armour_value else _THINNEST + 2 * (classes.front - 1)
    body: float = max(1, hull.wounds) ** weights.wounds_power
    body *= weights.armour_class ** (classes.side + classes.rear - 2)
    body *= weights.armour_value ** (max(_THINNEST, min(front, _THICKEST)) - _THINNEST)
    return body * (weights.creature if hull.creature else weights.machine)


def _factors(unit: "Unit", shells: bool, weights: Weights) -> dict[str, float]:
    hull, die, fearless = unit.vehicle, unit.quality.die, Effect.FEARLESS in unit.effects
    move = min(max(unit.laden_move, _SLOWEST), _FASTEST)
    # Such a gun is fired as if by troops a step better.
    firing = die.shift(any(Effect.LONG_RANGE in each.effects for each in unit.weapons))
    stays = max(0.1, (die - unit.leadership - _THREAT[unit.motivation]) / die)
    can_break = not (fearless or hull)
    return {
        "skill": ((firing - unit.leadership) / 6) ** weights.skill_power,
        "nerve": stays ** (weights.nerve_power * can_break),
        "fatigue": weights.fatigue ** (list(Fatigue).index(unit.fatigue) * can_break),
        "move": (move / 6) ** weights.move_power,
        "fearless": weights.fearless**fearless,
        "stealth": weights.stealth ** bool(unit.effects & {Effect.STEALTH, Effect.CLOAKED}),
        "gunners": weights.gunners ** (hull.gunners if hull and not shells else 0),
        "aircraft": weights.aircraft ** bool(hull and hull.mobility is Mobility.AEROSPACE),
    }
