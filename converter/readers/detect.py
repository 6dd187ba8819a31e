"""The kind of an input is told here by its content, and the input handed to that reader."""

import re
from functools import partial

from converter.common import limits
from converter.common.diagnostics import InputError, Span, error, errors_in, reporting
from converter.common.memo import Memo
from converter.syntax.community import needing
from converter.syntax.source import Shelf, Source, decode
from converter.syntax.text import Line, fragments, is_signed, split_lines
from converter.syntax.tree import ArmyList, Document

_MARKUP = re.compile(rb"<[?!]?[A-Za-z]|<!--")
_BATTLESCRIBE = re.compile(
    rb"<\?xml|<(?:\w{1,20}:)?(?:roster|catalogue|gameSystem)\b|<!DOCTYPE (?!html)", re.I
)
_WEB_PAGE = re.compile(rb"<(?:!doctype\s+html|html|body)\b", re.IGNORECASE)
_EXPORT = re.compile(rb"""class=["']?(?:rootselection|battlescribe)""", re.IGNORECASE)
_JSON = re.compile(rb'\{\s*["}]|\[\s*\{')
_WRAPPED = re.compile(
    rb'^(?:\{\s*"(?:roster|catalogue|gameSystem)"\s*:|<(?:roster|catalogue|gameSystem) )', re.M
)
_WAHAPEDIA = re.compile(
    rb"(?:\w{1,30}\|){0,3}(?:datasheet_id|faction_id|leader_id)\||id\|name\|link\|"
)
_DATACARDS = re.compile(rb'"(?:datasheets|rangedWeapons|meleeWeapons)"\s*:\s*\[')
_OURS = re.compile(rb'"gameSystem(?:Id)?"|"catalogue"|"roster"')


def read_document(source: Source, shelf: Shelf) -> Document:
    """Give what a file says, or raise `InputError` if it gives nothing at all."""
    limits.FILE_SIZE.check(len(source.data), source.span)
    source = _without_wrapping(source)
    _refuse_other_data(source)
    # Each reader is imported on its own, because together they would double the start-up time.
    if _is_office_document(source.data):
        return _read_workbook(source)
    if _is_battlescribe(source.data):
        from converter.readers.battlescribe.reader import read_battlescribe

        return read_battlescribe(source, shelf)
    from converter.readers.army_list import looks_like_army_list
    from converter.readers.exports import builder_of, read_export

    page = split_lines(decode(source))
    if builder := builder_of(page):
        return read_export(page, source.name, builder)
    is_named_a_table = source.name.lower().endswith((".csv", ".tsv"))
    if is_named_a_table and (table := _read_delimited(page, source.name)):
        return table
    if looks_like_army_list(page):
        return read_list(page, source.name)
    return read_page(page, source.name)


def read_list(page: list[Line], file: str, known: Memo[Document] | None = None) -> Document:
    """Read an army list, and hand the datasheets in it to their own readers.

    An editor gives `known`, so that datasheets which it has not changed are not parsed again.
    """
    from converter.readers.army_list import read_army_list
    from converter.readers.datasheet import read_datasheet
    from converter.readers.pasted.reader import is_pasted

    document = read_army_list(page, file)
    for army in (each for each in document.sections if isinstance(each, ArmyList)):
        sheets = army.sheets + army.below_marker
        read = partial(read_datasheet, sheets, file)
        typed = known.get(tuple(sheets), read) if known else read()
        army.datasheets = [typed]
        if army.marker and army.below_marker and not (is_signed(page) and typed.is_understood):
            start = army.marker.line.number
            below = page[start : army.below_marker[-1].line.number]
            if is_pasted(below, "typed.40k"):
                army.datasheets = [read_datasheet(army.sheets, file)]
                with reporting(army.diagnostics):
                    army.datasheets.append(read_page(below, file))
    return document


