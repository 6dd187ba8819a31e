import pytest

from converter.syntax.weapon_types import rule_names, split_phrases, split_unit_types


@pytest.mark.parametrize(
    ("text", "types"),
    [
        ("Vehicle (Fast, Open-Topped)", ("Vehicle", "Fast", "Open-topped")),
        ("Jetpack Monsterous Creature", ("Jet Pack Monstrous Creature",)),
        ("Infantería Retropropulsada (Personaje)", ("Jump Infantry", "Character")),
        ("Super Heavy Tank, Tranport", ("Super-heavy Tank", "Transport")),
        ("Bikes", ("Bike",)),
        ("-", ()),
    ],
)
def test_unit_types_come_out_in_the_usual_words(text, types):
    assert split_unit_types(text) == types


def test_a_comma_in_brackets_divides_nothing():
    assert split_phrases("Slayer (Orks, Grots), Fleet") == ["Slayer (Orks, Grots)", "Fleet"]


def test_keywords_are_kept_and_prose_is_not():
    text = "Blast. Ash Weapon. Whoever is struck by this thing, friend or foe, will regret it."
    assert rule_names(text, later=True) == ("Blast", "Ash Weapon")


def test_hitting_automatically_is_a_torrent_only_in_the_later_editions():
    text = "A shot from this gun automatically hits."
    assert (rule_names(text, later=True), rule_names(text)) == (("Torrent",), ())
