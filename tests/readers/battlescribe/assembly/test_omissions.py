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
    squad = only(unit("Infantry Squad", model("Guardsman", trooper("Guardsman"), n=10)))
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
