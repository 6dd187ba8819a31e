"""The 40K numbers that a rule set can carry over to a gun: its AP, range and reach into armour."""

from converter.mapping.cells import restated
from converter.mapping.trace import Trace
from converter.mapping.weapon_profile import WeaponProfile
from converter.rules.ruleset import RuleSet
from converter.rules.special import Trait
from converter.stargrunt import Effect, Origin
from converter.wh40k import RangeKind

TEMPLATE_INCHES = 8
_THICKEST_ARMOUR = 14


def settle_ap(profile: WeaponProfile, rules: RuleSet, trace: Trace) -> int | None:
    if not rules.game.fire.has_saves or profile.ap is None:
        return None
    why = f"{restated(profile.mode.ap)}it pierces a save of {max(profile.ap, 2)}+ or worse"
    return trace.record("ap", why, profile.ap, Origin.RULES)


def settle_max_range(profile: WeaponProfile, rules: RuleSet, trace: Trace) -> int | None:
    if not rules.game.fire.weapon_ranges:
        return None
    if profile.template:
        return trace.settle("max_range", "a template's length", TEMPLATE_INCHES, Origin.RULES)
    if profile.mode.range.kind is not RangeKind.INCHES or not profile.mode.range.inches:
        return trace.unless_set("max_range", None)
    return trace.settle("max_range", "its range in 40K", profile.mode.range.inches, Origin.RULES)


def settle_harms_class(profile: WeaponProfile, rules: RuleSet, trace: Trace) -> int | None:
    """The best class whose every armour value the weapon can at least glance in 40K."""
    if not rules.weapons.armour_needs_strength or Trait.HARMS_ANY_ARMOUR in profile.traits:
        return None
    # A melta weapon rolls a second d6, and a rending one a d3.
    extra = 6 if Effect.MELTA in profile.effects else 3 * (Trait.RENDING in profile.traits)
    best = (profile.strength or 0) + 6 + extra
    if best >= _THICKEST_ARMOUR or (Effect.LANCE in profile.effects and best >= 12):
        return None
    reached = rules.vehicles.armour_class(best + 1) - 1
    why = f"{profile.strength_words} glances armour {best} at best"
    return trace.record("harms_class", why, reached, Origin.RULES)
