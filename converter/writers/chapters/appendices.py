"""Makes the pages for what the cards leave out: the glossary, and what was not converted."""

from collections.abc import Iterable, Iterator

from converter.common.diagnostics import Diagnostic, Span
from converter.common.names import distinct, fold, name_key
from converter.stargrunt import Force, Rule, Unit
from converter.writers.chapters import Chapter
from converter.writers.content import remarks
from converter.writers.content.tables import Cell, Row, Table, head, joined, plain, prose, strong
from converter.writers.content.weapons import is_ranged


def glossary(force: Force, with_options: bool) -> Chapter:
    rules = remarks.rules_in_play(force.units)
    if with_options:
        offered = (*force.armoury, *(weapon for unit in force.units for weapon in unit.options))
        rules += [rule for weapon in offered for rule in weapon.rules]
    once: dict[tuple[str, str | None], Rule] = {}
    for rule in sorted(rules, key=lambda each: fold(each.name)):
        once.setdefault((name_key(rule.name), rule.text), rule)
    shared = remarks.shared_rules(force)
    rules = [rule for rule in once.values() if not any(rule in each for each in shared.values())]
    lines = (remarks.rule_line(rule) for rule in rules if rule.text and not rule.counted)
    fired = (each for unit in force.units for each in unit.weapons if each.firing)
    named = {name for name, _ in once} | {name_key(each.name) for each in fired}
    kit = [name for unit in force.units for name in _kit(unit) if name_key(name) not in named]
    tables = (
        *(prose("glossary", who, map(_shared_line, each)) for who, each in shared.items()),
        prose("glossary", "Special rules", lines),
        _listed(remarks.UNKNOWN_RULES, (rule.name for rule in rules if rule.text is None)),
        _listed("Already in the cards' numbers", (rule.name for rule in rules if rule.counted)),
        _listed("No effect in Stargrunt", (rule.name for rule in rules if rule.text == "")),
        _listed("Carried, with no roll of its own", sorted(distinct(kit), key=fold)),
    )
    remark = f"The special rules of {force.name}"
    return Chapter("Glossary", tuple(each for each in tables if each.rows), remark, 2, smallest=8)


def _shared_line(rule: Rule) -> Cell:
    return remarks.rule_line(rule if rule.text else rule.but(text=f"{remarks.UNKNOWN_RULES}."))


def _kit(unit: Unit) -> Iterator[str]:
    """Name the wargear that has no row on the unit's card."""
    for item in unit.equipment:
        if not item.unknown and all(mode.thrown for mode in item.modes):
            yield item.name
    for weapon in unit.weapons:
        is_spare = weapon.firepower_die is None and not (weapon.firing or weapon.psychic)
        if is_spare or not is_ranged(weapon):
            yield weapon.name


def _listed(heading: str, names: Iterable[str]) -> Table:
    words = remarks.listed(names)
    return prose("glossary", heading, [plain(words)] if words else [])


def missing(forces: Iterable[Force], errors: Iterable[Diagnostic]) -> Chapter:
    """`errors` are those that no card shows."""
    reasons: dict[str, dict[str, None]] = {}
    for force in forces:
        for entry in force.skipped:
            reasons.setdefault(entry.reason, {})[entry.name] = None
    failures = (Row((_problem(each.unit or _place(each.span), each.message),)) for each in errors)
    skipped = (_problem(", ".join(names), reason) for reason, names in reasons.items())
    tables = (
        Table("errors", head("ERRORS: something may be missing"), tuple(dict.fromkeys(failures))),
        prose("missing", "Entries with no card, and why", skipped),
    )
    remark = "What the source has that these cards do not"
    return Chapter("Not converted", tuple(each for each in tables if each.rows), remark, smallest=8)


def _problem(subject: str, reason: str) -> Cell:
    if not subject:
        return plain(remarks.sentence(reason))
    return joined([strong(f"{subject}:"), plain(reason)])


def _place(span: Span | None) -> str:
    # Only the file's name: its folders are nobody else's business, and differ between machines.
    return str(span).replace("\\", "/").rpartition("/")[2] if span else ""
