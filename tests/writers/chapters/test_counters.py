import pytest

from converter.writers.chapters.counters import COUNTERS_ON_A_PAGE, counters_of, lines_of
from tests.writers.units import army, tank


def test_each_unit_has_a_counter_with_its_quality_and_leadership():
    assert counters_of(army())[2][1:] == ("A2", "Regular 2", "d8")


def test_lines_of_ten_hold_every_counter_and_a_die_has_a_cell_to_itself():
    counters = counters_of(army(units=(tank().but(id="A1"),) * 3))
    lines = lines_of(counters)
    assert [[length for _, length in line] for line in lines[:2]] == [[1, 1, 1, 7], [10]]
    assert [each for line in lines for each, length in line for _ in range(length)] == counters


@pytest.mark.parametrize("units", [1, 21, 22, 100])
def test_whole_sheets_with_enough_for_every_unit(units):
    counters = counters_of(army(units=(tank(),) * units))
    assert len(counters) % COUNTERS_ON_A_PAGE == 0
    assert sum(each.kind == "suppressed" for each in counters) >= units
    assert sum(each.kind == "confident" for each in counters) >= units
