"""A sheet's rows, whatever file they came from, and the tables among them."""

import re
from dataclasses import dataclass, field
from functools import cache
from itertools import zip_longest

from converter.common.names import name_key
from converter.syntax.cells import is_blank, tidy
from converter.syntax.headings import TableKind, read_columns
from converter.syntax.text import Line
from converter.syntax.vocabulary import load_words

MOST_COLUMNS = 100
_TOTAL = re.compile(
    r"(?:grand |sub-?|army )?(?:totals?|sum|average)(?: points| pts)?:?", re.IGNORECASE
)
_NUMBER = re.compile(
    r"(\d{1,9}(?:[.,]\d{1,20})?e[-+]?0?\d|\d{1,9}(?:[.,]0{1,2}|\.0{4,20})?)"
    r"(?: ?(?:pts|points|models?))?",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Record:
    cells: tuple[str, ...]
    line: Line


@dataclass(frozen=True, slots=True)
class Heading:
    text: str
    meaning: str | None
    """Its key in headings.toml, if it is a part of the profile."""
    key: str | None
    """Its key in layout-words.toml, if it says something of the unit."""


@dataclass(slots=True)
class Block:
    """A row of headings and the rows below it."""

    kind: TableKind
    headings: list[Heading]
    line: Line
    records: list[Record] = field(default_factory=list)

    def values(self, record: Record, key: str) -> list[str]:
        pairs = zip(self.headings, record.cells, strict=False)
        cells = [cell for heading, cell in pairs if heading.key == key and not is_blank(tidy(cell))]
        # A cell of several lines is a list, unless it is a name.
        joint = " " if key in ("Unit", "Model", "Name", "Mode", "Callsign", "Note") else ", "
        return [cell.replace("\n", joint) for cell in cells]

    def value(self, record: Record, key: str) -> str:
        return next(iter(self.values(record, key)), "")

    def has(self, key: str) -> bool:
        return any(heading.key == key for heading in self.headings)

    def profile(self, record: Record) -> dict[int, str]:
        """The cells of the stat line, by column."""
        cells = (*record.cells, *[""] * len(self.headings))
        return {at: whole_number(cells[at].replace("\n", ", ")) for at in self.profile_columns}

    def is_a_profile(self, record: Record) -> bool:
        """Not of a title, a row of remarks under the headings, or a row of totals."""
        cells = list(filter(None, self.profile(record).values()))
        worded = not any(map(str.isdigit, "".join(cells)))
        bracketed = all(each[0] in "([" for each in cells)
        return len(cells) > 1 and not (bracketed or (worded and self.kind == "model"))

    @property
    def profile_columns(self) -> list[int]:
        return [at for at, heading in enumerate(self.headings) if heading.meaning]


def whole_number(text: str) -> str:
    """`5.0`, as a spreadsheet may save it, is `5`. Other text is left as it is."""
    match = _NUMBER.fullmatch(text)
    amount = float(match[1].replace(",", ".")) if match else None
    return str(int(amount)) if amount is not None and amount.is_integer() else text


def tidy_cell(cell: str) -> str:
    lines = (" ".join(each.split()).rstrip(",") for each in cell.split("\n"))
    return "\n".join(filter(None, lines))


def split_blocks(records: list[Record]) -> tuple[list[Block], list[Record]]:
    """The tables, and the rows above the first of them."""
    blocks: list[Block] = []
    above: list[Record] = []
    for record in records:
        rows = blocks[-1].records if blocks else above
        if block := read_headings(record):
            if rows and (whole := _with_row_above(block, record, rows[-1])):
                block = whole
                rows.pop()
            blocks.append(block)
        elif any(record.cells) and not _TOTAL.fullmatch(next(filter(None, record.cells))):
            rows.append(record)
    return blocks, above


def _with_row_above(block: Block, record: Record, above: Record) -> Block | None:
    """Headings in two rows, as where `Armour` spans `Front`, `Side` and `Rear`."""
    if above.line.number != record.line.number - 1 or any(e[:1].isdigit() for e in above.cells):
        return None
    pairs = zip_longest(record.cells, above.cells, fillvalue="")
    whole = read_headings(Record(tuple(lower or upper for lower, upper in pairs), record.line))
    return whole if whole and _known(whole) > _known(block) + 1 else None


def _known(block: Block) -> int:
    return sum(bool(each.text and (each.meaning or each.key)) for each in block.headings)


def read_headings(record: Record) -> Block | None:
    cells = record.cells[:MOST_COLUMNS]
    if sum(map(bool, cells)) < 3 or sum(each[:1].isdigit() for each in cells) > 2:
        return None
    # A sheet may well have a Max column, although that marks another game's profile.
    kind, meanings = read_columns(tuple("" if name_key(each) == "max" else each for each in cells))
    if kind is None:
        return None
    headings = [_heading(kind, *pair) for pair in zip(cells, meanings, strict=True)]
    first = next((at for at, each in enumerate(headings) if each.meaning), 0)
    if not any(each.key in ("Unit", "Model", "Name") for each in headings):
        spare = [at for at in range(first) if not headings[at].key]
        if spare:
            headings[spare[-1]] = Heading(headings[spare[-1]].text, None, "Name")
    return Block(kind, headings, record.line)


def _heading(kind: TableKind, text: str, meaning: str | None) -> Heading:
    if kind == "weapon":
        if meaning == "name" or name_key(text) in ("mode", "profile"):
            return Heading(text, None, "Mode" if name_key(text) in ("mode", "profile") else "Name")
        return Heading(text, None if meaning in ("points", "page") else meaning, None)
    # `Models` is how many there are, and `Model` is their name.
    key = _keys().get(text.strip().lower()) or _keys().get(name_key(text))
    if not key and _keys().get(name_key(text.rstrip("123456789"))) == "Wargear":
        key = "Wargear"  # Weapon 1, Weapon 2
    if key or meaning == "name":
        return Heading(text, None, key or "Name")
    return Heading(text, None if meaning in ("page", "count") else meaning, None)


@cache
def _keys() -> dict[str, str]:
    columns: dict[str, list[str]] = load_words("layout-words")["spreadsheet"]
    exact = {each.lower(): key for key, others in columns.items() for each in (key, *others)}
    return {name_key(each): key for each, key in exact.items() if name_key(each)} | exact
