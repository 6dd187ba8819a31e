from tests.readers.battlescribe.selections import (
    CANNON,
    FLAMER,
    carried,
    gun,
    hull,
    item,
    model,
    only,
    trooper,
    unit,
    upgrade,
    wardens,
    weapon,
)


def test_a_profile_on_the_unit_is_carried_by_all():
    assert carried(only(wardens(gun("Boltgun")))) == {"Boltgun": 5}


def test_the_profiles_of_options_not_taken_are_only_reference():
    listed = gun("Boltgun"), gun("Flamer", FLAMER), gun("Lascannon", CANNON), gun("Melter", CANNON)
    squad = only(wardens(*listed, upgrade("Flamer", points=5)))
    assert carried(squad) == {"Boltgun": 4, "Flamer": 1}
    assert squad.notes == ("Listed, but taken as not carried: Lascannon, Melter",)


def test_special_rounds_are_not_guns():
    squad = only(wardens(gun("Boltgun"), gun("Ash rounds"), gun("Cinder bolts")))
    assert [each.name for each in squad.groups[0].wargear if each.modes] == ["Boltgun"]


def test_a_trooper_who_picks_a_gun_puts_down_his_own():
    gunner = model("Gunner", trooper("Warden"), gun("Boltgun"), weapon("Flamer", FLAMER, group=""))
    assert carried(only(unit("Squad", gunner))) == {"Flamer": 1}


def test_a_vehicle_may_buy_a_second_of_its_gun():
    tank = model("Tank", hull("Tank"), gun("Storm gun"), weapon("Storm gun", points=10))
    assert carried(only(tank)) == {"Storm gun": 2}


def test_wargear_in_the_name_of_a_model():
    squad = unit("Veterans", trooper("Veteran"), upgrade("Veteran w/ Shotgun", n=9))
    assert carried(only(squad)) == {"Shotgun": 9}


def test_wargear_in_prose():
    prose = item("Wargear", "Power armour, boltgun and bolt pistol.")
    assert carried(only(wardens(prose))) == {"Power armour": 5, "Boltgun": 5, "Bolt pistol": 5}


def test_kinds_of_shot_are_the_modes_of_the_gun_that_names_the_unit():
    shots = gun("Airburst", CANNON), gun("Surface Blast", CANNON)
    assert carried(only(model("Thunderfire Cannon", hull("Gun"), *shots))) == {
        "Thunderfire Cannon": 1
    }
    assert len(carried(only(model("Doom Scythe", hull("Flyer"), *shots)))) == 2
