"""The `[editions]` table of a rules file says how later editions are restated."""

from typing import Annotated

from pydantic import Field

from converter.common.frozen import Frozen
from converter.rules.values import Stat

Row = Annotated[tuple[Stat, ...], Field(min_length=1, max_length=30)]


class EditionRules(Frozen):
    """A row gives the 2008 value for 1, 2, 3 and so on; its last entry serves all that follow."""

    ap: Row = (4, 3, 2, 1)
    """This row is for AP -1, -2 and so on."""
    strength_8th: Row = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10)
    strength_10th: Row = (1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 9, 9, 10)
    toughness_8th: Row = (1, 2, 3, 4, 4, 5, 6, 7, 8)
    toughness_10th: Row = (1, 2, 3, 4, 4, 5, 5, 6, 6, 6, 7, 8, 8, 9)
    wounds: Row = (1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 6, 6, 6, 6, 6, 6, 6, 6, 8)
    attacks_10th: Row = (1, 1, 2, 2, 3, 3, 4)
    move: Row = (4, 4, 4, 4, 6, 6, 6, 8, 8, 8, 8, 12)
    armour_8th: Row = (10, 10, 10, 10, 10, 10, 11, 12, 14)
    """This gives a vehicle's armour value by its Toughness. With a 2+ save, 12 becomes 14."""
    armour_10th: Row = (10, 10, 10, 10, 10, 10, 10, 10, 11, 12, 13, 14)
    heavy_range: Stat = 36
    lethal_hits_skill: Stat = 1
    """This is added to the BS of troops whose guns have Lethal Hits."""
    monster_skill: Stat = 1
    """This is taken off a monster's BS from the 10th edition, which raised it."""


def look_up(row: tuple[int, ...], value: int) -> int:
    return row[min(value, len(row)) - 1] if value > 0 else 0
