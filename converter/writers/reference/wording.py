"""The shapes and small phrases of the reference sheet."""

from collections.abc import Iterable
from typing import NamedTuple


class Table(NamedTuple):
    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class Line(NamedTuple):
    label: str
    """A word or two to find it by, for bold type."""
    text: str


class Section(NamedTuple):
    heading: str
    lines: tuple[Line, ...]
    tables: tuple[Table, ...] = ()
    """They follow the lines."""
    numbered: bool = False
    """The lines are the steps of a procedure."""


def faces(rolls: Iterable[int]) -> str:
    """`1-3`, `6` or `1, 4`."""
    each = sorted(set(rolls))
    if len(each) > 1 and each[-1] - each[0] == len(each) - 1:
        return f"{each[0]}-{each[-1]}"
    return ", ".join(map(str, each)) or "never"


def steps(count: int) -> str:
    return "a step" if count == 1 else f"{count} steps"


def times(multiplier: int) -> str:
    return "doubled" if multiplier == 2 else f"x{multiplier}"
