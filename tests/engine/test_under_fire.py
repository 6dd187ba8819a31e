import pytest

from converter.engine.aiming import Situation, shots
from converter.engine.morale import Confidence
from converter.engine.under_fire import take_fire
from converter.stargrunt import Effect, Mobility, PowerArmour, Quality
from tests.engine.builders import (
    D6,
    Loaded,
    creature,
    heavy,
    in_play,
    rifle,
    squad,
    variant,
    vehicle,
)

MINOR, ONE_HIT = (8, 1, 2), (2, 2, 1)
WOUND = (3, 2)


def fired_at(target, *rolls, firer=None, passengers=()):
    firer, chance = firer or squad(), Loaded(*rolls)
    shot = shots(firer, target.unit, Situation(5), target.rules)[0]
    take_fire(chance, firer, shot, target, passengers)
    assert chance.left == []
    return target


def test_only_the_first_suppression_calls_for_a_test():
    target = fired_at(fired_at(in_play(squad()), *MINOR, 3), *MINOR)
    assert (target.suppression, target.confidence) == (2, Confidence.STEADY)


def test_pinning_adds_to_that_test():
    firer = squad(rifle(8, effects={Effect.PINNING}))
    assert fired_at(in_play(squad()), *MINOR, 4).confidence is Confidence.CONFIDENT
    assert fired_at(in_play(squad()), *MINOR, 4, firer=firer).confidence is Confidence.STEADY


def test_a_fallen_leader_costs_a_marker_a_leadership_roll_and_a_hard_test():
    target = fired_at(in_play(squad(rifle(4))), *ONE_HIT, *WOUND, 1, 6)
    assert (target.figures, target.suppression, target.nerve.leadership) == (3, 2, 3)
    assert (target.confidence, target.unit.firepower_die) == (Confidence.STEADY, D6)
    target.reorganise(Loaded(6))
    assert (target.figures, target.untreated) == (4, [])


def test_power_armour_treats_at_once():
    target = fired_at(in_play(squad(power_armour=PowerArmour.LIGHT)), *ONE_HIT, *WOUND, 6, 8)
    assert (target.figures, target.untreated, target.suppression) == (8, [], 1)


def test_green_troops_test_for_panic_once():
    target = fired_at(in_play(squad(quality=Quality.GREEN)), 1, 1, 4, 2)
    assert fired_at(target, 1, 1, 4).panicked


def test_a_creature_falls_when_its_boxes_are_full():
    beast, firer = in_play(creature(wounds=3)), squad(heavy())
    assert fired_at(beast, *MINOR, 9, 1, firer=firer).figures == 1
    assert fired_at(beast, *MINOR, *WOUND, firer=firer).figures == 0


def test_a_wreck_hurts_crew_and_passengers():
    tank, riders = in_play(vehicle(classes=(1, 1, 1))), in_play(squad(rifle(3)))
    crew, aboard = (6, 6), (6, 2, 1, 6)
    fired_at(tank, *MINOR, *WOUND, *crew, *aboard, 8, firer=squad(heavy()), passengers=(riders,))
    assert (tank.figures, riders.figures) == (0, 2)


def test_an_immobilised_crew_may_bail_out():
    for roll, figures in ((6, 1), (5, 0)):
        tank = fired_at(in_play(vehicle()), *MINOR, 1, 1, 1, 9, 1, roll, firer=squad(heavy()))
        assert (tank.immobilised, tank.figures) == (True, figures)


def test_an_air_attack_that_misses_is_a_test_only_under_the_house_rule():
    aircraft = vehicle(heavy(), mobility=Mobility.AEROSPACE)
    assert fired_at(in_play(squad()), 1, 1, 4, firer=aircraft).confidence is Confidence.CONFIDENT
    target = in_play(squad(), variant("under-bombardment"))
    assert fired_at(target, 1, 1, 4, 3, firer=aircraft).confidence is Confidence.STEADY


@pytest.mark.parametrize(
    ("roll", "markers", "panicked"), [(4, 1, False), (2, 2, False), (1, 1, True)]
)
def test_a_lone_figure_takes_markers_in_place_of_levels(roll, markers, panicked):
    # The lone figure's range die is a d6, and his first suppression is a test at threat 1.
    target = fired_at(in_play(squad(rifle(1))), *MINOR, roll)
    assert (target.confidence, target.suppression, target.panicked) == (0, markers, panicked)


@pytest.mark.parametrize(
    ("roll", "panicked", "figures"), [(3, False, 1), (2, True, 1), (1, True, 0)]
)
def test_his_panic_clears_like_suppression_but_a_one_removes_him(roll, panicked, figures):
    lone = in_play(squad(rifle(1)))
    lone.panicked = True
    assert lone.try_to_end_panic(Loaded(roll)) == 1
    assert (lone.panicked, lone.figures) == (panicked, figures)


def test_the_last_of_a_squad_keeps_its_confidence_level():
    target = fired_at(in_play(squad(rifle(2))), *ONE_HIT, *WOUND, 3, 4)
    assert (target.figures, target.confidence) == (1, Confidence.STEADY)
