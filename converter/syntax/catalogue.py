"""These nodes of the syntax tree say what a catalogue offers, within what limits and conditions.

Links let a small file offer millions of entries, so each is read only when it is asked for.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence, Sized
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from converter.common.diagnostics import Diagnostic, Skipped, Span
from converter.common.limits import LINK_EXPANSION, NESTING
from converter.syntax.selections import Kind, RawProfile

EntryKind = Kind | Literal["group"]
SHORT_LIST = 25
WHOLE_FORCE = frozenset({"force", "roster", "primary-category", "category", "primary-catalogue"})
"""These scopes reach beyond one unit."""


class Query(NamedTuple):
    """A query asks about the roster: how many of `child` are there in `scope`?"""

    kind: str
    value: float
    field: str
    scope: str
    child: str
    deep: bool
    repeats: float
    round_up: bool


class Conditions(NamedTuple):
    """A group of conditions holds if from `least` to `most` of its members do."""

    members: tuple["Query | Conditions", ...]
    least: float
    most: float


class Modifier(NamedTuple):
    """A modifier changes one field of an entry or profile while all its conditions hold."""

    kind: str
    field: str
    value: str
    amount: float
    """This is the value as a number, or 0."""
    conditions: tuple[Query | Conditions, ...]
    repeats: tuple[Query, ...]
    scope: str
    affects: str
    """With `scope`, this is New Recruit's way to change something other than its owner."""
    old_text: str
    join: str
    last_number: bool


class Constraint(NamedTuple):
    """A constraint is a least or a greatest number of selections."""

    id: str
    is_minimum: bool
    scope: str
    value: float


class Information(NamedTuple):
    """This is a profile, or a rule if it has no `profile`."""

    name: str
    hidden: bool
    modifiers: tuple[Modifier, ...]
    profile: RawProfile | None = None
    table: str | None = None
    """This is `model` or `weapon`, by the profile's headings."""
    columns: tuple[str, ...] = ()
    """Modifiers name the cells by these ids."""


@dataclass(slots=True, eq=False)
class Definition:
    """This is where an entry is written out. Every link to a shared entry has the same one."""

    name: str
    file: str
    line: int | None
    is_shared: bool = False
    prose: tuple[str, ...] = ()
    """These are its author's comment and the text of its own rules."""

    @property
    def span(self) -> Span:
        return Span(file=self.file, line=self.line)


@dataclass(slots=True, eq=False)
class CatalogueEntry:
    """An entry is something that can be chosen, or a group of such, with its link joined to it."""

    name: str
    kind: EntryKind
    definition: Definition
    ids: frozenset[str]
    hidden: bool = False
    default_id: str = ""
    default_amount: int = 0
    points: float | None = None
    categories: tuple[str, ...] = ()
    primary_category: str | None = None
    constraints: tuple[Constraint, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    information: tuple[Information, ...] = ()
    offered: tuple[object, ...] = ()
    """These are its entries, groups and links, unread. `Catalogue.members` reads them."""
    members: Sequence["CatalogueEntry"] | None = None
    most_ever: int | None = field(init=False, default=None)
    """This and `members` are worked out when first needed."""
    may_be_required: bool = field(init=False)
    has_stat_line: bool = field(init=False)
    changed_fields: frozenset[str] = field(init=False)

    def __post_init__(self) -> None:
        self.changed_fields = changed = frozenset([each.field for each in self.modifiers])
        self.may_be_required = bool(self.default_amount or "defaultAmount" in changed) or any(
            each.is_minimum and (each.value > 0 or each.id in changed) for each in self.constraints
        )
        self.has_stat_line = "model" in [each.table for each in self.information]

    @property
    def is_figure(self) -> bool:
        return self.kind == "model" or self.has_stat_line

    def profiles(self, table: str) -> list[RawProfile]:
        """Give its own profiles of one kind, before any modifier."""
        return [each.profile for each in self.information if each.table == table and each.profile]

    def through(self, link: "CatalogueEntry") -> "CatalogueEntry":
        """Give this entry as a link offers it. A link's own name is often stale, and is unused."""
        return CatalogueEntry(
            name=self.name or link.name,
            kind=self.kind,
            definition=self.definition,
            ids=self.ids | link.ids,
            hidden=self.hidden or link.hidden,
            default_id=link.default_id or self.default_id,
            default_amount=link.default_amount or self.default_amount,
            points=self.points if link.points is None else link.points,
            categories=self.categories + link.categories,
            primary_category=link.primary_category or self.primary_category,
            constraints=self.constraints + link.constraints,
            modifiers=self.modifiers + link.modifiers,
            information=self.information + link.information,
            offered=self.offered + link.offered,
            members=None if link.offered else self.members,
        )


class Import(NamedTuple):
    """A linked catalogue offers these entries to the army of the one that is being read."""

    name: str
    span: Span
    is_library: bool
    entries: list[CatalogueEntry]


@dataclass(eq=False)
class Catalogue(ABC):
    """A catalogue, its game system and its linked catalogues are one set of entries."""

    name: str
    span: Span
    id: str
    game: str
    is_library: bool
    files: tuple[str, ...]
    """These are the other files that it draws on."""
    names: dict[str | None, str] = field(default_factory=dict)
    """These are the names of its categories, profile types, columns and kinds of cost, by id."""
    point_ids: set[str | None] = field(default_factory=set)
    cycles: list[Definition] = field(default_factory=list)
    """These entries and links were found to lead back to themselves."""
    _work: float = 0

    @abstractmethod
    def listed(self) -> Iterator[CatalogueEntry | Skipped]:
        """Give what its own file lets an army take, and each such link that leads nowhere."""

    @abstractmethod
    def imports(self) -> Iterator[Import]: ...

    @abstractmethod
    def shared(self) -> Iterator[CatalogueEntry]:
        """Give the entries that its own file defines for links to point at."""

    @abstractmethod
    def members(self, entry: CatalogueEntry) -> Sequence[CatalogueEntry]: ...

    @abstractmethod
    def entry_with_id(self, wanted: str) -> CatalogueEntry | None: ...

    @abstractmethod
    def information_with_id(self, wanted: str) -> Sequence[Information]: ...

    @abstractmethod
    def profiles(self) -> Iterator[RawProfile]:
        """Give every profile of every file, its own first."""

    @abstractmethod
    def weapon_families(self) -> Iterator[list[RawProfile]]:
        """Give its weapon lines in the sets that stand together, and so may be modes of one."""

    @abstractmethod
    def times_offered(self, name: str) -> int: ...

    @abstractmethod
    def faults(self) -> list[Diagnostic]:
        """Give what was missing or not understood in the parts that have been read so far."""

    def spend(self, entries: float) -> None:
        """Count work against the limit, as links can multiply a small file without end."""
        self._work += entries
        if self._work > LINK_EXPANSION.most:
            LINK_EXPANSION.check(int(self._work) + 1, self.span)

    def skim(self, things: Sized) -> None:
        """Count a pass over a list, which is cheap until it is done for each of its members."""
        if len(things) > SHORT_LIST:
            self.spend(len(things) / SHORT_LIST)

    def check_depth(self, depth: int) -> None:
        if depth > NESTING.most:
            NESTING.check(depth, self.span)
