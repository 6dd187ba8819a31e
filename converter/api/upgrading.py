"""Rewords an army list of an earlier release, so that it gives the same cards."""

from contextlib import suppress

from converter.common.diagnostics import InputError
from converter.readers.army_list import read_army_list
from converter.syntax.text import split_lines
from converter.syntax.tree import ArmyList, Measure
from converter.syntax.vocabulary import copies_may_be_figures


def with_copies_spelt_out(text: str) -> str:
    """Turn `10x Boyz` into `10 units of Boyz`, wherever the number could now be figures."""
    page = split_lines(text)
    lines = [each.text for each in page]
    with suppress(InputError):
        lists = (each for each in read_army_list(page, "").sections if isinstance(each, ArmyList))
        for unit in (unit for each in lists for unit in each.units if unit.name.count is None):
            times = next((each for each in unit.amounts if each.measure is Measure.TIMES), None)
            is_sized = any(each.measure is Measure.FIGURES for each in unit.amounts)
            if times and not is_sized and copies_may_be_figures(times.value, unit.name.name):
                line, place = unit.place.line, times.place
                before, after = line.text[: place.start], line.text[place.end :].lstrip()
                lines[line.number - 1] = f"{before}{times.value} units of {after}"
    return text if lines == [each.text for each in page] else "\n".join(lines)
