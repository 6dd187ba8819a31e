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
    shared,
    squad,
    unit,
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
