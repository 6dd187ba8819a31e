"""Divides statements into forces, and those into the entries of their units."""

from dataclasses import dataclass, field

from converter.common.names import fold
from converter.readers.datasheet.statements import Bare, Statement, Table
from converter.syntax.fields import Field, enter_formation
from converter.syntax.keys import Key
from converter.syntax.text import Fragment
from converter.syntax.vocabulary import usual_role
from converter.wh40k import Formation

_SECTIONS = ("armoury", "armory", "weapon summary", "weapon profiles", "summary", "reference")
_OF_THE_FORCE = (Key.GAME, Key.VARY, Key.ACCENT, Key.SKIPPED, Key.ALIAS, Key.NOT_WEAPONS)
_ONCE_IN_A_UNIT = (Key.COMPOSITION, Key.WARGEAR, Key.ROLE, Key.POINTS)
_LONGEST_TITLE = 12


@dataclass(slots=True)
class Entry:
    """The lines of one unit."""

    title: Fragment | None
    formation: tuple[Formation, ...] = ()
    role: str | None = None
    models: list[Table] = field(default_factory=list)
    weapons: list[Table] = field(default_factory=list)
    fields: list[Field] = field(default_factory=list)
    strays: list[Fragment] = field(default_factory=list)


@dataclass(slots=True)
class Section:
    """The lines of one force."""

    heading: Field | None = None
    entries: list[Entry] = field(default_factory=list)
    weapons: list[Table] = field(default_factory=list)
    """Every table that serves the whole force, those inside entries too."""
    fields: list[Field] = field(default_factory=list)
    strays: list[Fragment] = field(default_factory=list)


def outline(statements: list[Statement]) -> list[Section]:
    outliner = _Outliner()
    for statement in statements:
        outliner.add(statement)
    outliner.settle()
    return outliner.sections


class _Outliner:
    def __init__(self) -> None:
        self.sections = [Section()]
        self.entry: Entry | None = None
        self.tentative: Entry | None = None
        """A bare line and what follows it, which is a unit only if a stat table comes."""
        self.formation: tuple[Formation, ...] = ()
        self.role: str | None = None
        self.after_weapons = False
        self.fields_at_table = 0

    @property
    def section(self) -> Section:
        return self.sections[-1]

    def add(self, statement: Statement) -> None:
        if isinstance(statement, Table):
            self._table(statement)
            return
        if isinstance(statement, Bare):
            self._bare(statement)
        else:
            self._field(statement)
        self.after_weapons &= isinstance(statement, Field) and (
            statement.key is Key.OVERRIDE or statement.key in _OF_THE_FORCE
        )

    def settle(self) -> None:
        """No stat table came for the tentative entry."""
        tentative, self.tentative = self.tentative, None
        if tentative is None or tentative.title is None:
            return
        keys = {each.key for each in tentative.fields}.intersection(_ONCE_IN_A_UNIT)
        repeats = not self.entry or any(each.key in keys for each in self.entry.fields)
        if len(keys) > 1 or (keys and repeats):
            self._begin(tentative)
            return
        owner = self.entry or self.section
        owner.strays += [tentative.title, *tentative.strays]
        owner.fields += tentative.fields

    def _begin(self, entry: Entry) -> Entry:
        entry.formation, entry.role = self.formation, entry.role or self.role
        self.section.entries.append(entry)
        self.entry, self.tentative = entry, None
        return entry

    def _table(self, table: Table) -> None:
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
            entry = self._begin(Entry(table.header.title))
        entry.models.append(table)
        self.fields_at_table = len(entry.fields)

    def _bare(self, line: Bare) -> None:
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
            self._begin(Entry(line.text))
        elif (untabled and untabled is self.entry and not untabled.fields) or not _is_name(text):
            (untabled or self.entry or self.section).strays.append(line.text)
        else:
            self.settle()
            self.tentative = Entry(line.text)

    def _field(self, line: Field) -> None:
        if line.key in (Key.CODEX, Key.ARMY):
            self.settle()
            self._start_force(line)
        elif line.key is Key.UNIT and line.values:
            self.settle()
            self._begin(Entry(line.values[0], strays=line.values[1:]))
        elif line.key in (Key.COMPANY, Key.PLATOON):
            self.settle()
            self.entry, self.formation = None, enter_formation(self.formation, line)
        elif line.key in _OF_THE_FORCE or (line.key is Key.OVERRIDE and self.after_weapons):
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
            self.sections.append(Section(line))


def _is_empty(section: Section) -> bool:
    skips = any(each.key is Key.SKIPPED for each in section.fields)
    return not (section.entries or section.weapons or skips)


def _is_name(text: str) -> bool:
    words = text.split()
    sentence = text.endswith(".") and len(words) > 3
    return text.startswith('"') or (len(words) <= _LONGEST_TITLE and not sentence)
