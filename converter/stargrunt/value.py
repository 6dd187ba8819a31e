"""A unit's Stargrunt value is worked out from its card alone.

`python -m tests.benchmarks.value` fits the weights to simulated games. docs/value.md shows them.
"""

from collections.abc import Callable, Iterator
from math import prod
from typing import TYPE_CHECKING, NamedTuple

from converter.stargrunt.dice import NO_AP, Die
from converter.stargrunt.terms import Category, Effect, Fatigue, Kind, Motivation
from converter.stargrunt.weapons import Weapon

if TYPE_CHECKING:
    from converter.stargrunt.units import Unit


class Weights(NamedTuple):
    """A name that ends in `power` is an exponent. The others multiply."""

    ground: float = 2.36
    ground_power: float = 0.42
    guard_power: float = 0.73
    vehicle: float = 0.07
    impact_power: float = 0.73
    piercing: float = 1.28
    small_arms: float = 0.64
    lesser: float = 0.52
    stride_power: float = 0.72
    anti_tank: float = 0.21
    close: float = 0.13
    harms: float = 1.2
    anti_tank_power: float = 1.69
    melee: float = 0.12
    fearless: float = 2.17
    attack_power: float = 0.35
    machine: float = 0.09
    creature: float = 0.15
    armour_class: float = 1.89
    armour_value: float = 1.96
    wounds_power: float = 3.17
    body_power: float = 0.1
    skill_power: float = 0.2
    crew_power: float = 0.36
    nerve_power: float = 0.31
    fatigue: float = 0.86
    speed: float = 1.4
    stealth: float = 1.09
    gunners: float = 1.1
    aircraft: float = 1.31
    slope: float = 4.9


FITTED = Weights()
SCALE = 30
_ACTIONS = 2
_PIERCING_AP = 3
_THINNEST, _THICKEST = 10, 14
"""These are the usual limits of 40K's armour values."""
_SLOWEST, _FASTEST = 3, 18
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
    if shells := _is_artillery(guns):
        # Indirect fire takes a whole activation, so its other guns and its gunners stand idle.
        guns = [(count, modes) for count, modes in guns if _lobs(modes)]
    most_fired = _ACTIONS + unit.vehicle.gunners if unit.vehicle else None

    def of_guns(measure: Callable[[Weapon, Weights], float]) -> float:
        worths: list[float] = []
        for count, modes in guns:
            worths += [max(measure(each, weights) for each in modes)] * count
        return sum(sorted(worths, reverse=True)[:most_fired])

    guard = unit.melee.quality / Die.D8 if unit.melee else 1
    ground = weights.ground * body**weights.ground_power * guard**weights.guard_power
    # A slow mech spends its actions on reaching its objective.
    stride = _pace(unit) ** weights.stride_power if unit.kind is Kind.MECH else 1
    attack = {
        "ground": ground * weights.vehicle ** (unit.kind is Kind.VEHICLE),
        "fire": (_small_arms(unit, weights) + of_guns(_fire)) * stride,
        "anti-tank": 0 if shells else of_guns(_anti_tank) ** weights.anti_tank_power,
        "melee": _melee(unit, weights),
    }
    return Valuation(attack, body, _factors(unit, shells, weights), weights)


def _is_artillery(guns: list[tuple[int, list[Weapon]]]) -> bool:
    """Say whether the barrage guns outweigh the others, by the sides of their dice."""
    sides = {True: 0, False: 0}
    for count, modes in guns:
        sides[_lobs(modes)] += count * max(each.sides for each in modes)
    return sides[True] > sides[False]


def _lobs(modes: list[Weapon]) -> bool:
    return any(each.lobs for each in modes)


def _pace(unit: "Unit") -> float:
    return min(max(unit.laden_move, _SLOWEST), _FASTEST) / 6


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
    supports = weapon.category is Category.SUPPORT and Effect.SNIPER not in weapon.effects
    is_lesser = supports or weapon.close_only or weapon.psychic
    return weapon.sides * _bite(weapon.impact, weapon, weights) * weights.lesser**is_lesser


def _bite(impact: Die, weapon: Weapon, weights: Weights) -> float:
    bite: float = (impact / Die.D8) ** weights.impact_power
    return bite * weights.piercing ** ((weapon.ap or NO_AP) <= _PIERCING_AP)


def _anti_tank(weapon: Weapon, weights: Weights) -> float:
    if weapon.light or not weapon.impact_vs_armour:
        return 0
    short = max(0, _THICKEST - (weapon.harms_armour or _THICKEST))
    blow = weapon.impact_vs_armour.highest * (weapon.firepower_die or 0) / Die.D8
    return weights.anti_tank * blow * weights.close**weapon.close_only / weights.harms**short


def _melee(unit: "Unit", weights: Weights) -> float:
    if not (melee := unit.melee):
        return 0
    specials = sum(each.count * each.die * each.damage for each in melee.specials)
    blows = (sum(melee.dice) * melee.damage + specials) / Die.D8
    fights_on = weights.fearless ** (Effect.FEARLESS in unit.effects)
    return weights.melee * blows * melee.quality / Die.D8 * fights_on


def _body(unit: "Unit", weights: Weights) -> float:
    """Measure how hard it is to put out of the fight. A figure in d6 armour counts as 1."""
    if not (hull := unit.vehicle):
        boxes = (e.count * e.wounds * e.armour * e.save.multiplier for e in unit.roster)
        return sum(boxes) / Die.D6
    classes = hull.armour_class
    body: float = max(1, hull.wounds) ** weights.wounds_power
    body *= weights.armour_class ** (classes.side + classes.rear - 2)
    if hull.creature:
        return weights.creature * body
    front = hull.armour_value.front if hull.armour_value else _THINNEST + 2 * (classes.front - 1)
    thickness = max(_THINNEST, min(front, _THICKEST)) - _THINNEST
    return weights.machine * body * weights.armour_value**thickness


def _factors(unit: "Unit", shells: bool, weights: Weights) -> dict[str, float]:
    hull, die = unit.vehicle, unit.quality.die
    # Such a gun is fired as if by troops a step better.
    firing = die.shift(any(Effect.LONG_RANGE in each.effects for each in unit.weapons))
    stays = max(0.1, (die - unit.leadership - _THREAT[unit.motivation]) / die)
    can_break = not (Effect.FEARLESS in unit.effects or hull)
    skill_power = weights.crew_power if hull else weights.skill_power
    return {
        "skill": ((firing - unit.leadership) / 6) ** skill_power,
        "nerve": stays ** (weights.nerve_power * can_break),
        "fatigue": weights.fatigue ** (list(Fatigue).index(unit.fatigue) * can_break),
        "move": weights.speed ** (1 - 1 / _pace(unit)),
        "stealth": weights.stealth ** bool(unit.effects & {Effect.STEALTH, Effect.CLOAKED}),
        "gunners": weights.gunners ** (hull.gunners if hull and not shells else 0),
        "aircraft": weights.aircraft ** bool(hull and hull.flies),
    }
