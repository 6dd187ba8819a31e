"""Reads an xlsx workbook. CSV and TSV are text, and come by way of `read_text`."""

from converter.common.diagnostics import Diagnostic, InputError, error, note
from converter.readers.datasheet.lines import Line
from converter.readers.datasheet.reader import read_datasheet
from converter.readers.layouts.reader import read_text
from converter.readers.source import Source
from converter.readers.tables.blocks import block_lines, unused_parts, without_faulty_rows
from converter.readers.tables.sheet import Block, split_blocks
from converter.readers.tables.workbook import Sheet, load_sheets
from converter.wh40k import Reading


def read_workbook(source: Source) -> Reading:
    """Every sheet's units, as one force that has every sheet's weapons."""
    sheets = load_sheets(source)
    blocks: list[Block] = []
    diagnostics: list[Diagnostic] = []
    for sheet in sheets:
        found, above = split_blocks(sheet.records)
        diagnostics += [each for block in found for each in without_faulty_rows(block, source.name)]
        diagnostics += unused_parts(found, above, source.name)
        if above and not found:
            message = f"passed over the sheet '{sheet.name}', which has no row of 40K headings"
            diagnostics.append(note("unused-sheet", message, source.span))
        blocks += found
    if not blocks or any(_is_a_page(sheet) for sheet in sheets):
        return _read_as_pages(sheets, source)
    lines: list[Line] = [line for block in blocks for line in block_lines(block)]
    reading = read_datasheet(lines, source.name)
    return reading.but(diagnostics=(*diagnostics, *reading.diagnostics))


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
