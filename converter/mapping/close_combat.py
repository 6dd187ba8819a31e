"""Work out melee values, damage dice and the dice that a unit rolls in close combat."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from converter import wh40k
from converter.mapping.context import UnitContext, amount, restated
from converter.mapping.trace import ARTICLE, AUTHOR, DEFAULT, SteppedDie, Trace
from converter.mapping.troops import by_both_skills
from converter.mapping.wargear import Kit
from converter.mapping.weapons import POWER_WEAPON_AP, glanced_by
from converter.rules.conversion import HEAVIEST_ARMOUR, LIGHTEST_ARMOUR
from converter.rules.special import SpecialRule
from converter.stargrunt import (
    NO_AP,
    Category,
    Die,
    Effect,
    Impact,
    Kind,
    Melee,
    Origin,
    Quality,
    SpecialMelee,
    Strike,
    Weapon,
    Working,
)
from converter.wh40k.traits import Traits

_MOST_MECH_VALUE = 4
OWN_STRENGTH = "Own strength"


@dataclass(frozen=True)
class MeleeFigures:
    """This is how `count` like figures fight hand to hand."""

    name: str
    count: int
    value: float
    damage: Die
    ap: int | None
    strike: Strike | None
    """This is its best against a machine."""
    huge: bool
    """It is a walker or a monstrous creature."""
    working: Working
    """This is the working of its damage."""

    @property
    def blow(self) -> tuple[Die, int]:
        """Rank its blows. A figure that ranks above its squad has a special weapon."""
        return self.damage, -(self.ap or NO_AP)


def fighter(
    traits: Traits,
    count: int,
    kit: Kit,
    special: Iterable[SpecialRule],
    kind: Kind,
    context: UnitContext,
    trace: Trace,
) -> MeleeFigures:
    profile, rules = traits.profile, context.rules.weapons
    blades = [m for each in kit.weapons for m in each.modes if m.category is Category.MELEE]
    blade = max(
        blades, key=lambda e: ("impact" in e.overridden, e.impact, -(e.ap or NO_AP)), default=None
    )
    strength = amount(profile.strength)
    bare = rules.strength_die(strength)
    # A squad's own damage is that of its rank and file, and leaves a special weapon alone.
    own = context.trace(profile.name) if kind is Kind.SQUAD else trace
    is_set = blade is not None and "impact" in blade.overridden
    if blade and (is_set or blade.impact >= bare):
        line = next(each for each in blade.working if each.key == "impact")
        damage = own.settle("damage", f"{blade.name}, {line.steps}", blade.impact, *line.origins)
        ap = blade.ap
    else:
        why = f"{restated(profile.strength)}S {strength}"
        damage = own.settle("damage", why, bare, rules.origin(ARTICLE, "strength_from"))
        ap = None
    working = own.lines[-1]
    trace.lines += [] if own is trace else [working]
    if traits.is_creature and context.rules.game.fire.armour_piercing:
        ap = trace.record("melee_ap", "a monster ignores armour", POWER_WEAPON_AP, DEFAULT)
    furious = any(Effect.FURIOUS_CHARGE in rule.effects for rule in special)
    strike = _best_strike(traits, kit, blades, furious, context)
    name = blade.name if blade and (is_set or blade.impact > bare or blade.ap) else profile.name
    huge = traits.is_creature or traits.is_walker
    value = _melee_value(profile, kit, context, trace)
    return MeleeFigures(
        name, count, value, damage, ap, strike and strike.but(count=count), huge, working
    )


def _best_strike(
    traits: Traits, kit: Kit, blades: Sequence[Weapon], furious: bool, context: UnitContext
) -> Strike | None:
    """Choose a figure's best against a machine: a blade, a grenade or its own strength."""
    rules, trace = context.rules.weapons, context.trace(OWN_STRENGTH)
    grenades = [mode for item in kit.equipment for mode in item.modes if mode.thrown]
    strikes = [
        Strike(
            name=each.name,
            impact=each.impact_vs_armour,
            harms_armour=None if Effect.GLANCES in each.effects else each.harms_armour,
            working=tuple(line for line in each.working if line.key == "impact_vs_armour"),
        )
        for each in (*blades, *grenades)
        if each.impact_vs_armour
    ]
    strength = amount(traits.profile.strength)
    # A monster rolls two dice to penetrate, and a furious charge adds a point of Strength.
    reach = glanced_by(strength + furious) + 6 * traits.is_creature
    limited = rules.armour_needs_strength and reach <= HEAVIEST_ARMOUR
    impact = Impact(rules.strength_die(strength), 2 if strength >= 10 else 1)
    impact = trace.settle(
        "impact_vs_armour", f"S {strength}", impact, rules.origin(ARTICLE, "strength_from")
    )
    harms = reach if limited else None
    strikes.append(
        Strike(name=OWN_STRENGTH, impact=impact, harms_armour=harms, working=trace.working)
    )

    def thickest(strike: Strike) -> int:
        return strike.harms_armour or HEAVIEST_ARMOUR + 1

    able = (each for each in strikes if thickest(each) >= LIGHTEST_ARMOUR)
    return max(
        able,
        key=lambda each: (bool(each.overridden), each.impact.highest, thickest(each)),
        default=None,
    )


