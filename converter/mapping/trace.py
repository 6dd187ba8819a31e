"""Keep the working of each value, and let an override have the last word."""

from functools import lru_cache
from typing import TypeVar, cast

from converter.common.names import counted
from converter.mapping.overrides import Overrides
from converter.stargrunt import Die, Origin, Working

Value = TypeVar("Value")

ARTICLE, AUTHOR, DEFAULT = Origin.ARTICLE, Origin.AUTHOR, Origin.DEFAULT


def shown(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:g}"
        case None | ():
            return "none"
        case (*dice,) if all(isinstance(die, Die) for die in dice):
            return " + ".join(map(str, dice))
    return str(value)


class SteppedDie:
    """This collects the steps on a die. They are added up first, and capped once."""

    def __init__(self, die: Die, why: str, origin: Origin) -> None:
        self._die = die
        self._why = why
        self._reasons: list[str] = []
        self._steps = 0
        self.origins = [origin]

    def step(self, steps: int, why: str, origin: Origin) -> "SteppedDie":
        if steps:
            self._steps += steps
            self._reasons.append(f"{steps:+} {why}")
            self.origins.append(origin)
        return self

    @property
    def die(self) -> Die:
        return self._die.shift(self._steps)

    @property
    def lost(self) -> int:
        return self._die.overflow(self._steps)

    def __str__(self) -> str:
        if not self._reasons:
            return self._why
        lost = abs(self.lost)
        cap = [f"{counted(lost, 'step')} lost at {self.die}"] if lost else []
        return ", ".join([f"{self._why} is {self._die}", *self._reasons, *cap])


@lru_cache(maxsize=4096)
def _working(key: str, steps: str, value: str, origins: tuple[Origin, ...], lost: int) -> Working:
    """Most lines of working are the same on many cards, which can share them."""
    unique = tuple(dict.fromkeys(origins))
    return Working(key=key, steps=steps, value=value, origins=unique, lost_steps=lost)


class Trace:
    """A trace keeps the working of a unit, figure or weapon. Overrides call it by `targets`."""

    def __init__(self, overrides: Overrides, *targets: str) -> None:
        self._overrides = overrides
        self._targets = targets
        self.lines: list[Working] = []

    @property
    def working(self) -> tuple[Working, ...]:
        return tuple(self.lines)

    def record(self, key: str, steps: str, value: Value, *origins: Origin, lost: int = 0) -> Value:
        """Keep the working of a value that only follows from others."""
        self.lines.append(_working(key, steps, shown(value), origins, lost))
        return value

    def settle(self, key: str, steps: str, value: Value, *origins: Origin, lost: int = 0) -> Value:
        """Keep the working, and return the value, or the override if there is one."""
        setting = self._overrides.find(key, self._targets) if self._overrides else None
        if setting is None:
            return self.record(key, steps, value, *origins, lost=lost)
        steps = f"{steps} would give {shown(value)}, but the player set it"
        return self.record(key, steps, cast(Value, setting.value), Origin.OVERRIDE)

    def settle_die(self, key: str, steps: SteppedDie) -> Die:
        return self.settle(key, str(steps), steps.die, *steps.origins, lost=steps.lost)

    def unless_set(self, key: str, value: Value) -> Value:
        """Return a value that is too plain to need working, unless the player set it."""
        if self.is_set(key):
            return self.settle(key, "the rules", value)
        return value

    def is_set(self, key: str) -> bool:
        return bool(self._overrides and self._overrides.find(key, self._targets))
