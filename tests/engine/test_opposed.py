import pytest

from converter.engine.exact import exact
from converter.engine.opposed import Blow, open_shift, penetrate
from converter.stargrunt import Die, Impact
from tests.engine.builders import D4, D6, D8, D10, D12, played

PUBLISHED = {
    D4: [(25, 12.5), (33.33, 25), (31.25, 37.5), (25, 50), (20.83, 58.33)],
    D8: [(12.5, 6.25), (18.75, 12.5), (25, 18.75), (30, 25), (31.25, 31.25)],
    D12: [(8.33, 4.17), (12.5, 8.33), (16.67, 12.5), (20.83, 16.67), (25, 20.83)],
}


@pytest.mark.parametrize("armour", PUBLISHED)
def test_wound_and_kill_chances_match_a_published_table(armour):
    for impact, expected in zip(Die, PUBLISHED[armour], strict=True):
        odds = exact(penetrate, Impact(impact), Impact(armour), False)
        percents = [round(float(100 * odds.chance(each)), 2) for each in (Blow.WOUND, Blow.KILL)]
        assert tuple(percents) == expected


def test_an_open_shift_spills_onto_the_opposing_die():
    assert open_shift(D8, D10, 3) == (D12, D8)
    assert open_shift(D8, D10, 2) == (D12, D10)
    assert open_shift(D6, D10, -3) == (D4, D12)


def test_exactly_double_kills_only_where_the_rules_say():
    assert played(penetrate, (6, 3), Impact(D8), Impact(D8), False) is Blow.WOUND
    assert played(penetrate, (6, 3), Impact(D8), Impact(D8), True) is Blow.KILL


def test_a_multiplier_multiplies_one_roll():
    assert played(penetrate, (4, 7), Impact(D12, 2), Impact(D12), False) is Blow.WOUND
