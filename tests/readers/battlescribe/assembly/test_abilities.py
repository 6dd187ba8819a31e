import pytest

from converter.resolve.selections.profiles import capacity, invulnerable_save
from tests.readers.battlescribe.selections import (
    ability,
    model,
    model8,
    model10,
    only,
    seats,
    unit,
    upgrade,
)


@pytest.mark.parametrize(
    ("name", "text", "roll"),
    [
        ("Halo", "This model has a 4+ invulnerable save.", 4),
        ("Invulnerable Save", "5+", 5),
        ("Invulnerable Save (4+)", "", 4),
        ("Field", "It has a 5+ invulnerable save, rising to 4+ in melee.", 5),
        ("Dodge", "It has a 4+ invulnerable save against melee attacks.", None),
        ("Aura", "While it leads a unit, that unit has a 5+ invulnerable save.", None),
        ("Reactor", "Choose one of the following. It has a 3+ invulnerable save.", None),
        ("Keen", "Invulnerable saves fail against it on a 4+.", None),
    ],
)
def test_only_a_save_without_conditions_counts(name, text, roll):
    assert invulnerable_save(ability(name, text)) == roll


def saves(assembled):
    return {each.profile.name: each.profile.save.invulnerable for each in assembled.groups}


def test_a_save_that_names_a_model_is_his_alone():
    models = model("King", model10("King")), model("Stone", model10("Stone"), n=2)
    court = only(unit("Court", ability("Invulnerable Save (King)", "4+"), *models))
    assert saves(court) == {"King": 4, "Stone": None}


def test_a_shield_saves_its_bearer():
    shield = upgrade("Ward", ability("Ward", "The bearer has a 4+ invulnerable save."))
    squad = unit("Squad", model("First", model8("First"), shield), model("Other", model8("Other")))
    assert saves(only(squad)) == {"First": 4, "Other": None}


@pytest.mark.parametrize(
    ("profile", "expected"),
    [
        (seats("Truck"), 10),
        (seats("Truck", "Twelve models|1|1"), 12),
        (seats("Truck", "Eight models|1|1"), 8),
        (seats("Truck", "Thirty.|1|1"), 30),
        (seats("Truck", "-|1|1"), None),
        (ability("Transport", "This model has a transport capacity of 6 models."), 6),
        (ability("Transport", "This model can transport 22 models."), 22),
    ],
)
def test_capacity(profile, expected):
    assert capacity([profile]) == expected
