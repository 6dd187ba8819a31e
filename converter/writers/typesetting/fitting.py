"""Fits tables into columns, and so a unit to its cards and a chapter to its pages.

Type on a card never changes size. A card with much to say is set closer and worded shorter, and
what still does not fit in one column goes on in the next.
"""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from converter.writers.chapters import Chapter
from converter.writers.content.card import Card
from converter.writers.content.tables import (
    LEAD,
    ROLL_COLUMNS,
    Cell,
    Row,
    Style,
    Table,
    plain,
    quiet,
    safe,
    strong,
    text_of,
)
from converter.writers.fonts import text_width
from converter.writers.typesetting.geometry import CardShape, PaperShape
from converter.writers.typesetting.measure import (
    PAGE_DENSITIES,
    Density,
    cell_height,
    head_height,
    one_line,
    roll_width,
    row_height,
    table_height,
    too_wide,
)

# A table up to this share of a column moves whole rather than leave a few rows behind.
_KEPT_WHOLE = 0.35
# With these shares used when set close, the front of a card looks full, or crowded, once loosened.
_FULL, _CROWDED = 0.5, 0.75
_SHORTEST_CUT = 8
_NARROWEST_STAT = 3.9
# Names take this many per cent of the width of a table of rolls.
_NARROWEST_NAME, _WIDEST_NAME = 28, 47
_AFTER_A_ROLL = 3.0
# The boxes stay on the first card, above its tracks, unless they would crowd out the dice.
_MOST_PINNED = 0.3
_SPARE_ON_A_CARD = 1.5
# A card is worded shorter rather than left with less of its height than this for air: in its
# fullest version, and in the next.
_AIR = (0.1, 0.05)
# A photo has these shares of the height of a card, at the least and before rows are loosened.
_SMALLEST_PHOTO, _AMPLE_PHOTO = 0.14, 0.33
BELOW_THE_HEADER = 1.5
RULED_LINE = 15.0
PINNED_RULE = 2.0
HEADING_HEIGHT = 36.0
PANEL_GAP = 10.0
_HEADING_INSET, _TITLE_SIZE, _REMARK_SIZE = 16, 14, 9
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
    tables: Iterable[Table], width: float, density: Density, rooms: Sequence[float]
) -> list[FilledColumn]:
    """Pour tables into columns that are as high as `rooms`. The last height serves for the rest."""
    columns, later = [FilledColumn(rooms[0])], rooms[-1]

    def begin_column() -> None:
        columns.append(FilledColumn(rooms[min(len(columns), len(rooms) - 1)]))

    for table in tables:
        height = table_height(table, width, density)
        turns_over = len(columns) == 1 and _turns_over(table, height, columns[0])
        if turns_over or columns[-1].left < height <= _KEPT_WHOLE * later:
            begin_column()
        if table.rows and height <= columns[-1].left:
            columns[-1].tables.append(table)
            columns[-1].used += height
            continue
        waiting = deque(table.rows)
        while waiting:
            _fill(columns[-1], table, waiting, width, density, later)
            if waiting:
                begin_column()
    return columns


def _turns_over(table: Table, height: float, front: FilledColumn) -> bool:
    """Say whether a table begins the back of a card. Large dice stay in front if they fit well."""
    fits_well = height < front.left - _AIR[-1] * front.room
    stays = fits_well and any(row.kind == LEAD for row in table.rows)
    is_full = front.used > _FULL * front.room or front.used + height > _CROWDED * front.room
    return table.overleaf and is_full and not stays


def _unbroken(table: Table, width: float, density: Density) -> Table:
    """Give a line of its own to each name that has a word too long for its column."""
    rows: list[Row] = []
    for row in table.rows:
        if len(row.cells) > 1 and (wide := too_wide(row, table, width, density)):
            names = [index for index in wide if index in table.left]
            rows += [Row((row.cells[index],)) for index in names]
            row = row._replace(
                cells=tuple(() if n in names else c for n, c in enumerate(row.cells))
            )
        rows.append(row)
    return table._replace(rows=tuple(rows))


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
    if (run.style.is_symbol and run.style is not Style.BOXES) or not at:
        return cell[:index], cell[index:]
    start, rest = run._replace(text=run.text[:at]), run._replace(text=run.text[at:])
    return (*cell[:index], start), (rest, *cell[index + 1 :])


