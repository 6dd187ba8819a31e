import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from converter.readers.datasheet import read_datasheet
from converter.readers.pasted.reader import read_pasted
from converter.resolve.passes import resolve_datasheets
from converter.syntax.text import fragments, split_lines
from tests.readers.pasted.pasting import (
    HEADINGS,
    WARDEN,
    models,
    problems,
    read,
    refusal,
    units_of,
    weapons,
)

CASES = Path(__file__).parents[2] / "cases"
PASTED = sorted((CASES / "pasted").glob("*.*"))


def read_case(name):
    return read((CASES / name).read_text(encoding="utf-8"))


@pytest.mark.parametrize("path", sorted((CASES / "layouts").iterdir()), ids=lambda path: path.name)
def test_each_layout_is_five_ash_wardens(path):
    reading = read_case(path)
    (unit,) = units_of(reading)
    ((count, line, wargear),) = models(unit)
    assert (unit.name, count, wargear[0]) == ("Ash Wardens", 5, "Boltgun")
    assert line.removesuffix("/6++") == "4 3 3 4 1 2 1 9 4+"
    assert problems(reading) == []


@pytest.mark.parametrize("path", PASTED, ids=lambda path: path.name)
def test_each_paste_is_the_same_squad(path):
    reading = read_case(path)
    (unit,) = units_of(reading)
    assert (unit.name, unit.special_rules) == ("Ash Wardens", ("Stubborn",))
    assert models(unit) == [
        (4, "4 3 3 4 1 2 1 8 4+", ["Boltgun", "Frag grenades"]),
        (1, "4 3 3 4 1 2 2 9 4+", ["Boltgun", "Frag grenades"]),
    ]
    assert problems(reading) == []


def test_vehicles_and_weapons_typed_in_a_post():
    reading = read_case("pasted/vehicles/forum.txt")
    hauler, walker, buggy = units_of(reading)
    assert models(hauler) == [(1, "3 12 11 10", ["Ash cannon", "Heavy bolter", "Heavy bolter"])]
    assert (hauler.capacity, hauler.points, hauler.types) == (12, 55, ("Tank", "Open-topped"))
    assert models(walker) == [
        (1, "4 3 6 3 2 12 12 10", ["Cinder gun", "Dreadnought close combat weapon"])
    ]
    assert models(buggy) == [(1, "3 10 10 10", ["Heavy stubber"])]
    assert weapons(reading) == {
        "Ash cannon": '36" 6 4 Heavy 3, Pinning',
        "Cinder gun": "Template 5 4 Assault 1",
        "Slag launcher": '48" 8 3 Heavy 1, Blast',
    }


def test_each_row_of_a_summary_page_is_a_unit():
    reading = read_case("pasted/vehicles/summary.txt")
    assert [unit.name for unit in units_of(reading)] == [
        "Ash Warden", "Cinder Hound", "Gate Marshal", "Stoker", "Slag Hauler", "Soot Buggy",
    ]  # fmt: skip
    assert weapons(reading)["Slag launcher krak"] == '48" 8 3 Heavy 1'


def test_a_faulty_row_costs_only_its_unit_and_points_at_the_users_line():
    faulty = f"## Hounds\n{HEADINGS}\n**Hound** 4 0 4 4 1 4 2 5\n\n"
    reading = read(faulty + WARDEN + "Composition: 5")
    (fault,) = [each for each in reading.diagnostics if each.severity == "error"]
    assert (fault.code, fault.span.line) == ("bad-row", 3)
    assert fault.span.text == "**Hound** 4 0 4 4 1 4 2 5"
    assert [unit.name for unit in units_of(reading)] == ["Ash Wardens"]


def test_a_value_too_many_is_not_taken_for_part_of_the_name():
    reading = read(f"**Wardens**\n{HEADINGS}\nWarden 4 4 3 3 4 1 2 1 9 4+")
    assert (units_of(reading), problems(reading)) == ([], [("bad-row", 3)])


