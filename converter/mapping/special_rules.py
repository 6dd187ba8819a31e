"""Gather the special rules of a card: those listed, and those that types and gear bring."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from converter import wh40k
from converter.common.diagnostics import Diagnostic, note, warning
from converter.common.names import counted, distinct, name_key, some_of
from converter.mapping.context import UnitContext
from converter.rules.special import Glossary, SpecialRule, Trait
from converter.stargrunt import Effect, Rule, Unit


@dataclass(frozen=True)
class UnitRules:
    shared: tuple[SpecialRule, ...]
    """These hold for the unit as a whole."""
    lines: tuple[Rule, ...]
    powers: tuple[Rule, ...]

    @property
    def effects(self) -> frozenset[Effect]:
        return frozenset(effect for rule in self.shared for effect in rule.effects)

    def has(self, trait: Trait) -> bool:
        return any(trait in rule.traits for rule in self.shared)


def model_rules(unit: wh40k.Unit, group: wh40k.Group, glossary: Glossary) -> list[SpecialRule]:
    """List the rules that one model has by its type and its equipment."""
    by_type = [
        rule for name in (*group.profile.types, *unit.types) for rule in glossary.in_type(name)
    ]
    items = (gear for gear in group.wargear if gear.kind is wh40k.GearKind.EQUIPMENT)
    found = ((gear.name, glossary.exact(gear.name)) for gear in items)
    # The card names the item that the player knows, not the entry that it shares with others.
    return by_type + [rule.but(name=name) for name, rule in found if rule]


def unit_rules(unit: wh40k.Unit, groups: Sequence[wh40k.Group], context: UnitContext) -> UnitRules:
    glossary = context.glossary
    listed = [rule for name in unit.special_rules for rule in glossary.find(name)]
    holders: Counter[SpecialRule] = Counter()
    for group in groups:
        holders.update(dict.fromkeys(model_rules(unit, group, glossary), group.count))
    models = sum(group.count for group in groups)
    # One jump pack does not lift a squad, but one medic treats all of it.
    shared = [r for r, count in holders.items() if 2 * count > models or Effect.MEDIC in r.effects]
    powers = _powers(groups, glossary)
    psyker = glossary.find("Psyker") if powers else ()
    # A minority's move or effect would mislead as a line about the whole unit.
    personal = [r for r in holders if r not in shared and r.move is None and not r.effects]
    implied = [rule for rule in (*shared, *personal, *psyker) if rule.text and rule not in listed]
    lines = [glossary.describe(name) for name in unit.special_rules]
    # Jump Infantry with jump packs need the line once.
    said = {rule.line for rule in listed}
    for rule in implied:
        if rule.line not in said:
            lines.append(Rule(name=rule.name, text=rule.line, counted=rule.counted))
        if rule.move is not None or rule.effects:
            said.add(rule.line)
    lines = [_as_played(line, context) for line in lines]
    return UnitRules((*listed, *shared, *psyker), _distinct(lines), powers)


def _as_played(line: Rule, context: UnitContext) -> Rule:
    """Say on the card where the rule set lets stealth work in cover only."""
    stealthy = any(Effect.STEALTH in rule.effects for rule in context.glossary.find(line.name))
    if line.text and stealthy and context.rules.game.fire.stealth_needs_cover:
        return line.but(text=f"{line.text.removesuffix('.')}, in cover only.")
    return line


def with_own_abilities(card: Unit) -> Unit:
    """Set apart the rules with no entry, in an edition that gives each unit some of its own."""
    every = (*card.rules, *(rule for weapon in card.weapons for rule in weapon.rules))
    names = distinct(rule.name for rule in every if rule.text is None)
    return card.but(rules=tuple(e for e in card.rules if e.text is not None), abilities=names)


def note_on_abilities(cards: Iterable[Unit]) -> Iterator[Diagnostic]:
    if names := distinct(name for card in cards for name in card.abilities):
        own = counted(len(names), "ability is a unit's own", "abilities are units' own")
        message = f"{own}, and on the cards by name only: {some_of(names, 3)}"
        yield note("own-abilities", message, hint="agree on any that matter, or use a rules file")


def unknown_rules(units: Iterable[Unit], glossary: Glossary) -> Iterator[tuple[int, Diagnostic]]:
    """Warn once of each rule with no entry, with the index of the first card that has it."""
    reported = set()
    for index, unit in enumerate(units):
        for rule in (*unit.rules, *(rule for weapon in unit.weapons for rule in weapon.rules)):
            is_unknown = rule.text is None and rule.name not in unit.abilities
            if is_unknown and name_key(rule.name) not in reported:
                reported.add(name_key(rule.name))
                # A slip of the keys is likely only in a file that somebody typed.
                slip = glossary.hint(rule.name) if unit.span and unit.span.text else None
                hint = slip or "it stays on the card by name; a rules file can give it a line"
                message = f"the special rule {rule.name} has no Stargrunt meaning yet"
                yield index, warning("unknown-rule", message, unit.span, hint)


def _powers(groups: Iterable[wh40k.Group], glossary: Glossary) -> tuple[Rule, ...]:
    gear = (each for group in groups for each in group.wargear)
    return _distinct(glossary.describe(g.name) for g in gear if g.kind is wh40k.GearKind.POWER)


def _distinct(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    return distinct(rules, lambda rule: rule.name)
