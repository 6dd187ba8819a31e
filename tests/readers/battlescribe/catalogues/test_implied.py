from tests.readers.battlescribe.catalogues.builders import (
    figures,
    group,
    gun,
    model,
    only_unit,
    read,
    shared,
    troop,
    unit,
    weapon,
)


def test_whoever_may_replace_a_weapon_has_it():
    guns = group("The Marshal may exchange his ash rifle for:", gun("Cinder gun"), most=1)
    force = read(model("Marshal", guns), shared(weapon("Ash rifle")))
    assert figures(force.units[0]) == [(1, "Marshal", ["Ash rifle"])]
    assert force.units[0].notes == ("Ash rifle assumed from the unit's options",)


def test_an_unarmed_figure_gets_the_free_weapon_of_a_priced_list():
    guns = group("Gun", gun("Cinder gun", points=10), gun("Ash rifle"), most=1)
    assert figures(only_unit(model("Marshal", guns))) == [(1, "Marshal", ["Ash rifle"])]


def test_weapons_that_all_have_a_price_stay_options():
    guns = group("Gun", gun("Cinder gun", points=10), gun("Ash rifle", points=1), most=1)
    assert figures(only_unit(model("Marshal", guns))) == [(1, "Marshal", [])]


def test_a_leader_who_may_replace_only_pistol_and_blade_has_no_rifle():
    swap = group(
        "Sergeant may replace his laspistol and/or chainsword with", gun("Ash gun"), most=2
    )
    lines = troop("Sergeant"), troop("Warden")
    card = only_unit(unit("Warden Squad", *lines, weapon("Ash rifle"), swap))
    assert figures(card) == [
        (1, "Sergeant", ["Chainsword", "Laspistol"]),
        (4, "Warden", ["Ash rifle"]),
    ]
    assert "By his options, Sergeant has no Ash rifle" in card.notes
