"""The tables of one or more sheets become one force, whose weapon tables serve every unit."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from converter.common.diagnostics import InputError, Span, error, reporting, warning
from converter.common.limits import COPIES, FIGURES, UNITS
from converter.common.names import name_key
from converter.readers.spreadsheet.tables import (
    NAMES,
    ColumnKey,
    Record,
    SheetTable,
    find_tables,
    whole_number,
    with_weapons_apart,
)
from converter.syntax.fields import Field, describe_unit, enter_formation, read_size, split_size
from converter.syntax.keys import Key
from converter.syntax.phrases import one_of_each, read_clauses, read_composition, read_grant
from converter.syntax.rows import modes_in, profile_in
from converter.syntax.text import Fragment
from converter.syntax.tree import (
    Change,
    Counting,
    Document,
    Entry,
    Grant,
    Link,
    Member,
    Phrase,
    Section,
    StatLine,
    Unread,
    WeaponRow,
    WeaponTable,
)
from converter.syntax.vocabulary import names_a_sergeant, numbers, role_in
from converter.wh40k import Posting

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"\d{{4}}-\d\d-\d\d(?:[ T][\d:]+)?|\d\d?[-./]\d\d?[-./]\d{{4}}|\d\d?[-. ]+{_MONTH}(?:[- ]\d+)?"
    rf"|{_MONTH}[- ]\d+",
    re.IGNORECASE,
)
_SLASHES = re.compile(r" //? ")
_MODE = re.compile(r"(.+?) \((.*)\)")
_THOUSANDS = re.compile(r"(?<=\d)[,. '](?=\d{3}$)")

_INDENTS = ("-", "–", "—", "•", ">")
_NEEDED_BY_TROOPS = ("ws", "bs", "toughness", "leadership", "save")
_TROOP_ONLY = ("toughness", "wounds", "leadership", "save", "invulnerable")
_FACINGS = ("front", "side", "rear", "armour_value")
_ONE_FOR_A_UNIT = (ColumnKey.ROLE, ColumnKey.CALLSIGN, ColumnKey.EDITION, ColumnKey.TRANSPORT)
_LISTS = (
    ColumnKey.SPECIAL_RULES,
    ColumnKey.POWERS,
    ColumnKey.OPTIONS,
    ColumnKey.OVERRIDE,
    ColumnKey.NOTE,
)
_COLUMNS_READ = (
    "Unit, Model, Models, Points, Role, Wargear, Special weapon and Special rules are read"
)


@dataclass(slots=True)
class _UnitRows:
    name: str
    role: str | None
    heading: Record | None
    """This is a row above its models' rows, with its name and perhaps its role or points."""
    records: list[Record] = field(default_factory=list)

    @property
    def all_records(self) -> list[Record]:
        return [self.heading, *self.records] if self.heading else self.records


def read_spreadsheet(sheets: Mapping[str, list[Record]], file: str) -> Document | None:
    """Read the tables of every sheet. Give `None` if no table has any row."""
    section = Section(PurePath(file).stem, Span(file=file))
    tables: list[SheetTable] = []
    for name, records in sheets.items():
        found, above = find_tables(records)
        tables += [part for each in found for part in with_weapons_apart(each)]
        if found:
            # A cell alone above a table is its title.
            section.unread += [_unread_row(e) for e in above if sum(map(bool, e.cells)) > 1]
        elif above:
            message = f"passed over the sheet '{name}', which has no row of 40K headings"
            text = " ".join(cell for each in above for cell in each.cells)
            hint = "put a row of headings such as 'Unit Models WS BS S T W I A Ld Sv' above it"
            section.unread.append(Unread(above[0].whole, "unused-sheet", message, hint, holds=text))
    if not any(table.records for table in tables):
        return None
    for table in tables:
        section.unread += _unread_cells(table)
        if table.kind == "weapon":
            section.weapons.append(_weapon_table(table, section))
        else:
            _add_units(table, section)
    return Document(file, [section])


# What is not used


def _unread_row(record: Record) -> Unread:
    message, hint = "this row has no stat line, so it was not used", "fill in its values"
    several = sum(map(bool, record.cells)) > 1
    text = " ".join(record.cells)
    return Unread(record.whole, "unused-row", message, hint, holds="" if several else text)


