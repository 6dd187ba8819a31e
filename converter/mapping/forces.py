"""Convert a whole codex or army. One bad unit does not cost the others."""

import random
from dataclasses import replace
from typing import Any

from converter import wh40k
from converter.common import limits
from converter.common.diagnostics import Diagnostic, InputError, Skipped, warning
from converter.common.memo import Memo
from converter.common.names import did_you_mean, stems
from converter.mapping.context import Bearer, UnitContext
from converter.mapping.organisation import organise
from converter.mapping.overrides import Overrides, key_of
from converter.mapping.special_rules import unknown_rules, with_own_abilities
from converter.mapping.trace import DEFAULT, Trace
from converter.mapping.troops import Variation
from converter.mapping.units import ForceDefaults, convert_unit
from converter.mapping.weapons import convert_gear, strength_warnings
from converter.rules.ruleset import RuleSet
from converter.rules.special import Glossary, Trait
from converter.stargrunt import Fatigue, Force, Formation, Motivation, Unit

_DEFAULT_KEYS = ("motivation", "fatigue", "leaders")
_CONVERTED = Memo[tuple[list[Unit], Overrides]](200)


def convert_force(force: wh40k.Force, rules: RuleSet) -> tuple[Force, list[Diagnostic]]:
    """Convert a force on the 2008 scale. Return it with the problems that are on no card."""
    limits.UNITS.check(len(force.units), force.span)
    # A force's motivation is its units' starting point, not an exception to mark on each card.
    general = [o for o in force.overrides if key_of(o.key) in _DEFAULT_KEYS and not o.target]
    choices = Overrides(general)
    overrides = Overrides(each for each in force.overrides if each not in general)
    context = UnitContext(rules, Glossary(rules.special_rules), overrides)
    cards, skipped, problems = _cards(force, _force_defaults(choices, rules), context)
    for index, card in enumerate(cards):
        edition = force.units[card.source].edition or force.edition or ""
        if card.approximate or edition.startswith("heresy"):
            cards[index] = with_own_abilities(card)
    for index, problem in unknown_rules(list(cards), context.glossary):
        found = (*cards[index].diagnostics, problem.but(unit=cards[index].name))
        cards[index] = cards[index].but(diagnostics=found)
    units = tuple(cards)
    formations: tuple[Formation, ...] = ()
    if force.kind == "army":
        units, formations = organise(cards, force.units, rules.troops.platoon_size)
        units = _with_leaders_attached(units, context.glossary)
    units = _with_photos(units, force, problems)
    badges = [each.url for each in force.pictures if each.unit is None and each.url]
    armoury = [mode for gear in force.armoury for mode in convert_gear(gear, Bearer(), context)]
    if not force.units:
        problems += [w for g in force.armoury for w in strength_warnings(g, context, force.span)]
    converted = Force(
        name=force.name,
        kind=force.kind,
        edition=force.edition or "5",
        units=units,
        formations=formations,
        armoury=tuple(armoury),
        accent=force.accent,
        badge=badges[-1] if badges else None,
        skipped=(*force.skipped, *skipped),
        span=force.span,
    )
    return converted, [*problems, *choices.problems(), *overrides.problems()]


def _with_leaders_attached(units: tuple[Unit, ...], glossary: Glossary) -> tuple[Unit, ...]:
    """Have a character such as a commissar lend leadership and motivation to the squad he joins."""
    by_id = {unit.id: unit for unit in units}
    for leader in units:
        rules = (rule for line in leader.rules for rule in glossary.find(line.name))
        if leader.attached_to and any(Trait.LEADS in rule.traits for rule in rules):
            squad = by_id[leader.attached_to]
            lent = {
                "leadership": min(squad.leadership, leader.leadership),
                "motivation": max(squad.motivation, leader.motivation, key=list(Motivation).index),
            }
            lent = {key: value for key, value in lent.items() if key not in squad.overridden}
            trace = Trace(Overrides(()))
            trace.lines = [line for line in squad.working if line.key not in lent]
            for key, value in lent.items():
                trace.record(key, f"the better of its own and {leader.name}'s", value, DEFAULT)
            by_id[squad.id] = squad.but(**lent, working=trace.working)
    return tuple(by_id.values())


