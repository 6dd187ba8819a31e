"""Makes a whole document, as HTML or PDF."""

from collections.abc import Mapping, Sequence
from functools import partial

from converter.common.diagnostics import InputError, error
from converter.common.progress import Progress
from converter.mapping.result import Conversion
from converter.rules.ruleset import RuleSet
from converter.writers.chapters import Chapter
from converter.writers.content.tables import safe
from converter.writers.layout import Layout
from converter.writers.printing.html import document_html
from converter.writers.typesetting.pages import Page, Paginator, Typesetter
from converter.writers.typesetting.plan import plan


def write_document(
    conversion: Conversion,
    format: str,
    layout: Layout,
    progress: Progress | None = None,
    opening: Sequence[Chapter] = (),
) -> bytes:
    """Make cards, a booklet or a game pack, after any `opening` chapters."""
    title = ", ".join(dict.fromkeys(force.name for force in conversion.forces))
    return _write(
        partial(plan, conversion, layout, opening=opening), title, format, layout, progress
    )


def write_reference(rules: RuleSet, format: str, layout: Layout) -> bytes:
    """Make the two-page quick reference alone, as `pdf` or `html`."""
    from converter.writers.reference import reference_sheet

    def typeset(slack: Mapping[str, float]) -> list[Page]:
        paginator = Paginator(layout, slack)
        paginator.add_chapter("reference", reference_sheet(rules))
        return paginator.pages

    return _write(typeset, "Stargrunt II quick reference", format, layout, None)


def _write(
    typeset: Typesetter, title: str, format: str, layout: Layout, progress: Progress | None
) -> bytes:
    title = safe(title)[:200]
    pages = typeset({})
    if not pages:
        hint = "choose a part that this input has, such as cards"
        raise InputError(error("nothing-to-print", "the chosen parts have no pages", hint=hint))
    if format == "html":
        return document_html(pages, title, layout, standalone=True).encode()
    from converter.writers.printing.pdf import print_pdf

    return print_pdf(typeset, pages, title, layout, progress)
