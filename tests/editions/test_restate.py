import pytest

import converter
from converter.stargrunt import Die
from tests.mapping.sheets import conversion, named, sheet, working

NINTH = """Line Squad
Model | M | WS | BS | S | T | W | A | Ld | Sv
Trooper | {m}" | {ws} | {bs} | 4 | {t} | {w} | 1 | 7 | {sv}
Composition: {size} Troopers
Keywords: {keywords}
Wargear: Zapper

Weapon | Range | Type | S | AP | D
Zapper | {gun} | 1
"""
TENTH = """Line Squad
Model | M | T | Sv | W | Ld | OC
Trooper | {m}" | {t} | {sv} | {w} | 6+ | 2
Composition: {size} Troopers
Keywords: {keywords}
Wargear: Zapper, Knife

Weapon | Range | A | BS | S | AP | D | Keywords
Zapper | {gun} | 1 | {rules}

Weapon | Range | A | WS | S | AP | D | Keywords
Knife | Melee | 1 | {ws} | 3 | 0 | 1 | -
"""
USUAL = {
    "m": 6,
    "ws": "3+",
    "bs": "3+",
    "t": 4,
    "w": 1,
    "sv": "3+",
    "size": 5,
    "keywords": "Infantry",
}


def ninth(gun='24" | Rapid Fire 1 | 4 | 0', **changes):
    return conversion(NINTH.format(gun=gun, **USUAL | changes)).forces[0].units[0]


def tenth(gun='24" | 1 | 4+ | 3 | 0', rules="-", **changes):
    return conversion(TENTH.format(gun=gun, rules=rules, **USUAL | changes)).forces[0].units[0]


def test_both_steps_are_in_the_working_and_the_card_is_approximate():
    card = ninth()
    assert working(card, "quality") == (
        "WS 3+ is WS 4; BS 3+ is BS 4; WS 4 + BS 4 = 8: elite (article)"
    )
    assert card.approximate


def test_an_old_unit_is_untouched():
    (force,) = conversion(sheet()).forces
    assert (force.edition, force.units[0].approximate) == ("5", False)


def test_skills_come_from_the_weapons_from_the_tenth_edition():
    card = tenth(ws="4+", sv="5+", t=3, rules="Rapid Fire 1")
    assert (card.quality, card.leadership, card.armour) == ("regular", 2, Die.D6)
    assert (named(card, "Zapper").firepower, card.impact, card.melee.damage) == (2, 6, 6)
    assert working(card, "leadership").startswith("Ld 6+ is Ld 8")


@pytest.mark.parametrize(("ap", "die"), [(0, 8), (-1, 10), (-2, 10), (-3, 12), (-5, 12)])
def test_ap_becomes_the_old_ap(ap, die):
    assert named(ninth(f'24" | Assault 1 | 7 | {ap}'), "Zapper").impact_vs_armour.die == die


@pytest.mark.parametrize(
    ("gun", "rules", "category", "firepower_die", "on_armour"),
    [
        ('48" | 1 | 4+ | 12 | -3', "Heavy", "heavy", 10, "d12"),
        ('72" | 1 | 4+ | 20 | -5', "-", "heavy", 12, "d12x2"),
        ('36" | 3 | 4+ | 5 | -1', "Heavy, Sustained Hits 1", "heavy", 10, "d8"),
        ('36" | 3 | 5+ | 5 | 0', "Rapid Fire 2", "support", 10, "d6"),
        ('12" | 1 | 4+ | 9 | -4', "Melta 2", "support", 4, "d12"),
        ('12" | D6 | N/A | 4 | 0', "Ignores Cover, Torrent", "support", 8, "d6"),
        ('24" | 2 | 3+ | 4 | -1', "Assault, Heavy", "small-arm", None, "None"),
    ],
)
def test_tenth_edition_weapons_come_out_as_their_old_selves(
    gun, rules, category, firepower_die, on_armour
):
    weapon = named(tenth(gun, rules), "Zapper")
    assert (weapon.category, weapon.firepower_die) == (category, firepower_die)
    assert str(weapon.impact_vs_armour) == on_armour


@pytest.mark.parametrize(
    ("edition", "toughness", "save", "armour_class"),
    [
        (ninth, 7, "3+", 1),
        (ninth, 8, "3+", 2),
        (ninth, 8, "2+", 3),
        (ninth, 9, "3+", 3),
        (tenth, 9, "3+", 1),
        (tenth, 10, "3+", 2),
        (tenth, 11, "2+", 2),
        (tenth, 12, "2+", 3),
    ],
)
def test_a_vehicles_class_comes_from_toughness_and_save(edition, toughness, save, armour_class):
    card = edition(t=toughness, sv=save, w=10, size=1, keywords="Vehicle")
    assert (card.kind, card.vehicle.armour_class.front) == ("vehicle", armour_class)


@pytest.mark.parametrize(
    ("keywords", "kind", "mobility"),
    [
        ("Vehicle, Fly", "vehicle", "grav"),
        ("Vehicle, Aircraft, Fly", "vehicle", "aerospace"),
        ("Vehicle, Walker", "mech", "walker"),
        ("Monster", "mech", "walker"),
    ],
)
def test_keywords_stand_for_unit_types(keywords, kind, mobility):
    card = tenth(t=9, w=10, size=1, keywords=keywords)
    assert (card.kind, card.vehicle.mobility) == (kind, mobility)


