from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from converter.readers.army_list import read_army_list
from converter.readers.bundled import bundled
from converter.syntax.text import indent_of, split_lines
from converter.syntax.tree import Measure
from converter.writers.unit_lines import UnitLine, choice_for, line_for, print_unit_line
from tests.readers.army_list.lists import codex, read_list
from tests.readers.datasheet.pages import TANK, read
from tests.writers.forces import names


def parse_unit_line(text):
    units = read_army_list(split_lines(text), "list").sections[0].units
    if not units:
        return None
    unit, amounts = units[0], {each.measure: each.value for each in units[0].amounts}
    return UnitLine(
        unit.name.name,
        amounts.get(Measure.TIMES, amounts.get(Measure.COPIES, 1)),
        amounts.get(Measure.FIGURES),
        unit.callsign,
        tuple(each.place.text for each in unit.choices),
        int(unit.name.tag) if unit.name.tag else None,
        indent_of(text),
    )


def test_a_line_as_a_record():
    text = '  2x Boyz x20 "Da Ladz": all with shootas, Nob with "Klaw, Big"'
    choices = ("all with shootas", 'Nob with "Klaw, Big"')
    record = UnitLine("Boyz", 2, 20, "Da Ladz", choices, indent="  ")
    assert parse_unit_line(text) == record
    assert print_unit_line(record) == text


@pytest.mark.parametrize("text", ["", "# Boyz", "Platoon: First"])
def test_other_lines_are_no_record(text):
    assert parse_unit_line(text) is None


@given(
    st.builds(
        UnitLine,
        name=names,
        copies=st.integers(1, 9),
        size=st.none() | st.integers(1, 30),
        callsign=st.none() | names,
        choices=st.sampled_from([(), ("flamer", "Lasgun: firepower = 1")]),
        which=st.none() | st.just(2),
    )
)
def test_a_printed_line_parses_back(record):
    assert parse_unit_line(print_unit_line(record)) == record


def test_a_line_can_name_the_second_unit_of_a_name():
    sheets = f"{TANK}\n{TANK}Points: 9"
    forces = read(sheets).forces
    line = line_for(forces[0].units[1], forces)
    (tank,) = read_list(f"{print_unit_line(line)}\nDatasheets:\n{sheets}").forces[0].units
    assert (print_unit_line(line), tank.points) == ("Tank [2]", 9)


@pytest.mark.parametrize("name", ["Orks", "Tau"])
def test_each_option_of_a_codex_can_be_chosen_at_its_price(name):
    forces = codex(bundled(name)).forces
    lines, prices = [], []
    for unit in forces[0].units:
        fielded = {None, *(each.profile.name for each in unit.groups)}
        for option in unit.options:
            if option.bearer in fielded - {option.becomes or ""} and not option.per:
                line = replace(line_for(unit, forces), choices=(choice_for(option, unit),))
                lines.append(print_unit_line(line))
                prices.append(unit.points + option.points)
    units = read_list("\n".join([f"Codex: {name}", *lines])).forces[0].units
    assert [
        (line, each.points, each.diagnostics) for line, each in zip(lines, units, strict=True)
    ] == [(line, price, ()) for line, price in zip(lines, prices, strict=True)]
