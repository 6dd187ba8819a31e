from itertools import combinations

import pytest

from converter.analysis.balance.arrival import arrive, reserves, set_up
from converter.analysis.balance.battlefield import Tabletop
from converter.analysis.balance.game import Pairing, interval, play_series, score
from converter.analysis.balance.objectives import Contest
from converter.analysis.balance.pieces import CardFacts, Piece
from converter.analysis.balance.terrain import Feature, Terrain, lay_out
from converter.api.games import mission_files
from converter.engine.chance import Roller
from converter.engine.morale import Confidence
from converter.engine.ranges import Cover
from converter.rules.loading import bundled_mission
from converter.rules.missions import Scenery
from converter.stargrunt import Effect
from tests.analysis.balance.test_report import PAIR, RABBLE, SQUAD, platoon
from tests.engine.builders import DEFAULT, Loaded, heavy, variant, vehicle

MISSIONS = ("ambush", "assault", "meeting", "raid", "rearguard", "refinery")
WOOD = Feature.of(Scenery.WOOD, 20 + 0j)


def table_of(name, ours, theirs, features=(), chance=None):
    """Each unit comes with its place."""
    sides = tuple(
        [Piece(CardFacts(unit, DEFAULT), side, place) for unit, place in units]
        for side, units in enumerate((ours, theirs))
    )
    mission = bundled_mission(name)
    contest = Contest(mission, mission.sides, sides)
    return Tabletop(contest, Terrain(features), DEFAULT, chance or Roller(1))


def games_of(name, first, second, count, rules=DEFAULT):
    match = Pairing((first, second), bundled_mission(name), rules, 1)
    return play_series(match, count, workers=1)


def test_six_are_bundled():
    assert set(mission_files()) >= set(MISSIONS)


@pytest.mark.parametrize("name", MISSIONS)
def test_a_seed_gives_one_map_whose_pieces_are_on_the_table_and_apart(name):
    mission = bundled_mission(name)
    features = lay_out(mission, 3)
    assert features == lay_out(mission, 3) != lay_out(mission, 4)
    assert len(features) >= 15
    for _, centre, radius, _ in features:
        assert radius <= centre.real <= 72 - radius
        assert radius <= centre.imag <= 48 - radius
    assert all(abs(a.centre - b.centre) > a.radius + b.radius for a, b in combinations(features, 2))
    if mission.mirrored:
        assert {f._replace(centre=72 + 48j - f.centre) for f in features} == set(features)


def test_a_wood_blocks_sight_past_it_but_not_into_it_or_beside_it():
    ground = Terrain((WOOD, Feature.of(Scenery.SCRUB, 20 + 20j)))
    assert not ground.is_clear(0, 40)
    assert ground.is_clear(0, 22)
    assert ground.is_clear(18, 40)
    assert ground.is_clear(5j, 40 + 5j)
    assert ground.is_clear(20j, 40 + 20j)


def test_a_move_ends_in_cover_that_is_on_the_way():
    ground = Terrain((WOOD,))
    end = ground.bound(13 + 4.5j, 60 + 4.5j, 6)
    assert abs(end - (13 + 4.5j)) <= 6.001
    assert ground.cover_at(end) is Cover.SOFT
    assert ground.bound(30, 60, 6) == 36


def test_no_one_fires_through_a_wood():
    for features, can_fire in (((), True), ((WOOD,), False)):
        table = table_of("meeting", [(SQUAD, 10)], [(SQUAD, 30)], features)
        assert bool(table.best_aim(table.sides[0][0], ())) is can_fire


def test_artillery_needs_a_friend_to_see_what_it_cannot():
    gun = vehicle(heavy(blast=5, effects=frozenset({Effect.BARRAGE})))
    blind = table_of("meeting", [(gun, 0)], [(SQUAD, 40)], (WOOD,))
    assert blind.best_barrage(blind.sides[0][0], 0) is None
    guided = table_of("meeting", [(gun, 0), (SQUAD, 40 + 30j)], [(SQUAD, 40)], (WOOD,))
    assert guided.best_barrage(guided.sides[0][0], 0)[0].roll.observed


