"""A sheet is rows of cells, whatever file it came from. This module finds the tables in it."""

import re
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cache
from itertools import chain, pairwise, repeat, zip_longest

from converter.common.names import name_key
from converter.syntax.armoury import standard_armoury
from converter.syntax.cells import is_blank, tidy
from converter.syntax.headings import TableKind, read_columns
from converter.syntax.text import Fragment, Line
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


class ColumnKey(StrEnum):
    """A column may say one of these things of a unit. Many values are keys of a datasheet."""

    NAME = "Name"
    UNIT = "Unit"
    MODEL = "Model"
    MODE = "Mode"
    COMPOSITION = "Composition"
    MOST = "Max"
    QUANTITY = "Quantity"
    NUMBER = "Number"
    WARGEAR = "Wargear"
    SPECIAL_WEAPON = "Special weapon"
    SPECIAL_RULES = "Special Rules"
    POWERS = "Psychic Powers"
    ROLE = "Role"
    POINTS = "Points"
    POINTS_EACH = "Points each"
    TRANSPORT = "Transport"
    CALLSIGN = "Callsign"
    OPTIONS = "Options"
    NOTE = "Note"
    EDITION = "Edition"
    OVERRIDE = "Override"
    PLATOON = "Platoon"
    COMPANY = "Company"


NAMES = (ColumnKey.UNIT, ColumnKey.NAME, ColumnKey.MODEL)
LISTS = (ColumnKey.WARGEAR, ColumnKey.SPECIAL_RULES)
_ONE_TEXT = (*NAMES, ColumnKey.MODE, ColumnKey.CALLSIGN, ColumnKey.NOTE)


@dataclass(frozen=True, slots=True)
class Record:
    """A record is one row of a sheet."""

    cells: tuple[str, ...]
    line: Line
    file: str
    merged: frozenset[int] = frozenset()
    """In these columns the cell is one with the cell above."""

    def place(self, text: str) -> Fragment:
        """Give some text of this row as a fragment that points at it."""
        return Fragment(text, 0, Line(text, self.line.number, self.line.original), self.file)

    def holding(self, texts: dict[int, str]) -> "Record":
        """Give the row with other texts in some of its columns."""
        cells = dict.fromkeys(range(max(texts, default=0)), "") | dict(enumerate(self.cells))
        return replace(self, cells=tuple((cells | texts).values()))

    @property
    def whole(self) -> Fragment:
        return self.place(self.line.original.strip())


@dataclass(frozen=True, slots=True)
class Heading:
    text: str
    meaning: str | None = None
    """This is its key in headings.toml, if the column is a part of the profile."""
    column: ColumnKey | None = None


@dataclass(slots=True)
class SheetTable:
    """A table is a row of headings and the rows below it."""

    kind: TableKind
    headings: list[Heading]
    top: Record
    records: list[Record] = field(default_factory=list)

    @property
    def rows(self) -> "list[SheetRow]":
        return [self.row(each) for each in self.records]

    def row(self, record: Record) -> "SheetRow":
        return SheetRow(record.cells, record.line, record.file, record.merged, table=self)

    def has(self, column: ColumnKey) -> bool:
        return any(heading.column is column for heading in self.headings)


@dataclass(frozen=True, slots=True)
class SheetRow(Record):
    """A row is a record under its table's headings, by which its cells are found."""

    table: SheetTable = field(kw_only=True, compare=False)

    def values(self, column: ColumnKey) -> list[str]:
        pairs = zip(self.table.headings, self.cells, strict=False)
        cells = [cell for each, cell in pairs if each.column is column and not is_blank(tidy(cell))]
        # A cell of several lines is a list, unless it is a name.
        return [cell.replace("\n", " " if column in _ONE_TEXT else ", ") for cell in cells]

    def value(self, column: ColumnKey) -> str:
        return next(iter(self.values(column)), "")

    def number(self, column: ColumnKey) -> str:
        return whole_number(self.value(column))

    def is_merged(self, column: ColumnKey) -> bool:
        headings = enumerate(self.table.headings)
        return any(each.column is column and at in self.merged for at, each in headings)

    @property
    def profile(self) -> list[tuple[Heading, str]]:
        """Give the cells of the stat line, each with its heading."""
        pairs = zip(self.table.headings, chain(self.cells, repeat("")), strict=False)
        return [(e, whole_number(cell.replace("\n", ", "))) for e, cell in pairs if e.meaning]

    @property
    def is_a_profile(self) -> bool:
        """Tell a model's or a weapon's row from a title, or from remarks under the headings."""
        cells = [cell for _, cell in self.profile if cell]
        worded = not any(map(str.isdigit, "".join(cells)))
        bracketed = all(each[0] in "([" for each in cells)
        return len(cells) > 1 and not (bracketed or (worded and self.table.kind == "model"))

    @property
    def is_a_total(self) -> bool:
        """A sum has no save and no weapon type, so a row with one is something called Total."""
        is_all_sums = all(re.fullmatch(r"[-\d.,]*", cell) for _, cell in self.profile)
        return bool(_TOTAL.fullmatch(next(filter(None, self.cells)))) and is_all_sums


