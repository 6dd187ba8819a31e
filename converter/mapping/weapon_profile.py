"""Read a weapon's 40K profile for the facts that the conversion uses."""

import re
from dataclasses import dataclass

from converter.common.names import fold, stems
from converter.mapping.context import Bearer, restated
from converter.mapping.trace import ARTICLE, DEFAULT, SteppedDie
from converter.rules.conversion import WeaponRules
from converter.rules.special import Glossary, Trait
from converter.stargrunt import LARGE_BLAST, Die, Effect, Rule
from converter.wh40k import CellKind, Mode, RangeKind

STRENGTH_D = 11
_THROWN = {"grenade", "granada", "bomb", "stikkbomb", "meltabomb", "charge", "mine"}
_FIRED = {"launcher", "launcha", "harness", "gauntlet", "discharger", "gun", "pack", "chukka"}
_SNIPER_STRENGTH = 3
USUAL_POISON = 4
_BLAST_INCHES = {
    Trait.BLAST: 3,
    Trait.LARGE_BLAST: LARGE_BLAST,
    Trait.MASSIVE_BLAST: 7,
    Trait.APOCALYPTIC_BLAST: 10,
}


@dataclass(frozen=True)
class WeaponProfile:
    mode: Mode
    traits: frozenset[Trait]
    effects: frozenset[Effect]
    rules: tuple[Rule, ...]
    strength: int | None
    """This has the bearer's Strength filled in. It is `None` for S X, or for none."""
    strength_words: str
    poison: int | None
    """A poisoned, fleshbane or sniper weapon wounds on this roll."""
    thrown: bool
    blast: int
    """Its blast marker is this many inches across, or 0 if it has none."""

    @property
    def melee(self) -> bool:
        has_only_strength = self.mode.range.kind is RangeKind.BLANK and not self.mode.type.name
        fixed_strength = has_only_strength and self.mode.strength.known and not self.blast
        return not self.thrown and (self.mode.is_melee or (fixed_strength and not self.template))

    @property
    def strength_on_armour(self) -> int:
        return self.strength or _SNIPER_STRENGTH * (Trait.SNIPER in self.traits)

    @property
    def harmless(self) -> bool:
        """Tell whether it has a profile but no Strength, as a markerlight does."""
        return self.mode.strength.kind is CellKind.BLANK and not self.melee and not self.poison

    @property
    def template(self) -> bool:
        return Trait.TEMPLATE in self.traits

    @property
    def ap(self) -> int | None:
        return self.mode.ap.value if self.mode.ap.known and self.mode.ap.value > 0 else None

    @property
    def multiplier(self) -> int:
        """Give what multiplies its impact on armour: two for S 10, and three for D."""
        return max(1, (self.strength or 0) - 8)

    def on_armour(self, rules: WeaponRules) -> SteppedDie:
        if self.strength is None:
            return SteppedDie(Die.D4, f"{self.strength_words} against armour", DEFAULT)
        origin = rules.origin(ARTICLE if 2 <= self.strength <= 9 else DEFAULT, "strength_from")
        return SteppedDie(rules.strength_die(self.strength), self.strength_words, origin)

    def on_flesh(self, rules: WeaponRules) -> SteppedDie:
        """Give the strength die or, where that is better, the poison's."""
        by_strength = self.on_armour(rules)
        poison = rules.strongly_poisoned if self.poison == 2 else rules.poisoned
        if self.strength is not None and (not self.poison or by_strength.die >= poison):
            return by_strength
        cause = "sniper" if Trait.SNIPER in self.traits else "poisoned"
        why = f"{self.strength_words}, {cause}" if self.poison else self.strength_words
        return SteppedDie(poison, why, rules.origin(DEFAULT, "poisoned", "strongly_poisoned"))


def read_profile(
    name: str, mode: Mode, bearer: Bearer, glossary: Glossary, *more_rules: str
) -> WeaponProfile:
    glossary = glossary.of_edition(mode.damage is not None or mode.attacks is not None)
    written = [*_written_rules(name, mode, glossary), *more_rules]
    found = {each: glossary.find(each) for each in written}
    traits = {trait for rules in found.values() for rule in rules for trait in rule.traits}
    stated = max(map(_blast_inches, written), default=0)
    markers = [size for trait, size in _BLAST_INCHES.items() if trait in traits or size <= stated]
    strength, words = _strength(mode, bearer)
    return WeaponProfile(
        mode=mode,
        traits=frozenset(traits),
        effects=frozenset(e for rules in found.values() for rule in rules for e in rule.effects),
        rules=tuple(glossary.describe(each) for each in written),
        strength=strength,
        strength_words=restated(mode.strength) + words,
        poison=_poison(traits, written),
        thrown=_thrown(name, mode),
        blast=max(markers, default=0),
    )


def _written_rules(name: str, mode: Mode, glossary: Glossary) -> list[str]:
    """List the rules in its type, and those that its name, range or type implies."""
    written = list(dict.fromkeys(mode.type.rules))
    implied = {
        "Rapid Fire": mode.type.name == "Rapid Fire",
        "Template": mode.range.kind is RangeKind.TEMPLATE,
        "Twin-linked": "twin linked" in fold(name) and mode.damage is None,
    }
    present = {rule.name for each in written for rule in glossary.find(each)}
    return written + [rule for rule, holds in implied.items() if holds and rule not in present]


def _poison(traits: set[Trait], written: list[str]) -> int | None:
    if traits.isdisjoint({Trait.POISONED, Trait.FLESHBANE, Trait.SNIPER}):
        return None
    stated = (re.match(r"poison\D*([2-6])\b", fold(each)) for each in written)
    rolls = [int(each[1]) for each in stated if each]
    return 2 if Trait.FLESHBANE in traits else min(rolls, default=USUAL_POISON)


def _blast_inches(rule: str) -> int:
    size = re.search(r"\d{1,2}", rule) if "blast" in fold(rule) else None
    return int(size[0]) if size else 0


def _strength(mode: Mode, bearer: Bearer) -> tuple[int | None, str]:
    cell, user = mode.strength, bearer.strength
    if cell.kind is CellKind.DESTROYER:
        return STRENGTH_D, "S D"
    if cell.known:
        return min(cell.value, 10), f"S {cell.text}"
    if cell.kind is CellKind.PLUS:
        return min(user + cell.value, 10), f"S {user} {cell.value:+}"
    if cell.kind is CellKind.TIMES:
        return min(user * cell.value, 10), f"S {user} x{cell.value}"
    if cell.kind is CellKind.USER or mode.is_melee:
        return min(user, 10), f"the bearer's S {user}"
    return None, f"S {cell.text}"


def _thrown(name: str, mode: Mode) -> bool:
    if mode.type.name in ("Grenade", "Bomb"):
        return True
    words = set(stems(name))
    named_so = not words.isdisjoint(_THROWN) and words.isdisjoint(_FIRED)
    return named_so and mode.range.kind is not RangeKind.TEMPLATE and mode.range.inches <= 12
