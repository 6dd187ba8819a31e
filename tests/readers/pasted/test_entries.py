import pytest

from tests.readers.pasted.pasting import HEADINGS, models, only_unit, problems, read, units_of

TABLE = f"{HEADINGS}\nGuard 4 3 3 4 1 2 1 9 4+\n"


@pytest.mark.parametrize(
    "above",
    [
        "0-1 GATE SQUAD (Troops) ..... 75 pts",
        "Troops: Gate Squad [75 points]",
        "# My codex\n## Gate Squad\n*Troops*\nThey are grim.\nCost: 75\n### Profile",
        "TROOPS\nGate Squad\n75 points",
    ],
)
def test_the_title_is_found_among_what_stands_above_the_table(above):
    unit = only_unit(f"{above}\n{TABLE}**Composition:** 5")
    assert (unit.name, unit.role, unit.points) == ("Gate Squad", "Troops", 75)


def test_the_last_item_of_a_list_is_no_title():
    reading = read(f"**Gate Squad**\n{TABLE}Wargear:\nBoltgun\nChainsword\n\n{TABLE}")
    first, second = units_of(reading)
    assert (models(first)[0][2], second.name) == (["Boltgun", "Chainsword"], "Guard")


def test_keys_may_stand_above_the_table():
    entry = "{0}s\n**Composition:** {1}\nWargear: {2}\n\n{3}\n{0} 4 3 3 4 1 2 1 9 4+\n\n"
    text = entry.format("Warden", 5, "boltgun", HEADINGS) + entry.format(
        "Stoker", 9, "lasgun", HEADINGS
    )
    found = [(unit.name, unit.figures, models(unit)[0][2]) for unit in units_of(read(text))]
    assert found == [("Wardens", 5, ["Boltgun"]), ("Stokers", 9, ["Lasgun"])]


def test_a_higher_heading_ends_the_unit():
    unit = only_unit(f"### Gate Squad\n{TABLE}**Wargear:** boltgun\n## Wargear\n- Lascannon")
    assert models(unit)[0][2] == ["Boltgun"]


def test_a_role_between_units_heads_those_below_it():
    unit = "**{} Squad**\n" + TABLE + "Composition: 5\n\n"
    text = "HQ\n" + unit.format("First") + "Troops\n" + unit.format("Second") + unit.format("Third")
    assert [each.role for each in units_of(read(text))] == ["HQ", "Troops", "Troops"]


@pytest.mark.parametrize("size", ["6+", "6 to 10", "min 6 max 10", "6 models"])
def test_a_size_is_read_however_it_is_worded(size):
    assert only_unit(f"Gate Squad\n{TABLE}**Size:** {size}").figures == 6


def test_a_faulty_row_of_a_summary_costs_no_other_its_card():
    rows = "Stoker 2 2 3 3 1 2 1 6 6+\nHound 3 0 4 4 1 4 2 5\nGuard 4 3 3 4 1 2 1 9 4+"
    reading = read(f"**Summary**\n{HEADINGS}\n{rows}\nAll are cheap.\nVehicles")
    assert [(unit.name, unit.types) for unit in units_of(reading)] == [
        ("Stoker", ()),
        ("Guard", ()),
    ]
    assert [(each.code, each.span.line) for each in reading.diagnostics] == [("bad-row", 4)]


def test_a_caption_above_the_units_own_composition_is_no_other_unit():
    reading = read(f"**Gate Squad**\n{TABLE}\nGate Watch\nComposition: 6 Guards\nWargear: Lasgun")
    assert [models(unit)[0][::2] for unit in units_of(reading)] == [(6, ["Lasgun"])]
    assert problems(reading) == [("unused-line", 5)]
