"""Reading the tables of one or more sheets as a force."""

import re
from collections.abc import Iterator

from converter.common.diagnostics import Diagnostic, Span, error, note, warning
from converter.readers.datasheet import read_datasheet
from converter.readers.layouts.tokens import looks_like_values
from converter.readers.tables.rows import group_units, unit_lines, weapon_lines
from converter.readers.tables.sheet import Block, Record, whole_number
from converter.readers.tables.weapon_columns import with_weapons_apart
from converter.resolve.passes import resolve
from converter.syntax.text import Line, fragments
from converter.wh40k import Reading

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"\d{{4}}-\d\d-\d\d(?:[ T][\d:]+)?|\d\d?[-./]\d\d?[-./]\d{{4}}|\d\d?[-. ]+{_MONTH}(?:[- ]\d+)?"
    rf"|{_MONTH}[- ]\d+",
    re.IGNORECASE,
)


_COUNT = re.compile(
    r"(?:x ?)?\d{1,9}(?![\d.,]\d)|(?:an?|one|two|three|four|five|ten|up to)\b", re.I
)
_NEEDED_BY_TROOPS = ("ws", "bs", "toughness", "leadership")


def read_blocks(blocks: list[Block], above: list[Record], file: str) -> Reading:
    """The units of every table, as one force that has the weapons of every table."""
    blocks = [part for block in blocks for part in with_weapons_apart(block)]
    faults = [each for block in blocks for each in _without_faulty_rows(block, file)]
    reading = resolve(
        read_datasheet(fragments((line for each in blocks for line in _lines(each)), file), file)
    )
    found = (*faults, *_unused_parts(blocks, above, file), *reading.diagnostics)
    return reading.but(diagnostics=found)


def _lines(block: Block) -> list[Line]:
    if block.kind == "weapon":
        return weapon_lines(block)
    return [line for unit in group_units(block) for line in unit_lines(block, unit)]


def _without_faulty_rows(block: Block, file: str) -> Iterator[Diagnostic]:
    """Takes out each unit or weapon that has a cell which the spreadsheet has spoilt."""
    faults = {record: _fault(block, record, file) for record in block.records}
    yield from filter(None, faults.values())
    if block.kind == "weapon":
        spoilt = {record for record, fault in faults.items() if fault}
    else:
        units = (unit.records for unit in group_units(block))
        spoilt = {
            record for records in units if any(map(faults.get, records)) for record in records
        }
    block.records = [record for record in block.records if record not in spoilt]


def _fault(block: Block, record: Record, file: str) -> Diagnostic | None:
    if not block.is_a_profile(record):
        return None
    for heading, cell in zip(block.headings, record.cells, strict=False):
        if (heading.meaning or heading.key == "Composition") and _DATE.fullmatch(cell):
            message = (
                f"the spreadsheet has turned the cell under {heading.text} into a date, {cell}"
            )
            hint = "format the column as text, and type the value again"
            return error("date-in-cell", message, _span(record.line, file, cell), hint)
    count = whole_number(block.value(record, "Composition"))
    if count and not _COUNT.match(count):
        message = f"cannot read '{count[:30]}' as a number of models"
        return error(
            "bad-cell", message, _span(record.line, file, count), "write it like 5 or 5-10"
        )
    return None


def _unused_parts(blocks: list[Block], above: list[Record], file: str) -> Iterator[Diagnostic]:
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
        yield from _doubtful_rows(block, file)


def _doubtful_rows(block: Block, file: str) -> Iterator[Diagnostic]:
    headings = {unit.heading for unit in group_units(block)} if block.kind == "model" else set()
    for record in block.records:
        span = _span(record.line, file)
        if extra := next(filter(None, record.cells[len(block.headings) :]), ""):
            message = f"'{extra[:40]}' has no heading above it, so it was not used"
            hint = "give its column a heading, or put quotes round a cell that holds a separator"
            yield warning("unused-cell", message, _span(record.line, file, extra), hint)
        elif not block.is_a_profile(record):
            if sum(map(bool, record.cells)) > 1 and record not in headings:
                message = "this row has no stat line, so it was not used"
                yield warning("unused-row", message, span, "fill in its values")
        elif empty := _empty_cells(block, record):
            message = f"nothing stands under {', '.join(empty)}, which counts as -"
            yield warning("empty-cell", message, span, "fill it in, or write - for none")


def _empty_cells(block: Block, record: Record) -> list[str]:
    cells = {block.headings[at]: cell for at, cell in block.profile(record).items()}
    if any(heading.meaning == "front" and cell.strip("-") for heading, cell in cells.items()):
        return []
    return [
        each.text for each, cell in cells.items() if each.meaning in _NEEDED_BY_TROOPS and not cell
    ]


def _span(line: Line, file: str, cell: str = "") -> Span:
    column = max(line.original.find(cell), 0) + 1
    length = len(cell or line.original)
    return Span(file=file, line=line.number, column=column, length=length, text=line.original)
