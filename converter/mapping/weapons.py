"""Convert a piece of wargear into a `Weapon` for each of its modes."""

import math
from typing import NamedTuple, Required, TypedDict

from converter import wh40k
from converter.common.diagnostics import Diagnostic, Span, warning
from converter.common.names import counted, fold
from converter.mapping.context import Bearer, UnitContext, restated
from converter.mapping.trace import ARTICLE, DEFAULT, SteppedDie, Trace
from converter.mapping.weapon_profile import WeaponProfile, read_profile
from converter.rules.conversion import HEAVIEST_ARMOUR, LIGHTEST_ARMOUR, WeaponRules
from converter.rules.game import GameRules
from converter.rules.ruleset import RuleSet
from converter.rules.special import Trait
from converter.stargrunt import LARGE_BLAST, Category, Die, Effect, Impact, Origin, Rule, Weapon
from converter.wh40k import CellKind, RangeKind

TEMPLATE_INCHES = 8
_LANCED_ARMOUR = 11


def settle_ap(profile: WeaponProfile, rules: RuleSet, trace: Trace) -> int | None:
    fire = rules.game.fire
    if profile.ap is None or not (fire.has_saves or profile.ap <= fire.armour_piercing):
        return None
    why = f"{restated(profile.mode.ap)}it pierces a save of {max(profile.ap, 2)}+ or worse"
    return trace.record("ap", why, profile.ap, Origin.RULES if fire.has_saves else DEFAULT)


def settle_max_range(profile: WeaponProfile, rules: RuleSet, trace: Trace) -> int | None:
    if not rules.game.fire.weapon_ranges:
        return None
    if profile.template:
        return trace.settle("max_range", "a template's length", TEMPLATE_INCHES, Origin.RULES)
    if profile.mode.range.kind is not RangeKind.INCHES or not profile.mode.range.inches:
        return trace.unless_set("max_range", None)
    return trace.settle("max_range", "its range in 40K", profile.mode.range.inches, Origin.RULES)


def settle_harms_armour(profile: WeaponProfile, rules: RuleSet, trace: Trace) -> int | None:
    """Find the thickest armour that it can glance in 40K, unless it can penetrate any."""
    unlimited = Trait.HARMS_ANY_ARMOUR in profile.traits or trace.is_set("impact_vs_armour")
    if unlimited or not rules.weapons.armour_needs_strength:
        return None
    strength = profile.strength_on_armour
    # A melta weapon rolls a second d6, and a rending one a d3.
    rends = not profile.traits.isdisjoint({Trait.RENDING, Trait.SNIPER})
    best = glanced_by(strength) + (6 if Effect.MELTA in profile.effects else 3 * rends)
    if best > (_LANCED_ARMOUR if Effect.LANCE in profile.effects else HEAVIEST_ARMOUR):
        return None
    origin = rules.weapons.origin(DEFAULT, "armour_needs_strength")
    return trace.record("harms_armour", f"the most that S {strength} glances", best, origin)


def glanced_by(strength: int) -> int:
    return strength + 6


_SHORT_RANGE = 12
_BY_ATTACKS = (CellKind.VARIABLE, CellKind.USER)


class WeaponValues(TypedDict, total=False):
    """These fields of a `Weapon` depend on its category."""

    firepower: float
    firepower_die: Die
    further_dice: tuple[Die, ...]
    blast_dice: tuple[Die, ...]
    fire_control: bool
    impact: Required[Die]
    impact_vs_armour: Impact | None
    harms_armour: int | None
    harms_class: int
    ap: int | None
    light: bool
    weapon_class: int
    close_only: bool
    max_range: int | None


