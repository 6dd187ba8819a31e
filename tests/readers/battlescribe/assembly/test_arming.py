from converter.wh40k import GearKind
from tests.readers.battlescribe.selections import (
    BLADE,
    CANNON,
    FLAMER,
    LEADER,
    PISTOL,
    carried,
    figures,
    gear_named,
    gun,
    hull,
    model,
    only,
    trooper,
    unit,
    upgrade,
    wardens,
    weapon,
)


def test_a_squad_casts_its_psychic_attack_once():
    squad = only(wardens(gun("Mindstorm", '36"|6|4|Assault 1, Psychic Shooting Attack')))
    assert carried(squad) == carried(squad, "Warden") == {"Mindstorm": 1}
    assert gear_named(squad, "Mindstorm").kind is GearKind.POWER


def test_a_building_has_its_gun_once():
    parts = upgrade("Keep", hull("Keep")), upgrade("Annex", hull("Annex"), n=2)
    assert carried(only(model("Fort", *parts, weapon("Wall gun", CANNON)))) == {"Wall gun": 1}


def test_an_officer_who_joins_a_squad_does_not_take_its_rifle():
    lines = trooper("Sergeant", LEADER), trooper("Warden")
    officer = model("Provost", trooper("Provost", LEADER), weapon("Ash pistol", PISTOL))
    squad = only(unit("Infantry Squad", *lines, gun("Ash rifle"), officer))
    assert carried(squad, "Provost") == {"Ash pistol": 1}
    assert carried(squad, "Warden") == {"Ash rifle": 9}


def test_a_weapon_team_keeps_its_rifle():
    teams = model("Weapon Team", trooper("Weapon Team", "3|3|3|3|2|3|2|7|5+"), n=3)
    guns = weapon("Ash rifle", n=3), weapon("Slag cannon", CANNON, n=2, group="Weapons")
    assert carried(only(unit("Battery", teams, *guns))) == {"Ash rifle": 3, "Slag cannon": 2}


def test_one_entry_for_two_guns_arms_two_of_the_squad():
    squad = only(wardens(weapon("Ash rifle", n=5), upgrade("2x Torch", gun("Torch", FLAMER))))
    assert carried(squad) == {"Ash rifle": 3, "Torch": 2}
    assert {gear.count for group in squad.groups for gear in group.wargear} == {1}


def test_a_pistol_listed_with_the_leaders_blade_is_his_alone():
    adept = model("Adept", trooper("Adept", LEADER))
    thralls = model("Thrall", trooper("Thrall"), weapon("Pincer", BLADE, n=4), n=4)
    squad = only(unit("Work Gang", adept, thralls, weapon("Zapper", PISTOL), weapon("Axe", BLADE)))
    assert carried(squad, "Adept") == {"Zapper": 1, "Axe": 1}
    assert squad.notes == ("Zapper taken as for the leader alone",)


def test_lightning_claws_are_a_pair():
    assert carried(only(model("Hero", trooper("Hero"), upgrade("Lightning Claws")))) == {
        "Lightning claw": 2
    }


def test_a_gun_that_is_named_and_also_held_is_one_gun():
    arm = upgrade("Claw w/ Meltagun", gun("Claw", BLADE), weapon("Meltagun"))
    assert carried(only(model("Strider", hull("Strider"), arm))) == {"Claw": 1, "Meltagun": 1}
    borer = model("Borer", hull("Borer"), weapon("Melta drill"), rules=("Melta drill",))
    assert carried(only(borer)) == {"Melta drill": 1}


def test_a_vehicle_has_a_second_of_its_listed_gun_only_by_choice():
    def tank(**fields):
        return only(model("Tank", hull("Tank"), gun("Ash gun"), weapon("Ash gun", **fields)))

    assert (carried(tank()), carried(tank(points=10))) == ({"Ash gun": 1}, {"Ash gun": 2})


def test_two_pistols_under_one_entry_are_not_modes():
    pistols = upgrade("Duelling Pistols", gun("Left hand", PISTOL), gun("Right hand", PISTOL))
    assert len(carried(only(model("Hero", trooper("Hero"), pistols)))) == 2


def test_troopers_do_not_take_the_name_of_a_copied_sergeants_line():
    riders = model("Outrider", trooper("Outrider Sergeant"), n=3)
    assert figures(only(unit("Outriders", riders))) == {"Outrider": 3}


def test_a_count_in_the_name_of_a_stat_line_is_that_many_figures():
    skiff = unit("Skiff", hull("Skiff"), trooper("2x Wisps"))
    assert figures(only(skiff)) == {"Skiff": 1, "Wisps": 2}
