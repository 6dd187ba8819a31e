import csv
import io
import re

import pytest

from converter.common.diagnostics import InputError
from tests.readers.pasted.pasting import models, problems, read, refusal, units_of, weapons

ARMY = """\
Unit,Model,Models,Points,Role,WS,BS,S,T,W,I,A,Ld,Sv,Front,Side,Rear,Wargear,Special rules
Gate Squad,Warden,8,112,Troops,4,3,3,4,1,2,1,8,4+,,,,"Ash rifle, chainsword",Stubborn
,Warden,1,19,,4,3,3,4,1,2,1,8,4+,,,,Flamer,
,Sergeant,1.0,24,,4,3,3,4,1,2,2,9,4+/5++,,,,Bolt pistol,
Slag Hauler,,1,55,Heavy Support,,3,,,,,,,,12,11,10,Heavy bolter,
Total,,11,210,,8,12

Weapon,Range,S,AP,Type
Ash rifle,"24\"\"",4,6,Rapid Fire
"""
HEADINGS = "Name,Models,WS,BS,S,T,W,I,A,Ld,Sv,Wargear\n"
STOKERS = "Stokers,10,2,2,3,3,1,2,1,6,6+,Lasgun\n"


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("above", ["", "sep={}\n", "My army{0}{0}\n\n"])
def test_units_and_weapons_with_any_separator(separator, above):
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator).writerows(csv.reader(io.StringIO(ARMY)))
    reading = read(above.format(separator) + saved.getvalue())
    squad, hauler = units_of(reading)
    assert models(squad) == [
        (8, "4 3 3 4 1 2 1 8 4+", ["Ash rifle", "Chainsword"]),
        (1, "4 3 3 4 1 2 1 8 4+", ["Flamer"]),
        (1, "4 3 3 4 1 2 2 9 4+/5++", ["Bolt pistol"]),
    ]
    assert (squad.points, squad.role, squad.special_rules) == (155, "Troops", ("Stubborn",))
    assert models(hauler) == [(1, "3 12 11 10", ["Heavy bolter"])]
    assert (weapons(reading), problems(reading)) == ({"Ash rifle": '24" 4 6 Rapid Fire'}, [])


def test_the_tables_of_worked_cases_read(cases):
    troops, guns = (
        (cases / name).read_text(encoding="utf-8") for name in ("troops.csv", "weapons.csv")
    )
    rows = list(csv.DictReader(io.StringIO(troops)))
    assert [(unit.name, models(unit)[0][1]) for unit in units_of(read(troops))] == [
        (row["name"], " ".join(row[each] for each in ("WS", "BS", "T", "Ld", "Sv"))) for row in rows
    ]
    assert len(weapons(read(guns))) == len(guns.splitlines()) - 1


def test_a_unit_may_have_a_row_of_its_own_above_its_models():
    (unit,) = units_of(
        read(
            "Unit,Model,Qty,Pts,WS,BS,T,Ld,Sv,Weapons\nELITES\n"
            'Gate Squad,,,"1,075",,,,,,Chainsword\n'
            ",Warden,4,,4,3,4,8,4+,Boltgun\n,Sergeant,1,,4,3,4,9,4+,"
        )
    )
    assert (unit.name, unit.role, unit.points) == ("Gate Squad", "Elites", 1075)
    assert [each[2] for each in models(unit)] == [["Chainsword", "Boltgun"], ["Chainsword"]]


def test_a_list_typed_without_quotes_in_the_last_column():
    (unit,) = units_of(read(HEADINGS + STOKERS.replace("Lasgun", "Lasgun, chainsword")))
    assert models(unit)[0][2] == ["Lasgun", "Chainsword"]


@pytest.mark.parametrize(
    ("row", "code"),
    [
        ("Wardens,05-Oct,4,3,3,4,1,2,1,9,4+,", "date-in-cell"),
        ("Wardens,5,4,3,10/07/2005,4,1,2,1,9,4+,", "date-in-cell"),
        ("Wardens,#REF!,4,3,3,4,1,2,1,9,4+,", "bad-cell"),
        ("Wardens,5,4,3,3,4,1,2,9,4+,Boltgun", "bad-cell"),
        (",,ws,hp,in,,,,,,,", "unused-row"),
        ("Wardens,5,,,,,,,,,,Boltgun", "unused-row"),
    ],
)
def test_a_spoilt_row_is_reported_and_costs_no_other(row, code):
    reading = read(f"{HEADINGS}{row}\n{STOKERS}")
    assert problems(reading) == [(code, 2)]
    assert [unit.name for unit in units_of(reading)] == ["Stokers"]


def test_an_empty_cell_that_changes_the_dice_is_a_warning():
    assert problems(read(f"{HEADINGS}Wardens,5,4,,3,4,1,2,1,9,4+,Boltgun")) == [("empty-cell", 2)]


@pytest.mark.parametrize(
    ("rows", "words"), [("", "no rows"), (f'"{STOKERS}{STOKERS}', ":2: .* never closed")]
)
def test_a_table_that_gives_nothing_says_why(rows, words):
    assert re.search(words, str(InputError(refusal(HEADINGS + rows))))


@pytest.mark.parametrize("name", ["<b>{{7*7}}</b>", "=A1 | B # 2", "**Unit: 5 (big)**"])
def test_a_name_stays_as_typed(name):
    (unit,) = units_of(read(HEADINGS + STOKERS.replace("Stokers", name)))
    assert (unit.name, unit.groups[0].profile.name) == (name, name)


def test_a_weapons_profile_in_its_units_row():
    reading = read(
        "Unit,Size,WS,BS,S,T,W,I,A,Ld,Sv,Weapon,Range,S,AP,Type,Points\n"
        "Stokers,10,2,2,3,3,1,2,1,6,6+,Slag gun,18,5,4,Assault 1,40\n"
        "Sweepers,5,2,2,3,3,1,2,1,6,6+,Slag gun,18,5,4,Assault 1,20\n"
    )
    stokers, _ = units_of(reading)
    assert models(stokers) == [(10, "2 2 3 3 1 2 1 6 6+", ["Slag gun"])]
    assert (stokers.points, stokers.groups[0].profile.types) == (40, ())
    assert (weapons(reading), problems(reading)) == ({"Slag gun": '18" 5 4 Assault 1'}, [])


def test_numbered_and_special_weapon_columns():
    headings = HEADINGS.replace("Wargear", "Weapon 1,Weapon 2,Special weapon")
    (unit,) = units_of(read(headings + STOKERS.replace("\n", ",Chainsword / Laspistol,Flamer\n")))
    assert [(count, gear) for count, _, gear in models(unit)] == [
        (9, ["Lasgun", "Chainsword", "Laspistol"]),
        (1, ["Flamer", "Chainsword", "Laspistol"]),
    ]


def test_headings_in_two_rows():
    reading = read("Vehicle,BS,Armour,,,Weapons\n,,Front,Side,Rear,\nHauler,3,12,11,10,Lascannon\n")
    (unit,) = units_of(reading)
    assert (unit.name, models(unit)) == ("Hauler", [(1, "3 12 11 10", ["Lascannon"])])
    assert problems(reading) == []
