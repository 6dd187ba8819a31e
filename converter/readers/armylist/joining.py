"""Attaches characters to their squads, and puts passengers in their vehicles."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache, partial

from converter.common.diagnostics import Diagnostic
from converter.common.names import name_key, stems
from converter.readers.armylist.recruiting import Recruit
from converter.readers.armylist.unit_line import which
from converter.resolve.references import no_such_unit
from converter.syntax.tree import Phrase
from converter.wh40k import Unit

_stems = lru_cache(maxsize=1024)(stems)


def join(recruits: list[Recruit], transport: Callable[[Phrase], Recruit | None]) -> list[Unit]:
    """`transport` makes a vehicle that the list names as a ride but does not have."""
    listed = list(recruits)
    joined: list[Recruit] = []
    loads = Counter[int]()
    ride: Recruit | None = None
    keys: dict[int, str] = {}
    known: dict[str, list[list[Recruit]]] = {}
    for each in recruits:
        joined.append(each)
        if each.attached_to:
            hosts = _called(each.attached_to, each, listed, known)
            host = min(hosts, key=partial(_is_elsewhere, each), default=None)
            _refer(each, "attached_to", each.attached_to, host, listed, keys)
        if each.rides_in is None:
            continue
        figures = each.unit.figures
        if rides := _called(each.rides_in, each, listed, known):
            ride = min(
                rides,
                key=lambda other: (
                    not _has_room(other, loads[id(other)] + figures),
                    _is_elsewhere(each, other),
                    loads[id(other)],
                ),
            )
        elif not (each.follows and ride and _has_room(ride, loads[id(ride)] + figures)):
            ride = transport(each.rides_in)
            if ride:
                ride.unit = ride.unit.but(formation=each.unit.formation)
                joined.append(ride)
        loads[id(ride)] += figures
        _refer(each, "rides_in", each.rides_in, ride, listed, keys)
    return [each.unit for each in joined]


def _called(
    name: Phrase, asker: Recruit, recruits: list[Recruit], known: dict[str, list[list[Recruit]]]
) -> list[Recruit]:
    """The other units that a name may mean. `known` keeps the searches already made."""
    if name.label not in known:
        known[name.label] = _candidates(name, recruits)
    others = ([each for each in found if each is not asker] for found in known[name.label])
    return next(filter(None, others), [])


def _candidates(name: Phrase, recruits: list[Recruit]) -> list[list[Recruit]]:
    """By callsign, by name, and by a part of the name."""
    key, words = name_key(name.name), set(stems(name.name))
    if number := which(name):
        named = [each for each in recruits if each.unit.name == name.name]
        named = named or [each for each in recruits if name_key(each.unit.name) == key]
        return [named[number - 1 : number]]
    tests: list[Callable[[Recruit], bool]] = [
        lambda each: name.name == each.unit.callsign,
        lambda each: key in (name_key(each.unit.callsign or "?"), name_key(each.callsign or "?")),
        lambda each: key == name_key(each.unit.name),
        lambda each: words <= set(_stems(each.unit.name)),
    ]
    return [list(filter(test, recruits)) for test in (tests if key else tests[:1])]


def _is_elsewhere(one: Recruit, other: Recruit) -> bool:
    return one.unit.formation != other.unit.formation


def _has_room(ride: Recruit, figures: int) -> bool:
    return figures <= (ride.unit.capacity or 0) * ride.unit.models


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
