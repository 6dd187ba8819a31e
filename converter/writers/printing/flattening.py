"""Rewrites pages so that WeasyPrint draws the same marks from far fewer boxes.

Its time goes on cells and on runs of text, however short. So the cells of a row become one line,
held apart by measured blanks, and small dice and bold words become letters among the rest.
A browser needs none of this, and a player's templates get the tables as they are.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from converter.writers.content.tables import LEAD, Cell, Row, Run, Style, Table
from converter.writers.fonts import (
    SYMBOL_SIZE,
    as_bold_letters,
    as_letters,
    blank,
    is_measured,
    symbol_width,
    text_width,
)
from converter.writers.layout import Layout
from converter.writers.typesetting.fitting import Face, FilledColumn, Panel
from converter.writers.typesetting.geometry import (
    COUNTER_SIZE,
    COUNTER_STRIPS,
    COUNTERS_ACROSS,
    SHEETS,
    shape_of,
)
from converter.writers.typesetting.measure import CELL_INSET, Density, is_bold
from converter.writers.typesetting.pages import CounterLine, Page

_ANY_STYLE = Style.BOXES


def flattened(page: Page, layout: Layout) -> Page:
    width, sheet = shape_of(layout).text_width, SHEETS[layout.paper]

    def face(old: Face) -> Face:
        stats, pinned = (
            each and _table(each, width, old.density) for each in (old.stats, old.pinned)
        )
        return old._replace(body=_column(old.body, width, old.density), stats=stats, pinned=pinned)

    def panel(old: Panel) -> Panel:
        wide = sheet.column_width(old.chapter.columns)
        return old._replace(columns=tuple(_column(each, wide, old.density) for each in old.columns))

    def counters(old: CounterLine) -> CounterLine:
        wide = COUNTERS_ACROSS * COUNTER_SIZE
        strips = (_table(each, wide, Density(COUNTER_STRIPS[each.kind], 0)) for each in old.strips)
        return old._replace(strips=tuple(strips))

    return replace(
        page,
        counters=list(map(counters, page.counters)),
        cards=[each._replace(piece=face(each.piece)) for each in page.cards],
        panels=[each._replace(piece=panel(each.piece)) for each in page.panels],
    )


def _column(column: FilledColumn, width: float, density: Density) -> FilledColumn:
    return replace(column, tables=[_table(each, width, density) for each in column.tables])


def _table(table: Table, width: float, density: Density) -> Table:
    frame = Table("", (), (), table.widths, table.left)
    heading = _row(Row(table.head), frame, width, density, bold=True).cells if table.head else ()
    rows = tuple(_row(row, frame, width, density) for row in table.rows)
    # The last cell of a row spans the columns that are left.
    most = max(map(len, (heading, *(row.cells for row in rows))))
    widths = (*table.widths[: most - 1], sum(table.widths[most - 1 :]))
    left = {*table.left, most - 1} if most < len(table.widths) else table.left
    return table._replace(head=heading, rows=rows, widths=widths, left=tuple(left))


@lru_cache(maxsize=4096)
def _row(row: Row, table: Table, width: float, density: Density, bold: bool = False) -> Row:
    """Join as many of a row's last cells as each take one line."""
    lead = density.lead if row.kind == LEAD else None
    cells = [tuple(_lettered(cell, lead, bold)) for cell in row.cells]
    merged = partial(_merged, in_a_head=bold)
    if len(cells) == 1:
        return row._replace(cells=(merged(cells[0]),))
    rooms = [width * share / 100 / density.size for share in table.widths]
    inset = CELL_INSET / density.size
    lengths = [sum(_width(run, lead, bold) for run in cell) for cell in row.cells]
    first = len(cells)
    while first > bool(row.branches):
        too_long = lengths[first - 1] > rooms[first - 1] - 2 * inset
        if too_long or not all(is_measured(run.text) for run in row.cells[first - 1]):
            break
        first -= 1
    if first >= len(cells) - 1:
        return row._replace(cells=tuple(map(merged, cells)))
    line: list[Run] = []
    gap = -inset
    for index in range(first, len(cells)):
        before = inset if index in table.left else (rooms[index] - lengths[index]) / 2
        gap += before
        if cells[index]:
            line += [Run(text, _ANY_STYLE) for text in [blank(gap)] if text] + [*cells[index]]
            gap = 0
        gap += rooms[index] - lengths[index] - before
    return row._replace(cells=(*map(merged, cells[:first]), merged(line)))


def _lettered(cell: Cell, lead: float | None, bold: bool) -> Iterator[Run]:
    """Yield the runs with small dice and boxes as letters, which have no style of their own."""
    for run in cell:
        if run.style.is_symbol and not (lead and run.style is Style.DIE):
            yield Run(as_letters(run.text), _ANY_STYLE)
        elif run.style is Style.QUIET and not bold:
            yield Run(run.text)
        else:
            yield run._replace(source=None)


def _width(run: Run, lead: float | None, bold: bool) -> float:
    if run.style.is_symbol:
        return symbol_width(run.text) * (lead if lead and run.style is Style.DIE else SYMBOL_SIZE)
    return text_width(run.text, is_bold(run, bold))


def _in_bold_letters(run: Run, light: Style) -> Run:
    # A head is bold already, and has a title's colour.
    bold = (Style.STRONG,) if light is Style.PLAIN else (Style.STRONG, Style.PLAIN, Style.TITLE)
    letters = run.style in bold and as_bold_letters(run.text)
    return run._replace(text=letters, style=light) if letters else run


def _merged(runs: Sequence[Run], in_a_head: bool) -> Cell:
    """Join neighbours that have one style. Letters of the symbol font take their neighbour's."""
    light = Style.QUIET if in_a_head else Style.PLAIN
    if any(run.style is light for run in runs):
        runs = [_in_bold_letters(run, light) for run in runs]
    merged: list[Run] = []
    for run in runs:
        styles = {each.style for each in (run, *merged[-1:])} - {_ANY_STYLE}
        # Large dice have a colour each, so only like ones join.
        unlike = merged and Style.DIE in styles and not merged[-1].text.endswith(run.text)
        apart = not merged or run.link or merged[-1].link or unlike
        if apart or len(styles) > 1:
            merged.append(run)
        else:
            merged[-1] = Run(merged[-1].text + run.text, next(iter(styles), _ANY_STYLE))
    return tuple(Run(run.text) if run.style is _ANY_STYLE else run for run in merged)
