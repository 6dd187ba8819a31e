"""A unit being built from a catalogue: each place where something may be chosen, and how many."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from converter.readers.battlescribe.catalogues.entries import Entry
from converter.readers.battlescribe.catalogues.index import SHORT_LIST, Index


@dataclass(slots=True, eq=False)
class Choice:
    index: Index
    entry: Entry
    parent: "Choice | None" = None
    """The entry or the group that offers it."""
    number: int = 0
    """How many are taken for each one of its owner. A group on offer has 1."""
    assumed: bool = False
    """Taken to fill a group for which the catalogue gives no default."""
    apart: bool = False
    """A unit of its own, and so no part of this one."""
    is_group: bool = field(init=False)
    _slots: "list[Choice] | None" = None

    def __post_init__(self) -> None:
        self.is_group = self.entry.kind == "group"

    @property
    def slots(self) -> list["Choice"]:
        """What it offers. An entry is never offered inside itself, which ends a cycle of links."""
        if self._slots is None and not self.entry.offered:
            self._slots = []
        if self._slots is None:
            above = [each.entry.definition for each in self.lineage()]
            members = self.index.members(self.entry)
            self.index.check_depth(len(above))
            self.index.spend(len(members))
            self._slots = [
                Choice(self.index, each, self) for each in members if each.definition not in above
            ]
            if len(self._slots) < len(members):
                self.index.cycles += [
                    each.definition for each in members if each.definition in above
                ]
        if len(self._slots) > SHORT_LIST:
            self.index.skim(self._slots)
        return self._slots

    @property
    def taken(self) -> list["Choice"]:
        """The slots that are in use."""
        return [each for each in self.slots if each.number] if self._slots else []

    @property
    def owner(self) -> "Choice | None":
        """The selection that it is part of: its parent, past any groups."""
        above = self.parent
        while above and above.is_group:
            above = above.parent
        return above

    @property
    def size(self) -> int:
        """Its number or, of a group, its members'."""
        return sum(each.size for each in self.taken) if self.is_group else self.number

    @property
    def total(self) -> int:
        """How many there are in the whole unit, or would be if one were taken."""
        return max(self.number, 1) * (self.parent.total if self.parent else 1)

    def lineage(self) -> Iterator["Choice"]:
        """Itself, then everything above it."""
        each: Choice | None = self
        while each:
            yield each
            each = each.parent

    def groups(self) -> Iterator["Choice"]:
        """The groups between it and its owner, innermost first."""
        above = self.parent
        while above and above.is_group:
            yield above
            above = above.parent

    def offers(self) -> Iterator["Choice"]:
        """The entries that it offers, taken or not, past the groups that are on offer."""
        for each in self.slots:
            if not each.is_group:
                yield each
            elif each.number:
                yield from each.offers()

    def picks(self) -> Iterator["Choice"]:
        """The entries taken directly under it, past groups."""
        for each in self.taken:
            if each.is_group:
                yield from each.picks()
            else:
                yield each

    def tree(self) -> Iterator["Choice"]:
        """Itself and every entry taken below it."""
        yield self
        for each in self.picks():
            yield from each.tree()
