"""A force holds its units and their chain of command."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from converter.common.diagnostics import Skipped, Span
from converter.common.frozen import Frozen
from converter.stargrunt.units import Unit
from converter.stargrunt.weapons import Weapon


class Formation(Frozen):
    """A formation is a company or a platoon. Units are named by their `id`."""

    level: Literal["company", "platoon"]
    name: str
    commander: str | None = None
    units: tuple[str, ...] = ()
    """These are directly in it. Its commander is not among them."""
    formations: tuple["Formation", ...] = ()


class Force(Frozen):
    name: str
    kind: Literal["codex", "army"] = "codex"
    edition: str = "5"
    units: tuple[Unit, ...] = ()
    formations: tuple[Formation, ...] = ()
    """Only an army has these. A unit in none, such as a hero, is outside the chain of command."""
    armoury: tuple[Weapon, ...] = ()
    accent: str | None = None
    badge: str | None = None
    """This is a picture, as a `data:` URL."""
    skipped: tuple[Skipped, ...] = ()
    span: Span | None = None

    @property
    def value(self) -> int:
        return sum(unit.value for unit in self.units)


class Totals(NamedTuple):
    figures: int
    """This counts those on foot."""
    vehicles: int
    value: int

    @classmethod
    def of(cls, units: Sequence[Unit]) -> "Totals":
        return cls(
            figures=sum(unit.figures for unit in units if not unit.vehicle),
            vehicles=sum(unit.vehicle is not None for unit in units),
            value=sum(unit.value for unit in units),
        )
