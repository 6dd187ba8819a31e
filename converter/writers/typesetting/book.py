"""One force's pages: a booklet, a game pack, or cards alone."""

from functools import partial

from converter.mapping.result import Conversion
from converter.writers.chapters.chapter import Chapter
from converter.writers.chapters.contents import Entry, contents
from converter.writers.chapters.counters import counters_of
from converter.writers.chapters.glossary import glossary
from converter.writers.chapters.order import in_order, order_of_battle
from converter.writers.chapters.roster import roster_sheet
from converter.writers.chapters.weapons import armoury, options
from converter.writers.choices import Part
from converter.writers.content.card import title_of, versions_of
from converter.writers.layout import Layout
from converter.writers.roles import by_role
from converter.writers.typesetting.binder import Binder
from converter.writers.typesetting.parts import parts_for, shortest_wording


class Book:
    """One force's share of the document."""

    def __init__(self, binder: Binder, conversion: Conversion, index: int, layout: Layout) -> None:
        self.binder = binder
        self.force = conversion.forces[index]
        self.rules = conversion.rules.game
        self.name = f"force{index}"
        self.parts = parts_for(self.force, layout)
        self.shortest = shortest_wording(self.force, layout)
        self.accent = layout.accent or self.force.accent
        self.level = 1 if len(conversion.forces) > 1 else 0
        """Of its bookmarks."""
        self.entries: dict[str, list[Entry]] = {}

    def add(self, is_missing: bool) -> None:
        force, has_contents = self.force, Part.CONTENTS in self.parts
        cards_alone = self.parts <= {Part.CARDS, Part.MISSING}
        self.binder.begin(force.name, self.accent, new_page=not cards_alone)
        front = self._chapters(Part.ORDER, Part.ROSTER)
        back = self._chapters(Part.OPTIONS, Part.ARMOURY)
        (back if has_contents else front).update(self._chapters(Part.GLOSSARY))
        roles = by_role(force.units) if has_contents else {"Cards": in_order(force)}
        if Part.CARDS not in self.parts:
            roles = {}
        if self.level:
            self.binder.bookmark(0, force.name)
        if has_contents:
            self._list_entries(roles, front | back, is_missing)
            self.binder.bookmark(self.level, "Contents")
            self.binder.add_chapter(f"{self.name}-contents", contents(force, self.entries, {}))
            self.binder.end_page()
        self._add_chapters(front)
        for role, indexes in roles.items():
            self.binder.bookmark(self.level, role)
            for index in indexes:
                self._add_card(index)
        self._add_chapters(back)

    def add_counters(self) -> None:
        if Part.COUNTERS in self.parts and self.force.units:
            self.binder.begin(self.force.name, self.accent, new_page=True)
            self.binder.bookmark(0, f"Counters: {self.force.name}" if self.level else "Counters")
            self.binder.add_counters(f"{self.name}-counters", counters_of(self.force))

    def number_contents(self) -> None:
        if Part.CONTENTS in self.parts:
            chapter = contents(self.force, self.entries, self.binder.numbers)
            self.binder.replace_chapter(f"{self.name}-contents", chapter)

    def _chapters(self, *parts: Part) -> dict[Part, Chapter]:
        force = self.force
        writers = {
            Part.ORDER: partial(order_of_battle, force),
            Part.ROSTER: partial(roster_sheet, force, self.rules),
            Part.OPTIONS: partial(options, force),
            Part.ARMOURY: partial(armoury, force),
            Part.GLOSSARY: partial(glossary, force, Part.ARMOURY in self.parts),
        }
        chapters = {part: writers[part]() for part in parts if part in self.parts}
        return {
            part: chapter
            for part, chapter in chapters.items()
            if any(table.rows for table in chapter.tables)
        }

    def _list_entries(
        self, roles: dict[str, list[int]], chapters: dict[Part, Chapter], is_missing: bool
    ) -> None:
        for role, indexes in roles.items():
            units = ((self.force.units[index], index) for index in indexes)
            self.entries[role] = [
                (": ".join(filter(None, (title_of(unit), unit.model))), f"{self.name}-unit{index}")
                for unit, index in units
            ]
        others = [(_title(part, each), f"{self.name}-{part}") for part, each in chapters.items()]
        others += [("Not converted", "missing")] if is_missing else []
        self.entries["Also in this booklet"] = others

    def _add_chapters(self, chapters: dict[Part, Chapter]) -> None:
        for part, chapter in chapters.items():
            self.binder.bookmark(self.level, _title(part, chapter))
            self.binder.add_chapter(f"{self.name}-{part}", chapter)

    def _add_card(self, index: int) -> None:
        unit = self.force.units[index]
        versions = versions_of(unit, self.force, self.rules, self.shortest)
        self.binder.bookmark(self.level + 1, f"{unit.id} {title_of(unit)}".strip())
        self.binder.add_card(f"{self.name}-unit{index}", versions)


def _title(part: Part, chapter: Chapter) -> str:
    return "Order of battle" if part is Part.ORDER else chapter.title
