"""Reads datasheets. docs/datasheets.md describes the language."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import PurePath

from converter.common.diagnostics import Diagnostic, Span, line_number, reporting, warning
from converter.common.limits import ENTRY_LINES, UNITS
from converter.common.names import name_key
from converter.readers.datasheet.definitions import Definitions
from converter.readers.datasheet.outline import Entry, Section, outline
from converter.readers.datasheet.statements import read_statements
from converter.readers.datasheet.strays import unknown_key, unused_line
from converter.readers.datasheet.units import UnreadableUnit, read_unit
from converter.resolve.references import resolve_references
from converter.syntax.armoury import Armoury, standard_armoury
from converter.syntax.fields import SETTINGS, Field, apply_setting, read_skipped
from converter.syntax.keys import Key
from converter.syntax.text import Fragment, Line, fragments, unquote
from converter.wh40k import Force, Gear, Reading

_MOST_CLASHES = 20


@dataclass(frozen=True, slots=True)
class Book:
    """A force, with the armoury that knows its aliases and equipment."""

    force: Force
    armoury: Armoury


def read_datasheet(
    lines: Iterable[Line], file: str, name: str | None = None, lenient: bool = False
) -> Reading:
    """Every force in the lines, and every problem.

    `name` is for a force that the lines do not name. `lenient` is for pasted pages: prose and
    options that cannot be read are then notes, not warnings.
    """
    diagnostics: list[Diagnostic] = []
    books = read_books(fragments(lines, file), name or PurePath(file).stem, diagnostics, lenient)
    diagnostics.sort(key=line_number)
    forces = tuple(book.force.but(span=book.force.span or Span(file=file)) for book in books)
    return Reading(forces=forces, diagnostics=tuple(diagnostics))


def read_books(
    lines: list[Fragment],
    name: str,
    diagnostics: list[Diagnostic],
    lenient: bool = False,
) -> list[Book]:
    books = []
    for section in outline(read_statements(lines)):
        book = _read_section(section, name, diagnostics, lenient)
        if section.heading or section.entries or section.weapons or section.fields:
            books.append(book)
    return books


def _read_section(
    section: Section, name: str, diagnostics: list[Diagnostic], lenient: bool
) -> Book:
    force, definitions = _named(section.heading, name), Definitions(diagnostics)
    for line in section.fields:
        with reporting(diagnostics):
            if line.key in SETTINGS:
                force = apply_setting(force, line)
            elif line.key in (Key.ALIAS, Key.NOT_WEAPONS):
                definitions.declare(line)
            elif line.key is Key.SKIPPED:
                force = force.but(skipped=(*force.skipped, read_skipped(line)))
            elif line.key not in (Key.UNUSED, Key.DATASHEETS):
                diagnostics.append(_misplaced(line, lenient))
    diagnostics += [unused_line(each, lenient) for each in section.strays]

    armoury = definitions.armoury(section.weapons, standard_armoury(), whole_force=True)
    entries = [each for entry in section.entries for each in _one_for_each_row(entry)]
    if entries:
        UNITS.check(len(entries), Span(file=_place_of(entries[0]).file))
    units, skipped = [], list(force.skipped)
    for entry in entries:
        size = sum(len(each.values) for each in entry.fields)
        ENTRY_LINES.check(size, _place_of(entry).span)
        own = sorted(entry.weapons, key=lambda table: not table.header.is_own)
        try:
            units.append(read_unit(entry, definitions.armoury(own, armoury, False), lenient))
        except UnreadableUnit as fault:
            skipped.append(fault.skipped)
            diagnostics += fault.diagnostics
    weapons = dict.fromkeys(definitions.weapons(section.weapons))
    diagnostics += _clashes(section, definitions)
    force = force.but(
        units=resolve_references(units),
        armoury=tuple(gear for _, gear in weapons),
        skipped=tuple(skipped),
    )
    return Book(force, armoury)


def _named(heading: Field | None, name: str) -> Force:
    if heading is None:
        return Force(name=name)
    return Force(
        name=unquote(heading.values[0].text) if heading.values else name,
        kind="army" if heading.key is Key.ARMY else "codex",
        span=heading.head.span,
    )


def _place_of(entry: Entry) -> Fragment:
    return entry.title or entry.models[0].header.place


def _one_for_each_row(entry: Entry) -> list[Entry]:
    """A table with no title and nothing below it is a summary: each row is a unit."""
    if entry.title or entry.fields or len(entry.models) != 1 or not entry.models[0].rows:
        return [entry]
    table = entry.models[0]
    return [
        replace(entry, models=[replace(table, rows=[row])], strays=[] if at else entry.strays)
        for at, row in enumerate(table.rows)
    ]


def _misplaced(line: Field, lenient: bool) -> Diagnostic:
    if line.key is None:
        return unknown_key(line.head, lenient)
    message = f"'{line.head.text[:40]}' belongs to a unit, so the line was not used"
    return warning("unused-line", message, line.head.span, "put it below the unit's stat table")


def _clashes(section: Section, definitions: Definitions) -> list[Diagnostic]:
    """A second profile under one name is never used, unless it stands in a unit's entry."""
    in_entries = {id(table) for entry in section.entries for table in entry.weapons}
    first: dict[str, Gear] = {}
    problems: list[Diagnostic] = []
    for table in section.weapons:
        seen = set()
        for label, gear in definitions.weapons([table]):
            hidden = id(table) not in in_entries or label in seen
            seen.add(label)
            if first.setdefault(label, gear) != gear and hidden and len(problems) < _MOST_CLASHES:
                key = name_key(label)
                rows = [row for row in table.rows if name_key(row.text).startswith(key)]
                problems.append(
                    warning(
                        "repeated-row",
                        f"'{label}' has two profiles, and the first is used",
                        (rows[-1] if rows else table.header.place).span,
                        "rename one, or put it in its unit's entry, headed 'Own weapon'",
                    )
                )
    return problems
