from tests.readers.battlescribe.catalogues.builders import (
    figures,
    group,
    gun,
    issued,
    limit,
    link,
    model,
    modifier,
    only_unit,
    per,
    read,
    shared,
    squad,
    unit,
    upgrade,
    when,
)


def test_minimums_give_the_size_and_the_points():
    card = only_unit(squad("Warden Squad", gun("Slag launcher", most=1), points=15, role="Troops"))
    assert figures(card) == [(5, "Warden", ["Ash rifle"])]
    assert (card.points, card.role, card.notes) == (65, "Troops", ())


def test_a_group_is_filled_with_its_default_around_the_required_members():
    members = [model("Gunner", most=2), model("Warden"), model("Sergeant", least=1, most=1)]
    card = only_unit(unit("Squad", group("Squad of ten", members, least=10, default="Warden")))
    assert sorted(figures(card)) == [(1, "Sergeant", []), (9, "Warden", [])]


def test_a_default_may_name_a_link():
    guns = group("Gun", gun("Ash rifle"), link("Cinder gun"), least=1, default="to Cinder gun")
    card = only_unit(model("Marshal", guns), shared(gun("Cinder gun")))
    assert figures(card) == [(1, "Marshal", ["Cinder gun"])]


def test_stated_amounts_are_taken_but_give_way_to_the_limit_of_their_group():
    members = [model("Warden", defaultAmount=5), model("Sergeant", least=1, most=1)]
    card = only_unit(unit("Squad", group("Figures", members, least=5, most=5)))
    assert figures(card) == [(4, "Warden", []), (1, "Sergeant", [])]


def test_without_a_default_the_rank_and_file_make_up_the_number():
    members = [model("Gunner", most=1), model("Warden", most=9, points=10)]
    card = only_unit(unit("Squad", group("Figures", members, least=5)))
    assert figures(card) == [(5, "Warden", [])]


def test_without_a_default_the_cheapest_weapon_is_taken_and_the_card_says_so():
    guns = group("Gun", gun("Slag launcher", points=10), gun("Cinder gun"), least=1, most=1)
    card = only_unit(model("Marshal", guns))
    assert figures(card) == [(1, "Marshal", ["Cinder gun"])]
    assert card.notes == ("No default is given: Cinder gun assumed",)
    assert [each.code for each in card.diagnostics] == ["assumed-choice"]


def test_one_figure_takes_two_different_weapons():
    guns = group("Hands", gun("Ash rifle"), gun("Ash pistol"), gun("Maul", points=5), least=2)
    assert figures(only_unit(model("Marshal", guns))) == [
        (1, "Marshal", ["Ash pistol", "Ash rifle"])
    ]


def test_hidden_entries_are_not_taken_even_if_required():
    shown = gun("Cinder gun", modifier("set", "hidden", False), least=1, hidden=True)
    card = only_unit(model("Marshal", gun("Relic", least=1, hidden=True), shown))
    assert figures(card) == [(1, "Marshal", ["Cinder gun"])]


def test_a_minimum_that_depends_on_a_later_choice_is_settled():
    needed = gun("Cinder gun", modifier("set", "min", 1, when("Fuel tank")), least=0)
    card = only_unit(model("Marshal", needed, issued("Fuel tank")))
    assert figures(card) == [(1, "Marshal", ["Cinder gun", "Fuel tank"])]


def test_a_minimum_repeats_for_each_so_many_models():
    herder = model("Herder", modifier("increment", "min", 1, per("Thrall", 10)), least=0)
    card = only_unit(unit("Thralls", herder, model("Thrall", least=25)))
    assert sorted(figures(card)) == [(2, "Herder", []), (25, "Thrall", [])]


def test_a_minimum_for_the_whole_roster_does_not_fill_the_unit():
    card = only_unit(model("Marshal", gun("Relic", limit("min", 1, scope="roster"))))
    assert figures(card) == [(1, "Marshal", [])]


def test_a_unit_of_only_optional_figures_gets_one_and_says_so():
    card = only_unit(unit("Court", model("Seer", issued("Maul"), most=5), model("Lord", most=5)))
    assert figures(card) == [(1, "Seer", ["Maul"])]
    assert card.notes == ("No size is given: Seer is taken",)


def test_an_amount_copied_onto_a_specialist_does_not_swell_the_squad():
    members = [model("Warden", defaultAmount=5), model("Gunner", most=3, defaultAmount=5)]
    card = only_unit(unit("Squad", group("Figures", members, least=5, most=15)))
    assert figures(card) == [(5, "Warden", [])]


def test_the_default_of_an_inner_list_does_not_beat_that_of_its_group():
    inner = group("Ranged weapons", gun("Cinder gun"), default="Cinder gun")
    hand = group("Hand", inner, gun("Ash pistol"), least=1, most=1, default="Ash pistol")
    assert figures(only_unit(model("Marshal", hand))) == [(1, "Marshal", ["Ash pistol"])]


def test_a_free_default_is_taken_with_no_minimum():
    guns = group("Gun", gun("Cinder gun"), gun("Ash rifle"), most=1, default="Ash rifle")
    card = only_unit(model("Marshal", guns))
    assert (figures(card), card.notes) == ([(1, "Marshal", ["Ash rifle"])], ())


def test_a_default_that_points_into_the_unit_it_was_copied_from():
    guns = [gun("Cinder gun", id="copy 1"), gun("Ash rifle", id="copy 2")]
    force = read(model("Marshal", group("Gun", guns, least=1, default="Ash rifle")), squad())
    assert (figures(force.units[0]), force.units[0].notes) == ([(1, "Marshal", ["Ash rifle"])], ())


def test_a_battlesuit_that_must_choose_takes_weapons_before_gadgets():
    systems = [upgrade("Drone link"), gun("Cinder gun", points=8), gun("Ash rifle", points=4)]
    card = only_unit(model("Suit", group("The pilot must select two systems", systems)))
    assert figures(card) == [(1, "Suit", ["Ash rifle", "Cinder gun"])]


def test_of_free_weapons_the_commonest_in_the_catalogue_is_assumed():
    guns = group("Gun", gun("Scattergun"), gun("Ash rifle", id="copy"), least=1, most=1)
    assert figures(read(model("Marshal", guns), squad()).units[0]) == [
        (1, "Marshal", ["Ash rifle"])
    ]


def test_an_upgrades_minimum_of_itself_does_not_force_it():
    combi = gun("Cinder gun", limit("min", 1, scope="self"))
    guns = group("Gun", combi, gun("Ash rifle"), least=1, most=1, default="Ash rifle")
    assert figures(only_unit(model("Marshal", guns))) == [(1, "Marshal", ["Ash rifle"])]


def test_one_for_each_model_is_not_multiplied_by_the_models_again():
    maul = gun("Maul", modifier("increment", "min", 1, per("model", scope="Squad")), least=0)
    assert figures(only_unit(unit("Squad", model("Warden", maul, least=4)))) == [
        (4, "Warden", ["Maul"])
    ]


def test_of_two_stated_amounts_for_one_place_the_default_stays():
    offers = gun("Cinder gun", defaultAmount=1), gun("Ash rifle", defaultAmount=1)
    card = only_unit(model("Marshal", group("Gun", *offers, most=1, default="Ash rifle")))
    assert figures(card) == [(1, "Marshal", ["Ash rifle"])]