def whole_number(text: str) -> str:
    """Turn `5.0`, as a spreadsheet may save it, into `5`. Other text is left as it is."""
    match = _NUMBER.fullmatch(text)
    amount = float(match[1].replace(",", ".")) if match else None
    return str(int(amount)) if amount is not None and amount.is_integer() else text


def tidy_cell(cell: str) -> str:
    lines = (" ".join(each.split()).rstrip(",") for each in cell.split("\n"))
    return "\n".join(filter(None, lines))


def find_tables(records: list[Record]) -> tuple[list[SheetTable], list[Record]]:
    """Give the tables, and the rows above the first of them."""
    tables: list[SheetTable] = []
    above: list[Record] = []
    for record in records:
        rows = tables[-1].records if tables else above
        if table := read_headings(record):
            if rows and (whole := _with_row_above(table, rows[-1])):
                table = whole
                rows.pop()
            tables.append(table)
        elif any(record.cells) and not (tables and tables[-1].row(record).is_a_total):
            rows.append(record)
    return (tables, above) if tables else (_on_its_side(above), above)


def _on_its_side(records: list[Record]) -> list[SheetTable]:
    """Give the table whose headings run down the first column, with a unit in each other one."""
    columns = zip_longest(*(each.cells for each in records[:MOST_COLUMNS]), fillvalue="")
    turned = [replace(records[0], cells=cells, merged=frozenset()) for cells in columns]
    table = read_headings(turned[0]) if turned else None
    if table is None:
        return []
    del records[:MOST_COLUMNS]
    return [replace(table, records=[each for each in turned[1:] if any(each.cells)])]


def _with_row_above(table: SheetTable, above: Record) -> SheetTable | None:
    """Headings may take two rows, as where `Armour` spans `Front`, `Side` and `Rear`."""
    top = table.top
    if above.line.number != top.line.number - 1 or any(e[:1].isdigit() for e in above.cells):
        return None
    pairs = zip_longest(top.cells, above.cells, fillvalue="")
    whole = read_headings(replace(top, cells=tuple(lower or upper for lower, upper in pairs)))
    return whole if whole and (top.merged or _known(whole) > _known(table) + 1) else None


def _known(table: SheetTable) -> int:
    return sum(bool(each.text and (each.meaning or each.column)) for each in table.headings)


def read_headings(record: Record) -> SheetTable | None:
    """Give the table that a row opens, if it is a row of 40K headings."""
    cells = record.cells[:MOST_COLUMNS]
    if sum(map(bool, cells)) < 3 or sum(each[:1].isdigit() for each in cells) > 2:
        return None
    # A sheet may well have a Max column, although that marks another game's profile.
    kind, meanings = read_columns(tuple("" if name_key(each) == "max" else each for each in cells))
    if kind is None:
        return None
    headings = [_heading(kind, *pair) for pair in zip(cells, meanings, strict=True)]
    if "save" not in meanings and "toughness" in meanings:
        headings = [
            Heading("Save", "save") if name_key(each.text) in ("armour", "armor") else each
            for each in headings
        ]
    first = next((at for at, each in enumerate(headings) if each.meaning), 0)
    spare = [at for at in range(first) if not headings[at].column]
    if spare and not any(each.column in NAMES for each in headings):
        headings[spare[-1]] = replace(headings[spare[-1]], column=ColumnKey.NAME)
    return SheetTable(kind, _with_one_size(headings), record)