class RangedProfile(NamedTuple):
    """This is a weapon's profile, with its reach and its rate of fire as numbers."""

    profile: WeaponProfile
    inches: int
    rate: int
    bearer: Bearer

    @classmethod
    def of(cls, profile: WeaponProfile, bearer: Bearer, rules: WeaponRules) -> "RangedProfile":
        reach, kind = profile.mode.range, profile.mode.type
        inches = {RangeKind.INCHES: reach.inches, RangeKind.UNLIMITED: rules.unlimited_range}
        if kind.name in ("Rapid Fire", "Pistol"):
            rate = rules.rapid_fire_rate if kind.name == "Rapid Fire" else 1
        elif kind.shots.kind in _BY_ATTACKS:
            rate = bearer.attacks
        else:
            rate = kind.shots.value
        return cls(profile, inches.get(reach.kind, _SHORT_RANGE), max(rate, 1), bearer)

    def increments(self, rules: WeaponRules) -> tuple[int, str]:
        count = max(1, math.ceil(self.inches / rules.increment))
        reach = f'{self.inches}"'
        if self.profile.mode.range.kind is not RangeKind.INCHES:
            reach = f"range {self.profile.mode.range.text} counts as {reach}"
        return count, f"{reach} ({counted(count, 'increment')})"

    @property
    def rate_words(self) -> str:
        return f"rate of fire {self.rate}"


def ranged_values(
    shot: RangedProfile, category: Category, rules: RuleSet, trace: Trace
) -> WeaponValues:
    profile = shot.profile
    by_category = {Category.SMALL_ARM: _small_arm, Category.SUPPORT: _support}
    values = by_category.get(category, _heavy)(shot, rules.weapons, trace)
    lost = next((line.lost_steps for line in trace.lines if line.key == "firepower_die"), 0)
    values["further_dice"] = further_dice(Die.D12 + 2 * lost, rules.game, trace)
    if category is not Category.SMALL_ARM and not values["further_dice"]:
        values["further_dice"] = _dice_for_shots(shot, rules.weapons, trace)
    if profile.blast >= LARGE_BLAST and "firepower_die" in values:
        count = min(values.get("weapon_class", 1), rules.weapons.large_blast_dice)
        dice = (values["firepower_die"],) * count
        origin = rules.weapons.origin(DEFAULT, "large_blast_dice")
        values["blast_dice"] = trace.settle("blast_dice", "a large blast at infantry", dice, origin)
    values["close_only"] = _close_only(shot, category, rules.weapons, trace)
    values["harms_armour"] = settle_harms_armour(profile, rules, trace)
    if (harms := values["harms_armour"]) and harms < HEAVIEST_ARMOUR:
        values["harms_class"] = rules.vehicles.armour_class(harms + 1) - 1
    values["ap"] = settle_ap(profile, rules, trace)
    values["max_range"] = settle_max_range(profile, rules, trace)
    return values


