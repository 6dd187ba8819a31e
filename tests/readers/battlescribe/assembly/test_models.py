import pytest

from tests.readers.battlescribe.selections import (
    BLADE,
    CANNON,
    HERO,
    LEADER,
    carried,
    codes,
    figures,
    gun,
    gun8,
    gun10,
    hull,
    model,
    model8,
    model10,
    only,
    table,
    trooper,
    unit,
    upgrade,
    wardens,
    weapon,
)

TEAM = model10("Heavy Weapons Team", '6"|3|5+|2|7+|2')
track = table("Stat Damage", "Remaining W|Movement|BS|Attacks", '7-12+|12"|3+|3')
numbered_track = table("Wound Track", "Remaining W|Characteristic 1|Characteristic 2", "-|M|BS")


def test_models_typed_as_upgrades():
    squad = only(unit("Immortals", upgrade("Immortal", trooper("Immortal"), n=10)))
    assert figures(squad) == {"Immortal": 10}


def test_a_weapon_typed_as_a_model_is_no_figure():
    veteran = upgrade("Veteran", trooper("Veteran"), model("Lasgun", gun("Lasgun")))
    squad = only(unit("Veterans", veteran))
    assert (figures(squad), carried(squad)) == ({"Veteran": 1}, {"Lasgun": 1})


def test_a_count_in_the_name_of_a_model():
    drones = model("2x Drone", model8("Drone"), upgrade("Carbine", gun8("Carbine"), n=4))
    squad = only(unit("Drones", drones))
    assert (figures(squad), carried(squad)) == ({"Drone": 2}, {"Carbine": 4})


def test_models_take_the_stat_lines_that_their_unit_holds():
    lines = trooper("Warden Sergeant", LEADER), trooper("Warden"), trooper("Veteran Sergeant", HERO)
    models = model("Warden", n=3), model("Warden Sergeant"), model("Warden w/ Special Weapon")
    assert figures(only(unit("Squad", *lines, *models))) == {"Warden": 4, "Warden Sergeant": 1}


def test_a_promotion_changes_the_stat_line_and_adds_no_figure():
    veteran = upgrade("Veteran Sergeant", trooper("Veteran Sergeant", LEADER))
    squad = unit("Squad", model("Sergeant", trooper("Sergeant"), veteran))
    assert figures(only(squad)) == {"Veteran Sergeant": 1}


def test_a_character_keeps_his_own_wargear_among_his_servants():
    servants = model("Servitor", trooper("Servitor"), weapon("Claw", BLADE, n=3), n=3)
    smith = only(unit("Smith", trooper("Smith", HERO), weapon("Boltgun"), servants))
    assert figures(smith) == {"Smith": 1, "Servitor": 3}
    assert carried(smith, "Smith") == {"Boltgun": 1}


def test_a_model_with_no_stat_line_borrows_its_leaders_less_his_rank():
    sergeant = model("Sergeant", trooper("Sergeant (Fine Armour)", "4|4|4|4|1|4|2|9|2+"))
    squad = only(unit("Breachers", model("Breacher", n=9), sergeant, gun("Boltgun")))
    borrowed = squad.groups[0].profile
    assert (borrowed.attacks.value, borrowed.leadership.value, borrowed.save.armour) == (1, 8, 3)
    assert (squad.figures, codes(squad)) == (10, ["borrowed-profile"])


def test_a_team_with_no_stat_line_is_two_figures():
    assert only(wardens(model("Weapon Team"))).figures == 7


def test_a_squad_with_stat_lines_and_no_models_has_the_usual_size():
    team = upgrade("Lascannon", gun("Lascannon"), trooper("Weapons Team", "3|3|3|3|2|3|2|7|5+"))
    squad = only(unit("Infantry Squad", trooper("Sergeant", LEADER), trooper("Guard"), team))
    assert figures(squad) == {"Guard": 7, "Sergeant": 1, "Weapons Team": 1}
    assert "assumed-size" in codes(squad)


