"""Reads an xlsx workbook. CSV and TSV are text, and come by way of `read_text`."""

from converter.common.diagnostics import Diagnostic, InputError, error, note
from converter.readers.layouts.reader import read_text
from converter.readers.tables.blocks import read_blocks
from converter.readers.tables.sheet import Block, Record, split_blocks
from converter.readers.tables.workbook import Sheet, load_sheets
from converter.syntax.source import Source
from converter.wh40k import Reading


def read_workbook(source: Source) -> Reading:
    """Every sheet's units, as one force that has every sheet's weapons."""
    sheets = load_sheets(source)
    blocks: list[Block] = []
    untabled: list[Record] = []
    notes: list[Diagnostic] = []
    for sheet in sheets:
        found, above = split_blocks(sheet.records)
        if above and not found:
            message = f"passed over the sheet '{sheet.name}', which has no row of 40K headings"
            notes.append(note("unused-sheet", message, source.span))
        blocks += found
        untabled += above
    if not any(block.records for block in blocks) or any(map(_is_a_page, sheets)):
        return _read_as_pages(sheets, source)
    reading = read_blocks(blocks, untabled, source.name)
    return reading.but(diagnostics=(*notes, *reading.diagnostics))


def _is_a_page(sheet: Sheet) -> bool:
    firsts = (next(filter(None, record.cells), "").lower() for record in sheet.records)
    return any(
        each.startswith(("wargear:", "composition:", "unit composition:")) for each in firsts
    )


def _read_as_pages(sheets: list[Sheet], source: Source) -> Reading:
    """A sheet laid out like a page of a codex reads as that page would, if pasted."""
    rows = [
        "\t".join(record.cells).replace("\n", ", ") for sheet in sheets for record in sheet.records
    ]
    if not any(row.strip() for row in rows):
        raise InputError(error("empty-file", "the workbook is empty", source.span))
    return read_text(Source(source.name, "\n".join(rows).encode("utf-8", "replace")))
