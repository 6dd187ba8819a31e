"""The order of a document's parts."""

from collections.abc import Mapping

from converter.common.diagnostics import Diagnostic, Severity
from converter.mapping.result import Conversion
from converter.writers.chapters.chapter import Chapter
from converter.writers.chapters.missing import missing
from converter.writers.chapters.reference import reference_sheet
from converter.writers.choices import Part
from converter.writers.content.card import Card
from converter.writers.content.tables import prose
from converter.writers.layout import Layout
from converter.writers.typesetting.binder import Binder
from converter.writers.typesetting.book import Book
from converter.writers.typesetting.pages import Page


def plan(conversion: Conversion, layout: Layout, slack: Mapping[str, float]) -> list[Page]:
    binder = Binder(layout, slack)
    books = [Book(binder, conversion, index, layout) for index in range(len(conversion.forces))]
    every = {part for book in books for part in book.parts}
    unconverted = missing(conversion.forces, _errors_on_no_card(conversion))
    is_missing = bool(unconverted.tables) and Part.MISSING in every
    for book in books:
        book.add(is_missing)
    if is_missing and Part.CARDS in every and Part.CONTENTS not in every:
        # Among loose cards, one more card says it and saves a page.
        binder.add_card("missing", [_notice(unconverted)])
        is_missing = False
    if Part.REFERENCE in every:
        binder.bookmark(0, "Quick reference")
        binder.add_chapter("reference", reference_sheet(conversion.rules))
    for book in books:
        book.add_counters()
    if is_missing:
        binder.bookmark(0, unconverted.title)
        binder.add_chapter("missing", unconverted)
    for book in books:
        book.number_contents()
    return binder.pages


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
