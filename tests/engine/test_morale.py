from fractions import Fraction

import pytest

from converter.engine.exact import exact
from converter.engine.morale import (
    Confidence,
    Nerve,
    Ordeal,
    Recovery,
    Shock,
    can_panic,
    confidence_test,
    panics,
    recover_from_panic,
    threat_of,
)
from converter.stargrunt import Die, Fatigue, Motivation
from tests.engine.builders import D6, D8, DEFAULT, played, variant

REGULAR = Nerve(D8, 2)


def threats(rules=DEFAULT, **ordeal):
    return [threat_of(Ordeal(**ordeal), each, rules.morale) for each in Motivation]


def test_regular_leadership_2_at_threat_2():
    lost = [played(confidence_test, (roll,), REGULAR, 2) for roll in range(1, 9)]
    assert lost == [2, 2, 1, 1, 0, 0, 0, 0]


def test_the_fearless_pass_and_never_panic():
    fearless = Nerve(D6, 3, fearless=True)
    assert exact(confidence_test, fearless, 9).chances() == {0: 1}
    assert exact(panics, fearless, Shock.TERROR, DEFAULT.morale).chances() == {False: 1}


@pytest.mark.parametrize(
    ("ordeal", "expected"),
    [
        ({"first_suppression": True}, [2, 1, None]),
        ({"casualties": 2, "survivors": 3}, [2, 1, None]),
        ({"casualties": 2, "survivors": 2}, [2, 1, None]),
        ({"casualties": 3, "survivors": 2}, [4, 3, 1]),
        ({"casualties": 3, "survivors": 2, "leader_lost": True}, [4, 3, 2]),
        ({"leader_lost": True, "bombarded": True, "untreated": 2, "abandoning": True}, [11, 6, 3]),
        ({"bombarded": True, "untreated": 2, "abandoning": True, "pinning": True}, [None] * 3),
        ({"first_suppression": True, "pinning": True}, [3, 2, None]),
    ],
)
def test_the_highest_base_and_every_modifier(ordeal, expected):
    assert threats(**ordeal) == expected


@pytest.mark.parametrize("name", ["high-casualties", "harsh-morale"])
def test_eight_figures_lose_two_three_times_and_then_one(name):
    def run(rules):
        losses = ((2, 6), (2, 4), (2, 2), (1, 1))
        return [threats(rules, casualties=n, survivors=left, full_strength=8) for n, left in losses]

    assert run(DEFAULT) == [[2, 1, None]] * 4
    assert run(variant(name)) == [[2, 1, None]] + [[4, 3, 1]] * 3
    assert threats(variant(name), first_suppression=True, survivors=2, full_strength=8)[0] == 2


@pytest.mark.parametrize("name", ["abandoned-wounded", "harsh-morale"])
def test_abandoning_wounded_is_a_test_or_else_a_modifier(name):
    assert threats(abandoning=True) == [None] * 3
    assert threats(variant(name), abandoning=True) == [3, 2, 1]
    assert threats(variant(name), abandoning=True, leader_lost=True) == [7, 5, 3]


@pytest.mark.parametrize("name", ["under-bombardment", "harsh-morale"])
def test_bombardment_is_a_test_or_else_a_modifier(name):
    assert threats(bombarded=True) == [None] * 3
    assert threats(variant(name), bombarded=True) == [2, 1, None]
    # The article's example: a medium squad first suppressed by artillery tests at 2.
    assert threats(variant(name), bombarded=True, first_suppression=True)[1] == 2


def test_who_can_panic():
    qualities = {
        shock: [int(die) for die in Die if can_panic(Nerve(die, 2), shock, DEFAULT.morale)]
        for shock in Shock
    }
    assert qualities == {
        "enemy-sighted": [4],
        "armour-sighted": [4, 6],
        "fired-on": [4, 6],
        "terror": [4, 6, 8],
    }


def test_panic_and_its_end_are_at_threat_0():
    assert exact(panics, REGULAR, Shock.TERROR, DEFAULT.morale).chance(True) == Fraction(2, 8)
    results = [played(recover_from_panic, (roll,), REGULAR, DEFAULT.morale) for roll in (1, 2, 3)]
    assert results == [Recovery.LEVEL_LOST, Recovery.STILL_PANICKED, Recovery.RECOVERED]


def test_fatigue_caps_confidence_and_routed_is_the_floor():
    assert [str(Confidence.best_for(each)) for each in Fatigue] == ["confident", "steady", "shaken"]
    assert Confidence.BROKEN.lowered(2) is Confidence.ROUTED
