"""The 40K numbers that a rule set can carry over to a gun: its AP, range and reach into armour."""

from converter.mapping.cells import restated
from converter.mapping.trace import DEFAULT, Trace
from converter.mapping.weapon_profile import WeaponProfile
from converter.rules.conversion import HEAVIEST_ARMOUR
from converter.rules.ruleset import RuleSet
from converter.rules.special import Trait
from converter.stargrunt import Effect, Origin
from converter.wh40k import RangeKind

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
