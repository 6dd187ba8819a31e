import pytest

from converter.stargrunt import Die
from tests.mapping.sheets import cards, named, sheet, squad, vehicle


@pytest.mark.parametrize(
    ("value", "armour_class"), [(9, 1), (10, 1), (11, 1), (12, 2), (13, 2), (14, 3), (15, 3)]
)
def test_armour_class_of_each_facing(value, armour_class):
    classes = vehicle(f"{value} 12 10").vehicle.armour_class
    assert (classes.front, classes.side, classes.rear) == (armour_class, 2, 1)


@pytest.mark.parametrize(
    ("armour", "types", "size", "mobility", "move"),
    [
        ("11 11 10", "Tank", 3, "tracked", 12),
        ("10 10 10", "Fast, Open-topped", 2, "wheeled", 18),
        ("11 10 10", "Open-topped", 3, "wheeled", 12),
        ("12 10 10", "Tank, Open-topped", 3, "tracked", 12),
        ("10 10 10", "Fast, Skimmer", 2, "grav", 18),
        ("14 14 14", "Tank", 4, "tracked", 12),
        ("14 13 10", "Tank, Heavy", 4, "tracked", 6),
        ("10 10 10", "Tank, Heavy Support, Fast Attack", 3, "tracked", 12),
        ("14 13 12", "Super-heavy Tank", 5, "tracked", 6),
        ("12 12 10", "Flyer", 3, "aerospace", 36),
        ("12 12 12", "Immobile, Open-topped", 3, "none", 0),
        ("12 12 10", "Walker", 2, "walker", 8),
        ("14 12 10", "Walker", 3, "walker", 8),
    ],
)
def test_size_and_mobility(armour, types, size, mobility, move):
    card = vehicle(armour, f"Type: {types}")
    assert (card.vehicle.size, card.vehicle.mobility) == (size, mobility)
    assert card.move == move


def test_a_driver_and_a_gunner_for_each_weapon_that_fires_every_turn():
    card = vehicle("14 13 10", "Wargear: battle cannon, 2 heavy bolters, hunter-killer missile")
    assert (card.vehicle.driver, card.vehicle.gunners, card.vehicle.crew) == (True, 3, 5)
    assert (named(card, "Heavy bolter").count, named(card, "Heavy bolter").encumbers) == (2, False)
    assert [str(mode.impact_vs_armour) for mode in card.equipment[0].modes] == ["d12"]


def test_a_walker_has_one_pilot_and_fights():
    text = "Strider\nWS BS S Front Side Rear I A\nStrider 3 3 5 10 10 10 3 1\nWargear: multi-laser"
    (card,) = cards(text)
    assert (card.kind, card.vehicle.crew, card.melee.damage) == ("mech", 1, Die.D8)


@pytest.mark.parametrize(
    ("toughness", "save", "kind", "armour_class", "size"),
    [
        (6, "3+", "Monstrous Creature", 1, 2),
        (7, "2+", "Monstrous Creature", 2, 2),
        (8, "3+", "Gargantuan Creature", 2, 4),
        (10, "3+", "Monstrous Creature", 3, 3),
    ],
)
def test_a_creature_is_a_mech_with_wound_boxes(toughness, save, kind, armour_class, size):
    card = squad(f"Type: {kind}", size=1, T=toughness, Sv=save, W=4)
    creature = card.vehicle
    assert (card.kind, creature.armour_class.rear, creature.size) == ("mech", armour_class, size)
    assert (creature.creature, creature.wounds) == (True, 4)


def test_any_unit_can_be_declared_mechs():
    assert [card.kind for card in cards(sheet("Override: kind = mech", size=3))] == ["mech"] * 3


def test_a_squadron_has_a_card_for_each_vehicle_and_shares_its_points():
    text = "Patrol ... 100 points\nBS Front Side Rear\nBuggy 3 10 10 10\nComposition: 3 Buggies"
    squadron = cards(text)
    assert [card.model for card in squadron] == [f"Buggy, {n} of 3" for n in (1, 2, 3)]
    assert [card.points for card in squadron] == [34, 33, 33]
