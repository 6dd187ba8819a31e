"""The tables of one or more sheets become one force, whose weapon tables serve every unit."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from converter.common.diagnostics import InputError, error, reporting, warning
from converter.common.limits import COPIES, FIGURES, UNITS
from converter.common.names import name_key
from converter.readers.spreadsheet.tables import (
    NAMES,
    ColumnKey,
    Record,
    SheetRow,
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
_ONE_FOR_A_UNIT = (Key.ROLE, Key.CALLSIGN, Key.EDITION, Key.TRANSPORT)
_LISTS = (Key.SPECIAL_RULES, Key.POWERS, Key.OPTIONS, Key.OVERRIDE, Key.NOTE)
_COLUMNS_READ = (
    "Unit, Model, Models, Points, Role, Wargear, Special weapon and Special rules are read"
)


@dataclass(slots=True)
class _UnitRows:
    name: str
    role: str | None
    heading: SheetRow | None
    """This is a row above its models' rows, with its name and perhaps its role or points."""
    rows: list[SheetRow] = field(default_factory=list)

    @property
    def all_rows(self) -> list[SheetRow]:
        return [self.heading, *self.rows] if self.heading else self.rows


def read_spreadsheet(sheets: Mapping[str, list[Record]], file: str) -> Document | None:
    """Read the tables of every sheet. Give `None` if no table has any row."""
    section = Section.called_after(file)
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
        text = " ".join(cell for each in table.records for cell in each.cells[at : at + 1]).strip()
        if text and not (heading.meaning or heading.column):
            message = f"the column '{heading.text[:40] or at + 1}' was not used"
            place = table.top.place(heading.text)
            yield Unread(place, "unused-column", message, _COLUMNS_READ, holds=text)
    for record in table.records:
        if extra := next(filter(None, record.cells[len(table.headings) :]), ""):
            message = f"'{extra[:40]}' has no heading above it, so it was not used"
            hint = "give its column a heading, or put quotes round a cell that holds a separator"
            yield Unread(record.place(extra), "unused-cell", message, hint)


def _refuse_dates(row: SheetRow) -> None:
    for heading, cell in zip(row.table.headings, row.cells, strict=False):
        if (heading.meaning or heading.column is ColumnKey.COMPOSITION) and _DATE.fullmatch(cell):
            message = f"the spreadsheet has turned the cell under {heading.text} into a date"
            hint = "format the column as text, and type the value again"
            raise InputError(
                error("date-in-cell", f"{message}, {cell}", row.place(cell).span, hint)
            )


# Weapons


def _weapon_table(table: SheetTable, section: Section) -> WeaponTable:
    weapons, name = WeaponTable(), ""
    for row in table.rows:
        mode = row.value(ColumnKey.MODE)
        name = row.value(ColumnKey.NAME) or (name if mode else "")
        if not row.is_a_profile or not (name or mode):
            if not name or sum(map(bool, row.cells)) > 1:
                section.unread.append(_unread_row(row))
            continue
        named = None if mode else _MODE.fullmatch(name)
        weapon, mode = named.groups() if named else (name or mode, mode if name else "")
        with reporting(section.diagnostics):
            _refuse_dates(row)
            cells = [(heading.text, row.place(cell)) for heading, cell in row.profile]
            weapons.rows.append(WeaponRow(weapon, row.whole, modes=modes_in(mode, cells)))
    return weapons


# Units


def _add_units(table: SheetTable, section: Section) -> None:
    formation: tuple[Posting, ...] = ()
    for unit in _group_units(table, section):
        for key in (Key.COMPANY, Key.PLATOON):
            for line in _fields(unit.rows[:1], key)[:1]:
                formation = enter_formation(formation, line)
        entry, copies = _entry(unit), 1
        entry.formation = formation
        with reporting(entry.diagnostics):
            copies = _copies(unit)
        section.entries += [entry] * copies
        UNITS.check(len(section.entries), section.span)


def _group_units(table: SheetTable, section: Section) -> list[_UnitRows]:
    """A row with no unit name, or with the one above, is more of that unit."""
    units: list[_UnitRows] = []
    role = None
    two_names = sum(map(table.has, NAMES)) > 1
    heading: SheetRow | None = None
    for row in table.rows:
        name = _unit_name(row)
        if heading and (name or not row.is_a_profile):
            section.unread.append(_unread_row(heading))
            heading = None
        if row.is_a_profile:
            if heading or not units or not _carries_on(units[-1], row, two_names):
                units.append(_UnitRows(_unit_name(heading or row), role, heading))
            units[-1].rows.append(row)
            heading = None
        elif named_role := role_in(next(filter(None, row.cells))):
            role = named_role
        elif name and two_names:
            heading = row
        else:
            section.unread.append(_unread_row(row))
    section.unread += [_unread_row(heading)] if heading else []
    return units


