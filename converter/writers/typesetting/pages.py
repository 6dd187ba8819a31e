"""Puts cards, chapters and counters on pages.

Each page is complete in itself, so that any may be printed apart. An owner is the unit or chapter
that a piece belongs to, and its name is that one's anchor in the document.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from converter.writers.chapters import Chapter
from converter.writers.chapters.army import Counter
from converter.writers.content.card import Card
from converter.writers.content.tables import Row, Table, die, joined, plain, safe, strong
from converter.writers.layout import Layout
from converter.writers.sides import Colours
from converter.writers.typesetting.fitting import HEADING_HEIGHT, Face, Panel, faces_of, panels_of
from converter.writers.typesetting.geometry import (
    COUNTER_SIZE,
    COUNTER_STRIPS,
    COUNTERS_ACROSS,
    SHEETS,
    shape_of,
)
from converter.writers.typesetting.measure import one_line

# With less of a page than this to spare, a chapter starts the next.
_LEAST_SHARE = 0.08
_FOOTER_SIZE = 7.5

Piece = TypeVar("Piece", Face, Panel)


class Placed(NamedTuple, Generic[Piece]):
    """This is a face or a panel that has its place on a page."""

    owner: str
    piece: Piece
    colours: Colours


class Bookmark(NamedTuple):
    level: int
    title: str


class CounterLine(NamedTuple):
    """A line of one force's counters has three strips: its mark, their letters and captions."""

    colours: Colours
    strips: tuple[Table, ...]


@dataclass(slots=True)
class Page:
    """A page holds cards, or else panels with any counters below them."""

    footer: str
    colours: Colours
    number: int = 0
    cards: list[Placed[Face]] = field(default_factory=list)
    panels: list[Placed[Panel]] = field(default_factory=list)
    counters: list[CounterLine] = field(default_factory=list)
    bookmarks: list[Bookmark] = field(default_factory=list)

    @property
    def owners(self) -> list[str]:
        return [each.owner for each in self.cards] + [each.owner for each in self.panels]

    @property
    def every_colour(self) -> list[Colours]:
        placed = [each.colours for each in self.cards] + [each.colours for each in self.panels]
        return [self.colours, *placed, *(line.colours for line in self.counters)]


Typesetter = Callable[[Mapping[str, float]], list[Page]]
"""A typesetter makes the pages, leaving so much extra room for each owner."""


