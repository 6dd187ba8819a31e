"""A unit as chosen: the tree that a roster stores, and that a catalogue's defaults give."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["unit", "model", "upgrade"]


@dataclass(frozen=True, slots=True)
class RawProfile:
    """A profile as the file has it: its headings and their cells, in order, not yet parsed."""

    name: str
    type_name: str
    cells: tuple[tuple[str, str], ...]
    line: int | None = None


@dataclass(frozen=True, slots=True)
class Selection:
    name: str
    kind: Kind
    """As the file types it, which is often wrong."""
    number: int = 1
    """The total under its parent, as rosters store it: 20 flayers for 20 warriors."""
    profiles: tuple[RawProfile, ...] = ()
    rules: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    primary_category: str | None = None
    points: float = 0
    """Its own cost for all of `number`, without its children's."""
    children: tuple["Selection", ...] = ()
    group: str | None = None
    """The name of the group of choices that it was picked from; empty if the file hides it."""
    custom_name: str | None = None
    line: int | None = None
