"""A list's text, and which of its lines are settings, platoons and units."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from converter import InputError
from converter.common.diagnostics import Span, line_number
from converter.readers.army_list import read_army_list
from converter.syntax.fields import Field
from converter.syntax.keys import Key
from converter.syntax.text import is_nothing, split_lines, unquote
from converter.syntax.tree import ArmyList, ListedUnit, Phrase
from converter.writers.unit_lines import UnitLine

LIST_FILE = "The list"
"""What diagnostics call the list itself."""


class PlacedLine(NamedTuple):
    record: UnitLine
    name: Phrase


@dataclass(frozen=True, slots=True)
class UnitEntry:
    number: int
    text: str
    placed: PlacedLine | None
    """`None` for a line that cannot be read."""


@dataclass(slots=True)
class Section:
    """A company, a platoon, or the units outside any."""

    heading: Field | None
    units: list[UnitEntry] = field(default_factory=list)

    @property
    def number(self) -> int:
        """The line of its heading, or 0 for the units above every heading."""
        return self.heading.head.line.number if self.heading else 0

    @property
    def level(self) -> str:
        """Empty outside any formation."""
        if not self.heading or any(is_nothing(each.text) for each in self.heading.values):
            return ""
        return str(self.heading.key).lower()

    @property
    def name(self) -> str:
        if not self.heading or not self.level:
            return "Other units"
        return value_in(self.heading) or self.level.title()


class HouseRules(NamedTuple):
    line: int
    """This is the number of the line `House rules:`, which stands above the text."""
    length: int
    """This counts its first and last lines too."""
    text: str


class Outline:
    def __init__(self, text: str) -> None:
        lines = split_lines(text.removesuffix("\n"))
        self.lines = [each.text for each in lines]
        self.listing, others = ArmyList(LIST_FILE, Span(file=LIST_FILE)), []
        with suppress(InputError):  # reading the list reports it
            sections = read_army_list(lines, LIST_FILE).sections
            self.listing, *others = (each for each in sections if isinstance(each, ArmyList))
        self.other_armies = [min(each.used) for each in others]
        """Where each army after the first begins. Only the first is outlined."""
        self.house_rules: HouseRules | None = None
        """Of several blocks, this is the last, which the Rules screen edits."""
        for block in self.listing.rules:
            if (toml := block.text) is not None:
                length = toml.count("\n") + 2
                self.house_rules = HouseRules(line_number(block), length, toml.removesuffix("\n"))
        headings = (Key.COMPANY, Key.PLATOON)
        self.settings = [each for each in self.listing.keyed if each.key not in headings]
        self.sections = [
            Section(None),
            *(Section(e) for e in self.listing.keyed if e.key in headings),
        ]
        for entry in map(_entry, self.listing.units):
            [each for each in self.sections if each.number < entry.number][-1].units.append(entry)

    @property
    def units(self) -> list[UnitEntry]:
        return [entry for section in self.sections for entry in section.units]

    def unit_at(self, number: int) -> UnitEntry | None:
        return next((entry for entry in self.units if entry.number == number), None)

    def section_at(self, number: int) -> Section | None:
        return next((each for each in self.sections if each.number == number), None)

    def section_of(self, entry: UnitEntry) -> Section:
        return next(each for each in self.sections if entry in each.units)

    def fields(self, *keys: Key) -> Iterator[Field]:
        return (each for each in self.settings if each.key in keys)

    def value(self, key: Key) -> str:
        return next((value_in(each) for each in reversed([*self.fields(key)])), "")

    def end_of_settings(self) -> int:
        """The last setting above the first platoon or unit, or 0."""
        starts = [each.number for each in self.sections[1:]] + [each.number for each in self.units]
        first = min(starts, default=len(self.lines) + 1)
        numbers = (each.head.line.number for each in self.settings)
        return max((each for each in numbers if each < first), default=0)

    def end_of_list(self) -> int:
        """Return the last line with anything on it above `Datasheets:` or another army."""
        marker = self.listing.marker
        end = marker.line.number if marker else min(self.other_armies, default=len(self.lines) + 1)
        return max((n for n in range(1, end) if self.lines[n - 1].strip()), default=0)

    def end_of(self, section: Section) -> int:
        """The line below which one more unit joins the section."""
        if section.units:
            return section.units[-1].number
        return section.number or self.end_of_settings()

    def start_of(self, entry: UnitEntry) -> int:
        """Its first line, counting the comments straight above it."""
        start = entry.number
        while start > 1 and self.lines[start - 2].lstrip().startswith(("#", "//")):
            start -= 1
        return start


def value_in(line: Field) -> str:
    return " ".join(unquote(each.text) for each in line.values)


def _entry(unit: ListedUnit) -> UnitEntry:
    placed = None if unit.fault else PlacedLine(UnitLine.of(unit), unit.name)
    return UnitEntry(unit.place.line.number, unit.place.line.text, placed)
