"""A unit that is being built from a catalogue is a tree of choices, each with a number taken.

Its modifiers and limits are worked out as if the roster held this one unit and nothing else.
"""

import math
import operator
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from converter.syntax.catalogue import (
    SHORT_LIST,
    WHOLE_FORCE,
    Catalogue,
    CatalogueEntry,
    Conditions,
    Constraint,
    Modifier,
    Query,
)


@dataclass(slots=True)
class Faction:
    """This is what the choices of all a catalogue's units share."""

    catalogue: Catalogue
    switches: set[str] = field(default_factory=set)
    """These are the ids of the settings that a new roster has from the start."""
    counts_taken: int = 0
    """A condition has counted what is chosen this many times."""


@dataclass(slots=True, eq=False)
class Offering:
    """A choice is a place where an entry or a group is offered."""

    army: Faction
    entry: CatalogueEntry
    parent: "Offering | None" = None
    """This is the entry or the group that offers it."""
    number: int = 0
    """This many are taken for each one of its owner. A group on offer has 1."""
    assumed: bool = False
    """It was taken to fill a group for which the catalogue gives no default."""
    apart: bool = False
    """It is a unit of its own, and so no part of this one."""
    catalogue: Catalogue = field(init=False)
    is_group: bool = field(init=False)
    with_groups: tuple["Offering", ...] = field(init=False, repr=False)
    """These are itself and then its groups, whose limits and names all bear on it."""
    owner: "Offering | None" = field(init=False)
    """This is the selection that it is part of: its parent, past any groups."""
    _slots: "list[Offering] | None" = None

    def __post_init__(self) -> None:
        self.catalogue = self.army.catalogue
        self.is_group = self.entry.kind == "group"
        above = self.parent
        self.with_groups = (self, *above.with_groups) if above and above.is_group else (self,)
        self.owner = self.with_groups[-1].parent

    @property
    def slots(self) -> list["Offering"]:
        """Give what it offers. No entry is offered inside itself, which ends a cycle of links."""
        if self._slots is None and not self.entry.offered:
            self._slots = []
        if self._slots is None:
            above = [each.entry.definition for each in self.lineage()]
            members = self.catalogue.members(self.entry)
            self.catalogue.check_depth(len(above))
            self.catalogue.spend(len(members))
            self._slots = [
                Offering(self.army, each, self) for each in members if each.definition not in above
            ]
            if len(self._slots) < len(members):
                self.catalogue.cycles += [
                    each.definition for each in members if each.definition in above
                ]
        if len(self._slots) > SHORT_LIST:
            self.catalogue.skim(self._slots)
        return self._slots

    @property
    def taken(self) -> list["Offering"]:
        """Give the slots that are in use."""
        return [each for each in self.slots if each.number] if self._slots else []

    @property
    def size(self) -> int:
        """Give its number or, for a group, the total of its members'."""
        return sum(each.size for each in self.taken) if self.is_group else self.number

    @property
    def total(self) -> int:
        """Give how many there are in the whole unit, or would be if one were taken."""
        return max(self.number, 1) * (self.parent.total if self.parent else 1)

    def lineage(self) -> Iterator["Offering"]:
        """Give itself, and then everything above it."""
        each: Offering | None = self
        while each:
            yield each
            each = each.parent

    def groups(self) -> tuple["Offering", ...]:
        """Give the groups between it and its owner, innermost first."""
        return self.with_groups[1:]

    @property
    def labels(self) -> list[str]:
        return [each.entry.name for each in self.with_groups]

    def offers(self) -> Iterator["Offering"]:
        """Give the entries that it offers, taken or not, past the groups that are on offer."""
        for each in self.slots:
            if not each.is_group:
                yield each
            elif each.number:
                yield from each.offers()

    def ungrouped(self) -> Iterator["Offering"]:
        """Give itself or, if it is a group, each entry in it, whether on offer or not."""
        if self.is_group:
            yield from (offer for each in self.slots for offer in each.ungrouped())
        else:
            yield self

    def picks(self) -> list["Offering"]:
        """Give the entries taken directly under it, past groups."""
        picks: list[Offering] = []
        for each in self.slots if self._slots else ():
            if each.number:
                picks += each.picks() if each.is_group else [each]
        return picks

    def tree(self) -> Iterator["Offering"]:
        """Give itself and every entry taken below it."""
        yield self
        for each in self.picks():
            yield from each.tree()


# Conditions

_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "equalTo": operator.eq,
    "notEqualTo": operator.ne,
    "atLeast": operator.ge,
    "atMost": operator.le,
    "greaterThan": operator.gt,
    "lessThan": operator.lt,
}
# Looking at an entry costs much less than following a link to it.
_COST_OF_A_LOOK = 0.1


def applying(modifiers: Iterable[Modifier], choice: Offering) -> Iterator[tuple[Modifier, int]]:
    """Give each modifier whose conditions hold, with how many times it repeats."""
    for modifier in modifiers:
        choice.catalogue.spend(2 * _COST_OF_A_LOOK)
        if all(_holds(each, choice) for each in modifier.conditions):
            repeats = modifier.repeats
            if times := sum(_repeats(each, choice) for each in repeats) if repeats else 1:
                yield modifier, times


