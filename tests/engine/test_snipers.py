from collections import Counter
from fractions import Fraction
from itertools import product

from converter.engine.aiming import Situation, shots
from converter.engine.exact import exact
from converter.engine.fire import fire_odds
from converter.engine.opposed import Success
from converter.engine.snipers import SniperHits, snipe
from converter.engine.strip import strip
from converter.engine.under_fire import take_fire
from converter.engine.wounds import squad_of
from converter.stargrunt import Effect
from tests.engine.builders import D6, D8, D10, DEFAULT, Loaded, in_play, rifle, squad, support


def rifles(count):
    return support("Long rifle", count=count, effects=frozenset({Effect.SNIPER, Effect.LONG_BANDS}))


def odds(firer):
    return fire_odds(shots(firer, squad(), Situation(5), DEFAULT)[0].roll, squad_of(squad().roster))


def test_one_shot_equals_a_brute_force():
    rolls = product(range(1, 9), range(1, 11), range(1, 7))
    ways = Counter((skill > bar) + (shot > bar) for skill, shot, bar in rolls)
    results = (SniperHits(), SniperHits(random=1), SniperHits(chosen=1))
    expected = {results[higher]: Fraction(count, 480) for higher, count in ways.items()}
    assert exact(snipe, (D8, D10), D6).chances() == expected


def test_a_sniper_always_suppresses_and_each_rifle_hits_one_figure_at_most():
    for count in (1, 3):
        found = odds(squad(rifles(count)))
        assert (found.success.chance(Success.NONE), max(found.hits.chances())) == (0, count)


def test_in_a_volley_he_is_a_support_die():
    found = odds(squad(rifle(6), rifles(1)))
    assert found.success.chance(Success.NONE) > 0
    assert max(found.hits.chances()) == (8 + 12 + 8) / 4


def test_the_card_gives_a_snipers_odds():
    assert {band.suppress for band in strip(squad(rifles(1)), DEFAULT).bands} == {1}


def test_the_chosen_figure_is_the_leader():
    firer, target = squad(rifles(1)), squad()
    target = in_play(target.but(roster=target.roster[::-1]))
    chance = Loaded(8, 8, 1, 10, 1, 1, 8)
    take_fire(chance, firer, shots(firer, target.unit, Situation(5), DEFAULT)[0], target)
    assert (chance.left, target.figures, target.nerve.leadership) == ([], 7, 3)