class Face(NamedTuple):
    """A face is one side of a card. A unit that does not fit on one has several."""

    card: Card
    number: int
    total: int
    subtitle: str
    header_height: float
    density: Density
    body: FilledColumn
    stats: Table | None
    pinned: Table | None

    @property
    def photo_height(self) -> float:
        """A photo has the room that is left over on the last face."""
        has_photo = self.card.photo and self.number == self.total
        return self.body.left - _SPARE_ON_A_CARD if has_photo else 0

    @property
    def ruled_lines(self) -> int:
        """Any other room that is left over is the player's, to write in."""
        lines = int((self.body.left - self.photo_height - _SPARE_ON_A_CARD) // RULED_LINE)
        return lines if lines > 1 and self.number == self.total else 0


def faces_of(versions: Iterable[Card], shape: CardShape, slack: float = 0) -> list[Face]:
    """Fit the first of ever shorter versions that takes fewest cards, leaving `slack` unused."""
    best: list[Face] = []
    for number, version in enumerate(versions):
        faces = _faces(version, shape, slack)
        if version.photo and faces[-1].body.left < _SMALLEST_PHOTO * shape.height:
            # The words come first, so the photo takes the badge's corner.
            faces = _faces(version._replace(photo=None, badge=version.photo), shape, slack)
        one_card = len(faces) == shape.sides
        if not best or len(faces) < len(best):
            best = faces
        # Only the first versions, which say more than they must, have to leave some air.
        air = _AIR[number] if number < len(_AIR) else 0
        has_air = faces[-1].body.left >= air * shape.height and faces[0].card == version
        if one_card and (has_air or not air):
            best = faces
            break
    return [_loosened(face, shape) for face in best]


def _faces(card: Card, shape: CardShape, slack: float) -> list[Face]:
    faces = _set_close(card, shape, slack, card.subtitle)
    if len(faces) > shape.sides:
        return _set_close(card, shape, slack, _numbered(card, 88, 88))
    return faces


def _set_close(card: Card, shape: CardShape, slack: float, longest_subtitle: str) -> list[Face]:
    """Fit a card as closely as it can be set."""
    density, width = shape.densities[-1], shape.text_width
    headers = [_header_height(card, each, shape) for each in (longest_subtitle, "Back")]
    first, later = (shape.height - each - shape.inset - slack for each in headers)
    later -= BELOW_THE_HEADER
    stats = _stats_table(card, shape) if card.stats else None
    first -= BELOW_THE_HEADER + (table_height(stats, width, density) if stats else 0)
    first -= shape.tracks_height if card.tracks else 0
    tables, pinned = (
        [_unbroken(table, width, density) for table in _aligned(card.tables, shape)],
        None,
    )
    if card.casualties.rows:
        boxes = table_height(card.casualties, width, density) + PINNED_RULE
        if boxes <= _MOST_PINNED * later:
            pinned, first = card.casualties, first - boxes
        else:
            tables.append(card.casualties)
    columns = flow(tables, width, density, (first, later))
    if pinned and shape.sides > 1 and len(columns) > 1 and not columns[1].tables[0].overleaf:
        # The dice have first claim on the front, so the boxes go overleaf.
        tables.append(pinned._replace(overleaf=True))
        pinned, columns = None, flow(tables, width, density, (first + boxes, later))
    columns += [FilledColumn(later) for _ in range(-len(columns) % shape.sides)]
    cards = len(columns) // shape.sides
    faces = []
    for index, column in enumerate(columns):
        number, side = divmod(index, shape.sides)
        subtitle = f"Card {number + 1} of {cards}" if cards > 1 else ""
        if not index:
            subtitle = _numbered(card, 1, cards) if cards > 1 else card.subtitle
        elif side:
            subtitle = f"{subtitle}, back" if subtitle else "Back"
        face = Face(
            card, index + 1, len(columns), subtitle, headers[1], density, column, None, None
        )
        faces.append(
            face if index else face._replace(header_height=headers[0], stats=stats, pinned=pinned)
        )
    return faces


def _aligned(tables: Sequence[Table], shape: CardShape) -> list[Table]:
    """Start all of a card's rolls one below another, as far right as the longest allows."""

    def room_for_names(table: Table) -> float:
        roll = max((roll_width(row, shape.densities[0]) for row in table.rows), default=0)
        return sum(table.widths[:2]) - 100 * (roll + _AFTER_A_ROLL) / shape.text_width

    rooms = (room_for_names(each) for each in tables if each.left == ROLL_COLUMNS)
    name = max(math.floor(min((_WIDEST_NAME, *rooms)) * 2) / 2, _NARROWEST_NAME)
    return [
        each._replace(widths=(name, sum(each.widths[:2]) - name, *each.widths[2:]))
        if each.left == ROLL_COLUMNS
        else each
        for each in tables
    ]


def _stats_table(card: Card, shape: CardShape) -> Table:
    """Put each stat under its label, in a column as wide as the label needs."""
    labels = [
        (each.caption or each.label)
        if shape.compact
        else ": ".join(filter(None, (each.label, each.caption.lower())))
        for each in card.stats
    ]
    needs = [max(text_width(label, False), _NARROWEST_STAT) for label in labels]
    widths = tuple(round(100 * each / sum(needs), 1) for each in needs)
    rows = (Row(tuple(map(quiet, labels))), Row(tuple(each.value for each in card.stats)))
    return Table("stats", (), rows, widths, left=())


def _numbered(card: Card, number: int, count: int) -> str:
    return " · ".join(filter(None, (f"Card {number} of {count}", card.subtitle)))


def _loosened(face: Face, shape: CardShape) -> Face:
    """Share out a face's spare room between its rows."""
    spare = _AMPLE_PHOTO * shape.height if face.photo_height else _SPARE_ON_A_CARD
    for density in shape.densities[:-1]:
        used = sum(table_height(each, shape.text_width, density) for each in face.body.tables)
        if used <= face.body.room - spare:
            body = FilledColumn(face.body.room, face.body.tables, used)
            return face._replace(density=density, body=body)
    return face


def _header_height(card: Card, subtitle: str, shape: CardShape) -> float:
    width = shape.text_width - (shape.badge_width + shape.inset / 2) * (
        bool(card.id) + bool(card.badge)
    )
    title = cell_height(strong(card.title), width, shape.title_size)
    return title + cell_height(plain(subtitle), width, shape.small_size) + 2 * shape.header_padding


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
        above = HEADING_HEIGHT + (_picture_height(self.chapter) if self.number == 1 else 0)
        return above + max(column.used for column in self.columns) + PANEL_GAP


def _picture_height(chapter: Chapter) -> float:
    return chapter.picture.height if chapter.picture else 0


def panels_of(
    chapter: Chapter, sheet: PaperShape, height: float, first: float | None = None
) -> list[Panel]:
    """Fit a chapter to pages that each have `height` to give it, or `first` on the first."""
    count, width = chapter.columns, sheet.column_width(chapter.columns)
    heights = [(first or height) - _picture_height(chapter)] * count + [height]
    rooms = [each - HEADING_HEIGHT - _SPARE_ON_A_PAGE for each in heights]
    pages, density, columns = math.inf, PAGE_DENSITIES[0], []
    for closer in PAGE_DENSITIES:
        too_long = chapter.most_pages is not None and pages > chapter.most_pages
        if pages == 1 or (closer.size < chapter.smallest and not too_long):
            break
        tables = (_unbroken(table, width, closer) for table in chapter.tables)
        trial = flow(tables, width, closer, rooms)
        if math.ceil(len(trial) / count) < pages:
            pages, density, columns = math.ceil(len(trial) / count), closer, trial
    # The last page's columns end level.
    start = (len(columns) - 1) // count * count
    columns[start:] = _balanced(columns[start:], width, density, count)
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
        trial = flow(tables, width, density, (room,))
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
