import pytest

from converter.writers.sides import accents_of, grey_of, marks_of, with_distinct_ids
from tests.writers.units import army, codex


@pytest.mark.parametrize(
    "accents",
    [(None, None), ("#4f6b3a", "#6b3a78"), ("#ffee00", "#ffffff"), ("#8a8a8a", "#909090")],
)
def test_two_armies_differ_in_grey(accents):
    first, second = accents_of([army(accent=each) for each in accents])
    assert first == (accents[0] or first)
    assert abs(grey_of(first) - grey_of(second)) >= 60


def test_colours_that_differ_already_are_kept_and_datasheets_are_no_army():
    assert accents_of([army(accent="#101010"), army(accent="#eeee00")])[1] == "#eeee00"
    assert len(set(accents_of([codex(), codex()]))) == 1


def test_a_mark_is_an_armys_initials_and_no_two_are_alike():
    names = ["Strike Force Ember", "The Swarm", "Sons of Fenris Elite", "!"]
    assert marks_of([army(name=each) for each in names]) == ["SFE", "SWA", "SFE3", "ARM"]


def test_the_second_army_takes_new_letters_wherever_its_ids_are_used():
    first, second = with_distinct_ids([army(), army()])
    assert first == army()
    assert [unit.id for unit in second.units] == ["B0", "B1", "B2", "C1"]
    assert second.units[1].rides_in == "B2"
    assert (second.formations[0].commander, second.formations[0].units) == ("B0", ("B1", "B2"))
    assert with_distinct_ids([first, second]) == (first, second)
