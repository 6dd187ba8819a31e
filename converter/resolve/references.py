"""This pass joins a character to its squad, and passengers to their vehicle."""

from collections.abc import Sequence

from converter.common.diagnostics import Diagnostic, Span, warning
from converter.common.names import did_you_mean, name_key
from converter.wh40k import Unit

_MOST_SEARCHED = 200


def resolve_references(units: Sequence[Unit]) -> tuple[Unit, ...]:
    """Turn each `Attached to:` and `Rides in:` that gives a callsign or a name into a key."""
    joined = list(units)
    keys = {each.key for each in units}
    places: dict[str, list[int]] = {}
    for label in ("callsign", "name"):
        for at, each in enumerate(units):
            places.setdefault(name_key(getattr(each, label) or ""), []).append(at)
    for at, unit in enumerate(units):
        for field, name in (("attached_to", unit.attached_to), ("rides_in", unit.rides_in)):
            if name is None or name in keys:
                continue
            found = [other for other in places.get(name_key(name) or "?", [])[:2] if other != at]
            if found:
                joined[at] = joined[at].but(**{field: _key_of(joined, found[0])})
            else:
                problem = no_such_unit(name, units, unit.span).but(unit=unit.name)
                problems = (*joined[at].diagnostics, problem)
                joined[at] = joined[at].but(**{field: None}, diagnostics=problems)
    return tuple(joined)


def _key_of(units: list[Unit], at: int) -> str:
    """The key of the unit at `at`, which is given one if it has none."""
    key = units[at].key
    if key is None:
        key, taken = f"unit-{at + 1}", {each.key for each in units}
        while key in taken:
            key += "b"
        units[at] = units[at].but(key=key)
    return key


def no_such_unit(name: str, units: Sequence[Unit], span: Span | None) -> Diagnostic:
    # In a huge force, a search for each missing name would take too long.
    searched = units if len(units) <= _MOST_SEARCHED else ()
    known = [label for each in searched for label in (each.name, each.callsign) if label]
    hint = did_you_mean(name, known) or "give the callsign or the name of another unit"
    return warning("unknown-unit", f"there is no other unit called '{name}'", span, hint)