def own_changes(choice: Offering, field: str) -> Iterator[tuple[Modifier, int]]:
    modifiers = choice.entry.modifiers if field in choice.entry.changed_fields else ()
    choice.catalogue.skim(modifiers)
    return applying([m for m in modifiers if m.field == field and not m.affects], choice)


def is_hidden(choice: Offering) -> bool:
    hidden = choice.entry.hidden
    if "hidden" in choice.entry.changed_fields:
        for modifier, _ in own_changes(choice, "hidden"):
            hidden = modifier.value == "true"
    return hidden


def default_amount(choice: Offering) -> int:
    """Give how many of it a new roster starts with."""
    amount: float = choice.entry.default_amount
    for modifier, times in own_changes(choice, "defaultAmount"):
        amount = changed_number(amount, modifier, times)
    return int(amount)


def default_id(group: Offering) -> str:
    """Give the id of the entry that a group starts with, if it names one."""
    changes = own_changes(group, "defaultSelectionEntryId")
    return [group.entry.default_id, *(modifier.value for modifier, _ in changes)][-1]


def points_each(choice: Offering) -> float:
    points = choice.entry.points or 0.0
    if choice.catalogue.point_ids.isdisjoint(choice.entry.changed_fields):
        return points
    choice.catalogue.skim(choice.entry.modifiers)
    costs = [m for m in choice.entry.modifiers if m.field in choice.catalogue.point_ids]
    for modifier, times in applying([each for each in costs if not each.affects], choice):
        points = changed_number(points, modifier, times)
    return points


def matches(choice: Offering, wanted: str) -> bool:
    """Tell whether it is that entry, is in that category, or is of that type."""
    entry = choice.entry
    return wanted in entry.ids or wanted in entry.categories or wanted == entry.kind


def find_scope(choice: Offering, scope: str) -> Offering | None:
    """Find the selection that a scope names, seen from `choice`. The unit stands for its force."""
    if scope == "self":
        return choice
    if scope == "parent":
        return choice.owner or choice
    if scope == "root-entry" or scope in WHOLE_FORCE:
        return [*choice.lineage()][-1]
    wanted = scope.split("-or-")
    return next((each for each in choice.lineage() if any(matches(each, w) for w in wanted)), None)


def _holds(condition: Query | Conditions, choice: Offering) -> bool:
    if isinstance(condition, Query):
        return _answer(condition, choice)
    holding, unasked = 0, len(condition.members)
    for member in condition.members:
        # Counting is slow, so it stops as soon as the rest cannot change the answer.
        if (
            holding + unasked < condition.least
            or condition.least <= holding <= condition.most - unasked
        ):
            break
        holding += _holds(member, choice)
        unasked -= 1
    return condition.least <= holding <= condition.most


def _answer(query: Query, choice: Offering) -> bool:
    choice.catalogue.spend(_COST_OF_A_LOOK)
    if query.kind in ("instanceOf", "notInstanceOf"):
        return _is_instance(query, choice) == (query.kind == "instanceOf")
    if query.kind in ("always", "never"):
        return query.kind == "always"
    return _COMPARISONS[query.kind](_count(query, choice), query.value)


def _is_instance(query: Query, choice: Offering) -> bool:
    if query.scope == "primary-catalogue":
        return query.child == choice.catalogue.id
    if query.scope == "ancestor":
        return any(matches(each, query.child) for each in choice.lineage() if each is not choice)
    if query.scope in ("force", "roster"):
        return False
    scope = find_scope(choice, query.scope)
    return scope is not None and matches(scope, query.child)


def _repeats(query: Query, choice: Offering) -> int:
    if query.value <= 0.001:
        return 0
    steps = _count(query, choice) / query.value
    return int((math.ceil(steps) if query.round_up else math.floor(steps)) * query.repeats)


def _count(query: Query, choice: Offering) -> int:
    scope = find_scope(choice, query.scope) if query.field == "selections" else None
    if scope is None:
        return 0
    choice.army.counts_taken += 1
    whole = query.scope in WHOLE_FORCE
    if whole and query.child in choice.army.switches:
        return 1
    itself = scope.size if matches(scope, query.child) and (whole or scope is choice) else 0
    return min(itself + _count_below(scope, query.child, query.deep or whole), 1_000_000)


def _count_below(scope: Offering, wanted: str, deep: bool) -> int:
    total = 0
    taken = scope.taken
    scope.catalogue.spend(len(taken) * _COST_OF_A_LOOK)
    for each in taken:
        if each.is_group:
            total += each.size if wanted in each.entry.ids else _count_below(each, wanted, deep)
            continue
        if wanted == "any" or matches(each, wanted):
            total += each.number
        if deep:
            total += each.number * _count_below(each, wanted, deep)
    return total


# Limits

NO_LIMIT = 10_000_000


class Bounds(NamedTuple):
    least: int
    most: int
    """This holds for each one of its owner."""
    most_in_unit: int
    """This comes from limits that reach further than its owner."""


