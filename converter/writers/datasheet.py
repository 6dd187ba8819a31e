"""Writes forces as datasheets, which read back as the same forces."""

from collections.abc import Iterator, Sequence

from converter.syntax.text import SIGNATURE
from converter.wh40k import Force, Posting
from converter.writers.language.entries import armoury_lines, entry_lines
from converter.writers.language.naming import ForceNames
from converter.writers.language.settings import (
    force_settings,
    formation_lines,
    paragraphs,
    skipped_lines,
)


def write_datasheet(forces: Sequence[Force]) -> str:
    """Write the forces as they were read: a later edition's values are not restated."""
    return paragraphs([[SIGNATURE], *(block for force in forces for block in _blocks(force))])


def _blocks(force: Force) -> Iterator[list[str]]:
    names = ForceNames(force.armoury, force.units)
    yield force_settings(force)
    formation: tuple[Posting, ...] = ()
    for unit in force.units:
        yield formation_lines(formation, unit.formation)
        yield entry_lines(unit, names)
        formation = unit.formation
    yield armoury_lines(names)
    yield skipped_lines(force)
