"""Turns a conversion into the bytes of a file. A writer is imported only when it is asked for."""

from converter.common.diagnostics import InputError, error
from converter.common.progress import Progress
from converter.mapping.result import Conversion
from converter.writers.choices import FORMATS
from converter.writers.layout import Layout


def render(
    conversion: Conversion,
    format: str,
    layout: Layout | None = None,
    progress: Progress | None = None,
) -> bytes:
    """Make the whole file, in one of `FORMATS`. The same input gives the same bytes."""
    if format in ("pdf", "html"):
        from converter.writers.printing.document import write_document

        return write_document(conversion, format, layout or Layout(), progress)
    return _text(conversion, format).encode("utf-8", "replace")


def _text(conversion: Conversion, format: str) -> str:
    if format == "json":
        from converter.writers.json import write_json

        return write_json(conversion)
    if format == "csv":
        from converter.writers.csv import write_csv

        return write_csv(conversion)
    if format == "40k":
        from converter.writers.datasheet import write_datasheet

        return write_datasheet(conversion.reading.forces)
    if format == "army":
        from converter.writers.army_list import write_army_lists

        return write_army_lists(conversion)
    hint = f"use one of {', '.join(FORMATS)}"
    raise InputError(error("unknown-format", f"there is no format {format!r}", hint=hint))
