"""What a catalogue offers, with each link joined to its target. Parsed only when first needed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from converter.readers.battlescribe.catalogues.modifiers import Modifier
from converter.readers.battlescribe.documents import Element
from converter.readers.battlescribe.selection import RawProfile

Kind = Literal["unit", "model", "upgrade", "group"]


@dataclass(frozen=True, slots=True)
class Constraint:
    """A least or greatest number of selections."""

    id: str
    is_minimum: bool
    scope: str
    value: float


@dataclass(frozen=True, slots=True)
class Information:
    """A profile, or a rule if there is no `profile`."""

    name: str
    hidden: bool
    modifiers: tuple[Modifier, ...]
    profile: RawProfile | None = None
    table: str | None = None
    """`model` or `weapon`, by the profile's headings."""
    columns: tuple[str, ...] = ()
    """The id of each cell, by which modifiers name it."""
    element: Element | None = None


@dataclass(slots=True, eq=False)
class Entry:
    name: str
    kind: Kind
    definition: Element
    """The same for every link to one shared entry."""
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
    offered: tuple[Element, ...] = ()
    """Its entries, groups and links, as yet unread."""
    members: Sequence["Entry"] | None = None
    most_ever: int | None = field(init=False, default=None)
    """This and `members` are worked out when first needed."""
    may_be_required: bool = field(init=False)
    changed_fields: frozenset[str] = field(init=False)

    def __post_init__(self) -> None:
        self.changed_fields = changed = frozenset([each.field for each in self.modifiers])
        self.may_be_required = bool(self.default_amount) or any(
            each.is_minimum and (each.value > 0 or each.id in changed) for each in self.constraints
        )

    def profiles(self, table: str) -> Iterator[RawProfile]:
        """Its own profiles of one kind, before any modifier."""
        return (each.profile for each in self.information if each.profile and each.table == table)

    def through(self, link: "Entry") -> "Entry":
        """This entry as a link offers it. A link's own name is often stale, and is not used."""
        return replace(
            self,
            name=self.name or link.name,
            ids=self.ids | link.ids,
            hidden=self.hidden or link.hidden,
            default_id=link.default_id or self.default_id,
            default_amount=link.default_amount or self.default_amount,
            points=link.points or self.points,
            categories=self.categories + link.categories,
            primary_category=link.primary_category or self.primary_category,
            constraints=self.constraints + link.constraints,
            modifiers=self.modifiers + link.modifiers,
            information=self.information + link.information,
            offered=self.offered + link.offered,
            members=None if link.offered else self.members,
        )
