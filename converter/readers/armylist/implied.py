"""Names that are a unit and something more: `Shoota Boyz`, `Wraiths 3`, `Boyz in Trukk`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from converter.common.names import stems
from converter.readers.armylist.library import Library
from converter.readers.armylist.unit_line import PlacedLine, read_choices
from converter.wh40k import Unit

_LONGEST_NAME = 8
_NUMBERED = re.compile(r"(.+) ([0-9]{1,2})")
_TAIL = re.compile(r" (?:in (?:an? |the )?(?P<ride>.+)|attached to .+|\((?P<listed>[^()]+)\))$")


def with_name_divided(line: PlacedLine, library: Library) -> PlacedLine:
    """The line as it is, unless its name fits no unit whole but does fit one in part."""
    name = line.name
    if name.quoted or library.matches(name.name)[1]:
        return line
    divided = _with_number(line, library) or _with_choices(line, library)
    return divided or _with_wargear(line, library)


def _with_number(line: PlacedLine, library: Library) -> PlacedLine | None:
    """`Wraiths 3` is a size. `Rhino 2` and `Tactical Squad 2` are the second of their kind."""
    numbered = _NUMBERED.fullmatch(line.name.name)
    found = library.matches(numbered[1])[1] if numbered else []
    if not (numbered and found):
        return None
    name, number, record = numbered[1], int(numbered[2]), line.record
    is_size = name.endswith(("s", "z")) or 1 < found[0].unit.figures <= number
    if is_size and record.size is None:
        record = replace(record, name=name, size=number)
    else:
        record = replace(record, name=name, callsign=record.callsign or numbered[0])
    return replace(line, name=replace(line.name, name=name), record=record)


def _with_choices(line: PlacedLine, library: Library) -> PlacedLine | None:
    """Of `Boyz in Trukk`, `Warboss attached to Boyz` and `Boyz (Nob, big shoota)`."""
    place = line.name.place
    tail = _TAIL.search(place.text)
    if tail is None or not library.matches(name := place.text[: tail.start()])[1]:
        return None
    if tail["ride"] and not is_transport(tail["ride"], library):
        return None
    choices = read_choices(place.part(*tail.span("listed" if tail["listed"] else 0)))
    return replace(line, name=replace(line.name, name=name), choices=(*choices, *line.choices))


def is_transport(name: str, library: Library) -> bool:
    return any(each.unit.capacity for each in library.matches(name)[1][:1])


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
    return bool(words) and any(words <= set(stems(each.name)) for each in unit.held_or_offered)
