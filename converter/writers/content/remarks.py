"""The words on a card: errors, powers, special rules, equipment and what was assumed."""

from collections.abc import Iterable, Iterator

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


def errors_table(unit: Unit) -> Table:
    errors = [each for each in unit.diagnostics if each.severity is Severity.ERROR]
    lines = dict.fromkeys(sentence(each.message) for each in errors)
    return prose("errors", "ERROR: check this card before you play", map(strong, lines))


def powers_table(unit: Unit) -> Table:
    title = "Psychic powers: pass a reaction test first"
    return prose("powers", title, (rule_line(power) for power in unit.powers))


def rules_table(unit: Unit, brief: bool) -> Table:
    """A line for each rule. A brief card gives names alone, and leaves the rest to the glossary."""
    if brief:
        lines = [plain(", ".join(rule.name for rule in unit.rules))]
    else:
        lines = [rule_line(rule) for rule in rules_in_play([unit]) if rule.text]
        lines.append(_names("No effect", (rule.name for rule in unit.rules if rule.text == "")))
        lines.append(_names(UNKNOWN_RULES, (rule.name for rule in unit.rules if rule.text is None)))
    kit = [
        item.name if item.count in (1, unit.figures) else counted_name(item.count, item.name)
        for item in unit.equipment
        if not item.unknown
    ]
    lines.append(_names("Equipment", kit))
    title = "Special rules: see the glossary" if brief and unit.rules else "Special rules"
    return prose("rules", title, filter(None, lines))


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
    return joined([strong(f"{label}:"), plain(listed)]) if listed else ()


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
