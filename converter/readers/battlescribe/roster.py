"""The `<selection>` elements of a roster are read here, in any format version."""

import math
from collections.abc import Iterator

from converter.common.diagnostics import Diagnostic, Span, warning
from converter.readers.battlescribe.documents import (
    Element,
    inside,
    is_points,
    line_of,
    number,
    read_profile,
)
from converter.syntax.selections import Roster, Selection
from converter.syntax.source import Source


def read_roster(root: Element, source: Source) -> Roster:
    tops = list(_top_selections(root))
    places = {element.get("id"): place for place, (element, _) in enumerate(tops)}
    # New Recruit ties a leader to a unit by an association that holds the unit's id.
    leaders = [
        (place, places[target])
        for place, (element, _) in enumerate(tops)
        for association in inside(element, "associations")
        if (target := association.get("to", "")) in places
    ]
    return Roster(
        name=root.get("name", ""),
        span=source.span,
        game=root.get("gameSystemName", ""),
        selections=[_selection(element, role) for element, role in tops],
        leaders=leaders,
        faction=next((each.get("catalogueName", "") for each in root.iter("force")), ""),
        diagnostics=list(_bad_numbers(root, source)),
    )


def _top_selections(root: Element) -> Iterator[tuple[Element, str | None]]:
    for force in root.iter("force"):
        yield from ((each, None) for each in inside(force, "selections"))
        # Format 1 files keep the selections inside their category.
        for category in inside(force, "categories"):
            yield from ((each, category.get("name")) for each in inside(category, "selections"))


def _selection(element: Element, role: str | None = None) -> Selection:
    categories = inside(element, "categories")
    primary = (each.get("name") for each in categories if each.get("primary") == "true")
    costs = (each for each in inside(element, "costs") if is_points(each.get("name", "")))
    kind = element.get("type", "").lower()
    return Selection(
        name=element.get("name", ""),
        kind="unit" if kind == "unit" else "model" if kind == "model" else "upgrade",
        number=int(number(element.get("number"), 1)),
        profiles=tuple(map(read_profile, _shown(element, "profiles"))),
        rules=tuple(each.get("name", "") for each in _shown(element, "rules")),
        categories=tuple(each.get("name", "") for each in categories),
        primary_category=next(primary, role),
        points=number(next((each.get("value") for each in costs), element.get("points"))),
        children=tuple(map(_selection, inside(element, "selections"))),
        group=element.get("group") or ("" if element.get("entryGroupId") else None),
        custom_name=" ".join(element.get("customName", "").split()) or None,
        line=line_of(element),
    )


def _shown(element: Element, holder: str) -> Iterator[Element]:
    return (each for each in inside(element, holder) if each.get("hidden") != "true")


def _bad_numbers(root: Element, source: Source) -> Iterator[Diagnostic]:
    for element in root.iter("selection"):
        text = element.get("number", "1")
        if not number(text, math.nan).is_integer():
            name, taken = element.get("name", "")[:100], int(number(text, 1))
            message = f"{name} is numbered '{text[:20]}', which is no whole number: {taken} is used"
            span = Span(file=source.name, line=line_of(element))
            yield warning("bad-number", message, span, "set its number in the list builder")
