"""CSV and TSV, with any usual separator."""

import csv
import re

from converter.common.diagnostics import InputError, Span, error
from converter.common.limits import TABLE_ROWS
from converter.readers.tables.sheet import Block, Record, read_headings, split_blocks, tidy_cell
from converter.syntax.source import Source
from converter.syntax.text import Line
from converter.wh40k import Reading

_SEPARATORS = ",;\t|"
_STATED = re.compile(r'"?sep=(.)"?[,;]*', re.IGNORECASE)
_LINES_SEARCHED = 60
# Lines that only a datasheet or a pasted page has.
_PAGE = re.compile(
    r"(?im)^[ \t*'#]*+(?:(?:unit )?(?:composition|type)|wargear|special rules|options)[*']*+:"
    r"|^[ |:]*+---[ :-]*+\|"
)
_QUOTED_CELL = re.compile(r'[\t|]"[^"]++(?:"")?"(?:[\t|]|$)')
_AS_TEXT = re.compile(r'^="(.*)"$|^\'(?=[-+=\d])')


def read_delimited(text: str, source: Source) -> Reading | None:
    """`None` if the text is no spreadsheet."""
    lines = text.split("\n")
    separator = _separator(lines)
    if separator is None or _PAGE.search(text):
        return None
    TABLE_ROWS.check(sum(bool(line.strip(f'{separator}" ')) for line in lines), source.span)
    blocks, above = split_blocks(_records(lines, separator, source.name))
    for block in blocks:
        _join_unquoted_lists(block, separator)
    if not any(block.records for block in blocks):
        message = "the table has headings, but no rows"
        raise InputError(error("no-stat-line", message, source.span, "add a row for each unit"))
    # Imported here, because every datasheet passes through this function.
    from converter.readers.tables.blocks import read_blocks

    return read_blocks(blocks, above, source.name)


def _separator(lines: list[str]) -> str | None:
    stated = _STATED.fullmatch(lines[0].rstrip(" "))
    for at, line in enumerate(lines[:_LINES_SEARCHED]):
        for separator in stated[1] if stated else _SEPARATORS:
            if line.count(separator) < 3 or separator == '"':
                continue
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            block = read_headings(Record(_tidied(cells), Line(line, at + 1, line)))
            if block:
                return separator if separator in ",;" or _is_a_sheet(block, lines) else None
    return None


def _is_a_sheet(block: Block, lines: list[str]) -> bool:
    """Tabs and bars also come from web pages, whose tables give stat lines and no more."""
    keys = {heading.key for heading in block.headings}
    unknown = any(not (each.key or each.meaning) and each.text for each in block.headings)
    counted = "Composition" in keys and not any("." in each.text for each in block.headings)
    described = bool(keys & {"Wargear", "Role", "Special Rules", "Mode"}) or counted
    named = bool(keys & {"Unit", "Name", "Model"}) and all(each.text for each in block.headings[:1])
    if any(_QUOTED_CELL.search(each) for each in lines[:_LINES_SEARCHED]):
        return True
    return named and (described or unknown or {"Unit", "Model"} <= keys)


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
            records.append(Record(_tidied(cells), Line(lines[start], start + 1, lines[start])))
            start = reader.line_num
    except csv.Error as problem:
        span = Span(file=file, line=start + 1, text=lines[start])
        hint = 'look for a " that is never closed'
        raise InputError(error("bad-csv", "this row cannot be read", span, hint)) from problem
    return records


def _tidied(cells: list[str]) -> tuple[str, ...]:
    return tuple(tidy_cell(_AS_TEXT.sub(r"\1", each.strip())) for each in cells)


def _join_unquoted_lists(block: Block, separator: str) -> None:
    """A list in the last column, typed without quotes, has spilt into more cells."""
    width = len(block.headings)
    last = block.headings[-1]
    if last.key in ("Wargear", "Special Rules") or last.meaning in ("type", "types", "rules"):
        block.records = [
            Record(
                (*each.cells[: width - 1], ", ".join(filter(None, each.cells[width - 1 :]))),
                each.line,
            )
            if len(each.cells) > width and separator in ",;"
            else each
            for each in block.records
        ]
