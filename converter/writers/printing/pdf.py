"""Prints pages as a PDF, in chunks on every core.

The chunks never depend on the number of cores, so that every machine makes the same bytes.
"""

import math
import warnings
from collections.abc import Sequence
from functools import partial
from itertools import accumulate, groupby

from converter.common.diagnostics import InputError, error
from converter.common.names import some_of
from converter.common.progress import Progress
from converter.writers.layout import Layout
from converter.writers.printing import background, weasy
from converter.writers.printing.html import document_html
from converter.writers.printing.joining import join_chunks
from converter.writers.printing.results import NoFontWarning, Printed
from converter.writers.typesetting.pages import Page, Typesetter

_MOST_PASSES = 5
_EXTRA_SLACK = 4
# Work is counted in rows. The most is about 40 cards, which take some 60 MB to lay out.
_MOST_WORK = 1200
_LEAST_WORK = 100
_WORK_AROUND_A_CARD = 12
_WORK_IN_A_LINE_OF_COUNTERS = 3
_LETTERS_IN_A_ROW = 110


def print_pdf(
    typeset: Typesetter, pages: list[Page], title: str, layout: Layout, progress: Progress | None
) -> bytes:
    """Print `pages`, which `typeset` gave with no slack, and set again whatever is too long.

    One pass is enough, unless a player's template or a system font defeats the measuring.
    """
    progress = progress or (lambda done, total: None)
    slack: dict[str, float] = {}
    # A player's templates may use any element, and may make more pages than they were given.
    bundled = layout.templates is None
    for _ in range(_MOST_PASSES):
        progress(0, len(pages))
        chunks = chunks_of(pages, keep_order=not bundled)
        jobs = [document_html(chunk, "", layout, standalone=False) for chunk in chunks]
        if background.call(weasy.is_available):
            printing = background.each_of(partial(weasy.print_html, lean=bundled), jobs)
        else:
            chunks, printing = [pages], iter([_print_in_browser(pages, title, layout)])
        printed, numbers = [], []
        for chunk, result in zip(chunks, printing, strict=True):
            printed.append(result)
            numbers += [page.number for page in chunk]
            progress(len(numbers), len(pages))
        overflow = {owner: over for each in printed for owner, over in each.overflow.items()}
        if not overflow:
            if lacking := sorted({letter for each in printed for letter in each.lacking}):
                words = f"no font here has {some_of(lacking)}, so the PDF has boxes in their place"
                warnings.warn(NoFontWarning(words), stacklevel=1)
            starts = {owner: page.number - 1 for page in reversed(pages) for owner in page.owners}
            marks = [(page.number - 1, *mark) for page in pages for mark in page.bookmarks]
            return background.call(join_chunks, printed, numbers, starts, marks, title)
        for owner, over in overflow.items():
            slack[owner] = slack.get(owner, 0) + over + _EXTRA_SLACK
        pages = typeset(slack)
    hint = "choose a larger card size, or make the templates take less room"
    raise InputError(error("overflow", "some text does not fit, even on further cards", hint=hint))


def _print_in_browser(pages: Sequence[Page], title: str, layout: Layout) -> Printed:
    from converter.writers.printing import browser

    return browser.print_html(document_html(pages, title, layout, standalone=True).encode())


def chunks_of(pages: Sequence[Page], *, keep_order: bool) -> list[list[Page]]:
    """Share the pages out into one chunk or an even number, each about as much work."""
    work = [_work(page) for page in pages]
    total = sum(work)
    count = 2 * math.ceil(total / _MOST_WORK / 2) if total > _LEAST_WORK else 1
    if count == 2 and not keep_order:
        return _dealt(pages, work)
    middles = (done - each / 2 for done, each in zip(accumulate(work), work, strict=True))
    places = (int(middle * count / total) for middle in middles)
    runs = groupby(zip(places, pages, strict=True), key=lambda pair: pair[0])
    return [[page for _, page in run] for _, run in runs]


def _dealt(pages: Sequence[Page], work: Sequence[int]) -> list[list[Page]]:
    """A few unlike pages seldom cut evenly, so each, heaviest first, joins the lighter hand."""
    hands: tuple[list[int], list[int]] = ([], [])
    for index in sorted(range(len(pages)), key=lambda index: -work[index]):
        min(hands, key=lambda hand: sum(work[each] for each in hand)).append(index)
    return [[pages[index] for index in sorted(hand)] for hand in hands if hand]


def _work(page: Page) -> int:
    columns = [each.piece.body for each in page.cards]
    columns += [column for each in page.panels for column in each.piece.columns]
    rows = [row for column in columns for table in column.tables for row in table.rows]
    letters = sum(len(run.text) for row in rows for cell in row.cells for run in cell)
    counters = _WORK_IN_A_LINE_OF_COUNTERS * len(page.counters)
    cards = _WORK_AROUND_A_CARD * len(page.cards)
    return 1 + len(rows) + letters // _LETTERS_IN_A_ROW + counters + cards
