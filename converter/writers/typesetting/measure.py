"""Measures how tall text will be, in points. cards.css takes the same constants."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from converter.writers.content.tables import Cell, Row, Style, Table
from converter.writers.typesetting.fonts import (
    SYMBOL_SIZE,
    needs_second_font,
    symbol_width,
    text_width,
)

SMALLEST = 7.0
LINE_HEIGHT = 1.15
CELL_INSET = 2.0
"""This much is left on each side of a cell's text."""
HEAD_PADDING = 1.0
BRANCH_WIDTH = 16.0
_SAFETY = 1.015
# The second font's baseline is this much higher, and WeasyPrint makes the line taller by as much.
_SECOND_FONT_LINE = LINE_HEIGHT + 0.065


class Density(NamedTuple):
    """A density is a size of text, and the space above and below each row."""

    size: float
    padding: float

    @property
    def name(self) -> str:
        return f"size-{self.size * 10:.0f}"

    @property
    def head_size(self) -> float:
        return max(SMALLEST, self.size * 0.85)

    @property
    def prose_size(self) -> float:
        return max(SMALLEST, self.size * 0.92)

    @property
    def gap(self) -> float:
        """This much is left below each table."""
        return 2 * self.padding + 0.5


DENSITIES = (
    Density(13.5, 3.8),
    Density(13, 3.5),
    Density(12, 3.0),
    Density(11, 2.6),
    Density(10, 2.0),
    Density(9.5, 1.5),
    Density(9, 1.1),
    Density(8.5, 0.9),
    Density(8, 0.7),
    Density(7.5, 0.5),
    Density(SMALLEST, 0.3),
)


def densities(largest: float, smallest: float = SMALLEST) -> tuple[Density, ...]:
    return tuple(each for each in DENSITIES if smallest <= each.size <= largest)


def table_height(table: Table, width: float, density: Density) -> float:
    rows = sum(row_height(row, table, width, density) for row in table.rows)
    return head_height(table, width, density) + rows + density.gap


def head_height(table: Table, width: float, density: Density) -> float:
    if not table.head:
        return 0
    tallest = _tallest(Row(table.head), table.widths, width, density.head_size, True)
    return tallest + 2 * HEAD_PADDING


def row_height(row: Row, table: Table, width: float, density: Density) -> float:
    size = density.prose_size if len(row.cells) == 1 else density.size
    return _tallest(row, table.widths, width, size, False) + 2 * density.padding


@lru_cache(maxsize=4096)
def _tallest(row: Row, widths: tuple[float, ...], width: float, size: float, bold: bool) -> float:
    shares = (100,) if len(row.cells) == 1 else widths
    rooms = [width * share / 100 - 2 * CELL_INSET for share in shares]
    rooms[0] -= BRANCH_WIDTH * len(row.branches)
    cells = zip(row.cells, rooms, strict=True)
    return max(cell_height(cell, room, size, bold) for cell, room in cells)


def cell_height(cell: Cell, width: float, size: float, bold: bool = False) -> float:
    """Break the cell into lines as a browser does: at spaces, or inside a word too long for one."""
    room = max(width / size / _SAFETY, 3)
    above = used = 0.0
    line = LINE_HEIGHT
    for word, height, space in _words(cell, bold):
        if used and used + word > room:
            above, used, line = above + line, 0, LINE_HEIGHT
        if word > room:
            # Up to one wide letter is lost at each break.
            breaks = math.ceil(word / (room - 1.5)) - 1
            above += breaks * height
            word -= breaks * (room - 1.5)
        used += word + space
        if height > line:
            line = height
    return (above + line) * size


def one_line(text: str, width: float, size: float) -> str:
    """Cut a running heading to what fits on a line."""
    room = width / size / _SAFETY - text_width("…", True)
    for length, character in enumerate(text):
        room -= text_width(character, True)
        if room < 0:
            return text[:length] + "…"
    return text


@lru_cache(maxsize=8192)
def _words(cell: Cell, bold: bool) -> tuple[tuple[float, float, float], ...]:
    return tuple(_measured_words(cell, bold))


def _measured_words(cell: Cell, bold: bool) -> Iterator[tuple[float, float, float]]:
    """Yield each word's width and height, and the width of the space after it, in ems."""
    width, height = 0.0, LINE_HEIGHT
    for run in cell:
        symbol = run.style.is_symbol
        heavy = bold or run.style in (Style.STRONG, Style.FLAG)
        for index, piece in enumerate(run.text.split(" ")):
            if index and width:
                yield width, height, symbol_width(" ") if symbol else text_width(" ", True)
                width, height = 0.0, LINE_HEIGHT
            width += symbol_width(piece) if symbol else text_width(piece, heavy)
            if symbol:
                height = SYMBOL_SIZE
            elif needs_second_font(piece):
                height = max(height, _SECOND_FONT_LINE)
    if width:
        yield width, height, 0
