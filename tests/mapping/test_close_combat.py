import pytest

from converter.stargrunt import Die
from tests.mapping.sheets import squad


@pytest.mark.parametrize(
    ("wargear", "attacks", "value"),
    [
        ("lasgun", 1, 0.5),
        ("close combat weapon", 1, 1),
        ("laspistol", 1, 1),
        ("laspistol, chainsword", 1, 2),
        ("laspistol, chainsword, power sword", 1, 2),
        ("claws and teeth", 1, 1),
        ("claws and teeth", 3, 3),
    ],
)
def test_melee_value(wargear, attacks, value):
    assert squad(f"Wargear: {wargear}", A=attacks).melee.value == 5 * value


@pytest.mark.parametrize(
    ("size", "dice"),
    [(4, (4,)), (5, (6,)), (7, (8,)), (15, (12,)), (20, (12, 8)), (28, (12, 12, 4))],
)
def test_summed_values_buy_dice(size, dice):
    assert squad("Wargear: chainsword", size=size).melee.dice == dice


@pytest.mark.parametrize(
    ("strength", "weapon", "die"),
    [
        (2, "chainsword", 6),
        (3, "chainsword", 6),
        (4, "chainsword", 8),
        (5, "chainsword", 8),
        (3, "power weapon", 8),
        (3, "power fist", 12),
    ],
)
def test_damage_follows_strength_and_ignoring_armour(strength, weapon, die):
    assert squad(f"Wargear: {weapon}", S=strength).melee.damage == die


def test_the_authors_genestealers():
    card = squad("Wargear: rending claws", size=8, WS=6, BS=0, S=4, A=2)
    assert (card.roster[0].melee_value, card.melee.damage, card.melee.quality) == (2, 8, 10)


def test_a_better_weapon_rolls_its_own_die_outside_the_sum():
    card = squad("Wargear: laspistol", "1 Trooper: power fist")
    (special,) = card.melee.specials
    assert (card.melee.value, card.melee.damage) == (4, Die.D6)
    assert (special.count, special.die, special.damage) == (1, Die.D6, Die.D12)


def test_a_character_rolls_only_a_die_of_its_own():
    card = squad("Role: HQ", "Wargear: chainsword", size=1, A=2)
    assert (card.melee.dice, [each.die for each in card.melee.specials]) == ((), [Die.D4])


@pytest.mark.parametrize(
    ("wargear", "strikes"),
    [
        ("frag grenades, power weapon", []),
        ("frag and krak grenades", [(5, "d10")]),
        ("krak grenades, melta bombs", [(5, "d12")]),
    ],
)
def test_only_strength_six_or_more_harms_a_vehicle(wargear, strikes):
    melee = squad(f"Wargear: {wargear}").melee
    assert [(each.count, str(each.impact)) for each in melee.against_vehicles] == strikes


@pytest.mark.parametrize(("attacks", "dice"), [(2, {6: 1}), (3, {10: 1}), (4, {12: 2, 6: 1})])
def test_a_monster_of_melee_value_above_3_buys_further_dice(attacks, dice):
    card = squad("Type: Monstrous Creature", "Wargear: chainsword", size=1, T=6, A=attacks)
    assert {each.die: each.count for each in card.melee.specials} == dice


@pytest.mark.parametrize(("ws", "bs", "die"), [(2, 0, 4), (3, 0, 8), (4, 2, 10), (4, 4, 12)])
def test_a_poor_shot_fights_by_its_weapon_skill(ws, bs, die):
    assert squad(WS=ws, BS=bs).melee.quality == die


def test_a_power_weapon_pierces_every_armour_save():
    assert [squad(f"Wargear: {each}").melee.ap for each in ("power sword", "sword")] == [2, None]
