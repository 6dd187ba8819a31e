"""Every cell reaches a card or gets a warning, and a sheet means what a person sees in it."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

import converter
from tests.readers.datasheet.pages import codes, kit

STATS = ["WS", "BS", "S", "T", "W", "I", "A", "Ld", "Sv"]
TROOPER = [4, 4, 4, 4, 1, 4, 1, 8, "3+"]
FIVE = ["5 Marines: Boltgun"]


def read(*rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return converter.read_bytes(text.getvalue().encode(), "army.csv")


def read_merged(rows, *ranges):
    book, saved = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for each in ranges:
        book.active.merge_cells(each)
    book.save(saved)
    return converter.read_bytes(saved.getvalue(), "army.xlsx")


def units(reading):
    return [unit for force in reading.forces for unit in force.units]


@pytest.mark.parametrize(
    ("name", "kits", "warnings"),
    [
        ("merged-save.xlsx", [FIVE, ["5 Veterans: Boltgun"]], []),
        ("merged-name.xlsx", [["1 Marines: Boltgun", *FIVE]], []),
        ("empty-save.csv", [FIVE], ["empty-cell"]),
        ("no-name.csv", [FIVE, ["5 Row 3: Boltgun"]], ["no-name"]),
        ("armour-heading.csv", [FIVE], []),
        ("qty-size.csv", [["10 Marines: Boltgun"]] * 3, []),
        ("squads-models.csv", [["10 Marines: Boltgun"]] * 3, []),
        ("wargear-row.csv", [["5 Marines: Boltgun, Flamer"]], ["assumed-wargear"]),
        ("upgrades.csv", [FIVE], ["unused-column"]),
        (
            "cells-read-as-text.csv",
            [
                ["5 Gunslingers: Bolt pistol x2"],
                ["5 Burners: Boltgun, Flamer, Krak grenades"],
                ["5 Total: Boltgun"],
            ],
            ["assumed-wargear"],
        ),
    ],
)
def test_sheets_that_are_easy_to_misread(cases, name, kits, warnings):
    reading = converter.read(cases / "misread" / "tables" / name)
    assert (list(map(kit, units(reading))), codes(reading)) == (kits, warnings)
    saves = {group.profile.save.armour for unit in units(reading) for group in unit.groups}
    assert saves == {None if "empty" in name else 3}


def test_a_cell_has_no_comments(cases):
    (unit,) = units(converter.read(cases / "misread" / "tables" / "callsign.csv"))
    assert unit.callsign == "Squad # 1"


def test_a_size_and_a_price_that_span_a_units_rows_count_once():
    rows = [
        ["Unit", "Model", "Models", "Points", *STATS, "Wargear"],
        ["Gate Squad", "Warden", 10, 170, *TROOPER, "Boltgun"],
        [None, "Sergeant", None, None, *TROOPER, None],
    ]
    reading = read_merged(rows, "A2:A3", "C2:C3", "D2:D3", "N2:N3")
    (unit,) = units(reading)
    assert (kit(unit), unit.points) == (["1 Sergeant: Boltgun", "9 Warden: Boltgun"], 170)
    assert codes(reading) == []


def test_armour_that_is_merged_across_the_facings_is_all_round():
    rows = [["Unit", "BS", "Front", "Side", "Rear"], ["Bastion Hauler", 4, 14, None, None]]
    (unit,) = units(read_merged(rows, "C2:E2"))
    profile = unit.groups[0].profile
    assert (profile.front.value, profile.side.value, profile.rear.value) == (14, 14, 14)


def test_two_rows_of_one_name_keep_their_own_stat_lines():
    headings = ["Unit", "Model", "Models", *STATS, "Wargear"]
    shielded = [*TROOPER[:-1], "2+"]
    reading = read(
        headings, ["Gate", "Warden", 4, *TROOPER, "Boltgun"], ["", "Warden", 1, *shielded, "Flamer"]
    )
    groups = units(reading)[0].groups
    assert [(each.count, each.profile.save.armour) for each in groups] == [(4, 3), (1, 2)]
    assert [each.wargear[0].name for each in groups] == ["Boltgun", "Flamer"]


def test_a_special_weapon_in_a_unit_of_several_rows_is_one_figures():
    headings = ["Unit", "Model", "Models", *STATS, "Wargear", "Special weapon"]
    rows = (
        ["Gate", "Warden", 9, *TROOPER, "Boltgun", "Flamer"],
        ["", "Sergeant", "", *TROOPER, "Boltgun"],
    )
    reading = read(headings, *rows)
    assert kit(units(reading)[0]) == [
        "1 Sergeant: Boltgun",
        "1 Warden: Flamer",
        "8 Warden: Boltgun",
    ]
    assert codes(reading) == []


def test_a_row_with_no_count_beside_counted_ones_is_a_warning():
    headings = ["Unit", "Model", "Models", *STATS]
    assert codes(
        read(headings, ["Gate", "Sergeant", 1, *TROOPER], ["", "Warden", "", *TROOPER])
    ) == ["assumed-size"]


def test_a_column_of_row_numbers_is_no_size():
    reading = read(["#", "Unit", "Models", *STATS], [7, "Marines", 5, *TROOPER])
    assert ([each.models for each in units(reading)], codes(reading)) == ([5], [])


def test_a_table_with_no_saves_is_a_warning():
    assert codes(read(["Unit", "Models", *STATS[:-1]], ["Marines", 5, *TROOPER[:-1]])) == [
        "assumed-save"
    ]


def test_a_column_of_plain_words_is_only_a_note():
    reading = read(["Unit", "Models", *STATS, "Painted"], ["Marines", 5, *TROOPER, "yes"])
    assert (codes(reading), [each.code for each in reading.diagnostics]) == ([], ["unused-column"])


SQUADS = st.lists(
    st.tuples(
        st.sampled_from(["Ash Wardens", "Stokers", "Cinder Guard", "Slag Hounds"]),
        st.integers(2, 30),
        st.lists(st.integers(1, 10), min_size=8, max_size=8),
        st.sampled_from(["2+", "3+", "5+"]),
        st.sampled_from(["Boltgun", "Lasgun", "Shoota"]),
    ),
    min_size=1,
    max_size=3,
    unique_by=lambda squad: squad[0],
)
ORDERS = st.permutations(range(12))


def table(squads, order):
    rows = [[name, size, *stats, save, gun] for name, size, stats, save, gun in squads]
    return [[row[at] for at in order] for row in (["Unit", "Models", *STATS, "Wargear"], *rows)]


def cards(reading):
    """Give what sets a card's dice and its head count."""
    return [
        (
            group.count,
            p.ws.value,
            p.bs.value,
            p.toughness.value,
            p.leadership.value,
            p.save.text,
            kit(unit),
        )
        for unit in units(reading)
        for group in unit.groups
        for p in [group.profile]
    ]


