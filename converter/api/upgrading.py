"""Reword an army list of an earlier release, so that it gives the same cards."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from converter.api.reading import read_bytes
from converter.common.diagnostics import InputError
from converter.common.names import name_key
from converter.readers.army_list import read_army_list
from converter.readers.bundled import codex_sources
from converter.syntax.text import split_lines
from converter.syntax.tree import ArmyList, Counting, Link, ListedUnit, Measure
from converter.syntax.vocabulary import copies_may_be_figures
from converter.wh40k import GearKind


def as_meant_in_first_release(text: str) -> str:
    """Turn `10x Boyz` into `10 units of Boyz`, and `Farseer: Doom` into `Farseer: extra Doom`."""
    page = split_lines(text)
    lines = [each.text for each in page]
    with suppress(InputError):
        lists = (each for each in read_army_list(page, "").sections if isinstance(each, ArmyList))
        for unit in (unit for each in lists for unit in each.units):
            at = unit.place.line.number - 1
            for start, end, words in sorted(_changes(unit), reverse=True):
                lines[at] = lines[at][:start] + words + lines[at][end:].lstrip()
    return text if lines == [each.text for each in page] else "\n".join(lines)


def _changes(unit: ListedUnit) -> Iterator[tuple[int, int, str]]:
    """Give the start and end of each stretch of the line to replace, and its new words."""
    is_sized = unit.name.count or any(each.measure is Measure.FIGURES for each in unit.amounts)
    for each in () if is_sized else unit.amounts:
        if each.measure is Measure.TIMES and copies_may_be_figures(each.value, unit.name.name):
            yield each.place.start, each.place.end, f"{each.value} units of "
    for choice in unit.choices:
        is_swap = any(each.link is Link.INSTEAD or each.negated for each in choice.phrases)
        is_plain = (
            not (is_swap or choice.is_extra or choice.tie) and choice.counting is Counting.UNSTATED
        )
        if is_plain and any(name_key(each.name) in _further_powers() for each in choice.phrases):
            yield choice.place.start, choice.place.start, "extra "


@cache
def _further_powers() -> set[str]:
    """Name the powers that the bundled codexes offer to psykers who have some already."""
    sources = (each for each in codex_sources() if b"Psychic Powers" in each.data)
    units = (
        u for each in sources for f in read_bytes(each.data, each.name).forces for u in f.units
    )
    psykers = (unit for unit in units if any(each.kind is GearKind.POWER for each in unit.held))
    offered = (gear for unit in psykers for option in unit.options for gear in option.gear)
    return {name_key(each.name) for each in offered if each.kind is GearKind.POWER}
