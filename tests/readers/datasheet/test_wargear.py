import pytest

from tests.readers.datasheet.pages import TANK, TEN, carried, codes, kit, marked, read, unit_of

ARMED = TEN + "Wargear: boltgun\n"
GUN = 'Range S AP Type\nGun 24" {} 5 Rapid Fire\n'


@pytest.mark.parametrize(
    "lines",
    [
        "Wargear: boltguns, 2 flamers",
        "Weapons: 8 Bolters and two Flamers.",
        "Wargear: Each model is armed with a boltgun.\n2 Marines: flamers instead of boltguns",
        "Wargear: boltgun\n1 model: flamer, no boltgun\n1 model: flamer in place of his boltgun",
        "Wargear: boltgun\nTwo Space Marines: replace their bolters with flamers",
        "Wargear: boltgun\nTwo Space Marines have flamers instead of boltguns.",
    ],
)
def test_ways_to_give_two_men_flamers(lines):
    unit = unit_of(TEN + lines)
    assert kit(unit) == [
        "1 Space Marine Sergeant: Boltgun",
        "2 Space Marine: Flamer",
        "7 Space Marine: Boltgun",
    ]
    assert codes(unit) == []


@pytest.mark.parametrize(
    ("wargear", "name", "number"),
    [
        ("10 boltguns", "Boltgun", 10),
        ("1x Boltgun, 1x Bolt pistol", "Boltgun", 10),
        ("boltgun, 1 meltagun", "Meltagun", 1),
        ("2 flamers each", "Flamer", 20),
        ("a pair of lightning claws", "Lightning claw", 20),
        ("two chainswords", "Chainsword", 20),
        ("frag and krak grenades", "Frag grenades", 10),
        ("Bike with twin-linked bolters", "Twin-linked boltgun", 10),
    ],
)
def test_what_a_count_means_in_a_squad(wargear, name, number):
    assert carried(unit_of(f"{TEN}Wargear: {wargear}"), name) == number


def test_on_a_vehicle_a_count_is_for_each():
    unit = unit_of(
        f"{TANK}Composition: 2 Tanks\n"
        "Wargear: Two twin-linked lascannons, hull heavy bolter, heavy bolter sponsons x2"
    )
    assert kit(unit) == ["2 Tank: Twin-linked lascannon x2, Heavy bolter x3"]


def test_naming_what_a_model_has_gives_it_no_second():
    assert "1 Space Marine Sergeant: Boltgun, Chainsword" in kit(
        unit_of(f"{ARMED}Sergeant: bolter, chainsword")
    )


@pytest.mark.parametrize(
    "lines",
    [
        "12 Space Marines: flamer instead of boltgun",
        "9 Space Marines: meltagun instead of boltgun\n1 Space Marine: flamer instead of boltgun",
        "2 Sergeants: flamer",
        "Wargear: 6 flamers, 6 meltaguns",
    ],
)
def test_more_weapons_than_bearers_is_an_error_on_a_unit_that_keeps_its_card(lines):
    unit = unit_of(ARMED + lines)
    assert (unit.figures, codes(unit)) == (10, ["too-many-weapons"])


def test_an_unknown_weapon_stays_and_is_flagged_in_place():
    unit = unit_of(f"{TEN}Wargear: bolt pistol, Boltgnu")
    (problem,) = unit.diagnostics
    assert (unit.groups[0].wargear[1].name, unit.groups[0].wargear[1].kind) == (
        "Boltgnu",
        "unknown",
    )
    assert (problem.code, problem.span.line, marked(problem)) == ("unknown-weapon", 6, "Boltgnu")
    assert problem.hint == "did you mean Boltgun?"


def test_giving_up_what_was_never_carried_is_a_warning():
    unit = unit_of(f"{ARMED}Sergeant: power fist instead of chainsword")
    assert (carried(unit, "Power fist"), codes(unit)) == (1, ["not-carried"])


def test_powers_go_to_the_leader():
    unit = unit_of(f"{ARMED}Psychic Powers: Smite, Far Sight")
    smite, sight = unit.groups[1].wargear[1:]
    assert (smite.kind, len(smite.modes), sight.kind, sight.modes) == ("power", 1, "power", ())
    assert len(unit.groups[0].wargear) == 1


def test_a_files_own_names_come_before_the_standard_ones():
    unit = unit_of(
        f"{TANK}Wargear: twin-linked bolters, old faithful, furnace key, sword and board\n"
        'Weapon Range S AP Type\nBoltgun 24" 9 5 Rapid Fire\nSword and board - User - Melee\n'
        "Alias: Boltgun = old faithful\nNot weapons: Furnace key"
    )
    twin, aliased, key, sword = unit.groups[0].wargear
    assert (twin.modes[0].strength.value, aliased.modes[0].strength.value) == (9, 9)
    assert (key.kind, sword.name, codes(unit)) == ("equipment", "Sword and board", [])


def test_a_unit_takes_the_profile_in_its_own_entry():
    entry = TANK + "Wargear: gun\n"
    reading = read(
        f"{entry}Weapon {GUN.format(3)}\n{entry}Weapon {GUN.format(4)}\n"
        f"{entry}Own weapon {GUN.format(5)}\n{entry}"
    )
    (force,) = reading.forces
    guns = [unit.groups[0].wargear[0] for unit in force.units]
    assert [each.modes[0].strength.value for each in guns] == [3, 4, 5, 3]
    assert (len(force.armoury), codes(reading)) == (2, [])


def test_a_second_profile_that_nothing_can_use_is_reported():
    assert codes(read(f"Weapon {GUN.format(3)}\nWeapon {GUN.format(4)}")) == ["repeated-row"]