@given(SQUADS, ORDERS, st.booleans())
def test_random_squads_read_back_with_the_columns_in_any_order(squads, order, as_workbook):
    rows = table(squads, order)
    reading = read_merged(rows) if as_workbook else read(*rows)
    assert cards(reading) == [
        (size, stats[0], stats[1], stats[3], stats[7], save, [f"{size} {name}: {gun}"])
        for name, size, stats, save, gun in squads
    ]
    assert codes(reading) == []


@given(SQUADS, ORDERS, st.data())
def test_a_garbled_cell_never_changes_a_card_in_silence(squads, order, data):
    rows = table(squads, order)
    row = data.draw(st.sampled_from(rows))
    # Any name is a name, so that column is left alone.
    at = data.draw(st.sampled_from([at for at in range(12) if order[at] != 0]))
    before = cards(read(*rows))
    row[at] = data.draw(st.sampled_from(["qzx", f"{row[at]}qzx", "#REF!"]))
    reading = read(*rows)
    assert codes(reading) or cards(reading) == before


def test_every_copy_of_a_unit_that_is_too_large_is_left_out():
    reading = read(["Unit", "Squads", "Models", *STATS], ["Marines", 3, 1090, *TROOPER])
    assert (units(reading), codes(reading)) == ([], ["limit"])
