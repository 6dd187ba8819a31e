"""Fits what a card says to its size: in the largest text that will do, else on more cards."""

from collections.abc import Iterable
from typing import NamedTuple

from converter.writers.content.card import Card
from converter.writers.content.tables import Table, plain, strong
from converter.writers.typesetting.flow import Column, flow
from converter.writers.typesetting.geometry import Shape
from converter.writers.typesetting.measure import LINE_HEIGHT, Density, cell_height, table_height

# The boxes stay on the first card, above its tracks, unless they would crowd out the dice.
_MOST_PINNED = 0.3
_SPARE = 1.5
RULED_LINE = 15.0
PINNED_RULE = 2.0


class Header(NamedTuple):
    title_size: float
    height: float


class Face(NamedTuple):
    """One piece of card. A unit that does not fit on one has several."""

    card: Card
    number: int
    total: int
    header: Header
    density: Density
    body: Column
    pinned: Table | None

    @property
    def ruled_lines(self) -> int:
        """Room that is left over is the player's, to write in."""
        lines = int((self.body.left - _SPARE) // RULED_LINE)
        return lines if lines > 1 else 0

    @property
    def subtitle(self) -> str:
        whole = self.total == 1
        return self.card.subtitle if whole else _numbered(self.card, self.number, self.total)


def faces_of(versions: Iterable[Card], shape: Shape, slack: float = 0) -> list[Face]:
    """Of ever shorter versions, the first that takes fewest cards. `slack` is left unused."""
    fewest: list[Face] = []
    for version in versions:
        tightest = _faces(version, shape, shape.densities[-1], slack)
        if not fewest or len(tightest) < len(fewest):
            fewest = tightest
        if len(fewest) == 1:
            break
    for density in shape.densities[:-1]:
        faces = _faces(fewest[0].card, shape, density, slack)
        if len(faces) <= len(fewest):
            return faces
    return fewest


def _faces(card: Card, shape: Shape, density: Density, slack: float) -> list[Face]:
    faces = _flowed(card, shape, density, slack, _header(card, card.subtitle, shape))
    if len(faces) > 1:
        numbered = _header(card, _numbered(card, 88, 88), shape)
        if numbered != faces[0].header:
            return _flowed(card, shape, density, slack, numbered)
    return faces


def _numbered(card: Card, number: int, count: int) -> str:
    return " · ".join(filter(None, (f"Card {number} of {count}", card.subtitle)))


def _flowed(card: Card, shape: Shape, density: Density, slack: float, header: Header) -> list[Face]:
    below_header = shape.height - header.height - shape.inset - slack
    later = below_header - shape.inset / 2
    first = below_header - shape.stats_height if card.stats else later
    first -= shape.tracks_height if card.tracks else 0
    tables, pinned = card.tables, None
    if card.casualties.rows:
        boxes = table_height(card.casualties, shape.text_width, density)
        if boxes <= _MOST_PINNED * later:
            pinned, first = card.casualties, first - boxes - PINNED_RULE
        else:
            tables += (card.casualties,)
    columns = flow(tables, shape.text_width, density, first, later)
    return [
        Face(card, number, len(columns), header, density, column, pinned if number == 1 else None)
        for number, column in enumerate(columns, 1)
    ]


def _header(card: Card, subtitle: str, shape: Shape) -> Header:
    width = shape.text_width - (shape.badge_width + shape.inset / 2 if card.id else 0)
    for size in shape.title_sizes:
        title = cell_height(strong(card.title), width, size)
        if title < 2 * size * LINE_HEIGHT:
            break
    below = cell_height(plain(subtitle), width, shape.small_size)
    text = max(title, shape.title_sizes[0] * LINE_HEIGHT) + below
    return Header(size, text + 2 * shape.header_padding)
