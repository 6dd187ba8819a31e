import zipfile
from xml.etree import ElementTree

import pytest

from converter.syntax.cells import CellError
from converter.syntax.headings import read_stat_line, read_weapon_line, table_kind
from converter.wh40k import Save


def cells(headings, values):
    return list(zip(headings.split("|"), values.split("|"), strict=True))


def test_columns_may_come_in_any_order():
    profile = read_stat_line("Warden", cells("Sv|I|W|T|WS|Inv|Pg", "4+|2|1|5|3|6+|31"))
    assert (profile.ws.value, profile.toughness.value, profile.initiative.value) == (3, 5, 2)
    assert profile.save == Save(armour=4, invulnerable=6)
    assert profile.bs is None


def test_spanish_letters_mean_other_things():
    profile = read_stat_line("Guardián", cells("HA|HP|F|R|H|I|A|L|S", "5|4|3|6|2|1|2|9|3+"))
    assert (profile.bs.value, profile.strength.value, profile.toughness.value) == (4, 3, 6)
    assert (profile.save.armour, profile.hull_points, profile.front) == (3, None, None)


def test_one_armour_value_serves_every_facing():
    profile = read_stat_line("Bunker", cells("Armour Value|Hull Points", "14|4"))
    assert [each.value for each in (profile.front, profile.side, profile.rear)] == [14, 14, 14]
    assert profile.types == ("Immobile",)


def test_an_error_says_which_cell():
    with pytest.raises(CellError, match="'q' as a value, under T") as caught:
        read_stat_line("Warden", cells("WS|BS|S|T|W", "4|4|4|q|1"))
    assert caught.value.index == 3


def test_alternative_types_are_modes():
    modes = read_weapon_line("", cells("Range|S|AP|Type", "24|4|5|Assault 2 or Heavy 3"))
    assert [each.name for each in modes] == ["Assault 2", "Heavy 3"]


def test_a_roll_for_strength_is_poison_and_a_guessed_range_is_a_barrage():
    (mode,) = read_weapon_line("", cells("Range|S|AP|Type", 'G48"|4+|5|Heavy 1'))
    assert (mode.strength.text, mode.type.rules) == ("X", ("Barrage", "Poisoned (4+)"))


def test_with_an_attacks_column_every_keyword_is_a_rule():
    line = cells("Range|A|BS|S|AP|D|Keywords", '24"|2|3+|4|-1|1|Heavy, Rapid Fire 1')
    (mode,) = read_weapon_line("", line)
    assert (mode.type.name, mode.type.rules) == ("", ("Heavy", "Rapid Fire 1"))
    assert (mode.attacks.value, mode.skill.kind, mode.ap.value) == (2, "roll", -1)


@pytest.mark.parametrize(
    ("values", "written"),
    [
        ("24|2|4|5|1|-|Ash", "Rapid Fire, Ash"),
        ("12|1|4|5|1|Pistol|Assault", "Pistol 1"),
        ("36|3|5|4|1|Heavy (FP)|-", "Heavy 3"),
        ("48|2|8|4|2|-|-", "Heavy 2"),
        ("18|2|4|5|1|-|Assault", "Assault 2"),
    ],
)
def test_third_heresy_weapons_get_the_old_types(values, written):
    (mode,) = read_weapon_line("", cells("R|FP|RS|AP|D|Special Rules|Traits", values))
    assert (mode.type.text, mode.damage) == (written, None)


def test_a_third_heresy_melee_weapon_modifies_its_user():
    (mode,) = read_weapon_line("", cells("IM|AM|SM|AP|D", "-1|A|+2|3|1"))
    assert (mode.is_melee, mode.strength.kind, mode.strength.value) == (True, "plus", 2)


def profiles_in(path):
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            data = archive.read(archive.namelist()[0])
    else:
        data = path.read_bytes()
    for profile in ElementTree.fromstring(data).iterfind(".//{*}profile"):
        parts = profile.iterfind(".//{*}characteristic")
        yield tuple((each.get("name"), each.get("value") or each.text or "") for each in parts)


def test_real_profiles_read(corpus):
    files = [each for each in corpus.rglob("*") if each.suffix[:4] in (".cat", ".gst", ".ros")]
    lines = {line for path in files for line in profiles_in(path)}
    readers = {"model": read_stat_line, "weapon": read_weapon_line}
    ours = [(kind, line) for line in lines if (kind := table_kind([name for name, _ in line]))]
    faults = []
    for kind, line in ours:
        try:
            readers[kind]("", line)
        except CellError as problem:
            faults.append(str(problem))
    assert len(ours) > 1000
    assert len(faults) < len(ours) / 1000, faults
