"""Finds each unit of a catalogue once, at its defaults, however deep or often it is offered."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from converter.common.diagnostics import Diagnostic, Skipped, note
from converter.common.limits import UNITS
from converter.common.names import name_key, some_of
from converter.readers.battlescribe.catalogues.choices import Choice
from converter.readers.battlescribe.catalogues.conditions import WHOLE_FORCE
from converter.readers.battlescribe.catalogues.contents import Contents, has_stat_line, is_vehicle
from converter.readers.battlescribe.catalogues.defaults import take_defaults
from converter.readers.battlescribe.catalogues.describing import name_of, role_of
from converter.readers.battlescribe.catalogues.entries import Entry
from converter.readers.battlescribe.catalogues.index import Index
from converter.readers.battlescribe.catalogues.linked import Document
from converter.readers.battlescribe.catalogues.roots import root_entries
from converter.readers.battlescribe.catalogues.separation import (
    is_optional_unit,
    is_transport,
    possible_figures,
    set_required_units_apart,
    stat_line_names,
)
from converter.readers.battlescribe.catalogues.wording import names_a_formation, names_a_squad
from converter.readers.battlescribe.documents import Element

_NAMES_IN_A_REASON = 6


@dataclass(frozen=True, slots=True)
class Found:
    choice: Choice
    role: str | None = None
    parent: str | None = None
    """The entry that offers it, if an army cannot take it directly. Empty if nothing does."""
    assumptions: tuple[Diagnostic, ...] = ()


class Discovery:
    def __init__(self, index: Index, documents: Sequence[Document]) -> None:
        self._index = index
        self._roots, self.skipped = root_entries(index, documents)
        self.contents = Contents(index, self._roots)
        self._seen: set[Element] = set()
        self._searched: set[Element] = set()
        self._fielded: set[str] = set()
        self._waiting: deque[Found] = deque()
        self._in_formations: deque[Found] = deque()
        self._figures: list[Found] = []

    def units(self) -> Iterator[Found]:
        """Listed units first, then those inside them, then stat lines that no card has yet."""
        self._waiting += [Found(Choice(self._index, each, number=1)) for each in self._roots]
        yield from self._work_off()
        shared = self._index.document.root.iterfind("sharedSelectionEntries/selectionEntry")
        entries = [entry for each in shared if (entry := self._index.entry(each))]
        parent = None if self._index.document.root.get("library") == "true" else ""
        for entry in sorted(entries, key=lambda each: each.kind != "unit"):
            if entry.definition not in self._searched and self._is_unlisted_unit(entry):
                self._waiting.append(Found(Choice(self._index, entry, number=1), parent=parent))
                yield from self._work_off()
        for figure in self._figures:
            if self._has_new_stat_line(figure.choice.entry):
                self._waiting.append(figure)
                yield from self._work_off()

    def _is_unlisted_unit(self, entry: Entry) -> bool:
        if not self.contents.has_figures(entry):
            return False
        if entry.kind == "unit" or names_a_squad(entry.name):
            return True
        return self._has_new_stat_line(entry) if has_stat_line(entry) else entry.kind == "model"

    def _has_new_stat_line(self, entry: Entry) -> bool:
        return any(name_key(each.name) not in self._fielded for each in entry.profiles("model"))

    def _work_off(self) -> Iterator[Found]:
        while self._waiting or self._in_formations:
            # A formation's copy of a unit is the last resort, as it is seldom the standard one.
            found = (self._waiting or self._in_formations).popleft()
            definition = found.choice.entry.definition
            if definition not in self._seen:
                self._seen.add(definition)
                UNITS.check(len(self._seen), self._index.span(definition))
                if unit := self._fill(found):
                    yield unit

    def _fill(self, found: Found) -> Found | None:
        top, entry = found.choice, found.choice.entry
        if entry.kind == "upgrade" and not self.contents.has_figures(entry):
            reason = "it has no stat line" if entry.points else "it is not a unit"
            self._skip(entry.name, reason, entry.definition)
            return None
        take_defaults(top, self.contents)
        role = role_of(top) or found.role
        set_required_units_apart(top, role, self.contents)
        assumptions = found.assumptions
        if not stat_line_names(top) and (figures := possible_figures(top, role, self.contents)):
            take_defaults(top, self.contents, also=figures[0])
            if len(figures) > 1:
                message = f"no size is given: {name_of(figures[0])} is taken"
                assumptions += (note("assumed-size", message),)
        fielded = stat_line_names(top)
        self._fielded |= fielded
        self._searched.add(entry.definition)
        held = list(self._search(top, Found(top, role, name_of(top)), fielded))
        if held and not fielded:
            self._skip(name_of(top), holds_only(held), entry.definition)
            return None
        # With no stat line of its own it may still find one, by name, elsewhere in the file.
        return Found(top, role, found.parent, assumptions)

    def _search(self, choice: Choice, unit: Found, fielded: set[str]) -> Iterator[str]:
        """Queue the units below `choice`, hidden or not, and give their names."""
        for offer in _offers_with_figures(choice, self.contents):
            entry = offer.entry
            if offer.apart or (
                not offer.number and is_optional_unit(offer, fielded, self.contents)
            ):
                offer.apart = True
                self._queue(self._offered(offer, unit), unit, bool(fielded))
                yield entry.name
                continue
            if not offer.number and has_stat_line(entry) and _stands_alone(entry):
                part = note("part-of-unit", f"the catalogue offers it as part of {unit.parent}")
                self._figures.append(self._offered(offer, unit, part))
            if offer.number or entry.definition not in self._searched:
                self._searched.add(entry.definition)
                yield from self._search(offer, unit, fielded)

    def _queue(self, found: Found, unit: Found, unit_has_figures: bool) -> None:
        entry = found.choice.entry
        if not unit_has_figures and entry.kind == "model" and has_stat_line(entry):
            self._figures.append(found)
        elif names_a_formation(unit.role) or not (unit_has_figures or unit.role):
            self._in_formations.append(found)
        else:
            self._waiting.append(found)

    def _offered(self, offer: Choice, unit: Found, *notes: Diagnostic) -> Found:
        role = None if names_a_formation(unit.role) else unit.role
        carries = is_vehicle(offer.entry) and not any(
            is_vehicle(each.entry) for each in unit.choice.picks()
        )
        if is_transport(offer) or (carries and stat_line_names(unit.choice)):
            role = "Dedicated Transport"
        return Found(Choice(self._index, offer.entry, number=1), role, unit.parent, notes)

    def _skip(self, name: str, reason: str, element: Element) -> None:
        self.skipped.append(Skipped(name=name, reason=reason, span=self._index.span(element)))


def _offers_with_figures(choice: Choice, contents: Contents) -> Iterator[Choice]:
    """In hidden groups too."""
    for each in choice.slots:
        if contents.has_figures(each.entry):
            yield from _offers_with_figures(each, contents) if each.is_group else [each]


def _stands_alone(entry: Entry) -> bool:
    """A named character, or a figure that is defined apart from any one squad."""
    holder = entry.definition.getparent()
    limits = [each for each in entry.constraints if not each.is_minimum]
    is_unique = any(each.scope in WHOLE_FORCE and each.value == 1 for each in limits)
    return is_unique or (holder is not None and holder.tag == "sharedSelectionEntries")


def holds_only(names: list[str]) -> str:
    return f"it only holds units with cards of their own: {some_of(names, _NAMES_IN_A_REASON)}"