@pytest.mark.parametrize(("inches", "move"), [(4, 4), (5, 6), (7, 6), (8, 8), (12, 12), (14, 12)])
def test_move_comes_from_m_and_not_from_a_keywords_name(inches, move):
    assert ninth(m=inches, keywords="Infantry, Beast Snagga").move == move


def test_a_big_model_with_no_keywords_is_taken_as_a_vehicle_aloud():
    card = tenth(t=10, w=12, size=1, keywords="Imperium")
    assert (card.kind, "assumed-profile" in [each.code for each in card.diagnostics]) == (
        "vehicle",
        True,
    )


@pytest.mark.parametrize(("ws", "bs"), [("3", "3"), ("4", "3+")])
def test_an_ambiguous_line_gets_a_message_and_costs_no_other_unit(ws, bs):
    text = NINTH.format(gun='24" | Assault 1 | 4 | 0', **USUAL | {"ws": ws, "bs": bs})
    result = conversion(sheet() + "\n" + text)
    assert [unit.name for unit in result.forces[0].units] == ["Squad"]
    assert [each.code for each in result.diagnostics if each.severity == "error"] == [
        "ambiguous-edition"
    ]


@pytest.mark.parametrize(("edition", "quality"), [("9th", "elite"), ("5", "regular")])
def test_the_edition_option_settles_it(edition, quality):
    text = NINTH.format(gun='24" | Assault 1 | 4 | 0', **USUAL | {"ws": 3, "bs": 3})
    reading = converter.read_bytes(text.encode(), edition=edition)
    assert converter.convert(reading).forces[0].units[0].quality == quality


def test_a_roll_is_never_read_as_a_number_whatever_the_edition():
    result = conversion("Codex: A\nEdition: 5\n\n" + sheet(WS="3+", BS="3+"))
    assert result.forces[0].units[0].quality == "elite"
    assert "mixed-editions" in [each.code for each in result.diagnostics]


def test_two_scales_in_one_codex_are_reported():
    result = conversion(sheet() + "\n" + sheet(WS="3+", BS="3+"))
    assert [unit.quality for unit in result.forces[0].units] == ["regular", "elite"]
    assert "mixed-editions" in [each.code for each in result.diagnostics]


def test_a_ninth_edition_guardsman_keeps_his_old_leadership():
    text = """Line Squad
Model | M | WS | BS | S | T | W | A | Ld | Sv
Trooper | 6" | 4+ | 4+ | 3 | 3 | 1 | 1 | 6 | 5+
Sergeant | 6" | 4+ | 4+ | 3 | 3 | 1 | 2 | 7 | 5+
Composition: 9 Troopers, 1 Sergeant"""
    (card,) = conversion(text).forces[0].units
    assert (card.quality, card.leadership, card.armour) == ("regular", 2, Die.D6)


def test_a_ninth_edition_walker_is_told_by_its_keywords_last_word():
    assert ninth(t=5, w=6, size=1, keywords="Vehicle, Ash Sentinels").kind == "mech"
    assert ninth(t=7, w=9, size=1, keywords="Vehicle, Knight Commander").kind == "vehicle"


@pytest.mark.parametrize(("inches", "move"), [(7, 6), (8, 6), (14, 12)])
def test_a_heresy_stat_line_keeps_its_scale_and_only_a_swift_m_counts(inches, move):
    (force,) = conversion(sheet(WS=4, BS=4, M=inches)).forces
    (card,) = force.units
    assert (force.edition, card.quality, card.approximate, card.move) == (
        "heresy2",
        "elite",
        False,
        move,
    )


def _machine(wargear, keywords):
    text = TENTH.format(
        gun='24" | 1 | 4+ | 5 | 0', rules="-", **USUAL | {"size": 1, "t": 9, "w": 9}
    )
    text = text.replace("Zapper, Knife", wargear).replace("Infantry", keywords)
    text += "Armoured tracks | Melee | 3 | 4+ | 6 | 0 | 1 | -\n"
    return conversion(text).forces[0].units[0]


def test_a_tanks_own_hull_is_no_weapon():
    card = _machine("Zapper, Armoured tracks", "Vehicle")
    assert (card.kind, [each.name for each in card.weapons]) == ("vehicle", ["Zapper"])
    assert _machine("Armoured tracks", "Vehicle").kind == "vehicle"


def test_a_vehicle_with_blades_and_no_gun_is_a_mech():
    assert _machine("Knife", "Vehicle, Fly").kind == "mech"


@pytest.mark.parametrize(("weapon", "melee_value"), [("Close combat weapon", 0.5), ("Knife", 1)])
def test_the_close_combat_weapon_that_every_model_has_is_no_weapon(weapon, melee_value):
    text = TENTH.format(gun='24" | 1 | 3+ | 4 | 0', rules="-", **USUAL).replace("Knife", weapon)
    (card,) = conversion(text).forces[0].units
    assert (card.melee.value, card.melee.damage) == (5 * melee_value, Die.D6)
