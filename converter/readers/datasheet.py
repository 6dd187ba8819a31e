"""Reads the datasheet language, which docs/datasheets.md describes.

The lines are sorted into fields, tables and bare lines. Those are divided among forces and units,
and then parsed into the tree.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import PurePath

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
)
from converter.syntax.keys import Key
from converter.syntax.parser import pattern
from converter.syntax.phrases import Verb, is_offer, read_statement
from converter.syntax.rows import (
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
    outliner = _Outliner()
    for statement in _Sorter(lines).run():
        outliner.add(statement)
    outliner.settle()
    document = Document(file)
    for force in outliner.sections:
        if force.heading or force.entries or force.weapons or force.fields:
            document.sections.append(_section(force, file))
        else:
            document.unread += map(_stray, force.strays)
    return document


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

    @property
    def is_priced(self) -> bool:
        end = self.text.text[-40:]
        return any(each.end() == len(end) for each in pattern("PRICE").finditer(end))


_Statement = Field | _Table | _Bare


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
        said = None if line.value or _Bare(line.body).is_priced else read_statement(line.body)
        is_pointed = said and (said.who.count or said.opening.startswith(("the ", "each ")))
        if said and (is_pointed or said.is_of_some) and said.verb not in _COUNTING:
            if said.verb is Verb.WITH:
                return Field(None, said.who.place, [said.rest])
            return Field(Key.WARGEAR, line.head, [line.body])
        if line.value is None or not line.value.text:
            return _Bare(line.head)
        if (
            _Bare(line.body).is_priced
            and line.value.text[0].isdigit()
            and len(line.value.text) < 12
        ):
            return _Bare(line.body)
        return Field(None, line.head, [line.value])

    def _carry_on(self, parent: Field, line: Split) -> None:
        if line.value and parent.key not in (Key.OPTIONS, Key.OVERRIDE, Key.NOTE, Key.UNUSED):
            values = [line.value] if line.value.text else []
            self.statements.append(Field(None, line.head, values, under=parent.key))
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
            return priced or not _Bare(line.body).is_priced
        return line.value is None and self.open.values[-1].text.endswith(",")

    def _is_row(self, line: Split, at: int, header: Header) -> bool:
        if looks_like_row(line.whole, header):
            return not (self._is_title(at) and _Bare(line.body).is_priced)
        # A weapon's name alone, above its modes.
        below = self.lines[at + 1] if at + 1 < len(self.lines) else None
        return bool(
            header.kind == "weapon"
            and below
            and below.text[:1] in ("-", "–", "*", "•", "➤", ">")
            and looks_like_row(below, header)
        )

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
    weapons: list[_Table] = field(default_factory=list)
    fields: list[Field] = field(default_factory=list)
    strays: list[Fragment] = field(default_factory=list)


@dataclass(slots=True)
class _ForceLines:
    """These are the lines of one force."""

    heading: Field | None = None
    entries: list[_UnitLines] = field(default_factory=list)
    weapons: list[_Table] = field(default_factory=list)
    """These tables serve the whole force, those inside entries too."""
    fields: list[Field] = field(default_factory=list)
    strays: list[Fragment] = field(default_factory=list)


class _Outliner:
    def __init__(self) -> None:
        self.sections = [_ForceLines()]
        self.entry: _UnitLines | None = None
        self.tentative: _UnitLines | None = None
        """This bare line, with what follows it, may yet prove to be a unit."""
        self.formation: tuple[Posting, ...] = ()
        self.role: str | None = None
        self.after_weapons = False
        self.fields_at_table = 0

    @property
    def section(self) -> _ForceLines:
        return self.sections[-1]

    def add(self, statement: _Statement) -> None:
        if isinstance(statement, _Table):
            self._table(statement)
            return
        if isinstance(statement, _Bare):
            self._bare(statement)
        else:
            self._field(statement)
        self.after_weapons &= isinstance(statement, Field) and (
            statement.key is Key.OVERRIDE or statement.key in OF_THE_FORCE
        )

    def settle(self) -> None:
        """No stat table came for the tentative entry. Its fields never pass to the unit above."""
        tentative, self.tentative = self.tentative, None
        if tentative is None or tentative.title is None:
            return
        owner = self.entry or self.section
        described = any(each.key in _OF_A_UNIT for each in tentative.fields)
        if tentative.fields and (self.entry or described):
            self._begin(tentative)
        else:
            owner.strays += [tentative.title, *tentative.strays]
            owner.fields += tentative.fields

    def _begin(self, entry: _UnitLines) -> _UnitLines:
        entry.formation, entry.role = self.formation, entry.role or self.role
        self.section.entries.append(entry)
        self.entry, self.tentative = entry, None
        return entry

    def _table(self, table: _Table) -> None:
        self.after_weapons = table.header.kind == "weapon" and not table.header.is_own
        if table.header.kind == "weapon":
            if self.tentative and not self.tentative.fields and not self.tentative.strays:
                self.tentative = None  # it was the table's caption
            self.settle()
            if self.entry:
                self.entry.weapons.append(table)
            if self.after_weapons or not self.entry:
                self.section.weapons.append(table)
            return
        entry = self._begin(self.tentative) if self.tentative else self.entry
        # A second table is the same unit's, unless lines about that unit came between.
        goes_on = entry and entry.title and len(entry.fields) == self.fields_at_table
        if entry is None or (entry.models and (table.header.title or not goes_on)):
            entry = self._begin(_UnitLines(table.header.title))
        entry.models.append(table)
        self.fields_at_table = len(entry.fields)

    def _bare(self, line: _Bare) -> None:
        text = line.text.text
        untabled = self.tentative or (self.entry if self.entry and not self.entry.models else None)
        if role := usual_role(text):
            if untabled:
                untabled.role = role
            else:
                self.role = role
        elif fold(text) in _SECTIONS and not text.startswith('"'):
            self.settle()
            self.entry = None
        elif line.is_priced:
            self.settle()
            self._begin(_UnitLines(line.text))
        elif (untabled and untabled is self.entry and not untabled.fields) or not _is_title(line):
            (untabled or self.entry or self.section).strays.append(line.text)
        else:
            self.settle()
            self.tentative = _UnitLines(line.text)

    def _field(self, line: Field) -> None:
        if line.key in (Key.CODEX, Key.ARMY):
            self.settle()
            self._start_force(line)
        elif line.key is Key.UNIT and line.values:
            self.settle()
            self._begin(_UnitLines(line.values[0], strays=line.values[1:]))
        elif line.key in (Key.COMPANY, Key.PLATOON):
            self.settle()
            self.entry, self.formation = None, enter_formation(self.formation, line)
        elif line.key in OF_THE_FORCE or (line.key is Key.OVERRIDE and self.after_weapons):
            self.section.fields.append(line)
        else:
            (self.tentative or self.entry or self.section).fields.append(line)

    def _start_force(self, line: Field) -> None:
        section = self.section
        self.entry, self.formation, self.role = None, (), None
        if not section.entries and not section.heading:
            section.heading = line
        elif section.heading and section.heading.key != line.key and _is_empty(section):
            # `Army: X` and `Codex: Y` together are one force, the army.
            section.heading = line if line.key is Key.ARMY else section.heading
        else:
            self.sections.append(_ForceLines(line))


def _is_empty(section: _ForceLines) -> bool:
    skips = any(each.key is Key.SKIPPED for each in section.fields)
    return not (section.entries or section.weapons or skips)


def _is_title(line: _Bare) -> bool:
    text = line.text.text
    words = text.split()
    sentence = text.endswith(".") and len(words) > 3
    is_name = text.startswith('"') or (len(words) <= _LONGEST_TITLE and not sentence)
    return is_name and (line.heads_table or not looks_like_stat_line(line.text))


# From a force's lines to the tree


def _section(force: _ForceLines, file: str) -> Section:
    section = Section(PurePath(file).stem, Span(file=file))
    if heading := force.heading:
        section.name = unquote(heading.values[0].text) if heading.values else section.name
        section.kind = "army" if heading.key is Key.ARMY else "codex"
        section.span = heading.head.span
    for line in force.fields:
        describe_force(section, line)
    section.unread += map(_stray, force.strays)
    units = [each for unit in force.entries for each in _one_for_each_row(unit)]
    UNITS.check(len(units), Span(file=file))
    tables = {id(each): each for each in chain(force.weapons, *(unit.weapons for unit in units))}
    weapons = {key: _weapon_table(table, section) for key, table in tables.items()}
    section.weapons = [weapons[id(each)] for each in force.weapons]
    for unit in units:
        section.entries.append(_entry(unit))
        section.entries[-1].weapons = [weapons[id(each)] for each in unit.weapons]
    return section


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
