import pytest

from converter.common.diagnostics import InputError, Span
from converter.resolve.selections.profiles import refuse_other_game
from converter.wh40k.editions import edition_of
from tests.readers.battlescribe.selections import gun8, table, trooper


@pytest.mark.parametrize(
    ("game", "edition"),
    [
        ("Warhammer 40,000 10th Edition", "10"),
        ("Warhammer 40,000 5e", "5"),
        ("Warhammer 40,000 5ª Edición", "5"),
        ("Warhammer 30,000 - The Horus Heresy", "heresy1"),
        ("(HH V2) Horus Heresy (2022)", "heresy2"),
        ("Horus Heresy 3rd Edition", "heresy3"),
        ("Warhammer 40,000", None),
        (None, None),
    ],
)
def test_edition(game, edition):
    assert edition_of(game) == edition


def test_stat_lines_decide_the_game_and_its_name_does_not():
    refuse_other_game("Our Club's Game", [trooper("Warden")], Span(file="a"))
    operative = table("Model", "M|WS|BS|S|T|W|A|Ld|Sv|Max", '6"|3+|3+|4|4|1|1|7|3+|-')("Warden")
    with pytest.raises(InputError, match="Kill Team"):
        refuse_other_game("Warhammer 40,000: Kill Team", [operative, gun8("a")], Span(file="a"))
