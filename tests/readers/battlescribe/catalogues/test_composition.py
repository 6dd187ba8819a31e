import pytest

from tests.readers.battlescribe.catalogues.builders import (
    entry,
    figures,
    issued,
    model,
    only_unit,
    profile,
    troop,
    unit,
    upgrade,
    weapon,
)

LINES = [troop("Warden"), troop("Warden Sergeant", Ld="9"), weapon("Ash rifle")]


def counts(card):
    return {name: count for count, name, _ in figures(card)}


@pytest.mark.parametrize(("role", "size"), [("Troops", 10), ("Elites", 5)])
def test_a_squad_of_no_stated_size_gets_a_usual_one_and_a_note(role, size):
    card = only_unit(unit("Warden Squad", LINES, role=role))
    assert figures(card) == [
        (size - 1, "Warden", ["Ash rifle"]),
        (1, "Warden Sergeant", ["Ash rifle"]),
    ]
    assert card.notes == (f"The catalogue gives no size: {size} assumed",)
    assert [(each.severity, each.code) for each in card.diagnostics] == [
        ("warning", "assumed-size")
    ]


@pytest.mark.parametrize("name", ["7 Wardens", "Wardens (7-12 models)", "Warden Squad x7"])
def test_a_size_in_the_name(name):
    card = only_unit(unit(name, LINES))
    assert (counts(card), card.notes) == ({"Warden": 6, "Warden Sergeant": 1}, ())


@pytest.mark.parametrize(
    "prose",
    [
        "The squad consists of a Sergeant and between six and nine Wardens.",
        "Unit composition: 6-9 Wardens, 1 Warden Sergeant",
    ],
)
def test_a_size_in_prose(prose):
    card = only_unit(unit("Warden Squad", LINES, profile("Notes", "Text", {"Description": prose})))
    assert (counts(card), card.notes) == ({"Warden": 6, "Warden Sergeant": 1}, ())


def test_a_size_from_the_price_of_an_additional_model():
    more = entry("model", "Up to 7 additional Wardens", most=7, points=20)
    card = only_unit(unit("Warden Squad", LINES, more, points=70))
    assert counts(card) == {"Warden": 2, "Warden Sergeant": 1}
    assert ("Warden", 2, 9) in [(each.profile, each.least, each.most) for each in card.sizes]


def test_an_entry_named_after_the_stat_line_counts_its_figures():
    card = only_unit(
        unit("Levy", troop("Thrall"), weapon("Ash rifle"), upgrade("Thralls", least=20, most=50))
    )
    assert (card.figures, card.notes) == (20, ())


def test_a_character_stays_one_figure():
    card = only_unit(
        unit("Marshal Varus", troop("Marshal Varus", W="3"), weapon("Ash rifle"), role="HQ")
    )
    assert (card.figures, card.notes) == (1, ())


def test_a_name_that_ends_in_s_is_not_a_squad():
    card = only_unit(unit("Karandas", troop("Ancient Lord", W="3"), weapon("Maul"), role="HQ"))
    assert card.figures == 1


def test_a_heros_weapons_are_not_his_drones():
    card = only_unit(
        unit(
            "Marshal",
            troop("Marshal"),
            weapon("Cinder gun"),
            model("Servant", issued("Maul"), least=2),
        )
    )
    assert figures(card) == [(1, "Marshal", ["Cinder gun"]), (2, "Servant", ["Maul"])]


def test_a_sergeant_typed_as_an_upgrade_does_not_promote_the_squad():
    troopers = upgrade("Warden w/ rifle", issued("Ash rifle"), least=9)
    sergeant = upgrade("Veteran Warden", troop("Veteran Warden", Ld="9"), issued("Maul"), least=1)
    card = only_unit(unit("Wardens", troop("Warden"), troopers, sergeant))
    assert figures(card) == [(9, "Warden", ["Ash rifle"]), (1, "Veteran Warden", ["Maul"])]


def test_a_line_listed_for_each_figure_counts_them():
    listed = [
        troop("Spotter"),
        *[troop("Marksman")] * 3,
        weapon("Ash pistol"),
        *[weapon("Ash rifle")] * 3,
    ]
    card = only_unit(unit("Teams", unit("Team", listed, least=1)))
    assert figures(card) == [(1, "Spotter", ["Ash pistol"]), (3, "Marksman", ["Ash rifle"])]


def test_a_monsters_line_linked_twice_is_one_monster():
    assert only_unit(model("Behemoth", troop("Behemoth"))).figures == 1


def test_an_entry_with_part_of_the_stat_lines_name_counts_its_figures():
    mites = upgrade("Mite", least=3, most=10)
    card = only_unit(unit("Mite Swarms", troop("Mite Bases"), weapon("Ash rifle"), mites))
    assert (counts(card), card.notes) == ({"Mite Bases": 3}, ())
