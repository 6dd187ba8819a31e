"""How few and how many of a choice the catalogue allows, as the unit now stands."""

import math
from typing import NamedTuple

from converter.readers.battlescribe.catalogues.choices import Choice
from converter.readers.battlescribe.catalogues.conditions import (
    WHOLE_FORCE,
    find_scope,
    is_hidden,
    own_changes,
)
from converter.readers.battlescribe.catalogues.entries import Constraint
from converter.readers.battlescribe.catalogues.modifiers import changed_number

NO_LIMIT = 10_000_000


class Bounds(NamedTuple):
    least: int
    most: int
    """For each one of its owner."""
    most_in_unit: int
    """From limits that reach further than its owner."""


_UNBOUNDED = Bounds(0, NO_LIMIT, NO_LIMIT)


def bounds(choice: Choice) -> Bounds:
    if not choice.entry.constraints:
        return _UNBOUNDED
    least, most, most_in_unit = _UNBOUNDED
    owner = choice.owner
    choice.index.spend(len(choice.entry.constraints) / 10)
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


def _value(constraint: Constraint, choice: Choice) -> int:
    value = constraint.value
    if constraint.id in choice.entry.changed_fields:
        for modifier, times in own_changes(choice, constraint.id):
            owner = choice.owner
            if modifier.repeats and owner and owner.entry.kind == "model" and times == owner.number:
                times = 1  # One for each model, counted under the entry for all of them.
            value = changed_number(value, modifier, times)
    return int(value)


def room(offer: Choice, within: Choice | None = None) -> int:
    """How many more the offer and its groups can take, up to but not counting `within`."""
    free = NO_LIMIT
    for each in (offer, *offer.groups()):
        if each is within:
            break
        _, most, most_in_unit = bounds(each)
        free = min(free, min(most, most_in_unit) - each.size)
    return 0 if is_hidden(offer) else max(free, 0)


def allowance_by_size(choice: Choice) -> tuple[int, int] | None:
    """`(1, 10)` if its limit grows by one for every ten of something."""
    limits = {each.id for each in choice.entry.constraints if not each.is_minimum}
    for modifier in choice.entry.modifiers:
        if modifier.field in limits and modifier.kind == "increment" and modifier.repeats:
            repeat = modifier.repeats[0]
            step = int(changed_number(0, modifier, 1) * repeat.repeats)
            if step >= 1 and repeat.value >= 1:
                return step, int(repeat.value)
    return None


def most_ever(choice: Choice) -> int:
    """Its limit with every condition in its favour, as for a heavy weapon in a full squad."""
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
