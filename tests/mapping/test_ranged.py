import pytest

from converter.stargrunt import Die, Effect
from tests.mapping.sheets import codes, gun, named, rows, squad, working


@pytest.mark.parametrize("row", rows("weapons.csv"), ids=lambda row: row["name"])
def test_worked_weapons(row):
    weapon = gun(" | ".join(row[key] for key in ("Range", "S", "AP", "Type")))
    found = {
        "category": weapon.category,
        "firepower": weapon.firepower and f"{weapon.firepower:g}",
        "firepower_die": weapon.firepower_die,
        "impact": weapon.impact,
        "impact_vs_armour": weapon.impact_vs_armour,
        "class": weapon.weapon_class,
        "close_only": str(weapon.close_only).lower(),
    }
    assert {key: str(value or "") for key, value in found.items()} == {k: row[k] for k in found}


@pytest.mark.parametrize(
    ("strength", "die"),
    [(1, 4), (2, 6), (3, 6), (4, 8), (5, 8), (6, 10), (7, 10), (8, 12), (9, 12), (10, 12)],
)
def test_impact_by_strength(strength, die):
    assert gun(f'24" | {strength} | 4 | Assault 1').impact == die


@pytest.mark.parametrize(("inches", "points"), [(12, 1), (18, 2), (24, 2), (36, 3)])
def test_a_small_arm_has_a_point_for_each_12_inches_and_one_for_rate_of_fire(inches, points):
    assert gun(f'{inches}" | 3 | - | Assault 1').firepower == points
    assert gun(f'{inches}" | 3 | - | Assault 2').firepower == points + 1


@pytest.mark.parametrize(
    ("inches", "kind", "die", "impact"),
    [
        (12, "Assault 1", 4, 10),
        (24, "Assault 1", 6, 10),
        (24, "Assault 2", 8, 10),
        (24, "Assault D3", 8, 10),
        (24, "Salvo 1/3", 6, 10),
        (24, "Assault 1, Twin-linked", 8, 10),
        (24, "Assault 1, Blast", 8, 8),
        (24, "Assault 1, Barrage", 8, 8),
        (24, "Assault 1, Large Blast", 10, 8),
        (24, 'Assault 1, Blast (5")', 10, 8),
    ],
)
def test_a_support_weapons_dice(inches, kind, die, impact):
    weapon = gun(f'{inches}" | 6 | 4 | {kind}')
    assert (weapon.category, weapon.firepower_die, weapon.impact) == ("support", die, impact)
    assert str(weapon.impact_vs_armour) == "d10"


@pytest.mark.parametrize(
    ("ap", "die"), [(1, 12), (2, 12), (3, 10), (4, 10), (5, 8), (6, 8), ("-", 8)]
)
def test_ap_shifts_a_support_weapon_against_armour_but_not_a_heavy_one(ap, die):
    assert gun(f'24" | 6 | {ap} | Assault 1').impact_vs_armour.die == die
    assert gun(f'24" | 6 | {ap} | Heavy 1').impact_vs_armour.die == 10


def test_steps_are_added_before_the_cap():
    rules = "[weapons]\nblast_steps = -2"
    assert gun('72" | 6 | 4 | Heavy 1, Blast', rules=rules).firepower_die is Die.D10


@pytest.mark.parametrize(
    ("profile", "category", "impact", "on_armour"),
    [
        ('36" | X | 6 | Heavy 1, Sniper', "support", 8, "d4"),
        ('24" | X | 5 | Rapid Fire, Poisoned (4+)', "small-arm", 8, "d4"),
        ('24" | 1 | 5 | Rapid Fire, Poisoned (2+)', "small-arm", 10, "d4"),
        ('24" | 1 | 5 | Rapid Fire, Fleshbane', "small-arm", 10, "d4"),
        ('72" | D | 1 | Heavy 1', "heavy", 6, "d12x3"),
        ('24" | 10 | 2 | Ordnance 1, Large Blast', "heavy", 10, "d12x2"),
        ('12" | 10 | - | Assault 1', "support", 12, "d10x2"),
    ],
)
def test_strengths_beyond_the_table(profile, category, impact, on_armour):
    weapon = gun(profile)
    assert (weapon.category, weapon.impact) == (category, impact)
    assert str(weapon.impact_vs_armour) == on_armour


def test_odd_cells():
    assert '72"' in working(gun("Unlimited | 6 | 4 | Assault 1"), "firepower_die")
    assert gun('12" | 3 | - | Assault X', A=3).firepower == 2
    assert gun('12" | 3 | - | Assault X', A=1).firepower == 1
    assert gun('12" | User | - | Assault 1', S=5).impact is Die.D8
    assert gun('8" | 3 | - | Assault 1').close_only
    assert gun("Hellstorm | 6 | 4 | Heavy 1").effects == {Effect.IGNORES_COVER, Effect.TERROR}


