import pytest

from tests.readers.pasted.pasting import models, only_unit, problems, read, units_of, weapons

FRONT = """
    Ash Wardens
    M T SV W LD OC
    6" 4 4+ 1 7+ 2
    RANGED WEAPONS RANGE A BS S AP D
    Slag gun [HEAVY] 36" 1 4+ 9 -2 D6
    Ash rifle 24" 1 4+ 4 0 1
    Unit composition: 5
"""


@pytest.fixture
def page(cases):
    return lambda name: read((cases / "pasted" / "later" / name).read_text(encoding="utf-8"))


def test_8th_edition(page):
    reading = page("8th.txt")
    assert models(units_of(reading)[0]) == [
        (4, '6" 3+ 4+ 3 4 1 1 7 4+/5++', ["Ash rifle", "Frag grenade"]),
        (1, '6" 3+ 4+ 3 4 1 2 8 4+/5++', ["Ash rifle", "Frag grenade", "Slag maul"]),
    ]
    assert weapons(reading)["Cinder gun"] == '8" 4 0 Assault D6, Torrent'
    assert weapons(reading)["Slag launcher slug"] == '36" 8 -2 Heavy 1'


@pytest.mark.parametrize("name", ["8th-vehicle.txt", "9th.txt"])
def test_a_damage_track_gives_its_top_row(page, name):
    reading = page(name)
    hauler = units_of(reading)[-1]
    assert models(hauler) == [(1, '12" 6+ 3+ 6 7 10 3 8 3+', ["Ash cannon", "Ash cannon"])]
    assert (hauler.capacity, "Vehicle" in hauler.types, problems(reading)) == (10, True, [])


def test_9th_edition_counts_stand_before_the_names(page):
    assert [group.count for group in units_of(page("9th.txt"))[0].groups] == [4, 1]


@pytest.mark.parametrize(
    ("name", "blade"), [("10th-card.txt", "Slag maul"), ("10th-web.txt", "Close combat weapon")]
)
def test_10th_edition(page, name, blade):
    reading = page(name)
    (unit,) = units_of(reading)
    assert models(unit) == [
        (4, '6" 4 1 7+ 4+/5++', ["Ash rifle", "Close combat weapon"]),
        (1, '6" 4 1 7+ 4+/5++', ["Ash rifle", blade]),
    ]
    assert {"Stealth", "Gate Oath", "Hold the Door"} <= set(unit.special_rules)
    assert weapons(reading)["Ash rifle"] == '24" 4 0 Rapid Fire 1'
    assert weapons(reading)["Cinder gun"] == '12" 4 0 Ignores Cover, Torrent'
    assert problems(reading) == []


def test_a_card_typed_with_labels(page):
    (unit,) = units_of(page("10th-front.txt"))
    assert models(unit) == [(1, '6" 4 4 6+ 3+/4++', ["Ash pistol", "Slag maul"])]


def test_a_choice_of_weapon_that_the_card_leaves_open_is_a_warning():
    reading = read(FRONT)
    (unit,) = units_of(reading)
    assert models(unit)[0][2] == ["Ash rifle"]
    assert unit.notes == ("The text does not say who carries what, so every model has: Ash rifle",)
    assert problems(reading) == [("assumed-wargear", 2)]


def test_an_invulnerable_save_with_a_condition_is_not_given():
    rule = "    Smoke: Models in this unit have a 4+ invulnerable save against ranged attacks."
    assert only_unit(FRONT + rule).groups[0].profile.save.invulnerable is None
