from converter.engine.aiming import Situation, shots
from converter.engine.assault import NoFight, assault
from converter.engine.close_combat import Ending
from converter.engine.combatant import Combatant, Strengths
from converter.engine.morale import Confidence
from converter.engine.under_fire import take_fire
from converter.stargrunt import Effect, Mobility, PowerArmour, Quality
from tests.engine.builders import (
    D6,
    DEFAULT,
    Loaded,
    creature,
    heavy,
    rifle,
    squad,
    variant,
    vehicle,
)

MINOR, ONE_HIT = (8, 1, 2), (2, 2, 1)
WOUND = (3, 2)


def in_play(unit, rules=DEFAULT):
    return Combatant(Strengths(unit, rules))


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


def charge(*rolls):
    chance, sides = Loaded(*rolls), (in_play(squad()), in_play(squad()))
    result = assault(chance, *sides, 8, False)
    assert chance.left == []
    return result, *sides


def test_a_charge_can_fail_its_test():
    assert charge(2)[0] == (NoFight.BALKED, 0)


def test_a_defender_that_fails_its_test_falls_back():
    result, _, defender = charge(3, 3, 6)
    assert (result, defender.confidence) == ((Ending.DEFENDER_FALLS_BACK, 8), Confidence.STEADY)


def test_a_charge_that_falls_short_draws_fire():
    result, attacker, _ = charge(3, 4, 3, *MINOR, 8)
    assert (result, attacker.suppression) == ((NoFight.FELL_SHORT, 6), 1)


def test_rounds_go_on_until_a_side_fails():
    misses = (1, 1, 8) * 2
    result, attacker, _ = charge(3, 4, 4, *misses, 8, 8, *misses, 8, 1)
    assert (result, attacker.confidence) == ((Ending.ATTACKER_FALLS_BACK, 8), Confidence.SHAKEN)
