"""Work out a figure's armour die, its save, its power armour and its wound boxes."""

from collections.abc import Iterable

from converter import wh40k
from converter.mapping.context import amount, restated
from converter.mapping.trace import ARTICLE, DEFAULT, SteppedDie, Trace
from converter.rules.conversion import TroopRules
from converter.rules.ruleset import RuleSet
from converter.rules.special import SpecialRule
from converter.stargrunt import NO_SAVE, Die, Origin, PowerArmour, SaveBonus

_NO_SAVE = 7
_POWER_ARMOUR = {3: PowerArmour.LIGHT, 2: PowerArmour.HEAVY}


def best_save(profile: wh40k.Profile, special: Iterable[SpecialRule]) -> tuple[wh40k.Save, str]:
    """Return the save as equipment improves it, and the words that say which item did so."""
    save, why = profile.save or wh40k.Save(), ""
    for rule in special:
        if (rule.armour_save or _NO_SAVE) < (save.armour or _NO_SAVE):
            save, why = save.but(armour=rule.armour_save), f" with {rule.name}"
        if (rule.invulnerable_save or _NO_SAVE) < _better(save):
            save, why = save.but(invulnerable=rule.invulnerable_save), f" with {rule.name}"
    return save, why


def _better(save: wh40k.Save) -> int:
    return min(save.armour or _NO_SAVE, save.invulnerable or _NO_SAVE)


def armour_steps(
    profile: wh40k.Profile, save: wh40k.Save, why: str, rules: TroopRules
) -> SteppedDie:
    origin = rules.origin(ARTICLE, "armour")
    if _better(save) < (save.armour or _NO_SAVE):
        words, origin = f"invulnerable save {save.invulnerable}+", rules.origin(DEFAULT, "armour")
    else:
        words = f"Sv {save.armour}+" if save.armour else "no save"
    steps = SteppedDie(rules.armour.die(_better(save)), words + why, origin)
    toughness = amount(profile.toughness)
    if rules.toughness and toughness:
        change = min(max(toughness - rules.tough_above, 0), rules.most_tough_steps)
        change -= toughness < rules.frail_below
        origin = rules.origin(ARTICLE, "tough_above", "most_tough_steps", "frail_below")
        steps.step(change, f"for {restated(profile.toughness)}T {toughness}", origin)
    return steps


def settle_save(
    profile: wh40k.Profile, save: wh40k.Save, armour: Die, rules: RuleSet, trace: Trace
) -> SaveBonus:
    """Work out which AP pierces the better save, and what the figure then rolls."""
    fire, roll, key = rules.game.fire, _better(save), "armour_multiplier"
    pierced_by = 0 if roll in (save.invulnerable, _NO_SAVE) else roll
    if fire.has_saves and roll != _NO_SAVE:
        multiplier = max(fire.save_multiplier, fire.best_save_multiplier if roll <= 2 else 1)
        why = (
            f"Sv {roll}+, against fire worse than AP {roll}"
            if pierced_by
            else f"invulnerable save {roll}+, against any fire"
        )
        multiplier = trace.settle(key, why, multiplier, Origin.RULES)
    else:
        multiplier = trace.unless_set(key, 1)
        pierced_by = min(pierced_by, fire.armour_piercing)
    bare = armour_steps(profile, save.but(armour=None), "", rules.troops)
    if pierced_by and fire.armour_piercing and bare.die < armour:
        why = f"against AP {pierced_by} or better, {bare}"
        return SaveBonus(
            multiplier, pierced_by, trace.settle("pierced_armour", why, bare.die, DEFAULT)
        )
    return SaveBonus(multiplier, pierced_by * fire.has_saves) if multiplier > 1 else NO_SAVE


def settle_power_armour(save: wh40k.Save, trace: Trace) -> PowerArmour | None:
    if weight := _POWER_ARMOUR.get(save.armour or _NO_SAVE):
        return trace.settle("power_armour", f"Sv {save.armour}+", weight, ARTICLE, DEFAULT)
    return trace.unless_set("power_armour", None)


def settle_wounds(profile: wh40k.Profile, trace: Trace) -> int:
    wounds = amount(profile.wounds)
    why = f"{restated(profile.wounds)}W {wounds}"
    if profile.figures > 1:
        return trace.settle("wounds", f"a team with {why} is two figures", 1, DEFAULT)
    if wounds > 1 or (profile.wounds and profile.wounds.restated):
        return trace.settle("wounds", why, min(max(wounds, 1), 40), DEFAULT)
    return trace.unless_set("wounds", 1)


def gun_armour(die: Die) -> SteppedDie:
    return SteppedDie(die, "an artillery piece", DEFAULT)
