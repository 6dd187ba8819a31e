"""Chooses the parts of a document, and puts them in order: a booklet, a game pack or cards."""

from collections.abc import Mapping
from functools import partial

from converter.common.diagnostics import Diagnostic, Severity
from converter.mapping.result import Conversion
from converter.stargrunt import Force
from converter.writers.chapters.chapter import Chapter
from converter.writers.chapters.contents import Entry, contents
from converter.writers.chapters.counters import counters_of
from converter.writers.chapters.glossary import glossary
from converter.writers.chapters.missing import missing
from converter.writers.chapters.order import in_order, order_of_battle
from converter.writers.chapters.reference import reference_sheet
from converter.writers.chapters.roster import roster_sheet
from converter.writers.chapters.weapons import armoury, options
from converter.writers.choices import CardSize, Part
from converter.writers.content.card import Card, title_of, versions_of
from converter.writers.content.tables import Wording, prose
from converter.writers.layout import Layout
from converter.writers.roles import by_role
from converter.writers.typesetting.pages import Page, Paginator

SMALLEST_CODEX = 10
"""With fewer units, a file is a few datasheets, and needs no contents page."""
_PACK = {Part.ORDER, Part.ROSTER, Part.CARDS, Part.GLOSSARY, Part.REFERENCE, Part.COUNTERS}
_BOOKLET = {Part.CONTENTS, Part.CARDS, Part.OPTIONS, Part.ARMOURY, Part.GLOSSARY}


def parts_for(force: Force, layout: Layout) -> set[Part]:
    """Choose the parts that suit a force, unless the player has chosen."""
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


def shortest_wording(force: Force, layout: Layout) -> Wording:
    """A card may leave out its rules' text only if a glossary comes with it."""
    if Part.GLOSSARY not in parts_for(force, layout):
        return Wording.RUN_IN
    return Wording.TERSE if layout.size is CardSize.SLEEVE else Wording.NAMES


def plan(conversion: Conversion, layout: Layout, slack: Mapping[str, float]) -> list[Page]:
    """Typeset the whole document, leaving `slack` for each owner that was found too long."""
    paginator = Paginator(layout, slack)
    shares = [
        ForcePages(paginator, conversion, index, layout) for index in range(len(conversion.forces))
    ]
    every = {part for share in shares for part in share.parts}
    unconverted = missing(conversion.forces, _errors_on_no_card(conversion))
    is_missing = bool(unconverted.tables) and Part.MISSING in every
    for share in shares:
        share.add(is_missing)
    if is_missing and Part.CARDS in every and Part.CONTENTS not in every:
        # Among loose cards, one more card says it and saves a page.
        paginator.add_card("missing", [_notice(unconverted)])
        is_missing = False
    if Part.REFERENCE in every:
        paginator.bookmark(0, "Quick reference")
        # Lists that play by different rules get a sheet each.
        for number, rules in enumerate(dict.fromkeys([conversion.rules, *conversion.force_rules])):
            sheet = reference_sheet(rules, conversion.forces)
            paginator.add_chapter(f"reference{number or ''}", sheet)
    for share in shares:
        share.add_counters()
    if is_missing:
        paginator.bookmark(0, unconverted.title)
        paginator.add_chapter("missing", unconverted)
    for share in shares:
        share.number_contents()
    return paginator.pages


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


class ForcePages:
    """This adds one force's share of the document."""

    def __init__(
        self, paginator: Paginator, conversion: Conversion, index: int, layout: Layout
    ) -> None:
        self.paginator = paginator
        self.force = conversion.forces[index]
        self.rules = conversion.rules_of(self.force).game
        self.name = f"force{index}"
        self.parts = parts_for(self.force, layout)
        self.shortest = shortest_wording(self.force, layout)
        self.accent = layout.accent or self.force.accent
        self.level = 1 if len(conversion.forces) > 1 else 0
        """This is how deep its bookmarks start."""
        self.entries: dict[str, list[Entry]] = {}

    def add(self, is_missing: bool) -> None:
        force, has_contents = self.force, Part.CONTENTS in self.parts
        cards_alone = self.parts <= {Part.CARDS, Part.MISSING}
        self.paginator.begin(force.name, self.accent, new_page=not cards_alone)
        front = self._chapters(Part.ORDER, Part.ROSTER)
        back = self._chapters(Part.OPTIONS, Part.ARMOURY)
        (back if has_contents else front).update(self._chapters(Part.GLOSSARY))
        roles = by_role(force.units) if has_contents else {"Cards": in_order(force)}
        if Part.CARDS not in self.parts:
            roles = {}
        if self.level:
            self.paginator.bookmark(0, force.name)
        if has_contents:
            self._list_entries(roles, front | back, is_missing)
            self.paginator.bookmark(self.level, "Contents")
            self.paginator.add_chapter(f"{self.name}-contents", contents(force, self.entries, {}))
            self.paginator.end_page()
        self._add_chapters(front)
        for role, indexes in roles.items():
            self.paginator.bookmark(self.level, role)
            for index in indexes:
                self._add_card(index)
        self._add_chapters(back)

    def add_counters(self) -> None:
        if Part.COUNTERS in self.parts and self.force.units:
            self.paginator.begin(self.force.name, self.accent, new_page=True)
            self.paginator.bookmark(0, f"Counters: {self.force.name}" if self.level else "Counters")
            self.paginator.add_counters(f"{self.name}-counters", counters_of(self.force))

    def number_contents(self) -> None:
        if Part.CONTENTS in self.parts:
            chapter = contents(self.force, self.entries, self.paginator.numbers)
            self.paginator.replace_chapter(f"{self.name}-contents", chapter)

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
            self.paginator.bookmark(self.level, _title(part, chapter))
            self.paginator.add_chapter(f"{self.name}-{part}", chapter)

    def _add_card(self, index: int) -> None:
        unit = self.force.units[index]
        versions = versions_of(unit, self.force, self.rules, self.shortest)
        self.paginator.bookmark(self.level + 1, f"{unit.id} {title_of(unit)}".strip())
        self.paginator.add_card(f"{self.name}-unit{index}", versions)


def _title(part: Part, chapter: Chapter) -> str:
    return "Order of battle" if part is Part.ORDER else chapter.title
