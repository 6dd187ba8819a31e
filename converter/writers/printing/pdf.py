"""Prints pages as a PDF, in chunks on every core."""

from collections.abc import Sequence

from converter.common.diagnostics import InputError, error
from converter.common.progress import Progress
from converter.writers.layout import Layout
from converter.writers.printing import press
from converter.writers.printing.chunks import chunks_of
from converter.writers.printing.html import document_html
from converter.writers.printing.results import Printed
from converter.writers.typesetting.pages import Page, Typesetter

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
    # A player's templates may use any element, and may make more pages than they were given.
    bundled = layout.templates is None
    for _ in range(_MOST_PASSES):
        progress(0, len(pages))
        chunks = chunks_of(pages, keep_order=not bundled)
        jobs = [document_html(chunk, "", layout, standalone=False) for chunk in chunks]
        if press.has_weasyprint():
            printing = press.print_all(jobs, lean=bundled)
        else:
            chunks, printing = [pages], iter([_print_in_browser(pages, title, layout)])
        # Imported only now, when a warm press is already at work.
        from converter.writers.printing.binding import bind

        printed, numbers = [], []
        for chunk, result in zip(chunks, printing, strict=True):
            printed.append(result)
            numbers += [page.number for page in chunk]
            progress(len(numbers), len(pages))
        overflow = {owner: over for each in printed for owner, over in each.overflow.items()}
        if not overflow:
            return bind(printed, numbers, pages, title)
        for owner, over in overflow.items():
            slack[owner] = slack.get(owner, 0) + over + _EXTRA_SLACK
        pages = typeset(slack)
    hint = "choose a larger card size, or make the templates take less room"
    raise InputError(error("overflow", "some text does not fit, even on further cards", hint=hint))


def _print_in_browser(pages: Sequence[Page], title: str, layout: Layout) -> Printed:
    from converter.writers.printing import browser

    return browser.print_html(document_html(pages, title, layout, standalone=True).encode())
