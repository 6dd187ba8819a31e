"""Prints pages as a PDF, in chunks on every core."""

import math
from collections.abc import Sequence
from itertools import accumulate, groupby

from converter.common.diagnostics import InputError, error
from converter.writers.formats import NoPrinterError, Progress
from converter.writers.layout import Layout
from converter.writers.printing import press
from converter.writers.printing.html import document_html
from converter.writers.printing.weasy import Printed
from converter.writers.typesetting.pages import Page, Typesetter

# About 24 cards, which WeasyPrint lays out in some 60 MB. The chunks never depend on the number
# of cores, so that every machine makes the same bytes.
_MOST_CELLS = 3500
_FEWEST_CELLS = 400
_CELLS_AROUND_A_CARD = 35
_MOST_PASSES = 5
_EXTRA_SLACK = 4


def print_pdf(
    typeset: Typesetter, pages: list[Page], title: str, layout: Layout, progress: Progress | None
) -> bytes:
    """`pages` are what `typeset` gives with no slack.

    One pass is enough, unless a player's template or a system font defeats the measuring.
    """
    progress = progress or (lambda done, total: None)
    slack: dict[str, float] = {}
    for _ in range(_MOST_PASSES):
        progress(0, len(pages))
        chunks = _chunks(pages)
        jobs = [document_html(chunk, "", layout, standalone=False) for chunk in chunks]
        if press.has_weasyprint():
            printing = press.print_all(jobs)
        else:
            chunks, printing = [pages], iter([_print_in_browser(pages, title, layout)])
        # Imported only now, when a warm press is already at work.
        from converter.writers.printing.binding import bind

        printed = []
        for chunk, result in zip(chunks, printing, strict=True):
            printed.append(result)
            progress(chunk[-1].number, len(pages))
        overflow = {owner: over for each in printed for owner, over in each.overflow.items()}
        if not overflow:
            return bind(printed, pages, title)
        for owner, over in overflow.items():
            slack[owner] = slack.get(owner, 0) + over + _EXTRA_SLACK
        pages = typeset(slack)
    hint = "choose a larger card size, or make the templates take less room"
    raise InputError(error("overflow", "some text does not fit, even on further cards", hint=hint))


def _print_in_browser(pages: Sequence[Page], title: str, layout: Layout) -> Printed:
    from converter.writers.printing import browser

    html = document_html(pages, title, layout, standalone=True).encode()
    try:
        return Printed(browser.print_html(html), {})
    except browser.BrowserError as failure:
        raise NoPrinterError(str(failure), html) from None


def _chunks(pages: Sequence[Page]) -> list[list[Page]]:
    """An even number of runs of pages, each about as much work as the others."""
    work = [_cells(page) for page in pages]
    total = sum(work)
    count = 2 * math.ceil(total / _MOST_CELLS / 2) if total > _FEWEST_CELLS else 1
    middles = (done - each / 2 for done, each in zip(accumulate(work), work, strict=True))
    places = (int(middle * count / total) for middle in middles)
    runs = groupby(zip(places, pages, strict=True), key=lambda pair: pair[0])
    return [[page for _, page in run] for _, run in runs]


def _cells(page: Page) -> int:
    """Printing time goes by the number of runs of text."""
    columns = [each.piece.body for each in page.cards]
    columns += [column for each in page.panels for column in each.piece.columns]
    rows = (row for column in columns for table in column.tables for row in table.rows)
    runs = sum(len(cell) for row in rows for cell in row.cells)
    return 1 + runs + _CELLS_AROUND_A_CARD * len(page.cards) + 2 * len(page.counters)
