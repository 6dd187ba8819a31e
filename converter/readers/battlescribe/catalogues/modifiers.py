"""Modifiers and their conditions as the file states them, and what each does to a value."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from converter.readers.battlescribe.documents import Element

_LARGEST = 1_000_000.0
_LONGEST_TEXT = 2_000
_NUMBER = re.compile(r"(?<![A-Za-z\d])-?\d{1,6}")


@dataclass(frozen=True, slots=True)
class Query:
    """A question about the roster: how many `child` are there in `scope`?"""

    kind: str
    value: float
    field: str
    scope: str
    child: str
    deep: bool
    repeats: float
    round_up: bool


@dataclass(frozen=True, slots=True)
class Conditions:
    need_all: bool
    queries: tuple[Query, ...]
    groups: tuple["Conditions", ...]


@dataclass(frozen=True, slots=True)
class Modifier:
    kind: str
    field: str
    value: str
    conditions: tuple[Conditions, ...]
    repeats: tuple[Query, ...]
    scope: str
    affects: str
    """With `scope`, New Recruit's way to change something other than the modifier's owner."""
    old_text: str
    join: str
    last_number: bool


def number(text: str | None, otherwise: float = 0) -> float:
    try:
        value = float(text or "")
    except ValueError:
        return otherwise
    return otherwise if math.isnan(value) else max(-_LARGEST, min(_LARGEST, value))


def read_modifiers(
    holder: Element, outer: tuple[Conditions, ...] = (), repeats: tuple[Query, ...] = ()
) -> Iterator[Modifier]:
    """Those in `<modifiers>` or `<modifierGroups>`. Each takes on the conditions of its groups."""
    for element in holder:
        own, own_repeats = outer, repeats
        if len(element):
            conditions = _conditions(element, need_all=True)
            own += (conditions,) if conditions.queries or conditions.groups else ()
            own_repeats += tuple(map(_query, _members(element, "repeats")))
        if element.tag == "modifier":
            get = element.get
            yield Modifier(
                get("type", ""), get("field", ""), get("value", ""), own, own_repeats,
                get("scope", ""), get("affects", ""), get("arg", ""), get("join", " "),
                get("position") == "-1",
            )  # fmt: skip
        else:
            for inner in element.iterchildren("modifiers", "modifierGroups"):
                yield from read_modifiers(inner, own, own_repeats)


def _members(element: Element, tag: str) -> list[Element]:
    return [member for holder in element.iterchildren(tag) for member in holder]


def _conditions(element: Element, need_all: bool) -> Conditions:
    # A local group asks about other copies of the unit. A unit alone has none, and so counts 0.
    queries = _members(element, "conditions") + _members(element, "localConditionGroups")
    groups = _members(element, "conditionGroups")
    return Conditions(
        need_all,
        tuple(map(_query, queries)),
        tuple(_conditions(each, each.get("type") != "or") for each in groups),
    )


def _query(element: Element) -> Query:
    get = element.get
    return Query(
        get("type", ""), number(get("value")), get("field", "selections"), get("scope", "parent"),
        get("childId", ""), get("includeChildSelections") == "true", number(get("repeats"), 1),
        get("roundUp") == "true",
    )  # fmt: skip


def changed_number(value: float, modifier: Modifier, times: int) -> float:
    amount = number(modifier.value)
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
    """A name or a cell after the modifier. Arithmetic works on the number in `3+` or `24"`."""
    if modifier.kind == "set":
        return modifier.value.strip()
    if len(text) + len(modifier.value) > _LONGEST_TEXT:
        return text
    if modifier.kind in ("append", "prepend"):
        parts = [text, modifier.value] if text not in ("", "-") else [modifier.value]
        return modifier.join.join(parts if modifier.kind == "append" else parts[::-1]).strip()
    if modifier.kind == "replace":
        return text.replace(modifier.old_text, modifier.value) if modifier.old_text else text
    numbers = list(_NUMBER.finditer(text))
    if not numbers:
        return text
    found = numbers[-1 if modifier.last_number else 0]
    value = changed_number(int(found[0]), modifier, times)
    return f"{text[: found.start()]}{int(value)}{text[found.end() :]}"
