"""An xlsx file is read here as rows of the text that a person sees in its cells."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable
from dataclasses import replace

from converter.common import limits
from converter.common.diagnostics import Diagnostic, InputError, error
from converter.readers.spreadsheet.tables import MOST_COLUMNS, Record, tidy_cell
from converter.syntax.source import Source
from converter.syntax.text import Line, plain_characters

_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3}[0-9]{1,7}:[A-Z]{1,3}[0-9]{1,7})""")
_KEYS_OF_A_PAGE = ("wargear:", "composition:", "unit composition:")


def load_sheets(source: Source) -> dict[str, list[Record]]:
    """Give the rows of each sheet, by its name."""
    try:
        _check_archive(source)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions that it does not know
            return _sheets(source)
    except InputError:
        raise
    except Exception as problem:  # openpyxl lets through whatever its parts raise
        hint = "open it in a spreadsheet program, and save it again as xlsx or CSV"
        fault = error("bad-workbook", "the workbook is damaged", source.span, hint)
        raise InputError(fault) from problem


def is_a_page(records: list[Record]) -> bool:
    """Tell whether a sheet is laid out like a page of a codex, and not as a table."""
    firsts = (next(filter(None, each.cells), "").lower() for each in records)
    return any(each.startswith(_KEYS_OF_A_PAGE) for each in firsts)


def as_page(sheets: Iterable[list[Record]]) -> list[Line]:
    """Give each row as the line that copying it out of a spreadsheet program would give."""
    rows = ("\t".join(each.cells).replace("\n", ", ") for sheet in sheets for each in sheet)
    return [Line(text, number, text) for number, text in enumerate(rows, 1)]


def _sheets(source: Source) -> dict[str, list[Record]]:
    from openpyxl.reader.excel import ExcelReader

    reader = ExcelReader(io.BytesIO(source.data), read_only=True, data_only=True)
    reader.read()
    parts = {sheet.name: relation.target for sheet, relation in reader.parser.find_sheets()}
    sheets, rows, filled = {}, 0, 0
    for sheet in reader.wb.worksheets:
        sheet.reset_dimensions()
        name = sheet.title if len(reader.wb.worksheets) > 1 else ""
        records = _records(
            sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True), name, source.name
        )
        rows += len(records)
        limits.TEXT_LINES.check(rows, source.span)
        filled += sum(any(each.cells) for each in records)
        limits.TABLE_ROWS.check(filled, source.span)
        # A read-only sheet does not know its merged cells, and any other is slow to load.
        ranges = _MERGED.findall(reader.archive.read(parts[sheet.title]))
        sheets[sheet.title] = _with_merged_cells(records, ranges, source)
    return sheets


def _with_merged_cells(records: list[Record], ranges: list[bytes], source: Source) -> list[Record]:
    """A merged cell holds for all of its rows, and a merged number for all of its columns too."""
    from openpyxl.utils import range_boundaries

    rows = {each.line.number: each for each in records if each.cells}
    last, covered = max(rows, default=0), 0
    for each in ranges:
        left, top, right, bottom = (edge or 1 for edge in range_boundaries(each.decode()))
        text = "".join(rows[top].cells[left - 1 : left]) if top in rows else ""
        columns = range(left - 1, min(right, MOST_COLUMNS) if text[:1].isdigit() else left)
        spanned = range(top, min(bottom, last) + 1) if text else range(0)
        covered += len(columns) * len(spanned)
        limits.MARKUP.check(covered, source.span)
        for record in (rows[number] for number in spanned if number in rows):
            cells = [*record.cells, *[""] * (columns.stop - len(record.cells))]
            cells[columns.start : columns.stop] = [text] * len(columns)
            merged = record.merged.union(columns if record.line.number > top else ())
            rows[record.line.number] = replace(record, cells=tuple(cells), merged=merged)
    return [rows.get(each.line.number, each) if each.cells else each for each in records]


def _check_archive(source: Source) -> None:
    """A zip's stated sizes can be trusted, because no more than that is ever unpacked."""
    with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        members = archive.infolist()
        if not any(each.filename.startswith("xl/") for each in members):
            raise InputError(_another_document(archive.namelist(), source))
        limits.ARCHIVE_FILES.check(len(members), source.span)
        limits.UNPACKED_SIZE.check(sum(each.file_size for each in members), source.span)
        parts = [each for each in members if not each.filename.startswith("xl/media/")]
        limits.SHEET_SIZE.check(sum(each.file_size for each in parts), source.span)
        marks = 0
        for part in parts:
            data = archive.read(part).replace(b"\0", b"")
            if b"<!DOCTYPE" in data:
                raise InputError(error("doctype", "the workbook has a DOCTYPE", source.span))
            marks += data.count(b"<") + data.count(b"=")
            limits.MARKUP.check(marks, source.span)


def _another_document(members: list[str], source: Source) -> Diagnostic:
    what = "a Word document" if "word/document.xml" in members else "no xlsx workbook"
    hint = "save a document as plain text, or a spreadsheet as xlsx or CSV"
    return error("not-text", f"this is {what}, so it cannot be read", source.span, hint)


def _records(rows: Iterable[tuple[object, ...]], sheet: str, file: str) -> list[Record]:
    """Stop just past the limit. Excel may keep a million empty rows, which do not count."""
    records: list[Record] = []
    last = 0
    for number, row in enumerate(rows, start=1):
        if len(records) > limits.TEXT_LINES.most or number - last > limits.TEXT_LINES.most:
            break
        if row.count(None) == len(row):
            continue
        cells = [_text(each) for each in row]
        while cells and not cells[-1]:
            cells.pop()
        shown = f"[{sheet}] " * bool(sheet) + " | ".join(cells).replace("\n", " ")
        empty = Record((), Line("", number, ""), file)
        records += [empty] * min(number - last - 1, 100)
        records.append(Record(tuple(cells), Line(shown, number, shown), file))
        last = number
    return records


def _text(value: object) -> str:
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else tidy_cell(plain_characters(str(value)))