def _unread_cells(table: SheetTable) -> Iterator[Unread]:
    for at, heading in enumerate(table.headings):
        if heading.meaning or heading.column:
            continue
        if text := " ".join(
            cell for each in table.records for cell in each.cells[at : at + 1]
        ).strip():
            message = f"the column '{heading.text[:40] or at + 1}' was not used"
            place = table.top.place(heading.text)
            yield Unread(place, "unused-column", message, _COLUMNS_READ, holds=text)
    for record in table.records:
        if extra := next(filter(None, record.cells[len(table.headings) :]), ""):
            message = f"'{extra[:40]}' has no heading above it, so it was not used"
            hint = "give its column a heading, or put quotes round a cell that holds a separator"
            yield Unread(record.place(extra), "unused-cell", message, hint)


def _refuse_dates(table: SheetTable, record: Record) -> None:
    for heading, cell in zip(table.headings, record.cells, strict=False):
        if (heading.meaning or heading.column is ColumnKey.COMPOSITION) and _DATE.fullmatch(cell):
            message = (
                f"the spreadsheet has turned the cell under {heading.text} into a date, {cell}"
            )
            hint = "format the column as text, and type the value again"
            raise InputError(error("date-in-cell", message, record.place(cell).span, hint))


# Weapons


def _weapon_table(table: SheetTable, section: Section) -> WeaponTable:
    weapons, name = WeaponTable(), ""
    for record in table.records:
        mode = table.value(record, ColumnKey.MODE)
        name = table.value(record, ColumnKey.NAME) or (name if mode else "")
        if not table.is_a_profile(record) or not (name or mode):
            if not name or sum(map(bool, record.cells)) > 1:
                section.unread.append(_unread_row(record))
            continue
        named = None if mode else _MODE.fullmatch(name)
        weapon, mode = named.groups() if named else (name or mode, mode if name else "")
        with reporting(section.diagnostics):
            _refuse_dates(table, record)
            cells = [(heading.text, record.place(cell)) for heading, cell in table.profile(record)]
            weapons.rows.append(WeaponRow(weapon, record.whole, modes=modes_in(mode, cells)))
    return weapons


# Units


def _add_units(table: SheetTable, section: Section) -> None:
    formation: tuple[Posting, ...] = ()
    for unit in _group_units(table, section):
        first = unit.records[0]
        for column in (ColumnKey.COMPANY, ColumnKey.PLATOON):
            if name := table.value(first, column):
                formation = enter_formation(
                    formation, Field(Key(column), first.whole, [first.place(name)])
                )
        entry = _entry(table, unit)
        entry.formation = formation
        copies = 1
        with reporting(entry.diagnostics):
            copies = _copies(table, unit)
        section.entries += [entry] * copies
        UNITS.check(len(section.entries), section.span)


def _group_units(table: SheetTable, section: Section) -> list[_UnitRows]:
    """A row with no unit name, or with the one above, is more of that unit."""
    units: list[_UnitRows] = []
    role = None
    two_names = sum(map(table.has, NAMES)) > 1
    heading: Record | None = None
    for record in table.records:
        name = _unit_name(table, record)
        if heading and (name or not table.is_a_profile(record)):
            section.unread.append(_unread_row(heading))
            heading = None
        if not table.is_a_profile(record):
            if named_role := role_in(next(filter(None, record.cells))):
                role = named_role
            elif name and two_names:
                heading = record
            else:
                section.unread.append(_unread_row(record))
            continue
        if heading or not units or not _carries_on(table, units[-1], record, two_names):
            units.append(_UnitRows(_unit_name(table, heading or record), role, heading))
        units[-1].records.append(record)
        heading = None
    section.unread += [_unread_row(heading)] if heading else []
    return units


def _carries_on(table: SheetTable, unit: _UnitRows, record: Record, two_names: bool) -> bool:
    name, first = _unit_name(table, record), unit.records[0]
    if table.is_merged(record, _unit_column(table)):
        return True
    if not two_names:
        # With one column of names, a row after a dash, or a lone sergeant, is of the squad above.
        sizes = [whole_number(table.value(e, ColumnKey.COMPOSITION)) for e in (first, record)]
        is_sized = (sizes[0] not in ("", "1") and sizes[1] == "1") or sizes == ["", ""]
        is_a_leader = names_a_sergeant(name) and is_sized and len(unit.records) == 1
        return (name.startswith(_INDENTS) and not unit.name.startswith(_INDENTS)) or (
            is_a_leader and (any(sizes) or " " not in name)
        )
    if not name:
        return bool(unit.name)
    repeated = _model_name(table, record) == _model_name(table, first) and (
        table.values(record, ColumnKey.WARGEAR) == table.values(first, ColumnKey.WARGEAR)
    )
    callsigns = ("", table.value(first, ColumnKey.CALLSIGN))
    alike = (
        name_key(name) == name_key(unit.name)
        and table.value(record, ColumnKey.CALLSIGN) in callsigns
    )
    return alike and not repeated


