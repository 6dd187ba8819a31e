import pytest

from converter.syntax.cells import CellError, parse_save
from converter.wh40k import Save

SAVES = {
    (3, None): ["3+", "3", "3+*", "3+ (5+ Feel No Pain)", "3+/5+++"],
    (2, 5): ["2+/5+", "2+/5++", "2+ (5+)", "2+ 5++", "2+ (5+ Invulnerable)", "5++/2+ armour"],
    (None, 4): ["4++", "-/4+", "4+ Invulnerable", "4+ (inv)", "- (4+ invulnerable save)", "x/4+**"],
    (None, None): ["", "-", "None", "7+", "(cover 4+)", "*"],
}


@pytest.mark.parametrize(
    ("text", "rolls"), [(text, rolls) for rolls, texts in SAVES.items() for text in texts]
)
def test_a_save_is_free_text(text, rolls):
    assert parse_save(text) == Save(armour=rolls[0], invulnerable=rolls[1])


@pytest.mark.parametrize("text", ["Infantry", "10", "9", "34+"])
def test_a_value_from_another_column_is_an_error(text):
    with pytest.raises(CellError):
        parse_save(text)
