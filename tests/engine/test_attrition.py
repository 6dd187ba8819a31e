from converter.engine.attrition import depleted, firepower_track
from converter.engine.salvos import salvos
from tests.engine.builders import D4, D6, D8, D10, D12, DEFAULT, rifle, squad, support


def test_the_firepower_die_as_figures_fall():
    track = firepower_track(squad(rifle(8), support()), DEFAULT, close=True)
    assert track == ((8, 6, D12), (5, 5, D10), (4, 4, D8), (3, 3, D6), (2, 1, D4))


def test_an_overridden_die_falls_by_the_same_steps():
    track = firepower_track(squad(rifle(4), firepower_die=D12), DEFAULT, close=True)
    assert track == ((4, 4, D12), (3, 3, D10), (2, 1, D8))


def test_a_weapon_goes_with_its_bearer():
    left = depleted(squad(rifle(9), support()), (1, 2, 0), DEFAULT)
    assert [each.dice for each in salvos(left, DEFAULT, close=False)] == [(D8, D6)]
    assert (left.figures, left.melee.value, left.melee.dice) == (3, 1.5, (D4,))


def test_with_no_small_arms_left_there_is_no_firepower_die():
    left = depleted(squad(rifle(3), support(die=D10)), (0, 0, 1), DEFAULT)
    assert [each.dice for each in salvos(left, DEFAULT, close=True)] == [(D8, D10)]
