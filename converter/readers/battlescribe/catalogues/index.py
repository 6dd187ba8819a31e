"""A catalogue, its game system and its linked catalogues as one set of entries, found by id."""

import math
from collections.abc import Iterator, Sequence, Sized
from dataclasses import replace

from converter.common.diagnostics import Span
from converter.common.limits import LINK_EXPANSION, NESTING
from converter.common.names import fold
from converter.readers.battlescribe.catalogues.entries import Constraint, Entry, Information, Kind
from converter.readers.battlescribe.catalogues.linked import Document
from converter.readers.battlescribe.catalogues.modifiers import Modifier, number, read_modifiers
from converter.readers.battlescribe.documents import Element, line_of, read_profile
from converter.syntax.headings import table_kind

ENTRY_LISTS = ("selectionEntries", "selectionEntryGroups", "entryLinks")
_ENTRIES = ("selectionEntry", "selectionEntryGroup", "entryLink")
_INFORMATION = ("profile", "rule", "infoGroup")
_INFORMATION_LISTS = ("profiles", "rules", "infoLinks", "infoGroups")
_NAMED = ("categoryEntry", "profileType", "characteristicType", "costType")
SHORT_LIST = 25
_KINDS: dict[str | None, Kind] = {"unit": "unit", "model": "model"}
_POINTS = frozenset({"pts", "pt", "points", "point", "puntos", "punkte", "pkt"})


