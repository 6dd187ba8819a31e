from tests.readers.battlescribe.selections import (
    BLADE,
    LEADER,
    PISTOL,
    carried,
    codes,
    hull,
    model,
    only,
    trooper,
    unit,
    upgrade,
    wardens,
    weapon,
)


def test_a_well_known_hull_with_no_guns_has_its_usual_ones():
    rhino = only(model("Rhino", hull("Rhino")))
    assert (carried(rhino), codes(rhino)) == ({"Storm bolter": 1}, ["assumed-wargear"])


def test_any_other_hull_stays_as_it_is():
    assert codes(only(model("Rhino Primus", hull("Rhino Primus")))) == ["no-wargear"]
    assert carried(only(model("Rhino", hull("Rhino"), weapon("Ash gun")))) == {"Ash gun": 1}


def test_an_unarmed_leader_of_pistols_and_blades_has_the_same():
    arms = weapon("Ash pistol", PISTOL, n=4), weapon("Knife", BLADE, n=4)
    sergeant = model("Scout Sergeant", trooper("Scout Sergeant", LEADER))
    squad = only(unit("Scouts", sergeant, model("Scout", trooper("Scout"), *arms, n=4)))
    assert carried(squad) == {"Ash pistol": 5, "Knife": 5}


def test_wargear_that_an_old_file_leaves_out_is_assumed_and_announced():
    line = trooper("Guardsman", "3|3|3|3|1|3|1|7|5+")
    squad = only(unit("Infantry Squad", model("Guardsman", line, n=10)))
    assert (carried(squad), codes(squad)) == ({"Lasgun": 10}, ["assumed-wargear"])


def test_unarmed_troopers_have_their_leaders_gun():
    alpha = model("Peltast Alpha", trooper("Peltast Alpha", LEADER), weapon("Caster"))
    squad = only(unit("Phalanx", alpha, model("Peltast", trooper("Peltast"), n=9)))
    assert carried(squad) == {"Caster": 10}


def test_nothing_is_assumed_for_a_model_that_has_chosen_claws():
    claws = upgrade("Lightning claws", n=5)
    squad = only(unit("Terminators", model("Terminator", trooper("Terminator"), claws, n=5)))
    assert list(carried(squad)) == ["Lightning claw"]


def test_a_unit_with_no_weapons_says_so():
    assert only(wardens()).notes == ("The file lists no weapons for it",)


def test_a_namesake_of_another_build_is_not_armed_from_the_codex():
    squad = only(unit("Ash Squad", model("Guardsman", trooper("Guardsman"), n=10)))
    assert (carried(squad), codes(squad)) == ({}, ["no-wargear"])


def test_a_leader_with_no_weapon_has_those_of_his_squad():
    sergeant = model("Warden Sergeant", trooper("Warden Sergeant", LEADER))
    troops = model("Warden", trooper("Warden"), weapon("Knife", BLADE, n=4), n=4)
    squad = only(unit("Wardens", sergeant, troops))
    assert (carried(squad), codes(squad)) == ({"Knife": 5}, ["assumed-wargear"])


def test_troops_with_only_pistols_have_their_rifles_and_a_gun_crew_has_not():
    marines = model("Space Marine", trooper("Space Marine"), weapon("Ash pistol", PISTOL, n=5), n=5)
    troops = only(unit("Line Squad", marines, primary_category="Troops"))
    crew = only(unit("Gun Crew", marines, primary_category="Heavy Support"))
    assert (carried(troops)["Boltgun"], carried(crew)["Boltgun"]) == (5, 0)
