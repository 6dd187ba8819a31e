"""The example armies. The author's values are those that he published with the conversion."""

import pytest

from tests.datasheets.bundled import cards, conversion, problems


def named(army, name):
    return [unit for unit in cards(army) if name in unit.title]


def guns(unit):
    """Of each weapon that is fired: how many, its firepower and its impact."""
    return {
        each.name: (each.firing, each.firepower or str(each.firepower_die), str(each.impact))
        for each in unit.weapons
        if each.firing and each.category != "melee"
    }


def troops(unit):
    return unit.figures, unit.quality, unit.leadership, str(unit.armour), unit.move


@pytest.mark.parametrize(
    "army", ["author-guard", "author-tyranids", "marine-strike-force", "ork-warband"]
)
def test_it_converts_without_a_warning(army):
    assert problems(conversion(army)) == []
    assert len(cards(army)) >= 7


def test_the_authors_guard_infantry():
    assert len(cards("author-guard")) == 8
    assert list(map(troops, named("author-guard", "HQ"))) == [(4, "regular", 2, "d6", 6)]
    squads = named("author-guard", "Infantry Squad")
    assert list(map(troops, squads)) == [(10, "regular", 2, "d6", 6)] * 4
    assert list(map(guns, squads)) == [{"Lasgun": (9, 1, "d6"), "Plasma gun": (1, "d6", "d10")}] * 4
    (storm,) = named("author-guard", "Storm Trooper")
    assert troops(storm) == (6, "veteran", 2, "d8", 6)
    assert guns(storm) == {"Hot-shot lasgun": (5, 2, "d6"), "Plasma gun": (1, "d6", "d10")}


def test_the_authors_vehicles():
    first, second = named("author-guard", "Carrier")
    for unit in (first, second):
        armour = unit.vehicle.armour_class
        assert (unit.quality, unit.leadership, unit.vehicle.mobility) == ("regular", 2, "tracked")
        assert (armour.front, armour.side, armour.rear) == (1, 1, 1)
        assert guns(unit) == {"Twin-linked heavy bolter": (1, "d12", "d8")}


@pytest.mark.parametrize(
    ("name", "armour", "move", "fires", "melee", "damage"),
    [
        ("Fleshborers", "d4", 6, {"Fleshborer": (8, 1, "d8")}, 1, "d6"),
        ("Devourers", "d4", 6, {"Devourer": (8, 3, "d6")}, 1, "d6"),
        ("Hormagaunt", "d4", 8, {}, 3, "d6"),
        ("Genestealer", "d8", 8, {}, 2, "d8"),
    ],
)
def test_the_authors_broods(name, armour, move, fires, melee, damage):
    broods = named("author-tyranids", name)
    assert broods
    for brood in broods:
        assert troops(brood) == (8, "green", 1, armour, move)
        assert (brood.motivation, guns(brood)) == ("high", fires)
        assert {(each.melee_value, str(each.damage)) for each in brood.roster} == {(melee, damage)}


def test_the_authors_genestealers_fight_with_a_d10():
    assert str(named("author-tyranids", "Genestealer")[0].melee.quality) == "d10"
