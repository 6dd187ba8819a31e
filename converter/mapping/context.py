"""Every step of a unit's conversion shares a context, and reads stat lines alike."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypedDict

from converter import wh40k
from converter.common.diagnostics import Diagnostic
from converter.mapping.overrides import Overrides
from converter.mapping.trace import Trace
from converter.rules.ruleset import RuleSet
from converter.rules.special import Glossary
from converter.stargrunt import (
    Die,
    Equipment,
    Figure,
    Melee,
    PowerArmour,
    SaveBonus,
    Vehicle,
    Weapon,
)
from converter.wh40k import Cell


def amount(cell: Cell | None) -> int:
    """Give a characteristic as a number. `-` counts as 0."""
    return cell.value if cell and cell.known else 0


def restated(*cells: Cell | None) -> str:
    """Give the words for how these cells were restated from a later edition."""
    return "".join(f"{cell.restated}; " for cell in cells if cell and cell.restated)


class Bearer(NamedTuple):
    """A weapon's values can depend on these. The defaults stand in where nobody carries it."""

    strength: int = 4
    attacks: int = 1
    bs: int = 3

    @classmethod
    def of(cls, profile: wh40k.Profile) -> "Bearer":
        strength = amount(profile.strength) if profile.strength else cls().strength
        return cls(strength, amount(profile.attacks), amount(profile.bs))


class CardValues(TypedDict, total=False):
    """These fields of a `Unit` depend on whether it is on foot."""

    move: int
    encumbered: bool
    encumbered_move: int
    encumbered_move_die: Die
    roster: tuple[Figure, ...]
    armour: Die
    save: SaveBonus
    power_armour: PowerArmour | None
    firepower: float
    firepower_die: Die | None
    far_firepower: float
    far_firepower_die: Die | None
    weapons: tuple[Weapon, ...]
    equipment: tuple[Equipment, ...]
    melee: Melee
    vehicle: Vehicle
    notes: tuple[str, ...]


@dataclass
class UnitContext:
    rules: RuleSet
    glossary: Glossary
    overrides: Overrides
    converted: dict[object, tuple[Weapon, ...]] = field(default_factory=dict)
    """This remembers weapons, since a codex offers the same few hundreds of times."""
    diagnostics: list[Diagnostic] = field(default_factory=list)

    def trace(self, *targets: str) -> Trace:
        return Trace(self.overrides, *targets)
