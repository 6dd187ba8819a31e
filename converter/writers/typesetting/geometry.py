"""Gives the sizes of paper and of cards, in points."""

from typing import NamedTuple

from converter.writers.chapters.counters import COUNTERS_ACROSS
from converter.writers.choices import CardSize, Paper
from converter.writers.layout import Layout
from converter.writers.typesetting.measure import Density, densities

MM = 72 / 25.4
PIXEL = 72 / 96


class PaperShape(NamedTuple):
    width: float
    height: float
    margin: float = 13 * MM
    footer: float = 14
    gutter: float = 16

    @property
    def text_width(self) -> float:
        return self.width - 2 * self.margin

    @property
    def text_height(self) -> float:
        return self.height - 2 * self.margin - self.footer

    @property
    def counter_width(self) -> float:
        """WeasyPrint rounds a tab stop down to whole pixels."""
        return self.text_width / COUNTERS_ACROSS // PIXEL * PIXEL

    def column_width(self, columns: int) -> float:
        return (self.text_width - self.gutter * (columns - 1)) / columns


class CardShape(NamedTuple):
    """These are the sizes of a card and its fixed parts. It is printed `scale` times as big."""

    width: float
    height: float
    across: int
    down: int
    densities: tuple[Density, ...]
    scale: float = 1
    inset: float = 7
    title_sizes: tuple[float, ...] = (15, 13, 11)
    small_size: float = 7.5
    header_padding: float = 3
    badge_width: float = 28
    stats_height: float = 35
    tracks_height: float = 15
    compact: bool = False

    @property
    def text_width(self) -> float:
        return self.width - 2 * self.inset


SHEETS = {Paper.A4: PaperShape(210 * MM, 297 * MM), Paper.LETTER: PaperShape(612, 792)}

# What home printers cannot reach, with a little over for the cut marks.
_SIDE_MARGIN, _TOP_MARGIN = 7 * MM, 8 * MM
_ENLARGED = 1.7
_SLEEVE = CardShape(
    width=63 * MM,
    height=88 * MM,
    across=3,
    down=3,
    densities=densities(8),
    inset=4,
    title_sizes=(11, 10, 9),
    small_size=7,
    header_padding=1.5,
    badge_width=21,
    stats_height=24,
    tracks_height=11,
    compact=True,
)


def shape_of(layout: Layout) -> CardShape:
    if layout.size is CardSize.SLEEVE:
        return _SLEEVE
    sheet = SHEETS[layout.paper]
    width, height = sheet.width - 2 * _SIDE_MARGIN, sheet.height - 2 * _TOP_MARGIN
    if layout.size is CardSize.LARGE:
        return CardShape(width / _ENLARGED, height / _ENLARGED, 1, 1, densities(11), _ENLARGED)
    return CardShape(width / 2, height / 2, 2, 2, densities(9.5))
