"""Melee values, damage dice and the dice that a unit rolls in close combat."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from converter import wh40k
from converter.mapping.cells import amount, restated
from converter.mapping.context import Context
from converter.mapping.trace import ARTICLE, AUTHOR, DEFAULT, Steps, Trace
from converter.mapping.troops import by_both_skills
from converter.mapping.wargear import Kit
from converter.stargrunt import Category, Die, Impact, Melee, Quality, SpecialMelee, Strike, Weapon


@dataclass(frozen=True)
class Fighter:
    """`count` like figures, as they fight hand to hand."""

    name: str
    count: int
    value: float
    damage: Die
    strike: Strike | None
    """Its best against a vehicle."""


def commonest_die(dice: Iterable[tuple[object, Die, int]]) -> Die | None:
    """Of (thing, its die, how many): the commonest thing's die. A tie goes to the lower."""
    counts: Counter[tuple[object, Die]] = Counter()
    for thing, die, count in dice:
        counts[thing, die] += count
    return min(counts, key=lambda each: (-counts[each], each[1]))[1] if counts else None


def fighter(
    profile: wh40k.Profile, count: int, kit: Kit, context: Context, trace: Trace
) -> Fighter:
    blades = [m for each in kit.weapons for m in each.modes if m.category is Category.MELEE]
    blade = max(blades, key=lambda weapon: weapon.impact, default=None)
    strength, rules = amount(profile.strength), context.rules.weapons
    bare = rules.strength_die(strength)
    if blade and blade.impact >= bare:
        line = next(each for each in blade.working if each.key == "impact")
        damage = trace.settle("damage", f"{blade.name}, {line.steps}", blade.impact, *line.origins)
    else:
        why = f"{restated(profile.strength)}S {strength}"
        damage = trace.settle("damage", why, bare, rules.origin(ARTICLE, "strength_from"))
    grenades = [mode for item in kit.equipment for mode in item.modes if mode.thrown]
    strikes = [_strike(weapon, count) for weapon in (*blades, *grenades) if not weapon.light]
    if strength >= rules.anti_armour_strength:
        impact = Impact(bare, 2 if strength >= 10 else 1)
        strikes.append(Strike(name="Own strength", count=count, impact=impact))
    best = max(filter(None, strikes), key=lambda each: each.impact.highest, default=None)
    name = blade.name if blade and blade.impact > bare else profile.name
    return Fighter(name, count, _melee_value(profile, kit, context, trace), damage, best)


def _strike(weapon: Weapon, count: int) -> Strike | None:
    impact = weapon.impact_vs_armour
    return Strike(name=weapon.name, count=count, impact=impact) if impact else None


def _melee_value(profile: wh40k.Profile, kit: Kit, context: Context, trace: Trace) -> float:
    rules = context.rules.melee
    held = [
        each.gear.name
        for each in kit.weapons
        if any(mode.category is Category.MELEE for mode in each.modes)
        or any(mode.type.name == "Pistol" for mode in each.gear.modes)
        for _ in range(min(each.gear.count, 2))
    ][:2]
    value = (rules.unarmed, rules.one_weapon, rules.two_weapons)[len(held)]
    why = " and ".join(held) or "no close combat weapon"
    origins = [rules.origin(ARTICLE, "unarmed", "one_weapon", "two_weapons")]
    extra = min(amount(profile.attacks), 10) - 1
    if extra > 0:
        bonus = extra * rules.extra_attack
        why = f"{restated(profile.attacks)}{why} is {value:g}, +{bonus:g} for A {extra + 1}"
        value += bonus
        origins.append(rules.origin(DEFAULT, "extra_attack"))
    return trace.settle("melee", why, float(value), *origins)


def squad_damage(fighters: Sequence[Fighter]) -> Die:
    return commonest_die((None, each.damage, each.count) for each in fighters) or Die.D4


def settle_melee(
    fighters: Sequence[Fighter],
    base: wh40k.Profile,
    quality: Quality,
    alone: bool,
    context: Context,
    trace: Trace,
) -> Melee:
    """`alone` is a character or a mech, which always rolls a die of its own."""
    rules = context.rules
    skill = Steps(quality.die, f"{quality} quality", ARTICLE)
    if rules.troops.quality_by == "bs" and not trace.is_set("quality"):
        skill = by_both_skills(base, rules.troops)
    skilled = amount(base.ws) >= rules.melee.skilled_from
    skill.step(skilled, f"for WS {amount(base.ws)}", rules.melee.origin(DEFAULT, "skilled_from"))
    melee_quality = trace.settle_die("melee_quality", skill)
    damage = squad_damage(fighters)
    if not alone:
        damage = trace.settle("damage", "the commonest in the squad", damage, DEFAULT)
    apart = [each for each in fighters if alone or each.damage > damage]
    value = sum(each.value * each.count for each in fighters if each not in apart)
    dice = rules.game.melee_dice(value)
    if not alone:
        dice = trace.settle("melee_dice", f"melee values add up to {value:g}", dice, AUTHOR)
    specials = [_special(each, alone, context, trace) for each in apart]
    return Melee(
        quality=melee_quality,
        value=value,
        dice=dice,
        damage=damage,
        specials=_added(specials),
        against_vehicles=_added([each.strike for each in fighters if each.strike]),
    )


def _special(fighter: Fighter, alone: bool, context: Context, trace: Trace) -> SpecialMelee:
    factor = context.rules.melee.special_factor
    why = f"{fighter.name}, melee value {fighter.value:g} x {factor}"
    origins = (AUTHOR, context.rules.melee.origin(DEFAULT, "special_factor"))
    dice = (Die.nearest(fighter.value * factor),)
    keep = trace.settle if alone else trace.record
    die = keep("melee_dice" if alone else "special_melee", why, dice, *origins)[0]
    return SpecialMelee(name=fighter.name, count=fighter.count, die=die, damage=fighter.damage)


Counted = TypeVar("Counted", SpecialMelee, Strike)


def _added(items: Iterable[Counted]) -> tuple[Counted, ...]:
    counts: Counter[Counted] = Counter()
    for item in items:
        counts[item.but(count=1)] += item.count
    return tuple(item.but(count=count) for item, count in counts.items())
