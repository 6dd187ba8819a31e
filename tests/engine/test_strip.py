import pytest

from converter import convert, read
from converter.engine.attrition import depleted, melee_track
from converter.engine.strip import strip
from converter.rules.game import GameRules, StandardTarget
from tests.engine.builders import D8, D10, D12, DEFAULT, heavy, rifle, squad, support, vehicle


def test_a_band_of_the_strip_is_a_known_volley():
    firer = squad(rifle(3).but(impact=D10), support())
    found = strip(firer, DEFAULT)
    assert (found.weapon, found.at_tank) == (None, ())
    assert [each.band.far for each in found.bands] == [8, 16, 24, 32, 40]
    assert found.bands[3].suppress == pytest.approx(1 - 629 / 1280)
    assert found.bands[3].casualties == pytest.approx(0.278862469)


def test_close_range_weapons_are_in_the_first_band_only():
    bands = strip(squad(rifle(8), support(close_only=True)), DEFAULT).bands
    assert [each.dice for each in bands[:2]] == [(D8, D12, D8), (D8, D12)]
    assert len(strip(squad(rifle(8, close_only=True)), DEFAULT).bands) == 1


def test_without_a_volley_it_is_of_the_biggest_gun_or_of_nothing():
    assert strip(vehicle(heavy(), support()), DEFAULT).weapon == "Cannon"
    assert strip(vehicle(heavy(one_shot=True), support()), DEFAULT).weapon == "Gun"
    assert strip(squad(unarmed=5), DEFAULT) is None
    assert strip(squad(support(count=70)), DEFAULT) is None


def test_the_standard_target_is_a_setting():
    rules = GameRules(standard_target=StandardTarget(figures=5, armour="d12"))
    usual, tough = (strip(squad(), each) for each in (DEFAULT, rules))
    assert tough.bands[0].casualties < usual.bands[0].casualties


def test_an_anti_tank_gun_is_measured_at_a_tank():
    gun = heavy(die=D8)
    found = strip(vehicle(gun), DEFAULT)
    # Neither of two d8 beats a d4 with chance (1 + 4 + 9 + 16) / 4 / 64.
    assert (found.bands, found.at_tank[0].hit) == ((), pytest.approx(1 - 30 / 256))
    assert 0 < found.at_tank[-1].stop < found.at_tank[0].stop < found.at_tank[0].hit


def test_the_melee_track_is_what_a_depleted_squad_rolls():
    (mob,) = (each for each in convert(read("orks")).forces[0].units if each.name == "Boyz")
    *others, boyz = sorted(range(len(mob.roster)), key=lambda index: mob.roster[index].count)
    with_boyz = sum(mob.roster[each].count for each in others if not mob.roster[each].special_melee)
    steps = melee_track(mob, DEFAULT)
    for left in range(1, mob.roster[boyz].count + 1):
        counts = tuple(left if n == boyz else each.count for n, each in enumerate(mob.roster))
        (step,) = (each for each in steps if each.fewest <= left + with_boyz <= each.most)
        assert step.dice == depleted(mob, counts, DEFAULT).melee.dice
