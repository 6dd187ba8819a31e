import pytest

from tests.readers.battlescribe.selections import (
    BLADE,
    CANNON,
    FLAMER,
    LEADER,
    PISTOL,
    carried,
    codes,
    gun,
    gun8,
    hull,
    model,
    model8,
    only,
    trooper,
    unit,
    upgrade,
    wardens,
    weapon,
)

BOLTERS = upgrade("Bolters", gun("Boltgun"))


def test_a_number_is_the_total_for_the_models_above_it():
    squad = unit("Host", model("Warrior", trooper("Warrior"), weapon("Flayer", n=20), n=20))
    assert [(g.count, g.wargear[0].count) for g in only(squad).groups] == [(20, 1)]


def test_one_plural_entry_arms_the_whole_squad():
    assert carried(only(wardens(BOLTERS, n=9))) == {"Boltgun": 10}


def test_a_leader_who_has_the_gun_already_gets_no_second():
    sergeant = model("Sergeant", trooper("Sergeant", LEADER), weapon("Boltgun"))
    squad = unit("Squad", sergeant, model("Warden", trooper("Warden"), n=9), BOLTERS)
    assert carried(only(squad)) == {"Boltgun": 10}


def test_a_leader_with_both_hands_full_has_no_gun():
    arms = weapon("Fist", BLADE), weapon("Claw", BLADE)
    sergeant = model("Sergeant", trooper("Sergeant", LEADER), *arms)
    squad = only(unit("Squad", sergeant, model("Warden", trooper("Warden"), n=9), BOLTERS))
    assert carried(squad, "Sergeant") == {"Fist": 1, "Claw": 1}
    assert squad.notes == ("Sergeant has both hands full, so no Boltgun",)


@pytest.mark.parametrize("order", [1, -1])
def test_special_weapons_replace_the_troopers_guns(order):
    choices = [weapon("Flamer", FLAMER, n=2), weapon("Lascannon", CANNON, points=10), BOLTERS]
    squad = only(wardens(*choices[::order], n=9))
    assert carried(squad, "Warden") == {"Boltgun": 6, "Flamer": 2, "Lascannon": 1}
    assert carried(squad, "Warden Sergeant") == {"Boltgun": 1}


def test_a_free_fixed_gun_numbered_one_is_everyones():
    assert carried(only(wardens(weapon("Arc gun", CANNON)))) == {"Arc gun": 5}


def test_a_squad_with_only_sidearms_all_carry_the_chosen_gun():
    squad = only(wardens(weapon("Sidearm", PISTOL), weapon("Flamer", FLAMER, group="")))
    assert carried(squad) == {"Sidearm": 5, "Flamer": 5}
    assert codes(squad) == ["assumed-bearer"]


def test_an_assault_squad_has_just_one_of_the_chosen_gun():
    arms = weapon("Sidearm", PISTOL), weapon("Sword", BLADE), weapon("Flamer", FLAMER, group="")
    assert carried(only(wardens(*arms)))["Flamer"] == 1


def test_marines_whose_boltguns_go_without_saying_have_one_flamer():
    marines = model("Space Marine", trooper("Space Marine"), n=10)
    squad = only(unit("Tactical Squad", marines, weapon("Flamer", FLAMER, group="")))
    assert (carried(squad)["Flamer"], carried(squad)["Boltgun"]) == (1, 9)


def test_a_single_better_blade_is_the_leaders():
    squad = only(wardens(weapon("Sword", BLADE), weapon("Power axe", BLADE, points=10)))
    assert carried(squad, "Warden Sergeant") == {"Power axe": 1}
    assert carried(squad, "Warden") == {"Sword": 4}


def test_repeated_entries_are_added_up():
    squad = only(wardens(BOLTERS, *[weapon("Sword", BLADE)] * 3))
    assert carried(squad, "Warden") == {"Boltgun": 4, "Sword": 3}


def test_grenades_are_for_all_and_a_banner_for_one():
    squad = only(wardens(BOLTERS, upgrade("Krak grenades"), upgrade("Company standard")))
    assert carried(squad) == {"Boltgun": 5, "Krak grenades": 5, "Company standard": 1}


@pytest.mark.parametrize(
    ("choice", "count"),
    [
        (upgrade("Sponson-mounted Lascannons", gun("Lascannon", CANNON)), 2),
        (weapon("Lascannon", CANNON, group="Sponson Weapons"), 2),
        (upgrade("Lascannon Sponsons", gun("Lascannon", CANNON), n=2), 2),
        (upgrade("Left sponson lascannon", gun("Lascannon", CANNON)), 1),
        (upgrade("Hull-mounted Lascannon", gun("Lascannon", CANNON)), 1),
    ],
)
def test_sponsons_come_in_pairs(choice, count):
    assert carried(only(model("Tank", hull("Tank"), choice))) == {"Lascannon": count}


def test_the_things_of_one_entry_go_to_the_same_figures():
    pair = upgrade("Maul and sidearm", gun("Maul", BLADE), gun("Sidearm", PISTOL), n=2)
    squad = only(wardens(BOLTERS, pair))
    assert [
        [each.name for each in group.wargear] for group in squad.groups if group.count == 2
    ] == [
        ["Boltgun", "Maul", "Sidearm"],
        ["Boltgun"],
    ]


def primaris(*choices):
    sidearms = upgrade("Sidearm", gun8("Sidearm", '12"|Pistol 1|4|0|1|-'), n=5)
    return only(unit("Squad", model("Brother", model8("Brother"), sidearms, n=5), *choices))


def test_a_ninth_edition_squads_free_rifle_is_for_all_and_its_launcher_for_one():
    launcher = upgrade("Launcher", gun8("Launcher", '30"|Assault 1|6|-1|D3|-'), points=5)
    rifle = upgrade("Long rifle", gun8("Long rifle", '36"|Heavy 1|4|-2|2|-'), group="")
    assert carried(primaris(launcher, rifle)) == {"Sidearm": 5, "Long rifle": 5, "Launcher": 1}


def test_a_squads_choice_of_two_guns_gives_everyone_both():
    both = upgrade("Storm gauntlet/Frag rack", gun8("Storm gauntlet"), gun8("Frag rack"), group="")
    assert carried(primaris(both)) == {"Sidearm": 5, "Storm gauntlet": 5, "Frag rack": 5}
