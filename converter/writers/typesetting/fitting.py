"""Fits tables into columns, and so a unit to its cards and a chapter to its pages.

Each gets the largest text that will do. What does not fit in one column goes on in the next.
"""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from converter.writers.chapters.chapter import Chapter
from converter.writers.content.card import Card
from converter.writers.content.tables import Cell, Row, Style, Table, plain, safe, strong, text_of
from converter.writers.typesetting.geometry import CardShape, PaperShape
from converter.writers.typesetting.measure import (
    LINE_HEIGHT,
    Density,
    cell_height,
    densities,
    head_height,
    one_line,
    row_height,
    table_height,
)

# A table up to this share of a column moves whole rather than leave a few rows behind.
_KEPT_WHOLE = 0.35
_SHORTEST_CUT = 8
# The boxes stay on the first card, above its tracks, unless they would crowd out the dice.
_MOST_PINNED = 0.3
_SPARE_ON_A_CARD = 1.5
RULED_LINE = 15.0
PINNED_RULE = 2.0
HEADING_HEIGHT = 42.0
PANEL_GAP = 12.0
_HEADING_INSET, _TITLE_SIZE, _REMARK_SIZE = 16, 17, 9
_SPARE_ON_A_PAGE = 4.0
_BALANCING_STEP = 6.0
_SHORTEST_COLUMN = 90.0


@dataclass(slots=True)
class FilledColumn:
    room: float
    tables: list[Table] = field(default_factory=list)
    used: float = 0

    @property
    def left(self) -> float:
        return self.room - self.used


def flow(
    tables: Iterable[Table], width: float, density: Density, first: float, later: float
) -> list[FilledColumn]:
    """Pour tables into columns. The first is `first` high, and the others are `later`."""
    columns = [FilledColumn(first)]
    for table in tables:
        height = table_height(table, width, density)
        if columns[-1].left < height <= _KEPT_WHOLE * later:
            columns.append(FilledColumn(later))
        if table.rows and height <= columns[-1].left:
            columns[-1].tables.append(table)
            columns[-1].used += height
            continue
        waiting = deque(table.rows)
        while waiting:
            _fill(columns[-1], table, waiting, width, density, later)
            if waiting:
                columns.append(FilledColumn(later))
    return columns


def _fill(
    column: FilledColumn,
    table: Table,
    waiting: deque[Row],
    width: float,
    density: Density,
    later: float,
) -> None:
    frame = used = head_height(table, width, density) + density.gap
    rows: list[Row] = []
    while waiting:
        height = row_height(waiting[0], table, width, density)
        if used + height > column.left:
            if frame + height > later / 2 and (halves := _halves(waiting[0])):
                waiting.popleft()
                waiting.extendleft(reversed(halves))
                continue
            # An empty column takes one row whatever its height, so that the flow always ends.
            if rows or column.tables or column.room < later:
                break
        rows.append(waiting.popleft())
        used += height
    if rows:
        column.tables.append(table._replace(rows=tuple(rows)))
        column.used += used


def _halves(row: Row) -> tuple[Row, Row] | None:
    """Cut a row in two, with its longest cell shared between the halves."""
    longest = max(row.cells, key=lambda cell: len(text_of(cell)))
    if len(text_of(longest)) < _SHORTEST_CUT:
        return None
    start, rest = _cut(longest)
    first = tuple(start if cell is longest else cell for cell in row.cells)
    second = tuple(rest if cell is longest else () for cell in row.cells)
    return row._replace(cells=first), row._replace(cells=second)