def _without_wrapping(source: Source) -> Source:
    """Take a roster or catalogue out of a Markdown fence, or from below a remark."""
    found = _WRAPPED.search(source.data, 0, 4096)
    if not found or source.data.startswith(b"PK") or _is_battlescribe(source.data):
        return source
    lines_above = b"\n" * source.data.count(b"\n", 0, found.start())
    return Source(source.name, lines_above + source.data[found.start() :].partition(b"\n```")[0])


def _refuse_other_data(source: Source) -> None:
    """Two sites publish the catalogues' data in shapes of their own, which would be misread."""
    head = _head_of(source.data)
    if _WAHAPEDIA.match(head):
        what = "one of Wahapedia's tables"
    elif _JSON.match(head) and not _OURS.search(source.data) and _DATACARDS.search(source.data):
        what = "the JSON of game-datacards"
    else:
        return
    message = f"this is {what}, which is not read: the community's catalogues hold the same data"
    raise InputError(needing("10", error("other-data", message, source.span)))


def _head_of(data: bytes) -> bytes:
    """Without its zero bytes and its mark, the start of any Unicode file reads as ASCII."""
    return data[:4096].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")


def _is_office_document(data: bytes) -> bool:
    marks = (b"xl/workbook", b"word/document", b"opendocument")
    return data.startswith(b"PK") and any(mark in data for mark in marks)


def _is_battlescribe(data: bytes) -> bool:
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return True
    head = _head_of(data)
    if not _MARKUP.match(head):
        return bool(_JSON.match(head))
    if _WEB_PAGE.search(head):
        return bool(_EXPORT.search(data.replace(b"\0", b"")))
    return bool(_BATTLESCRIBE.search(head))


def _read_workbook(source: Source) -> Document:
    """A sheet that is laid out like a page of a codex reads as that page would, if pasted."""
    from converter.readers.spreadsheet.reader import read_spreadsheet
    from converter.readers.spreadsheet.workbook import as_page, is_a_page, load_sheets

    sheets = load_sheets(source)
    if not any(map(is_a_page, sheets.values())) and (
        table := read_spreadsheet(sheets, source.name)
    ):
        return table
    lines = as_page(sheets.values())
    if not any(each.text.strip() for each in lines):
        raise InputError(error("empty-file", "the workbook is empty", source.span))
    return read_page(lines, source.name)


def read_page(lines: list[Line], file: str) -> Document:
    """Read text that is no army list: a datasheet, a table with separators, or a pasted page."""
    from converter.readers.datasheet import read_datasheet
    from converter.readers.pasted.reader import is_pasted, read_pasted

    signed = read_datasheet(fragments(lines, file), file) if is_signed(lines) else None
    if signed and signed.sections and signed.is_understood:
        return signed
    if table := _read_delimited(lines, file):
        return table
    strict = None
    if not is_pasted(lines, file):
        strict = signed or read_datasheet(fragments(lines, file), file)
        if _has_a_table(strict):
            return strict
    try:
        return read_pasted(lines, file)
    except InputError:
        # In a datasheet, a title with no table below it is better reported in place.
        titled = strict and any(each.entries or each.skipped for each in strict.sections)
        if strict and titled and file.lower().endswith(".40k"):
            return strict
        raise


def _read_delimited(lines: list[Line], file: str) -> Document | None:
    from converter.readers.spreadsheet.delimited import delimited_records

    if not (records := delimited_records([each.text for each in lines], file)):
        return None
    from converter.readers.spreadsheet.reader import read_spreadsheet

    if table := read_spreadsheet({"": records}, file):
        return table
    message = "the table has headings, but no rows"
    raise InputError(error("no-stat-line", message, Span(file=file), "add a row for each unit"))


def _has_a_table(document: Document) -> bool:
    """A table counts even if all its rows are faulty."""
    return any(errors_in(each.diagnostics) for each in document.parts) or any(
        any(table.rows for table in section.weapons) or any(e.stat_lines for e in section.entries)
        for section in document.sections
    )
