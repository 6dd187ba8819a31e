"""A catalogue is summed up as plain JSON, with all that each of its units may hold.

Reading a catalogue takes seconds and reading its summary hundredths, so the summary is kept.
"""

from collections.abc import Iterator
from typing import Any

from converter.resolve.catalogues.defaults import Contents, describe, name_of, take_defaults
from converter.resolve.catalogues.offerings import Faction, Offering, applying, is_hidden
from converter.resolve.exports.sheets import spelling
from converter.syntax.catalogue import SHORT_LIST, Catalogue, CatalogueEntry, Definition
from converter.syntax.labels import tidy
from converter.syntax.selections import Selection


def summarise(catalogue: Catalogue) -> dict[str, Any]:
    """Sum up every unit that a catalogue lists or imports, its allies too."""
    army = Faction(catalogue)
    own = [each for each in catalogue.listed() if isinstance(each, CatalogueEntry)]
    roots = [*own, *(entry for each in catalogue.imports() for entry in each.entries)]
    summary = _Summary(Contents(catalogue, roots))
    tops = [top for entry in roots for top in Offering(army, entry, number=1).ungrouped()]
    units: dict[str, int] = {}
    # Of two units with one name, the plain one counts before an ally or one marked as Legends.
    for top in sorted(tops, key=lambda e: (is_hidden(e), tidy(e.entry.name) != e.entry.name)):
        top.number = 1
        take_defaults(top, summary.contents)
        place = summary.add(top, None)
        for name in (name_of(top), top.entry.name, tidy(name_of(top))):
            units.setdefault(name, place)
    return {
        "game": catalogue.game,
        "lacks_files": any(each.code == "missing-catalogue" for each in catalogue.faults()),
        "units": units,
        "extras": summary.extras,
        "entries": list(summary.entries),
        "profiles": list(summary.profiles),
    }


class _Summary:
    """Entries and profiles that are alike stand once, and are known by their places."""

    def __init__(self, contents: Contents) -> None:
        self.contents = contents
        self.entries: dict[tuple[object, ...], int] = {}
        self.profiles: dict[tuple[object, ...], int] = {}
        self.extras: dict[str, int] = {}
        """Enhancements and campaign honours are offered to most units, and so stand apart."""
        self._sizes: dict[Definition, int] = {}
        self._nested: dict[Definition, tuple[Selection, tuple[int, ...]]] = {}
        """Formations offer the same units over and over."""
        self._apart: set[Definition] = set()

    def add(self, choice: Offering, changer: Offering | None) -> int:
        """Add an entry with all that it offers. `changer` stands above it, and alters its parts."""
        number, is_listed = choice.number, self.contents.is_listed_unit(choice.entry)
        if known := is_listed and choice.parent and self._nested.get(choice.entry.definition):
            return self._place_of(known[0], number, known[1])
        if not number or choice.apart:
            choice.number = 1
            take_defaults(choice, self.contents)
        entry = describe(choice, changer)
        changes = (each for each in choice.entry.modifiers if "entries" in each.affects)
        changer = changer or (choice if any(applying(changes, choice)) else None)
        offers = tuple(self.add(each, changer) for each in self._offers_of(choice))
        choice.number = number
        if is_listed:
            self._nested[choice.entry.definition] = entry, offers
        return self._place_of(entry, number, offers)

    def _offers_of(self, choice: Offering) -> Iterator[Offering]:
        for slot in choice.slots:
            if not slot.number and self._is_common(slot):
                self._set_apart(slot)
            elif slot.is_group:
                number, slot.number = slot.number, 1
                yield from self._offers_of(slot)
                slot.number = number
            else:
                yield slot

    def _is_common(self, slot: Offering) -> bool:
        """Tell such a list from a weapon that is hidden only until the squad is large enough."""
        entry = slot.entry
        if entry.definition in self._apart:
            return True
        if not (slot.is_group or entry.definition.is_shared) or not is_hidden(slot):
            return False
        is_armed = self.contents.has_weapons(entry) or self.contents.has_figures(entry)
        return not is_armed or self._size(entry, slot.catalogue) > 4 * SHORT_LIST

    def _size(self, entry: CatalogueEntry, catalogue: Catalogue) -> int:
        if entry.definition not in self._sizes:
            self._sizes[entry.definition] = 1  # A cycle of links ends here.
            members = catalogue.members(entry)
            self._sizes[entry.definition] += sum(self._size(e, catalogue) for e in members)
        return self._sizes[entry.definition]

    def _set_apart(self, slot: Offering) -> None:
        if slot.entry.definition in self._apart:
            return
        if slot.is_group:
            self._apart.add(slot.entry.definition)
            for each in slot.slots:
                self._set_apart(each)
        elif (key := spelling(tidy(slot.entry.name))) not in self.extras:
            self.extras[key] = self._place_of(describe(slot), 0, ())

    def _place_of(self, entry: Selection, number: int, offers: tuple[int, ...]) -> int:
        raws = ((each.name, each.type_name, each.cells) for each in entry.profiles)
        profiles = tuple(self.profiles.setdefault(each, len(self.profiles)) for each in raws)
        fields = (
            *(entry.name, entry.kind, number, profiles, entry.rules, entry.categories),
            *(entry.primary_category, entry.points, offers, entry.group),
        )
        return self.entries.setdefault(fields, len(self.entries))