def _with_photos(
    units: tuple[Unit, ...], force: wh40k.Force, problems: list[Diagnostic]
) -> tuple[Unit, ...]:
    """Give each photo to the cards that it names, by callsign or by some words of their name."""
    photos = [each for each in force.pictures if each.unit and each.url]
    if not photos:
        return units
    unused, result = dict.fromkeys(photos), []
    for unit in units:
        listed = force.units[unit.source]
        names = (unit.callsign, listed.callsign, unit.name, listed.name, *listed.aliases)
        # A callsign counts for more than a name, and a whole name for more than a part of it.
        fitting = {
            photo: (rank, len(set(stems(name)) - set(stems(photo.unit or ""))))
            for rank, name in reversed(list(enumerate(names)))
            for photo in photos
            if name and set(stems(photo.unit or "")) <= set(stems(name))
        }
        best = min(fitting, key=fitting.__getitem__, default=None)
        result.append(unit.but(photo=best.url) if best else unit)
        unused = {each: None for each in unused if each not in fitting}
    for each in unused:
        hint = did_you_mean(each.unit or "", (unit.callsign or unit.name for unit in units))
        message = f"{each.file} is left off the cards: no unit is called {each.unit}"
        problems.append(warning("bad-picture", message, each.span, hint))
    return tuple(result)


def _force_defaults(choices: Overrides, rules: RuleSet) -> ForceDefaults:
    def chosen(key: str, usual: Any) -> Any:
        setting = choices.find(key, [""])
        return setting.value if setting else usual

    return ForceDefaults(
        motivation=chosen("motivation", rules.troops.motivation),
        fatigue=chosen("fatigue", Fatigue.FRESH),
        leaders=chosen("leaders", rules.troops.leaders),
        variation=Variation(),
    )


def _cards(
    force: wh40k.Force, defaults: ForceDefaults, context: UnitContext
) -> tuple[list[Unit], list[Skipped], list[Diagnostic]]:
    cards: list[Unit] = []
    skipped: list[Skipped] = []
    problems: list[Diagnostic] = []
    dice = random.Random(force.vary_seed)
    for index, unit in enumerate(force.units):
        if force.vary_seed is not None:
            defaults = replace(defaults, variation=Variation(_d6(dice), _d6(dice)))
        try:
            cards += [card.but(source=index) for card in _converted(unit, force, defaults, context)]
        except InputError as failure:
            reason = failure.diagnostic.message
            skipped.append(Skipped(name=unit.name, reason=reason, span=unit.span))
            problems += [d.but(unit=unit.name) for d in (*unit.diagnostics, *failure.diagnostics)]
        limits.UNITS.check(len(cards), force.span)
    return cards, skipped, problems


def _converted(
    unit: wh40k.Unit, force: wh40k.Force, defaults: ForceDefaults, context: UnitContext
) -> list[Unit]:
    """Convert a unit, or recall its cards: an edit to an army leaves most units as they were."""
    if force.kind != "army":
        return convert_unit(unit, defaults, context)

    def convert() -> tuple[list[Unit], Overrides]:
        overrides = Overrides(context.overrides.written)
        return convert_unit(unit, defaults, replace(context, overrides=overrides)), overrides

    def moved(card: Unit) -> Unit:
        problems = (e.but(span=unit.span) if e.span == card.span else e for e in card.diagnostics)
        return card.but(span=unit.span, diagnostics=tuple(problems))

    key = (unit.but(span=None), defaults, context.overrides.written, context.rules, force.edition)
    cards, overrides = _CONVERTED.get(key, convert)
    context.overrides.note_use_of(overrides)
    return [*map(moved, cards)]


def _d6(dice: random.Random) -> int:
    # Only random() is promised to give the same numbers for a seed in every version of Python.
    return int(dice.random() * 6) + 1
