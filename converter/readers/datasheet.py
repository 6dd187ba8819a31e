"""Reads the datasheet language, which docs/datasheets.md describes.

The lines are sorted into fields, tables and bare lines. Those are divided among forces and units,
and then parsed into the tree.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace

from converter.common.diagnostics import InputError, Span, reporting
from converter.common.limits import FIGURES, UNITS
from converter.common.names import fold
from converter.syntax.fields import (
    OF_THE_FORCE,
    Field,
    Split,
    describe_force,
    describe_unit,
    enter_formation,
    fields_in_cells,
    read_field,
    read_size,
    read_title,
    split,
    split_size,
    start_force,
)
from converter.syntax.keys import Key
from converter.syntax.parser import pattern
from converter.syntax.phrases import Verb, is_offer, read_statement
from converter.syntax.rows import (
    MODE_MARKS,
    Header,
    looks_like_row,
    looks_like_stat_line,
    read_header,
    read_model_row,
    read_weapon_row,
    unknown_columns,
)
from converter.syntax.text import Fragment, unquote
from converter.syntax.tree import Document, Entry, Section, Unread, WeaponRow, WeaponTable
from converter.syntax.vocabulary import usual_role
from converter.wh40k import Posting

_RULE = re.compile(r"[-=_*~|:+\s]*")
_SECTIONS = ("armoury", "armory", "weapon summary", "weapon profiles", "summary", "reference")
_OF_A_UNIT = (Key.COMPOSITION, Key.WARGEAR, Key.ROLE, Key.POINTS)
_COUNTING = (Verb.CONSISTS, Verb.LED_BY)
_LONGEST_TITLE = 12


def read_datasheet(lines: list[Fragment], file: str) -> Document:
    """Read every force in the lines. One that they do not name is called after the file."""
    outliner = _Outliner(file)
    for statement in _Sorter(lines).run():
        outliner.add(statement)
    outliner.end_unit()
    first, *others = sections = outliner.sections
    if others or first.span.line or first.entries or first.weapons or first.used:
        return Document(file, sections)
    return Document(file, unread=first.unread)


# From lines to statements


@dataclass(slots=True)
class _Table:
    header: Header
    rows: list[Fragment] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class _Bare:
    """A bare line is a title or a stray."""

    text: Fragment
    heads_table: bool = False


_Statement = Field | _Table | _Bare


def _is_priced(line: Fragment) -> bool:
    end = line.text[-40:]
    return any(each.end() == len(end) for each in pattern("PRICE").finditer(end))


class _Sorter:
    def __init__(self, lines: list[Fragment]) -> None:
        self.lines = [each for each in lines if not each.text or not _RULE.fullmatch(each.text)]
        self.headers = [read_header(each) if each.text else None for each in self.lines]
        self.statements: list[_Statement] = []
        self.table: _Table | None = None
        self.open: Field | None = None
        """The next line may carry on this field."""
        self.listing = False
        """That field had nothing after its colon."""
        self.gap = False

    def run(self) -> list[_Statement]:
        for at, (line, header) in enumerate(zip(self.lines, self.headers, strict=True)):
            if header:
                self.table, self.open = _Table(header), None
                self.statements.append(self.table)
            elif line.text:
                self._sort(split(line), at)
            self.gap = not line.text
        return self.statements

    def _sort(self, line: Split, at: int) -> None:
        keyed = None if self._is_title(at) and not line.value else read_field(line)
        broken = self.open and self.open.values and self.open.values[-1].text.endswith(",")
        if keyed and (line.value is not None or not broken):
            self.table, self.open, self.listing = None, keyed, not keyed.values
            self.statements.append(keyed)
        elif self.table and self._is_row(line, at, self.table.header):
            self.table.rows.append(line.whole)
        elif self.open and self._carries_on(line, at):
            self._carry_on(self.open, line)
        else:
            self.table = self.open = None
            self.statements.append(self._unkeyed(line, at))
            if isinstance(self.statements[-1], Field):
                self.open, self.listing = self.statements[-1], False

    def _unkeyed(self, line: Split, at: int) -> _Statement:
        if self._is_title(at) and not line.value:
            return _Bare(line.head, heads_table=True)
        if is_offer(line.head):
            return Field(Key.OPTIONS, line.head, [line.body])
        said = None if line.value or _is_priced(line.body) else read_statement(line.body)
        is_pointed = said and (said.who.count or said.opening.startswith(("the ", "each ")))
        if said and (is_pointed or said.is_of_some) and said.verb not in _COUNTING:
            if said.verb is Verb.WITH:
                return Field(None, said.who.place, [said.rest])
            return Field(Key.WARGEAR, line.head, [line.body])
        if line.value is None or not line.value.text:
            return _Bare(line.head)
        if _is_priced(line.body) and line.value.text[0].isdigit() and len(line.value.text) < 12:
            return _Bare(line.body)
        return Field(None, line.head, [line.value])

    def _carry_on(self, parent: Field, line: Split) -> None:
        if line.value and parent.key not in (Key.OPTIONS, Key.OVERRIDE, Key.NOTE, Key.UNUSED):
            self.statements.append(Field(None, line.head, line.values, under=parent.key))
        else:
            parent.values.append(line.body)

    def _carries_on(self, line: Split, at: int) -> bool:
        if self.open is None:
            return False
        if line.body != line.whole:
            return True
        if self._is_title(at) or (self.gap and self.open.values):
            return False
        if self.listing:
            priced = self.open.key in (Key.OPTIONS, Key.COMPOSITION, Key.POINTS)
            return priced or not _is_priced(line.body)
        return line.value is None and self.open.values[-1].text.endswith(",")

    def _is_row(self, line: Split, at: int, header: Header) -> bool:
        if looks_like_row(line.whole, header):
            return not (self._is_title(at) and _is_priced(line.body))
        # A weapon's name alone, above its modes.
        modes = [each for each in self.lines[at + 1 : at + 2] if each.text.startswith(MODE_MARKS)]
        return header.kind == "weapon" and any(looks_like_row(each, header) for each in modes)

    def _is_title(self, at: int) -> bool:
        """Tell whether the next line with anything on it opens a table of models."""
        for later in range(at + 1, len(self.lines)):
            if self.lines[later].text:
                header = self.headers[later]
                return header is not None and header.kind == "model" and header.title is None
        return False


# From statements to forces and units


@dataclass(slots=True)
class _UnitLines:
    """These are the lines of one unit."""

    title: Fragment | None
    formation: tuple[Posting, ...] = ()
    role: str | None = None
    models: list[_Table] = field(default_factory=list)
    weapons: list[WeaponTable] = field(default_factory=list)
    fields: list[Field] = field(default_factory=list)
    strays: list[Fragment] = field(default_factory=list)


class _Outliner:
    def __init__(self, file: str) -> None:
        self.sections = [Section.called_after(file)]
        self.unit: _UnitLines | None = None
        self.tentative: _UnitLines | None = None
        """This bare line, with what follows it, may yet prove to be a unit."""
        self.formation: tuple[Posting, ...] = ()
        self.role: str | None = None
        self.after_weapons = False
        self.fields_at_table = 0

    @property
    def section(self) -> Section:
        return self.sections[-1]

    def add(self, statement: _Statement) -> None:
        if isinstance(statement, _Bare):
            self._bare(statement)
            self.after_weapons = False
        elif isinstance(statement, Field):
            self._field(statement)
            self.after_weapons &= statement.key in (Key.OVERRIDE, *OF_THE_FORCE)
        elif statement.header.kind == "weapon":
            self._weapons(statement)
        else:
            self._models(statement)

    def end_unit(self) -> None:
        self._settle()
        self._begin(None)

    def _settle(self) -> None:
        """No stat table came for the tentative unit. Its fields never pass to the unit above."""
        tentative, self.tentative = self.tentative, None
        if tentative is None or tentative.title is None:
            return
        described = any(each.key in _OF_A_UNIT for each in tentative.fields)
        if tentative.fields and (self.unit or described):
            self._begin(tentative)
        else:
            self._keep(tentative.fields, [tentative.title, *tentative.strays])

    def _begin(self, unit: _UnitLines | None) -> None:
        if self.unit:
            self.section.entries += map(_entry, _one_for_each_row(self.unit))
            UNITS.check(len(self.section.entries), Span(file=self.section.span.file))
        if unit:
            unit.formation, unit.role = self.formation, unit.role or self.role
        self.unit, self.tentative = unit, None

    def _keep(self, fields: list[Field], strays: list[Fragment]) -> None:
        """Give lines to the open unit or, if there is none, to the force."""
        if unit := self.tentative or self.unit:
            unit.fields += fields
            unit.strays += strays
            return
        self.section.unread += map(_stray, strays)
        for line in fields:
            describe_force(self.section, line)

    def _weapons(self, table: _Table) -> None:
        if self.tentative and not self.tentative.fields and not self.tentative.strays:
            self.tentative = None  # It was the table's caption.
        self._settle()
        weapons = _weapon_table(table, self.section)
        self.after_weapons = not weapons.is_own
        if self.unit:
            self.unit.weapons.append(weapons)
        if self.after_weapons or not self.unit:
            self.section.weapons.append(weapons)

    def _models(self, table: _Table) -> None:
        if self.tentative:
            self._begin(self.tentative)
        unit = self.unit
        # A second table is the same unit's, unless lines about that unit came between.
        goes_on = unit and unit.title and len(unit.fields) == self.fields_at_table
        if unit is None or (unit.models and (table.header.title or not goes_on)):
            self._begin(unit := _UnitLines(table.header.title))
        unit.models.append(table)
        self.fields_at_table, self.after_weapons = len(unit.fields), False

    def _bare(self, line: _Bare) -> None:
        text = line.text.text
        untabled = self.tentative or (self.unit if self.unit and not self.unit.models else None)
        role = usual_role(text)
        if role and untabled:
            untabled.role = role
        elif role:
            self.role = role
        elif fold(text) in _SECTIONS and not text.startswith('"'):
            self.end_unit()
        elif _is_priced(line.text):
            self._settle()
            self._begin(_UnitLines(line.text))
        elif (untabled and untabled is self.unit and not untabled.fields) or not _is_title(line):
            self._keep([], [line.text])
        else:
            self._settle()
            self.tentative = _UnitLines(line.text)

    def _field(self, line: Field) -> None:
        if line.key in (Key.CODEX, Key.ARMY):
            self.end_unit()
            self.formation, self.role = (), None
            start_force(self.sections, line)
        elif line.key is Key.UNIT and line.values:
            self._settle()
            self._begin(_UnitLines(line.values[0], strays=line.values[1:]))
        elif line.key in (Key.COMPANY, Key.PLATOON):
            self.end_unit()
            self.formation = enter_formation(self.formation, line)
        elif line.key in OF_THE_FORCE or (line.key is Key.OVERRIDE and self.after_weapons):
            describe_force(self.section, line)
        else:
            self._keep([line], [])


def _is_title(line: _Bare) -> bool:
    text = line.text.text
    words = text.split()
    sentence = text.endswith(".") and len(words) > 3
    is_name = text.startswith('"') or (len(words) <= _LONGEST_TITLE and not sentence)
    return is_name and (line.heads_table or not looks_like_stat_line(line.text))


# From a unit's lines to the tree


def _one_for_each_row(unit: _UnitLines) -> list[_UnitLines]:
    """A table with no title and nothing below it is a summary: each row is a unit."""
    if unit.title or unit.fields or len(unit.models) != 1 or not unit.models[0].rows:
        return [unit]
    table = unit.models[0]
    return [
        replace(unit, models=[replace(table, rows=[row])], strays=[] if at else unit.strays)
        for at, row in enumerate(table.rows)
    ]


def _entry(unit: _UnitLines) -> Entry:
    title = unit.title
    entry = Entry(title or unit.models[0].header.place, role=unit.role, formation=unit.formation)
    entry.weapons = unit.weapons
    counted = any(each.key is Key.COMPOSITION for each in unit.fields)
    if title:
        entry.name = title.text
        with suppress(InputError):  # a title that is not a name and a price is all name
            entry.name, entry.points = read_title(title)
    fields = [each for table in unit.models for each in _stat_table(table, entry, counted)]
    name, size = split_size(entry.name)
    is_sized = size.endswith(("s)", "men)")) and title and not title.text.startswith('"')
    if is_sized and not (counted or any(each.key is Key.COMPOSITION for each in fields)):
        entry.name, entry.size_in_title = name, read_size(entry.place.reworded(size))
    entry.is_spoilt = bool(entry.diagnostics)
    entry.unread += map(_stray, unit.strays)
    for line in (*fields, *unit.fields):
        describe_unit(entry, line)
    return entry


def _stat_table(table: _Table, entry: Entry, counted: bool) -> list[Field]:
    """Add the table's rows to the entry, and give what their other cells say as fields."""
    entry.unread += unknown_columns(table.header)
    fields = []
    for line in table.rows:
        with reporting(entry.diagnostics):
            FIGURES.check(len(entry.stat_lines), line.span)
            row, cells = read_model_row(line, table.header, entry.name)
            entry.stat_lines.append(row)
            fields += fields_in_cells(entry, table.header, row, cells, counted)
    return fields


def _weapon_table(table: _Table, section: Section) -> WeaponTable:
    header = table.header
    section.unread += unknown_columns(header)
    weapons = WeaponTable(is_own=header.is_own, of_powers=header.of_powers)
    for line in table.rows:
        with reporting(section.diagnostics):
            if looks_like_row(line, header):
                weapons.rows.append(read_weapon_row(line, header))
            else:
                weapons.rows.append(WeaponRow(unquote(line.text.rstrip(":")), line))
    return weapons


def _stray(line: Fragment) -> Unread:
    if not looks_like_stat_line(line):
        return Unread(line)
    hint = "put it straight below a line of headings such as 'WS BS S T W I A Ld Sv'"
    return Unread(
        line, "unused-stat-line", "this looks like a stat line, but it is in no table", hint
    )