def _cut(cell: Cell) -> tuple[Cell, Cell]:
    """Cut a cell near its middle: at a space if there is one, and never inside a die."""
    index, at = 0, len(text_of(cell)) // 2
    while at >= len(cell[index].text):
        index, at = index + 1, at - len(cell[index].text)
    run = cell[index]
    at = run.text.rfind(" ", at // 2, at) + 1 or at
    if run.style in (Style.DIE, Style.RANGE_DIE) or not at:
        return cell[:index], cell[index:]
    start, rest = run._replace(text=run.text[:at]), run._replace(text=run.text[at:])
    return (*cell[:index], start), (rest, *cell[index + 1 :])


class CardHeader(NamedTuple):
    title_size: float
    height: float


class Face(NamedTuple):
    """A face is one piece of card. A unit that does not fit on one has several."""

    card: Card
    number: int
    total: int
    header: CardHeader
    density: Density
    body: FilledColumn
    pinned: Table | None

    @property
    def ruled_lines(self) -> int:
        """Room that is left over is the player's, to write in."""
        lines = int((self.body.left - _SPARE_ON_A_CARD) // RULED_LINE)
        return lines if lines > 1 else 0

    @property
    def subtitle(self) -> str:
        whole = self.total == 1
        return self.card.subtitle if whole else _numbered(self.card, self.number, self.total)


def faces_of(versions: Iterable[Card], shape: CardShape, slack: float = 0) -> list[Face]:
    """Fit the first of ever shorter versions that takes fewest cards, leaving `slack` unused."""
    fewest: list[Face] = []
    for version in versions:
        tightest = _faces(version, shape, shape.densities[-1], slack)
        if not fewest or len(tightest) < len(fewest):
            fewest = tightest
        if len(fewest) == 1:
            break
    for density in shape.densities[:-1]:
        faces = _faces(fewest[0].card, shape, density, slack)
        if len(faces) <= len(fewest):
            return faces
    return fewest


def _faces(card: Card, shape: CardShape, density: Density, slack: float) -> list[Face]:
    faces = _flowed(card, shape, density, slack, _header(card, card.subtitle, shape))
    if len(faces) > 1:
        numbered = _header(card, _numbered(card, 88, 88), shape)
        if numbered != faces[0].header:
            return _flowed(card, shape, density, slack, numbered)
    return faces


def _numbered(card: Card, number: int, count: int) -> str:
    return " · ".join(filter(None, (f"Card {number} of {count}", card.subtitle)))


def _flowed(
    card: Card, shape: CardShape, density: Density, slack: float, header: CardHeader
) -> list[Face]:
    below_header = shape.height - header.height - shape.inset - slack
    later = below_header - shape.inset / 2
    first = below_header - shape.stats_height if card.stats else later
    first -= shape.tracks_height if card.tracks else 0
    tables, pinned = card.tables, None
    if card.casualties.rows:
        boxes = table_height(card.casualties, shape.text_width, density)
        if boxes <= _MOST_PINNED * later:
            pinned, first = card.casualties, first - boxes - PINNED_RULE
        else:
            tables += (card.casualties,)
    columns = flow(tables, shape.text_width, density, first, later)
    return [
        Face(card, number, len(columns), header, density, column, pinned if number == 1 else None)
        for number, column in enumerate(columns, 1)
    ]


def _header(card: Card, subtitle: str, shape: CardShape) -> CardHeader:
    width = shape.text_width - (shape.badge_width + shape.inset / 2 if card.id else 0)
    for size in shape.title_sizes:
        title = cell_height(strong(card.title), width, size)
        if title < 2 * size * LINE_HEIGHT:
            break
    below = cell_height(plain(subtitle), width, shape.small_size)
    text = max(title, shape.title_sizes[0] * LINE_HEIGHT) + below
    return CardHeader(size, text + 2 * shape.header_padding)


class Panel(NamedTuple):
    """A panel is the part of a chapter that is on one page."""

    chapter: Chapter
    title: str
    remark: str
    number: int
    density: Density
    columns: tuple[FilledColumn, ...]

    @property
    def height(self) -> float:
        return HEADING_HEIGHT + max(column.used for column in self.columns) + PANEL_GAP


def panels_of(chapter: Chapter, sheet: PaperShape, height: float) -> list[Panel]:
    """Fit a chapter to pages that each have `height` to give it."""
    room = height - HEADING_HEIGHT - _SPARE_ON_A_PAGE
    width = sheet.column_width(chapter.columns)
    *roomier, tightest = densities(chapter.largest, chapter.smallest)
    density, columns = tightest, flow(chapter.tables, width, tightest, room, room)
    wanted = max(chapter.pages, math.ceil(len(columns) / chapter.columns)) * chapter.columns
    for larger in reversed(roomier):
        trial = flow(chapter.tables, width, larger, room, room)
        if len(trial) > wanted:
            break
        density, columns = larger, trial
    # The last page's columns end level, and so do those of a chapter spread over set pages.
    level = wanted if chapter.exact else chapter.columns
    start = (len(columns) - 1) // level * level
    columns[start:] = _balanced(columns[start:], width, density, level)
    if chapter.exact:
        columns += [FilledColumn(room) for _ in range(wanted - len(columns))]
    count = chapter.columns
    title = one_line(safe(chapter.title), sheet.text_width - _HEADING_INSET, _TITLE_SIZE)
    remark = one_line(safe(chapter.remark), sheet.text_width - _HEADING_INSET, _REMARK_SIZE)
    return [
        Panel(chapter, title, remark, number, density, tuple(columns[start : start + count]))
        for number, start in enumerate(range(0, len(columns), count), 1)
    ]


def _balanced(
    columns: list[FilledColumn], width: float, density: Density, wanted: int
) -> list[FilledColumn]:
    """Pour the same tables into columns of about equal height."""
    tables = _rejoined(table for column in columns for table in column.tables)
    short, enough = sum(column.used for column in columns) / wanted, columns[0].room
    # In very short columns an ordinary row would be cut in two.
    short = max(short, _SHORTEST_COLUMN)
    while wanted > 1 and enough - short > _BALANCING_STEP:
        room = (short + enough) / 2
        trial = flow(tables, width, density, room, room)
        if len(trial) <= wanted:
            columns, enough = trial, room
        else:
            short = room
    return columns


def _rejoined(tables: Iterable[Table]) -> list[Table]:
    """Make whole again each table that was cut between two columns."""
    whole: list[Table] = []
    for table in tables:
        if whole and whole[-1]._replace(rows=()) == table._replace(rows=()):
            whole[-1] = table._replace(rows=whole[-1].rows + table.rows)
        else:
            whole.append(table)
    return whole
