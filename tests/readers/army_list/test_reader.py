import pytest
from hypothesis import given
from hypothesis import strategies as st

import converter
from tests.readers.army_list.lists import CODEX, read_list, unit_of, units_of
from tests.readers.datasheet.pages import TANK, carried, codes, problems


def test_the_sample_reads_as_it_is(cases):
    reading = read_list((cases / "sample.army").read_text(encoding="utf-8"))
    (army,) = reading.forces
    assert problems(reading) == []
    assert (army.name, army.kind, army.edition) == ("Cadian Patrol", "army", "5")
    assert [each.figures for each in army.units] == [5, 10, 10, 6, 1]
    assert [carried(each, "Plasma gun") for each in army.units] == [0, 1, 1, 1, 0]
    assert army.units[0].callsign == "Lantern"
    assert {each.formation[0].name for each in army.units} == {"First Platoon"}


def test_with_no_codex_line_the_one_codex_that_has_a_unit_is_used():
    squad, rhino = read_list("Tactical Squad x10: flamer, missile launcher\nRhino").forces[0].units
    assert [carried(squad, each) for each in ("Boltgun", "Flamer", "Missile launcher")] == [8, 1, 1]
    assert rhino.name == "Rhino"


def test_with_no_codex_line_a_unit_of_several_codexes_is_not_guessed():
    reading = read_list("Warden Squad", **{"other.40k": CODEX.replace("Ash", "Elm")})
    assert (codes(reading), reading.forces[0].units) == (["ambiguous-unit"], ())


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("WARDEN SQUADS", "Warden Squad"),
        ("Wardens", "Warden Squad"),
        ("Gatekeepers", "Warden Squad"),
        ("Ash Warden Brutes", "Brute Mob"),
        ("Captain", "Warden Captain"),
        ("Wagon Squadron", "Wagon"),
    ],
)
def test_units_by_the_names_that_players_use(name, found):
    unit = unit_of(name)
    assert (unit.name, codes(unit)) == (found, [])


@pytest.mark.parametrize(
    ("line", "figures"),
    [
        ("2x Warden Squad x6", [6, 6]),
        ("2 Warden Squads", [5, 5]),
        ("12 Brutes", [12]),
        ("2 Wagons", [1, 1]),
        ("Wagon x2", [2]),
        ("- Brute Mob (15 models)", [15]),
        ("Brute Mob x23: split 3", [8, 8, 7]),
        ("Warden Squad x10: 2 drones", [12]),
        ("Warden Squad x22: 2 drones", [22]),
    ],
)
def test_copies_and_sizes(line, figures):
    units = units_of(line)
    assert [each.figures for each in units] == figures
    assert [code for each in units for code in codes(each)] == []


def test_a_size_that_the_codex_does_not_allow_is_a_warning():
    unit = unit_of("Warden Squad x3")
    assert (unit.figures, unit.points, codes(unit)) == (3, 30, ["size-not-allowed"])


def test_combat_squads_share_the_weapons_and_the_points():
    first, second = units_of('Wardens x10 "Blade": flamer, lascannon, combat squads, commander')
    assert [(each.callsign, each.figures, each.commands) for each in (first, second)] == [
        ("Blade 1", 5, True),
        ("Blade 2", 5, False),
    ]
    assert [carried(u, "Flamer") + carried(u, "Lascannon") for u in (first, second)] == [1, 1]
    assert first.points + second.points == 50 + 5 * 10 + 5 + 20


def test_characters_join_and_passengers_find_their_own_platoons_vehicle():
    captain, _, squad, wagon = units_of(
        'Platoon: A\nCaptain: attached to Gate\nWagon\nPlatoon: B\nWardens "Gate": in Wagon\nWagon'
    )
    assert captain.attached_to == squad.key is not None
    assert squad.rides_in == wagon.key is not None


def test_a_vehicle_that_the_list_lacks_is_added_for_each_squad():
    units = units_of("2x Warden Squad: in a Wagon")
    assert [each.name for each in units] == ["Warden Squad", "Wagon"] * 2
    assert [each.rides_in for each in units[::2]] == [each.key for each in units[1::2]]
    assert units[1].key != units[3].key


def test_the_codexs_overrides_follow_its_units_unless_the_list_sets_its_own():
    def settings(unit):
        return [(each.target, each.key, each.value) for each in unit.overrides]

    squad, wagon = units_of("Wardens: quality elite, sergeant: armour = d8\nWagon: hero")
    assert settings(squad) == [
        ("Lasgun", "firepower", "1"),
        (None, "quality", "elite"),
        ("Warden Sergeant", "armour", "d8"),
    ]
    assert settings(wagon) == [(None, "leaders", "hero")]
    assert settings(unit_of("Override Lasgun: firepower = 3\nWardens")) == []


