"""The game's settings: the `[game]` table of a rules file."""

from typing import Literal

from converter.common.frozen import Frozen
from converter.stargrunt import Die


class GameRules(Frozen):
    firepower_rounding: Literal["up", "nearest"] = "up"

    def firepower_die(self, firepower: float) -> Die | None:
        """The die for a squad's summed small arms. With none, it rolls none."""
        if firepower <= 0:
            return None
        return (
            Die.at_least(firepower) if self.firepower_rounding == "up" else Die.nearest(firepower)
        )

    def melee_dice(self, value: float) -> tuple[Die, ...]:
        """The dice for summed melee values. Points above 12 buy further dice in whole sizes."""
        if value <= 0:
            return ()
        dice = [Die.nearest(value)]
        left = value - Die.D12
        while left >= Die.D4:
            dice.append(max(die for die in Die if die <= left))
            left -= dice[-1]
        return tuple(dice)
