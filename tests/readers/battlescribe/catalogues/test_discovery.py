from tests.readers.battlescribe.catalogues.builders import (
    entry,
    figures,
    group,
    gun,
    hull,
    issued,
    limit,
    link,
    model,
    names,
    read,
    shared,
    squad,
    troop,
    unit,
    upgrade,
)

CRAWLER = shared(entry("model", "Crawler", hull("Crawler"), issued("Slag launcher")))


def reasons(force):
    return {each.name: each.reason for each in force.skipped}


def test_a_transport_that_many_squads_offer_gets_one_card():
    rides = group("Dedicated Transport", link("Crawler"), most=1)
    force = read(squad("First", rides), squad("Second", rides), CRAWLER)
    assert names(force) == ["First", "Second", "Crawler"]
    assert force.units[2].role == "Dedicated Transport"
    assert figures(force.units[0]) == [(5, "Warden", ["Ash rifle"])]


def test_copies_of_a_transport_written_out_in_each_squad_get_one_card():
    def crawler(id):
        return entry("upgrade", "Crawler", hull("Crawler"), id=id, most=1)

    force = read(squad("First", crawler("a")), squad("Second", crawler("b")))
    assert names(force) == ["First", "Second", "Crawler"]


def test_a_platoon_gives_its_squads_and_is_accounted_for():
    squads = [squad("Line Squad", least=2), squad("Support Squad", most=3)]
    force = read(unit("Platoon", squads, role="Troops"))
    assert [(each.name, each.figures, each.role) for each in force.units] == [
        ("Line Squad", 5, "Troops"),
        ("Support Squad", 5, "Troops"),
    ]
    assert reasons(force) == {
        "Platoon": "it only holds units with cards of their own: Line Squad, Support Squad"
    }


def test_a_formation_adds_no_second_card_for_its_units():
    members = [link("Warden Squad", least=3), model("Marshal", id="copy", least=1)]
    force = read(
        unit("Spearhead", members, role="Formation"), model("Marshal"), link("Warden Squad"),
        shared(squad()),
    )  # fmt: skip
    assert (sorted(names(force)), list(reasons(force))) == (
        ["Marshal", "Warden Squad"],
        ["Spearhead"],
    )


def test_a_retinue_is_no_part_of_its_character():
    force = read(model("Marshal", squad("Honour Guard", most=1)))
    assert [(each.name, each.figures) for each in force.units] == [
        ("Marshal", 1),
        ("Honour Guard", 5),
    ]


def test_a_sergeant_typed_as_a_unit_stays_in_his_squad():
    force = read(squad("Warden Squad", entry("unit", "Sergeant", troop("Sergeant"), least=1)))
    assert [(each.name, each.figures) for each in force.units] == [("Warden Squad", 6)]


def test_each_kind_of_tank_in_a_squadron_gets_a_card():
    tanks = [entry("model", name, hull(name)) for name in ("Crawler", "Siege Crawler")]
    force = read(unit("Squadron", group("Tanks", tanks, least=1, default="Crawler"), role="Heavy"))
    assert [(each.name, each.role) for each in force.units] == [
        ("Squadron", "Heavy"),
        ("Siege Crawler", "Heavy"),
    ]


def test_a_named_character_who_joins_a_squad_gets_a_card():
    hero = model("Old Harl", limit("max", 1, scope="roster"))
    force = read(squad("Warden Squad", hero, model("Sergeant", most=1)))
    assert names(force) == ["Warden Squad", "Old Harl"]


def test_a_unit_hidden_behind_a_switch_still_gets_a_card():
    assert names(read(squad("Old Guard", hidden=True))) == ["Old Guard"]


def test_entries_with_no_card_are_named_with_the_reason():
    force = read(
        squad(), unit("Shrine", points=50), upgrade("Show options"), link("gone", name="Ally")
    )
    assert reasons(force) == {
        "Ally": "it is defined in a file that was not found",
        "Shrine": "the file has no stat line for it",
        "Show options": "it is not a unit",
    }


def test_a_library_gives_its_shared_units():
    assert names(read(shared(squad()), shared(gun("Cinder gun")), library=True)) == ["Warden Squad"]


def test_a_formation_may_keep_its_units_under_headings():
    slots = [
        upgrade("Command", link("Marshal", least=1), least=1),
        upgrade("Line", link("Warden Squad", least=2), least=1),
    ]
    force = read(unit("Cadre", slots, role="Core"), model("Marshal"), squad())
    assert (names(force), list(reasons(force))) == (["Marshal", "Warden Squad"], ["Cadre"])


def test_a_required_transport_is_named_on_the_squads_card():
    force = read(squad("Scouts", unit("Crawler", hull("Crawler"), issued("Cinder gun"), least=1)))
    assert [(each.name, each.figures) for each in force.units] == [("Scouts", 5), ("Crawler", 1)]
    assert force.units[0].notes == ("Comes with Crawler, on a separate card",)


def test_a_sentence_is_not_the_name_of_a_card():
    hero = entry(
        "model", "One mob may be led by Old Harl", troop("Old Harl"), limit("max", 1, "force")
    )
    ride = upgrade("The squad may take a ride", link("Crawler"))
    force = read(squad("Warden Squad", hero, ride), CRAWLER)
    assert [(each.name, each.figures) for each in force.units] == [
        ("Warden Squad", 5),
        ("Crawler", 1),
        ("Old Harl", 1),
    ]


def test_an_optional_drone_does_not_stand_for_a_tank_with_no_stat_line():
    upgrades = group("Upgrades", upgrade("Drones", troop("Drone")), upgrade("Spines"))
    force = read(unit("Gunship", issued("Cinder gun"), upgrades, points=90))
    assert (names(force), list(reasons(force))) == ([], ["Gunship"])
