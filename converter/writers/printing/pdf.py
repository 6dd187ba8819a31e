"""Prints pages as a PDF, in chunks on every core."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby

from converter.common.diagnostics import InputError, error
from converter.common.workers import in_parallel
from converter.writers.formats import NoPrinterError, Progress
from converter.writers.layout import Layout
from converter.writers.printing import weasy
from converter.writers.printing.html import document_html
from converter.writers.typesetting.pages import Page, Typesetter

# Chunks never depend on the number of cores, so that every machine makes the same bytes.
_LARGEST_CHUNK = 10
_MOST_PASSES = 5
_EXTRA_SLACK = 4


def print_pdf(
    typeset: Typesetter, pages: list[Page], title: str, layout: Layout, progress: Progress | None
) -> bytes:
    """`pages` are what `typeset` gives with no slack."""
    if weasy.is_available():
        pages, chunks = _print_until_it_fits(typeset, pages, layout, progress)
    else:
        chunks = [_print_in_browser(pages, title, layout)]
        if progress:
            progress(len(pages), len(pages))
    from converter.writers.printing.binding import bind

    return bind(chunks, pages, title)


def _print_until_it_fits(
    typeset: Typesetter, pages: list[Page], layout: Layout, progress: Progress | None
) -> tuple[list[Page], list[bytes]]:
    """One pass is enough, unless a player's template or a system font defeats the measuring."""
    slack: dict[str, float] = {}
    for _ in range(_MOST_PASSES):
        printed = list(_print_chunks(pages, layout, progress))
        overflow = {owner: over for each in printed for owner, over in each.overflow.items()}
        if not overflow:
            return pages, [each.pdf for each in printed]
        for owner, over in overflow.items():
            slack[owner] = slack.get(owner, 0) + over + _EXTRA_SLACK
        pages = typeset(slack)
    hint = "choose a larger card size, or make the templates take less room"
    raise InputError(error("overflow", "some text does not fit, even on further cards", hint=hint))


def _print_chunks(
    pages: Sequence[Page], layout: Layout, progress: Progress | None
) -> Iterator[weasy.Printed]:
    chunks = _chunks(pages)
    jobs = [document_html(chunk, "", layout, standalone=False) for chunk in chunks]
    if progress:
        progress(0, len(pages))
    for chunk, printed in zip(chunks, in_parallel(weasy.print_html, jobs), strict=True):
        if progress:
            progress(chunk[-1].number, len(pages))
        yield printed


def _print_in_browser(pages: Sequence[Page], title: str, layout: Layout) -> bytes:
    from converter.writers.printing import browser

    html = document_html(pages, title, layout, standalone=True).encode()
    try:
        return browser.print_html(html)
    except browser.BrowserError as failure:
        raise NoPrinterError(str(failure), html) from None


def _chunks(pages: Sequence[Page]) -> list[list[Page]]:
    """An even number of runs of pages, each about as much work as the others."""
    work = [max(1, len(page.cards)) if page.cards else 4 for page in pages]
    count = 2 * math.ceil(sum(work) / (8 * _LARGEST_CHUNK)) if sum(work) > 6 else 1
    done, places = 0.0, []
    for each in work:
        places.append(int((done + each / 2) * count / sum(work)))
        done += each
    runs = groupby(zip(places, pages, strict=True), key=lambda pair: pair[0])
    return [[page for _, page in run] for _, run in runs]
