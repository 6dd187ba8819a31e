import pytest

from converter.common.names import did_you_mean, name_key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Guardsman", "GUARDSMEN"),
        ("Boy", "Boyz"),
        ("Power axe", "power axes"),
        ("Melta gun", "Meltaguns"),
        ("Cañón", "canon"),
        ("Dok’s tools", "Doks Tools"),
    ],
)
def test_names_that_are_the_same(one, other):
    assert name_key(one) == name_key(other)


def test_names_that_differ():
    assert len({name_key(each) for each in ("Стража", "Орки", "Lasgun", "Laspistol")}) == 4


def test_a_suggestion_needs_a_near_name():
    assert did_you_mean("boltgnu", ["Boltgun", "Flamer"]) == "did you mean Boltgun?"
    assert did_you_mean("trumpet", ["Boltgun", "Flamer"]) is None
