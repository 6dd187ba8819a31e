"""Any BattleScribe or New Recruit file is read from here: XML, JSON, or an HTML export."""

import math
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from converter.common.diagnostics import Diagnostic, InputError, Span, error, warning
from converter.common.garbage import no_collection
from converter.readers.battlescribe.documents import (
    Element,
    head_of,
    inside,
    is_points,
    kind_of,
    line_of,
    load,
    number,
    read_profile,
    unpack,
)
from converter.syntax.catalogue import Catalogue
from converter.syntax.selections import Roster, Selection
from converter.syntax.source import Shelf, Source
from converter.syntax.tree import Document

_HTML = re.compile(rb"<(?:!doctype\s+html|html|body)\b", re.IGNORECASE)


def read_battlescribe(source: Source, shelf: Shelf) -> Document:
    """Read a file, or each roster and catalogue in an archive. Links are followed on the shelf."""
    wanted = members = unpack(source)
    if len(members) != 1:
        kinds = [(each, kind) for each in members if (kind := kind_of(each))]
        members = [each for each, _ in kinds]
        # A game system is there for the others to draw on.
        wanted = [each for each, kind in kinds if kind != "gameSystem"] or members
    if not wanted:
        message = "the archive holds no roster, catalogue or game system"
        raise InputError(error("unknown-format", message, source.span))

    def neighbours(own: Source) -> Iterator[Source]:
        """Offer the files of an archive before those beside the archive."""
        return chain((each for each in members if each is not own), shelf.neighbours(source))

    return Document(source.name, selections=(_read_file(e, neighbours(e)) for e in wanted))


@no_collection()
def _read_file(source: Source, neighbours: Iterable[Source]) -> Roster | Catalogue | Diagnostic:
    # The export's reader and the catalogue's are imported only when needed, to start quickly.
    try:
        if _HTML.search(head_of(source)[:2048]):
            from converter.readers.battlescribe.html_export import read_export

            return read_export(source)
        if (root := load(source)).tag == "roster":
            return read_roster(root, source)
        if root.tag in ("catalogue", "gameSystem"):
            from converter.readers.battlescribe.index import Index

            return Index(root, source, neighbours)
    except InputError as problem:
        return problem.diagnostic
    message = "this XML is no BattleScribe roster, catalogue or game system"
    return error("unknown-format", message, source.span)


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
