"""Knowing a file that we wrote, whose odd names must not make it pass for a pasted page."""

from collections.abc import Iterable, Sequence

from converter.common.diagnostics import Diagnostic
from converter.syntax.text import Line
from converter.wh40k import Force

SIGNATURE = "# Written by sg40k. Edit it as you like."


def is_signed(lines: Sequence[Line]) -> bool:
    return any(each.text == SIGNATURE for each in lines[:2])


def is_understood(forces: Iterable[Force], diagnostics: Iterable[Diagnostic]) -> bool:
    """Whether every line was read, so that nothing can have been pasted in since."""
    of_units = (each for force in forces for unit in force.units for each in unit.diagnostics)
    return all(each.code == "unknown-weapon" for each in (*diagnostics, *of_units))
