"""Gives the sizes of paper, cards and counters, in points."""

from typing import NamedTuple

from converter.writers.choices import CardSize, Paper
from converter.writers.layout import Layout
from converter.writers.typesetting.measure import LINE_HEIGHT, TYPE_SIZE, Density

MM = 72 / 25.4
COUNTERS_ACROSS = 12
COUNTER_SIZE = 43.5
COUNTER_STRIPS = {"army": 7.5, "mark": 16.0, "caption": 8.5}
"""A counter has these three lines, in these sizes of type."""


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

    def column_width(self, columns: int) -> float:
        return (self.text_width - self.gutter * (columns - 1)) / columns


class CardShape(NamedTuple):
    """These are the sizes of a card and its fixed parts. It is printed `scale` times as big."""

    width: float
    height: float
    across: int
    down: int
    densities: tuple[Density, ...]
    """They run from the loosest to the tightest, and all have the same size of type."""
    scale: float = 1
    inset: float = 6
    title_size: float = 14
    small_size: float = 7.5
    header_padding: float = 2.5
    badge_width: float = 27
    tracks_height: float = 15
    sides: int = 1
    """With two, a card's front and back lie side by side on a sheet turned sideways."""

    @property
    def text_width(self) -> float:
        return self.width - 2 * self.inset

    @property
    def header_height(self) -> float:
        """A header is this high unless its title or its subtitle takes a second line."""
        return (self.title_size + self.small_size) * LINE_HEIGHT + 2 * self.header_padding

    @property
    def compact(self) -> bool:
        return self.sides > 1

    @property
    def slots(self) -> int:
        return self.across * self.down


SHEETS = {Paper.A4: PaperShape(210 * MM, 297 * MM), Paper.LETTER: PaperShape(612, 792)}

# Home printers cannot reach these margins, which leave a little over for the footer.
_SIDE_MARGIN, _TOP_MARGIN = 7 * MM, 8 * MM
_STANDARD = tuple(
    Density(TYPE_SIZE, padding, 2.5) for padding in (4, 3, 2.2, 1.6, 1.2, 0.9, 0.6, 0.3)
)
_SLEEVE = CardShape(
    width=63 * MM,
    height=88 * MM,
    across=4,
    down=2,
    densities=tuple(Density(7.5, padding, 2.1) for padding in (3, 2.2, 1.6, 1.2, 0.9, 0.6, 0.3)),
    inset=4,
    title_size=10.5,
    small_size=7,
    header_padding=1.5,
    badge_width=20,
    tracks_height=12.5,
    sides=2,
)


def shape_of(layout: Layout) -> CardShape:
    if layout.size is CardSize.SLEEVE:
        return _SLEEVE
    sheet = SHEETS[layout.paper]
    width, height = sheet.width / 2 - _SIDE_MARGIN, sheet.height / 2 - _TOP_MARGIN
    if layout.size is CardSize.LARGE:
        return CardShape(width, height, 1, 1, _STANDARD, scale=2)
    return CardShape(width, height, 2, 2, _STANDARD)
