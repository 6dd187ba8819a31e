"""The cells of an xlsx file, as the text that a person sees in them."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass

from converter.common import limits
from converter.common.diagnostics import Diagnostic, InputError, error
from converter.readers.tables.sheet import MOST_COLUMNS, Record, tidy_cell
from converter.syntax.source import Source
from converter.syntax.text import Line, plain_characters


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str
    records: list[Record]


def load_sheets(source: Source) -> list[Sheet]:
    import openpyxl

    limits.FILE_SIZE.check(len(source.data), source.span)
    try:
        _check_archive(source)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions that it does not know
            book = openpyxl.load_workbook(io.BytesIO(source.data), read_only=True, data_only=True)
            sheets, rows, filled = [], 0, 0
            for sheet in book.worksheets:
                sheet.reset_dimensions()
                name = sheet.title if len(book.worksheets) > 1 else ""
                records = _records(sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True), name)
                rows += len(records)
                limits.TEXT_LINES.check(rows, source.span)
                filled += sum(any(each.cells) for each in records)
                limits.TABLE_ROWS.check(filled, source.span)
                sheets.append(Sheet(sheet.title, records))
            return sheets
    except InputError:
        raise
    except Exception as problem:  # openpyxl lets through whatever its parts raise
        hint = "open it in a spreadsheet program, and save it again as xlsx or CSV"
        raise InputError(
            error("bad-workbook", "the workbook is damaged", source.span, hint)
        ) from problem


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


def _records(rows: Iterable[tuple[object, ...]], sheet: str) -> list[Record]:
    """One past the limit at most. Excel may keep a million empty rows, which do not count."""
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
        empty = Record((), Line("", number, ""))
        records += [empty] * min(number - last - 1, 100)
        records.append(Record(tuple(cells), Line(shown, number, shown)))
        last = number
    return records


def _text(value: object) -> str:
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else tidy_cell(plain_characters(str(value)))
