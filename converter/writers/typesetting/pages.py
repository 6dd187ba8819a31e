"""Puts cards, chapters and counters on pages.

Each page is complete in itself, so that any may be printed apart. An owner is the unit or chapter
that a piece belongs to, and its name is that one's anchor in the document.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from converter.writers.chapters.chapter import Chapter
from converter.writers.chapters.counters import COUNTERS_ON_A_PAGE, Counter, Stretch, lines_of
from converter.writers.content.card import Card
from converter.writers.content.tables import safe
from converter.writers.layout import Layout
from converter.writers.typesetting.fitting import Face, Panel, faces_of, panels_of
from converter.writers.typesetting.geometry import SHEETS, shape_of
from converter.writers.typesetting.measure import one_line

# With less of a page than this to spare, a chapter starts the next.
_LEAST_SHARE = 0.1
# To share a page, its text may be so many points smaller; or more, if it would leave its own
# page mostly empty.
_SHORT_CHAPTER = 0.35
_MOST_SHRINKING = 1.5
_FOOTER_SIZE = 7.5

Piece = TypeVar("Piece", Face, Panel)


class Colours(NamedTuple):
    """These are a force's accent and the colours that can be read on it and beside it."""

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
    """This is a face or a panel that has its place on a page."""

    owner: str
    piece: Piece
    colours: Colours


class Bookmark(NamedTuple):
    level: int
    title: str


@dataclass(slots=True)
class Page:
    """A page holds cards, or panels, or counters."""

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
"""A typesetter makes the pages, leaving so much extra room for each owner."""


class Paginator:
    """A paginator adds pieces one after another, and begins a new page when one is needed."""

    def __init__(self, layout: Layout, slack: Mapping[str, float]) -> None:
        """`slack` is extra room to leave for each owner that a printer found too long."""
        self.pages: list[Page] = []
        self.numbers: dict[str, int] = {}
        """This gives the page on which each owner starts."""
        self._sheet, self._shape, self._slack = SHEETS[layout.paper], shape_of(layout), slack
        self._footer, self._colours = "", Colours.of(layout.accent)
        self._bookmarks: list[Bookmark] = []
        self._page_is_open = False

    def begin(self, footer: str, accent: str | None, *, new_page: bool) -> None:
        """Give what follows the footer and colours of another force."""
        self._footer = one_line(safe(footer), self._sheet.text_width / 2, _FOOTER_SIZE)
        self._colours = Colours.of(accent)
        if new_page:
            self.end_page()
        elif self._page_is_open and self.pages[-1].cards:
            # The sheet now holds more than one force.
            self.pages[-1].footer = ""

    def end_page(self) -> None:
        self._page_is_open = False

    def bookmark(self, level: int, title: str) -> None:
        """Bookmark whatever is added next."""
        self._bookmarks.append(Bookmark(level, safe(title)))

    def add_card(self, owner: str, versions: Iterable[Card]) -> None:
        slots = self._shape.across * self._shape.down
        for face in faces_of(versions, self._shape, self._slack.get(owner, 0)):
            has_room = self._page_is_open and 0 < len(self.pages[-1].cards) < slots
            self._page_for(owner, new=not has_room).cards.append(Placed(owner, face, self._colours))

    def add_chapter(self, owner: str, chapter: Chapter) -> None:
        """Add a chapter, on the last page if all of it fits there."""
        shared = self._below_the_last(owner, chapter)
        for panel in shared or self._panels(owner, chapter, self._sheet.text_height):
            page = self._page_for(owner, new=not shared)
            page.panels.append(Placed(owner, panel, self._colours))
        self._page_is_open = not chapter.exact

    def replace_chapter(self, owner: str, chapter: Chapter) -> None:
        """Set anew a chapter that began a page, with rows of the same heights."""
        panels = self._panels(owner, chapter, self._sheet.text_height)
        for page, panel in zip(self.pages[self.numbers[owner] - 1 :], panels, strict=False):
            page.panels[0] = page.panels[0]._replace(piece=panel)

    def add_counters(self, owner: str, counters: list[Counter]) -> None:
        for start in range(0, len(counters), COUNTERS_ON_A_PAGE):
            self._page_for(owner, new=True).counters += counters[start : start + COUNTERS_ON_A_PAGE]
        self.end_page()

    def _below_the_last(self, owner: str, chapter: Chapter) -> list[Panel]:
        if chapter.exact or not self._page_is_open or not self.pages[-1].panels:
            return []
        left = self._sheet.text_height
        for placed in self.pages[-1].panels:
            left -= placed.piece.height + self._slack.get(placed.owner, 0)
        if left < _LEAST_SHARE * self._sheet.text_height:
            return []
        alone = self._panels(owner, chapter, self._sheet.text_height)[0]
        smallest = chapter.smallest
        if alone.height > _SHORT_CHAPTER * self._sheet.text_height:
            smallest = max(smallest, alone.density.size - _MOST_SHRINKING)
        panels = self._panels(owner, chapter._replace(smallest=smallest), left)
        return panels if len(panels) == 1 else []

    def _panels(self, owner: str, chapter: Chapter, height: float) -> list[Panel]:
        return panels_of(chapter, self._sheet, height - self._slack.get(owner, 0))

    def _page_for(self, owner: str, *, new: bool) -> Page:
        if new:
            self.pages.append(Page(self._footer, self._colours, len(self.pages) + 1))
            self._page_is_open = True
        page = self.pages[-1]
        self.numbers.setdefault(owner, page.number)
        page.bookmarks += self._bookmarks
        self._bookmarks = []
        return page