def _melee_value(profile: wh40k.Profile, kit: Kit, context: UnitContext, trace: Trace) -> float:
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


def usual_fighter(fighters: Sequence[MeleeFigures]) -> MeleeFigures | None:
    """Find a figure with the squad's commonest damage. A tie goes to the lower."""
    counts: Counter[tuple[Die, int]] = Counter()
    for each in fighters:
        counts[each.blow] += each.count
    return min(fighters, key=lambda each: (-counts[each.blow], each.blow), default=None)


def fights_apart(fighter: MeleeFigures, usual: MeleeFigures | None, kind: Kind) -> bool:
    """Tell whether it rolls dice of its own, as a character and a mech always do."""
    if kind is not Kind.SQUAD or usual is None:
        return kind is not Kind.SQUAD
    is_set = Origin.OVERRIDE in fighter.working.origins
    return fighter.blow > usual.blow or (is_set and fighter.blow != usual.blow)


def settle_melee(
    fighters: Sequence[MeleeFigures],
    base: wh40k.Profile,
    quality: Quality,
    kind: Kind,
    context: UnitContext,
    trace: Trace,
) -> Melee:
    rules = context.rules
    melee_quality = _melee_quality(base, quality, context, trace)
    usual = usual_fighter(fighters)
    damage = usual.damage if usual else Die.D4
    apart = [each for each in fighters if fights_apart(each, usual, kind)]
    value = sum(each.value * each.count for each in fighters if each not in apart)
    dice = rules.game.melee_dice(value)
    if kind is Kind.SQUAD:
        damage = trace.settle("damage", "the commonest in the squad", damage, DEFAULT)
        dice = trace.settle("melee_dice", f"melee values add up to {value:g}", dice, AUTHOR)
    return Melee(
        quality=melee_quality,
        value=value,
        dice=dice,
        damage=damage,
        ap=usual.ap if usual else None,
        specials=_added(one for each in apart for one in _specials(each, kind, context, trace)),
        against_vehicles=_added([each.strike for each in fighters if each.strike]),
    )


def _melee_quality(
    base: wh40k.Profile, quality: Quality, context: UnitContext, trace: Trace
) -> Die:
    rules, ws = context.rules.melee, amount(base.ws)
    skill = SteppedDie(quality.die, f"{quality} quality", ARTICLE)
    if context.rules.troops.quality_by == "bs" and not trace.is_set("quality"):
        skill = by_both_skills(base, context.rules.troops)
    skill.step(ws >= rules.skilled_from, f"for WS {ws}", rules.origin(DEFAULT, "skilled_from"))
    rung = rules.least_quality_from.rung(ws)
    # A poor shot is not for that reason a poor fighter.
    if rung and Die.D6.shift(rung) > skill.die and not trace.is_set("quality"):
        origin = rules.origin(DEFAULT, "least_quality_from")
        skill = SteppedDie(Die.D6.shift(rung), f"{skill}, but the least for WS {ws}", origin)
    return trace.settle_die("melee_quality", skill)


def _specials(
    fighter: MeleeFigures, kind: Kind, context: UnitContext, trace: Trace
) -> list[SpecialMelee]:
    """Give the dice of a figure that fights apart. Only a mech has more than one."""
    rules = context.rules.melee
    setting = "special_factor" if kind is Kind.SQUAD or fighter.huge else "character_factor"
    factor: int = getattr(rules, setting)
    why = f"{fighter.name}, melee value {fighter.value:g} x {factor}"
    dice: tuple[Die, ...] = (Die.nearest(fighter.value * factor),)
    more = min(fighter.value - rules.mech_dice_above, _MOST_MECH_VALUE) * rules.mech_points
    if fighter.huge and kind is Kind.MECH and more > 0:
        why += f", and {rules.mech_points} points for each above {rules.mech_dice_above}"
        dice += context.rules.game.melee_dice(more)
    origins = (AUTHOR, rules.origin(DEFAULT, setting, "mech_dice_above", "mech_points"))
    # In a squad, its values go by the name of its weapon or, if that is nothing special, its own.
    own = context.trace(fighter.name) if kind is Kind.SQUAD else trace
    dice = own.settle("melee_dice", why, dice, *origins)
    working = (own.lines[-1], fighter.working) if kind is Kind.SQUAD else ()
    return [
        SpecialMelee(
            name=fighter.name,
            count=fighter.count,
            die=die,
            damage=fighter.damage,
            ap=fighter.ap,
            working=working,
        )
        for die in dice
    ]


Counted = TypeVar("Counted", SpecialMelee, Strike)


def _added(items: Iterable[Counted]) -> tuple[Counted, ...]:
    """Count like items together, under the working of the first."""
    added: dict[Counted, Counted] = {}
    for item in items:
        first = added.get(key := item.but(count=1, working=()))
        added[key] = first.but(count=first.count + item.count) if first else item
    return tuple(added.values())
