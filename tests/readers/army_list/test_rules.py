import pytest

import converter
from tests.readers.army_list.lists import read_list
from tests.readers.datasheet.pages import codes

HOUSE = '[troops]\nmove = 7  # Army: no\n\n[special_rules]\n"Dig In" = "Sv and Ld: AP 3 4 5"\n'
BLOCK = f"House rules:\n{HOUSE}End of house rules\n"
SHEET = "Warden\n        WS BS S T W I A Ld Sv\nWarden   4  3 3 4 1 2 1  8 4+\nComposition: 5\n"


def stated(force):
    return [(each.name, each.text) for each in force.rules]


@pytest.mark.parametrize(
    "text",
    [
        "Rules: faithful, harsh-morale\nTactical Squad x10\n",
        "Army: A\nCodex: SM\nrules: faithful\nRULES: harsh-morale  # ours\nTactical Squad x10\n",
        "Codex: SM\nTactical Squad x10\nRules: faithful; harsh-morale,\n",
    ],
)
def test_a_list_names_its_rule_sets(text):
    reading = converter.read_bytes(text.encode())
    assert stated(reading.forces[0]) == [("faithful", None), ("harsh-morale", None)]
    assert [each for each in reading.diagnostics if each.severity != "note"] == []


def test_house_rules_are_kept_as_typed_and_in_their_order():
    text = f"Rules: faithful\n{BLOCK}Rules: bail-out\nTactical Squad x10\n"
    (army,) = converter.read_bytes(text.encode()).forces
    assert stated(army) == [("faithful", None), ("House rules", HOUSE), ("bail-out", None)]
    assert [each.name for each in army.units] == ["Tactical Squad"]


def test_each_army_of_a_file_has_its_own_rules():
    text = f"Army: A\nRules: faithful\nTactical Squad\nArmy: B\nTactical Squad\n{BLOCK}"
    first, second = converter.read_bytes(text.encode()).forces
    assert (stated(first), stated(second)) == ([("faithful", None)], [("House rules", HOUSE)])


def test_house_rules_with_no_end_are_an_error_at_their_start():
    reading = read_list("Codex: SM\nTactical Squad\nHouse rules:\n")
    assert [(each.code, each.span.line) for each in reading.diagnostics] == [("syntax", 3)]


@pytest.mark.parametrize(
    "text",
    [
        f"{SHEET}Rules: Fleet, Faithful\n",
        f"Army: A\nWarden x5\n\n{SHEET}Rules: Fleet, Faithful\n",
        f"Army: A\nWarden x5\nDatasheets:\n{SHEET}Rules: Fleet, Faithful\n",
    ],
)
def test_in_a_datasheet_the_word_still_means_special_rules(text):
    (force,) = converter.read_bytes(text.encode()).forces
    assert (force.rules, force.units[0].special_rules) == ((), ("Fleet", "Faithful"))


def test_special_rules_below_a_unit_of_a_list_are_no_rule_sets():
    reading = read_list("Codex: SM\nTactical Squad\n  Rules: Fleet, Stealth\n")
    assert (reading.forces[0].rules, codes(reading)) == ((), ["unused-line"])


@pytest.mark.parametrize(
    ("line", "kinds"),
    [
        ("Deffkoptas", ["squad"]),
        ("Deffkoptas x2: split 2", ["squad"] * 2),
        ("Warboss", ["character"]),
    ],
)
def test_one_figure_of_a_unit_that_may_be_several_is_a_squad(line, kinds):
    conversion = converter.convert(converter.read_bytes(f"Codex: Orks\n{line}".encode()))
    assert [each.kind for each in conversion.forces[0].units] == kinds
