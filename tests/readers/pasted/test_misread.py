"""Each page here once gave a wrong card in silence. Its neighbours stand with it, by kind."""

import pytest

import converter
from tests.readers.pasted.pasting import HEADINGS, problems, read, units_of

SQUAD = f"Ash Wardens\n{HEADINGS}\nWarden 4 3 3 4 1 2 1 8 4+\nSergeant 4 3 3 4 1 2 2 9 4+\n"
TEN = f"{SQUAD}Composition: 9 Wardens, 1 Sergeant\n"
STATS = "WS4 BS3 S3 T4 W1 I2 A1 Ld9 Sv4+\n"
FIVE = f"Wardens\n{STATS}Squad: 5\nWargear: Boltgun\n"


def told(reading):
    """Give the groups of each unit as words, the largest first, and the codes of the warnings."""
    units = [
        "; ".join(
            f"{each.count} {each.profile.name}: {', '.join(gear.name for gear in each.wargear)}"
            for each in sorted(unit.groups, key=lambda group: -group.count)
        )
        for unit in units_of(reading)
    ]
    return " | ".join(units), sorted({code for code, _ in problems(reading)})


ANSWERS = {
    "bars-between-values.txt": ("8 Dune Ranger: Lasgun", []),
    "dozen.txt": ("12 Warden: Boltgun; 1 Sergeant: Boltgun", []),
    "faction-keyword.txt": ("1 Rhino: Storm bolter", []),
    "html-comment.html": ("5 Warden: Boltgun", []),
    "led-by.txt": ("9 Warden: Lasgun; 1 Sergeant: Lasgun", []),
    "points-column-table.txt": ("9 Wardens: Lasgun; 1 Sergeant: Lasgun", []),
    "points-column.txt": ("4 Warden: Lasgun; 1 Warden Chief: Lasgun", []),
    "price-line-and-grades.txt": ("1 Marshal: Boltgun", ["assumed-size"]),
    "sergeant-block.txt": ("4 Wardens: Boltgun; 1 Sergeant: Bolt pistol", ["assumed-units"]),
    "squad-has-a.txt": (
        "7 Warden: Boltgun; 1 Warden: Flamer; 1 Warden: Missile launcher; 1 Sergeant: Boltgun",
        [],
    ),
    "swallowed-hounds.txt": ("5 Wardens: Boltgun", ["no-stat-line", "unused-line"]),
    "swallowed-rhino.txt": ("5 Wardens: Boltgun", ["no-stat-line", "unused-line"]),
    "two-by-five.txt": ("10 Warden: Boltgun", ["assumed-size", "unused-stat-line"]),
    "who-is-equipped.md": ("1 Ash Marshal: Boltgun, Power sword", []),
}


@pytest.fixture
def pages(cases):
    return cases / "misread" / "pasted"


def test_every_page_has_an_answer(pages):
    assert sorted(each.name for each in pages.iterdir()) == sorted(ANSWERS)


@pytest.mark.parametrize("name", ANSWERS)
def test_a_page_that_was_misread(pages, name):
    assert told(converter.read(pages / name)) == ANSWERS[name]


def test_a_price_on_a_line_of_its_own_is_no_title(pages):
    (unit,) = units_of(converter.read(pages / "price-line-and-grades.txt"))
    assert (unit.name, unit.points) == ("Ash Marshal", 40)


@pytest.mark.parametrize("name", ["rhino.txt", "rhino.40k"])
def test_a_factions_name_is_no_type(pages, name):
    page = (pages / "faction-keyword.txt").read_text(encoding="utf-8")
    if name.endswith(".40k"):
        page = page.replace("This model is equipped with", "Wargear").replace("Ranged weapons", "")
    assert units_of(read(page, name))[0].types == ("Vehicle", "Transport")


