import pytest
from hypothesis import given
from hypothesis import strategies as st

from converter.common.diagnostics import InputError
from converter.readers.datasheet import read_datasheet
from converter.resolve.passes import resolve_datasheets
from converter.syntax.text import Line, fragments
from tests.readers.datasheet.pages import (
    SQUAD,
    TANK,
    TEN,
    TROOPS,
    carried,
    codes,
    marked,
    problems,
    read,
    unit_of,
)


def test_the_sample_reads_as_it_is(cases):
    reading = read((cases / "sample.40k").read_text(encoding="utf-8"))
    (force,) = reading.forces
    squad, rhino, dreadnought = force.units
    assert problems(reading) == []
    assert (force.name, force.kind, len(force.armoury)) == ("Sample Marines", "codex", 6)
    assert (squad.figures, squad.points, squad.role) == (10, 180, "Troops")
    assert [carried(squad, each) for each in ("Boltgun", "Plasma gun", "Lascannon")] == [8, 1, 1]
    assert carried(squad, "Frag grenades") == carried(squad, "Krak grenades") == 10
    assert squad.special_rules == ("And They Shall Know No Fear",)
    assert (rhino.capacity, rhino.types, rhino.groups[0].profile.rear.value) == (10, ("Tank",), 10)
    walker = dreadnought.groups[0].profile
    assert (walker.strength.value, walker.side.value, walker.attacks.value) == (6, 12, 2)


@pytest.mark.parametrize(
    ("title", "name", "points"),
    [
        ("Rhino", "Rhino", None),
        ("Rhino ........ 35 points", "Rhino", 35),
        ("Rhino.....35pts", "Rhino", 35),
        ("Rhino . . . . 35", "Rhino", 35),
        ("Rhino (35 pts)", "Rhino", 35),
        ("Rhino- 35 Points", "Rhino", 35),
        ("Rhino: 35 points", "Rhino", 35),
        ("Rhino:", "Rhino", None),
        ("Baneblade ... 1,000 points", "Baneblade", 1000),
        ("Unit: Troops", "Troops", None),
        ("Rhino Mk 2", "Rhino Mk 2", None),
        ("Rhino (Mars pattern), old", "Rhino (Mars pattern), old", None),
        ("1st Company Rhino with Dozer", "1st Company Rhino with Dozer", None),
        ('"Rhino: 35 points" ... 40 points', "Rhino: 35 points", 40),
    ],
)
def test_titles(title, name, points):
    unit = unit_of(f"{title}\nBS Front Side Rear\nRhino 4 11 11 10")
    assert (unit.name, unit.points) == (name, points)


def test_several_forces_with_their_settings():
    first, second = read(
        f"Codex: One\nEdition: 5th\n{TANK}\n"
        f"Army: Two\nCodex: One\nMotivation: High\nVary: 7\nAccent: #A22 # red\n{TANK}"
    ).forces
    assert (first.name, first.kind, first.edition) == ("One", "codex", "5")
    assert (second.name, second.kind, second.vary_seed) == ("Two", "army", 7)
    assert second.accent == "#aa2222"
    assert [(each.key, each.value) for each in second.overrides] == [("motivation", "High")]


def test_one_bad_unit_does_not_cost_the_others():
    reading = read(f"{TANK}\nBroken\n{TROOPS}\nThing 4 4 4\t4 1\nWargear: lasgn\n\n{TEN}")
    (force,) = reading.forces
    assert [each.name for each in force.units] == ["Tank", "Squad of Marines"]
    assert [each.name for each in force.skipped] == ["Broken"]
    assert [(each.code, each.span.line, each.unit) for each in reading.diagnostics] == [
        ("bad-row", 7, "Broken"),
        ("unknown-weapon", 8, "Broken"),
    ]


def test_a_unit_with_no_stat_line_keeps_its_wargear_to_itself():
    (force,) = read(f"{TANK}\nGhosts\nComposition: 5 Ghosts\nWargear: lasgun").forces
    assert force.units[0].groups[0].wargear == ()
    assert [each.name for each in force.skipped] == ["Ghosts"]


