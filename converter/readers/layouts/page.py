"""What the passes hand to each other. Everything keeps the user's own line, for messages."""

from dataclasses import dataclass, field, replace

from converter.syntax.headings import TableKind, read_columns
from converter.syntax.text import Line


@dataclass(frozen=True, slots=True)
class Text:
    """A line without its markup, and what the markup said of it."""

    text: str
    line: Line
    heading: int = 0
    """A heading's level, from 1."""
    bullet: int = 0
    """A list item's depth, from 1."""
    bold: bool = False
    """Whether it starts in bold."""
    italic: bool = False
    divider: bool = False
    """Whether it was a line ruled across the page."""

    def saying(self, text: str) -> "Text":
        return replace(self, text=text.strip())

    def plainly(self, text: str) -> "Text":
        """A part of this line that none of its markup applies to."""
        return Text(text.strip(), self.line)


@dataclass(slots=True)
class Row:
    name: str
    cells: list[str]
    """One for each heading, unless the row is faulty."""
    line: Line
    count: str = ""
    """`4-9`, where the table says how many models there are."""


@dataclass(slots=True)
class Table:
    kind: TableKind
    headings: list[str]
    """All but the heading over the names."""
    line: Line
    rows: list[Row] = field(default_factory=list)
    label: str = ""
    """The heading over the names."""
    labelled: bool = False
    """Whether it was made from values that each had a label: `WS4 BS4`."""

    @property
    def meanings(self) -> tuple[str | None, ...]:
        return read_columns(tuple(self.headings)).meanings

    @property
    def is_later_edition(self) -> bool:
        if self.kind == "weapon":
            return "damage" in self.meanings
        return "move" in self.meanings and {"initiative", "front"}.isdisjoint(self.meanings)

    def cell(self, row: Row, meaning: str) -> str:
        return dict(zip(self.meanings, row.cells, strict=False)).get(meaning, "")

    def column(self, meaning: str, heading: str) -> int:
        """The index of a column, which is added empty if the table lacks it."""
        if meaning not in self.meanings:
            self.headings = [*self.headings, heading]
            for row in self.rows:
                row.cells.append("-")
        return self.meanings.index(meaning)


Item = Text | Table


def retold(line: Line, text: str) -> Line:
    """A line for the datasheet reader that points at the user's own."""
    return Line(text, line.number, line.original)
