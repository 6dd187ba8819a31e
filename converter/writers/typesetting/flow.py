"""Pours tables into columns of a given height. What does not fit goes on in the next."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

from converter.writers.content.tables import Cell, Row, Style, Table, text_of
from converter.writers.typesetting.measure import Density, head_height, row_height, table_height

# A table up to this share of a column moves whole rather than leave a few rows behind.
_KEPT_WHOLE = 0.35
_SHORTEST_CUT = 8


@dataclass(slots=True)
class Column:
    room: float
    tables: list[Table] = field(default_factory=list)
    used: float = 0

    @property
    def left(self) -> float:
        return self.room - self.used


def flow(
    tables: Iterable[Table], width: float, density: Density, first: float, later: float
) -> list[Column]:
    """The first column is `first` high, and the others `later`."""
    columns = [Column(first)]
    for table in tables:
        height = table_height(table, width, density)
        if columns[-1].left < height <= _KEPT_WHOLE * later:
            columns.append(Column(later))
        if table.rows and height <= columns[-1].left:
            columns[-1].tables.append(table)
            columns[-1].used += height
            continue
        waiting = deque(table.rows)
        while waiting:
            _fill(columns[-1], table, waiting, width, density, later)
            if waiting:
                columns.append(Column(later))
    return columns


def _fill(
    column: Column, table: Table, waiting: deque[Row], width: float, density: Density, later: float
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
    """The row as two, with its longest cell shared between them."""
    longest = max(row.cells, key=lambda cell: len(text_of(cell)))
    if len(text_of(longest)) < _SHORTEST_CUT:
        return None
    start, rest = _cut(longest)
    first = tuple(start if cell is longest else cell for cell in row.cells)
    second = tuple(rest if cell is longest else () for cell in row.cells)
    return row._replace(cells=first), row._replace(cells=second)


def _cut(cell: Cell) -> tuple[Cell, Cell]:
    """Near the middle of its text: at a space if there is one, and never inside a die."""
    index, at = 0, len(text_of(cell)) // 2
    while at >= len(cell[index].text):
        index, at = index + 1, at - len(cell[index].text)
    run = cell[index]
    at = run.text.rfind(" ", at // 2, at) + 1 or at
    if run.style in (Style.DIE, Style.RANGE_DIE) or not at:
        return cell[:index], cell[index:]
    start, rest = run._replace(text=run.text[:at]), run._replace(text=run.text[at:])
    return (*cell[:index], start), (rest, *cell[index + 1 :])
