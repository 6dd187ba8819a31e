import datetime

import pytest

from converter.api.reading import read_source
from converter.common.diagnostics import InputError
from converter.readers.shelves import MemoryShelf
from converter.syntax.source import Source
from tests.archives import workbook, zipped
from tests.readers.pasted.pasting import models, problems, units_of

STATS = ["WS", "BS", "S", "T", "W", "I", "A", "Ld", "Sv"]
WARDEN = [4, 3.0, 3, 4, 1, 2, 1, 9, "4+"]
UNITS = [["My army"], [], [None, "Unit", "Models", *STATS, "Wargear"]]
WEAPONS = [
    ["Weapon", "Mode", "Range", "S", "AP", "Type"],
    ["Slag launcher", "frag", 48, 4, 6, "Heavy 1, Blast"],
    [None, "krak", 48, 8, 3, "Heavy 1"],
]


def read(data):
    return read_source(Source("army.xlsx", data), MemoryShelf({}))


def test_weapons_on_one_sheet_arm_the_units_on_another():
    units = [*UNITS, [None, "Ash\nWardens", 5.0, *WARDEN, "Slag launcher\nChainsword"]]
    reading = read(workbook(Units=units, Notes=[["Buy glue"]], Weapons=WEAPONS))
    (unit,) = units_of(reading)
    assert unit.name == "Ash Wardens"
    assert models(unit) == [(5, "4 3 3 4 1 2 1 9 4+", ["Slag launcher", "Chainsword"])]
    assert [mode.name for mode in unit.groups[0].wargear[0].modes] == ["frag", "krak"]
    assert [each.code for each in reading.diagnostics] == ["unused-sheet"]


def test_a_date_is_reported_with_its_sheet_and_row():
    units = [*UNITS, [None, "Wardens", datetime.date(2024, 5, 10), *WARDEN]]
    reading = read(workbook(Units=units, Weapons=WEAPONS))
    assert problems(reading) == [("date-in-cell", 4)]
    assert reading.diagnostics[0].span.text.startswith("[Units]")


def test_a_sheet_laid_out_like_a_codex_page():
    page = [
        ["Gate Squad"],
        [None, *STATS],
        ["Warden", *WARDEN],
        ["Composition:", 6],
        ["Wargear:", "Boltgun"],
    ]
    (unit,) = units_of(read(workbook(Page=page)))
    assert (unit.name, models(unit)) == ("Gate Squad", [(6, "4 3 3 4 1 2 1 9 4+", ["Boltgun"])])


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: workbook(Empty=[]), "empty"),
        (lambda: workbook(Shopping=[["Glue", 2]]), "no 40K stat line"),
        (lambda: workbook(Weapons=WEAPONS)[:900], "damaged"),
        (lambda: zipped({"xl/workbook.xml": "<workbook"}), "damaged"),
        (lambda: zipped({"xl/workbook.xml": "<!DOCTYPE a>"}), "DOCTYPE"),
        (lambda: zipped({"xl/workbook.xml": b" " * 21_000_000}), "past the limit"),
        (lambda: zipped({"word/document.xml": "<w/>"}), "Word document"),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(make, words):
    with pytest.raises(InputError, match=words):
        read(make())
