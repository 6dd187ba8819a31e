import pytest

from tests.readers.datasheet.pages import TEN, carried, codes, kit, unit_of


@pytest.mark.parametrize("listed", ["boltgun (x8), flamer (2)", "boltgun x8, flamer x2"])
def test_counts_after_a_squads_guns_are_of_the_whole_squad(listed):
    unit = unit_of(f"{TEN}Wargear: {listed}")
    assert (carried(unit, "Boltgun"), carried(unit, "Flamer"), codes(unit)) == (8, 2, [])


def test_brackets_say_who_has_it():
    unit = unit_of(
        f"{TEN}Wargear: boltgun (Sergeant has a bolt pistol instead), chainsword (Sergeant only)"
    )
    assert kit(unit) == [
        "1 Space Marine Sergeant: Bolt pistol, Chainsword",
        "9 Space Marine: Boltgun",
    ]
    assert codes(unit) == []
