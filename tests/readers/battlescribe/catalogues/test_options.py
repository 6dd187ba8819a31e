import converter
from tests.readers.battlescribe.catalogues.builders import (
    catalogue,
    entry,
    figures,
    group,
    gun,
    hull,
    issued,
    model,
    modifier,
    only_unit,
    per,
    squad,
    troop,
    unit,
    upgrade,
)


def offers(card):
    """Without the price of one more figure."""
    return [
        (
            [(gear.count, gear.name) for gear in each.gear],
            each.replaces,
            each.bearer,
            each.most,
            each.points,
        )
        for each in card.options
        if each.becomes is None
    ]


def sizes(card):
    return {each.profile: (each.least, each.most) for each in card.sizes}


def mob(*others):
    wardens = model("Warden", issued("Ash rifle"), points=10)
    return unit("Mob", group("Figures", wardens, *others, least=10, most=30, default="Warden"))


def test_a_choice_of_weapon_replaces_the_default_at_the_difference_in_price():
    guns = group("Gun", gun("Ash rifle", points=2), gun("Cinder gun", points=7), least=1, most=1)
    card = only_unit(model("Marshal", guns))
    assert offers(card) == [([(1, "Cinder gun")], ("Ash rifle",), "Marshal", 1, 5)]


def test_a_gunner_entry_is_a_swap_for_each_of_its_weapons():
    guns = group(
        "Gun", gun("Cinder gun", points=5), gun("Slag launcher", points=9), least=1, most=1
    )
    card = only_unit(mob(entry("model", "Gunner", troop("Warden"), guns, most=2, points=10)))
    assert offers(card) == [
        ([(1, "Cinder gun")], ("Ash rifle",), "Warden", 2, 5),
        ([(1, "Slag launcher")], ("Ash rifle",), "Warden", 2, 9),
    ]
    assert len({each.choice for each in card.options if each.gear}) == 1
    assert sizes(card) == {"Warden": (10, 30)}


def test_a_limit_that_grows_with_the_squad():
    grows = modifier("increment", "max", 1, per("Figures", 10))
    card = only_unit(
        mob(entry("model", "Gunner", troop("Warden"), issued("Cinder gun"), grows, most=0))
    )
    assert [(each.most, each.per) for each in card.options if each.gear] == [(1, 10)]


def test_a_leader_takes_a_troopers_place_and_has_options_of_his_own():
    card = only_unit(
        mob(model("Overseer", issued("Ash rifle"), gun("Maul", most=1), most=1, points=25))
    )
    assert [(e.bearer, e.points) for e in card.options if e.becomes == "Overseer"] == [
        ("Warden", 15)
    ]
    assert offers(card) == [([(1, "Maul")], (), "Overseer", None, 0)]
    assert [each.name for each in card.spare_profiles] == ["Overseer"]


def test_an_extra_figure_comes_with_its_own_wargear():
    card = only_unit(squad("Warden Squad", model("Drone", issued("Cinder gun"), most=2, points=12)))
    (drone,) = [each for each in card.options if each.becomes == "Drone"]
    assert (drone.bearer, [each.name for each in drone.gear], drone.points) == (
        "Drone",
        ["Cinder gun"],
        12,
    )
    assert sizes(card) == {"Warden": (5, 10), "Drone": (0, 2)}


def test_the_wording_of_a_group_says_who_replaces_what():
    guns = group("Up to two Wardens may replace their ash rifles with:", gun("Cinder gun"), most=2)
    card = only_unit(squad("Warden Squad", model("Sergeant", least=1), guns))
    assert offers(card) == [([(1, "Cinder gun")], ("Ash rifle",), "Warden", 2, 0)]


def test_wargear_for_everyone_is_priced_for_each():
    card = only_unit(squad("Warden Squad", gun("Mauls for squad", most=1, points=15)))
    assert [(most, points) for _, _, _, most, points in offers(card)] == [(None, 3)]


def test_sponsons_come_in_pairs():
    sponsons = group("Sponsons", gun("Cinder gun"), most=1)
    card = only_unit(entry("model", "Crawler", hull("Crawler"), sponsons))
    assert [gear for gear, *_ in offers(card)] == [[(2, "Cinder gun")]]


def test_hidden_options_and_mere_bookkeeping_are_left_out():
    card = only_unit(squad("Warden Squad", gun("Relic", hidden=True), upgrade("Battle scars")))
    assert offers(card) == []


def test_whole_squads_offered_as_alternatives_are_sizes_of_one_unit():
    def size(name, leaders, troopers):
        wardens = model("Warden", issued("Ash rifle"), least=troopers, most=troopers, id=f"w{name}")
        return upgrade(name, model("Sergeant", least=leaders, most=leaders, id=f"s{name}"), wardens)

    both = [size("1 Sergeant and 9 Wardens", 1, 9), size("2 Sergeants and 18 Wardens", 2, 18)]
    card = only_unit(unit("Wardens", group("Unit composition", both, least=1, most=1)))
    assert (card.figures, sizes(card)) == (10, {"Sergeant": (1, 2), "Warden": (9, 18)})


def test_an_army_list_can_take_a_catalogues_options():
    codex = catalogue(
        mob(entry("model", "Gunner", troop("Warden"), issued("Cinder gun"), most=2, points=15))
    )
    text = b"Army: Patrol\nCodex: wardens.cat\nMob x12: 2 cinder guns\n"
    reading = converter.read_bytes(text, "patrol.army", companions={"wardens.cat": codex})
    (card,) = reading.forces[0].units
    assert sorted(figures(card)) == [(2, "Warden", ["Cinder gun"]), (10, "Warden", ["Ash rifle"])]
    assert (card.points, card.diagnostics) == (130, ())
