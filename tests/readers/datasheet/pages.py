"""Small datasheets for tests, and plain views of what was read."""

from textwrap import dedent

from converter.readers.datasheet import read_datasheet
from converter.resolve.passes import resolve_datasheets
from converter.syntax.text import fragments, split_lines

TROOPS = "WS BS S T W I A Ld Sv"
SQUAD = f"""Squad of Marines
{TROOPS}
Space Marine 4 4 4 4 1 4 1 8 3+
Space Marine Sergeant 4 4 4 4 1 4 2 9 3+
"""
TEN = SQUAD + "Composition: 9 Space Marines, 1 Sergeant\n"
TANK = "Tank\nBS Front Side Rear\nTank 4 13 11 10\n"


def read(text):
    return resolve_datasheets(
        read_datasheet(fragments(split_lines(dedent(text)), "page.40k"), "page.40k")
    )


def unit_of(text):
    (force,) = read(text).forces
    (unit,) = force.units
    return unit


def kit(unit):
    """`['7 Space Marine: Boltgun', ...]`, in no order."""
    return sorted(
        f"{group.count} {group.profile.name}: "
        + ", ".join(each.name + f" x{each.count}" * (each.count > 1) for each in group.wargear)
        for group in unit.groups
    )


def carried(unit, name):
    return sum(g.count * each.count for g in unit.groups for each in g.wargear if each.name == name)


def problems(reading):
    units = [unit for force in reading.forces for unit in force.units]
    return [*reading.diagnostics, *(each for unit in units for each in unit.diagnostics)]


def codes(found):
    """Of a reading or a unit, without notes."""
    diagnostics = problems(found) if hasattr(found, "forces") else found.diagnostics
    return [each.code for each in diagnostics if each.severity != "note"]


def marked(diagnostic):
    """What the carets stand under."""
    span = diagnostic.span
    return span.text[span.column - 1 :][: span.length]
