"""Names that are a unit and its wargear together: `Shoota Boyz`, `Captain in Terminator Armour`."""

from collections.abc import Iterator
from dataclasses import replace

from converter.common.names import stems
from converter.readers.armylist.library import Library
from converter.readers.armylist.unit_line import PlacedLine
from converter.wh40k import Unit

_LONGEST_NAME = 8


def with_implied_wargear(line: PlacedLine, library: Library) -> PlacedLine:
    """The line as it is, unless its name fits no unit whole but does fit one in part."""
    name = line.name
    if name.quoted or library.matches(name.name)[1]:
        return line
    for unit_name, wargear in _divisions(name.name.split()[:_LONGEST_NAME]):
        if any(_offers(each.unit, wargear) for each in library.matches(unit_name)[1][:1]):
            return replace(
                line, name=replace(name, name=unit_name), implied=replace(name, name=wargear)
            )
    return line


def _divisions(words: list[str]) -> Iterator[tuple[str, str]]:
    for at in range(1, len(words)):
        if words[at].lower() in ("in", "on"):
            yield " ".join(words[:at]), " ".join(words[at + 1 :])
        else:
            yield " ".join(words[at:]), " ".join(words[:at])


def _offers(unit: Unit, wargear: str) -> bool:
    words = set(stems(wargear))
    gear = [each for option in unit.options for each in option.gear]
    gear += [each for group in unit.groups for each in group.wargear]
    return bool(words) and any(words <= set(stems(each.name)) for each in gear)
