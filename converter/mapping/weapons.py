"""Converts one piece of wargear: a `Weapon` for each of its modes."""

from converter import wh40k
from converter.common.diagnostics import Diagnostic, Span, warning
from converter.common.names import fold
from converter.mapping.context import Bearer, Context
from converter.mapping.ranged import Shot, WeaponValues, ranged_values, settle_category
from converter.mapping.trace import DEFAULT, Trace
from converter.mapping.weapon_limits import settle_harms_armour
from converter.mapping.weapon_profile import WeaponProfile, read_profile
from converter.rules.conversion import LIGHTEST_ARMOUR
from converter.rules.ruleset import RuleSet
from converter.rules.special import Trait
from converter.stargrunt import Category, Impact, Rule, Weapon

POWER_WEAPON_AP = 2


def convert_gear(gear: wh40k.Gear, bearer: Bearer, context: Context) -> tuple[Weapon, ...]:
    """Empty for equipment, and for a profile with no Strength."""
    if context.overrides:
        return _convert(gear, bearer, context)
    if (gear, bearer) not in context.converted:
        context.converted[gear, bearer] = _convert(gear, bearer, context)
    return context.converted[gear, bearer]


def strength_warnings(
    gear: wh40k.Gear, context: Context, span: Span | None
) -> tuple[Diagnostic, ...]:
    """For S X that neither poison nor an override explains."""
    for mode in gear.modes:
        if mode.strength.kind is not wh40k.CellKind.VARIABLE:
            continue
        profile = read_profile(gear.name, mode, Bearer(), context.glossary)
        settled = context.trace(gear.label(mode), gear.name).is_set("impact")
        if profile.strength is None and not profile.poison and not settled:
            die = context.rules.weapons.poisoned
            message = f"{gear.name} has Strength {mode.strength.text}, so impact {die} is a guess"
            hint = f"choose its die with an override: {gear.name} impact {die}"
            return (warning("variable-strength", message, span, hint),)
    return ()


def _convert(gear: wh40k.Gear, bearer: Bearer, context: Context) -> tuple[Weapon, ...]:
    weapons = []
    for mode in gear.modes:
        profile = read_profile(gear.name, mode, bearer, context.glossary)
        trace = context.trace(gear.label(mode), gear.name)
        if profile.harmless and not trace.is_set("impact"):
            continue
        shot = Shot.of(profile, bearer, context.rules.weapons)
        if profile.melee:
            category = trace.unless_set("category", Category.MELEE)
        else:
            category = settle_category(shot, context.rules.weapons, trace)
        if category is Category.SMALL_ARM and _is_long(shot, context.rules):
            profile = read_profile(gear.name, mode, bearer, context.glossary, "Long Range")
        values = _values(shot, category, context.rules, trace)
        weapon = Weapon(
            name=gear.name,
            mode=gear.mode_name(mode),
            category=category,
            one_shot=Trait.ONE_SHOT in profile.traits,
            thrown=profile.thrown,
            blast=profile.blast,
            psychic=gear.kind is wh40k.GearKind.POWER,
            effects=profile.effects,
            rules=profile.rules,
            working=trace.working,
            **values,
        )
        weapons.append(weapon)
    return _with_combi_shot(gear, weapons, context.glossary.describe("One Shot"))


def _is_long(shot: Shot, rules: RuleSet) -> bool:
    by_quality = rules.game.fire.band == "quality"
    return by_quality and shot.inches >= rules.weapons.long_range > 0


def _values(shot: Shot, category: Category, rules: RuleSet, trace: Trace) -> WeaponValues:
    profile = shot.profile
    if category is Category.MELEE:
        return _melee_values(profile, rules, trace)
    values = ranged_values(shot, category, rules, trace)
    if profile.thrown and not trace.is_set("impact_vs_armour"):
        # A grenade is stuck on a vehicle by hand, where its AP plays no part.
        steps = profile.on_armour(rules.weapons)
        trace.lines = [line for line in trace.lines if line.key != "impact_vs_armour"]
        impact = Impact(steps.die, profile.multiplier)
        values["impact_vs_armour"] = trace.record("impact_vs_armour", str(steps), impact, DEFAULT)
    return values


def _melee_values(profile: WeaponProfile, rules: RuleSet, trace: Trace) -> WeaponValues:
    sharp = profile.ap is not None and profile.ap <= rules.melee.ignores_armour_ap
    steps = int(sharp or Trait.IGNORES_ARMOUR in profile.traits)
    origin = rules.melee.origin(DEFAULT, "ignores_armour_ap")
    damage = profile.on_flesh(rules.weapons).step(steps, "ignores armour", origin)
    on_armour = profile.on_armour(rules.weapons).step(steps, "ignores armour", origin)
    key = "damage" if trace.is_set("damage") else "impact"
    die = trace.settle_die(key, damage)
    trace.lines[-1] = trace.lines[-1].but(key="impact")
    against = Impact(die if trace.is_set(key) else on_armour.die, profile.multiplier)
    harms = settle_harms_armour(profile, rules, trace)
    weak = harms is not None and harms < LIGHTEST_ARMOUR
    weak = weak or not (rules.weapons.armour_needs_strength or profile.strength)
    ap = POWER_WEAPON_AP if Trait.IGNORES_ARMOUR in profile.traits else profile.ap
    return {
        "impact": die,
        "impact_vs_armour": trace.unless_set("impact_vs_armour", None if weak else against),
        "harms_armour": harms,
        "ap": ap if ap and ap <= rules.game.fire.armour_piercing else None,
        "close_only": True,
    }


def _with_combi_shot(gear: wh40k.Gear, weapons: list[Weapon], once: Rule) -> tuple[Weapon, ...]:
    """Before the 8th edition a combi-weapon's second barrel fires once, said or not."""
    old_combi = fold(gear.name).startswith(("combi", "kombi")) and not any(
        mode.damage for mode in gear.modes
    )
    if old_combi and any(weapon.category is Category.SMALL_ARM for weapon in weapons):
        special = (Category.SUPPORT, Category.HEAVY)
        return tuple(
            w.but(one_shot=True, rules=(*w.rules, once))
            if w.category in special and not w.one_shot
            else w
            for w in weapons
        )
    return tuple(weapons)
