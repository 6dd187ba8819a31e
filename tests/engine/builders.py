"""Stargrunt units made directly, and dice that roll what a test says."""

from functools import cache

from converter.engine.chance import Chance, Roller
from converter.engine.combatant import Combatant, Strengths
from converter.rules.game import GameRules
from converter.rules.loading import build_rules, named_file
from converter.stargrunt import (
    ArmourClass,
    Category,
    Die,
    Figure,
    Impact,
    Kind,
    Melee,
    Mobility,
    Quality,
    Unit,
    Vehicle,
    Weapon,
)

D4, D6, D8, D10, D12 = Die
DEFAULT = GameRules()


@cache
def variant(*names):
    return build_rules(map(named_file, names)).game


class Loaded(Roller):
    """Rolls the given scores in order. A pick takes the first index that it can."""

    def __init__(self, *rolls):
        super().__init__(0, narrate=True)
        self.left = list(rolls)

    def roll(self, die):
        assert 1 <= self.left[0] <= die, f"{self.left[0]} on {die}"
        return self.left.pop(0)

    def pick(self, counts):
        return next(index for index, count in enumerate(counts) if count)


def played(procedure, rolls, *arguments):
    """The result of a procedure that must use exactly these rolls."""
    chance: Chance = Loaded(*rolls)
    result = procedure(chance, *arguments)
    assert chance.left == []
    return result


def weapon(name, category, impact, count=1, **more):
    more = {"firing": count} | more
    return Weapon(name=name, category=category, impact=impact, count=count, **more)


def rifle(count, **more):
    return weapon("Rifle", Category.SMALL_ARM, D8, count, **{"firepower": 2, "light": True} | more)


def support(name="Gun", die=D8, impact=D10, **more):
    more = {"impact_vs_armour": Impact(impact)} | more
    return weapon(name, Category.SUPPORT, impact, firepower_die=die, **more)


def heavy(name="Cannon", die=D10, **more):
    more = {"impact_vs_armour": Impact(D12), "weapon_class": 2} | more
    return weapon(name, Category.HEAVY, D6, firepower_die=die, **more)


def squad(*weapons, armour=D6, wounds=1, power_armour=None, unarmed=0, **more):
    """Regulars of leadership 2, a figure for each weapon. The first is the leader."""
    weapons = weapons or (rifle(8),) * (not unarmed)
    bearers = {each.name: each.firing for each in weapons if each.firing} | {None: unarmed}
    like = {"name": "Trooper", "armour": armour, "wounds": wounds, "power_armour": power_armour}
    roster = [Figure(fires=name, count=count, **like) for name, count in bearers.items() if count]
    roster[:1] = [roster[0].but(count=1, leader=True), roster[0].but(count=roster[0].count - 1)]
    small = [each for each in weapons if each.category is Category.SMALL_ARM and each.firing]
    far = [each for each in small if not each.close_only]
    near_total, far_total = (sum(w.firepower * w.firing for w in each) for each in (small, far))
    value = sum(bearers.values()) / 2
    values = {
        "name": "Squad",
        "kind": Kind.SQUAD,
        "quality": Quality.REGULAR,
        "leadership": 2,
        "roster": tuple(each for each in roster if each.count),
        "armour": armour,
        "power_armour": power_armour,
        "weapons": weapons,
        "firepower": near_total,
        "firepower_die": DEFAULT.firepower_die(near_total),
        "far_firepower": far_total,
        "far_firepower_die": DEFAULT.firepower_die(far_total),
        "impact": small[0].impact if small else None,
        "far_impact": far[0].impact if far else None,
        "melee": Melee(quality=D8, value=value, dice=DEFAULT.melee_dice(value), damage=D6),
    }
    return Unit(**values | more)


def vehicle(*weapons, classes=(2, 1, 1), unit=None, **more):
    front, side, rear = classes
    hull = {
        "size": 3,
        "armour_class": ArmourClass(front=front, side=side, rear=rear),
        "mobility": Mobility.TRACKED,
        "driver": True,
        "gunners": sum(each.count for each in weapons),
    }
    values = {
        "name": "Tank",
        "kind": Kind.VEHICLE,
        "quality": Quality.REGULAR,
        "leadership": 2,
        "armour": D6,
        "move": 12,
        "weapons": weapons,
        "vehicle": Vehicle(**hull | more),
    }
    return Unit(**values | (unit or {}))


def creature(wounds=3, classes=(1, 1, 1), **unit):
    values = {"name": "Beast", "kind": Kind.MECH, "armour": None, "move": 6} | unit
    body = {"mobility": Mobility.WALKER, "driver": False, "creature": True, "wounds": wounds}
    return vehicle(classes=classes, unit=values, size=2, **body)


def in_play(unit, rules=DEFAULT):
    return Combatant(Strengths(unit, rules))
