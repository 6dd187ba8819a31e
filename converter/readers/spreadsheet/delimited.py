"""CSV and TSV files are read here as rows of cells, with any usual separator."""

import csv
import re
from dataclasses import replace

from converter.common.diagnostics import InputError, Span, error
from converter.common.limits import TABLE_ROWS
from converter.readers.spreadsheet.tables import (
    LISTS,
    NAMES,
    ColumnKey,
    Record,
    SheetTable,
    read_headings,
    tidy_cell,
)
from converter.syntax.text import Line

_SEPARATORS = ",;\t|"
_STATED = re.compile(r'"?sep=(.)"?[,;]*', re.IGNORECASE)
_LINES_SEARCHED = 60
_LISTS = ("type", "types", "rules")
# Lines that only a datasheet or a pasted page has.
_PAGE = re.compile(
    r"(?im)^[ \t*'#]*+(?:(?:unit )?(?:composition|type)|wargear|special rules|options)[*']*+:"
    r"|^[ |:]*+---[ :-]*+\|"
)
_QUOTED_CELL = re.compile(r'[\t|]"[^"]++(?:"")?"(?:[\t|]|$)')
_AS_TEXT = re.compile(r'^="(.*)"$|^\'(?=[-+=\d])')


def delimited_records(lines: list[str], file: str) -> list[Record] | None:
    """Give the rows of a spreadsheet, or `None` if the text is none."""
    separator = _separator(lines)
    if separator is None or any(map(_PAGE.match, lines)):
        return None
    TABLE_ROWS.check(sum(bool(line.strip(f'{separator}" ')) for line in lines), Span(file=file))
    records = _records(lines, separator, file)[bool(_STATED.fullmatch(lines[0].rstrip(" "))) :]
    return _with_spilt_lists_joined(records) if separator in ",;" else records


def _separator(lines: list[str]) -> str | None:
    stated = _STATED.fullmatch(lines[0].rstrip(" "))
    for at, line in enumerate(lines[:_LINES_SEARCHED]):
        for separator in stated[1] if stated else _SEPARATORS:
            if line.count(separator) < 3 or separator == '"':
                continue
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            table = read_headings(Record(_tidied(cells), Line(line, at + 1, line), ""))
            if table:
                return separator if separator in ",;" or _is_a_sheet(table, lines) else None
    for separator in ",;":  # The headings may run down the first column.
        firsts = [
            each.partition(separator)[0] for each in lines[:_LINES_SEARCHED] if separator in each
        ]
        if read_headings(Record(_tidied(firsts), Line("", 1, ""), "")):
            return separator
    return None


def _is_a_sheet(table: SheetTable, lines: list[str]) -> bool:
    """Tabs and bars also come from web pages, whose tables give stat lines and no more."""
    columns = {heading.column for heading in table.headings}
    unknown = any(not (each.column or each.meaning) and each.text for each in table.headings)
    counted = ColumnKey.COMPOSITION in columns and not any(
        "." in each.text for each in table.headings
    )
    described = (
        bool(columns & {ColumnKey.WARGEAR, ColumnKey.ROLE, ColumnKey.SPECIAL_RULES, ColumnKey.MODE})
        or counted
    )
    named = bool(columns.intersection(NAMES)) and all(each.text for each in table.headings[:1])
    if any(_QUOTED_CELL.search(each) for each in lines[:_LINES_SEARCHED]):
        return True
    return named and (described or unknown or {ColumnKey.UNIT, ColumnKey.MODEL} <= columns)


def _records(lines: list[str], separator: str, file: str) -> list[Record]:
    reader = csv.reader((f"{each}\n" for each in lines), delimiter=separator, skipinitialspace=True)
    records, start = [], 0
    try:
        for cells in reader:
            if reader.line_num - start > 1 and any(each.count(separator) > 6 for each in cells):
                # A quote that is never closed must not swallow the rows below it.
                message = 'a " on this line is never closed'
                span = Span(file=file, line=start + 1, text=lines[start])
                raise InputError(error("bad-csv", message, span, "close it or take it out"))
            records.append(
                Record(_tidied(cells), Line(lines[start], start + 1, lines[start]), file)
            )
            start = reader.line_num
    except csv.Error as problem:
        span = Span(file=file, line=start + 1, text=lines[start])
        hint = 'look for a " that is never closed'
        raise InputError(error("bad-csv", "this row cannot be read", span, hint)) from problem
    return records


def _tidied(cells: list[str]) -> tuple[str, ...]:
    return tuple(tidy_cell(_AS_TEXT.sub(r"\1", each.strip())) for each in cells)


def _with_spilt_lists_joined(records: list[Record]) -> list[Record]:
    """A list in the last column, typed without quotes, has spilt into more cells."""
    joined, width = [], 0
    for record in records:
        if table := read_headings(record):
            last = table.headings[-1]
            is_a_list = last.column in LISTS or last.meaning in _LISTS
            width = len(table.headings) if is_a_list else 0
        elif 0 < width < len(record.cells):
            spilt = ", ".join(filter(None, record.cells[width - 1 :]))
            record = replace(record, cells=(*record.cells[: width - 1], spilt))
        joined.append(record)
    return joined
