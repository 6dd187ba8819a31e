"""A spreadsheet's rows, written out as lines of the datasheet language."""

import re
from dataclasses import dataclass, field

from converter.common.names import name_key
from converter.readers.datasheet.lines import Line
from converter.readers.datasheet.quoting import quote, quote_text
from converter.readers.layouts.lists import name_lines
from converter.readers.layouts.page import Row, Table, Text, retold
from converter.readers.layouts.printing import table_lines
from converter.readers.layouts.words import is_leader, role_in
from converter.readers.tables.sheet import Block, Record

_FORMATIONS = ("Company", "Platoon")
_ONE_FOR_A_UNIT = ("Role", "Callsign", "Edition", "Transport")
_WHOLE_NUMBER = re.compile(r"(\d{1,9})(?:[.,]0+)?(?: ?(?:pts|points|models?))?", re.IGNORECASE)
_BARE_COUNT = re.compile(r"\d+(?: ?[-–] ?\d+)?")
_TROOP_ONLY = ("toughness", "wounds", "leadership", "save", "invulnerable")
_VEHICLE_ONLY = ("front", "side", "rear", "hull_points")


@dataclass(slots=True)
class UnitRows:
    name: str
    role: str | None
    records: list[Record] = field(default_factory=list)


def is_a_profile(block: Block, record: Record) -> bool:
    """Not of a title or a row of totals."""
    cells = [record.cells[at] for at in block.profile_columns if at < len(record.cells)]
    return sum(map(bool, cells)) > 1


def weapon_lines(block: Block) -> list[Line]:
    table = Table("weapon", [block.headings[at].text for at in block.profile_columns], block.line)
    name = ""
    for record in block.records:
        name = block.value(record, "Name") or name
        if is_a_profile(block, record):
            mode = block.value(record, "Mode")
            named = f"{name} ({mode})" if name and mode else name or mode
            table.rows.append(Row(named, _cells(record, block.profile_columns), record.line))
    return [retold(block.line, "Armoury"), *table_lines(table)]


def group_units(block: Block) -> list[UnitRows]:
    """A row with no unit name, or with the one above, is more of that unit."""
    units: list[UnitRows] = []
    role = None
    two_names = sum(map(block.has, ("Unit", "Name", "Model"))) > 1
    heading = ""
    for record in block.records:
        name = _unit_name(block, record)
        if not is_a_profile(block, record):
            text = next(filter(None, record.cells))
            role = role_in(text) or role
            heading = name if two_names and not role_in(text) else ""
            continue
        name, heading = name or heading, ""
        if not units or not _carries_on(block, units[-1], record, name, two_names):
            units.append(UnitRows(name or _model_name(block, record) or "Unnamed unit", role))
        units[-1].records.append(record)
    return units


def _carries_on(block: Block, unit: UnitRows, record: Record, name: str, two_names: bool) -> bool:
    if not two_names:
        # With one column of names, a lone sergeant below a squad is its sergeant.
        above = _number(block.value(unit.records[0], "Composition"))
        alone = block.value(record, "Composition") == "1"
        return is_leader(name) and alone and above not in ("", "1") and len(unit.records) == 1
    if not name:
        return True
    repeated = _model_name(block, record) == _model_name(block, unit.records[0]) and (
        block.values(record, "Wargear") == block.values(unit.records[0], "Wargear")
    )
    own_callsign = block.value(record, "Callsign") not in (
        "",
        block.value(unit.records[0], "Callsign"),
    )
    return name_key(name) == name_key(unit.name) and not repeated and not own_callsign


