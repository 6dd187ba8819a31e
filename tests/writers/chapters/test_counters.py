import pytest

from converter.writers.chapters.counters import COUNTERS_ON_A_PAGE, counters_of
from tests.writers.units import army, tank


def test_each_unit_has_a_counter_with_its_quality_and_leadership():
    assert counters_of(army())[2][1:] == ("A2", "Regular 2", "d8")


@pytest.mark.parametrize("units", [1, 21, 22, 100])
def test_whole_sheets_with_enough_for_every_unit(units):
    counters = counters_of(army(units=(tank(),) * units))
    assert len(counters) % COUNTERS_ON_A_PAGE == 0
    assert sum(each.kind == "suppressed" for each in counters) >= units
    assert sum(each.kind == "confident" for each in counters) >= units
