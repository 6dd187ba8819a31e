"""Attaches characters to their squads, and puts passengers in their vehicles."""

from collections import Counter
from collections.abc import Callable

from converter.common.diagnostics import Diagnostic
from converter.common.names import name_key, stems
from converter.readers.armylist.recruiting import Recruit
from converter.readers.armylist.unit_line import which
from converter.readers.datasheet.phrases import Phrase
from converter.readers.datasheet.references import no_such_unit
from converter.wh40k import Unit


def join(recruits: list[Recruit], transport: Callable[[Phrase], Recruit | None]) -> list[Unit]:
    """`transport` makes a vehicle that the list names as a ride but does not have."""
    listed = list(recruits)
    joined: list[Recruit] = []
    loads = Counter[int]()
    ride: Recruit | None = None
    keys: dict[int, str] = {}
    for each in recruits:
        joined.append(each)
        if each.attached_to:
            hosts = _called(each.attached_to, each, listed)
            _refer(each, "attached_to", each.attached_to, hosts[0] if hosts else None, listed, keys)
        if each.rides_in is None:
            continue
        rides = _called(each.rides_in, each, listed)
        if rides:
            ride = min(rides, key=lambda other: _crowding(other, each, loads[id(other)]))
        elif not (each.follows and ride and not _crowding(ride, each, loads[id(ride)])[0]):
            ride = transport(each.rides_in)
            if ride:
                ride.unit = ride.unit.but(formation=each.unit.formation)
                joined.append(ride)
        loads[id(ride)] += each.unit.figures
        _refer(each, "rides_in", each.rides_in, ride, listed, keys)
    return [each.unit for each in joined]


def _called(name: Phrase, asker: Recruit, recruits: list[Recruit]) -> list[Recruit]:
    """The units that a name may mean, by callsign first, and those of the asker's platoon first."""
    key, words = name_key(name.name), set(stems(name.name))
    if number := which(name):
        named = [each for each in recruits if each.unit.name == name.name]
        named = named or [each for each in recruits if name_key(each.unit.name) == key]
        return [each for each in named[number - 1 : number] if each is not asker]
    tests: list[Callable[[Recruit], bool]] = [
        lambda each: name.name == each.unit.callsign,
        lambda each: key in (name_key(each.unit.callsign or "?"), name_key(each.callsign or "?")),
        lambda each: key == name_key(each.unit.name),
        lambda each: words <= set(stems(each.unit.name)),
    ]
    for test in tests if key else tests[:1]:
        if found := [each for each in recruits if each is not asker and test(each)]:
            return sorted(found, key=lambda each: each.unit.formation != asker.unit.formation)
    return []


def _crowding(ride: Recruit, passenger: Recruit, load: int) -> tuple[bool, bool, int]:
    seats = (ride.unit.capacity or 0) * sum(each.count for each in ride.unit.groups)
    elsewhere = ride.unit.formation != passenger.unit.formation
    return load + passenger.unit.figures > seats, elsewhere, load


def _refer(
    asker: Recruit,
    field: str,
    name: Phrase,
    other: Recruit | None,
    listed: list[Recruit],
    keys: dict[int, str],
) -> None:
    if other is None:
        problem: Diagnostic = no_such_unit(name.name, [e.unit for e in listed], name.place.span)
        problems = (*asker.unit.diagnostics, problem.but(unit=asker.unit.name))
        asker.unit = asker.unit.but(diagnostics=problems)
        return
    key = keys.setdefault(id(other), f"unit-{len(keys) + 1}")
    other.unit = other.unit.but(key=key)
    asker.unit = asker.unit.but(**{field: key})
