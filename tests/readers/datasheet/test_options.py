import pytest

from tests.readers.datasheet.pages import SQUAD, codes, unit_of

PAGE = SQUAD + "Weapon Team 4 4 4 4 2 4 2 8 3+\nComposition: 9 Marines\nWargear: boltgun\n"
MARINE, SERGEANT = "Space Marine", "Space Marine Sergeant"


def options_of(*lines):
    unit = unit_of(PAGE + "Options:\n" + "\n".join(lines))
    assert codes(unit) == []
    return [
        each.model_dump(exclude_defaults=True) | {"gear": [gear.name for gear in each.gear]}
        for each in unit.options
    ]


@pytest.mark.parametrize(
    ("line", "option"),
    [
        (
            "One Marine may replace his bolter with a flamer for 5 pts.",
            {
                "gear": ["Flamer"],
                "replaces": ("Boltgun",),
                "bearer": MARINE,
                "most": 1,
                "points": 5,
            },
        ),
        ("May take melta bombs ..... +5 points", {"gear": ["Melta bombs"], "points": 5}),
        ("Extra armour (15 points)", {"gear": ["Extra armour"], "points": 15}),
        (
            "Up to 2 models per 10 models may take frag and krak grenades (free)",
            {"gear": ["Frag grenades", "Krak grenades"], "most": 2, "per": 10, "points": 0},
        ),
        (
            "1 Marine may be upgraded to a Sergeant - 9 pts",
            {"gear": [], "bearer": MARINE, "most": 1, "becomes": SERGEANT, "points": 9},
        ),
        (
            "2 Marines may form a Weapon Team with lascannon",
            {"gear": ["Lascannon"], "bearer": MARINE, "most": 1, "becomes": "Weapon Team"},
        ),
        (
            "Extra Marine (16 points)",
            {"gear": [], "bearer": MARINE, "becomes": MARINE, "points": 16},
        ),
    ],
)
def test_one_option(line, option):
    assert options_of(line) == [option]


@pytest.mark.parametrize(
    "lines",
    [
        ["1 Marine may replace boltgun with flamer (free), meltagun (5 points) or plasma gun (+9)"],
        ["1 Marine may replace boltgun with flamer (free),", "meltagun (+5) or", "plasma gun (+9)"],
        [
            "- 1 Marine may replace boltgun with one of the following:",
            "  - Flamer ... free",
            "  - Meltagun ... 5 pts",
            "  - Plasma gun ... 9 pts",
        ],
    ],
)
def test_alternatives_share_a_limit(lines):
    shared = {"replaces": ("Boltgun",), "bearer": MARINE, "most": 1, "choice": 1}
    assert options_of(*lines) == [
        shared | {"gear": [name], "points": points}
        for name, points in (("Flamer", 0), ("Meltagun", 5), ("Plasma gun", 9))
    ]


def test_tags_join_lines_and_other_lines_keep_clear_of_their_numbers():
    options = options_of(
        "Any model may take flamer or meltagun",
        "1 Marine may take lascannon [choice 1]",
        "1 Sergeant may take power fist [choice 1]",
    )
    assert [each["choice"] for each in options] == [2, 2, 1, 1]


def test_wargear_for_a_row_with_no_models_goes_into_its_option():
    (option,) = options_of(
        "1 Marine may become Sergeant", "", "Sergeant: flamer instead of boltgun"
    )
    assert (option["gear"], option["replaces"]) == (["Flamer"], ("Boltgun",))
