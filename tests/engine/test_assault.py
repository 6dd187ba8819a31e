import pytest

from converter.engine.assault import NoFight, assault, longest_charge
from converter.engine.close_combat import Ending
from converter.engine.morale import Confidence
from tests.engine.builders import DEFAULT, Loaded, in_play, rifle, squad, variant

CHARGES, STANDS = 3, 4
MINOR, ONE_HIT, WOUND = (8, 1, 2), (2, 2, 1), (3, 2)
MISSES = (1, 1, 8) * 2
DEFENDER_BREAKS = (*MISSES, 2)


def charge(*rolls, distance=8, attacker=None, rules=DEFAULT, **defenders):
    chance = Loaded(*rolls)
    attacker, defender = in_play(attacker or squad(), rules), in_play(squad(), rules)
    vars(defender).update(defenders)
    result = assault(chance, attacker, defender, distance, False)
    assert chance.left == []
    return result, attacker, defender


def test_a_charge_can_fail_its_test():
    assert charge(2)[0] == (NoFight.BALKED, 0)


def test_a_defender_that_fails_its_test_falls_back_and_the_attacker_takes_the_ground():
    result, _, defender = charge(CHARGES, 3)
    assert (result, defender.confidence) == ((Ending.DEFENDER_FALLS_BACK, 8), Confidence.STEADY)


@pytest.mark.parametrize("confidence", [Confidence.BROKEN, Confidence.ROUTED])
def test_broken_and_routed_defenders_do_not_stand(confidence):
    result, _, defender = charge(CHARGES, confidence=confidence)
    assert (result[0], defender.confidence) == (Ending.DEFENDER_FALLS_BACK, Confidence.ROUTED)


def test_fire_without_casualties_neither_suppresses_nor_tests_and_a_second_move_follows():
    result, attacker, _ = charge(CHARGES, STANDS, 3, *MINOR, 1, *DEFENDER_BREAKS)
    assert (result, attacker.suppression) == ((Ending.DEFENDER_FALLS_BACK, 8), 0)


def test_two_short_moves_draw_one_volley():
    assert charge(CHARGES, STANDS, 2, *MINOR, 1)[0] == (NoFight.FELL_SHORT, 6)
    assert longest_charge(squad(), DEFAULT) == 24


def test_casualties_call_for_a_reaction_test_at_their_number():
    mob = squad(rifle(8))
    mob = mob.but(roster=mob.roster[::-1])
    volley = (CHARGES, STANDS, 2, *ONE_HIT, *WOUND)
    result, attacker, _ = charge(*volley, 3, attacker=mob)
    assert (result, attacker.suppression, attacker.confidence) == ((NoFight.STOPPED, 0), 1, 0)
    result, attacker, _ = charge(*volley, 4, 1, attacker=mob)
    assert (result, attacker.suppression) == ((NoFight.FELL_SHORT, 6), 0)


def test_a_suppressed_defender_fires_after_a_test_but_never_by_the_morale_notes():
    short = (NoFight.FELL_SHORT, 4)
    assert charge(CHARGES, STANDS, 1, 4, *MINOR, 1, suppression=1)[0] == short
    assert charge(CHARGES, STANDS, 1, 3, 1, suppression=1)[0] == short
    assert charge(CHARGES, STANDS, 1, 1, suppression=1, rules=variant("morale-notes"))[0] == short


def test_rounds_go_on_until_a_side_fails():
    result, attacker, _ = charge(CHARGES, STANDS, 4, *MISSES, 8, 8, *MISSES, 8, 1)
    assert (result, attacker.confidence) == ((Ending.ATTACKER_FALLS_BACK, 8), Confidence.SHAKEN)


def test_a_later_round_tests_on_the_running_total():
    mob = squad(rifle(8))
    mob = mob.but(roster=mob.roster[::-1])
    loses_one = (1, 1, 8, 4, 4, 1, *WOUND, 8, 8)
    # With no new loss, it still tests first and at threat 1, so a 3 fails.
    result, _, _ = charge(CHARGES, STANDS, 4, *loses_one, *MISSES, 3, attacker=mob)
    assert result[0] is Ending.ATTACKER_FALLS_BACK
