import pytest

from converter.engine.strip import strip
from converter.rules.game import GameRules, StandardTarget
from tests.engine.builders import D8, D10, D12, DEFAULT, heavy, rifle, squad, support, vehicle


def test_a_band_of_the_strip_is_a_known_volley():
    firer = squad(rifle(3).but(impact=D10), support())
    found = strip(firer, DEFAULT)
    assert (found.weapon, found.target) == (None, "8 figures in d6 armour, in the open")
    assert [each.band.far for each in found.bands] == [8, 16, 24, 32, 40]
    assert found.bands[3].suppress == pytest.approx(1 - 629 / 1280)
    assert found.bands[3].casualties == pytest.approx(0.278862469)


def test_close_range_weapons_are_in_the_first_band_only():
    bands = strip(squad(rifle(8), support(close_only=True)), DEFAULT).bands
    assert [each.dice for each in bands[:2]] == [(D8, D12, D8), (D8, D12)]
    assert len(strip(squad(rifle(8, close_only=True)), DEFAULT).bands) == 1


def test_without_a_volley_it_is_of_the_best_weapon_or_of_nothing():
    assert strip(vehicle(heavy(), support()), DEFAULT).weapon == "Gun"
    assert strip(vehicle(heavy(), support(one_shot=True)), DEFAULT).weapon == "Cannon"
    assert strip(squad(unarmed=5), DEFAULT) is None
    assert strip(squad(support(count=70)), DEFAULT) is None


def test_the_standard_target_is_a_setting():
    rules = GameRules(standard_target=StandardTarget(figures=5, armour="d12"))
    usual, tough = (strip(squad(), each) for each in (DEFAULT, rules))
    assert tough.target.startswith("5 figures in d12")
    assert tough.bands[0].casualties < usual.bands[0].casualties