def lines_of(counters: Sequence[Counter], mark: str, colours: Colours) -> list[CounterLine]:
    lines = []
    widths = (100 / COUNTERS_ACROSS,) * COUNTERS_ACROSS
    for start in range(0, len(counters), COUNTERS_ACROSS):
        cells = [
            (
                strong(mark),
                strong(each.mark),
                joined([die(each.die) if each.die else (), plain(each.caption)]),
            )
            for each in counters[start : start + COUNTERS_ACROSS]
        ]
        cells += [((), (), ())] * (COUNTERS_ACROSS - len(cells))
        strips = zip(COUNTER_STRIPS, zip(*cells, strict=True), strict=True)
        tables = tuple(Table(kind, (), (Row(strip),), widths, left=()) for kind, strip in strips)
        lines.append(CounterLine(colours, tables))
    return lines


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

    def end_page(self) -> None:
        self._page_is_open = False

    def bookmark(self, level: int, title: str) -> None:
        """Bookmark whatever is added next."""
        self._bookmarks.append(Bookmark(level, safe(title)))

    def add_card(self, owner: str, versions: Iterable[Card]) -> None:
        """Add a unit's faces. They share a sheet, unless they are more than one can hold."""
        faces = self._faces(owner, versions)
        page = self.pages[-1] if self._page_is_open and self.pages[-1].cards else None
        for face in faces:
            wanted = len(faces) if face.number == 1 else 1
            is_full = page is None or len(page.cards) + wanted > self._shape.slots
            page = self._page_for(owner, new=is_full)
            page.cards.append(Placed(owner, face, self._colours))

    def add_in_spare_slots(self, owner: str, card: Card, bookmark: Bookmark) -> bool:
        """Add a card if it fits on the last sheet of cards, and say whether it did."""
        page = next((each for each in reversed(self.pages) if each.cards), None)
        faces = self._faces(owner, [card]) if page and len(page.cards) < self._shape.slots else []
        if page is None or not 0 < len(faces) <= self._shape.slots - len(page.cards):
            return False
        page.cards += [Placed(owner, face, self._colours) for face in faces]
        page.bookmarks.append(bookmark)
        self.numbers[owner] = page.number
        return True

    def fits_below(self, owner: str, chapter: Chapter) -> bool:
        return len(self._below_the_last(owner, chapter)) == 1

    def add_chapter(self, owner: str, chapter: Chapter) -> None:
        """Add a chapter, on the last page if all of it fits there.

        One that is set in columns also runs on from a page that is less than half full.
        """
        shared = self._below_the_last(owner, chapter)
        runs_on = chapter.columns > 1 and self._room_left() > self._sheet.text_height / 2
        if len(shared) > ((chapter.most_pages or len(shared)) if runs_on else 1):
            shared = []
        for panel in shared or self._panels(owner, chapter):
            page = self._page_for(owner, new=not (shared and panel.number == 1))
            page.panels.append(Placed(owner, panel, self._colours))

    def replace_chapter(self, owner: str, chapter: Chapter) -> None:
        """Set anew a chapter that began a page, with rows of the same heights."""
        panels = self._panels(owner, chapter)
        for page, panel in zip(self.pages[self.numbers[owner] - 1 :], panels, strict=False):
            page.panels[0] = page.panels[0]._replace(piece=panel)

    def add_counters(self, owner: str, lines: Sequence[CounterLine]) -> None:
        """Add counters below the last chapter if that saves a page, or if it is a short one."""
        on_a_page = int((self._sheet.text_height - HEADING_HEIGHT) // COUNTER_SIZE)
        below = int((self._room_left() - HEADING_HEIGHT) // COUNTER_SIZE)
        start = (len(lines) - 1) % on_a_page + 1
        if start > below > on_a_page // 2:
            start = below
        if start <= below:
            self._page_for(owner, new=False).counters += lines[:start]
        for first in range(start if start <= below else 0, len(lines), on_a_page):
            self._page_for(owner, new=True).counters += lines[first : first + on_a_page]
        self.end_page()

    def _faces(self, owner: str, versions: Iterable[Card]) -> list[Face]:
        return faces_of(versions, self._shape, self._slack.get(owner, 0))

    def _room_left(self) -> float:
        if not self._page_is_open or not self.pages[-1].panels:
            return 0
        used = (
            each.piece.height + self._slack.get(each.owner, 0) for each in self.pages[-1].panels
        )
        return self._sheet.text_height - sum(used)

    def _below_the_last(self, owner: str, chapter: Chapter) -> list[Panel]:
        left = self._room_left()
        if left < _LEAST_SHARE * self._sheet.text_height:
            return []
        return self._panels(owner, chapter, left)

    def _panels(self, owner: str, chapter: Chapter, first: float | None = None) -> list[Panel]:
        slack, whole = self._slack.get(owner, 0), self._sheet.text_height
        return panels_of(chapter, self._sheet, whole - slack, (first or whole) - slack)

    def _page_for(self, owner: str, *, new: bool) -> Page:
        if new:
            self.pages.append(Page(self._footer, self._colours, len(self.pages) + 1))
            self._page_is_open = True
        page = self.pages[-1]
        if page.footer != self._footer:
            # The sheet now holds more than one force.
            page.footer = ""
        self.numbers.setdefault(owner, page.number)
        page.bookmarks += self._bookmarks
        self._bookmarks = []
        return page