@pytest.mark.parametrize(
    "size",
    [
        "The unit is made up of a Sergeant and nine Wardens.",
        "Nine Wardens led by a Sergeant.",
        "Squad: a Sergeant leading nine Wardens",
        "Squad: 9 Wardens under a Sergeant",
        "Squad: ten Wardens, one of whom is the Sergeant",
        "Squad: 9 Wardens with a Sergeant",
        "Squad: 9 Wardens w/ Sergeant",
        "Squad: Sergeant + 9",
        "Squad size: 10 (inc. Sergeant)",
    ],
)
def test_nine_and_their_sergeant(size):
    reading = read(f"{SQUAD}{size}\nWargear: Boltgun")
    assert told(reading) == ("9 Warden: Boltgun; 1 Sergeant: Boltgun", [])


def test_a_stat_line_that_the_composition_forgets_is_a_warning():
    reading = read(f"{SQUAD}The squad consists of 9 Wardens.\nWargear: Boltgun")
    assert problems(reading) == [("unused-stat-line", 4)]


@pytest.mark.parametrize(
    "below",
    [
        "Rhino\nArmour 11/11/10\nWargear: Storm bolter",
        "\nRHINO (35)\nAV 11 11 10\nWeapons: storm bolter",
        "\nHounds\nas Wardens but T5\nThey are armed with flamers.",
        "\nHounds x8\nFlamers",
        "\n**Hounds**\nSpecial Rules: Fleet",
        "## Hounds\nSpecial Rules: Fleet",
        "\nHounds - 8 models\nWargear: Flamer",
        "\nRhino\nStorm bolter",
        "\nRhino: storm bolter",
        "\nThe Rhino is armed with a storm bolter.",
        "\nAnd here's their ride, it's a Rhino:\nWargear: storm bolter\nTransport: 10",
        "\nSquad: 8\nWargear: Flamer",
    ],
)
def test_what_follows_an_unread_title_leaves_the_unit_above_alone(below):
    reading = read(FIVE + below)
    ((unit,), (groups, codes)) = units_of(reading), told(reading)
    assert (groups, unit.special_rules, unit.capacity) == ("5 Wardens: Boltgun", (), None)
    assert codes


@pytest.mark.parametrize(
    "block",
    [
        f"Sergeant: {STATS}Wargear: Bolt pistol",
        f"Sergeant (+10 pts)\n{STATS}Wargear: Bolt pistol",
        f"Sergeant\n{STATS}He has a bolt pistol.",
    ],
)
def test_a_sergeants_block_arms_him_alone(block):
    answer = "4 Wardens: Boltgun; 1 Sergeant: Bolt pistol"
    assert told(read(f"{FIVE}\n{block}")) == (answer, ["assumed-units"])


def test_a_block_that_the_composition_names_is_no_guess():
    squad = FIVE.replace("Squad: 5", "Squad: 4 Wardens, 1 Sergeant")
    reading = read(f"{squad}\nSergeant\n{STATS}Wargear: Bolt pistol")
    assert told(reading) == ("4 Wardens: Boltgun; 1 Sergeant: Bolt pistol", [])


@pytest.mark.parametrize("block", ["Nobz\n{}Squad: 3", "Nobz\n{}", "Captain\n{}"])
def test_a_block_that_is_a_unit_stays_one(block):
    reading = read(f"{FIVE}\n{block.format(STATS)}\nWargear: Choppa")
    assert told(reading)[0].startswith("5 Wardens: Boltgun | ")


@pytest.mark.parametrize(
    ("said", "codes"),
    [
        ("Wargear: Boltgun\nThe unit also carries a flamer.", []),
        ("The squad includes a flamer.\nWargear: Boltgun", []),
        ("Wargear: Boltgun\nThe squad is also equipped with a flamer.", []),
        ("Wargear: boltgun (one has a flamer instead)", []),
        ("One model has a flamer. The rest have boltguns.", []),
        ("Wargear: boltguns and a flamer", ["assumed-wargear"]),
        ("Wargear: Boltgun\nThey also have a flamer.", ["assumed-wargear"]),
    ],
)
def test_one_flamer_in_the_squad(said, codes):
    answer = "8 Warden: Boltgun; 1 Warden: Flamer; 1 Sergeant: Boltgun"
    assert told(read(TEN + said)) == (answer, codes)


