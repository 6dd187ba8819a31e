import pytest

import converter
from converter.api.reading import read_source
from converter.common.diagnostics import InputError
from converter.readers.shelves import MemoryShelf
from converter.syntax.source import Source
from tests.readers.army_list.lists import read_list, unit_of, units_of
from tests.readers.datasheet.pages import carried, codes

POSTED = """\
Codex: wardens
++ HQ (130 pts) ++
HQ: Warden Captain - 130

Troops:
1. Warden Squad x10 (170)
2) Brute Mob [65]
Dedicated Transport: Wagon: lascannon = 190
Total: 555 points
"""


def read_any(text):
    return read_source(Source("list.txt", text.encode()), MemoryShelf({}))


def test_headings_and_totals_are_passed_over_and_prices_are_kept():
    reading = read_list(POSTED)
    assert [(each.name, each.figures, each.points) for each in reading.forces[0].units] == [
        ("Warden Captain", 1, 130),
        ("Warden Squad", 10, 170),
        ("Brute Mob", 10, 65),
        ("Wagon", 1, 190),
    ]
    assert codes(reading) == []


@pytest.mark.parametrize(
    ("line", "figures"),
    [
        ("2x12 Brutes", [12, 12]),
        ("2 x 12 Brutes", [12, 12]),
        ("Brutes 12", [12]),
        ("Brutes (12)", [12]),
        ("Brutes (60)", [10]),
        ("Brutes, Boss, x12", [12]),
        ("Brutes x12 + Boss", [13]),
        ("Brutes x12 w/ Boss", [12]),
        ("Gatekeepers x10 + 2 Drones", [12]),
        ("Brutes x12 in Wagon", [12, 1]),
        ("Brutes in a Wagon", [10, 1]),
        ("Capt", [1]),
    ],
)
def test_other_ways_to_give_a_unit_and_its_size(line, figures):
    units = units_of(line)
    assert [each.figures for each in units] == figures
    assert [code for each in units for code in codes(each)] == []


def test_a_name_that_lacks_one_letter_is_a_slip_and_no_short_form():
    assert codes(read_list("Codex: wardens\nCaptai")) == ["unknown-unit"]


def test_a_callsign_in_single_quotes():
    assert unit_of("Brutes 'Da Ladz': Boss").callsign == "Da Ladz"


def test_wargear_and_leaders_below_their_unit_are_its_choices():
    squad, wagon, mob, other = units_of(
        "Warden Squad x10\n  - Flamer, mortar\n  - Wagon\n"
        "Brutes\n  - Boss with power klaw\n  - Brutes\n"
    )
    assert (carried(squad, "Flamer"), carried(squad, "Mortar"), wagon.name) == (1, 1, "Wagon")
    assert (mob.figures, carried(mob, "Power klaw"), other.name) == (10, 1, "Brute Mob")


def test_a_plural_is_for_all_only_where_the_codex_offers_it_to_all():
    shotguns, flamers = units_of("Warden Squad x10: shotguns\nWarden Squad x10: flamers")
    assert (carried(shotguns, "Shotgun"), carried(flamers, "Flamer")) == (9, 1)
    assert codes(shotguns) == codes(flamers) == ["assumed-wargear"]


@pytest.mark.parametrize(
    ("text", "weapon", "count"),
    [
        ("Codex: IG\nInfantry Squad: melta", "Meltagun", 1),
        ("Codex: IG\nInfantry Squad: autocannon team", "Autocannon", 1),
        ("Codex: CSM\nChaos Lord: lightning claws", "Lightning claw", 2),
        ("Codex: Tau\nCommander: fusion blaster", "Fusion blaster", 1),
        ("Space Marines\nCaptain: PF", "Power fist", 1),
    ],
)
def test_the_short_names_that_players_use(text, weapon, count):
    (unit,) = read_any(text).forces[0].units
    assert carried(unit, weapon) == count


def test_the_weapon_that_few_may_take_goes_to_a_trooper():
    (unit,) = read_any("Codex: SM\nScouts x5: 4 sniper rifles, heavy bolter").forces[0].units
    assert (carried(unit, "Sniper rifle"), carried(unit, "Heavy bolter"), codes(unit)) == (4, 1, [])


def test_vehicles_that_form_no_squadron_are_copies():
    reading = read_any("Codex: SM\nRhino x2")
    assert ([each.name for each in reading.forces[0].units], codes(reading)) == (["Rhino"] * 2, [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            "Space Marines\nCaptain (80 points)\n  • 1x Power fist\nExported with App Version: v1",
            "needs the data",
        ),
        (
            "10x Necron Warriors (90 pts): Gauss flayer\nCreated with newrecruit.eu",
            "needs the data",
        ),
        ("Unit,Models,Points\nTactical Squad,10,170", "no 40K stat line"),
    ],
)
def test_text_that_only_looks_like_a_list_gets_one_message(text, cause):
    with pytest.raises(InputError, match=cause):
        read_any(text)


@pytest.mark.parametrize(
    "line",
    [
        "Warden Squad (flamer, Sergeant with power weapon and plasma pistol)",
        "Warden Squad x5 (flamer) - 80 pts: Sergeant (power weapon, plasma pistol)",
        "Warden Squad: 5, 3 lasguns, flamer, Sergeant (power weapon and plasma pistol)",
    ],
)
def test_wargear_in_brackets(line):
    unit = unit_of(line)
    weapons = [
        carried(unit, each) for each in ("Lasgun", "Flamer", "Power weapon", "Plasma pistol")
    ]
    assert (weapons, codes(unit)) == ([3, 1, 1, 1], [])


