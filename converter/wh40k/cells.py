"""These are the cells of a stat line or weapon table. Each `text` parses back to its cell."""

from enum import StrEnum
from typing import Literal

from converter.common.frozen import Frozen


class CellKind(StrEnum):
    BLANK = "blank"  # -, N/A or empty
    NUMBER = "number"  # 4, -1, 6"; of 4(5), the bracketed value
    DICE = "dice"  # D6+1: the mean, rounded down
    ROLL = "roll"  # 3+: the value is 3, but on another scale than a plain 3
    USER = "user"  # the bearer's own value
    PLUS = "plus"  # +1, User+1, or User-1 with a negative value
    TIMES = "times"  # x2
    VARIABLE = "variable"  # X, *, Special
    DESTROYER = "destroyer"  # Strength D


class Cell(Frozen):
    text: str = "-"
    kind: CellKind = CellKind.BLANK
    value: int = 0
    restated: str = ""
    """This tells how a later edition's value became this one: `BS 3+ is BS 4`."""

    @classmethod
    def number(cls, value: int, restated: str = "") -> "Cell":
        return cls(text=str(value), kind=CellKind.NUMBER, value=value, restated=restated)

    @property
    def known(self) -> bool:
        """Tell whether `value` stands alone as an amount."""
        return self.kind in (CellKind.NUMBER, CellKind.DICE)


BLANK = Cell()


class Save(Frozen):
    """Of `2+/5++`, `armour` is 2 and `invulnerable` is 5. No save is `None`."""

    armour: int | None = None
    invulnerable: int | None = None

    @property
    def text(self) -> str:
        parts = [f"{self.armour}+"] if self.armour else []
        parts += [f"{self.invulnerable}++"] if self.invulnerable else []
        return "/".join(parts) or "-"


class RangeKind(StrEnum):
    BLANK = "blank"
    MELEE = "melee"
    TEMPLATE = "template"  # Hellstorm too
    UNLIMITED = "unlimited"
    INCHES = "inches"


class Range(Frozen):
    text: str = "-"
    kind: RangeKind = RangeKind.BLANK
    inches: int = 0
    """This is the longest range, when `kind` is `INCHES`."""


TypeName = Literal[
    "", "Assault", "Heavy", "Rapid Fire", "Pistol", "Ordnance", "Salvo", "Primary Weapon",
    "Grenade", "Bomb", "Melee",
]  # fmt: skip


class WeaponType(Frozen):
    """`Heavy 2, Blast, Poisoned (4+)` is the name Heavy, 2 shots, and two rules."""

    name: TypeName = ""
    shots: Cell = BLANK
    """This is the number after the type; of Salvo, the first."""
    rules: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        shots = "" if self.shots.kind is CellKind.BLANK else self.shots.text
        head = f"{self.name} {shots}".strip()
        return ", ".join(part for part in (head, *self.rules) if part) or "-"
