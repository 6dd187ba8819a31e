import pytest

from converter.stargrunt import Die
from tests.mapping.sheets import cards, codes, named, squad


def test_the_sample_datasheets(cases):
    tactical, rhino, dreadnought = cards((cases / "sample.40k").read_text(encoding="utf-8"))
    assert (tactical.figures, tactical.quality, tactical.leadership) == (10, "elite", 2)
    assert (tactical.armour, tactical.firepower_die, tactical.move) == (10, 12, 6)
    counts = [named(tactical, name).count for name in ("Boltgun", "Plasma gun", "Lascannon")]
    assert counts == [8, 1, 1]
    assert (rhino.kind, dict(rhino.vehicle.armour_class)) == (
        "vehicle",
        {"front": 1, "side": 1, "rear": 1},
    )
    assert list(dict(dreadnought.vehicle.armour_class).values()) == [2, 2, 1]
    assert (dreadnought.kind, dreadnought.melee.damage) == ("mech", Die.D12)


def test_a_figure_fires_one_weapon():
    card = squad("Wargear: lasgun, laspistol, frag grenades", "1 Trooper: plasma gun")
    firing = {weapon.name: (weapon.count, weapon.firing) for weapon in card.weapons}
    assert firing == {"Lasgun": (5, 4), "Laspistol": (5, 0), "Plasma gun": (1, 1)}
    assert (card.firepower, card.firepower_die, card.impact) == (8, Die.D8, Die.D6)
    assert [item.name.casefold() for item in card.equipment] == ["frag grenades"]


def test_close_range_weapons_count_in_the_first_band_only():
    card = squad("Wargear: lasgun", "2 Troopers: bolt pistol instead of lasgun")
    assert (card.firepower, card.firepower_die) == (8, Die.D8)
    assert (card.far_firepower, card.far_firepower_die) == (6, Die.D6)


def test_a_squad_with_no_small_arms_rolls_no_firepower_die():
    card = squad("Wargear: plasma gun")
    assert (card.firepower_die, card.impact) == (None, Die.D10)


def test_a_tie_between_small_arms_goes_to_the_lower_impact():
    assert squad("Wargear: boltgun", "2 Troopers: lasgun instead of boltgun", size=4).impact == 6


def test_a_combi_weapon_counts_as_its_small_arm():
    table = """
Weapon | Range | S | AP | Type
Combi-burner (gun) | 24" | 4 | 5 | Rapid Fire
Combi-burner (burner) | Template | 4 | 5 | Assault 1"""
    card = squad("Wargear: combi-burner", table)
    assert card.firepower == 10
    assert [weapon.one_shot for weapon in card.weapons] == [False, True]


def test_an_unknown_weapon_stays_on_the_card_flagged():
    card = squad("Wargear: lasgun, thunder trumpet")
    assert [(item.name.casefold(), item.unknown) for item in card.equipment] == [
        ("thunder trumpet", True)
    ]
    assert "unknown-weapon" in codes(card)


@pytest.mark.parametrize(
    ("save", "line", "encumbered"),
    [
        ("3+", "", True),
        ("2+", "", False),
        ("5+", "", True),
        ("3+", "Type: Bikes", False),
        ("3+", "Special Rules: Relentless", False),
    ],
)
def test_one_figure_carrying_a_heavy_weapon(save, line, encumbered):
    card = squad("1 Trooper: lascannon", line, Sv=save)
    weapon = named(card, "Lascannon")
    assert (weapon.crew, weapon.set_up, weapon.encumbers) == (1, False, encumbered)
    assert card.encumbered == encumbered


def test_a_weapon_team_is_two_encumbered_figures_who_must_set_up():
    (card,) = cards("""Battery
WS BS S T W I A Ld Sv
Heavy Weapons Team 3 3 3 3 2 3 2 7 5+
Composition: 3 Heavy Weapons Teams
Wargear: autocannon""")
    weapon = named(card, "Autocannon")
    assert (card.figures, {figure.wounds for figure in card.roster}) == (6, {1})
    assert (weapon.count, weapon.crew, weapon.set_up) == (3, 2, True)
    assert (card.move, card.move_die) == (4, Die.D4)


def test_an_artillery_piece_is_served_by_two_of_its_crew():
    (card,) = cards("""Battery
WS BS S T W I A Ld Sv
Gun - - - 7 2 - - - 3+
Crewman 3 3 3 3 1 3 1 7 5+
Type: Artillery
Composition: 1 Gun, 3 Crewmen
Gun: lascannon
Crewman: lasgun""")
    assert (card.quality, card.armour, card.firepower) == ("regular", Die.D6, 2)
    assert (named(card, "Lascannon").crew, named(card, "Lascannon").set_up) == (2, True)
