"""The bundled armoury, indexed so that a run parses only the weapons that it asks for."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

from converter.common.bundled import DATASHEETS
from converter.readers.armoury import Armoury
from converter.wh40k import Gear, GearKind


class _Index(Mapping[str, Gear]):
    """The bundled file's names. An entry's rows are parsed only when it is asked for."""

    def __init__(self, text: str) -> None:
        self.aliases: dict[str, str] = {}
        self._lines: dict[str, list[str]] = {}
        self._parsed: dict[str, Gear] = {}
        heading = ""
        for line in text.splitlines():
            line = line.partition(" # ")[0]
            key, _, value = line.partition(": ")
            name, gap, cells = line.partition("  ")
            if key == "Alias":
                name, _, others = value.partition(" = ")
                self.aliases |= dict.fromkeys(others.strip().split(", "), name)
            elif key == "Not weapons":
                self._lines |= {each: [] for each in value.strip().split(", ")}
            elif cells.lstrip().startswith("Range"):
                heading = line
            elif gap and not line.startswith("#"):
                self._lines.setdefault(name.partition(" (")[0], [heading]).append(line)

    def __getitem__(self, name: str) -> Gear:
        if name not in self._parsed:
            lines = self._lines[name]
            self._parsed[name] = (
                _parse(lines) if lines else Gear(name=name, kind=GearKind.EQUIPMENT)
            )
        return self._parsed[name]

    def __contains__(self, name: object) -> bool:
        return name in self._lines

    def __iter__(self) -> Iterator[str]:
        return iter(self._lines)

    def __len__(self) -> int:
        return len(self._lines)


def _parse(lines: list[str]) -> Gear:
    """One entry of the bundled file, whose columns are two or more spaces apart.

    This keeps the datasheet's parsers off the start-up path; a test holds the two equal.
    """
    from converter.readers.headings import read_weapon_line

    (label, *headings), *rows = (re.split(r" {2,}", line.strip()) for line in lines)
    modes = tuple(
        mode
        for name, *cells in rows
        for mode in read_weapon_line(
            name.partition(" (")[2].removesuffix(")"), list(zip(headings, cells, strict=True))
        )
    )
    kind = GearKind.POWER if label == "Psychic power" else GearKind.WEAPON
    return Gear(name=rows[0][0].partition(" (")[0], kind=kind, modes=modes)


@cache
def standard_armoury() -> Armoury:
    index = _Index((DATASHEETS / "armoury.40k").read_text(encoding="utf-8"))
    return Armoury(index, index.aliases)
