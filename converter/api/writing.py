"""Write a conversion to a file."""

import os
from pathlib import Path

from converter.common.diagnostics import InputError, Span, error
from converter.common.files import refuse_input, write_whole
from converter.common.progress import Progress
from converter.mapping.result import Conversion
from converter.writers.choices import FORMATS, format_by_ending
from converter.writers.formats import render
from converter.writers.layout import Layout


def write(
    conversion: Conversion,
    path: str | os.PathLike[str],
    format: str | None = None,
    layout: Layout | None = None,
    progress: Progress | None = None,
) -> Path | None:
    """Write a file whole or not at all, and never over an input. Its ending gives the format.

    An old file that a person wrote or edited is kept beside the new one, and its path is returned.

    Raises `InputError` if it cannot be written, and `NoPrinterError`, which holds the HTML, if
    this machine has nothing that prints a PDF.
    """
    path = Path(path)
    format = format or format_of(path)
    refuse_input(path, conversion.reading.files)
    return write_whole(path, render(conversion, format, layout, progress))


def format_of(path: Path) -> str:
    format = format_by_ending(path)
    if format not in FORMATS:
        hint = f"end it in one of {', '.join('.' + each for each in FORMATS)}, or in / for a folder"
        message = "its ending names no format"
        raise InputError(error("unknown-format", message, Span(file=str(path)), hint))
    return format
