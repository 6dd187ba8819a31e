"""Every procedure draws its luck from a `Chance`, of which `Roller` is the seeded form.

A procedure is a plain function whose first argument is a `Chance`. Given a `Roller`, it is
played once. Given to `exact.exact`, it is played for every way that its dice can fall. Its other
arguments and its result must be hashable.
"""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeVar, TypeVarTuple

from converter.stargrunt import Die

Result = TypeVar("Result", bound=Hashable)
Item = TypeVar("Item", bound=Hashable)
Arguments = TypeVarTuple("Arguments")

FULL_SUCCESS = 2
"""This many dice must be higher in an opposed roll. One fewer is a partial success."""


class Pool(NamedTuple):
    """Several dice are each compared with the same roll of one opposing die."""

    higher: int
    """This many beat it, counted up to `FULL_SUCCESS`."""
    total: int
    marks: tuple[int, ...] = ()
    """The marked dice that beat it had these marks, largest first."""


Marked = tuple[tuple[Die, int], ...]
"""Each of these dice carries a mark, as a special melee die carries the rank of its damage."""


class Chance(ABC):
    __slots__ = ()

    @abstractmethod
    def roll(self, die: Die) -> int: ...

    @abstractmethod
    def pick(self, counts: tuple[int, ...]) -> int:
        """Choose an index, each as likely as its count."""

    @abstractmethod
    def pool(self, dice: tuple[Die, ...], against: Die, marked: Marked = ()) -> Pool: ...

    @abstractmethod
    def step(
        self, procedure: Callable[["Chance", *Arguments], Result], *arguments: *Arguments
    ) -> Result:
        """Play another procedure. Exact odds then follow its results, not its every roll."""

    @abstractmethod
    def fold(
        self,
        procedure: Callable[["Chance", Result, Item], Result],
        state: Result,
        items: tuple[Item, ...],
    ) -> Result:
        """Play a procedure for each item, each time on the state that the last one left."""

    @abstractmethod
    def say(self, template: str, *values: object) -> None:
        """Tell what happened, if anyone is listening."""


class Roller(Chance):
    """A roller gives the same dice for the same seed. With `narrate`, it keeps their `story`."""

    __slots__ = ("_narrate", "_random", "story")

    def __init__(self, seed: int | str, *, narrate: bool = False) -> None:
        # Only `random()` is promised to give the same numbers in every version of Python.
        self._random = random.Random(seed).random
        self._narrate = narrate
        self.story: list[str] = []

    def roll(self, die: Die) -> int:
        return int(self._random() * die) + 1

    def pick(self, counts: tuple[int, ...]) -> int:
        left = int(self._random() * sum(counts))
        index = 0
        while (left := left - counts[index]) >= 0:
            index += 1
        return index

    def pool(self, dice: tuple[Die, ...], against: Die, marked: Marked = ()) -> Pool:
        plain = len(dice)
        if marked:
            dice += tuple(die for die, _ in marked)
        rolls = list(map(self.roll, dice))
        to_beat = self.roll(against)
        higher = len([roll for roll in rolls if roll > to_beat])
        if self._narrate:
            shown = ", ".join(f"{die} rolls {roll}" for die, roll in zip(dice, rolls, strict=True))
            self.say("{}; the opposing {} rolls {}. Higher: {}.", shown, against, to_beat, higher)
        marks: list[int] = []
        if marked:
            pairs = zip(marked, rolls[plain:], strict=True)
            marks = sorted((mark for (_, mark), roll in pairs if roll > to_beat), reverse=True)
        return Pool(min(higher, FULL_SUCCESS), sum(rolls), tuple(marks))

    def step(
        self, procedure: Callable[[Chance, *Arguments], Result], *arguments: *Arguments
    ) -> Result:
        return procedure(self, *arguments)

    def fold(
        self,
        procedure: Callable[[Chance, Result, Item], Result],
        state: Result,
        items: tuple[Item, ...],
    ) -> Result:
        for item in items:
            state = procedure(self, state, item)
        return state

    def say(self, template: str, *values: object) -> None:
        if self._narrate:
            self.story.append(template.format(*values))
