"""Chooses the parts of a document, and puts them in order: a booklet, a game pack or cards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from converter.common.diagnostics import Diagnostic, Severity
from converter.mapping.result import Conversion
from converter.rules.game import GameRules
from converter.stargrunt import Force
from converter.writers.browsing import by_role
from converter.writers.chapters import Chapter
from converter.writers.chapters.appendices import glossary, missing
from converter.writers.chapters.army import counters_of, in_order, order_of_battle, roster_sheet
from converter.writers.chapters.codex import Entry, armoury, contents, options
from converter.writers.choices import CardSize, Part
from converter.writers.codes import with_code
from converter.writers.content.card import Card, title_of, versions_of
from converter.writers.content.remarks import rules_said_once, shared_rules
from converter.writers.content.tables import prose
from converter.writers.layout import Layout
from converter.writers.sides import Colours, accents_of, marks_of, with_distinct_ids
from converter.writers.typesetting.geometry import SHEETS
from converter.writers.typesetting.pages import Bookmark, CounterLine, Page, Paginator, lines_of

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
        parts = {Part.CARDS}
    return (parts | {Part.MISSING}) - layout.without


def plan(
    conversion: Conversion,
    layout: Layout,
    slack: Mapping[str, float],
    opening: Sequence[Chapter] = (),
) -> list[Page]:
    """Typeset the whole document, leaving `slack` for each owner that was found too long.

    The `opening` chapters come before the first force. Short ones share a page.
    """
    pages = _pages(conversion, layout, slack, opening)
    if layout.parts is None and any(map(partial(_is_a_short_glossary, layout), pages)):
        # Nothing could share its page, so the cards say their own rules, if that saves one.
        layout = layout.but(without=layout.without | {Part.GLOSSARY})
        return min(pages, _pages(conversion, layout, slack, opening), key=len)
    return pages


def _is_a_short_glossary(layout: Layout, page: Page) -> bool:
    if page.counters or not page.panels:
        return False
    whole = all(
        owner.endswith(Part.GLOSSARY) and panel.number == 1 for owner, panel, _ in page.panels
    )
    return whole and sum(e.piece.height for e in page.panels) < SHEETS[layout.paper].text_height / 2


def _pages(
    conversion: Conversion, layout: Layout, slack: Mapping[str, float], opening: Sequence[Chapter]
) -> list[Page]:
    paginator = Paginator(layout, slack)
    for number, chapter in enumerate(opening):
        paginator.bookmark(0, chapter.title)
        paginator.add_chapter(f"opening{number}", chapter)
    paginator.end_page()
    shares = _shares(paginator, conversion, layout)
    every = {part for share in shares for part in share.parts}
    unconverted = missing(conversion.forces, _errors_on_no_card(conversion))
    is_missing = bool(unconverted.tables) and Part.MISSING in every
    for share in shares:
        share.add(is_missing)
    if is_missing and Part.CARDS in every and Part.CONTENTS not in every:
        # Among loose cards, one more card says it and saves a page.
        paginator.add_card("missing", [_notice(unconverted)])
        is_missing = False
    footer = conversion.forces[0].name if len(shares) == 1 else ""
    for_all = partial(paginator.begin, footer, shares[0].accent if shares else None, new_page=False)
    for_all()
    if is_missing:
        paginator.bookmark(0, unconverted.title)
        paginator.add_chapter("missing", unconverted)
    if Part.REFERENCE in every:
        from converter.writers.reference import reference_sheet

        paginator.bookmark(0, "Quick reference")
        # Lists that play by different rules get a sheet each.
        for number, rules in enumerate(dict.fromkeys([conversion.rules, *conversion.force_rules])):
            sheet = reference_sheet(rules, conversion.forces)
            paginator.add_chapter(f"reference{number or ''}", sheet)
    for share in shares:
        share.add_late_glossary()
    if counters := [line for share in shares for line in share.counters()]:
        for_all()
        paginator.bookmark(0, "Counters")
        paginator.add_counters("counters", counters)
    for share in shares:
        share.number_contents()
    return paginator.pages


def _shares(paginator: Paginator, conversion: Conversion, layout: Layout) -> list["ForcePages"]:
    forces = conversion.forces
    if any(Part.COUNTERS in parts_for(force, layout) for force in forces):
        # Forces that are printed with their counters are to meet on one table.
        forces = with_distinct_ids(forces)
    accents, marks = accents_of(forces), marks_of(forces)
    return [
        ForcePages(
            paginator,
            layout,
            force,
            conversion.rules_of(conversion.forces[index]).game,
            name=f"force{index}",
            accent=layout.accent or accents[index],
            mark=marks[index],
            level=1 if len(forces) > 1 else 0,
            link="".join(layout.links[index : index + 1]),
        )
        for index, force in enumerate(forces)
    ]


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


@dataclass
class ForcePages:
    """This adds one force's share of the document."""

    paginator: Paginator
    layout: Layout
    force: Force
    rules: GameRules
    name: str
    accent: str
    mark: str
    level: int
    """This is how deep its bookmarks start."""
    link: str

    def __post_init__(self) -> None:
        self.parts = parts_for(self.force, self.layout)
        self.entries: dict[str, list[Entry]] = {}
        self.shared = shared_rules(self.force) if Part.GLOSSARY in self.parts else {}
        self.glossary = self._chapters(Part.GLOSSARY)
        """This is emptied once the glossary has found a place."""

    def add(self, is_missing: bool) -> None:
        force, has_contents = self.force, Part.CONTENTS in self.parts
        cards_alone = self.parts <= {Part.CARDS, Part.MISSING}
        self.paginator.begin(force.name, self.accent, new_page=not cards_alone)
        front = self._chapters(Part.ORDER, Part.ROSTER)
        back = self._chapters(Part.OPTIONS, Part.ARMOURY)
        roles = by_role(force.units) if has_contents else {"Cards": in_order(force)}
        if Part.CARDS not in self.parts:
            roles = {}
        if self.level:
            self.paginator.bookmark(0, force.name)
        if has_contents:
            self._list_entries(roles, front | self.glossary | back, is_missing)
            self.paginator.bookmark(self.level, "Contents")
            self.paginator.add_chapter(f"{self.name}-contents", contents(force, self.entries, {}))
        self._add_chapters(front)
        self._add_glossary_if_it_shares(as_a_card=False)
        for role, indexes in roles.items():
            self.paginator.bookmark(self.level, role)
            for index in indexes:
                self._add_card(index)
        if back:
            self.add_late_glossary()
        self._add_chapters(back)
        self._add_glossary_if_it_shares(as_a_card=bool(roles))

    def add_late_glossary(self) -> None:
        """Add a glossary that found no place yet, below whatever came last if it fits."""
        if self.glossary:
            self.paginator.begin(self.force.name, self.accent, new_page=False)
            self._add_chapters(self.glossary)
            self.glossary = {}

    def _add_glossary_if_it_shares(self, as_a_card: bool) -> None:
        owner, chapter = f"{self.name}-{Part.GLOSSARY}", self.glossary.get(Part.GLOSSARY)
        if chapter and self.paginator.fits_below(owner, chapter):
            self.add_late_glossary()
        elif chapter and as_a_card:
            bookmark = Bookmark(self.level, chapter.title)
            if self.paginator.add_in_spare_slots(owner, _notice(chapter), bookmark):
                self.glossary = {}

    def counters(self) -> list[CounterLine]:
        if Part.COUNTERS not in self.parts or not self.force.units:
            return []
        return lines_of(counters_of(self.force, self.rules), self.mark, Colours.of(self.accent))

    def number_contents(self) -> None:
        if Part.CONTENTS in self.parts:
            chapter = contents(self.force, self.entries, self.paginator.numbers)
            self.paginator.replace_chapter(f"{self.name}-contents", chapter)

    def _chapters(self, *parts: Part) -> dict[Part, Chapter]:
        force = self.force
        writers = {
            Part.ORDER: partial(_order_with_code, force, self.link),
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
        versions = versions_of(
            unit,
            self.force,
            self.rules,
            glossary=Part.GLOSSARY in self.parts,
            said_once=rules_said_once(unit, self.shared),
            two_sided=self.layout.size is CardSize.SLEEVE,
        )
        self.paginator.bookmark(self.level + 1, f"{unit.id} {title_of(unit)}".strip())
        self.paginator.add_card(f"{self.name}-unit{index}", versions)


def _order_with_code(force: Force, link: str) -> Chapter:
    return with_code(order_of_battle(force), link) if link else order_of_battle(force)


def _title(part: Part, chapter: Chapter) -> str:
    return "Order of battle" if part is Part.ORDER else chapter.title
