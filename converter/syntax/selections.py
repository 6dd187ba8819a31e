"""These nodes of the syntax tree hold units as they were chosen, with their profiles unparsed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from converter.common.diagnostics import Diagnostic, Span
from converter.syntax.headings import TableKind, read_columns, table_kind
from converter.wh40k import GearKind

Kind = Literal["unit", "model", "upgrade"]
Cells = tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class RawProfile:
    """A profile is a name with headings and their cells, in the order of the file."""

    name: str
    type_name: str
    cells: Cells
    line: int | None = None
    table: TableKind | None = field(init=False, compare=False)
    """Its headings tell whether it is a model's stat line or a weapon's. Prose is neither."""

    def __post_init__(self) -> None:
        headings = [heading for heading, _ in self.cells]
        object.__setattr__(self, "table", table_kind(headings) if len(headings) > 2 else None)

    @property
    def meanings(self) -> tuple[str | None, ...]:
        return read_columns(tuple(heading for heading, _ in self.cells)).meanings


@dataclass(frozen=True, slots=True)
class Selection:
    """A selection is one chosen entry. A roster stores them; a catalogue's defaults give them."""

    name: str
    kind: Kind
    """This is as the file types it, which is often wrong."""
    number: int = 1
    """This is the total under its parent, as rosters store it: 20 flayers for 20 warriors."""
    profiles: tuple[RawProfile, ...] = ()
    rules: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    primary_category: str | None = None
    points: float = 0
    """This is its own cost for all of `number`, without its children's."""
    children: tuple["Selection", ...] = ()
    group: str | None = None
    """This names the group of choices that it was picked from. It is empty if the file hides it."""
    custom_name: str | None = None
    line: int | None = None
    gear_kind: GearKind | None = None
    """With this, it is wargear of that kind by its name alone, and is never looked up."""


def descend(entry: Selection) -> Iterator[Selection]:
    """Give the selection, and then every one below it."""
    yield entry
    for child in entry.children:
        yield from descend(child)


def profiles_under(entry: Selection) -> list[RawProfile]:
    return [profile for each in descend(entry) for profile in each.profiles]


@dataclass(frozen=True, slots=True)
class Roster:
    """A roster is an army as a list builder saved it."""

    name: str
    span: Span
    game: str
    selections: Sequence[Selection]
    """These are the top selections of every detachment, in the order of the file."""
    leaders: Sequence[tuple[int, int]] = ()
    """Each pair holds the places among `selections` of a leader and the unit that it is tied to."""
    faction: str = ""
    """This names the catalogue that its first detachment was chosen from."""
    diagnostics: Sequence[Diagnostic] = ()
