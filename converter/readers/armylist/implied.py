"""Names that are a unit and something more: `Shoota Boyz`, `Wraiths 3`, `Boyz in Trukk`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from converter.common.names import stems
from converter.readers.armylist.library import Library
from converter.readers.armylist.unit_line import PlacedLine
from converter.wh40k import Unit

_LONGEST_NAME = 8
_SIZED = re.compile(r"(.+) ([0-9]{1,2})")
_ARTICLE = re.compile(r"^(?:an?|the) ")


def with_name_divided(line: PlacedLine, library: Library) -> PlacedLine:
    """The line as it is, unless its name fits no unit whole but does fit one in part."""
    name = line.name
    if name.quoted or library.matches(name.name)[1]:
        return line
    return _with_size(line, library) or _with_ride(line, library) or _with_wargear(line, library)


def _with_size(line: PlacedLine, library: Library) -> PlacedLine | None:
    found = _SIZED.fullmatch(line.name.name)
    if not found or line.record.size is not None or not library.matches(found[1])[1]:
        return None
    record = replace(line.record, name=found[1], size=int(found[2]))
    return replace(line, name=replace(line.name, name=found[1]), record=record)


def _with_ride(line: PlacedLine, library: Library) -> PlacedLine | None:
    place = line.name.place
    unit, _, ride = place.text.partition(" in ")
    rides = library.matches(_ARTICLE.sub("", ride))[1] if ride else []
    if not (rides and rides[0].unit.capacity):
        return None
    name, choices = replace(line.name, name=unit), (place.part(len(unit)), *line.choices)
    return replace(line, name=name, choices=choices)


def _with_wargear(line: PlacedLine, library: Library) -> PlacedLine:
    name = line.name
    for unit_name, wargear in _divisions(name.name.split()[:_LONGEST_NAME]):
        if any(offers(each.unit, wargear) for each in library.matches(unit_name)[1][:1]):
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


def offers(unit: Unit, wargear: str) -> bool:
    words = set(stems(wargear))
    gear = [each for option in unit.options for each in option.gear]
    gear += [each for group in unit.groups for each in group.wargear]
    return bool(words) and any(words <= set(stems(each.name)) for each in gear)