def unit_lines(block: Block, unit: UnitRows) -> list[Line]:
    start = unit.records[0].line
    lines = [
        retold(start, f"{key}: {quote_text(value)}")
        for key in _FORMATIONS
        if (value := block.value(unit.records[0], key))
    ]
    lines.append(retold(start, f"Unit: {quote(unit.name)}"))
    written: set[str] = set()
    for record in unit.records:
        name = _model_name(block, record) or unit.name
        if name not in written:
            lines += table_lines(_stat_table(block, record, name))
        written.add(name)
    lines += _composition_and_wargear(block, unit)
    for key in _ONE_FOR_A_UNIT:
        stated = [(each.line, value) for each in unit.records for value in block.values(each, key)]
        default = [(start, unit.role)] if key == "Role" and unit.role else []
        lines += [retold(at, f"{key}: {_number(value)}") for at, value in (stated or default)[:1]]
    if points := _points(block, unit):
        lines.append(retold(start, f"Points: {points}"))
    for record in unit.records:
        for key in ("Special Rules", "Psychic Powers"):
            lines += name_lines(
                key, [Text(each, record.line) for each in block.values(record, key)]
            )
        for key in ("Options", "Override"):
            lines += [retold(record.line, f"{key}: {each}") for each in block.values(record, key)]
        notes = block.values(record, "Note")
        lines += [retold(record.line, f"Note: {quote_text(each)}") for each in notes]
    return lines


def _stat_table(block: Block, record: Record, name: str) -> Table:
    """A sheet of troops and vehicles has the columns of both, and each row fills its own."""
    columns = block.profile_columns
    cells = dict(zip(columns, _cells(record, columns), strict=True))
    armoured = any(block.headings[at].meaning == "front" and cells[at].strip("-") for at in columns)
    unwanted = _TROOP_ONLY if armoured else _VEHICLE_ONLY
    kept = [
        at
        for at in columns
        if block.headings[at].meaning not in unwanted
        and (cells[at] or not armoured or _is_armour(block, at))
    ]
    headings = [block.headings[at].text for at in kept]
    return Table(
        "model", headings, block.line, [Row(name, [cells[at] for at in kept], record.line)]
    )


def _is_armour(block: Block, at: int) -> bool:
    return block.headings[at].meaning in ("front", "side", "rear")


def _composition_and_wargear(block: Block, unit: UnitRows) -> list[Line]:
    lines = []
    for record in unit.records:
        count = _number(block.value(record, "Composition"))
        wargear = ", ".join(block.values(record, "Wargear"))
        name = quote(_model_name(block, record) or unit.name)
        if len(unit.records) == 1:
            said = [("Composition", count), ("Wargear", wargear)]
        elif _BARE_COUNT.fullmatch(count):
            said = [("Composition", f"{count} {name}" + f" with {wargear}" * bool(wargear))]
        else:
            said = [("Composition", count), (name, wargear)]
        lines += [retold(record.line, f"{key}: {value}") for key, value in said if value]
    return lines


def _points(block: Block, unit: UnitRows) -> str:
    """The rows' totals added up, or else each row's price times its count."""
    totals = [
        _number(each) for record in unit.records for each in block.values(record, "Points")[:1]
    ]
    if totals:
        return str(sum(map(int, totals))) if all(map(_is_number, totals)) else totals[0]
    pairs = [
        (_number(block.value(record, "Points each")), _number(block.value(record, "Composition")))
        for record in unit.records
    ]
    if all(_is_number(price) and _is_number(count) for price, count in pairs):
        return str(sum(int(price) * int(count) for price, count in pairs))
    return ""


def _is_number(text: str) -> bool:
    return _WHOLE_NUMBER.fullmatch(text) is not None


def _number(text: str) -> str:
    """`5.0`, as a spreadsheet may save it, is `5`."""
    match = _WHOLE_NUMBER.fullmatch(text)
    return match[1] if match else text


def _cells(record: Record, columns: list[int]) -> list[str]:
    return [_number(record.cells[at]) if at < len(record.cells) else "" for at in columns]


def _unit_name(block: Block, record: Record) -> str:
    return block.value(record, next(filter(block.has, ("Unit", "Name")), "Model"))


def _model_name(block: Block, record: Record) -> str:
    return block.value(record, next(filter(block.has, ("Model", "Name")), "Unit"))
