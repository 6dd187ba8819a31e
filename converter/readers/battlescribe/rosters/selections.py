"""The `<selection>` elements of a roster, in any format version."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from converter.readers.battlescribe.documents import Element, line_of, read_profile
from converter.readers.battlescribe.selection import Selection

_POINTS = re.compile(r"\s*(?:pts?|points?|point\(s\)|puntos|ptos)\s*", re.IGNORECASE)
_HUGE = 1e9


@dataclass(frozen=True, slots=True)
class Roster:
    name: str
    game: str
    selections: Sequence[Selection]
    """Those of every detachment, in the order of the file."""
    leaders: Sequence[tuple[int, int]] = ()
    """The places among `selections` of entries that are tied to each other."""


def read_selections(root: Element) -> Roster:
    tops = list(_top_selections(root))
    places = {element.get("id"): place for place, (element, _) in enumerate(tops)}
    # New Recruit ties a leader to a unit by an association that holds the unit's id.
    leaders = [
        (place, places[target])
        for place, (element, _) in enumerate(tops)
        for association in element.iterfind("associations/association")
        if (target := association.get("to", "")) in places
    ]
    selections = [selection for _, selection in tops]
    return Roster(root.get("name", ""), root.get("gameSystemName", ""), selections, leaders)


def _top_selections(root: Element) -> Iterator[tuple[Element, Selection]]:
    for force in root.iter("force"):
        for element in force.iterfind("selections/selection"):
            yield element, _selection(element)
        # Format 1 files keep the selections inside their category.
        for category in force.iterfind("categories/category"):
            for element in category.iterfind("selections/selection"):
                yield element, _selection(element, category.get("name"))


def _selection(element: Element, role: str | None = None) -> Selection:
    categories = element.findall("categories/category")
    primary = (each.get("name") for each in categories if each.get("primary") == "true")
    costs = (c for c in element.iterfind("costs/cost") if _POINTS.fullmatch(c.get("name", "")))
    kind = element.get("type", "").lower()
    return Selection(
        name=element.get("name", ""),
        kind="unit" if kind == "unit" else "model" if kind == "model" else "upgrade",
        number=int(_number(element.get("number"), 1)),
        profiles=tuple(map(read_profile, _shown(element, "profiles/profile"))),
        rules=tuple(each.get("name", "") for each in _shown(element, "rules/rule")),
        categories=tuple(each.get("name", "") for each in categories),
        primary_category=next(primary, role),
        points=_number(next((c.get("value") for c in costs), element.get("points")), 0),
        children=tuple(map(_selection, element.iterfind("selections/selection"))),
        group=element.get("group") or ("" if element.get("entryGroupId") else None),
        custom_name=" ".join(element.get("customName", "").split()) or None,
        line=line_of(element),
    )


def _shown(element: Element, path: str) -> Iterator[Element]:
    return (each for each in element.iterfind(path) if each.get("hidden") != "true")


def _number(text: str | None, default: float) -> float:
    try:
        number = float((text or "").replace(",", "."))
    except ValueError:
        return default
    return default if math.isnan(number) else max(min(number, _HUGE), -_HUGE)
