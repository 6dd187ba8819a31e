"""The words on a card: errors, powers, special rules, equipment and what was assumed."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto

from converter.common.diagnostics import Severity
from converter.stargrunt import Force, Rule, Unit
from converter.writers.content.tables import (
    OVERRIDE_MARK,
    Cell,
    Table,
    joined,
    plain,
    prose,
    quiet,
    strong,
)
from converter.writers.content.weapons import counted_name

UNKNOWN_RULES = "No Stargrunt rule"
# A weapon's rule that says this needs no more than its name at the table.
_COUNTED = "already counted"


class Wording(Enum):
    """How a card gives its special rules, from the longest way to the shortest."""

    FULL = auto()  # a line each
    RUN_IN = auto()  # in one paragraph
    NAMES = auto()  # the glossary has the rest


def errors_table(unit: Unit) -> Table:
    errors = [each for each in unit.diagnostics if each.severity is Severity.ERROR]
    lines = dict.fromkeys(sentence(each.message) for each in errors)
    return prose("errors", "ERROR: check this card before you play", map(strong, lines))


def powers_table(unit: Unit) -> Table:
    title = "Psychic powers: pass a reaction test first"
    return prose("powers", title, (rule_line(power) for power in unit.powers))


def rules_table(unit: Unit, wording: Wording) -> Table:
    if wording is Wording.NAMES:
        lines = [_names("See the glossary", (rule.name for rule in unit.rules))]
    else:
        told = [rule for rule in rules_in_play([unit]) if rule.text]
        if wording is Wording.RUN_IN:
            told = [
                rule for rule in told if rule in unit.rules or _COUNTED not in (rule.text or "")
            ]
        lines = [rule_line(rule) for rule in told]
        lines.append(_names("No effect", (rule.name for rule in unit.rules if rule.text == "")))
        lines.append(_names(UNKNOWN_RULES, (rule.name for rule in unit.rules if rule.text is None)))
    kit = [
        item.name if item.count in (1, unit.figures) else counted_name(item.count, item.name)
        for item in unit.equipment
        if not item.unknown
    ]
    lines = [line for line in (_encumbrance(unit), *lines, _names("Equipment", kit)) if line]
    if lines and wording is not Wording.FULL:
        lines = [joined(lines)]
    return prose("rules", "Special rules", lines)


def _encumbrance(unit: Unit) -> Cell:
    slowed = f'{unit.encumbered_move}", {unit.encumbered_move_die}'
    if not unit.encumbered:
        return ()
    return rule_line(Rule(name="Encumbered", text=f"Moves {slowed} with its heavy weapons."))


def rules_in_play(units: Iterable[Unit]) -> list[Rule]:
    """The units' rules and those of their weapons, each once."""
    found: dict[Rule, None] = {}
    for unit in units:
        weapons = (*unit.weapons, *(mode for item in unit.equipment for mode in item.modes))
        found |= dict.fromkeys([*unit.rules, *(rule for each in weapons for rule in each.rules)])
    return list(found)


def rule_line(rule: Rule) -> Cell:
    return joined([strong(f"{rule.name}:" if rule.text else rule.name), plain(rule.text or "")])


def notes_table(unit: Unit, force: Force, first: Iterable[str] = ()) -> Table:
    notes = [*first, *_companions(unit, force), *map(sentence, unit.notes)]
    if unit.approximate:
        notes.append("Approximate: restated from a later edition.")
    if changed := list(_overridden(unit)):
        notes.append(f"{OVERRIDE_MARK} Overridden: {', '.join(changed)}.")
    return prose("notes", "", [quiet(" ".join(notes))] if notes else [])


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def _names(label: str, names: Iterable[str]) -> Cell:
    listed = ", ".join(dict.fromkeys(names))
    return joined([strong(f"{label}:"), plain(f"{listed}.")]) if listed else ()


def _companions(unit: Unit, force: Force) -> Iterator[str]:
    for other in force.units if unit.id else ():
        links = {
            "Attached to": unit.attached_to == other.id,
            "Rides in": unit.rides_in == other.id,
            "Joined by": other.attached_to == unit.id,
            "Carries": other.rides_in == unit.id,
        }
        yield from (f"{how} {other.id} {other.name}." for how, holds in links.items() if holds)


def _overridden(unit: Unit) -> Iterator[str]:
    owners = [("", unit), *((each.label, each) for each in unit.weapons)]
    owners += [(each.name, each) for each in unit.roster]
    names = (
        f"{name} {key.replace('_', ' ')}".strip()
        for name, owner in owners
        for key in sorted(owner.overridden - (unit.overridden if owner in unit.roster else set()))
    )
    yield from dict.fromkeys(names)
