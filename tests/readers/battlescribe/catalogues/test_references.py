from tests.readers.battlescribe.catalogues.builders import (
    figures,
    group,
    model,
    only_unit,
    troop,
    unit,
    upgrade,
    weapon,
)


def test_profiles_listed_for_options_are_not_carried():
    listed = [weapon("Ash rifle"), weapon("Cinder gun")]
    card = only_unit(model("Marshal", listed, upgrade("Cinder gun", most=1)))
    assert figures(card) == [(1, "Marshal", ["Ash rifle"])]
    assert [gear.name for each in card.options for gear in each.gear if gear.modes] == [
        "Cinder gun"
    ]


def test_the_stat_line_of_an_upgrade_not_taken_has_no_figure():
    lines = [troop("Thrall"), troop("Overseer", Ld="9")]
    card = only_unit(unit("10 Thralls", lines, upgrade("Upgrade one to Overseer", most=1)))
    assert figures(card) == [(10, "Thrall", [])]
    assert [each.name for each in card.spare_profiles] == ["Overseer"]


def test_a_group_hands_its_profiles_to_its_members():
    members = [upgrade("Warden w/ rifle", weapon("Ash rifle")), upgrade("Warden w/ pistol", most=1)]
    card = only_unit(unit("Squad", group("Wardens", troop("Warden"), members, least=4)))
    assert figures(card) == [(4, "Warden", ["Ash rifle"])]


def test_of_a_groups_weapons_only_the_chosen_one_is_carried():
    listed = [
        weapon("Ash rifle"),
        weapon("Cinder gun"),
        upgrade("Ash rifle"),
        upgrade("Cinder gun"),
    ]
    card = only_unit(model("Marshal", group("Gun", listed, least=1, default="Cinder gun")))
    assert figures(card) == [(1, "Marshal", ["Cinder gun"])]


def test_an_option_whose_name_merely_contains_a_profiles_takes_nothing_away():
    card = only_unit(model("Marshal", weapon("Ash rifle"), upgrade("Heavy ash rifle", most=1)))
    assert figures(card) == [(1, "Marshal", ["Ash rifle"])]
