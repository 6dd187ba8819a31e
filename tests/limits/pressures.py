"""For each limit on a file, the biggest input that it allows and one far past it."""

from collections.abc import Callable
from typing import NamedTuple

from converter.common import limits
from tests.limits import inputs

_SPARE = 2_000


class Pressure(NamedTuple):
    limit: limits.Limit
    build: Callable[[int], str | bytes]
    """Makes an input that has about that much of what the limit counts."""
    far: int

    def data(self, amount):
        built = self.build(amount)
        return built.encode() if isinstance(built, str) else built


def _long_roster(size):
    return inputs.roster(padding=f"<a>{'x' * 993}</a>" * ((size - _SPARE) // 1000))


def _packed_rosters(size):
    return inputs.archive({f"{number}.ros": _long_roster(size // 4) for number in range(4)})


def _padded_datasheet(size):
    return inputs.datasheet() + f"# {'x' * 997}\n" * ((size - _SPARE) // 1000)


def _many_rosters(units):
    hundred = inputs.roster("".join(inputs.squad(f"Squad {number}") for number in range(100)))
    return inputs.archive({f"{number}.ros": hundred for number in range(units // 100)})


def _roster_of(units, figures):
    return inputs.roster("".join(inputs.squad(f"Squad {n}", figures) for n in range(units)))


PRESSURES = {
    "file size": Pressure(limits.FILE_SIZE, _long_roster, 60_000_000),
    "unpacked size": Pressure(limits.UNPACKED_SIZE, _packed_rosters, 190_000_000),
    "archives in archives": Pressure(
        limits.ARCHIVE_NESTING, lambda n: inputs.archive({"a.ros": inputs.roster()}, n), 200
    ),
    "files in an archive": Pressure(
        limits.ARCHIVE_FILES,
        lambda n: inputs.archive({f"{i}": "" for i in range(n - 1)} | {"a": inputs.roster()}),
        20_000,
    ),
    "text size": Pressure(limits.TEXT_SIZE, _padded_datasheet, 49_000_000),
    "lines": Pressure(limits.TEXT_LINES, lambda n: inputs.datasheet() + "\n" * (n - 9), 2_900_000),
    "line length": Pressure(limits.LINE_LENGTH, lambda n: inputs.datasheet() + "#" * n, 2_900_000),
    "pasted lines": Pressure(limits.PASTED_LINES, lambda n: inputs.paste(n // 6), 40_000),
    "table rows": Pressure(
        limits.TABLE_ROWS, lambda n: inputs.table(1) + "A remark\n" * (n - 2), 49_000
    ),
    "XML tags": Pressure(
        limits.MARKUP, lambda n: inputs.roster(padding="<a/>" * (n - _SPARE)), 12_000_000
    ),
    "workbook tags": Pressure(
        limits.MARKUP,
        lambda n: inputs.workbook(1, f"<row>{'<c/>' * (n - _SPARE)}</row>"),
        4_900_000,
    ),
    "nesting": Pressure(limits.NESTING, lambda n: inputs.nested(n - 2), 100_000),
    "chain of links": Pressure(limits.NESTING, lambda n: inputs.linked(n // 4, 1), 20_000),
    "link expansion": Pressure(
        limits.LINK_EXPANSION, lambda n: inputs.linked(n.bit_length() - 13, 2), 2**50
    ),
    "copies in a list": Pressure(
        limits.COPIES, lambda n: inputs.army_list(f"{n} units of Wardens"), 10**6
    ),
    "copies in a roster": Pressure(
        limits.COPIES, lambda n: inputs.roster(inputs.squad(copies=n)), 10**6
    ),
    "copies of a weapon": Pressure(
        limits.COPIES, lambda n: inputs.datasheet(figures=1, wargear=f"{n}x lascannon"), 10**6
    ),
    "figures in a datasheet": Pressure(
        limits.FIGURES, lambda n: inputs.datasheet(figures=n), 10**9
    ),
    "figures in a roster": Pressure(limits.FIGURES, lambda n: _roster_of(1, n), 10**6),
    "big squads in a list": Pressure(
        limits.LISTED_FIGURES, lambda n: inputs.army_list(f"{n // 500}x Wardens x500"), 50_000
    ),
    "big squads in a roster": Pressure(
        limits.ARMY_FIGURES, lambda n: _roster_of(n // 500, 500), 10**6
    ),
    "units in a list": Pressure(
        limits.LISTED_UNITS, lambda n: inputs.army_list("Wardens\n" * n), 40_000
    ),
    "units in a datasheet": Pressure(limits.UNITS, inputs.datasheet, 8_000),
    "units in a roster": Pressure(limits.UNITS, lambda n: _roster_of(n, 4), 20_000),
    "units in a catalogue": Pressure(limits.UNITS, inputs.catalogue, 30_000),
    "units in an archive": Pressure(limits.ARCHIVE_UNITS, _many_rosters, 100_000),
}
