"""The chapters that are lists: contents, options, armoury, glossary and what is missing."""

from collections.abc import Iterable, Mapping, Sequence

from converter import wh40k
from converter.common.diagnostics import Diagnostic, Span
from converter.common.names import counted, fold, name_key
from converter.stargrunt import Category, Force, Rule, Unit, Weapon
from converter.writers.chapters.chapter import Chapter
from converter.writers.content import remarks
from converter.writers.content.card import shortened, title_of
from converter.writers.content.tables import (
    Cell,
    Row,
    Run,
    Table,
    head,
    joined,
    plain,
    prose,
    row,
    safe,
    strong,
)
from converter.writers.content.weapons import HEADINGS, WIDTHS, is_ranged, weapon_row

_ROLES = ("hq", "character", "elite", "troop", "battleline", "transport", "fast", "heavy")
_NO_ROLE = "Other units"
_CATEGORIES = {
    Category.SMALL_ARM: "Small arms",
    Category.SUPPORT: "Support weapons",
    Category.HEAVY: "Heavy weapons",
    Category.MELEE: "Close combat weapons",
}

Entry = tuple[str, str]
"""A line of the contents: its words and its anchor."""


def by_role(units: Sequence[Unit | wh40k.Unit]) -> dict[str, list[int]]:
    """The units' indexes under each role, in the order in which a codex prints them."""
    spellings: dict[str, str] = {}
    roles: dict[str, list[int]] = {}
    for index, unit in enumerate(units):
        role = unit.role or _NO_ROLE
        roles.setdefault(spellings.setdefault(name_key(role), role), []).append(index)

    def rank(role: str) -> tuple[int, bool]:
        places = (place for place, word in enumerate(_ROLES) if word in fold(role))
        return next(places, len(_ROLES)), role == _NO_ROLE

    return {role: roles[role] for role in sorted(roles, key=rank)}


def contents(
    force: Force, sections: Mapping[str, list[Entry]], pages: Mapping[str, int]
) -> Chapter:
    tables = tuple(
        Table(
            "contents",
            head(shortened(title, 60), "Page"),
            tuple(
                row((Run(safe(words), link=anchor),), strong(str(pages.get(anchor, 0))))
                for words, anchor in entries
            ),
            (88, 12),
        )
        for title, entries in sections.items()
    )
    remark = f"Contents · {counted(len(force.units), 'unit')} for Stargrunt II"
    return Chapter(force.name, tables, remark, columns=2, largest=12)


def options(force: Force) -> Chapter:
    """Units that are offered the same weapons share a table."""
    takers: dict[tuple[Row, ...], dict[str, None]] = {}
    for indexes in by_role(force.units).values():
        for unit in (force.units[index] for index in indexes):
            takers.setdefault(_weapon_rows(unit.options), {})[title_of(unit)] = None
    tables = tuple(
        Table("weapons", head(shortened(", ".join(names), 600), *HEADINGS), rows, WIDTHS)
        for rows, names in takers.items()
        if rows
    )
    remark = "The weapons that each unit may take, converted for it"
    return Chapter("Options", tables, remark, columns=2, largest=9, smallest=8)


def armoury(force: Force) -> Chapter:
    """The source's own weapons, and the standard ones that fire the same in anyone's hands."""
    known = {name_key(weapon.label) for weapon in force.armoury}
    weapons = list(force.armoury)
    for unit in sorted(force.units, key=lambda unit: unit.vehicle is not None):
        for weapon in filter(is_ranged, (*unit.weapons, *unit.options)):
            if name_key(weapon.label) not in known and not weapon.overridden:
                known.add(name_key(weapon.label))
                weapons.append(weapon.but(crew=1, set_up=False))
    weapons.sort(key=lambda weapon: fold(weapon.name))
    tables = (
        Table("weapons", head(title, *HEADINGS), rows, WIDTHS)
        for category, title in _CATEGORIES.items()
        if (rows := _weapon_rows(each for each in weapons if each.category is category))
    )
    remark = "Impact is on infantry. Of a close combat weapon, it is the damage die"
    return Chapter("Armoury", tuple(tables), remark, columns=2, largest=9, smallest=8)


def _weapon_rows(weapons: Iterable[Weapon]) -> tuple[Row, ...]:
    return tuple(dict.fromkeys(weapon_row(weapon) for weapon in weapons))


def glossary(force: Force, with_options: bool) -> Chapter:
    rules = remarks.rules_in_play(force.units)
    if with_options:
        offered = (*force.armoury, *(weapon for unit in force.units for weapon in unit.options))
        rules += [rule for weapon in offered for rule in weapon.rules]
    once: dict[tuple[str, str | None], Rule] = {}
    for rule in sorted(rules, key=lambda each: fold(each.name)):
        once.setdefault((name_key(rule.name), rule.text), rule)
    rules = list(once.values())
    tables = (
        prose("glossary", "", (remarks.rule_line(rule) for rule in rules if rule.text)),
        _listed("No effect in Stargrunt", [rule.name for rule in rules if rule.text == ""]),
        _listed(remarks.UNKNOWN_RULES, [rule.name for rule in rules if rule.text is None]),
    )
    remark = "The special rules in play"
    return Chapter("Glossary", tuple(each for each in tables if each.rows), remark, 2, 11, 8)


def _listed(title: str, names: list[str]) -> Table:
    return prose("glossary", title, [plain(", ".join(names))] if names else [])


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
    return Chapter("Not converted", tuple(each for each in tables if each.rows), remark)


def _problem(subject: str, reason: str) -> Cell:
    if not subject:
        return plain(remarks.sentence(reason))
    return joined([strong(f"{subject}:"), plain(reason)])


def _place(span: Span | None) -> str:
    # Only the file's name: its folders are nobody else's business, and differ between machines.
    return str(span).replace("\\", "/").rpartition("/")[2] if span else ""
