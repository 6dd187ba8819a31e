import pytest

from tests.readers.battlescribe.catalogues.builders import (
    entry,
    figures,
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
