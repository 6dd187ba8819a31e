"""Reading the tables of one or more sheets as a force."""

import re
from collections.abc import Iterator

from converter.common.diagnostics import Diagnostic, Span, error, note, warning
from converter.readers.datasheet.lines import Line
from converter.readers.layouts.tokens import looks_like_values
from converter.readers.tables.rows import group_units, is_a_profile, unit_lines, weapon_lines
from converter.readers.tables.sheet import Block, Record

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"\d{{4}}-\d\d-\d\d(?:[ T][\d:]+)?|\d\d?[-./]\d\d?[-./]\d{{4}}|\d\d?[-. ]+{_MONTH}(?:[- ]\d+)?"
    rf"|{_MONTH}[- ]\d+",
    re.IGNORECASE,
)


def block_lines(block: Block) -> list[Line]:
    if block.kind == "weapon":
        return weapon_lines(block)
    return [line for unit in group_units(block) for line in unit_lines(block, unit)]


def without_dates(block: Block, file: str) -> Iterator[Diagnostic]:
    """Takes out each row in which a value such as `5-10` has been turned into a date."""
    kept = []
    for record in block.records:
        pairs = zip(block.headings, record.cells, strict=False)
        dates = [
            (heading.text, cell)
            for heading, cell in pairs
            if (heading.meaning or heading.key in ("Composition", "Points"))
            and _DATE.fullmatch(cell)
        ]
        for heading, cell in dates[:1]:
            message = f"the spreadsheet has turned the cell under {heading} into a date, {cell}"
            hint = "format the column as text, and type the value again; this row was left out"
            yield error("date-in-cell", message, _span(record.line, file, cell), hint)
        if not dates:
            kept.append(record)
    block.records = kept


def unused_parts(blocks: list[Block], above: list[Record], file: str) -> Iterator[Diagnostic]:
    for record in above:
        if looks_like_values(" ".join(record.cells)):
            message = "this looks like a stat line, but it was not used"
            hint = "move it below the row of headings"
            yield warning("unused-stat-line", message, _span(record.line, file), hint)
    for block in blocks:
        unknown = [
            each.text for each in block.headings if each.text and not (each.meaning or each.key)
        ]
        if unknown:
            message = f"passed over the columns headed {', '.join(unknown)}"
            hint = "Unit, Model, Models, Points, Role, Wargear and Special rules are read"
            yield note("unused-column", message, _span(block.line, file), hint)
        yield from _faulty_rows(block, file)


def _faulty_rows(block: Block, file: str) -> Iterator[Diagnostic]:
    for record in block.records:
        extra = [each for each in record.cells[len(block.headings) :] if each]
        described = block.value(record, "Wargear") or (
            block.kind == "weapon" and sum(map(bool, record.cells)) > 1
        )
        if extra:
            message = f"'{extra[0][:40]}' has no heading above it, so it was not used"
            hint = "give its column a heading, or put quotes round a cell that holds a separator"
            yield warning("unused-cell", message, _span(record.line, file, extra[0]), hint)
        elif described and not is_a_profile(block, record):
            message = "this row has no stat line, so it was not used"
            yield warning("unused-row", message, _span(record.line, file), "fill in its values")


def _span(line: Line, file: str, cell: str = "") -> Span:
    column = max(line.original.find(cell), 0) + 1
    length = len(cell or line.original)
    return Span(file=file, line=line.number, column=column, length=length, text=line.original)
