"""The pages of a document, each complete in itself, so that any may be printed apart."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from converter.writers.chapters.counters import Counter, Stretch, lines_of
from converter.writers.typesetting.faces import Face
from converter.writers.typesetting.panels import Panel

Piece = TypeVar("Piece", Face, Panel)


class Colours(NamedTuple):
    """A force's accent, with what can be read on it and beside it."""

    accent: str
    ink: str
    tint: str
    deep: str

    @classmethod
    def of(cls, accent: str | None) -> "Colours":
        accent = (accent or "#23313f").lower()
        channels = bytes.fromhex(accent[1:])
        red, green, blue = channels
        light = 0.299 * red + 0.587 * green + 0.114 * blue > 140
        tint = bytes(255 - (255 - each) * (45 if light else 17) // 100 for each in channels)
        deep = bytes(each * (30 if light else 65) // 100 for each in channels)
        return cls(accent, "#000" if light else "#fff", f"#{tint.hex()}", f"#{deep.hex()}")

    @property
    def name(self) -> str:
        return f"accent-{self.accent[1:]}"


class Placed(NamedTuple, Generic[Piece]):
    """A face or a panel. `owner` names its unit or chapter, and is that one's anchor."""

    owner: str
    piece: Piece
    colours: Colours


class Bookmark(NamedTuple):
    level: int
    title: str


@dataclass(slots=True)
class Page:
    """It holds cards, or panels, or counters."""

    footer: str
    colours: Colours
    number: int = 0
    cards: list[Placed[Face]] = field(default_factory=list)
    panels: list[Placed[Panel]] = field(default_factory=list)
    counters: list[Counter] = field(default_factory=list)
    bookmarks: list[Bookmark] = field(default_factory=list)

    @property
    def lines_of_counters(self) -> list[list[Stretch]]:
        return lines_of(self.counters)

    @property
    def owners(self) -> list[str]:
        return [each.owner for each in self.cards] + [each.owner for each in self.panels]


Typesetter = Callable[[Mapping[str, float]], list[Page]]
"""Makes the pages, leaving so much extra room for each owner."""
