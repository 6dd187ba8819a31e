"""This pass joins a character to its squad, and passengers to their vehicle."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from converter.common.diagnostics import Span
from converter.common.names import did_you_mean, name_key, phrase
from converter.resolve.findings import Findings
from converter.wh40k import Unit

_MOST_SEARCHED = 200


class Reference(NamedTuple):
    """A reference gives another unit's key, callsign or name."""

    name: str
    span: Span | None
    which: int | None = None
    """This is the 2 of `Chimera [2]`."""
    add: Callable[[], "Referrer"] | None = None
    """This makes the vehicle, for a force that lacks it."""
    among: "list[Referrer] | None" = None
    """Only these are meant, whatever their names. If there are none, the vehicle is made."""
    is_loose: bool = False
    """A posted `Boyz in Trukk` may mean one that has no line, whatever others the list has."""


@dataclass(slots=True, eq=False)
class Referrer(Findings):
    """A referrer is a unit before it is joined to others."""

    unit: Unit
    attached_to: Reference | None = None
    rides_in: Reference | None = None
    callsign: str | None = None
    """This lacks the number that tells copies apart."""
    was_split_off: bool = False
    """It is a part of the unit before it, whose vehicle it shares if there is room."""


def resolve_references(units: Sequence[Unit]) -> tuple[Unit, ...]:
    """Turn each `Attached to:` and `Rides in:` of a force's datasheets into a key."""

    def referrer(unit: Unit) -> Referrer:
        names = (unit.attached_to, unit.rides_in)
        host, ride = (None if each is None else Reference(each, unit.span) for each in names)
        return Referrer(unit, host, ride)

    return join_units([referrer(each) for each in units])


def join_units(referrers: list[Referrer]) -> tuple[Unit, ...]:
    """Give the units with their keys, each followed by any vehicle that was added for it."""
    force = _Force(referrers, keys={each.unit.key for each in referrers})
    joined: list[Referrer] = []
    loads = Counter[Referrer | None]()
    ride: Referrer | None = None
    for at, each in enumerate(referrers):
        joined.append(each)
        if each.attached_to:
            force.tie(each, "attached_to", each.attached_to, force.host_of(each, each.attached_to))
        if (wanted := each.rides_in) is None:
            continue
        figures = each.unit.figures
        if rides := force.called(wanted, each) if wanted.among is None else wanted.among:
            ride = min(
                rides,
                key=lambda other: (
                    not _has_room(other, loads[other] + figures),
                    other.unit.formation != each.unit.formation,
                    loads[other],
                ),
            )
            is_next = ride in referrers[at : at + 2]
            if wanted.is_loose and wanted.add and not is_next:
                message = f"took it to ride in the {ride.unit.name} that has a line of its own"
                hint = f"for a vehicle of its own, write 'with {wanted.name}'"
                each.guess("assumed-transport", message, wanted.span, hint)
        elif not (each.was_split_off and ride and _has_room(ride, loads[ride] + figures)):
            ride = wanted.add() if wanted.add else None
            joined += [ride] if ride else []
        loads[ride] += figures
        force.tie(each, "rides_in", wanted, ride)
    return tuple(each.added_to(each.unit) if each.diagnostics else each.unit for each in joined)


def _has_room(ride: Referrer, figures: int) -> bool:
    return figures <= (ride.unit.capacity or 0) * ride.unit.models


@dataclass(slots=True)
class _Force:
    units: list[Referrer]
    keys: set[str | None]
    searches: dict[tuple[str, int | None], list[list[Referrer]]] = field(default_factory=dict)
    labels: dict[tuple[int, str], list[Referrer]] = field(default_factory=dict)

    def called(self, reference: Reference, asker: Referrer) -> list[Referrer]:
        """Give the other units that a reference may mean."""
        search = reference.name, reference.which
        if search not in self.searches:
            self.searches[search] = self._candidates(*search)
        others = ([each for each in found if each is not asker] for found in self.searches[search])
        return next(filter(None, others), [])

    def host_of(self, asker: Referrer, reference: Reference) -> Referrer | None:
        hosts = self.called(reference, asker)
        hosts = [each for each in hosts if each.unit.formation == asker.unit.formation] or hosts
        if len({each.unit.span for each in hosts[:_MOST_SEARCHED]}) > 1:
            message = f"several units are called '{reference.name}': it joins the first"
            asker.guess("ambiguous-unit", message, reference.span, "give that unit a callsign")
        return next(iter(hosts), None)

    def tie(self, asker: Referrer, tie: str, reference: Reference, other: Referrer | None) -> None:
        if other is None:
            # In a huge force, a search for each missing name would take too long.
            searched = self.units if len(self.units) <= _MOST_SEARCHED else ()
            known = [name for e in searched for name in (e.unit.name, e.unit.callsign) if name]
            hint = did_you_mean(reference.name, known)
            message = f"there is no other unit called '{reference.name}'"
            hint = hint or "give the callsign or the name of another unit"
            asker.warn("unknown-unit", message, reference.span, hint)
        elif other.unit.key is None:
            key = f"unit-{len(self.keys - {None}) + 1}"
            while key in self.keys:
                key += "b"
            self.keys.add(key)
            other.unit = other.unit.but(key=key)
        asker.unit = asker.unit.but(**{tie: other and other.unit.key})

    def _candidates(self, name: str, which: int | None) -> list[list[Referrer]]:
        """Search by key, by callsign, by name, and then by a part of the name."""
        for each in () if self.labels else self.units:
            unit = each.unit
            callsigns = {name_key(label or "") for label in (unit.callsign, each.callsign)}
            labels = [(0, unit.key), (1, unit.callsign), *((2, label) for label in callsigns)]
            for kind, label in (*labels, (3, unit.name), (4, name_key(unit.name))):
                self.labels.setdefault((kind, label or ""), []).extend([each] if label else [])
        key = name_key(name)
        found = [self.labels.get(each, []) for each in enumerate((name, name, key, name, key))]
        if which:
            return [(found[3] or found[4])[which - 1 : which]]
        words = set(phrase(name).split())
        searched = self.units if words and len(self.units) <= _MOST_SEARCHED else ()
        parts = [each for each in searched if words <= set(phrase(each.unit.name).split())]
        return [*found[:3], found[4] or found[3], parts]
