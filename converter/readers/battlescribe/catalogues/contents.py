"""What an entry holds, whatever is chosen: figures, vehicles, weapons."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from converter.readers.battlescribe.catalogues.entries import Entry
from converter.readers.battlescribe.catalogues.index import Index
from converter.readers.battlescribe.selection import RawProfile
from converter.syntax.headings import read_columns


class Contents:
    def __init__(self, index: Index, roots: Iterable[Entry]) -> None:
        self._index = index
        self._listed = {each.definition for each in roots}
        self._tables: dict[Entry, frozenset[str]] = {}

    def times_offered(self, name: str) -> int:
        return self._names[name.casefold()]

    @cached_property
    def _names(self) -> Counter[str]:
        elements = self._index.document.root.iter("selectionEntry", "entryLink", "infoLink")
        return Counter(each.get("name", "").casefold() for each in elements)

    def is_listed(self, entry: Entry) -> bool:
        """Whether an army can take it directly, and not only as part of something else."""
        return entry.definition in self._listed

    def is_listed_unit(self, entry: Entry) -> bool:
        return entry.kind == "unit" and self.is_listed(entry) and self.has_figures(entry)

    def is_figure(self, entry: Entry) -> bool:
        return entry.kind == "model" or has_stat_line(entry)

    def has_figures(self, entry: Entry) -> bool:
        """Whether it has a stat line, or offers something that does."""
        return "model" in self._tables_within(entry, 0)

    def has_weapons(self, entry: Entry) -> bool:
        return "weapon" in self._tables_within(entry, 0)

    def _tables_within(self, entry: Entry, depth: int) -> frozenset[str]:
        if entry not in self._tables:
            self._index.check_depth(depth)
            # Set first, so that a cycle of links ends here.
            self._tables[entry] = own = frozenset(i.table for i in entry.information if i.table)
            below = [self._tables_within(each, depth + 1) for each in self._index.members(entry)]
            self._tables[entry] = own.union(*below)
        return self._tables[entry]


def has_stat_line(entry: Entry) -> bool:
    return any(each.table == "model" for each in entry.information)


def has_armour_values(profile: RawProfile) -> bool:
    meanings = read_columns(tuple(heading for heading, _ in profile.cells)).meanings
    return "front" in meanings or "armour_value" in meanings


def is_vehicle(entry: Entry) -> bool:
    return any(map(has_armour_values, entry.profiles("model")))
