"""These wordings were once misread, or passed over."""

import json

import pytest

import converter
from tests.readers.pasted.pasting import HEADINGS, problems, read, units_of

SQUAD = f"Ash Wardens\n{HEADINGS}\nWarden 4 3 3 4 1 2 1 9 4+\nSergeant 4 3 3 4 1 2 2 9 4+\n"
FIVE = f"{SQUAD}Composition: 4 Wardens, 1 Sergeant\n"


def fielded(text):
    reading = read(text)
    (unit,) = units_of(reading)
    groups = {e.profile.name: (e.count, [gear.name for gear in e.wargear]) for e in unit.groups}
    return groups, problems(reading)


@pytest.mark.parametrize(
    "size",
    [
        "5 or 10 models",
        "5, 10 or 15 models",
        "5 models or 10 models",
        "1 Sergeant and 4 or 9 Wardens",
        "1 Sergeant and 4 Wardens or 2 Sergeants and 8 Wardens",
    ],
)
def test_of_several_sizes_the_first_is_taken_with_a_warning(size):
    assert fielded(f"{SQUAD}Squad: {size}\nWargear: lasgun") == (
        {"Warden": (4, ["Lasgun"]), "Sergeant": (1, ["Lasgun"])},
        [("assumed-size", 5)],
    )


@pytest.mark.parametrize(
    ("kit", "sentence", "sergeants", "warnings"),
    [
        ("lasgun", "The Sergeant has a chainsword instead.", ["Chainsword"], []),
        ("lasgun", "Sergeant: chainsword instead", ["Chainsword"], []),
        ("lasgun", "Sgt has power fist", ["Lasgun", "Power fist"], []),
        (
            "lasgun, chainsword",
            "The Sergeant has a power fist instead.",
            ["Lasgun", "Power fist"],
            [("assumed-wargear", 7)],
        ),
        ("lasgun", "The Sergeant has a zarg instead.", ["zarg"], [("unknown-weapon", 7)]),
    ],
)
def test_a_sentence_arms_the_sergeant(kit, sentence, sergeants, warnings):
    groups, found = fielded(f"{FIVE}Wargear: {kit}\n{sentence}")
    assert (groups["Sergeant"], groups["Warden"][1][0], found) == (
        (1, sergeants),
        "Lasgun",
        warnings,
    )


@pytest.mark.parametrize(
    "text",
    [
        f"{FIVE}Wardens carrying boltguns\nSergeant wielding a chainsword",
        f"{SQUAD}Composition: 4 Wardens carrying boltguns, led by a Sergeant with a chainsword",
    ],
)
def test_carrying_means_armed_with(text):
    assert fielded(text) == ({"Warden": (4, ["Boltgun"]), "Sergeant": (1, ["Chainsword"])}, [])


@pytest.mark.parametrize(("size", "warnings"), [(5, []), (6, [("unused-line", 5)])])
def test_a_size_that_is_only_said_again_needs_no_warning(size, warnings):
    text = f"{FIVE.strip()}. Fixed at {size} models.\nWargear:\n• Lasgun"
    assert fielded(text)[1] == warnings


def test_blank_lines_do_not_count_against_the_length_of_an_entry():
    assert fielded(f"{FIVE}Wargear:\n• Lasgun\n" + "\nThey are feared.\n" * 1600)[1] == []


def test_an_upgrade_to_a_stat_line_is_a_promotion():
    text = f"{SQUAD}Composition: 5 Wardens.\nOptions:\n• One may upgrade to Sergeant (10 points)."
    (unit,) = units_of(read(text))
    assert [(e.becomes, e.gear, e.most, e.points) for e in unit.options] == [
        ("Sergeant", (), 1, 10)
    ]


def test_each_faulty_row_of_a_summary_is_left_out_by_its_name():
    rows = "Stoker 2 2 3 3 1 2 1 6 6+\nHound 3 0 4 4 1 4 2 5\nGuard 4 3 3 4 1 2 1 9 4+"
    (force,) = read(f"**Summary**\n{HEADINGS}\n{rows}").forces
    assert [each.name for each in force.skipped] == ["Hound"]


@pytest.mark.parametrize(
    ("name", "keywords", "kind"),
    [
        ("Ash Carrier", "Vehicle, Transport, Ash Knights", "vehicle"),
        ("Ash Knights", "Vehicle, Ash Knights", "mech"),
    ],
)
def test_a_faction_among_the_keywords_makes_no_walker(name, keywords, kind):
    text = f'{name}\nM T Sv W Ld OC\n12" 9 3+ 10 6+ 2\nKEYWORDS: {keywords}'
    assert [each.kind for each in converter.convert(read(text)).forces[0].units] == [kind]


@pytest.mark.parametrize("page", ["My list:\n```json\n{}\n```\nThanks!", "// My list\n{}"])
def test_a_roster_in_a_fence_or_below_a_remark_is_read(page):
    cells = zip(HEADINGS.split(), ["4", "3", "3", "4", "1", "2", "1", "9", "4+"], strict=True)
    line = {"name": "Warden", "characteristics": [{"name": h, "$text": v} for h, v in cells]}
    wardens = {"name": "Warden", "type": "model", "number": 7, "profiles": [line]}
    roster = {"roster": {"forces": [{"selections": [wardens]}]}}
    (unit,) = units_of(read(page.format(json.dumps(roster, indent=1))))
    assert (unit.name, unit.figures) == ("Warden", 7)
