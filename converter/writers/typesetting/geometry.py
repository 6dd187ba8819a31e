"""The sizes of paper and of cards, in points."""

from typing import NamedTuple

from converter.writers.layout import CardSize, Paper
from converter.writers.typesetting.measure import Density, densities

MM = 72 / 25.4


class Sheet(NamedTuple):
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

    def column_width(self, columns: int) -> float:
        return (self.text_width - self.gutter * (columns - 1)) / columns


class Shape(NamedTuple):
    """A card, and the heights of its fixed parts. It is printed `scale` times this size."""

    name: CardSize
    width: float
    height: float
    across: int
    down: int
    densities: tuple[Density, ...]
    scale: float = 1
    inset: float = 8
    title_sizes: tuple[float, ...] = (16, 14, 12, 11)
    small_size: float = 8
    header_padding: float = 4
    badge_width: float = 30
    stats_height: float = 44
    tracks_height: float = 27
    compact: bool = False

    @property
    def text_width(self) -> float:
        return self.width - 2 * self.inset


SHEETS = {Paper.A4: Sheet(210 * MM, 297 * MM), Paper.LETTER: Sheet(612, 792)}

# Each grid fits both papers, so a club's cards match whoever printed them.
SHAPES = {
    shape.name: shape
    for shape in (
        Shape(CardSize.STANDARD, 97 * MM, 132 * MM, 2, 2, densities(9.5)),
        Shape(CardSize.LARGE, 110 * MM, 150 * MM, 1, 1, densities(11), scale=1.7),
        Shape(
            CardSize.SLEEVE,
            63 * MM,
            88 * MM,
            3,
            3,
            densities(8),
            inset=4,
            title_sizes=(11, 10, 9),
            small_size=7,
            header_padding=2,
            badge_width=21,
            stats_height=24,
            tracks_height=12,
            compact=True,
        ),
    )
}