TABLE = "\nWeapon | Range | S | AP | Type\nZapper | "


def test_two_types_are_two_modes():
    card = squad("Wargear: Zapper", TABLE + '24" | 5 | 4 | Assault 2 or Heavy 3')
    assert [each.category for each in card.weapons] == ["small-arm", "heavy"]


def test_a_profile_with_no_strength_is_equipment():
    card = squad("Wargear: Zapper", TABLE + '36" | - | - | Heavy 1')
    assert (card.weapons, [item.name for item in card.equipment]) == ((), ["Zapper"])


def test_unexplained_strength_x_warns_until_it_is_overridden():
    table = TABLE + '24" | X | - | Assault 1'
    assert "variable-strength" in codes(squad("Wargear: Zapper", table))
    settled = squad("Wargear: Zapper", "Override Zapper: impact = d6", table)
    assert "variable-strength" not in codes(settled)


@pytest.mark.parametrize(("bs", "die"), [(2, 6), (3, 8), (4, 10)])
def test_fire_control_by_setting_or_override(bs, die):
    profile = '72" | 9 | 2 | Heavy 1'
    assert gun(profile, BS=bs, rules="[weapons]\nfire_control = true").firepower_die == die
    assert gun(profile, "Override Zapper: fire control = yes", BS=bs).firepower_die == die


def test_the_rulebooks_multiplier_by_class_is_a_setting():
    weapon = gun('48" | 9 | 2 | Heavy 1', rules="[weapons]\nclass_multiplies_impact = true")
    assert str(weapon.impact_vs_armour) == "d12x2"


def test_rapid_fire_can_count_as_two_and_the_working_says_who_chose():
    weapon = gun('24" | 3 | - | Rapid Fire', rules="[weapons]\nrapid_fire_rate = 2")
    assert weapon.firepower == 3
    assert working(weapon, "firepower").endswith("(rules)")


def test_only_weak_support_weapons_fire_at_vehicles_as_small_arms_do():
    card = squad("1 Trooper: flamer", "1 Trooper: plasma gun")
    assert (named(card, "Flamer").light, named(card, "Plasma gun").light) == (True, False)


def test_modes_with_no_name_are_told_by_their_range():
    card = squad("Wargear: Zapper", TABLE + '9" | 9 | 1 | Heavy 1\nZapper | 36" | 6 | 5 | Heavy 1')
    assert [each.label for each in card.weapons] == ['Zapper (9")', 'Zapper (36")']


@pytest.mark.parametrize("target", ['Zapper (36")', "zapper (36)"])
def test_a_mode_told_by_its_range_is_overridden_by_that_name(target):
    rows = '9" | 9 | 1 | Heavy 1\nZapper | 36" | 6 | 5 | Heavy 1'
    card = squad("Wargear: Zapper", f"Override {target}: impact = d4", TABLE + rows)
    assert [each.impact == Die.D4 for each in card.weapons] == [False, True]
    assert card.diagnostics == ()


@pytest.mark.parametrize(
    ("profile", "at_anything", "at_infantry"),
    [
        ('36" | 5 | 4 | Heavy 3', (), ()),
        ('36" | 6 | 6 | Heavy 4', (8,), ()),
        ('24" | 5 | - | Heavy 20', (8, 8, 8), ()),
        ('48" | 4 | 6 | Heavy 1, Blast', (), ()),
        ('36" | 5 | 4 | Heavy 1, Large Blast', (), (12,)),
        ('24" | 10 | 2 | Ordnance 1, Large Blast', (), (10, 10)),
    ],
)
def test_many_shots_and_a_large_blast_buy_further_dice(profile, at_anything, at_infantry):
    weapon = gun(profile)
    assert (weapon.further_dice, weapon.blast_dice) == (at_anything, at_infantry)


@pytest.mark.parametrize(("strength", "category"), [(4, "small-arm"), (5, "support")])
def test_three_shots_of_strength_5_are_a_support_weapon(strength, category):
    assert gun(f'18" | {strength} | 5 | Assault 3').category == category


@pytest.mark.parametrize(
    ("rule", "inches"),
    [
        ("Pinning", 0),
        ("Barrage", 3),
        ("Large Blast", 5),
        ('7" Blast', 7),
        ("Apocalyptic Blast", 10),
    ],
)
def test_a_blast_keeps_the_size_of_its_marker(rule, inches):
    assert gun(f"48 | 6 | 4 | Heavy 1, {rule}").blast == inches
