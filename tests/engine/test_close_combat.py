from collections import Counter
from fractions import Fraction

import pytest

from converter.engine.assault import fires_at_charge, stand_threat
from converter.engine.chance import Roller
from converter.engine.close_combat import Ending, Toll, end_round, fighter, round_odds, strike
from converter.engine.exact import exact
from converter.engine.morale import Confidence, Nerve
from converter.engine.opposed import Success
from converter.engine.wounds import squad_of
from converter.stargrunt import Effect, Impact, Melee, PowerArmour, SpecialMelee, Strike
from tests.engine.builders import (
    D4,
    D6,
    D8,
    D10,
    D12,
    DEFAULT,
    Loaded,
    creature,
    played,
    rifle,
    squad,
    support,
    vehicle,
)

RULES = DEFAULT.close_combat
FISTS = Melee(
    quality=D8,
    value=6,
    dice=(D6,),
    damage=D6,
    specials=(SpecialMelee(name="Fist", die=D8, damage=D12),),
    against_vehicles=(Strike(name="Grenade", count=2, impact=Impact(D10)),),
)


def side(unit, **more):
    return fighter(unit, squad_of(unit.roster), DEFAULT, **more)


@pytest.mark.parametrize(
    ("attacker", "threat"),
    [
        (squad(rifle(2)), 1),
        (squad(rifle(6)), 1),
        (squad(rifle(8)), 2),
        (squad(rifle(6), power_armour=PowerArmour.LIGHT), 3),
        (squad(rifle(8), effects={Effect.TERROR}), 4),
        (squad(rifle(5), support(effects={Effect.TERROR})), 2),
    ],
)
def test_the_threat_of_a_charge_on_four_figures(attacker, threat):
    assert stand_threat(attacker, squad(rifle(4)), RULES) == threat


def test_melee_points_buy_dice():
    expected = {4.9: (D4,), 5: (D6,), 15: (D12,), 20: (D12, D8), 30: (D12, D12, D6), 0: ()}
    assert {value: DEFAULT.melee_dice(value) for value in expected} == expected


def test_a_suppressed_defender_tests_before_its_free_fire():
    chances = [exact(fires_at_charge, Nerve(D8, 2), each, RULES).chance(True) for each in (0, 1, 3)]
    assert chances == [1, Fraction(5, 8), Fraction(3, 8)]


def test_confidence_and_cover_shift_quality():
    elite = squad(melee=FISTS.but(quality=D12))
    assert [side(elite, confidence=each).quality for each in Confidence] == [D12, D12, D10, D8, D6]
    dug_in = side(squad(), in_cover=True)
    assert (dug_in.quality, dug_in.guard) == (D8, D10)


def test_a_furious_charge_raises_damage_in_its_first_round():
    furious = squad(effects={Effect.FURIOUS_CHARGE})
    assert [side(furious, charging=each).hit.impact for each in (True, False)] == [D8, D6]
    assert side(squad(), charging=True).hit.impact is D6


@pytest.mark.parametrize(("fist", "impacts"), [(7, ["d12", "d6"]), (3, ["d6", "d6"])])
def test_a_special_die_that_is_higher_gives_one_hit_its_damage(fist, impacts):
    remainder = (8,) if fist == 7 else ()
    chance = Loaded(8, 5, fist, 4, *remainder, 1, 1, 1, 1)
    strike(chance, side(squad(melee=FISTS)), side(squad()))
    assert [line.split()[1] for line in chance.story if "Impact" in line] == impacts


def test_hits_on_a_machine_use_a_strike_each_and_on_a_creature_their_damage():
    melee = Melee(
        quality=D8,
        dice=(D12,),
        damage=D6,
        against_vehicles=(Strike(name="Bomb", count=2, impact=Impact(D10)),),
    )
    attacker = side(squad(melee=melee))
    tank = side(vehicle(classes=(3, 3, 1)))
    beast = side(creature(classes=(2, 1, 1), melee=Melee(quality=D10, damage=D12)))
    assert (tank.armour, tank.guard) == (Impact(D12), D6)
    assert (beast.armour, beast.guard) == (Impact(D12, 2), D10)
    # 18 over 6 is three hits, but there are only two bombs. The second one's 10 beats a 9.
    assert played(strike, (8, 10, 1, 1, 1, 10, 9), attacker, tank)[0] == Toll(
        Success.MAJOR, 1, True
    )
    assert played(strike, (8, 10, 1, 1, 1, 1, 1), attacker, tank)[0].casualties == 0
    # 20 over 10 is two hits of d6: a 5 is more than double 1 x 2, and a 6 is under 4 x 2.
    assert played(strike, (8, 12, 1, 5, 1, 6, 4), attacker, beast)[0] == Toll(
        Success.MAJOR, 2, False
    )


@pytest.mark.parametrize(
    ("taken", "dealt", "rolls", "ending"),
    [
        ((Success.MAJOR, 2), (Success.MAJOR, 1), (4,), (Ending.ATTACKER_FALLS_BACK, 1)),
        ((Success.MAJOR, 2), (Success.MAJOR, 1), (5, 1), (Ending.DEFENDER_FALLS_BACK, 2)),
        ((Success.NONE, 0), (Success.MINOR, 0), (3,), (Ending.DEFENDER_FALLS_BACK, 1)),
        ((Success.NONE, 0), (Success.NONE, 0), (3, 3), (Ending.FIGHT_ON, 0)),
    ],
)
def test_the_side_that_lost_more_tests_first(taken, dealt, rolls, ending):
    sides = tuple(("", Nerve(D8, 2), Toll(*each, False)) for each in (taken, dealt))
    assert played(end_round, rolls, sides, RULES) == ending


def test_rolled_rounds_converge_on_the_exact_odds():
    first, second = side(squad(rifle(3), melee=FISTS)), side(squad(rifle(2)), in_cover=True)
    roller, rounds, seen = Roller(5), 8000, Counter()
    for _ in range(rounds):
        tolls = (strike(roller, second, first)[0], strike(roller, first, second)[0])
        seen[end_round(roller, tuple(("", first.nerve, each) for each in tolls), RULES)[0]] += 1
    for ending, chance in round_odds(first, second, RULES).ending.chances().items():
        assert seen[ending] / rounds == pytest.approx(float(chance), abs=0.02)
