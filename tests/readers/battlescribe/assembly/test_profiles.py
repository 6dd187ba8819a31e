import pytest

from converter.resolve.selections.profiles import read_gear
from tests.readers.battlescribe.selections import BLADE, CANNON, gun, hull, seats, table


def outline(*raws):
    return [(each.name, [mode.name for mode in each.modes]) for each in read_gear(raws)]


def test_headings_decide_the_kind_and_the_type_name_does_not():
    mislabelled = table("Weapon", "WS|BS|S|T|W|I|A|Ld|Sv", "4|4|4|4|1|4|1|8|3+")("Warden")
    kinds = [each.table for each in (mislabelled, hull("a"), gun("b"), seats("c"))]
    assert kinds == ["model", "model", "weapon", None]


@pytest.mark.parametrize(
    "form", ["Tube ({})", "Tube - {}", "➤ Tube - {}", "Tube, {}", "Tube 1 - {}"]
)
def test_modes_are_joined(form):
    lines = gun(form.format("frag")), gun(form.format("krak"), CANNON)
    assert outline(*lines) == [("Tube", ["frag", "krak"])]


def test_a_line_that_only_heads_the_modes_is_dropped():
    lines = gun("Tube", "-|-|-|-"), gun("Tube - frag"), gun("Tube - krak", CANNON)
    assert outline(*lines) == [("Tube", ["frag", "krak"])]


def test_a_weapon_for_both_shooting_and_melee():
    assert outline(gun("Staff"), gun("Staff", BLADE)) == [("Staff", ["ranged", "melee"])]


def test_a_lone_line_keeps_its_whole_name():
    assert outline(gun("Bomb (Type A)"), gun("Bomb (Type A)")) == [("Bomb (Type A)", [""])]


def test_two_weapons_of_one_name_stay_two():
    assert outline(gun("Tube"), gun("Tube", CANNON)) == [("Tube", [""]), ("Tube", [""])]
