"""Which parts a document has, and in what order."""

from collections.abc import Mapping
from functools import partial

from converter.common.diagnostics import Diagnostic, Severity
from converter.mapping.result import Conversion
from converter.rules.game import GameRules
from converter.stargrunt import Force
from converter.writers.chapters import lists
from converter.writers.chapters.chapter import Chapter
from converter.writers.chapters.counters import counters_of
from converter.writers.chapters.order import order_of_battle
from converter.writers.chapters.reference import reference_sheet
from converter.writers.chapters.roster import roster_sheet
from converter.writers.content.card import Card, title_of, versions_of
from converter.writers.content.tables import prose
from converter.writers.layout import CardSize, Layout, Part
from converter.writers.typesetting.binder import Binder
from converter.writers.typesetting.pages import Page

SMALLEST_CODEX = 10
"""With fewer units, a file is a few datasheets, and needs no contents page."""
_PACK = {Part.ORDER, Part.ROSTER, Part.CARDS, Part.GLOSSARY, Part.REFERENCE, Part.COUNTERS}
_BOOKLET = {Part.CONTENTS, Part.CARDS, Part.OPTIONS, Part.ARMOURY, Part.GLOSSARY}
_CARDS_ALONE = {Part.CARDS, Part.MISSING}


def parts_for(force: Force, layout: Layout) -> set[Part]:
    if layout.parts is not None:
        parts = set(layout.parts)
    elif force.kind == "army":
        parts = _PACK
    elif len(force.units) >= SMALLEST_CODEX:
        parts = _BOOKLET
    else:
        # A small card has no room for its rules' text.
        parts = {Part.CARDS, Part.GLOSSARY} if layout.size is CardSize.SLEEVE else {Part.CARDS}
    return (parts | {Part.MISSING}) - layout.without


def plan(conversion: Conversion, layout: Layout, slack: Mapping[str, float]) -> list[Page]:
    binder = Binder(layout, slack)
    chosen = [parts_for(force, layout) for force in conversion.forces]
    every = set().union(*chosen)
    missing = lists.missing(conversion.forces, _errors_on_no_card(conversion))
    is_missing = bool(missing.tables) and Part.MISSING in every
    books = []
    for index, (force, parts) in enumerate(zip(conversion.forces, chosen, strict=True)):
        binder.begin(force.name, layout.accent or force.accent, new_page=not parts <= _CARDS_ALONE)
        books.append(
            _Book(binder, force, f"force{index}", parts, conversion.rules.game, len(chosen))
        )
        books[-1].add(is_missing)
    if is_missing and Part.CARDS in every and Part.CONTENTS not in every:
        # Among loose cards, one more card says it and saves a page.
        binder.add_card("missing", [_notice(missing)])
        is_missing = False
    if Part.REFERENCE in every:
        binder.bookmark(0, "Quick reference")
        binder.add_chapter("reference", reference_sheet(conversion.rules))
    for book in books:
        book.add_counters(layout.accent)
    if is_missing:
        binder.bookmark(0, missing.title)
        binder.add_chapter("missing", missing)
    for book in books:
        book.number_contents()
    return binder.pages


class _Book:
    """One force's share of the document."""

    def __init__(
        self, binder: Binder, force: Force, name: str, parts: set[Part], rules: GameRules, of: int
    ) -> None:
        self.binder, self.force, self.name, self.parts, self.rules = (
            binder,
            force,
            name,
            parts,
            rules,
        )
        self.level = 1 if of > 1 else 0
        self.entries: dict[str, list[lists.Entry]] = {}

    def add(self, is_missing: bool) -> None:
        force, has_contents = self.force, Part.CONTENTS in self.parts
        front = self._chapters(Part.ORDER, Part.ROSTER)
        back = self._chapters(Part.OPTIONS, Part.ARMOURY)
        (back if has_contents else front).update(self._chapters(Part.GLOSSARY))
        roles = (
            lists.by_role(force.units) if has_contents else {"Cards": [*range(len(force.units))]}
        )
        if Part.CARDS not in self.parts:
            roles = {}
        if self.level:
            self.binder.bookmark(0, force.name)
        if has_contents:
            self._list_entries(roles, front | back, is_missing)
            self.binder.bookmark(self.level, "Contents")
            self.binder.add_chapter(
                f"{self.name}-contents", lists.contents(force, self.entries, {})
            )
            self.binder.end_page()
        self._add_chapters(front)
        for role, indexes in roles.items():
            self.binder.bookmark(self.level, role)
            for index in indexes:
                self._add_card(index)
        self._add_chapters(back)

    def add_counters(self, accent: str | None) -> None:
        if Part.COUNTERS in self.parts and self.force.units:
            self.binder.begin(self.force.name, accent or self.force.accent, new_page=True)
            self.binder.bookmark(0, f"Counters: {self.force.name}" if self.level else "Counters")
            self.binder.add_counters(f"{self.name}-counters", counters_of(self.force))

    def number_contents(self) -> None:
        if Part.CONTENTS in self.parts:
            chapter = lists.contents(self.force, self.entries, self.binder.numbers)
            self.binder.replace_chapter(f"{self.name}-contents", chapter)

    def _chapters(self, *parts: Part) -> dict[Part, Chapter]:
        force = self.force
        writers = {
            Part.ORDER: partial(order_of_battle, force),
            Part.ROSTER: partial(roster_sheet, force, self.rules),
            Part.OPTIONS: partial(lists.options, force),
            Part.ARMOURY: partial(lists.armoury, force),
            Part.GLOSSARY: partial(lists.glossary, force, Part.ARMOURY in self.parts),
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
        versions = versions_of(unit, self.force, self.rules, Part.GLOSSARY in self.parts)
        self.binder.bookmark(self.level + 1, f"{unit.id} {title_of(unit)}".strip())
        self.binder.add_card(f"{self.name}-unit{index}", versions)


def _title(part: Part, chapter: Chapter) -> str:
    return "Order of battle" if part is Part.ORDER else chapter.title


def _errors_on_no_card(conversion: Conversion) -> list[Diagnostic]:
    units = [unit for force in conversion.forces for unit in force.units]
    # A unit's own copy of a diagnostic need not name the unit.
    shown = {(each.code, each.message, each.span) for unit in units for each in unit.diagnostics}
    return [
        each
        for each in conversion.diagnostics
        if each.severity is Severity.ERROR and (each.code, each.message, each.span) not in shown
    ]


def _notice(chapter: Chapter) -> Card:
    no_boxes = prose("casualties", "", [])
    return Card(
        "", chapter.title, chapter.remark, "notice", False, (), chapter.tables, no_boxes, None
    )
