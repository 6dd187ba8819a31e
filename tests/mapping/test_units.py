import pytest

from tests.mapping.sheets import cards, codes, named, squad

COURT = """\
Royal Court ... 400 points
Model | WS | BS | S | T | W | I | A | Ld | Sv
King | 5 | 5 | 6 | 6 | 6 | 2 | 4 | 10 | 2+
Pillar | 1 | 4 | 4 | 5 | 3 | 1 | 1 | 10 | 3+
Composition: 1 King, {} Pillars
Override King: kind = mech
"""


@pytest.mark.parametrize(
    ("pillars", "expected"),
    [(2, [("Pillar", None), ("Royal Court", 400)]), (3, [("Royal Court", 400), ("King", None)])],
)
def test_a_mixed_units_name_and_points_go_to_the_part_with_most_wounds(pillars, expected):
    parts = cards(COURT.format(pillars))
    assert [(card.name, card.points) for card in parts] == expected
    assert [card.notes for card in parts if not card.points] == [("Part of Royal Court",)]


def test_a_figures_second_gun_is_noted():
    card = squad("Wargear: 2 pulse carbines", size=1)
    assert card.notes == ("Trooper has 2× Pulse carbine, which fire as one",)
    assert card.firepower == squad("Wargear: pulse carbine", size=1).firepower
    assert squad("Wargear: pulse carbine").notes == ()


def test_a_gun_with_no_crew_fires_itself():
    card = squad("Type: Artillery", "Wargear: lascannon", size=1, WS=0)
    assert named(card, "lascannon").crew == 1
    assert "crew-missing" not in codes(card)


def test_jump_infantry_with_jump_packs_get_the_line_once():
    card = squad("Type: Jump Infantry", "Wargear: jump pack")
    assert len(card.rules) == 1
