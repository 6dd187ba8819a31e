"""A list's text, and which of its lines are settings, platoons and units."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from converter import InputError
from converter.readers.armylist.division import Division, armies_in, divide
from converter.readers.armylist.rules import take_house_rules
from converter.readers.armylist.unit_line import PlacedLine, read_unit_line
from converter.syntax.fields import Field
from converter.syntax.keys import Key
from converter.syntax.text import Fragment, fragments, is_nothing, split_lines, unquote

LIST_FILE = "The list"
"""What diagnostics call the list itself."""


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
        self.page, blocks = take_house_rules(lines, LIST_FILE)
        self.division = Division()
        self.other_armies: list[int] = []
        """Where each army after the first begins. Only the first is outlined."""
        with suppress(InputError):  # reading the list reports it
            first, *others = armies_in(fragments(self.page, LIST_FILE))
            self.division = divide(first)
            self.other_armies = [each[0].line.number for each in others]
        self.house_rules: HouseRules | None = None
        """Of several blocks, this is the last, which the Rules screen edits."""
        for block in blocks:
            number = block.span.line or 0 if block.span else 0
            if all(number < each for each in self.other_armies):
                toml = block.text or ""
                self.house_rules = HouseRules(number, toml.count("\n") + 2, toml.removesuffix("\n"))
        self.settings: list[Field] = []
        self.sections = [Section(None)]
        for line in self.division.own:
            if isinstance(line, Fragment):
                self.sections[-1].units.append(_entry(line))
            elif line.key in (Key.COMPANY, Key.PLATOON):
                self.sections.append(Section(line))
            else:
                self.settings.append(line)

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
        marker = self.division.marker
        end = marker.number if marker else min(self.other_armies, default=len(self.lines) + 1)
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


def _entry(line: Fragment) -> UnitEntry:
    try:
        placed = read_unit_line(line)
    except InputError:
        placed = None
    return UnitEntry(line.line.number, line.line.text, placed)
