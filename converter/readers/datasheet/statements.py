"""Sorts the lines of a page into fields, tables and bare lines."""

import re
from dataclasses import dataclass, field

from converter.syntax.fields import Field, Split, read_field, split
from converter.syntax.keys import Key
from converter.syntax.rows import Header, looks_like_row, read_header
from converter.syntax.text import Fragment

_RULE = re.compile(r"[-=_*~|:+\s]*")
_PRICED = re.compile(r"\d\s?(?:points?|pts?)\.?\)?$|(?:\.\s?\.|…)\s?\d+$", re.IGNORECASE)
_MAY = re.compile(r"\s(?:may|can)\s", re.IGNORECASE)
_BEARER = re.compile(
    r"""((?:\d+x?|an?|one|two|three|four|five|the|each)(?:\ [\w'-]+){1,4}?)
        \ (?:with\ (?!.*\d\ ?p)
            |(?=(?:has|have|carr(?:y|ies)|(?:is|are)\ armed\ with|replaces?)\ ))""",
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(slots=True)
class Table:
    header: Header
    rows: list[Fragment] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Bare:
    """A title, or a stray line."""

    text: Fragment

    @property
    def is_priced(self) -> bool:
        return _PRICED.search(self.text.text[-40:]) is not None


Statement = Field | Table | Bare


def read_statements(lines: list[Fragment]) -> list[Statement]:
    return _Sorter(lines).run()


class _Sorter:
    def __init__(self, lines: list[Fragment]) -> None:
        self.lines = [each for each in lines if not each.text or not _RULE.fullmatch(each.text)]
        self.headers = [read_header(each) if each.text else None for each in self.lines]
        self.statements: list[Statement] = []
        self.table: Table | None = None
        self.open: Field | None = None
        """The field that the next line may carry on."""
        self.listing = False
        """Whether that field had nothing after its colon."""
        self.gap = False

    def run(self) -> list[Statement]:
        for at, (line, header) in enumerate(zip(self.lines, self.headers, strict=True)):
            if header:
                self.table, self.open = Table(header), None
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

    def _unkeyed(self, line: Split, at: int) -> Statement:
        if self._is_title(at) and not line.value:
            return Bare(line.head)
        if _MAY.search(line.head.text) and not line.head.text.startswith('"'):
            return Field(Key.OPTIONS, line.head, [line.body])
        if line.value is None and (bearer := _BEARER.match(line.body.text)):
            return Field(None, line.body.part(0, bearer.end(1)), [line.body.part(bearer.end())])
        if line.value is None or not line.value.text:
            return Bare(line.head)
        if Bare(line.body).is_priced and line.value.text[0].isdigit() and len(line.value.text) < 12:
            return Bare(line.body)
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
            return priced or not Bare(line.body).is_priced
        return line.value is None and self.open.values[-1].text.endswith(",")

    def _is_row(self, line: Split, at: int, header: Header) -> bool:
        if looks_like_row(line.whole, header):
            return not (self._is_title(at) and Bare(line.body).is_priced)
        # A weapon's name alone, above its modes.
        below = self.lines[at + 1] if at + 1 < len(self.lines) else None
        return bool(
            header.kind == "weapon"
            and below
            and below.text[:1] in ("-", "–", "*", "•", "➤", ">")
            and looks_like_row(below, header)
        )

    def _is_title(self, at: int) -> bool:
        """Whether the next line with anything on it opens a table of models."""
        for later in range(at + 1, len(self.lines)):
            if self.lines[later].text:
                header = self.headers[later]
                return header is not None and header.kind == "model" and header.title is None
        return False
