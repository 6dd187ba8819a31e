import pytest

from converter.wh40k.traits import Role, UnitType, keywords_in, role_named, types_in


@pytest.mark.parametrize(
    ("written", "types"),
    [
        (["Jump Monstrous Creature"], {UnitType.JUMP, UnitType.MONSTER}),
        (["Tank", "Heavy Support", "Fast Attack"], {UnitType.TANK}),
        (["Vehicle (Fast, Open Topped)"], {UnitType.VEHICLE, UnitType.FAST, UnitType.OPEN_TOPPED}),
        (["Cavalry (Monstrous)"], {UnitType.CAVALRY}),
    ],
)
def test_an_old_type_is_found_anywhere_in_what_is_written(written, types):
    assert types_in(written) == types


def test_a_keyword_is_compared_whole():
    assert keywords_in(["Beast Snagga", "Epic Hero"]) == {UnitType.CHARACTER}
    assert keywords_in(["Scout Sentinels"]) == {UnitType.WALKER}


@pytest.mark.parametrize(
    ("written", "role"),
    [
        ("Elite", Role.ELITES),
        ("Battleline", Role.TROOPS),
        ("No Force Org Slot - HQ", Role.HQ),
        ("Allies", None),
        (None, None),
    ],
)
def test_a_role_is_known_by_any_of_its_names(written, role):
    assert role_named(written) is role