def test_rides_platoons_and_numbered_units():
    first, wagon, second, captain = units_of(
        "1st Platoon\nWarden Squad 1, Wagon\nPlatoon 2:\nBrute Mob 2\nCaptain attached to Brutes"
    )
    assert (first.callsign, first.figures, first.rides_in) == ("Warden Squad 1", 5, wagon.key)
    assert (wagon.name, second.figures, captain.attached_to) == ("Wagon", 10, second.key)
    assert [each.formation[0].name for each in (first, second)] == ["1st Platoon", "Platoon 2"]


def test_naming_the_usual_guns_too_leaves_the_sergeant_his():
    text = "Tactical Squad x10: 8 bolters, 1 flamer, 1 missile launcher"
    (unit,) = read_any(text).forces[0].units
    assert (carried(unit, "Boltgun"), codes(unit)) == (8, [])


@pytest.mark.parametrize("line", ["12 man Warden Squad", "12-man Warden Squad", "12 strong Brutes"])
def test_a_size_before_the_name(line):
    assert unit_of(line).figures == 12


def test_shortened_headings_are_no_units():
    assert [each.name for each in units_of("Fast\nWagon\nHeavy\nWagon")] == ["Wagon", "Wagon"]


@pytest.mark.parametrize(
    ("line", "figures", "is_doubtful"),
    [("10x Brutes", [10], False), ("12x Brutes", [12], False), ("2x Brutes", [10] * 2, False),
     ("10x Brutes x11", [11] * 10, False), ("10 units of Brutes", [10] * 10, False),
     ("3x Warden Squad", [5] * 3, False), ("5x Warden Squad", [5] * 5, True),
     ("8 Warden Squad", [8], True), ("8 Warden Squads", [5] * 8, False),
     ("12 Brutes x2", [12] * 2, True), ("Brutes (12) x2", [12] * 2, False)],
)  # fmt: skip
def test_copies_that_may_be_figures(line, figures, is_doubtful):
    found = units_of(line)
    assert [each.figures for each in found] == figures
    assert codes(found[0]) == ["assumed-size"] * is_doubtful


@pytest.mark.parametrize(
    "title",
    ["Space Marines", "Space Marines 1000pts", "Space Marines - 1000", "Mine\nSM (750 pts)",
     "My 1.5k Salamanders list", "[1500] Space Marines", "Ash Wardens (Space Marines)"],
)  # fmt: skip
def test_a_title_that_names_the_codex_is_no_squad(title):
    reading = converter.read_bytes(f"{title}\nRhino\nTactical Squad x10".encode())
    assert [each.name for each in reading.forces[0].units] == ["Rhino", "Tactical Squad"]
    # With no army's price beside it, it could also be a Tactical Squad.
    assert codes(reading) == ["assumed-codex"] * (title == "Space Marines")


@pytest.mark.parametrize("line", ["Immortals x5, tesla - 85", "5 Immortals, tesla carbines"])
def test_a_posted_gun_that_anyone_may_take_is_for_the_whole_squad(line):
    [unit] = converter.read_bytes(f"Codex: Necrons\n{line}".encode()).forces[0].units
    assert [(g.count, g.wargear[0].name) for g in unit.groups] == [(5, "Tesla carbine")]


def test_an_armys_name_keeps_what_looks_like_markup():
    assert read_list("Army: Company <b>\nCodex: wardens\nWagon").forces[0].name == "Company <b>"


def test_a_transport_in_a_units_name_is_the_one_that_its_line_describes():
    [force] = converter.read_bytes(b"Codex: Orks\n12 Trukk Boyz; trukk w/ ram - 112").forces
    assert [each.name for each in force.units] == ["Boyz", "Trukk"]
    assert "Reinforced ram" in [each.name for each in force.units[1].held]


def test_each_before_a_dotted_price_is_no_part_of_a_name():
    text = "Codex: Eldar\n2 War Walkers, 2 scatter lasers each ........ 120"
    for unit in converter.read_bytes(text.encode()).forces[0].units:
        assert [(each.name, each.count) for each in unit.held] == [("Scatter laser", 2)]


@pytest.mark.parametrize(
    "text",
    [
        "Tactical Squad of ten with a meltagun - 175",
        "Unit\tSize\tWargear\tPoints\nTactical Squad\t10\tMeltagun\t175\n"
        "Rhino\t1\t\t35\nPredator\t1\t\t60",
    ],
)
def test_a_size_after_of_or_in_a_column_of_its_own(text):
    reading = converter.read_bytes(text.encode())
    squad = reading.forces[0].units[0]
    gunners = [e.count for e in squad.groups if e.wargear[0].name == "Meltagun"]
    assert (squad.name, squad.figures, squad.points, gunners) == ("Tactical Squad", 10, 175, [1])


def test_an_extra_weapon_in_initials_takes_the_mount_that_the_codex_gives_it():
    [unit] = converter.read_bytes(b"Codex: Orks\nDeff Dread: 2 extra CCW").forces[0].units
    assert [(e.name, e.count) for e in unit.held] == [("Dreadnought close combat weapon", 4)]
