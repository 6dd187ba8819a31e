"""Reading a text, and what came of it in a form that is short to compare."""

from textwrap import dedent

import converter

HEADINGS = "WS BS S T W I A Ld Sv"
WARDEN = f"Ash Wardens\n{HEADINGS}\nAsh Warden 4 3 3 4 1 2 1 9 4+\n"


def read(text, name="pasted.txt"):
    return converter.read_bytes(dedent(text).encode(), name)


def units_of(reading):
    return [unit for force in reading.forces for unit in force.units]


def only_unit(text):
    (unit,) = units_of(read(text))
    return unit


def refusal(text):
    """Give the one error of a text that has no unit at all."""
    reading = read(text)
    (fault,) = reading.diagnostics
    assert (units_of(reading), fault.severity) == ([], "error")
    return fault


def stats(profile):
    cells = (
        profile.move, profile.ws, profile.bs, profile.strength, profile.toughness, profile.wounds,
        profile.initiative, profile.attacks, profile.leadership, profile.save,
        profile.front, profile.side, profile.rear,
    )  # fmt: skip
    return " ".join(each.text for each in cells if each)


def models(unit):
    """Count, stat line and wargear of each group, the largest first."""
    groups = sorted(unit.groups, key=lambda group: -group.count)
    return [
        (
            group.count,
            stats(group.profile),
            [each.name for each in group.wargear for _ in range(each.count)],
        )
        for group in groups
    ]


def weapons(reading):
    return {
        f"{gear.name} {mode.name}".strip(): " ".join(
            each.text for each in (mode.range, mode.strength, mode.ap, mode.type)
        )
        for force in reading.forces
        for gear in force.armoury
        for mode in gear.modes
    }


def problems(reading):
    """The code and line of each error and warning."""
    found = [
        *reading.diagnostics,
        *(each for unit in units_of(reading) for each in unit.diagnostics),
    ]
    return [(each.code, each.span.line) for each in found if each.severity != "note"]