def test_a_stat_line_given_for_reference_is_no_figure():
    brood = unit("Biovore Brood", trooper("Spore Mine"), model("Biovore", trooper("Biovore"), n=2))
    assert figures(only(brood)) == {"Biovore": 2}


def test_a_gun_listed_with_its_crew():
    lines = hull("Big Gun", "-|10|10|10|"), trooper("Grot"), trooper("Grot")
    battery = only(unit("Battery", upgrade("Big Gun", *lines, weapon("Kannon", CANNON, n=3), n=3)))
    assert figures(battery) == {"Big Gun": 3, "Grot": 6}
    assert carried(battery) == carried(battery, "Big Gun") == {"Kannon": 3}
    assert battery.groups[0].profile.types == ("Artillery",)


def test_a_tanks_commander_is_no_figure():
    tank = model("Tank", hull("Tank"), upgrade("Tank Commander", trooper("Tank Commander")))
    assert figures(only(tank)) == {"Tank": 1}


@pytest.mark.parametrize("kind", [upgrade, unit])
def test_a_tenth_edition_squad_with_a_weapon_team_under_an_entry_for_its_size(kind):
    lasguns = upgrade("Lasgun", gun10("Lasgun"), n=7)
    team = model("Heavy Weapons Team", upgrade("Mortar", gun10("Mortar")))
    size = kind(
        "1 Sergeant, 7 Troopers and 1 team", model("Sergeant"), model("Trooper", lasguns, n=7), team
    )
    squad = only(unit("Infantry Squad", TEAM, model10("Infantry Squad"), size))
    assert figures(squad) == {"Sergeant": 1, "Trooper": 7, "Heavy Weapons Team": 1}
    assert (squad.figures, carried(squad)) == (10, {"Lasgun": 7, "Mortar": 1})


def test_keywords_are_the_types_of_a_later_unit():
    keywords = ("Infantry", "Faction: Ash", "Fly")
    assert only(model("Lord", model10("Lord"), categories=keywords)).types == ("Infantry", "Fly")


def test_only_unit_types_are_taken_from_an_old_units_categories_and_rules():
    tank = only(model("Tank", hull("Tank", "4|11|11|10|"), categories=("Elites",), rules=("Fast",)))
    assert (tank.types, tank.special_rules) == (("Fast",), ())


@pytest.mark.parametrize(
    ("top", "bottom"),
    [
        (" [1] (7+ wounds remaining)", " [2] (1-6 wounds remaining)"),
        (" (7-13+ Wounds)", " (1-6 Wounds)"),
        (" (7+)", " (1-6)"),
        (" 1", " 2"),
        ("1", "2"),
        ("", " (1-6W)"),
    ],
)
def test_rows_of_a_damage_track_are_one_model(top, bottom):
    hurt = model8(f"Walker{bottom}", '4"|5+|5+|7|7|N/A|4|8|3+')
    whole = model8(f"Walker{top}", '8"|3+|3+|7|7|13|4|8|3+')
    (group,) = only(model("Walker", hurt, whole)).groups
    assert (group.count, group.profile.name, group.profile.bs.text) == (1, "Walker", "3+")


@pytest.mark.parametrize(
    "rows",
    [
        (track("Hurt", '1-6|4"|5+|1'), track("Whole")),
        (numbered_track("Legend"), numbered_track("Whole", '7-12|12"|3+')),
        (numbered_track("Hurt", '1-6|4"|5+'), numbered_track("Whole", '7-12|12"|3+')),
    ],
)
def test_stars_are_filled_from_the_top_of_the_track(rows):
    tank = model("Tank", model8("Tank", "*|6+|*|7|7|12|3|8|3+"))
    profile = only(unit("Tanks", tank, upgrade("Damage", *rows))).groups[0].profile
    assert (profile.move.value, profile.bs.text) == (12, "3+")


def test_a_bad_cell_is_reported_and_the_unit_is_kept():
    lord = only(model("Lord", trooper("Lord", "4|4|4|4|1|4|1|8//|3+"), weapon("Boltgun")))
    assert (lord.groups[0].profile.ws.value, codes(lord)) == (4, ["bad-cell"])
