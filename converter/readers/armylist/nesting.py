"""Wargear that is listed below its unit, an item on each line."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from converter.common.names import name_key
from converter.readers.armylist.implied import offers
from converter.readers.armylist.library import Found, Library
from converter.readers.armylist.unit_line import PlacedLine, read_choices
from converter.resolve.names import find_profile, rows_of
from converter.wh40k import Formation

Listed = tuple[PlacedLine, tuple[Formation, ...]]
"""A unit's line, and the company and platoon that it stands in."""


def with_nested_choices(lines: Iterable[Listed], library: Library) -> Iterator[Listed]:
    """A line set in below a unit is more of its choices, if it names wargear or one of its rows."""
    above: Listed | None = None
    for line, formation in lines:
        if above and above[1] == formation and _belongs_to(above[0], line, library):
            choices = (*above[0].choices, *read_choices(line.whole))
            above = replace(above[0], choices=choices), formation
            continue
        if above:
            yield above
        above = line, formation
    if above:
        yield above


def _belongs_to(unit: PlacedLine, line: PlacedLine, library: Library) -> bool:
    if line.whole.start <= unit.whole.start or line.name.quoted or line.record.callsign:
        return False
    found = library.matches(unit.name.name)[1]
    if not found:
        return False
    name = line.name.name
    if line.record.size is None and _is_a_row(found[0], name):
        return True
    first = name.partition(" and ")[0].partition(" instead ")[0]
    known = found[0].codex.armoury.find(first) or offers(found[0].unit, first)
    return bool(known) and not any(
        name_key(each.unit.name) == name_key(name) for each in library.matches(name)[1]
    )


def _is_a_row(found: Found, name: str) -> bool:
    """Of a Nob or a Sergeant. The rank and file's name is that of another such unit."""
    unit = found.unit
    row = find_profile(name.partition(" (")[0], rows_of(unit))
    return row is not None and row != max(unit.groups, key=lambda each: each.count).profile
