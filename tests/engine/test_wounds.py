from fractions import Fraction

import pytest

from converter.engine.exact import exact
from converter.engine.wounds import (
    Figures,
    Hit,
    Losses,
    losses,
    merged,
    take_hit,
    treat,
    treatment_bonus,
)
from converter.stargrunt import Effect
from tests.engine.builders import D6, D8, D10, DEFAULT, played

WOUND, KILL = (3, 2), (8, 1)


@pytest.mark.parametrize(
    ("wounds", "blows", "expected"),
    [
        (1, [WOUND], Losses(1, 0, 1)),
        (1, [WOUND, WOUND], Losses(0, 1, 1)),
        (3, [KILL], Losses(0, 0, 2)),
        (3, [KILL, WOUND], Losses(1, 0, 3)),
        (3, [KILL, KILL], Losses(0, 1, 3)),
    ],
)
def test_a_wound_fills_one_box_and_a_kill_two(wounds, blows, expected):
    squad = (Figures.fresh(D6, 1, wounds),)
    for rolls in blows:
        squad = played(take_hit, rolls, squad, Hit(D8))
    assert losses(squad) == expected


def test_merging_joins_only_figures_that_are_alike():
    squad = (Figures.fresh(D6, 1, name="a"), Figures.fresh(D10, 2), Figures.fresh(D6, 4, name="b"))
    assert merged((*squad, Figures.fresh(D6, 1, 2))) == (
        Figures(D6, (5, 0, 0)),
        Figures(D6, (1, 0, 0, 0)),
        Figures(D10, (2, 0, 0)),
    )


@pytest.mark.parametrize(
    ("power_armour", "effects", "sixths"),
    [
        (False, [], {"dead": 2, "stable": 3, "fit": 1}),
        (False, [Effect.MEDIC], {"dead": 1, "stable": 3, "fit": 2}),
        (False, [Effect.MEDIC, Effect.HARDY], {"stable": 3, "fit": 3}),
        (True, [], {"dead": 1, "stable": 3, "suit wrecked": 1, "fit": 1}),
    ],
)
def test_treatment(power_armour, effects, sixths):
    bonus = treatment_bonus(frozenset(effects), DEFAULT.treatment)
    odds = exact(treat, power_armour, bonus, DEFAULT.treatment)
    assert odds.chances() == {result: Fraction(count, 6) for result, count in sixths.items()}
