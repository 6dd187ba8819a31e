import pytest

from tests.readers.pasted.pasting import WARDEN, models, only_unit

SPACED = """\
Unit Composition:     Wargear:          Special Rules:
• 6 Ash Wardens       • Boltgun         • Stubborn
                      • Chainsword      • Fleet
"""
TABBED = (
    "Composition\tWargear\tSpecial Rules\n6 Ash Wardens\tBoltgun\tStubborn\n\tChainsword\tFleet\n"
)
RULED = """\
| Composition | Wargear | Special Rules |
|---|---|---|
| 6 Ash Wardens | Boltgun<br>Chainsword | Stubborn<br>Fleet |
"""


@pytest.mark.parametrize("lists", [SPACED, TABBED, RULED])
def test_each_column_is_a_list(lists):
    unit = only_unit(WARDEN + lists)
    assert models(unit) == [(6, "4 3 3 4 1 2 1 9 4+", ["Boltgun", "Chainsword"])]
    assert unit.special_rules == ("Stubborn", "Fleet")
