"""Puts cards, chapters and counters on pages, one after another."""

from collections.abc import Iterable, Mapping

from converter.writers.chapters.chapter import Chapter
from converter.writers.chapters.counters import COUNTERS_ON_A_PAGE, Counter
from converter.writers.content.card import Card
from converter.writers.content.tables import safe
from converter.writers.layout import Layout
from converter.writers.typesetting.faces import faces_of
from converter.writers.typesetting.geometry import SHEETS, shape_of
from converter.writers.typesetting.measure import one_line
from converter.writers.typesetting.pages import Bookmark, Colours, Page, Placed
from converter.writers.typesetting.panels import Panel, panels_of

# With less of a page than this to spare, a chapter starts the next.
_LEAST_SHARE = 0.1
# To share a page, its text may be so many points smaller; or more, if it would leave its own
# page mostly empty.
_SHORT_CHAPTER = 0.35
_MOST_SHRINKING = 1.5
_FOOTER_SIZE = 7.5


class Binder:
    def __init__(self, layout: Layout, slack: Mapping[str, float]) -> None:
        """`slack` is extra room to leave for each owner that a printer found too long."""
        self.pages: list[Page] = []
        self.numbers: dict[str, int] = {}
        """The page on which each owner starts."""
        self._sheet, self._shape, self._slack = SHEETS[layout.paper], shape_of(layout), slack
        self._footer, self._colours = "", Colours.of(layout.accent)
        self._bookmarks: list[Bookmark] = []
        self._page_is_open = False

    def begin(self, footer: str, accent: str | None, *, new_page: bool) -> None:
        """What follows belongs to another force."""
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
        """It points at whatever is added next."""
        self._bookmarks.append(Bookmark(level, safe(title)))

    def add_card(self, owner: str, versions: Iterable[Card]) -> None:
        slots = self._shape.across * self._shape.down
        for face in faces_of(versions, self._shape, self._slack.get(owner, 0)):
            has_room = self._page_is_open and 0 < len(self.pages[-1].cards) < slots
            self._page_for(owner, new=not has_room).cards.append(Placed(owner, face, self._colours))

    def add_chapter(self, owner: str, chapter: Chapter) -> None:
        """It shares the last page if all of it fits there."""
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
