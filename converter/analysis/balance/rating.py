"""Rough measures of a unit, by which the players of these games make their choices."""

from typing import NamedTuple

from converter.engine.charge import weight
from converter.engine.salvos import salvos
from converter.rules.game import GameRules
from converter.stargrunt import Unit


class Rating(NamedTuple):
    strength: int
    """What it counts for in the odds of a charge, times the sides of its quality die."""
    punch: float
    """The sides of all the dice that it attacks with, times those of its quality die."""


def rate(unit: Unit, rules: GameRules, assault: bool) -> Rating:
    open_to = (each for each in salvos(unit, rules, close=False) if each.reach.most > 1)
    by_weapon = {
        each.weapons[0].name: sum(each.dice) * each.mounts
        for each in open_to
        if each.volley or unit.vehicle or each.weapons[0].weapon_class
    }
    sides = sum(by_weapon.values())
    if assault and unit.melee:
        sides = max(sides, unit.melee.quality + sum(unit.melee.dice))
    return Rating(weight(unit, rules.close_combat) * unit.quality.die, sides * unit.quality.die)


def prefers_close_combat(unit: Unit) -> bool:
    """Whether its melee points outweigh what it can fire beyond close range."""
    if unit.melee is None or unit.move_die is None:
        return False
    bigger = {
        weapon.name: weapon.firing * weapon.firepower_die
        for weapon in unit.weapons
        if weapon.firepower_die and not weapon.close_only
    }
    specials = sum(each.count * each.die for each in unit.melee.specials) / 2
    return unit.melee.value + specials > unit.far_firepower + sum(bigger.values()) / 2
