from tests.readers.battlescribe.selections import (
    CANNON,
    HERO,
    carried,
    hull,
    model,
    seats,
    trooper,
    unit,
    units,
    upgrade,
    wardens,
    weapon,
)

CARRIER = upgrade("Carrier", hull("Carrier"), seats("Carrier"), weapon("Melter", CANNON), points=35)
LORD = trooper("Lord", HERO)


def summary(selection):
    return [(each.name, each.figures) for each in units(selection)]


def test_a_transport_has_its_own_card_weapons_and_points():
    squad, carrier = units(wardens(CARRIER, weapon("Boltgun", points=5)))
    assert (carried(squad), carried(carrier)) == ({"Boltgun": 5}, {"Melter": 1})
    assert (squad.points, carrier.points, carrier.capacity) == (5, 35, 10)
    assert (squad.rides_in, carrier.role) == (carrier.key, "Dedicated Transport")


def test_a_squadron_of_transports_is_one_unit():
    assert summary(unit("Squadron", CARRIER, CARRIER)) == [("Squadron", 2)]


def test_vehicles_typed_as_units_are_still_a_squadron():
    assert summary(unit("Mob", unit("Tank", hull("Tank"), n=3))) == [("Mob", 3)]


def test_a_unit_inside_a_character():
    court = unit("Court", model("Noble", trooper("Noble")), model("Noble", trooper("Noble")))
    assert summary(model("Lord", LORD, court)) == [("Lord", 1), ("Court", 2)]


def test_a_character_rides_his_chariot():
    lord, barge = units(model("Lord", LORD, upgrade("Barge", hull("Barge"))))
    assert (lord.figures, lord.rides_in) == (1, barge.key)


def test_one_officer_typed_as_a_unit_joins_the_squad():
    assert summary(wardens(unit("Commissar", trooper("Commissar")))) == [("Warden Squad", 6)]


def test_a_monster_offered_by_a_squad_does_not():
    monster = unit("Queen", trooper("Queen", "3|3|5|6|6|1|3|10|3+"))
    assert summary(wardens(monster)) == [("Warden Squad", 5), ("Queen", 1)]


def test_drones_escort_their_vehicle():
    tank, drones = units(model("Tank", hull("Tank"), model("Drone", trooper("Drone"), n=2)))
    assert (tank.figures, drones.figures, drones.attached_to) == (1, 2, tank.key)


def test_a_platoon_is_its_squads_and_its_cost_is_kept():
    platoon = unit("Platoon", wardens(), wardens(CARRIER), points=20, primary_category="Troops")
    assert summary(platoon) == [("Warden Squad", 5), ("Warden Squad", 5), ("Carrier", 1)]
    assert [(each.role, each.points) for each in units(platoon)[:2]] == [
        ("Troops", 20),
        ("Troops", None),
    ]


def test_the_characters_of_a_formation_are_not_one_squad():
    formation = upgrade("Host", model("Lord", LORD), model("Seer", trooper("Seer")), wardens())
    assert summary(formation) == [("Lord", 1), ("Seer", 1), ("Warden Squad", 5)]


def test_a_unit_taken_twice_is_two_units():
    squads = unit("Squad", model("Warden", trooper("Warden"), n=10), n=2)
    assert summary(unit("Platoon", squads)) == [("Squad", 5), ("Squad", 5)]
