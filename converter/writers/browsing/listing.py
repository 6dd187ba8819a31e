"""Codexes, units and search results are listed as plain text in columns."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from converter.common.names import counted
from converter.common.terminal import printable
from converter.wh40k import Force, Profile, Unit
from converter.writers.browsing.search import SearchResult
from converter.writers.browsing.summary import choices, gear_names, main_weapons, size_range

_STATS = {
    "move": "M", "ws": "WS", "bs": "BS", "strength": "S", "toughness": "T", "wounds": "W",
    "front": "Front", "side": "Side", "rear": "Rear", "initiative": "I", "attacks": "A",
    "hull_points": "HP", "leadership": "Ld", "save": "Sv", "objective_control": "OC",
}  # fmt: skip
_NARROWEST_COLUMN = 24
_WIDEST_COLUMN = 44

Row = Sequence[str]


def shelf_lines(sections: Mapping[str, Sequence[Row]], width: int) -> Iterator[str]:
    """List named things under headings, with a blank line after each section."""
    for heading, rows in sections.items():
        yield heading
        yield from _columns(rows, width)
        yield ""


def force_lines(force: Force, width: int) -> Iterator[str]:
    yield f"{force.name}: {counted(len(force.units), 'unit')}"
    roles: dict[str, list[Row]] = {"HQ": [], "Troops": []}
    for unit in force.units:
        roles.setdefault(unit.role or "Units", []).append(_unit_row(unit))
    rows: list[Row] = [("Unit", "Size", "Points", "Weapons")]
    for role, members in roles.items():
        rows += [(), (role,), *members] if members else []
    if force.units:
        yield ""
        yield from _columns(rows, width, right=(1, 2))


def unit_lines(force: Force, unit: Unit, width: int) -> Iterator[str]:
    points = "" if unit.points is None else counted(unit.points, "point")
    facts = (force.name, unit.role, *unit.types, f"size {size_range(unit)}", points)
    yield unit.name
    yield from textwrap.wrap(", ".join(filter(None, facts)), width)
    yield ""
    yield from _stat_lines(unit.profiles, width)
    rows: list[Row] = [
        (f"{group.count}x {group.profile.name}", ", ".join(gear_names(group.wargear)) or "unarmed")
        for group in unit.groups
    ]
    rows += [("Transport", counted(unit.capacity, "figure"))] if unit.capacity else []
    rows += [("Special rules", ", ".join(unit.special_rules))] if unit.special_rules else []
    rows += [("Also called", ", ".join(unit.aliases))] if unit.aliases else []
    yield ""
    yield from _columns(rows, width)
    if unit.options:
        yield from ("", "Options")
    for rule, offers in choices(unit):
        line = ": ".join(filter(None, (rule, ", ".join(offers))))
        yield from textwrap.wrap(
            line, width, initial_indent="  ", subsequent_indent="      ", break_on_hyphens=False
        )


def hit_lines(hits: Sequence[SearchResult], width: int) -> Iterator[str]:
    rows: list[Row] = [("Unit", "Size", "Points", "Found in")]
    places = {id(hit.force): place for place, hit in reversed(list(enumerate(hits)))}
    in_order = sorted(hits, key=lambda hit: places[id(hit.force)])
    for name, found in groupby(in_order, key=lambda hit: hit.force.name):
        rows += [(), (name,), *((*_unit_row(h.unit)[:3], h.reason or "its name") for h in found)]
    return _columns(rows, width, right=(1, 2))


def _unit_row(unit: Unit) -> Row:
    name = f'{unit.name} "{unit.callsign}"' if unit.callsign else unit.name
    points = "-" if unit.points is None else str(unit.points)
    return name, size_range(unit), points, ", ".join(main_weapons(unit))


def _stat_lines(profiles: Sequence[Profile], width: int) -> Iterator[str]:
    tables: dict[tuple[str, ...], list[Row]] = {}
    for profile in dict.fromkeys(profiles):
        cells = {head: cell.text for key, head in _STATS.items() if (cell := getattr(profile, key))}
        tables.setdefault(tuple(cells), []).append((profile.name, *cells.values()))
    for headings, rows in tables.items():
        if headings:
            yield from _columns([("", *headings), *rows], width, right=range(1, len(headings)))


def _columns(rows: Sequence[Row], width: int, right: Sequence[int] = ()) -> Iterator[str]:
    """The last column wraps. A row of one cell is a heading, and an empty row a blank line."""
    rows = [[printable(cell).replace("\n", " ") for cell in row] for row in rows]
    columns = list(zip(*(row for row in rows if len(row) > 1), strict=True))
    widths = [min(max(map(len, column)), _WIDEST_COLUMN) for column in columns[:-1]]
    indent = 2 + sum(widths) + 2 * len(widths)
    for row in rows:
        if len(row) < 2:
            yield "".join(row)
            continue
        cells = (
            cell.rjust(size) if place in right else cell.ljust(size)
            for place, (cell, size) in enumerate(zip(row, widths, strict=False))
        )
        room = max(width - indent, _NARROWEST_COLUMN)
        first, *rest = textwrap.wrap(row[-1], room, break_on_hyphens=False) or [""]
        yield f"  {'  '.join(cells)}  {first}".rstrip()
        yield from (" " * indent + line for line in rest)