def _carries_on(unit: _UnitRows, row: SheetRow, two_names: bool) -> bool:
    name, first = _unit_name(row), unit.rows[0]
    if row.is_merged(_unit_column(row)):
        return True
    if not two_names:
        # With one column of names, a row after a dash, or a lone sergeant, is of the squad above.
        sizes = [each.number(ColumnKey.COMPOSITION) for each in (first, row)]
        is_sized = (sizes[0] not in ("", "1") and sizes[1] == "1") or sizes == ["", ""]
        is_a_leader = names_a_sergeant(name) and is_sized and len(unit.rows) == 1
        is_indented = name.startswith(_INDENTS) and not unit.name.startswith(_INDENTS)
        return is_indented or (is_a_leader and (any(sizes) or " " not in name))
    if not name:
        return bool(unit.name)
    models = [(_model_name(each), each.values(ColumnKey.WARGEAR)) for each in (first, row)]
    is_called_alike = row.value(ColumnKey.CALLSIGN) in ("", first.value(ColumnKey.CALLSIGN))
    return name_key(name) == name_key(unit.name) and is_called_alike and models[0] != models[1]


def _unit_column(row: SheetRow) -> ColumnKey:
    return next(filter(row.table.has, NAMES), ColumnKey.MODEL)


def _unit_name(row: SheetRow) -> str:
    return row.value(_unit_column(row))


def _model_name(row: SheetRow) -> str:
    name = row.value(next(filter(row.table.has, reversed(NAMES)), ColumnKey.UNIT))
    return _name_and_size(row, name.lstrip("".join(_INDENTS) + " "))[0]


def _name_and_size(row: SheetRow, name: str) -> tuple[str, str]:
    """With no column of sizes, a name may hold one: `10x Wardens`."""
    return (name, "") if row.table.has(ColumnKey.COMPOSITION) else split_size(name)


def _copies(unit: _UnitRows) -> int:
    for row in unit.all_rows:
        if text := row.number(ColumnKey.QUANTITY):
            span = row.place(text).span
            if not re.fullmatch(r"[x×]? ?[1-9][0-9]{0,8} ?[x×]?", text, re.IGNORECASE):
                message = f"cannot read '{text[:30]}' as a number of units, so there is one"
                raise InputError(warning("bad-cell", message, span, "write it like 3"))
            COPIES.check(numbers(text)[0], span)
            return numbers(text)[0]
    return 1


def _fields(rows: list[SheetRow], key: Key) -> list[Field]:
    """Give each different cell in the column that has a datasheet's key for its heading."""
    places: dict[str, Fragment] = {}
    for row in rows:
        for cell in row.values(ColumnKey(key)):
            places.setdefault(cell, row.place(whole_number(cell) if key is Key.TRANSPORT else cell))
    return [Field(key, each, [each]) for each in places.values()]


def _entry(unit: _UnitRows) -> Entry:
    first = unit.rows[0]
    name, size = _name_and_size(first, unit.name or _model_name(first))
    entry = Entry(first.whole, name or f"Row {first.line.number}", role=unit.role)
    try:
        entry.size_in_title = read_size(first.place(size))
        models = [_add_stat_line(each, entry) for each in unit.rows]
        for row, model in zip(unit.rows, models, strict=True):
            _add_models(row, model, models, entry)
    except InputError as fault:
        entry.diagnostics.append(fault.diagnostic)
        entry.is_spoilt = True
    if not name:
        message = "this row has no name, so it is a unit of its own"
        hint = "name it or, if it is more of the unit above, merge the two cells"
        entry.diagnostics.append(warning("no-name", message, first.whole.span, hint))
    if unit.heading:
        with reporting(entry.diagnostics):
            changes, said = _wargear(unit.heading, ColumnKey.WARGEAR)
            entry.grants[:0] = [Grant(changes), *said]
    for key in (*_ONE_FOR_A_UNIT, *_LISTS):
        for line in _fields(unit.all_rows, key)[: 1 if key in _ONE_FOR_A_UNIT else None]:
            describe_unit(entry, line)
    if points := _points(unit):
        describe_unit(entry, Field(Key.POINTS, first.whole, [first.place(points)]))
    return entry