def test_the_squad_has_a_flamer_in_a_datasheet_too():
    reading = read(f"{TEN}Wargear: Boltgun\nThe squad has a flamer", "mine.40k")
    assert told(reading) == ("8 Warden: Boltgun; 1 Warden: Flamer; 1 Sergeant: Boltgun", [])


@pytest.mark.parametrize(
    ("said", "codes"),
    [
        ("1 Sergeant and 4 Wardens, each armed with a boltgun and a chainsword", []),
        ("5 models, all equipped with: boltgun; chainsword", []),
        ("4 Wardens and a Sergeant armed with boltguns and chainswords", ["assumed-wargear"]),
        (
            "1 Sergeant and 4 Wardens, who are armed with boltgun and chainsword",
            ["assumed-wargear"],
        ),
    ],
)
def test_wargear_at_the_end_of_a_composition(said, codes):
    answer = "4 Warden: Boltgun, Chainsword; 1 Sergeant: Boltgun, Chainsword"
    assert told(read(f"{SQUAD}This unit contains {said}.")) == (answer, codes)


@pytest.mark.parametrize(
    "said",
    [
        "<!--\nWargear: lascannon\n-->\nWargear: boltgun",
        "<p hidden>Wargear: lascannon</p><p>Wargear: boltgun</p>",
        '<div style="display: none"><div>Old</div>Wargear: lascannon</div>Wargear: boltgun',
        "<script>say('Wargear: lascannon')</script>Wargear: boltgun",
        "Wargear: <s>lascannon</s> boltgun",
        "Wargear: [s]lascannon[/s] boltgun",
        "Wargear: ~~lascannon~~ boltgun",
        "# Wargear: lascannon\nWargear: boltgun",
        "Wargear: boltgun // was lascannon",
    ],
)
def test_what_the_page_hides_or_strikes_out_is_not_read(said):
    assert told(read(f"Wardens\n{STATS}Squad: 5\n{said}")) == ("5 Wardens: Boltgun", [])


@pytest.mark.parametrize(
    "table",
    [
        "WS | BS | S | T | W | I | A | Ld | Sv\n**Ranger** 3 | 4 | 3 | 3 | 1 | 3 | 1 | 8 | 5+",
        f"Pts\n{HEADINGS}\nRanger 6 3 4 3 3 1 3 1 8 5+",
        f"Points\n{HEADINGS}\nRanger 3 4 3 3 1 3 1 8 5+",
        f"Points per model {HEADINGS}\nRanger 6 3 4 3 3 1 3 1 8 5+",
        f"(40 pts)\n{HEADINGS}\nRanger 3 4 3 3 1 3 1 8 5+",
    ],
)
def test_prices_and_bars_do_not_shift_the_values(table):
    reading = read(f"Dune Rangers\n{table}\nSquad: 8\nWargear: Lasgun")
    (unit,) = units_of(reading)
    profile = unit.groups[0].profile
    assert (unit.name, profile.ws.value, profile.bs.value) == ("Dune Rangers", 3, 4)
    assert told(reading) == ("8 Ranger: Lasgun", [])


@pytest.mark.parametrize(
    ("prose", "lines"),
    [
        ("They have held the gates for 300 years, as it says in draft 2.", []),
        ("I think that I would give 2 of them something bigger.", [6]),
        ("I think that I would give three of them something bigger.", [6]),
        ("I think that I would give them a lascannon.", [6]),
    ],
)
def test_prose_is_a_warning_if_it_could_bear_on_the_card(prose, lines):
    assert [line for _, line in problems(read(f"{FIVE}\n{prose}"))] == lines


def test_a_chapter_of_rules_does_not_bury_the_other_warnings():
    chapter = "\n".join(f"If you roll a {number} then it is a hit." for number in range(20))
    assert [line for _, line in problems(read(f"{FIVE}\n{chapter}"))] == [6, 7, 8, 9, 10, 11]