_UNBOUNDED = Bounds(0, NO_LIMIT, NO_LIMIT)


def bounds(choice: Offering) -> Bounds:
    if not choice.entry.constraints:
        return _UNBOUNDED
    least, most, most_in_unit = _UNBOUNDED
    owner = choice.owner
    choice.catalogue.spend(len(choice.entry.constraints) / 10)
    for constraint in choice.entry.constraints:
        value = _value(constraint, choice)
        if value < 0 or (constraint.is_minimum and not value):
            continue
        if constraint.scope in WHOLE_FORCE:
            most_in_unit = most_in_unit if constraint.is_minimum else min(most_in_unit, value)
            continue
        is_local = constraint.scope in ("parent", "self")
        scope = owner if is_local else find_scope(choice, constraint.scope)
        if scope is None or owner is None:
            continue
        if constraint.scope == "self" and constraint.is_minimum and choice.entry.kind == "upgrade":
            continue  # It says how many there are if any is taken.
        if constraint.is_minimum:
            sharers = 1 if scope is owner else max(owner.total // scope.total, 1)
            least = max(least, math.ceil(value / sharers))
        elif scope in (owner, choice):
            most = min(most, value)
        else:
            most_in_unit = min(most_in_unit, value)
    return Bounds(min(least, most), most, most_in_unit)


def _value(constraint: Constraint, choice: Offering) -> int:
    value = constraint.value
    if constraint.id in choice.entry.changed_fields:
        for modifier, times in own_changes(choice, constraint.id):
            owner = choice.owner
            if modifier.repeats and owner and owner.entry.kind == "model" and times == owner.number:
                times = 1  # One for each model, counted under the entry for all of them.
            value = changed_number(value, modifier, times)
    return int(value)


def room(offer: Offering, within: Offering | None = None) -> int:
    """Give how many more the offer and its groups can take, up to but not counting `within`."""
    free = NO_LIMIT
    for each in offer.with_groups:
        if each is within:
            break
        _, most, most_in_unit = bounds(each)
        free = min(free, min(most, most_in_unit) - each.size)
    return 0 if is_hidden(offer) else max(free, 0)


def allowance_by_size(choice: Offering) -> tuple[int, int] | None:
    """Give `(1, 10)` if its limit grows by one for every ten of something."""
    limits = {each.id for each in choice.entry.constraints if not each.is_minimum}
    for modifier in choice.entry.modifiers:
        if modifier.field in limits and modifier.kind == "increment" and modifier.repeats:
            repeat = modifier.repeats[0]
            step = int(changed_number(0, modifier, 1) * repeat.repeats)
            if step >= 1 and repeat.value >= 1:
                return step, int(repeat.value)
    return None


def most_ever(choice: Offering) -> int:
    """Give its limit with every condition in its favour, as for a big gun in a full squad."""
    entry = choice.entry
    if entry.most_ever is None:
        limits = [each for each in entry.constraints if not each.is_minimum and each.value >= 0]
        values = {each.id: each.value for each in limits}
        raised: dict[str, float] = {}
        for modifier in entry.modifiers:
            if modifier.field in values and modifier.kind in ("set", "increment"):
                value = changed_number(values[modifier.field], modifier, 1)
                raised[modifier.field] = max(value, raised.get(modifier.field, 0))
        mosts = (max(each.value, raised.get(each.id, 0)) for each in limits)
        entry.most_ever = int(min(mosts, default=NO_LIMIT))
    return entry.most_ever


# What a modifier does to a value

_LARGEST = 1_000_000.0
_LONGEST_TEXT = 2_000
_NUMBER_IN_TEXT = re.compile(r"(?<![A-Za-z\d])-?\d{1,6}")


def changed_number(value: float, modifier: Modifier, times: int) -> float:
    amount = modifier.amount
    match modifier.kind:
        case "set":
            return amount
        case "increment":
            value += amount * times
        case "decrement":
            value -= amount * times
        case "multiply":
            value *= amount
        case "divide" if amount:
            value /= amount
        case "floor":
            return max(value, amount)
        case "ceil":
            return min(value, amount)
    return max(-_LARGEST, min(_LARGEST, value))


def changed_text(text: str, modifier: Modifier, times: int) -> str:
    """Apply a modifier to a name or a cell. Arithmetic works on the number in `3+` or `24"`."""
    if modifier.kind == "set":
        return modifier.value.strip()
    if len(text) + len(modifier.value) > _LONGEST_TEXT:
        return text
    if modifier.kind in ("append", "prepend"):
        parts = [text, modifier.value] if text not in ("", "-") else [modifier.value]
        return modifier.join.join(parts if modifier.kind == "append" else parts[::-1]).strip()
    if modifier.kind == "replace":
        old = modifier.old_text  # With nothing to look for, it only fills an empty cell.
        return text.replace(old, modifier.value) if old else text or modifier.value
    numbers = list(_NUMBER_IN_TEXT.finditer(text))
    if not numbers:
        return text
    found = numbers[-1 if modifier.last_number else 0]
    value = changed_number(int(found[0]), modifier, times)
    return f"{text[: found.start()]}{int(value)}{text[found.end() :]}"
