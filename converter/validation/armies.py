"""Checks on an army as a whole."""

from collections.abc import Iterator, Sequence

from converter.common.diagnostics import Diagnostic, warning
from converter.common.names import counted, fold
from converter.stargrunt import Force, Formation, Unit


def no_commander(force: Force) -> Iterator[Diagnostic]:
    spans = {unit.id: unit.span for unit in force.units}
    for formation in _formations(force.formations):
        # A lone unit has no one to command.
        if formation.commander is None and len(formation.units) + len(formation.formations) > 1:
            first = next((each.units[0] for each in _formations([formation]) if each.units), "")
            name = f'{formation.level} "{formation.name}"'
            message = f"{name} has no commander to transfer actions or to rally it"
            hint = "add a command squad to it, or write commander after one of its units"
            yield warning("no-commander", message, spans.get(first) or force.span, hint)


def _formations(formations: Sequence[Formation]) -> Iterator[Formation]:
    for formation in formations:
        yield formation
        yield from _formations(formation.formations)


def transport_overloaded(force: Force) -> Iterator[Diagnostic]:
    rides = {unit.id: unit.rides_in for unit in force.units}
    aboard: dict[str | None, int] = {}
    for unit in force.units:
        ride = unit.rides_in or rides.get(unit.attached_to or "")
        # A squad's own transport may be a card of the same unit.
        if ride and ride != unit.id:
            aboard[ride] = aboard.get(ride, 0) + unit.figures
    for transport in force.units:
        capacity = transport.vehicle.capacity if transport.vehicle else 0
        if (figures := aboard.get(transport.id, 0)) > capacity:
            message = f"it carries {counted(figures, 'figure')}, and has room for {capacity}"
            hint = f"put some on foot, split the squad, or set capacity = {figures}"
            found = warning("transport-overloaded", message, transport.span, hint)
            yield found.but(unit=transport.name)


def duplicate_callsign(force: Force) -> Iterator[Diagnostic]:
    holders: dict[str, Unit] = {}
    for unit in force.units:
        if unit.callsign:
            first = holders.setdefault(fold(unit.callsign) or unit.callsign, unit)
            if first is not unit:
                message = f'its callsign "{unit.callsign}" is also that of {first.id}, {first.name}'
                hint = "give each unit a callsign of its own"
                yield warning("duplicate-callsign", message, unit.span, hint).but(unit=unit.name)
