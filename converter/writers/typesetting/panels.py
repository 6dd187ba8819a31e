"""Fits a chapter to the columns of a page."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from converter.writers.chapters.chapter import Chapter
from converter.writers.content.tables import Table, safe
from converter.writers.typesetting.flow import Column, flow
from converter.writers.typesetting.geometry import Sheet
from converter.writers.typesetting.measure import Density, densities, one_line

HEADING_HEIGHT = 42.0
PANEL_GAP = 12.0
_HEADING_INSET, _TITLE_SIZE, _REMARK_SIZE = 16, 17, 9
_SPARE = 4.0
_BALANCING_STEP = 6.0
_SHORTEST_COLUMN = 90.0


class Panel(NamedTuple):
    """The part of a chapter that is on one page."""

    chapter: Chapter
    title: str
    remark: str
    number: int
    density: Density
    columns: tuple[Column, ...]

    @property
    def height(self) -> float:
        return HEADING_HEIGHT + max(column.used for column in self.columns) + PANEL_GAP


def panels_of(chapter: Chapter, sheet: Sheet, height: float) -> list[Panel]:
    """The chapter on pages that each have `height` to give it."""
    room = height - HEADING_HEIGHT - _SPARE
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
        columns += [Column(room) for _ in range(wanted - len(columns))]
    count = chapter.columns
    title = one_line(safe(chapter.title), sheet.text_width - _HEADING_INSET, _TITLE_SIZE)
    remark = one_line(safe(chapter.remark), sheet.text_width - _HEADING_INSET, _REMARK_SIZE)
    return [
        Panel(chapter, title, remark, number, density, tuple(columns[start : start + count]))
        for number, start in enumerate(range(0, len(columns), count), 1)
    ]


def _balanced(columns: list[Column], width: float, density: Density, wanted: int) -> list[Column]:
    """The same tables in columns of about equal height."""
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
    """A table that was cut between two columns, whole again."""
    whole: list[Table] = []
    for table in tables:
        if whole and whole[-1]._replace(rows=()) == table._replace(rows=()):
            whole[-1] = table._replace(rows=whole[-1].rows + table.rows)
        else:
            whole.append(table)
    return whole