def test_several_codexes_keep_their_editions():
    new = 'Edition: 10\nWagon\nM T Sv W Ld OC\nWagon 10" 9 3+ 11 7+ 2\nComposition: 1'
    reading = read_list("Codex: new, wardens\nWagon\nCaptain", new=new)
    assert [each.edition for each in reading.forces[0].units] == ["10", "5"]


def test_datasheets_and_weapons_typed_in_the_list():
    reading = read_list(
        'Codex: wardens\nWeapon Range S AP Type\nLasgun 24" 9 - Rapid Fire\n\nWardens\n'
        f"2x Tank: lascannon\nDatasheets:\n{TANK}"
    )
    squad, tank, _ = reading.forces[0].units
    assert squad.groups[0].wargear[0].modes[0].strength.value == 9
    assert (carried(tank, "Lascannon"), codes(reading)) == (1, [])


def test_a_pasted_page_below_the_marker(cases):
    page = (cases / "layouts" / "markdown.md").read_text(encoding="utf-8")
    (unit,) = read_list(f"Ash Wardens x7\nDatasheets:\n{page}").forces[0].units
    assert (unit.figures, carried(unit, "Boltgun")) == (7, 7)


def test_several_armies_in_one_file():
    first, second = read_list("Army: A\nCodex: wardens\nWagon\nArmy: B\nCaptain").forces
    assert [(each.name, each.units[0].name) for each in (first, second)] == [
        ("A", "Wagon"),
        ("B", "Warden Captain"),
    ]


@pytest.mark.parametrize("size", ["x10", "(10)", 'x10 "Lantern"', "x10 (135 points)"])
def test_choices_need_no_colon_after_a_size(size):
    unit = unit_of(f"Warden Squad {size} flamer, meltagun")
    assert (unit.figures, carried(unit, "Flamer"), carried(unit, "Meltagun")) == (10, 1, 1)


def test_stray_words_after_a_size_are_not_passed_over():
    assert codes(read_list("Codex: wardens\nWarden Squad x10 the old guard")) != []


def test_a_bad_line_does_not_cost_the_others():
    reading = read_list("Codex: wardens\nWardne Squad\n101x Wagon\nWagon (\nCaptain")
    (army,) = reading.forces
    assert codes(reading) == ["unknown-unit", "limit", "syntax"]
    assert reading.diagnostics[0].hint == "did you mean Warden Squad?"
    assert (len(army.units), len(army.skipped)) == (1, 3)


def test_limits():
    assert codes(read_list("Codex: wardens\nWagon: " + "lascannon, " * 101)) == ["limit"]
    with pytest.raises(converter.InputError, match="figures in an army list"):
        units_of("100x Brute Mob x201")


def test_a_missing_codex_is_one_message():
    (problem,) = problems(read_list("Codex: Space Marnies\nTactical Squad\nRhino"))
    assert (problem.code, problem.hint) == ("unknown-codex", "did you mean Space Marines?")


def test_lists_that_include_each_other_are_one_message(tmp_path):
    (tmp_path / "a.army").write_text("Codex: b.army\nWagon x2", encoding="utf-8")
    (tmp_path / "b.army").write_text("Codex: a.army\nWagon x3", encoding="utf-8")
    assert codes(converter.read(tmp_path / "a.army")) == ["circular"]


CHOICES = (
    "flamer", "2 meltaguns", "lascannon", "mortar", "all with shotguns", "Boss", "3 Bosses",
    "Sergeant with flamer", "power klaw", "Weapon Team", "no lasguns", "0 flamers", "2 with mortar",
    "thunder hammer", "extra flamer", "flamer instead of slugga", "all with mortars", "split 3",
    "drone",
)  # fmt: skip


@given(
    st.sampled_from(["Warden Squad", "Brute Mob", "Wagon"]),
    st.integers(1, 20),
    st.lists(st.sampled_from(CHOICES), max_size=4),
)
def test_whatever_the_choices_no_figure_is_lost(name, size, choices):
    figures = sum(each.figures for each in units_of(f"{name} x{size}: {', '.join(choices)}"))
    adds_models = {"drone", "Boss", "3 Bosses", "Weapon Team"}.intersection(choices)
    assert figures >= size if adds_models else figures == size


def test_a_whole_name_that_two_units_share_is_never_a_longer_one():
    table = "WS BS S T W I A Ld Sv\nWarden 4 4 4 4 1 4 1 8 3+\nComposition: 5"
    sheets = "".join(f"{name}\n{table}\n\n" for name in ("Gate Fire Squad", *["Gate Squad"] * 2))
    reading = read_list(f"Gate Squad\nGate Squad [2]\nDatasheets:\n{sheets}")
    assert ([each.name for each in reading.forces[0].units], codes(reading)) == (
        ["Gate Squad"] * 2,
        [],
    )
