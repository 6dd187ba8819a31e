import csv
import tomllib
from collections import Counter

import pytest

from converter.common.bundled import DATASHEETS
from converter.common.names import name_key
from converter.rules.special import Glossary, SpecialRule
from converter.syntax.armoury import standard_armoury
from converter.syntax.cells import parse_cell, parse_range
from converter.syntax.weapon_types import parse_types


def test_it_agrees_with_the_worked_weapons(cases):
    with (cases / "weapons.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) > 20
    for row in rows:
        name, _, mode_name = row["name"].removesuffix(")").partition(" (")
        (mode,) = (each for each in standard_armoury().find(name).modes if each.name == mode_name)
        reach = parse_range(row["Range"])
        assert (mode.range.kind, mode.range.inches) == (reach.kind, reach.inches), name
        assert (mode.strength, mode.ap) == (parse_cell(row["S"]), parse_cell(row["AP"])), name
        assert (mode.type,) == parse_types(row["Type"]), name


def test_no_name_has_two_meanings():
    lines = (DATASHEETS / "armoury.40k").read_text(encoding="utf-8").splitlines()
    aliases = [line.partition(" = ")[2] for line in lines if line.startswith("Alias:")]
    names = [*standard_armoury().names(), *(each for line in aliases for each in line.split(", "))]
    assert [key for key, count in Counter(map(name_key, names)).items() if count > 1] == []
    assert [name for name in names if not standard_armoury().find(name.strip('"'))] == []


def test_every_weapon_rule_has_an_entry():
    armoury, glossary = standard_armoury(), Glossary()
    modes = [mode for name in armoury.names() for mode in armoury.find(name).modes]
    assert {rule for mode in modes for rule in mode.type.rules if not glossary.find(rule)} == set()


@pytest.mark.parametrize(
    ("typed", "strength", "ignores_armour"),
    [
        ("CCW", "User", False),
        ("choppas", "User", False),
        ("big choppa", "+2", False),
        ("Power Klaw", "x2", True),
        ("chain fist", "x2", True),
        ("espada de energía", "User", True),
        ("warscythe", "+2", True),
        ("scything talons", "User", False),
    ],
)
def test_close_combat_weapons(typed, strength, ignores_armour):
    (mode,) = standard_armoury().find(typed).modes
    assert mode.is_melee
    assert (mode.strength.text, "Power Weapon" in mode.type.rules) == (strength, ignores_armour)


def test_each_special_rule_is_valid_short_and_defined_once():
    names = Counter()
    for path in (DATASHEETS / "special-rules").glob("*.toml"):
        for name, entry in tomllib.loads(path.read_text(encoding="utf-8")).items():
            rule = SpecialRule(name=name, **entry)
            assert len(rule.line) <= 110, name
            later = path.stem == "later-editions"
            names.update({(later, name_key(each)) for each in (name, *rule.spellings)})
    assert [key for key, count in names.items() if count > 1] == []
