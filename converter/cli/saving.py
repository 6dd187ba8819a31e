"""Write one output for the command line, and say what became of it."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from converter import Conversion, Layout, NoPrinterError, write
from converter.cli.report import report, say
from converter.common.diagnostics import Diagnostic, Span, warning
from converter.common.files import is_replaceable, write_whole
from converter.common.names import counted
from converter.common.progress import Progress
from converter.writers.printing.results import NoFontWarning


@dataclass(frozen=True)
class Saved:
    path: Path
    cards: int
    missing: int
    kept: Path | None = None
    """This is where the old file of that name is now, if it had to be kept."""
    diagnostics: tuple[Diagnostic, ...] = ()

    def __str__(self) -> str:
        missing = f"; {counted(self.missing, 'entry', 'entries')} not converted" * bool(
            self.missing
        )
        return f"Wrote {self.path}: {counted(self.cards, 'unit')}{missing}{_old_file(self.kept)}"


def save(
    conversion: Conversion,
    path: Path,
    format: str,
    layout: Layout,
    progress: Progress | None = None,
) -> Saved:
    cards = sum(len(force.units) for force in conversion.forces)
    missing = sum(len(force.skipped) for force in conversion.forces)
    try:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", NoFontWarning)
            kept = write(conversion, path, format, layout, progress)
    except NoPrinterError as failure:
        page = _html_instead(path, failure)
        return Saved(page, cards, missing, diagnostics=(_no_printer(page, failure),))
    boxes = (str(each.message) for each in caught if each.category is NoFontWarning)
    place, hint = Span(file=str(path)), NoFontWarning.hint
    return Saved(
        path, cards, missing, kept, tuple(warning("no-font", e, place, hint) for e in boxes)
    )


def save_document(path: Path, document: Callable[[], bytes]) -> None:
    """Save a report or a reference sheet, which has no cards to count."""
    try:
        kept = write_whole(path, document())
    except NoPrinterError as failure:
        path, kept = _html_instead(path, failure), None
        report([_no_printer(path, failure)])
    say(f"Wrote {path}{_old_file(kept)}")


def _old_file(kept: Path | None) -> str:
    return f"; the file that was there is kept as {kept}" if kept else ""


def _html_instead(path: Path, failure: NoPrinterError) -> Path:
    """Save a page in place of the PDF, without moving any file of the user's aside."""
    page, number = path.with_suffix(".html"), 1
    while not is_replaceable(page, failure.html):
        number += 1
        page = path.with_name(f"{path.stem}-{number}.html")
    write_whole(page, failure.html)
    return page


def _no_printer(page: Path, failure: NoPrinterError) -> Diagnostic:
    message = f"this is HTML in place of a PDF: {failure}"
    return warning("no-pdf-printer", message, Span(file=str(page)), failure.hint)
