import pytest

from converter.syntax.vocabulary import names_a_leader, names_a_sergeant
from tests.readers.datasheet.pages import TROOPS, unit_of


@pytest.mark.parametrize(
    ("name", "sergeant", "leader"),
    [
        ("VETERAN SGT.", True, True),
        ("Shas’ui", True, True),
        ("Ash Captain", False, True),
        ("Bone'ead", False, True),
        ("Nobleman", False, False),
    ],
)
def test_a_leader_is_told_by_a_whole_word(name, sergeant, leader):
    assert (names_a_sergeant(name), names_a_leader(name)) == (sergeant, leader)


def test_a_datasheet_knows_the_leaders_that_a_roster_knows():
    rows = "Sargento 4 4 4 4 1 4 2 9 3+\nGuardia 4 4 4 4 1 4 1 8 3+"
    unit = unit_of(f"Guardias\n{TROOPS}\n{rows}\nComposition: 10")
    assert {each.profile.name: each.count for each in unit.groups} == {"Guardia": 9, "Sargento": 1}