class Index:
    def __init__(self, documents: Sequence[Document]) -> None:
        self.document = documents[0]
        self._files = {each.root: each.name for each in documents}
        self._targets: dict[str | None, Element] = {}
        self.names: dict[str | None, str] = {}
        """Of categories, profile types, columns and kinds of cost."""
        for document in reversed(documents):
            for element in document.root.iter(*_ENTRIES, *_INFORMATION):
                self._targets[element.get("id")] = element
            for element in document.root.iter(*_NAMED):
                self.names[element.get("id")] = element.get("name", "").strip()
        self._targets.pop(None, None)
        self.point_ids = {"points", *(i for i, name in self.names.items() if fold(name) in _POINTS)}
        self._entries: dict[Element, Entry | None] = {}
        self._information: dict[Element, tuple[Information, ...]] = {}
        self._reached = 0.0
        self.bad_limits: list[Element] = []
        """Entries with a minimum or maximum that is no number."""
        self.cycles: list[Element] = []
        """Entries and links that lead back to themselves."""
        self._following: set[Element] = set()
        self.counts_taken = 0
        """How often a condition has counted what is chosen."""

    def span(self, element: Element) -> Span:
        return Span(file=self._files[element.getroottree().getroot()], line=line_of(element))

    def spend(self, entries: float) -> None:
        """Count work against the limit, as links can multiply a small file without end."""
        self._reached += entries
        if self._reached > LINK_EXPANSION.most:
            LINK_EXPANSION.check(int(self._reached) + 1, Span(file=self.document.name))

    def skim(self, things: Sized) -> None:
        """Count a pass over a list, which is cheap until it is done for each of its members."""
        if len(things) > SHORT_LIST:
            self.spend(len(things) / SHORT_LIST)

    def check_depth(self, depth: int) -> None:
        if depth > NESTING.most:
            NESTING.check(depth, Span(file=self.document.name))

    def entry(self, element: Element, depth: int = 0) -> Entry | None:
        """None for a link that leads nowhere."""
        if element in self._following:
            self.cycles.append(element)
        if element not in self._entries:
            self.check_depth(depth)
            self._entries[element] = None  # A link to itself ends here.
            entry: Entry | None = self._read_entry(element)
            if entry and element.tag == "entryLink":
                target = self._targets.get(element.get("targetId"))
                is_entry = target is not None and target.tag in _ENTRIES
                self._following.add(element)
                found = self.entry(target, depth + 1) if target is not None and is_entry else None
                self._following.remove(element)
                entry = found.through(entry) if found else None
                self.skim((*entry.modifiers, *entry.information, *entry.offered) if entry else ())
            self._entries[element] = entry
        return self._entries[element]

    def name_of(self, entry_id: str) -> str:
        element = self._targets.get(entry_id)
        entry = self.entry(element) if element is not None and element.tag in _ENTRIES else None
        return entry.name if entry else ""

    def members(self, entry: Entry) -> Sequence[Entry]:
        if entry.members is None:
            entry.members = [found for each in entry.offered if (found := self.entry(each))]
        return entry.members

    def information(self, element: Element, depth: int = 0) -> tuple[Information, ...]:
        """The profiles and rules in a profile, a rule, a group of them or a link to one."""
        if element not in self._information:
            self.check_depth(depth)
            self._information[element] = ()
            self._information[element] = tuple(self._read_information(element, depth))
        return self._information[element]

    def _read_information(self, element: Element, depth: int) -> Iterator[Information]:
        hidden = element.get("hidden") == "true"
        modifiers = _modifiers(element)
        if element.tag == "rule":
            yield Information(element.get("name", "").strip(), hidden, modifiers)
        elif element.tag == "profile":
            yield self._read_profile(element, hidden, modifiers)
        else:
            inner = [each for part in element.iterchildren(*_INFORMATION_LISTS) for each in part]
            target = self._targets.get(element.get("targetId"))
            if target is not None and target.tag in _INFORMATION:
                inner.insert(0, target)
            if element.tag == "infoGroup":
                modifiers = tuple(each for each in modifiers if each.field != "name")
            for source in inner:
                found = self.information(source, depth + 1)
                self.spend(len(found))
                for each in found:
                    if hidden or modifiers:
                        changes = each.modifiers + modifiers
                        each = replace(each, hidden=each.hidden or hidden, modifiers=changes)
                    yield each

    def _read_profile(
        self, element: Element, hidden: bool, modifiers: tuple[Modifier, ...]
    ) -> Information:
        profile = read_profile(element)
        columns = tuple(
            cell.get("typeId")
            or cell.get("characteristicTypeId")
            or cell.get("characteristicId", "")
            for cell in element.iterfind("characteristics/characteristic")
        )
        cells = tuple(
            (heading or self.names.get(column, ""), text)
            for column, (heading, text) in zip(columns, profile.cells, strict=True)
        )
        type_id = element.get("typeId") or element.get("profileTypeId")
        type_name = profile.type_name or self.names.get(type_id, "")
        profile = replace(profile, type_name=type_name, cells=cells)
        table = table_kind(tuple(heading for heading, _ in cells))
        return Information(profile.name, hidden, modifiers, profile, table, columns, element)

    def _read_entry(self, element: Element) -> Entry:
        parts: dict[object, list[Element]] = {}
        for part in element:
            if len(part):
                parts.setdefault(part.tag, []).extend(part)
        get = element.get
        amount = get("defaultAmount")
        has_modifiers = "modifiers" in parts or "modifierGroups" in parts
        links = parts.get("categoryLinks", ())
        for link in links:
            self.names.setdefault(link.get("targetId"), link.get("name", "").strip())
        old_style = [each for each in [get("categoryEntryId")] if each and each in self.names]
        primary = [each.get("targetId", "") for each in links if each.get("primary") == "true"]
        offered = [each for tag in ENTRY_LISTS for each in parts.get(tag, ())]
        return Entry(
            name=get("name", "").strip(),
            kind="group" if element.tag == _ENTRIES[1] else _KINDS.get(get("type"), "upgrade"),
            definition=element,
            ids=frozenset([get("id", "")]),
            hidden=get("hidden") == "true",
            default_id=get("defaultSelectionEntryId", ""),
            default_amount=int(sum(map(number, amount.split(",")))) if amount else 0,
            points=self._points(parts.get("costs", ())),
            categories=(*old_style, *(each.get("targetId", "") for each in links)),
            primary_category=next(iter(primary + old_style), None),
            constraints=tuple(self._constraints(parts.get("constraints", ()), element)),
            modifiers=_modifiers(element) if has_modifiers else (),
            information=tuple(
                each
                for tag in _INFORMATION_LISTS
                for source in parts.get(tag, ())
                for each in self.information(source)
            ),
            offered=tuple(sorted(offered, key=lambda each: number(each.get("sortIndex"), 1000))),
        )

    def _constraints(self, elements: Sequence[Element], entry: Element) -> Iterator[Constraint]:
        for each in elements:
            get = each.get
            if get("field", "selections") != "selections" or get("percentValue") == "true":
                continue
            if math.isnan(value := number(get("value"), math.nan)):
                self.bad_limits.append(entry)
            else:
                yield Constraint(get("id", ""), get("type") == "min", get("scope", "parent"), value)

    def _points(self, costs: Sequence[Element]) -> float | None:
        for cost in costs:
            kind = cost.get("typeId") or cost.get("costTypeId")
            if kind in self.point_ids or fold(cost.get("name", "")) in _POINTS:
                self.point_ids.add(kind or "points")
                return number(cost.get("value"))
        return None


def _modifiers(element: Element) -> tuple[Modifier, ...]:
    holders = element.iterchildren("modifiers", "modifierGroups")
    return tuple(each for holder in holders if len(holder) for each in read_modifiers(holder))
