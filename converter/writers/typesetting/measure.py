"""Measures how tall text will be, in points. cards.css takes the same constants."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from converter.writers.content.tables import LEAD, Cell, Row, Run, Style, Table
from converter.writers.fonts import (
    SYMBOL_SIZE,
    needs_second_font,
    symbol_width,
    text_width,
)

TYPE_SIZE = 9.0
"""Standard cards and the pages around them are set in this size."""
SMALLEST = 7.0
LINE_HEIGHT = 1.15
CELL_INSET = 1.5
"""This much is left on each side of a cell's text."""
HEAD_PADDING = 0.8
BRANCH_WIDTH = 16.0
_SAFETY = 1.015
# The second font's baseline is this much higher, and WeasyPrint makes the line taller by as much.
_SECOND_FONT_LINE = LINE_HEIGHT + 0.065
_SECOND_FONT_SPACE = 0.225
_BOLD = (Style.STRONG, Style.FLAG, Style.TITLE)


class Density(NamedTuple):
    """A density is a size of text, and the space above and below each row."""

    size: float
    padding: float
    lead: float = SYMBOL_SIZE
    """The dice of a leading row are this many times the size of the text."""

    @property
    def name(self) -> str:
        return f"size-{self.size * 10:.0f}-{self.padding * 10:.0f}"

    @property
    def gap(self) -> float:
        """This much is left below each table."""
        return self.padding + 0.5


PAGE_DENSITIES = (
    Density(TYPE_SIZE, 1.4),
    Density(8.5, 1),
    Density(8, 0.7),
    Density(7.5, 0.5),
    Density(SMALLEST, 0.3),
)


class _Word(NamedTuple):
    """These are in ems."""

    width: float
    height: float
    space: float
    """This follows it. A line that must end here has an endless one."""


def table_height(table: Table, width: float, density: Density) -> float:
    rows = sum(row_height(row, table, width, density) for row in table.rows)
    return head_height(table, width, density) + rows + density.gap


def head_height(table: Table, width: float, density: Density) -> float:
    if not table.head:
        return 0
    tallest = _tallest(Row(table.head), table.widths, width, density.size, SYMBOL_SIZE, True)
    return tallest + 2 * HEAD_PADDING


def row_height(row: Row, table: Table, width: float, density: Density) -> float:
    tallest = _tallest(row, table.widths, width, density.size, _symbols(row, density), False)
    return tallest + 2 * density.padding


def too_wide(row: Row, table: Table, width: float, density: Density) -> list[int]:
    """List the cells of a row that hold a word which would have to be broken."""
    rooms, symbols = _rooms(row, table.widths, width), _symbols(row, density)
    bold = row.cells is table.head
    return [
        index
        for index, (cell, room) in enumerate(zip(row.cells, rooms, strict=True))
        if any(word.width * density.size * _SAFETY > room for word in _words(cell, bold, symbols))
    ]


def roll_width(row: Row, density: Density) -> float:
    """Measure the second cell of a row on one line, with its insets."""
    words = _words(row.cells[1], False, _symbols(row, density)) if row.cells[1:] else ()
    return sum(word.width + word.space for word in words) * density.size * _SAFETY + 2 * CELL_INSET


def is_bold(run: Run, in_a_head: bool) -> bool:
    return run.style in _BOLD or (in_a_head and run.style is not Style.QUIET)


def _symbols(row: Row, density: Density) -> float:
    return density.lead if row.kind == LEAD else SYMBOL_SIZE


def _rooms(row: Row, widths: tuple[float, ...], width: float) -> list[float]:
    shares = (100,) if len(row.cells) == 1 else widths
    rooms = [width * share / 100 - 2 * CELL_INSET for share in shares]
    rooms[0] -= BRANCH_WIDTH * len(row.branches)
    return rooms


@lru_cache(maxsize=4096)
def _tallest(
    row: Row, widths: tuple[float, ...], width: float, size: float, symbols: float, bold: bool
) -> float:
    cells = zip(row.cells, _rooms(row, widths, width), strict=True)
    return max(cell_height(cell, room, size, bold, symbols) for cell, room in cells)


def cell_height(
    cell: Cell, width: float, size: float, bold: bool = False, symbols: float = SYMBOL_SIZE
) -> float:
    """Break the cell into lines as a browser does: at spaces, or inside a word too long for one."""
    room = max(width / size / _SAFETY, 3)
    above = used = 0.0
    # A die or a box makes every line of its cell taller.
    tall = any(run.style.is_symbol for run in cell)
    line = least = SYMBOL_SIZE if tall else LINE_HEIGHT
    for word, height, space in _words(cell, bold, symbols):
        if used and used + word > room:
            above, used, line = above + line, 0, least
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
def _words(cell: Cell, bold: bool, symbols: float) -> tuple[_Word, ...]:
    return tuple(_measured_words(cell, bold, symbols))


def _measured_words(cell: Cell, bold: bool, symbols: float) -> Iterator[_Word]:
    width, height = 0.0, LINE_HEIGHT
    for run in cell:
        symbol = run.style.is_symbol
        heavy = is_bold(run, bold)
        scale = symbols if run.style is Style.DIE else SYMBOL_SIZE
        space = scale * symbol_width(" ") if symbol else text_width(" ", True)
        for number, line in enumerate(run.text.split("\n")):
            for index, piece in enumerate(line.split(" ")):
                if (index and width) or (number and not index):
                    # A space stays in the font of the word before it.
                    wide = _SECOND_FONT_SPACE if height == _SECOND_FONT_LINE else space
                    yield _Word(width, height, wide if index else math.inf)
                    width, height = 0.0, LINE_HEIGHT
                width += scale * symbol_width(piece) if symbol else text_width(piece, heavy)
                if symbol:
                    height = max(height, scale)
                elif needs_second_font(piece):
                    height = max(height, _SECOND_FONT_LINE)
    if width:
        yield _Word(width, height, 0)