def test_a_table_with_no_title_is_a_unit_for_each_row():
    (force,) = read("BS Front Side Rear\nRhino 4 11 11 10\nPredator 4 13 11 10").forces
    assert [each.name for each in force.units] == ["Rhino", "Predator"]


def test_a_second_table_belongs_to_the_same_unit():
    unit = unit_of(f"{TANK}{TROOPS}\nGunner 3 3 3 3 1 3 1 7 5+\nComposition: 1 Tank, 2 Gunners")
    assert unit.figures == 3


def test_a_role_alone_heads_the_units_below_it():
    (force,) = read(f"HEAVY SUPPORT\n\n{TANK}\n{TANK}Role: hq").forces
    assert [each.role for each in force.units] == ["Heavy Support", "HQ"]


def test_lists_below_a_key_and_slips_in_a_key():
    unit = unit_of(
        f"{TEN}Speical Rules:\n- Fleet\n- Stubborn: they stay.\nWEAPONS\nBolter\nKnife\n"
    )
    assert unit.special_rules == ("Fleet", "Stubborn")
    assert carried(unit, "Boltgun") == 10


def test_an_override_after_the_weapon_table_is_for_every_unit():
    (force,) = read(
        f"{TEN}Override sergeant: armour d12; wounds = 2\n\n"
        'Weapon Range S AP Type\nGun 24" 4 5 Rapid Fire\nOverride Gun: close only'
    ).forces
    assert [(each.target, each.key, each.value) for each in force.units[0].overrides] == [
        ("Space Marine Sergeant", "armour", "d12"),
        ("Space Marine Sergeant", "wounds", "2"),
    ]
    assert [(each.target, each.key, each.value) for each in force.overrides] == [
        ("Gun", "close only", "yes")
    ]


def test_platoons_and_references_by_callsign():
    (force,) = read(
        f"Army: A\nCompany: C\nPlatoon: P\n{TEN}Rides in: Bus\nCommander: yes\n"
        f"Platoon: none\n{TANK}Callsign: Bus"
    ).forces
    squad, tank = force.units
    assert [[each.name for each in unit.formation] for unit in force.units] == [["C", "P"], ["C"]]
    assert squad.commands
    assert squad.rides_in == tank.key is not None


def test_messages_point_into_the_users_own_line():
    lines = [Line(text, 7, text) for text in TANK.splitlines()]
    lines.append(Line("Wargear: boltgnu", 9, "**Wargear:** *boltgnu*"))
    (problem,) = problems(
        resolve_datasheets(read_datasheet(fragments(lines, "page.md"), "page.md"))
    )
    assert (problem.span.line, marked(problem)) == (9, "boltgnu")


def test_what_is_not_read_is_a_warning():
    text = f"{TEN}They hold the gates, and always have.\nOptions: they may or may not\nWargear: zzz"
    assert codes(read(text)) == ["unused-line", "bad-option", "unknown-weapon"]


def test_limits():
    assert codes(read(f"{SQUAD}Composition: 999999999999 Space Marines")) == ["limit"]
    assert codes(read(f"{TANK}Wargear: 101 lascannons")) == ["limit"]
    assert codes(read(f"{TANK}Wargear: {'lascannon, ' * 501}")) == ["limit"]
    with pytest.raises(InputError, match="lines in a unit's entry"):
        read(TANK + "Note: one more\n" * 3001)
    with pytest.raises(InputError, match="characters in a line"):
        read("x" * 20_001)


PIECES = (
    *TEN.splitlines(keepends=True), "Weapon Range S AP Type\n", "\n", "\n", ":", ",", '"', "(", ")",
    "[2]", "|", "-", "=", "Wargear:", "Options:", "Composition:", "Override", "Psychic Powers:",
    "Sergeant", "2", "0", "5-10", "may", "take", "replace", "become", "with", "and", "or",
    "instead of", "boltgun", '24"', "(5 points)", "...", "x2", "Not converted:", "Unit:",
)  # fmt: skip


@given(st.lists(st.sampled_from(PIECES), max_size=30))
def test_any_text_gives_units_or_placed_diagnostics(pieces):
    for problem in problems(read(TEN + " ".join(pieces))):
        assert problem.span.line >= 1