def _unit_column(table: SheetTable) -> ColumnKey:
    return next(filter(table.has, NAMES), ColumnKey.MODEL)


def _unit_name(table: SheetTable, record: Record) -> str:
    return table.value(record, _unit_column(table))


def _model_name(table: SheetTable, record: Record) -> str:
    name = table.value(record, next(filter(table.has, reversed(NAMES)), ColumnKey.UNIT))
    return _name_and_size(table, name.lstrip("".join(_INDENTS) + " "))[0]


def _name_and_size(table: SheetTable, name: str) -> tuple[str, str]:
    """With no column of sizes, a name may hold one: `10x Wardens`."""
    return (name, "") if table.has(ColumnKey.COMPOSITION) else split_size(name)


def _copies(table: SheetTable, unit: _UnitRows) -> int:
    for record in unit.all_records:
        if text := whole_number(table.value(record, ColumnKey.QUANTITY)):
            place = record.place(text)
            if not re.fullmatch(r"[x×]? ?[1-9][0-9]{0,8} ?[x×]?", text, re.IGNORECASE):
                message = f"cannot read '{text[:30]}' as a number of units, so there is one"
                raise InputError(warning("bad-cell", message, place.span, "write it like 3"))
            COPIES.check(numbers(text)[0], place.span)
            return numbers(text)[0]
    return 1


def _entry(table: SheetTable, unit: _UnitRows) -> Entry:
    first = unit.records[0]
    name, size = _name_and_size(table, unit.name or _model_name(table, first))
    entry = Entry(first.whole, name or f"Row {first.line.number}", role=unit.role)
    try:
        entry.size_in_title = read_size(first.place(size)) if size else []
        rows = [_add_stat_line(table, each, entry) for each in unit.records]
        for record, row in zip(unit.records, rows, strict=True):
            _add_models(table, record, row, rows, entry)
    except InputError as fault:
        entry.diagnostics.append(fault.diagnostic)
        entry.is_spoilt = True
    if not name:
        message = "this row has no name, so it is a unit of its own"
        hint = "name it or, if it is more of the unit above, merge the two cells"
        entry.diagnostics.append(warning("no-name", message, first.whole.span, hint))
    if unit.heading:
        with reporting(entry.diagnostics):
            changes, said = _wargear(table, unit.heading, ColumnKey.WARGEAR)
            entry.grants[:0] = [Grant(changes), *said]
    for column in (*_ONE_FOR_A_UNIT, *_LISTS):
        stated = {
            v: each for each in reversed(unit.all_records) for v in table.values(each, column)
        }
        values = [
            each.place(whole_number(v) if column is ColumnKey.TRANSPORT else v)
            for v, each in stated.items()
        ]
        values.sort(key=lambda each: each.line.number)
        for value in values[: 1 if column in _ONE_FOR_A_UNIT else None]:
            describe_unit(entry, Field(Key(column), value, [value]))
    if points := _points(table, unit):
        describe_unit(entry, Field(Key.POINTS, first.whole, [first.place(points)]))
    return entry


def _add_stat_line(table: SheetTable, record: Record, entry: Entry) -> Phrase:
    """Add a row's stat line to the entry, and give the phrase that names just that line."""
    _refuse_dates(table, record)
    FIGURES.check(len(entry.stat_lines), entry.place.span)
    # A sheet of troops and vehicles has the columns of both, and each row fills its own.
    cells = table.profile(record)
    armoured = any(each.meaning in _FACINGS and cell.strip("-") for each, cell in cells)
    unwanted = _TROOP_ONLY if armoured else (*_FACINGS, "hull_points")
    cells = [
        (each, cell)
        for each, cell in cells
        if each.meaning not in unwanted and (cell or not armoured or each.meaning in _FACINGS)
    ]
    name = _model_name(table, record) or entry.name
    profile = profile_in(name, [(each.text, record.place(cell)) for each, cell in cells])
    namesakes = [each.profile for each in entry.stat_lines if each.profile.name == name]
    number = list(dict.fromkeys([*namesakes, profile])).index(profile) + 1
    row = Phrase(name, record.whole, tag=str(number) if number > 1 else "", quoted=True)
    empty = [each.text for each, cell in cells if each.meaning in _NEEDED_BY_TROOPS and not cell]
    entry.stat_lines.append(StatLine(profile, row.label, record.whole, empty=tuple(empty)))
    return row