def _add_stat_line(row: SheetRow, entry: Entry) -> Phrase:
    """Add a row's stat line to the entry, and give the phrase that names just that line."""
    _refuse_dates(row)
    FIGURES.check(len(entry.stat_lines), entry.place.span)
    # A sheet of troops and vehicles has the columns of both, and each row fills its own.
    armoured = any(each.meaning in _FACINGS and cell.strip("-") for each, cell in row.profile)
    unwanted = _TROOP_ONLY if armoured else (*_FACINGS, "hull_points")
    cells = [
        (each, cell)
        for each, cell in row.profile
        if each.meaning not in unwanted and (cell or not armoured or each.meaning in _FACINGS)
    ]
    name = _model_name(row) or entry.name
    profile = profile_in(name, [(each.text, row.place(cell)) for each, cell in cells])
    namesakes = [each.profile for each in entry.stat_lines if each.profile.name == name]
    number = list(dict.fromkeys([*namesakes, profile])).index(profile) + 1
    model = Phrase(name, row.whole, tag=str(number) if number > 1 else "", quoted=True)
    empty = [each.text for each, cell in cells if each.meaning in _NEEDED_BY_TROOPS and not cell]
    entry.stat_lines.append(StatLine(profile, model.label, row.whole, empty=tuple(empty)))
    return model


def _add_models(row: SheetRow, model: Phrase, models: list[Phrase], entry: Entry) -> None:
    """Add a row's number of models, and what they carry."""
    count, most = row.number(ColumnKey.COMPOSITION), row.number(ColumnKey.MOST)
    count += f"-{most}" if count.isdecimal() and most.isdecimal() else ""
    members = _members(row.place(count)) if count else []
    if len(models) > 1:
        # A count that spans the unit's rows is the size of the whole unit.
        if model is not models[0] and row.is_merged(ColumnKey.COMPOSITION):
            members = [Member(model, included=True)]
        elif not members and row.table.has(ColumnKey.COMPOSITION):
            members = [Member(model, is_uncounted=True)]
        elif members and not members[0].models.name:
            counted = replace(model, count=members[0].models.count, most=members[0].models.most)
            members[0] = replace(members[0], models=counted, alone=False)
    with reporting(entry.diagnostics):
        changes, said = _wargear(row, ColumnKey.WARGEAR)
        special, _ = _wargear(row, ColumnKey.SPECIAL_WEAPON)
        who = model if models[1:] else None
        if members and sum(each.label == model.label for each in models) > 1:
            kit = [each for change in changes for each in change.phrases]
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


def _wargear(row: SheetRow, column: ColumnKey) -> tuple[tuple[Change, ...], list[Grant]]:
    """Read the cells under one heading as one list, and apart from it what they say of some models.

    A slash between spaces divides the list too.
    """
    pieces = (each for cell in row.values(column) for each in _SLASHES.split(cell))
    grants = [read_grant(each) for piece in pieces for each in read_clauses(row.place(piece))]
    changes = (change for each in grants if not each.who for change in each.changes)
    return tuple(map(_after_a_comma, changes)), [each for each in grants if each.who]


def _after_a_comma(change: Change) -> Change:
    first = [replace(each, link=Link.COMMA) for each in change.gains[:1] if not each.link]
    return replace(change, gains=(*first, *change.gains[len(first) :]))


def _points(unit: _UnitRows) -> str:
    """Add up the rows' totals, or else each row's price times its count."""
    stated = unit.heading and unit.heading.values(ColumnKey.POINTS)
    first, *others = unit.all_rows[:1] if stated else unit.rows
    rows = [first, *(each for each in others if not each.is_merged(ColumnKey.POINTS))]
    totals = [each.number(ColumnKey.POINTS) for each in rows]
    if totals := [_THOUSANDS.sub("", each)[:9] for each in totals if each]:
        return str(sum(map(int, totals))) if all(map(str.isdecimal, totals)) else totals[0]
    pairs = [(e.number(ColumnKey.POINTS_EACH), e.number(ColumnKey.COMPOSITION)) for e in unit.rows]
    if all(price.isdecimal() and count.isdecimal() for price, count in pairs):
        return str(sum(int(price[:9]) * int(count[:9]) for price, count in pairs))
    return ""