def _dice_for_shots(shot: RangedProfile, rules: WeaponRules, trace: Trace) -> tuple[Die, ...]:
    """Buy further dice with many shots, since the article gives two and twenty the same step."""
    count = (
        min((shot.rate - 1) // rules.shots_a_die, rules.most_shots_dice) if rules.shots_a_die else 0
    )
    if not count or trace.is_set("firepower_die"):
        return ()
    origin = rules.origin(DEFAULT, "shots_a_die", "shots_die", "most_shots_dice")
    return trace.settle("further_dice", shot.rate_words, (rules.shots_die,) * count, origin)


def further_dice(points: float, rules: GameRules, trace: Trace) -> tuple[Die, ...]:
    """A step past d12 is 2 points. A die that the player set is rolled alone."""
    dice = rules.further_firepower_dice(points)
    if not dice or trace.is_set("firepower_die"):
        return ()
    return trace.settle("further_dice", f"{points - Die.D12:g} points past d12", dice, Origin.RULES)


def settle_category(shot: RangedProfile, rules: WeaponRules, trace: Trace) -> Category:
    category, why = _category(shot, rules)
    before = "".join(f"{each}; " for each in shot.profile.mode.restated)
    settings = (
        *("heavy_strength", "support_strength"),
        *("support_rate", "support_range", "support_rate_strength"),
    )
    return trace.settle("category", before + why, category, rules.origin(DEFAULT, *settings))


def _category(shot: RangedProfile, rules: WeaponRules) -> tuple[Category, str]:
    profile, kind = shot.profile, shot.profile.mode.type.name
    strength, heavy = profile.strength or 0, kind == "Heavy"
    sustained = shot.rate >= rules.support_rate
    strong = strength >= rules.support_rate_strength and shot.inches > rules.close_support
    lines = (
        (kind == "Pistol", Category.SMALL_ARM, "a pistol"),
        (Trait.SNIPER in profile.traits, Category.SUPPORT, "a sniper weapon"),
        (kind in ("Ordnance", "Primary Weapon"), Category.HEAVY, kind),
        (heavy and strength >= rules.heavy_strength, Category.HEAVY, f"Heavy with S {strength}"),
        (heavy and profile.blast, Category.HEAVY, "Heavy with a blast"),
        (heavy, Category.SUPPORT, f"Heavy, but under S {rules.heavy_strength}"),
        (strength >= rules.support_strength, Category.SUPPORT, f"S {strength}"),
        (profile.blast, Category.SUPPORT, "a blast"),
        (profile.template, Category.SUPPORT, "a template"),
        (
            sustained and shot.inches >= rules.support_range,
            Category.SUPPORT,
            f'{shot.rate_words} at {shot.inches}"',
        ),
        (sustained and strong, Category.SUPPORT, f"{shot.rate_words} with S {strength}"),
    )
    fitting = ((category, why) for fits, category, why in lines if fits)
    return next(fitting, (Category.SMALL_ARM, "nothing makes it a support weapon"))


def _small_arm(shot: RangedProfile, rules: WeaponRules, trace: Trace) -> WeaponValues:
    origins = [rules.origin(ARTICLE, "increment", "rapid_fire_rate", "firepower_by")]
    by_shots = rules.firepower_by == "shots"
    firepower: float
    firepower, why = (shot.rate, shot.rate_words) if by_shots else shot.increments(rules)
    if shot.rate >= 2 and not by_shots:
        firepower, why = firepower + 1, f"{why}, +1 {shot.rate_words}"
    if Trait.TWIN_LINKED in shot.profile.traits:
        firepower, why = firepower + 1, f"{why}, +1 twin-linked"
        origins.append(DEFAULT)
    if by_shots and rules.firepower_a_shot != 1:
        firepower, why = (
            firepower * rules.firepower_a_shot,
            f"{why}, times {rules.firepower_a_shot:g}",
        )
    values: WeaponValues = {
        "firepower": trace.settle("firepower", why, firepower, *origins),
        "impact": trace.settle_die("impact", _pierced(shot.profile, rules)),
        "light": True,
    }
    on_armour = _on_armour(shot.profile, rules)
    differs = on_armour.die != shot.profile.on_flesh(rules).die or shot.profile.multiplier > 1
    if differs or trace.is_set("impact_vs_armour"):
        values["impact_vs_armour"] = _settle_impact(trace, on_armour, shot.profile.multiplier)
    return values


def _support(shot: RangedProfile, rules: WeaponRules, trace: Trace) -> WeaponValues:
    profile = shot.profile
    on_armour = _on_armour(profile, rules)
    if profile.strength is not None:
        ap = profile.ap or 7
        steps = (ap <= rules.good_ap) - (ap >= rules.poor_ap)
        why = restated(profile.mode.ap) + (f"AP {ap}" if profile.ap else "no AP")
        on_armour.step(steps, why, rules.origin(ARTICLE, "good_ap", "poor_ap"))
    return {
        "firepower_die": trace.settle_die("firepower_die", _firepower(shot, rules)),
        "impact": trace.settle_die("impact", _on_infantry(profile, rules)),
        "impact_vs_armour": _settle_impact(trace, on_armour, profile.multiplier),
        "light": (profile.strength or 0) < rules.anti_armour_strength
        and not trace.is_set("impact_vs_armour"),
    }


def _heavy(shot: RangedProfile, rules: WeaponRules, trace: Trace) -> WeaponValues:
    profile = shot.profile
    weapon_class = 1 + rules.class_from.rung(profile.strength or 0)
    origin = rules.origin(DEFAULT, "class_from")
    weapon_class = trace.settle("weapon_class", profile.strength_words, weapon_class, origin)
    on_infantry = _on_infantry(profile, rules)
    if weapon_class >= 2 and not (profile.blast or profile.template):
        origin = rules.origin(ARTICLE, "anti_armour_impact")
        on_infantry = SteppedDie(
            rules.anti_armour_impact, f"class {weapon_class} on infantry", origin
        )
    on_armour, multiplier = _on_armour(profile, rules), profile.multiplier
    if rules.class_multiplies_impact:
        multiplier = max(multiplier, weapon_class)
        on_armour.origins.append(rules.origin(DEFAULT, "class_multiplies_impact"))
    fire_control = trace.unless_set("fire_control", rules.fire_control)
    firepower = _fire_control(shot, rules) if fire_control else _firepower(shot, rules)
    return {
        "weapon_class": weapon_class,
        "fire_control": fire_control,
        "firepower_die": trace.settle_die("firepower_die", firepower),
        "impact": trace.settle_die("impact", on_infantry),
        "impact_vs_armour": _settle_impact(trace, on_armour, multiplier),
    }


def _firepower(shot: RangedProfile, rules: WeaponRules) -> SteppedDie:
    profile = shot.profile
    by_shots = rules.firepower_by == "shots"
    count, why = (shot.rate, shot.rate_words) if by_shots else shot.increments(rules)
    origin = rules.origin(ARTICLE, "increment", "firepower_by")
    steps = SteppedDie(Die.D4, "the first shot" if by_shots else "the first increment", origin)
    steps.step(count - 1, f"for {why}", origin)
    large = profile.blast >= LARGE_BLAST
    for applies, setting, reason, origin in (
        (shot.rate >= 2 and not by_shots, "rate_steps", shot.rate_words, ARTICLE),
        (Trait.TWIN_LINKED in profile.traits, "twin_linked_steps", "twin-linked", ARTICLE),
        (profile.blast and not large, "blast_steps", "blast", ARTICLE),
        (large, "large_blast_steps", "large blast", ARTICLE),
        (profile.template, "template_steps", "template", DEFAULT),
    ):
        if applies:
            steps.step(getattr(rules, setting), reason, rules.origin(origin, setting))
    return steps


def _fire_control(shot: RangedProfile, rules: WeaponRules) -> SteppedDie:
    die = Die.D6.shift(rules.fire_control_from.rung(shot.bearer.bs))
    origin = rules.origin(DEFAULT, "fire_control_from")
    return SteppedDie(die, f"fire control from BS {shot.bearer.bs}", origin)


def _on_infantry(profile: WeaponProfile, rules: WeaponRules) -> SteppedDie:
    steps = rules.blast_impact_steps if profile.blast else 0
    origin = rules.origin(ARTICLE, "blast_impact_steps")
    return _pierced(profile, rules).step(steps, "blast", origin)


def _pierced(profile: WeaponProfile, rules: WeaponRules) -> SteppedDie:
    pierces = profile.ap is not None and profile.ap <= rules.piercing_ap
    return profile.on_flesh(rules).step(pierces, f"AP {profile.ap}", Origin.RULES)


def _on_armour(profile: WeaponProfile, rules: WeaponRules) -> SteppedDie:
    if rules.armour_strength_from is None or profile.strength is None:
        return profile.on_armour(rules)
    die = Die.D4.shift(rules.armour_strength_from.rung(profile.strength))
    return SteppedDie(die, f"{profile.strength_words} against armour", Origin.RULES)


def _settle_impact(trace: Trace, steps: SteppedDie, multiplier: int) -> Impact:
    impact = Impact(steps.die, multiplier)
    why = f"{steps}, times {multiplier}" if multiplier > 1 else str(steps)
    return trace.settle("impact_vs_armour", why, impact, *steps.origins, lost=steps.lost)


def _close_only(shot: RangedProfile, category: Category, rules: WeaponRules, trace: Trace) -> bool:
    longest = rules.close_small_arms if category is Category.SMALL_ARM else rules.close_support
    if shot.profile.mode.type.name == "Pistol":
        why = "a pistol"
    elif shot.profile.template:
        why = "a template"
    elif shot.inches <= longest:
        why = f'a range of {shot.inches}"'
    else:
        return trace.unless_set("close_only", False)
    origin = rules.origin(DEFAULT, "close_small_arms", "close_support")
    return trace.settle("close_only", why, True, ARTICLE, origin)


POWER_WEAPON_AP = 2


def convert_gear(gear: wh40k.Gear, bearer: Bearer, context: UnitContext) -> tuple[Weapon, ...]:
    """Convert each mode. Equipment has none, and nor has a profile with no Strength."""
    if context.overrides:
        return _convert(gear, bearer, context)
    key = (gear.name, gear.kind, gear.modes, _as_it_matters(bearer, gear, context.rules))
    if key not in context.converted:
        context.converted[key] = _convert(gear, bearer, context)
    return context.converted[key]


def _as_it_matters(bearer: Bearer, gear: wh40k.Gear, rules: RuleSet) -> Bearer:
    """Blank what these modes do not draw on, so that most guns are converted once for everyone."""
    has_own_strength = all(each.strength.known for each in gear.modes)
    has_own_shots = all(each.type.shots.kind not in _BY_ATTACKS for each in gear.modes)
    return Bearer(
        strength=0 if has_own_strength else bearer.strength,
        attacks=0 if has_own_shots else bearer.attacks,
        bs=bearer.bs if rules.weapons.fire_control else 0,
    )


def strength_warnings(
    gear: wh40k.Gear, context: UnitContext, span: Span | None
) -> tuple[Diagnostic, ...]:
    """Warn of an S X that neither poison nor an override explains."""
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


def _convert(gear: wh40k.Gear, bearer: Bearer, context: UnitContext) -> tuple[Weapon, ...]:
    weapons = []
    for mode in gear.modes:
        profile = read_profile(gear.name, mode, bearer, context.glossary)
        trace = context.trace(gear.label(mode), gear.name)
        if profile.harmless and not trace.is_set("impact"):
            continue
        shot = RangedProfile.of(profile, bearer, context.rules.weapons)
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
    return _with_combi_shot(gear, weapons, context.glossary.describe("One RangedProfile"))


def _is_long(shot: RangedProfile, rules: RuleSet) -> bool:
    by_quality = rules.game.fire.band == "quality"
    return by_quality and shot.inches >= rules.weapons.long_range > 0


def _values(shot: RangedProfile, category: Category, rules: RuleSet, trace: Trace) -> WeaponValues:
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
    why = "the same as its damage" if trace.is_set(key) else str(on_armour)
    against = Impact(die if trace.is_set(key) else on_armour.die, profile.multiplier)
    harms = settle_harms_armour(profile, rules, trace)
    weak = harms is not None and harms < LIGHTEST_ARMOUR
    weak = weak or not (rules.weapons.armour_needs_strength or profile.strength)
    ap = POWER_WEAPON_AP if Trait.IGNORES_ARMOUR in profile.traits else profile.ap
    return {
        "impact": die,
        "impact_vs_armour": None
        if weak and not trace.is_set("impact_vs_armour")
        else trace.settle("impact_vs_armour", why, against, *on_armour.origins),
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
