"""Fits a chapter to the columns of a page."""

from typing import NamedTuple

from converter.writers.chapters.chapter import Chapter
from converter.writers.content.tables import safe
from converter.writers.typesetting.flow import Column, flow
from converter.writers.typesetting.geometry import Sheet
from converter.writers.typesetting.measure import Density, densities, one_line

HEADING_HEIGHT = 42.0
PANEL_GAP = 12.0
_HEADING_INSET, _TITLE_SIZE, _REMARK_SIZE = 16, 17, 9
_SPARE = 4.0
_BALANCING_STEP = 6.0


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
    wanted = chapter.pages * chapter.columns
    for density in densities(chapter.largest, chapter.smallest):
        columns = flow(chapter.tables, width, density, room, room)
        if len(columns) <= wanted:
            columns = _balanced(chapter, width, density, columns, wanted)
            break
    if chapter.exact:
        columns += [Column(room) for _ in range(wanted - len(columns))]
    count = chapter.columns
    title = one_line(safe(chapter.title), sheet.text_width - _HEADING_INSET, _TITLE_SIZE)
    remark = one_line(safe(chapter.remark), sheet.text_width - _HEADING_INSET, _REMARK_SIZE)
    return [
        Panel(chapter, title, remark, number, density, tuple(columns[start : start + count]))
        for number, start in enumerate(range(0, len(columns), count), 1)
    ]


def _balanced(
    chapter: Chapter, width: float, density: Density, columns: list[Column], wanted: int
) -> list[Column]:
    """The same tables in columns of about equal height."""
    short, enough = sum(column.used for column in columns) / wanted, columns[0].room
    # In very short columns an ordinary row would be cut in two.
    short = max(short, enough / 6)
    while wanted > 1 and enough - short > _BALANCING_STEP:
        room = (short + enough) / 2
        trial = flow(chapter.tables, width, density, room, room)
        if len(trial) <= wanted:
            columns, enough = trial, room
        else:
            short = room
    return columns