@pytest.mark.parametrize(
    "stray", ["Stoker 2 2 3 3 1 2 1 6 6+", "Gun: T7, W2, 3+ Sv", "Van 3 11 11 10"]
)
def test_a_stat_line_that_is_not_used_is_reported(stray):
    reading = read(
        f"{WARDEN}**Composition:** 5\n\nThat is all, but it used to be like this.\n{stray}"
    )
    assert problems(reading) == [("unused-stat-line", 7)]


@pytest.mark.parametrize(
    "text",
    [
        "Dear Sam,\nI have 10 marines and 2 tanks, and I would like to play.\nWargear: any",
        "++ Patrol [500pts] ++\n+ Troops +\nWarden Squad [5 PL, 90pts]\n. 4x Warden: 4x Boltgun",
        'Shield Bearers\nMove Wounds Bravery Save\n5" 2 7 4+',
    ],
)
def test_text_with_no_stat_line_gets_one_message(text):
    fault = refusal(text)
    assert "no 40K stat line" in fault.message
    assert "sg40k new" in fault.hint


def test_values_with_no_headings_are_not_guessed_at():
    fault = refusal("Ash Wardens\nWarden 4 3 3 4 1 2 1 9 4+\nWargear: boltgun")
    assert (fault.span.line, "no 40K headings" in fault.message) == (2, True)


def test_a_clean_datasheet_means_the_same_when_read_as_a_paste():
    lines = split_lines((CASES / "sample.40k").read_text(encoding="utf-8"))
    direct = resolve_datasheets(read_datasheet(fragments(lines, "a"), "a"))
    passed = resolve_datasheets(read_pasted(lines, "a"))
    assert weapons(passed) == weapons(direct)
    assert list(map(models, units_of(passed))) == list(map(models, units_of(direct)))


@given(st.sampled_from([*PASTED, *sorted((CASES / "pasted").glob("*/*"))]), st.data())
def test_a_mangled_paste_gives_units_or_messages_on_its_own_lines(path, data):
    pieces = re.findall(r"\w+|\W", path.read_text(encoding="utf-8"))
    for _ in range(4):
        at = data.draw(st.integers(0, len(pieces) - 1))
        pieces[at] = data.draw(st.sampled_from(["", *'|\t\n:"()[]-*#9', "WS", "<td>"]))
    text = "".join(pieces)
    reading = read(text)
    lines = [line for _, line in problems(reading) if line]
    assert all(1 <= line <= text.count("\n") + 1 for line in lines)
    assert reading.forces or all(each.hint for each in reading.diagnostics)


def test_real_homebrew_codexes(corpus):
    pages = sorted((corpus / "datasheets").glob("*.md"))
    units = {
        unit.name: unit
        for page in pages
        for unit in units_of(read(page.read_text(encoding="utf-8")))
    }
    assert len(units) == 10
    assert (units["Trukk"].capacity, models(units["Trukk"])) == (
        12,
        [(1, "2 10 10 10", ["Big shoota"])],
    )
    assert models(units["Stormboyz"])[0][:2] == (5, "3 2 3 4 1 3 1 6 6+")
    troopers, sergeant = models(units["Infantry Squad"])
    assert (troopers[0], "Lasgun" in troopers[2], "Lasgun" in sergeant[2]) == (9, True, False)


def test_a_list_item_that_a_narrow_column_has_broken():
    page = f"{WARDEN}Special Rules:\n• And They Shall Know No\nFear\n• Fleet\n"
    assert units_of(read(page))[0].special_rules == ("And They Shall Know No Fear", "Fleet")


def test_the_fantasy_games_stat_line_is_not_read_from_its_second_heading():
    fault = refusal("Spearmen\nM WS BS S T W I A Ld\nSpearman 4 3 3 3 3 1 3 1 7\n")
    assert "no 40K headings" in fault.message
