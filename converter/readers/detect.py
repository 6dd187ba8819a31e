"""Tells the kind of an input by its content, and hands it to that reader."""

import re
from collections.abc import Sequence

from converter.common import limits
from converter.common.diagnostics import InputError, error, reporting
from converter.readers.bundled import codex_sources
from converter.syntax.source import Context, Shelf, Source, decode
from converter.syntax.text import Line, is_signed, split_lines
from converter.syntax.tree import ArmyList, Document
from converter.wh40k import Reading

_MARKUP = re.compile(rb"<[?!]?[A-Za-z]|<!--")
_BATTLESCRIBE = re.compile(
    rb"<\?xml|<(?:\w{1,20}:)?(?:roster|catalogue|gameSystem)\b|<!DOCTYPE (?!html)", re.I
)
_WEB_PAGE = re.compile(rb"<(?:!doctype\s+html|html|body)\b", re.IGNORECASE)
_EXPORT = re.compile(rb"""class=["']?(?:rootselection|battlescribe)""", re.IGNORECASE)
_JSON = re.compile(rb'\{\s*["}]|\[\s*\{')
_DEEPEST_INCLUSION = 8


def read_source(source: Source, shelf: Shelf, including: Sequence[Source] = ()) -> Reading:
    """Raises `InputError` for an input that gives nothing at all."""
    limits.FILE_SIZE.check(len(source.data), source.span)
    if any(source.data == each.data for each in including) or len(including) > _DEEPEST_INCLUSION:
        chain = " > ".join(each.name for each in (*including, source))
        hint = "a list's Codex line should name a codex, a datasheet file or a catalogue"
        raise InputError(error("circular", f"files include each other: {chain}", source.span, hint))
    context = Context(
        shelf, lambda other: read_source(other, shelf, (*including, source)), codex_sources
    )
    # Each reader is imported on its own, because together they would double the start-up time.
    if _is_office_document(source.data):
        return _read_workbook(source)
    if _is_battlescribe(source.data):
        from converter.readers.battlescribe.reader import read_battlescribe
        from converter.resolve.passes import resolve

        return resolve(read_battlescribe(source, shelf), context)
    from converter.readers.army_list import looks_like_army_list
    from converter.readers.layouts.reader import read_text
    from converter.resolve.passes import resolve

    page = split_lines(decode(source))
    if looks_like_army_list(page):
        return resolve(read_list(page, source.name), context)
    return read_text(source)


def read_list(page: list[Line], file: str) -> Document:
    """Read an army list, and hand the datasheets in it to their own readers."""
    from converter.readers.army_list import read_army_list
    from converter.readers.datasheet import read_datasheet
    from converter.readers.layouts.reader import read_text
    from converter.readers.layouts.signs import is_pasted

    document = read_army_list(page, file)
    for army in (each for each in document.sections if isinstance(each, ArmyList)):
        typed = read_datasheet(army.sheets + army.below_marker, file)
        army.datasheets = [typed]
        if army.marker and army.below_marker and not (is_signed(page) and typed.is_understood):
            start = army.marker.line.number
            below = page[start : army.below_marker[-1].line.number]
            if is_pasted(below, "typed.40k"):
                army.datasheets = [read_datasheet(army.sheets, file)]
                # The empty lines keep the numbers in messages true.
                text = "\n" * start + "\n".join(each.text for each in below)
                with reporting(army.diagnostics):
                    army.datasheets.append(read_text(Source(file, text.encode("utf-8"))))
    return document


def _is_office_document(data: bytes) -> bool:
    marks = (b"xl/workbook", b"word/document", b"opendocument")
    return data.startswith(b"PK") and any(mark in data for mark in marks)


def _is_battlescribe(data: bytes) -> bool:
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return True
    # Without its zero bytes and its mark, the start of any Unicode file reads as ASCII.
    head = data[:4096].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")
    if not _MARKUP.match(head):
        return bool(_JSON.match(head))
    if _WEB_PAGE.search(head):
        return bool(_EXPORT.search(data.replace(b"\0", b"")))
    return bool(_BATTLESCRIBE.search(head))


def _read_workbook(source: Source) -> Reading:
    """A sheet that is laid out like a page of a codex reads as that page would, if pasted."""
    from converter.readers.layouts.reader import read_text
    from converter.readers.spreadsheet.reader import read_spreadsheet
    from converter.readers.spreadsheet.workbook import as_page, is_a_page, load_sheets
    from converter.resolve.passes import resolve

    sheets = load_sheets(source)
    if not any(map(is_a_page, sheets.values())) and (
        table := read_spreadsheet(sheets, source.name)
    ):
        return resolve(table)
    lines = as_page(sheets.values())
    if not any(each.text.strip() for each in lines):
        raise InputError(error("empty-file", "the workbook is empty", source.span))
    return read_text(
        Source(source.name, "\n".join(each.text for each in lines).encode("utf-8", "replace"))
    )
