import pytest

from tests.readers.battlescribe.selections import (
    HERO,
    carried,
    codes,
    gear_named,
    hull,
    item,
    model,
    only,
    trooper,
    weapon,
)


def marshal(*contents):
    return only(model("Marshal", trooper("Marshal", HERO), weapon("Ash gun"), *contents))


@pytest.mark.parametrize(
    ("name", "text", "like"),
    [
        ("Widowmaker", "An old heirloom. Widowmaker is a relic blade.", "relic blade"),
        ("Witchfinder boltgun", "It harms psykers.", "boltgun"),
        ("Segadora", "Se trata de un arma de energía.", "power weapon"),
    ],
)
def test_a_weapon_with_only_prose_counts_as_what_it_is_said_to_be(name, text, like):
    hero = marshal(item(name, text))
    assert hero.notes == (f"{name} counts as a {like}",)
    assert gear_named(hero, name).modes


@pytest.mark.parametrize(
    ("name", "text"),
    [("Iron mantle", "It is proof against a power weapon."), ("Big Blasta", "It is very big.")],
)
def test_other_prose_makes_no_weapon(name, text):
    hero = marshal(item(name, text))
    assert (carried(hero), codes(hero)) == ({"Ash gun": 1}, [])


def test_a_list_of_guns_in_prose_is_one_weapon_with_modes():
    hero = marshal(item("Shifting weapons", "One a turn: lascannon, multi-melta, or flamer."))
    modes = gear_named(hero, "Shifting weapons").modes
    assert [mode.strength.value for mode in modes] == [9, 8, 4]


def test_a_plural_that_is_said_to_be_two_is_two():
    barge = model("Barge", hull("Barge"), item("Heavy bolters", "It has two, one on each flank."))
    assert carried(only(barge)) == {"Heavy bolter": 2}
