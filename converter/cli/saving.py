"""Writes one output for the command line, and says what became of it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from converter import Conversion, Layout, NoPrinterError, write
from converter.cli.report import report, say
from converter.common.diagnostics import Diagnostic, Span, warning
from converter.common.files import write_whole
from converter.common.names import counted
from converter.common.progress import Progress


@dataclass(frozen=True)
class Saved:
    path: Path
    cards: int
    missing: int
    diagnostics: tuple[Diagnostic, ...] = ()

    def __str__(self) -> str:
        missing = f"; {counted(self.missing, 'entry', 'entries')} not converted" * bool(
            self.missing
        )
        return f"Wrote {self.path}: {counted(self.cards, 'unit')}{missing}"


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
        write(conversion, path, format, layout, progress)
    except NoPrinterError as failure:
        return Saved(
            page := _html_instead(path, failure), cards, missing, (_no_printer(page, failure),)
        )
    return Saved(path, cards, missing)


def save_document(path: Path, document: Callable[[], bytes]) -> None:
    """For a report or a reference sheet, which has no cards to count."""
    try:
        write_whole(path, document())
    except NoPrinterError as failure:
        path = _html_instead(path, failure)
        report([_no_printer(path, failure)])
    say(f"Wrote {path}")


def _html_instead(path: Path, failure: NoPrinterError) -> Path:
    """The user did not ask for this file, so it takes no other file's place."""
    page, number = path.with_suffix(".html"), 1
    while page.exists() and page.read_bytes() != failure.html:
        number += 1
        page = path.with_name(f"{path.stem}-{number}.html")
    write_whole(page, failure.html)
    return page


def _no_printer(page: Path, failure: NoPrinterError) -> Diagnostic:
    message = f"this is HTML in place of a PDF: {failure}"
    return warning("no-pdf-printer", message, Span(file=str(page)), failure.hint)
