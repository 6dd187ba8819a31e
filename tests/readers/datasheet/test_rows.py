import pytest

from tests.readers.datasheet.pages import TROOPS, codes, marked, problems, read, unit_of


def profile_of(table):
    return unit_of(f"Thing\n{table}\nComposition: 1").groups[0].profile


def weapons_of(rows, headings="Weapon Range S AP Type"):
    reading = read(f"{headings}\n{rows}")
    assert problems(reading) == []
    return reading.forces[0].armoury


@pytest.mark.parametrize("name", ["Mk 2 Servitor", "Servitor Mk 2", "2nd Lieutenant", "XV8 Suit"])
def test_a_name_is_never_cut_at_a_number(name):
    reading = read(f"Thing\n{TROOPS}\n{name} 3 2 4 5 1 3 1 8 4+\nComposition: 1")
    profile = reading.forces[0].units[0].groups[0].profile
    assert (profile.name, profile.ws.value, profile.bs.value) == (name, 3, 2)
    assert problems(reading) == []


@pytest.mark.parametrize(
    "table",
    [
        f"{TROOPS}\nBiker 4 4 4 4(5) 1 4 1 8 3+/5++",
        f"{TROOPS}\nBiker 4 4 4 4 (5) 1 4 1 8 3+ (5++)",
        f"Name {TROOPS.lower()} Unit Type\nBiker 4 4 4 5 1 4 1 8 3+ / 5++ Bike (Character)",
        "Sv Ld A I W T S BS WS\n3+/5++ 8 1 4 1 5 4 4 4",
        "\tWS\tBS\tS\tT\tW\tI\tA\tLd\tSv\nBiker\t4\t4\t4\t5\t1\t4\t1\t8\t3+ (5+ Inv)",
        "| | WS | BS | S | T | W | I | A | Ld | Sv |\n|--|--|\n| Biker |4|4|4|5|1|4|1|8|3+/5++|",
    ],
)
def test_cells_as_books_print_them(table):
    profile = profile_of(table)
    assert (profile.toughness.value, profile.leadership.value) == (5, 8)
    assert (profile.save.armour, profile.save.invulnerable) == (3, 5)


def test_later_editions_are_recorded_as_they_stand():
    profile = profile_of('M T Sv W Ld OC\nWarrior 5" 4 4+ 1 7+ 2')
    assert (profile.move.value, profile.leadership.kind, profile.ws) == (5, "roll", None)
    (eighth,) = weapons_of('Flayer 24" Rapid Fire 1 4 -1 2 -', "Weapon Range Type S AP D Abilities")
    (tenth,) = weapons_of('Flayer 24" 1 4+ 4 0 1 Lethal Hits', "Weapon Range A BS S AP D Keywords")
    assert [each.value for each in (eighth.modes[0].ap, eighth.modes[0].damage)] == [-1, 2]
    assert (tenth.modes[0].skill.text, tenth.modes[0].type.rules) == ("4+", ("Lethal Hits",))


def test_columns_that_stand_for_lines():
    unit = unit_of(f"Guards\nPts {TROOPS} Type Composition\nGuard 50 3 3 3 3 1 3 1 7 5+ Infantry 8")
    assert (unit.figures, unit.points, unit.groups[0].profile.types) == (8, 50, ("Infantry",))


@pytest.mark.parametrize(
    "rows",
    [
        'Launcher (frag) 48" 4 6 Heavy 1, Blast\nLauncher (krak) 48" 8 3 Heavy 1',
        'Launcher\n  - frag 48" 4 6 Heavy 1, Blast\n  - krak 48" 8 3 Heavy 1',
    ],
)
def test_modes(rows):
    (weapon,) = weapons_of(rows)
    assert weapon.name == "Launcher"
    assert [(each.name, each.strength.value) for each in weapon.modes] == [("frag", 4), ("krak", 8)]


@pytest.mark.parametrize(
    ("row", "name", "inches", "strength"),
    [
        ('Mk 2 Gun 12" - 48" 4 - Heavy 1', "Mk 2 Gun", 48, "4"),
        ("Gun Mk 2 24 4 5 Assault 1", "Gun Mk 2", 24, "4"),
        ("Assault cannon 24 6 4 Heavy 4", "Assault cannon", 24, "6"),
        ("Fist - x2 2 Melee", "Fist", 0, "x2"),
        ("Sword - User - -", "Sword", 0, "User"),
        ('"Sword, the Red" Melee +1 3', "Sword, the Red", 0, "+1"),
    ],
)
def test_weapon_rows(row, name, inches, strength):
    (weapon,) = weapons_of(row)
    (mode,) = weapon.modes
    assert (weapon.name, mode.range.inches, mode.strength.text) == (name, inches, strength)


@pytest.mark.parametrize(
    ("row", "code", "mark"),
    [
        ("Thing  4 4 4 1 4 1 8 3+", "bad-row", "Thing  4 4 4 1 4 1 8 3+"),
        ("Thing  4 4 4 4 4 1 4 1 8 3+", "bad-row", "Thing  4 4 4 4 4 1 4 1 8 3+"),
        ("Thing 4 4 4 4 4 1 4 1 8 3+", "number-in-name", "Thing 4"),
        ("Thing 4 four 4 4 1 4 1 8 3+", "bad-cell", "four"),
        ("Thing 4 4 4 4 1 4 1 8 99", "bad-cell", "99"),
    ],
)
def test_a_faulty_row_is_never_misread_in_silence(row, code, mark):
    (problem,) = problems(read(f"Things\n{TROOPS}\n{row}\nComposition: 5"))
    assert (problem.code, marked(problem)) == (code, mark)


def test_a_stat_line_outside_a_table_is_reported():
    text = f"Things\n{TROOPS}\nThing 4 4 4 4 1 4 1 8 3+\nComposition: 5\nBoss 4 4 4 4 1 4 2 9 3+"
    assert codes(read(text)) == ["unused-stat-line"]
