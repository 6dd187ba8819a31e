import pytest

import converter
from tests.readers.army_list.lists import unit_of
from tests.readers.datasheet.pages import carried, codes, kit

SERGEANT = "1 Warden Sergeant: Laspistol, Chainsword"


@pytest.mark.parametrize(
    ("line", "points", "groups"),
    [
        (
            "Warden Squad x10: flamer, meltagun",
            50 + 5 * 10 + 5 + 10,
            ["7 Warden: Lasgun, Chainsword", "1 Warden: Flamer, Chainsword",
             "1 Warden: Meltagun, Chainsword", SERGEANT],
        ),
        (
            "Warden Squad: plasma pistol, Sergeant with power sword",
            50 + 15 + 10,
            ["4 Warden: Lasgun, Chainsword", "1 Warden Sergeant: Plasma pistol, Power sword"],
        ),
        (
            "Warden Squad: all with shotguns, flamer",
            50 + 3 + 5,
            ["3 Warden: Shotgun, Chainsword", "1 Warden: Flamer, Chainsword", SERGEANT],
        ),
        (
            "Warden Squad x5: lascannon",
            50 + 20,
            ["2 Warden: Lasgun, Chainsword", "1 Weapon Team: Lasgun, Chainsword, Lascannon",
             SERGEANT],
        ),
        (
            "Warden Squad x5: 2 drones, no chainswords",
            50 + 2 * 8,
            ["4 Warden: Lasgun", "2 Drone: Shotgun", "1 Warden Sergeant: Laspistol"],
        ),
        (
            "Brute Mob x12: power klaw",
            60 + 2 * 6 + 10 + 25,
            ["11 Brute: Slugga, Choppa", "1 Boss: Slugga, Power klaw"],
        ),
        (
            "Brute Mob: thunder hammer, storm shield",
            60 + 2,
            ["9 Brute: Slugga, Choppa", "1 Brute: Thunder hammer, Storm shield"],
        ),
        (
            "Brute Mob: 3 thunder hammers and storm shields",
            60 + 3 * 2,
            ["7 Brute: Slugga, Choppa", "3 Brute: Thunder hammer, Storm shield"],
        ),
        ("Shotgun Wardens", 50 + 4, ["4 Warden: Shotgun, Chainsword", SERGEANT]),
        ("Wagon: heavy flamer, multi-laser", 55, ["1 Wagon: Multi-laser, Heavy flamer"]),
        ("Wagon: 2 heavy flamers", 55, ["1 Wagon: Heavy flamer x2"]),
        (
            "Wagon: heavy bolter sponsons, lascannon",
            55 + 20 + 15,
            ["1 Wagon: Multi-laser, Lascannon, Heavy bolter x2"],
        ),
        (
            "Wagon x2: heavy flamer instead of heavy bolter",
            2 * 55,
            ["1 Wagon: Multi-laser, Heavy bolter", "1 Wagon: Multi-laser, Heavy flamer"],
        ),
    ],
)  # fmt: skip
def test_choices_that_the_codex_offers(line, points, groups):
    unit = unit_of(line)
    assert (kit(unit), unit.points, codes(unit)) == (sorted(groups), points, [])


@pytest.mark.parametrize(
    ("line", "group"),
    [
        ("Warden Squad: plasma gun", "1 Warden: Plasma gun, Chainsword"),
        ("Warden Squad: power fist", "1 Warden Sergeant: Laspistol, Power fist"),
        ("Warden Squad: bolt pistol", "1 Warden Sergeant: Bolt pistol, Chainsword"),
        ("Warden Squad: extra boltgun", "1 Warden: Lasgun, Chainsword, Boltgun"),
        ("Warden Squad: boltgun instead of chainsword", "1 Warden: Lasgun, Boltgun"),
        ("Warden Squad: 2 flamers", "2 Warden: Flamer, Chainsword"),
        ("Wagon: autocannon", "1 Wagon: Multi-laser, Heavy bolter, Autocannon"),
    ],
)
def test_what_the_codex_does_not_offer_is_done_with_a_warning(line, group):
    unit = unit_of(line)
    assert group in kit(unit)
    assert [(each.code, each.severity) for each in unit.diagnostics] == [
        ("option-not-allowed", "warning")
    ]


@pytest.mark.parametrize("line", ["Wagon: heavy flamer", "Warden Squad: shotguns"])
def test_a_choice_that_could_mean_two_things_says_which_was_taken(line):
    assert codes(unit_of(line)) == ["assumed-wargear"]


def test_more_guns_than_one_model_can_swap_make_a_squadron():
    unit = unit_of("Wagon: 3 lascannons")
    assert (kit(unit), codes(unit)) == (["3 Wagon: Multi-laser, Lascannon"], ["assumed-size"])


def test_drones_keep_their_own_guns():
    unit = unit_of("Warden Squad: drone, all with boltguns")
    assert (carried(unit, "Shotgun"), carried(unit, "Boltgun")) == (1, 5)


def test_more_guns_than_figures():
    unit = unit_of("Warden Squad: 6 plasma guns")
    assert "too-many-weapons" in codes(unit)
    assert (unit.figures, carried(unit, "Plasma gun")) == (5, 5)


def test_a_misspelt_weapon_stays_flagged_and_replaces_nothing():
    unit = unit_of("Warden Squad: flamre")
    (problem,) = unit.diagnostics
    assert (problem.code, problem.hint) == ("unknown-weapon", "did you mean Flamer?")
    assert (carried(unit, "flamre"), carried(unit, "Lasgun")) == (1, 4)


def test_a_characters_drones_do_not_take_his_wargear():
    line = b"Codex: Tau\nCommander Shas'el: plasma rifle, missile pod, 2 shield drones"
    (unit,) = converter.read_bytes(line).forces[0].units
    guns = {g.profile.name: {each.name for each in g.wargear if each.modes} for g in unit.groups}
    assert guns == {"Shas'el": {"Plasma rifle", "Missile pod"}, "Shield Drone": set()}
    assert codes(unit) == []


def test_a_second_claw_takes_the_hand_of_the_gun_that_came_with_the_armour():
    line = b"Space Marine Captain: Terminator armour, 2 lightning claws"
    (unit,) = converter.read_bytes(line).forces[0].units
    assert (carried(unit, "Lightning claw"), carried(unit, "Storm bolter")) == (2, 0)
    assert codes(unit) == []
