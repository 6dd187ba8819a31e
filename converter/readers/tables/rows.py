"""A spreadsheet's rows, written out as lines of the datasheet language."""

import re
from dataclasses import dataclass, field

from converter.common.names import name_key
from converter.readers.layouts.lists import name_lines
from converter.readers.layouts.page import Row, Table, Text, retold
from converter.readers.layouts.printing import table_lines
from converter.readers.layouts.words import role_in
from converter.readers.tables.sheet import Block, Record, whole_number
from converter.syntax.text import Line, quote, quote_text
from converter.syntax.vocabulary import names_a_sergeant

_FORMATIONS = ("Company", "Platoon")
_ONE_FOR_A_UNIT = ("Role", "Callsign", "Edition", "Transport")
_BARE_COUNT = re.compile(r"\d+(?: ?[-–] ?\d+)?")
_TROOP_ONLY = ("toughness", "wounds", "leadership", "save", "invulnerable")
_VEHICLE_ONLY = ("front", "side", "rear", "hull_points")


@dataclass(slots=True)
class UnitRows:
    name: str
    role: str | None
    is_named: bool
    """Whether the sheet names it, so that rows with no name of their own can follow."""
    heading: Record | None = None
    """A row above its models' rows, with its name and perhaps its role or points."""
    records: list[Record] = field(default_factory=list)

    @property
    def all_records(self) -> list[Record]:
        return [self.heading, *self.records] if self.heading else self.records


def weapon_lines(block: Block) -> list[Line]:
    table = Table("weapon", [block.headings[at].text for at in block.profile_columns], block.line)
    name = ""
    for record in block.records:
        mode = block.value(record, "Mode")
        name = block.value(record, "Name") or (name if mode else "")
        if block.is_a_profile(record):
            named = (
                f"{name} ({mode})" if name and mode else name or mode or f"Row {record.line.number}"
            )
            table.rows.append(Row(named, list(block.profile(record).values()), record.line))
    return [retold(block.line, "Armoury"), *table_lines(table)]


def group_units(block: Block) -> list[UnitRows]:
    """A row with no unit name, or with the one above, is more of that unit."""
    units: list[UnitRows] = []
    role = None
    two_names = sum(map(block.has, ("Unit", "Name", "Model"))) > 1
    heading: Record | None = None
    for record in block.records:
        name = _unit_name(block, record)
        if not block.is_a_profile(record):
            text = next(filter(None, record.cells))
            role = role_in(text) or role
            heading = record if name and two_names and not role_in(text) else None
            continue
        heading = None if name else heading
        name = name or (_unit_name(block, heading) if heading else "")
        if heading or not units or not _carries_on(block, units[-1], record, name, two_names):
            called = name or _model_name(block, record) or f"Row {record.line.number}"
            units.append(UnitRows(called, role, bool(name), heading))
        heading = None
        units[-1].records.append(record)
    return units


def _carries_on(block: Block, unit: UnitRows, record: Record, name: str, two_names: bool) -> bool:
    if not two_names:
        # With one column of names, a lone sergeant below a squad is its sergeant.
        above = whole_number(block.value(unit.records[0], "Composition"))
        alone = block.value(record, "Composition") == "1"
        return (
            names_a_sergeant(name) and alone and above not in ("", "1") and len(unit.records) == 1
        )
    if not name:
        return unit.is_named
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
        stated = [
            (each.line, value) for each in unit.all_records for value in block.values(each, key)
        ]
        default = [(start, unit.role)] if key == "Role" and unit.role else []
        lines += [
            retold(at, f"{key}: {whole_number(value)}") for at, value in (stated or default)[:1]
        ]
    if points := _points(block, unit):
        lines.append(retold(start, f"Points: {points}"))
    for record in unit.all_records:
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
    cells = block.profile(record)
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
    shared = block.values(unit.heading, "Wargear") if unit.heading else []
    lines = [retold(unit.all_records[0].line, f"Wargear: {each}") for each in shared]
    for record in unit.records:
        count = whole_number(block.value(record, "Composition"))
        wargear = _wargear(block, record)
        name = quote(_model_name(block, record) or unit.name)
        if len(unit.records) == 1:
            said = [("Composition", count), ("Wargear", wargear)]
        elif _BARE_COUNT.fullmatch(count):
            said = [("Composition", f"{count} {name}" + f" with {wargear}" * bool(wargear))]
        else:
            said = [("Composition", count), (name, wargear)]
        lines += [retold(record.line, f"{key}: {value}") for key, value in said if value]
    return lines


def _wargear(block: Block, record: Record) -> str:
    special = [e if e[0].isdigit() else f"1 {e}" for e in block.values(record, "One has")]
    return ", ".join([*block.values(record, "Wargear"), *special]).replace(" / ", ", ")


def _points(block: Block, unit: UnitRows) -> str:
    """The rows' totals added up, or else each row's price times its count."""
    stated = unit.heading and block.values(unit.heading, "Points")
    records = unit.all_records[:1] if stated else unit.records
    totals = [
        whole_number(each) for record in records for each in block.values(record, "Points")[:1]
    ]
    totals = [re.sub(r"(?<=\d)[,. '](?=\d{3}$)", "", each)[:9] for each in totals]
    if totals:
        return str(sum(map(int, totals))) if all(map(str.isdecimal, totals)) else totals[0]
    pairs = [
        (
            whole_number(block.value(record, "Points each")),
            whole_number(block.value(record, "Composition")),
        )
        for record in unit.records
    ]
    if all(price.isdecimal() and count.isdecimal() for price, count in pairs):
        return str(sum(int(price) * int(count) for price, count in pairs))
    return ""


def _unit_name(block: Block, record: Record) -> str:
    return block.value(record, next(filter(block.has, ("Unit", "Name")), "Model"))


def _model_name(block: Block, record: Record) -> str:
    return block.value(record, next(filter(block.has, ("Model", "Name")), "Unit"))
