"""Stargrunt has five dice, and a step moves along their row."""

import re
from enum import IntEnum
from typing import NamedTuple


class Die(IntEnum):
    """A die's value is its number of sides. `Die.parse("d8")` is `Die.D8`."""

    D4 = 4
    D6 = 6
    D8 = 8
    D10 = 10
    D12 = 12

    def __str__(self) -> str:
        return f"d{int(self)}"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    @classmethod
    def parse(cls, text: str) -> "Die":
        match = re.fullmatch(r"(?:1?d)?(4|6|8|10|12)", text.strip().lower())
        if not match:
            raise ValueError(f"{text} is not a Stargrunt die: use d4, d6, d8, d10 or d12")
        return cls(int(match[1]))

    @classmethod
    def at_least(cls, points: float) -> "Die":
        """Give the smallest die with that many sides, or d12."""
        return next((die for die in cls if die >= points), cls.D12)

    @classmethod
    def nearest(cls, points: float) -> "Die":
        """Give the nearest die. A tie goes up."""
        return min(cls, key=lambda die: (abs(die - points), -die))

    def shift(self, steps: int) -> "Die":
        """Make a closed shift, in which steps beyond d4 or d12 are lost."""
        return _BY_SIDES[min(12, max(4, self + 2 * steps))]

    def overflow(self, steps: int) -> int:
        """Count the steps that `shift` would lose: positive above d12, negative below d4."""
        return (self + 2 * steps - self.shift(steps)) // 2


_BY_SIDES: dict[int, Die] = {each: each for each in Die}  # Calling an enum is slow.


class SaveBonus(NamedTuple):
    """A figure's 40K save changes its armour roll, by the AP of what hits it."""

    multiplier: int = 1
    """This multiplies the roll against gunfire that does not pierce the save."""
    pierced_by: int = 0
    """This AP or better pierces the save. With 0, nothing does."""
    pierced_die: Die | None = None
    """A figure whose save is pierced rolls this in place of its armour die."""

    def roll(self, armour: Die, ap: int, gunfire: bool = True) -> "Impact":
        """Give what a figure in that armour rolls against a hit."""
        if ap <= self.pierced_by:
            return Impact(self.pierced_die or armour)
        return Impact(armour, self.multiplier if gunfire else 1)


NO_SAVE = SaveBonus()
NO_AP = 7
"""A hit with this AP pierces no save."""


class Impact(NamedTuple):
    """An impact is one roll of a die, multiplied, as in `d12x2`."""

    die: Die
    multiplier: int = 1

    def __str__(self) -> str:
        return f"{self.die}x{self.multiplier}" if self.multiplier > 1 else str(self.die)

    @classmethod
    def parse(cls, text: str) -> "Impact":
        die, times, multiplier = re.sub("[×*]", "x", text.lower()).partition("x")
        if times and not re.fullmatch(r"[1-9]|10", multiplier.strip()):
            raise ValueError(f"{text} needs a multiplier from 1 to 10, as in d12x2")
        return cls(Die.parse(die), int(multiplier or 1))

    @property
    def highest(self) -> int:
        return self.die * self.multiplier

    def shift(self, steps: int) -> "Impact":
        """A step moves the die, never the multiplier."""
        return Impact(self.die.shift(steps), self.multiplier)
