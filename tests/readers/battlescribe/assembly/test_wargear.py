import pytest

from converter.wh40k import GearKind
from tests.readers.battlescribe.selections import (
    BLADE,
    CANNON,
    FLAMER,
    HERO,
    carried,
    codes,
    gear_named,
    gun,
    hull,
    item,
    model,
    only,
    table,
    trooper,
    upgrade,
    weapon,
)

LASCANNON = gun("Lascannon", CANNON)
prose_blade = table("Melee", "Description", "Words.")


def hero(*contents):
    return only(model("Lord", trooper("Lord", HERO), *contents))


def tank(*contents):
    return only(model("Tank", hull("Tank"), *contents))


def modes(assembled, name):
    return [mode.name for mode in gear_named(assembled, name).modes]


@pytest.mark.parametrize(
    "choice",
    [
        upgrade("2x Lascannons", LASCANNON),
        upgrade("2 Lascannons", LASCANNON),
        upgrade("Two Lascannons", LASCANNON),
        upgrade("Lascannons (x2)", LASCANNON),
        upgrade("Two Lascannons", LASCANNON, n=2),
        upgrade("Two Lascannons", LASCANNON, LASCANNON),
        upgrade("2x Lascannons", weapon("Lascannon", CANNON, n=2)),
        upgrade("2x Lascannons", weapon("Lascannon", CANNON)),
        upgrade("2x Lascannon", gun("2x Lascannon", CANNON)),
    ],
)
def test_a_count_is_taken_once_wherever_it_is_written(choice):
    assert carried(tank(choice)) == {"Lascannon": 2}


def test_a_list_in_a_name_is_several_weapons():
    choice = upgrade("4x Lascannon + 2x Heavy bolter", LASCANNON)
    assert carried(tank(choice)) == {"Lascannon": 4, "Heavy bolter": 2}


def test_twin_linked_in_the_entry_reaches_the_profile():
    linked = gear_named(tank(upgrade("Twin-linked Lascannon", LASCANNON)), "Twin-linked Lascannon")
    assert linked.modes[0].type.rules == ("Twin-linked",)


def test_a_combination_weapon_is_one_weapon():
    lord = hero(upgrade("Combi-burner", gun("Boltgun"), gun("Burner", FLAMER)))
    assert carried(lord) == {"Combi-burner": 1}
    assert modes(lord, "Combi-burner") == ["Boltgun", "Burner"]


def test_a_gun_built_into_a_claw_is_a_weapon_of_its_own():
    claw = upgrade("Siege claw", gun("Siege claw", BLADE), gun("Burner", FLAMER))
    assert carried(tank(claw, claw)) == {"Siege claw": 2, "Burner": 2}


def test_the_alternative_that_an_entry_does_not_name_is_not_carried():
    choice = upgrade("Chainswords", gun("Chainaxe", "-|+1|4|Melee"), gun("Chainsword", BLADE))
    assert carried(hero(choice)) == {"Chainsword": 1}


def test_lines_with_names_of_their_own_are_the_modes_of_their_entry():
    lord = hero(upgrade("Galvanic thrower", gun("Blaze"), gun("Burst", FLAMER)))
    assert modes(lord, "Galvanic thrower") == ["Blaze", "Burst"]


def test_modes_may_be_entries():
    shots = upgrade("Mortar (Frag)", gun("Frag shell")), weapon("Mortar (Shatter)", CANNON)
    assert modes(tank(upgrade("Mortar", *shots)), "Mortar") == ["Frag", "Shatter"]


def test_ammunition_is_a_mode_of_its_gun():
    cannon = upgrade("Siege gun", gun("Siege gun", CANNON), weapon("Breacher shells", CANNON))
    assert modes(tank(cannon), "Siege gun") == ["standard", "Breacher shells"]


def test_a_heading_and_its_choice_are_one_weapon():
    assert carried(hero(upgrade("Power weapon", weapon("Ash sword", BLADE)))) == {"Ash sword": 1}


def test_an_arm_keeps_its_fist_as_well_as_its_gun():
    arm = upgrade("Dreadnought close combat weapon", weapon("Burner", FLAMER))
    assert carried(tank(arm)) == {"Dreadnought close combat weapon": 1, "Burner": 1}


def test_a_weapon_with_only_prose_comes_from_the_armoury():
    lord = hero(upgrade("Power Fist", prose_blade("Power Fist")))
    assert gear_named(lord, "Power fist").modes[0].strength.text == "x2"


def test_a_named_blade_counts_as_what_its_prose_says():
    lord = hero(prose_blade("Ashfang", "This is a master-crafted power weapon."))
    assert gear_named(lord, "Ashfang").modes[0].is_melee
    assert lord.notes == ("Ashfang counts as a power weapon",)


def test_a_likely_weapon_with_no_profile_is_reported_and_an_item_is_not():
    lord = hero(upgrade("Cinder cannon"), upgrade("Cinder cloak", item("Cinder cloak")))
    kinds = {each.name: each.kind for each in lord.groups[0].wargear}
    assert kinds == {"Cinder cannon": GearKind.UNKNOWN, "Cinder cloak": GearKind.EQUIPMENT}
    assert codes(lord) == ["unknown-weapon"]


def test_switches_are_not_wargear_and_rules_are_rules():
    switches = upgrade("Warlord"), upgrade("On Foot"), upgrade("Rage", rules=("Rage",))
    lord = hero(weapon("Boltgun"), *switches)
    assert (carried(lord), lord.special_rules) == ({"Boltgun": 1}, ("Rage",))


def test_the_rules_of_a_weapon_are_not_the_units():
    assert hero(weapon("Boltgun", rules=("Shred",))).special_rules == ()


def test_psychic_powers():
    power = table("Psychic Power", "Warp Charge|Range|Details", '5|18"|Words.')
    lord = hero(upgrade("3. Ash Wind", power("3 - Ash Wind")), weapon("Smite"))
    kinds = {each.name: each.kind for each in lord.groups[0].wargear}
    assert kinds == {"Ash Wind": GearKind.POWER, "Smite": GearKind.POWER}
