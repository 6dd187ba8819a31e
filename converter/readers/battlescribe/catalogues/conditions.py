"""Which modifiers apply to a choice, in a roster that holds this one unit and nothing else."""

import math
import operator
from collections.abc import Callable, Iterable, Iterator

from converter.readers.battlescribe.catalogues.choices import Choice
from converter.readers.battlescribe.catalogues.modifiers import (
    Conditions,
    Modifier,
    Query,
    changed_number,
)

_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "equalTo": operator.eq,
    "notEqualTo": operator.ne,
    "atLeast": operator.ge,
    "atMost": operator.le,
    "greaterThan": operator.gt,
    "lessThan": operator.lt,
}
WHOLE_FORCE = frozenset({"force", "roster", "primary-category", "category", "primary-catalogue"})
# Looking at an entry costs much less than following a link to it.
_COST_OF_A_LOOK = 0.1


def applying(modifiers: Iterable[Modifier], choice: Choice) -> Iterator[tuple[Modifier, int]]:
    """Each modifier whose conditions hold, with how many times it repeats."""
    for modifier in modifiers:
        choice.index.spend(2 * _COST_OF_A_LOOK)
        if all(_holds(each, choice) for each in modifier.conditions):
            repeats = modifier.repeats
            if times := sum(_repeats(each, choice) for each in repeats) if repeats else 1:
                yield modifier, times


def own_changes(choice: Choice, field: str) -> Iterator[tuple[Modifier, int]]:
    modifiers = choice.entry.modifiers
    choice.index.skim(modifiers)
    return applying([m for m in modifiers if m.field == field and not m.affects], choice)


def is_hidden(choice: Choice) -> bool:
    hidden = choice.entry.hidden
    if "hidden" in choice.entry.changed_fields:
        for modifier, _ in own_changes(choice, "hidden"):
            hidden = modifier.value == "true"
    return hidden


def points_each(choice: Choice) -> float:
    points = choice.entry.points or 0.0
    if choice.index.point_ids.isdisjoint(choice.entry.changed_fields):
        return points
    choice.index.skim(choice.entry.modifiers)
    costs = [m for m in choice.entry.modifiers if m.field in choice.index.point_ids]
    for modifier, times in applying([each for each in costs if not each.affects], choice):
        points = changed_number(points, modifier, times)
    return points


def matches(choice: Choice, wanted: str) -> bool:
    """Whether it is that entry, is in that category, or is of that type."""
    entry = choice.entry
    return wanted in entry.ids or wanted in entry.categories or wanted == entry.kind


def find_scope(choice: Choice, scope: str) -> Choice | None:
    """The selection that a scope names, seen from `choice`. The unit stands for its force."""
    if scope == "self":
        return choice
    if scope == "parent":
        return choice.owner or choice
    if scope == "root-entry" or scope in WHOLE_FORCE:
        return [*choice.lineage()][-1]
    wanted = scope.split("-or-")
    return next((each for each in choice.lineage() if any(matches(each, w) for w in wanted)), None)


def _holds(conditions: Conditions, choice: Choice) -> bool:
    for query in conditions.queries:
        if _answer(query, choice) != conditions.need_all:
            return not conditions.need_all
    for group in conditions.groups:
        if _holds(group, choice) != conditions.need_all:
            return not conditions.need_all
    return conditions.need_all or not (conditions.queries or conditions.groups)


def _answer(query: Query, choice: Choice) -> bool:
    choice.index.spend(_COST_OF_A_LOOK)
    if query.kind in ("instanceOf", "notInstanceOf"):
        return _is_instance(query, choice) == (query.kind == "instanceOf")
    compare = _COMPARISONS.get(query.kind)
    return compare is not None and compare(_count(query, choice), query.value)


def _is_instance(query: Query, choice: Choice) -> bool:
    if query.scope == "primary-catalogue":
        return query.child == choice.index.document.root.get("id")
    if query.scope == "ancestor":
        return any(matches(each, query.child) for each in choice.lineage() if each is not choice)
    if query.scope in ("force", "roster"):
        return False
    scope = find_scope(choice, query.scope)
    return scope is not None and matches(scope, query.child)


def _repeats(query: Query, choice: Choice) -> int:
    if query.value <= 0.001:
        return 0
    steps = _count(query, choice) / query.value
    return int((math.ceil(steps) if query.round_up else math.floor(steps)) * query.repeats)


def _count(query: Query, choice: Choice) -> int:
    scope = find_scope(choice, query.scope) if query.field == "selections" else None
    if scope is None:
        return 0
    choice.index.counts_taken += 1
    whole = query.scope in WHOLE_FORCE
    itself = scope.size if matches(scope, query.child) and (whole or scope is choice) else 0
    return min(itself + _count_below(scope, query.child, query.deep or whole), 1_000_000)


def _count_below(scope: Choice, wanted: str, deep: bool) -> int:
    total = 0
    taken = scope.taken
    scope.index.spend(len(taken) * _COST_OF_A_LOOK)
    for each in taken:
        if each.is_group:
            total += each.size if wanted in each.entry.ids else _count_below(each, wanted, deep)
            continue
        if wanted == "any" or matches(each, wanted):
            total += each.number
        if deep:
            total += each.number * _count_below(each, wanted, deep)
    return total
