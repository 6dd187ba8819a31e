"""The search is given made-up results, so that the right answer is known."""

from types import SimpleNamespace

import pytest

import converter
from converter.analysis.balance import fair_game
from converter.api.games import load_mission, make_game

LIST = b"Codex: Imperial Guard\nInfantry Squad\nInfantry Squad\nInfantry Squad\nChimera\n"


def search(monkeypatch, share):
    """`share` gives the first side's wins in a pairing."""

    def play_series(match, games, *_):
        won = round(games * share(match))
        return [SimpleNamespace(winner=int(number >= won)) for number in range(games)]

    monkeypatch.setattr(fair_game, "play_series", play_series)
    return make_game([converter.read_bytes(LIST)] * 2, load_mission("meeting"))


@pytest.mark.parametrize("unchanged", [0.35, 0.4])
def test_a_near_miss_gives_way_to_a_handicap_that_is_fairer(monkeypatch, unchanged):
    def share(match):
        return 0.5 if match.forces[0].value > match.forces[1].value else unchanged

    game = search(monkeypatch, share)
    assert (game.win_rate, game.games, game.handicap.side) == (0.5, 200, 1)


def test_even_lists_are_left_as_they_are(monkeypatch):
    assert search(monkeypatch, lambda _: 0.55).said_changes == []


def test_a_unit_that_tips_the_game_is_kept_and_some_arrive_late(monkeypatch):
    def share(match):
        is_whole, is_late = len(match.forces[0].units) == 4, match.orders[0].reserve > 0
        return 0.1 if not is_whole else 0.5 if is_late else 0.7

    game = search(monkeypatch, share)
    assert game.is_even
    assert game.handicap.late
    assert not game.handicap.left_out
