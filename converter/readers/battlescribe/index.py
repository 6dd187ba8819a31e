"""The elements of a catalogue and of the files that it draws on are read here, each on demand."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import cast

from converter.common.diagnostics import CommandHint, Diagnostic, Skipped, Span, warning
from converter.common.limits import UNITS
from converter.common.names import some_of
from converter.readers.battlescribe.documents import (
    Element,
    inside,
    is_points,
    line_of,
    number,
    read_profile,
)
from converter.readers.battlescribe.links import gather, stand_ins
from converter.syntax.catalogue import (
    WHOLE_FORCE,
    Catalogue,
    CatalogueEntry,
    Conditions,
    Constraint,
    Definition,
    EntryKind,
    Import,
    Information,
    Modifier,
    Query,
)
from converter.syntax.labels import tidy
from converter.syntax.selections import RawProfile
from converter.syntax.source import Source

_ENTRIES = ("selectionEntry", "selectionEntryGroup", "entryLink")
_ENTRY_LISTS = ("selectionEntries", "selectionEntryGroups", "entryLinks")
_INFORMATION = ("profile", "rule", "infoGroup")
_INFORMATION_LISTS = ("profiles", "rules", "infoLinks", "infoGroups")
_NAMED = ("categoryEntry", "profileType", "characteristicType", "costType")
_KINDS: dict[str | None, EntryKind] = {"unit": "unit", "model": "model"}
_MOST_NAMED = 5
_LARGEST = 1e6

_CHANGES = (
    *("set", "append", "prepend", "replace", "add", "remove", "set-primary", "unset-primary"),
    *("increment", "decrement", "multiply", "divide", "floor", "ceil"),
)
_FIELDS = (
    *("name", "hidden", "category", "points", "add-info"),
    *("defaultAmount", "defaultSelectionEntryId", "minSelections", "maxSelections", "maxInRoster"),
)
# These are texts for the list builder, and limits on the whole army. No card shows them.
_IDLE_FIELDS = (
    *("annotation", "description", "comment", "readme", "page", "error", "warning", "info"),
    *("minInForce", "maxInForce", "minInRoster", "minPoints", "maxPoints"),
)
_QUESTIONS = (
    *("equalTo", "notEqualTo", "atLeast", "atMost", "greaterThan", "lessThan"),
    *("instanceOf", "notInstanceOf", "always", "never"),
)


class _NotUnderstoodError(Exception):
    """The message names a kind of modifier or condition."""


class Index(Catalogue):
    """The index finds elements by id, and reads each of them once."""

    def __init__(self, root: Element, source: Source, neighbours: Iterable[Source]) -> None:
        self._files, self._missing = gather(root, source, neighbours)
        systems = (each.root for each in self._files if each.root.tag == "gameSystem")
        super().__init__(
            name=root.get("name", ""),
            span=source.span,
            id=root.get("id", ""),
            game=next((each.get("name", "") for each in systems), ""),
            is_library=root.get("library") == "true",
            files=tuple(dict.fromkeys(each.path for each in self._files if each.path)),
        )
        self._root = root
        self._targets: dict[str | None, Element] = {}
        self._homes: dict[Element, str] = {}
        self._shared = {e for f in self._files for e in inside(f.root, "sharedSelectionEntries")}
        for file in reversed(self._files):
            self._enter(file.root, file.name)
        self._lost = list(self._lost_links())
        self._enter(stand_ins(self._lost, source.name).root, source.name)
        self.point_ids |= {"points", *(i for i, name in self.names.items() if is_points(name))}
        self._entries: dict[Element, CatalogueEntry | None] = {}
        self._information: dict[Element, tuple[Information, ...]] = {}
        self._following: set[Element] = set()
        self._bad_limits: list[Definition] = []
        self._unknown: dict[str, list[Definition]] = defaultdict(list)

    def _enter(self, root: Element, file: str) -> None:
        with_ids = frozenset((*_ENTRIES, *_INFORMATION))
        for element in root.iter():
            if (tag := element.tag) in with_ids:
                self._targets[element.get("id")] = element
                self._homes[element] = file
            elif tag == "infoLink":
                self._homes[element] = file
            elif tag in _NAMED:
                self.names[element.get("id")] = element.get("name", "").strip()
        self._targets.pop(None, None)

    def _lost_links(self) -> Iterator[Element]:
        for file in self._files:
            # A lost unit is named among the entries not converted: a name alone makes no card.
            listed = set(inside(file.root, "entryLinks"))
            for link in file.root.iter():
                is_link = link.tag in ("entryLink", "infoLink") and link not in listed
                if is_link and link.get("targetId") not in self._targets:
                    yield link

    def _place(self, element: Element) -> Definition:
        name = element.get("name") or element.get("id", "")
        file = self._homes.get(element, self.span.file)
        return Definition(name, file, line_of(element), element in self._shared)

    # What a catalogue gives

    def listed(self) -> Iterator[CatalogueEntry | Skipped]:
        elements = inside(self._root, *_ENTRY_LISTS)
        UNITS.check(len(elements), self.span)
        for element in elements:
            cycles = len(self.cycles)
            if entry := self._entry(element):
                yield entry
                continue
            name = element.get("name") or f"link to {element.get('targetId')}"
            reason = "it is defined in a file that was not found"
            if len(self.cycles) > cycles:
                reason = "its links lead in a circle"
            yield Skipped(name=name, reason=reason, span=self._place(element).span)

    def imports(self) -> Iterator[Import]:
        for file in (each for each in self._files[1:] if each.offers_units):
            root = file.root
            offered = [e for e in inside(root, *_ENTRY_LISTS) if e.get("import") != "false"]
            span, is_library = (
                Span(file=file.name, line=line_of(root)),
                root.get("library") == "true",
            )
            yield Import(root.get("name", ""), span, is_library, self._read_all(offered))

    def shared(self) -> Iterator[CatalogueEntry]:
        return iter(self._read_all(inside(self._root, "sharedSelectionEntries")))

    def members(self, entry: CatalogueEntry) -> Sequence[CatalogueEntry]:
        if entry.members is None:
            entry.members = self._read_all(cast("Iterable[Element]", entry.offered))
        return entry.members

    def entry_with_id(self, wanted: str) -> CatalogueEntry | None:
        target = self._target(wanted, _ENTRIES)
        return None if target is None else self._entry(target)

    def information_with_id(self, wanted: str) -> Sequence[Information]:
        target = self._target(wanted, _INFORMATION)
        return () if target is None else self._held(target)

    def profiles(self) -> Iterator[RawProfile]:
        elements = (each for file in self._files for each in file.root.iter("profile"))
        return (
            each.profile for element in elements for each in self._held(element) if each.profile
        )

    def weapon_families(self) -> Iterator[list[RawProfile]]:
        def weapons(elements: Iterable[Element]) -> list[RawProfile]:
            held = (each for element in elements for each in self._held(element))
            return [each.profile for each in held if each.profile and each.table == "weapon"]

        own = [weapons(self._root.iterfind("sharedProfiles/*"))]
        own += map(weapons, self._root.iter("profiles"))
        known = {id(each) for family in own for each in family}
        linked = {id(each): each for each in weapons(self._root.iter("infoLink"))}
        return filter(None, (*own, [each for key, each in linked.items() if key not in known]))

    def times_offered(self, name: str) -> int:
        return self._offered_names[name.casefold()]

    @cached_property
    def _offered_names(self) -> Counter[str]:
        tags = ("selectionEntry", "entryLink", "infoLink")
        return Counter(e.get("name", "").casefold() for tag in tags for e in self._root.iter(tag))

    def faults(self) -> list[Diagnostic]:
        found = []

        def report(code: str, message: str, places: Sequence[Definition], hint: str) -> None:
            if places:
                names = some_of((tidy(each.name) for each in places), _MOST_NAMED)
                found.append(warning(code, message.replace("{}", names, 1), places[0].span, hint))

        if self._missing:
            message = f"cannot find {', '.join(self._missing)}, so units or weapons may be missing"
            hint: str = CommandHint(
                "put the missing files in the same folder as this one",
                "drop the missing files on this page",
            )
            found.append(warning("missing-catalogue", message, self.span, hint))
        else:
            message = "links to {} lead nowhere, so only their names were used"
            hint = "the catalogue may be for another revision of its game system; check those cards"
            report("broken-link", message, list(map(self._place, self._lost)), hint)
        hint = "check the size and wargear on the cards that have it"
        message = "a minimum or maximum of {} is not a number, and was left out"
        report("bad-number", message, self._bad_limits, hint)
        message = "links lead in a circle through {}, and were followed once"
        report("link-cycle", message, self.cycles, hint)
        for what, places in list(self._unknown.items())[:20]:
            message = f"a modifier of {{}} was left out, because {what} is not understood"
            report("unknown-modifier", message, places, "check the cards that have it")
        return found

    # Entries

    def _target(self, wanted: str | None, tags: Sequence[str]) -> Element | None:
        target = self._targets.get(wanted)
        return target if target is not None and target.tag in tags else None

    def _read_all(self, elements: Iterable[Element]) -> list[CatalogueEntry]:
        return [entry for each in elements if (entry := self._entry(each))]

    def _entry(self, element: Element, depth: int = 0) -> CatalogueEntry | None:
        """Give an entry, or a link joined to its target. A link that leads nowhere gives none."""
        if element in self._following:
            self.cycles.append(self._place(element))
        if element not in self._entries:
            self.check_depth(depth)
            self._entries[element] = None  # A link to itself ends here.
            entry: CatalogueEntry | None = self._read_entry(element)
            if entry and element.tag == "entryLink":
                target = self._target(element.get("targetId"), _ENTRIES)
                self._following.add(element)
                found = None if target is None else self._entry(target, depth + 1)
                self._following.remove(element)
                entry = found.through(entry) if found else None
                self.skim((*entry.modifiers, *entry.information, *entry.offered) if entry else ())
            self._entries[element] = entry
        return self._entries[element]

    def _read_entry(self, element: Element) -> CatalogueEntry:
        parts: dict[str, list[Element]] = defaultdict(list)
        for part in filter(len, element):
            parts[part.tag] += part
        get, place, links = element.get, self._place(element), parts["categoryLinks"]
        rules = [f"{e.get('name')}: {e.findtext('description') or ''}" for e in parts["rules"]]
        place.prose = (element.findtext("comment") or "", *rules)
        for link in links:
            self.names.setdefault(link.get("targetId"), link.get("name", "").strip())
        old_style = [each for each in [get("categoryEntryId")] if each and each in self.names]
        primary = [each.get("targetId", "") for each in links if each.get("primary") == "true"]
        offered = [each for tag in _ENTRY_LISTS for each in parts.get(tag, ())]
        held = [each for tag in _INFORMATION_LISTS for each in parts.get(tag, ())]
        if len(offered) > 1:
            offered.sort(key=lambda each: _number(each.get("sortIndex"), 1000))
        amounts, is_changed = get("defaultAmount"), parts["modifiers"] or parts["modifierGroups"]
        return CatalogueEntry(
            name=get("name", "").strip(),
            kind="group" if element.tag == _ENTRIES[1] else _KINDS.get(get("type"), "upgrade"),
            definition=place,
            ids=frozenset([get("id", "")]),
            hidden=get("hidden") == "true",
            default_id=get("defaultSelectionEntryId", ""),
            default_amount=int(sum(map(_number, amounts.split(",")))) if amounts else 0,
            points=self._points(parts["costs"]),
            categories=(*old_style, *(each.get("targetId", "") for each in links)),
            primary_category=next(iter(primary + old_style), None),
            constraints=tuple(self._constraints(parts["constraints"], place)),
            modifiers=self._modifiers(element) if is_changed else (),
            information=tuple([each for source in held for each in self._held(source)]),
            offered=tuple(offered),
        )

    def _constraints(self, elements: Sequence[Element], place: Definition) -> Iterator[Constraint]:
        for each in elements:
            get = each.get
            if get("field", "selections") != "selections" or get("percentValue") == "true":
                continue
            if math.isnan(value := _number(get("value"), math.nan)):
                self._bad_limits.append(place)
            else:
                yield Constraint(get("id", ""), get("type") == "min", get("scope", "parent"), value)

    def _points(self, costs: Sequence[Element]) -> float | None:
        for cost in costs:
            kind = cost.get("typeId") or cost.get("costTypeId")
            if kind in self.point_ids or is_points(cost.get("name", "")):
                self.point_ids.add(kind or "points")
                return _number(cost.get("value"))
        return None

    # Profiles and rules

    def _held(self, element: Element, depth: int = 0) -> tuple[Information, ...]:
        """Give the profiles and rules in a profile, a rule, a group of them or a link to one."""
        if element not in self._information:
            self.check_depth(depth)
            self._information[element] = ()
            self._information[element] = tuple(self._read_information(element, depth))
        return self._information[element]

    def _read_information(self, element: Element, depth: int) -> Iterator[Information]:
        hidden = element.get("hidden") == "true"
        modifiers = self._modifiers(element)
        if element.tag == "rule":
            yield Information(element.get("name", "").strip(), hidden, modifiers)
        elif element.tag == "profile":
            profile, columns = self._read_profile(element)
            yield Information(profile.name, hidden, modifiers, profile, profile.table, columns)
        else:
            inner = inside(element, *_INFORMATION_LISTS)
            if (target := self._target(element.get("targetId"), _INFORMATION)) is not None:
                inner.insert(0, target)
            if element.tag == "infoGroup":
                modifiers = tuple(each for each in modifiers if each.field != "name")
            for source in inner:
                found = self._held(source, depth + 1)
                self.spend(len(found))
                for each in found:
                    if hidden or modifiers:
                        changes = each.modifiers + modifiers
                        each = each._replace(hidden=each.hidden or hidden, modifiers=changes)
                    yield each

    def _read_profile(self, element: Element) -> tuple[RawProfile, tuple[str, ...]]:
        """Give a profile and the ids of its columns. Headings that it lacks are found by id."""
        profile = read_profile(element)
        columns = tuple(map(_column_id, inside(element, "characteristics")))
        if profile.type_name and all(heading for heading, _ in profile.cells):
            return profile, columns
        cells = tuple(
            (heading or self.names.get(column, ""), text)
            for column, (heading, text) in zip(columns, profile.cells, strict=True)
        )
        type_id = element.get("typeId") or element.get("profileTypeId")
        type_name = profile.type_name or self.names.get(type_id, "")
        return replace(profile, type_name=type_name, cells=cells), columns

    # Modifiers and conditions

    def _modifiers(self, owner: Element) -> tuple[Modifier, ...]:
        return tuple(self._modifiers_in(owner, owner, (), ())) if len(owner) else ()

    def _modifiers_in(
        self,
        holder: Element,
        owner: Element,
        conditions: tuple[Query | Conditions, ...],
        repeats: tuple[Query, ...],
    ) -> Iterator[Modifier]:
        """Give each modifier with the conditions of its groups. One not understood is left out."""
        for element in inside(holder, "modifiers", "modifierGroups"):
            get = element.get
            if get("field") in _IDLE_FIELDS:
                continue
            try:
                own = (*conditions, *self._conditions(element))
                times = (*repeats, *map(self._query, inside(element, "repeats")))
                if element.tag != "modifier":
                    yield from self._modifiers_in(element, owner, own, times)
                    continue
                self._check_change(kind := get("type", ""), field := get("field", ""))
                self.skim(own)
                yield Modifier(
                    kind, field, get("value", ""), _number(get("value")), own, times,
                    get("scope", ""), get("affects", ""), get("arg", ""), get("join", " "),
                    get("position") == "-1",
                )  # fmt: skip
            except _NotUnderstoodError as problem:
                self._unknown[str(problem)].append(self._place(owner))

    def _check_change(self, kind: str, field: str) -> None:
        if kind not in _CHANGES:
            raise _NotUnderstoodError(f"the change '{kind[:40]}'")
        # An id has digits in it, and one that names nothing is idle in the list builders too.
        if field.replace("-", "").isalpha() and field not in _FIELDS and field not in self._ids:
            raise _NotUnderstoodError(f"the field '{field[:40]}'")

    def _conditions(self, element: Element) -> Iterator[Query | Conditions]:
        # A local group asks about other copies of the unit. A unit alone has none, and so counts 0.
        for each in inside(element, "conditions", "localConditionGroups"):
            if each.get("type") not in _QUESTIONS:
                raise _NotUnderstoodError(f"the condition '{each.get('type', '')[:40]}'")
            yield self._query(each)
        for group in inside(element, "conditionGroups"):
            members, kind = tuple(self._conditions(group)), group.get("type", "and")
            every = len(members)
            stated = _number(group.get("min")), _number(group.get("max"), every)
            ranges = {"and": (every, every), "or": (min(every, 1), every), "not": (0, 0)}
            if kind not in (*ranges, "count"):
                raise _NotUnderstoodError(f"the group of conditions '{kind[:40]}'")
            yield Conditions(members, *ranges.get(kind, stated))

    def _query(self, element: Element) -> Query:
        get = element.get
        field, scope = get("field", "selections"), get("scope", "parent")
        if field in self.point_ids and scope not in WHOLE_FORCE:
            raise _NotUnderstoodError("a condition on the unit's points")
        return Query(
            get("type", ""), _number(get("value")), field, scope, get("childId", ""),
            get("includeChildSelections") == "true", _number(get("repeats"), 1),
            get("roundUp") == "true",
        )  # fmt: skip

    @cached_property
    def _ids(self) -> set[str | None]:
        """Give the ids of the limits and the columns, by which modifiers name them."""
        roots = [each.root for each in self._files]
        limits = (each.get("id") for root in roots for each in root.iter("constraint"))
        columns = (_column_id(each) for root in roots for each in root.iter("characteristic"))
        return {*self.names, *limits, *columns}


def _column_id(cell: Element) -> str:
    return (
        cell.get("typeId") or cell.get("characteristicTypeId") or cell.get("characteristicId", "")
    )


def _number(text: str | None, otherwise: float = 0) -> float:
    return number(text, otherwise, _LARGEST) if text else otherwise
