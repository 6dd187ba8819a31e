"""A unit's Stargrunt value is worked out from its card alone.

`python -m tests.benchmarks.value` fits the weights to simulated games. docs/value.md shows them.
"""

from collections.abc import Iterator
from math import prod
from typing import TYPE_CHECKING, NamedTuple

from converter.stargrunt.dice import NO_AP, Die
from converter.stargrunt.terms import Category, Effect, Fatigue, Kind, Motivation
from converter.stargrunt.weapons import Weapon

if TYPE_CHECKING:
    from converter.stargrunt.units import Unit


class Weights(NamedTuple):
    """A name that ends in `power` is an exponent. The others multiply."""

    presence: float = 10.93
    vehicle_presence: float = 4.18
    close: float = 0.28
    impact_power: float = 0.26
    piercing: float = 1.58
    heavy: float = 1.77
    sniper: float = 1.56
    anti_tank: float = 0.3
    melee: float = 0.16
    attack_power: float = 0.5
    armour_power: float = 0.93
    machine: float = 0.43
    creature: float = 0.07
    front: float = 1.66
    side: float = 8.4
    wounds_power: float = 2.67
    body_power: float = 0.12
    quality_power: float = 0.67
    move_power: float = 0.16
    leadership: float = 1.09
    motivation: float = 1.05
    fatigue: float = 0.9
    fearless: float = 1.17
    terror: float = 1.07
    stealth: float = 1.08
    gunners: float = 1.14
    character: float = 0.87
    slope: float = 5.4


FITTED = Weights()
SCALE = 10
_ONE_SHOT = 0.25
_PIERCING_AP = 3
_SLOWEST, _FASTEST = 3, 18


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
    guns = list(_guns(unit))
    attack = {
        "presence": weights.vehicle_presence if unit.kind is Kind.VEHICLE else weights.presence,
        "fire": _small_arms(unit, weights)
        + sum(count * max(_fire(mode, weights) for mode in modes) for count, modes in guns),
        "anti-tank": weights.anti_tank
        * sum(count * max(_anti_tank(mode, weights) for mode in modes) for count, modes in guns),
        "melee": weights.melee * _melee(unit),
    }
    return Valuation(attack, _body(unit, weights), _factors(unit, weights), weights)


def _guns(unit: "Unit") -> Iterator[tuple[float, list[Weapon]]]:
    """Yield the modes of each weapon that rolls a die of its own, and how many of it fire."""
    modes: dict[str, list[Weapon]] = {}
    for weapon in unit.all_weapons:
        if weapon.firepower_die and not weapon.thrown and weapon.category is not Category.MELEE:
            modes.setdefault(weapon.name, []).append(weapon)
    for each in modes.values():
        first = each[0]
        count = first.count if unit.vehicle or first.one_shot or first.psychic else first.firing
        yield count * (_ONE_SHOT if first.one_shot else 1), each


def _small_arms(unit: "Unit", weights: Weights) -> float:
    arms = [each for each in unit.weapons if each.category is Category.SMALL_ARM and each.firing]
    if unit.vehicle or not arms:
        return 0
    near, far = unit.firepower_die or 0, unit.far_firepower_die or 0
    sides = far + weights.close * max(0, near - far)
    commonest = max(arms, key=lambda each: each.firing)
    return sides * _bite(unit.impact or commonest.impact, commonest, weights)


def _fire(weapon: Weapon, weights: Weights) -> float:
    sides = sum((*weapon.further_dice, *weapon.blast_dice), weapon.firepower_die or 0)
    return (
        sides
        * _bite(weapon.impact, weapon, weights)
        * weights.close**weapon.close_only
        * weights.heavy ** (weapon.category is Category.HEAVY)
        * weights.sniper ** (Effect.SNIPER in weapon.effects)
    )


def _bite(impact: Die, weapon: Weapon, weights: Weights) -> float:
    bite: float = (impact / Die.D8) ** weights.impact_power
    return bite * weights.piercing ** ((weapon.ap or NO_AP) <= _PIERCING_AP)


def _anti_tank(weapon: Weapon, weights: Weights) -> float:
    if weapon.light or not weapon.impact_vs_armour:
        return 0
    return weapon.impact_vs_armour.highest * weights.close**weapon.close_only


def _melee(unit: "Unit") -> float:
    if not (melee := unit.melee):
        return 0
    specials = sum(each.count * each.die * each.damage for each in melee.specials)
    return (sum(melee.dice) * melee.damage + specials) / Die.D8 * (melee.quality / Die.D8) ** 2


def _body(unit: "Unit", weights: Weights) -> float:
    """Measure how hard it is to put out of the fight. A figure in d6 armour counts as 1."""
    body: float
    if hull := unit.vehicle:
        classes = hull.armour_class
        body = weights.front ** (classes.front - 1) * weights.side ** (classes.side - 1)
        body *= weights.creature if hull.creature else weights.machine
        body *= max(1, hull.wounds) ** weights.wounds_power
    else:
        body = sum(
            each.count
            * each.wounds
            * (each.armour * each.save.multiplier / Die.D6) ** weights.armour_power
            for each in unit.roster
        )
    return body


def _factors(unit: "Unit", weights: Weights) -> dict[str, float]:
    move = min(max(unit.laden_move, _SLOWEST), _FASTEST)
    # Such a gun is fired as if by troops a step better.
    quality = unit.quality.die.shift(any(Effect.LONG_RANGE in w.effects for w in unit.weapons))
    terror = Effect.TERROR in unit.effects.union(*(each.effects for each in unit.weapons))
    return {
        "quality": (quality / Die.D8) ** weights.quality_power,
        "move": (move / 6) ** weights.move_power,
        "leadership": weights.leadership ** (2 - unit.leadership),
        "motivation": weights.motivation ** (list(Motivation).index(unit.motivation) - 1),
        "fatigue": weights.fatigue ** list(Fatigue).index(unit.fatigue),
        "fearless": weights.fearless ** (Effect.FEARLESS in unit.effects),
        "terror": weights.terror**terror,
        "stealth": weights.stealth ** bool(unit.effects & {Effect.STEALTH, Effect.CLOAKED}),
        "gunners": weights.gunners ** (unit.vehicle.gunners if unit.vehicle else 0),
        "character": weights.character ** (unit.leaders is not None),
    }