def _add_models(
    table: SheetTable, record: Record, row: Phrase, rows: list[Phrase], entry: Entry
) -> None:
    """Add a row's number of models, and what they carry."""
    count = whole_number(table.value(record, ColumnKey.COMPOSITION))
    most = whole_number(table.value(record, ColumnKey.MOST))
    count += f"-{most}" if count.isdecimal() and most.isdecimal() else ""
    members = _members(record.place(count)) if count else []
    if len(rows) > 1:
        # A count that spans the unit's rows is the size of the whole unit.
        if row is not rows[0] and table.is_merged(record, ColumnKey.COMPOSITION):
            members = [Member(row, included=True)]
        elif not members and table.has(ColumnKey.COMPOSITION):
            members = [Member(row, is_uncounted=True)]
        elif members and not members[0].models.name:
            counted = replace(row, count=members[0].models.count, most=members[0].models.most)
            members[0] = replace(members[0], models=counted, alone=False)
    with reporting(entry.diagnostics):
        changes, said = _wargear(table, record, ColumnKey.WARGEAR)
        special, _ = _wargear(table, record, ColumnKey.SPECIAL_WEAPON)
        who = row if rows[1:] else None
        if members and sum(each.label == row.label for each in rows) > 1:
            kit = [each for change in changes for each in (*change.gains, *change.losses)]
            members[0] = replace(members[0], wargear=tuple(kit))
        elif changes:
            entry.grants.append(Grant(changes, who, Counting.LIKELY_EACH))
        entry.grants += [Grant(one_of_each(special), who, Counting.TOTAL)] * bool(special)
        entry.grants += said
    entry.members += members


def _members(count: Fragment) -> list[Member]:
    is_fraction = re.match(r"\d+[.,]\d", count.text)
    members = [] if is_fraction or count.text.startswith("#") else read_composition(count)
    if not members or (members[0].models.count is None and not numbers(count.text[:30])):
        message = f"cannot read '{count.text[:30]}' as a number of models"
        raise InputError(error("bad-cell", message, count.span, "write it like 5 or 5-10"))
    return members


def _wargear(
    table: SheetTable, record: Record, column: ColumnKey
) -> tuple[tuple[Change, ...], list[Grant]]:
    """Read the cells under one heading as one list, and apart from it what they say of some models.

    A slash between spaces divides the list too.
    """
    pieces = (each for cell in table.values(record, column) for each in _SLASHES.split(cell))
    grants = [read_grant(each) for piece in pieces for each in read_clauses(record.place(piece))]
    changes = (change for each in grants if not each.who for change in each.changes)
    return tuple(map(_after_a_comma, changes)), [each for each in grants if each.who]


def _after_a_comma(change: Change) -> Change:
    first = [replace(each, link=Link.COMMA) for each in change.gains[:1] if not each.link]
    return replace(change, gains=(*first, *change.gains[len(first) :]))


def _points(table: SheetTable, unit: _UnitRows) -> str:
    """Add up the rows' totals, or else each row's price times its count."""
    stated = unit.heading and table.values(unit.heading, ColumnKey.POINTS)
    first, *others = unit.all_records[:1] if stated else unit.records
    records = [first, *(each for each in others if not table.is_merged(each, ColumnKey.POINTS))]
    totals = [whole_number(table.value(each, ColumnKey.POINTS)) for each in records]
    if totals := [_THOUSANDS.sub("", each)[:9] for each in totals if each]:
        return str(sum(map(int, totals))) if all(map(str.isdecimal, totals)) else totals[0]
    pairs = [
        [
            whole_number(table.value(each, column))
            for column in (ColumnKey.POINTS_EACH, ColumnKey.COMPOSITION)
        ]
        for each in unit.records
    ]
    if all(price.isdecimal() and count.isdecimal() for price, count in pairs):
        return str(sum(int(price[:9]) * int(count[:9]) for price, count in pairs))
    return ""