def _heading(kind: TableKind, text: str, meaning: str | None) -> Heading:
    if kind == "weapon":
        if name_key(text) in ("mode", "profile"):
            return Heading(text, column=ColumnKey.MODE)
        if meaning in ("name", "points"):
            return Heading(text, column=ColumnKey.NAME if meaning == "name" else ColumnKey.POINTS)
        return Heading(text, None if meaning == "page" else meaning)
    # `Models` is how many there are, and `Model` is their name.
    column = _columns().get(text.strip().lower()) or _columns().get(name_key(text))
    if not column and _columns().get(name_key(text.rstrip("123456789"))) is ColumnKey.WARGEAR:
        column = ColumnKey.WARGEAR  # Weapon 1, Weapon 2
    if column or meaning == "name":
        return Heading(text, column=column or ColumnKey.NAME)
    return Heading(text, None if meaning in ("page", "count") else meaning)


def _with_one_size(headings: list[Heading]) -> list[Heading]:
    """Make the surest column of numbers the size. A second one of any kind is left unread."""
    headings = list(headings)
    has_size = False
    for column in (ColumnKey.COMPOSITION, ColumnKey.QUANTITY, ColumnKey.NUMBER):
        for order, at in enumerate([at for at, e in enumerate(headings) if e.column is column]):
            meant = None if order else column if has_size else ColumnKey.COMPOSITION
            headings[at], has_size = replace(headings[at], column=meant), True
    return headings


@cache
def _columns() -> dict[str, ColumnKey]:
    words: dict[str, list[str]] = load_words("spreadsheet-columns")
    exact = {
        each.lower(): ColumnKey(key) for key, others in words.items() for each in (key, *others)
    }
    loose = {name_key(each): column for each, column in reversed(exact.items()) if name_key(each)}
    return loose | exact


def with_weapons_apart(table: SheetTable) -> list[SheetTable]:
    """Give the units, and a weapon table for each run of columns like `Weapon Range S AP Type`."""
    tables = []
    for at, (heading, after) in enumerate(pairwise(table.headings)):
        opens = heading.column is ColumnKey.WARGEAR and name_key(after.text) == "range"
        if opens and (weapons := _weapons_among(table, at)):
            # After an empty column it is a table of its own, which arms no unit beside it.
            taken = range(at + bool(table.headings[at - 1].text), at + len(weapons.headings))
            headings = [Heading("") if n in taken else e for n, e in enumerate(table.headings)]
            records = (each.holding(dict.fromkeys(taken, "")) for each in table.records)
            table = replace(table, headings=headings, records=[e for e in records if any(e.cells)])
            tables.append(weapons)
    return [_with_lists_joined(_with_tallies(table)) if table.kind == "model" else table, *tables]


def _with_tallies(table: SheetTable) -> SheetTable:
    """Under a heading that is a weapon's name, a number says how many models have one."""
    for at, heading in enumerate(table.headings):
        cells = ["".join(each.cells[at : at + 1]) for each in table.records]
        is_free = not (heading.meaning or heading.column) and "".join(cells).isdecimal()
        if is_free and standard_armoury().find(heading.text):
            table.headings[at] = replace(heading, column=ColumnKey.SPECIAL_WEAPON)
            named = (f"{each} {heading.text}" if each.strip("0") else "" for each in cells)
            pairs = zip(table.records, named, strict=True)
            table.records = [record.holding({at: cell}) for record, cell in pairs]
    return table


def _with_lists_joined(table: SheetTable) -> SheetTable:
    """A row that has nothing of its own but wargear or rules carries on the row above."""
    lists = {at for at, each in enumerate(table.headings) if each.column in LISTS}
    records: list[Record] = []
    for record in table.records:
        own = {at for at, cell in enumerate(record.cells) if cell} - record.merged
        if records and own <= lists:
            above = records.pop()
            joined = (
                "\n".join([*above.cells[at : at + 1], record.cells[at]]).strip() for at in own
            )
            record = above.holding(dict(zip(own, joined, strict=True)))
        records.append(record)
    return replace(table, records=records)


def _weapons_among(table: SheetTable, start: int) -> SheetTable | None:
    texts = ["Weapon"]
    for heading in table.headings[start + 1 :]:
        if heading.column or heading.text in texts:
            break
        texts.append(heading.text)
    weapons = read_headings(replace(table.top, cells=tuple(texts)))
    if weapons is None or weapons.kind != "weapon":
        return None
    # Units that share a weapon repeat its row.
    rows: dict[tuple[str, ...], Record] = {}
    for record in table.records:
        cells = record.cells[start : start + len(texts)]
        rows.setdefault(cells, Record(cells, record.line, record.file))
    weapons.records = [each for each in rows.values() if weapons.row(each).is_a_profile]
    return weapons