def test_a_vehicle_disputes_an_objective_but_does_not_hold_it():
    post = bundled_mission("rearguard").objectives[0].place
    tank = vehicle(heavy())

    def results(ours, theirs):
        return table_of("rearguard", ours, theirs).contest.results(is_last_turn=True)

    assert results([(SQUAD, post + 6)], [(SQUAD, 0)]) == [True, False]
    assert results([(SQUAD, post + 7)], [(SQUAD, 0)]) == [False, True]
    assert results([(tank, post)], [(SQUAD, 0)]) == [False, True]
    assert results([(SQUAD, post)], [(tank, post + 5)]) == [False, True]


def test_a_side_gives_up_at_a_third_of_its_strength():
    table = table_of("meeting", [(SQUAD, 0)] * 3, [(SQUAD, 48j)] * 3)
    table.sides[0][0].confidence = Confidence.BROKEN
    assert table.contest.results(is_last_turn=False) is None
    table.sides[0][1].figures = 0
    assert table.contest.results(is_last_turn=False) == [False, True]


def test_a_mob_counts_as_any_unit_does_and_as_half_of_one_below_half_strength():
    table = table_of("meeting", [(SQUAD, 0), (RABBLE, 0)], [(SQUAD, 48j)])
    for figures, share_left in ((8, 1), (7, 0.75), (0, 0.5)):
        table.sides[0][1].figures = figures
        assert table.contest.standing(0).share_left == share_left


def test_troops_go_by_cover_until_they_must_run():
    for turn, cover in ((1, Cover.SOFT), (4, Cover.OPEN)):
        table = table_of("meeting", [(SQUAD, 13 + 4.5j)], [(SQUAD, 48j)], (WOOD,))
        piece, table.turn = table.sides[0][0], turn
        piece.goal = 40 + 4.5j
        table.advance(piece, piece.goal)
        assert piece.cover is cover


@pytest.mark.parametrize("name", MISSIONS)
def test_either_side_can_win_each_mission_by_its_goal(name):
    """The loser is harmless and never gives up, so only the goal can decide it."""
    statue = platoon(vehicle(heavy(max_range=1), classes=(5, 5, 5), unit={"move": 0}))
    troops = platoon(*[SQUAD.but(move=8)] * 4)
    assert score(games_of(name, troops, statue, 6)) > 0.8
    assert score(games_of(name, statue, troops, 6)) < 0.2


def test_the_refinery_favours_neither_side_and_its_accidents_are_played():
    hazardous = games_of("refinery", PAIR, PAIR, 400, variant("industrial-accidents"))
    low, high = interval(score(hazardous), 400)
    assert low < 0.5 < high
    assert games_of("refinery", PAIR, PAIR, 50) != hazardous[:50]


def test_reserves_come_from_the_end_of_the_list_and_passengers_are_not_counted():
    army = platoon(SQUAD, SQUAD, SQUAD, SQUAD, vehicle(capacity=6), SQUAD.but(rides_in="A5"))
    assert reserves(army, bundled_mission("raid").defender) == [3, 4]


def test_drop_troops_wait_until_the_second_turn_and_land_on_their_objective():
    jumpers = SQUAD.but(move=4, effects=frozenset({Effect.DROP_TROOPS}))
    arrives, hour, on_target, unhurt = 8, 1, 8, [5] * 6
    chance = Loaded(arrives, hour, on_target, *unhurt)
    table = table_of("meeting", [(jumpers, 0), (SQUAD, 0)], [(SQUAD, 0)], chance=chance)
    set_up(table, 0)
    table.contest.set_goals()
    piece = table.sides[0][0]
    arrive(table, piece)
    assert piece not in table.exposed(0)
    table.turn = 2
    arrive(table, piece)
    assert (piece.place.imag, piece.figures, chance.left) == (24, 6, [])
    assert piece in table.exposed(0)
