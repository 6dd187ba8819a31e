"""The settings behind the faithful rule set, from the datasheet to the dice and the card."""

import csv
import io
import json

import pytest

import converter
from converter.engine.aiming import Situation, shots, worth
from converter.engine.attrition import depleted
from converter.engine.exact import exact
from converter.engine.fire import shot_odds
from converter.engine.ranges import Cover
from converter.engine.wounds import Hit, squad_of, take_hit
from converter.stargrunt import Die, Impact, SaveBonus
from converter.writers.content.card import card_of
from converter.writers.content.tables import NO_BREAK, text_of
from converter.writers.formats import render
from converter.writers.reference import summary
from tests.mapping.sheets import conversion, gun, sheet, squad, vehicle, working

D4, D6, D8, D10, D12 = Die
FAITHFUL = 'include = ["faithful"]'
GAME = converter.load_rules("faithful").game
MARINE = {"WS": 4, "BS": 4, "T": 4, "Sv": "3+"}


def marines(*lines, size=10):
    return squad("Wargear: boltgun", *lines, size=size, rules=FAITHFUL, **MARINE)


def rolls(firer, target, inches, cover=Cover.OPEN):
    return [shot.roll for shot in shots(firer, target, Situation(inches, cover), GAME)]


@pytest.mark.parametrize(
    ("size", "dice"),
    [(2, [D8]), (3, [D12]), (4, [D12, D4]), (10, [D12, D12, D12, D4]), (30, [D12] * 4)],
)
def test_each_twelve_points_of_firepower_are_a_die(size, dice):
    (volley,) = rolls(marines(size=size), marines(), 12)
    assert volley.dice == (D12, *dice)


def test_further_dice_fall_with_the_figures():
    card = marines()
    left = depleted(card, tuple(min(each.count, 4) for each in card.roster), GAME)
    assert left.figures == 5
    assert rolls(left, card, 12)[0].dice == (D12, D12, D8)


def test_a_firepower_die_that_the_player_set_is_rolled_alone():
    assert rolls(marines("Override: firepower die = d8"), marines(), 12)[0].dice == (D12, D8)


def test_a_guns_steps_past_d12_buy_further_dice():
    # Twelve shots are d4 and 11 steps: 26 points.
    profile = '36" | 5 | - | Heavy 12'
    assert gun(profile, rules=FAITHFUL).further_dice == (D12, D4)
    assert gun(profile).further_dice == (D8, D8, D8)
    firer = squad(
        "1 Trooper: Zapper", f"\nWeapon | Range | S | AP | Type\nZapper | {profile}", rules=FAITHFUL
    )
    assert rolls(firer, marines(), 12)[0].dice == (D10, D12, D12, D4)


def test_bands_are_twelve_inches_and_end_at_the_weapons_range():
    firer = squad("Wargear: shoota", BS=2, rules=FAITHFUL)
    dice = [[roll.range_die for roll in rolls(firer, marines(), n)] for n in (12, 13, 18, 18.5)]
    assert dice == [[D4], [D6], [D6], []]


@pytest.mark.parametrize(
    ("save", "expected"),
    [
        ("-", SaveBonus()),
        ("5+", SaveBonus(2, 5)),
        ("2+", SaveBonus(3, 2, D4)),
        ("6+/4++", SaveBonus(2, 0)),
    ],
)
def test_a_save_multiplies_the_armour_roll(save, expected):
    assert squad(Sv=save, rules=FAITHFUL).save == expected
    assert squad(Sv=save).save.multiplier == 1


@pytest.mark.parametrize(("ap", "ways"), [(4, 12), (3, 54)])
def test_a_pierced_save_leaves_the_bare_figure(ap, ways):
    # Of 96 rolls, a d8 is more than double a d12 in 6+4+2. It beats T 4's bare d6 in 27 of 48.
    squad_before = squad_of(marines().roster)
    after = exact(take_hit, squad_before, Hit(D8, ap=ap))
    assert float(after.mean(lambda each: each != squad_before)) == pytest.approx(ways / 96)


def test_a_volley_has_its_small_arms_ap():
    firer, guard = marines(), squad(rules=FAITHFUL)
    (shot,) = shots(firer, guard, Situation(12), GAME)
    hits = float(shot_odds(shot.roll).mean(lambda each: each[1]))
    # AP 5 pierces a 5+ save, and d8 beats a plain d4 in 22 rolls of 32.
    assert worth(shot, guard, GAME).harm == pytest.approx(hits * 22 / 32)


def test_the_player_can_multiply_armour_under_any_rules():
    assert squad("Override: armour multiplier = 2").save == SaveBonus(2, 4, D4)


def test_stealth_needs_cover_and_the_card_says_so():
    hidden = squad("Special Rules: Stealth", rules=FAITHFUL)
    dice = [rolls(marines(), hidden, 6, cover)[0].range_die for cover in (Cover.OPEN, Cover.SOFT)]
    assert dice == [D4, D8]
    assert hidden.rules[0].text.endswith("in cover only.")


@pytest.mark.parametrize(("strength", "impact"), [(5, "d4"), (6, "d6"), (8, "d10"), (10, "d12x2")])
def test_a_gun_has_its_own_ladder_against_armour(strength, impact):
    weapon = gun(f'48" | {strength} | 3 | Heavy 1', rules=FAITHFUL)
    assert weapon.impact_vs_armour == Impact.parse(impact)


def test_an_open_top_lowers_the_armour_die():
    hulls = [
        vehicle("12 10 10", f"Type: {kind}", rules=FAITHFUL) for kind in ("Tank", "Open-topped")
    ]
    armour = [rolls(marines(), hull, 6)[0].hull.armour for hull in hulls]
    assert armour == [Impact(D12, 2), Impact(D10, 2)]


def test_every_output_shows_the_rules():
    result = conversion(sheet("Wargear: boltgun", size=10, **MARINE), FAITHFUL)
    (force,) = result.forces
    (unit,) = force.units
    card = card_of(unit, force, GAME)
    cells = [cell for table in card.tables for row in table.rows for cell in row.cells]
    words = " ".join(map(text_of, cells)).replace(NO_BREAK, " ")
    for phrase in (
        "Boltgun AP 5",
        '12" 24" –',
        "a d12 for each 12",
        "d12×2 by AP 1\N{MINUS SIGN}3 d6",
    ):
        assert phrase in words
    assert working(unit, "small_arms_dice") == "28 points past d12: d12 + d12 + d4 (rules)"
    assert working(unit, "armour_multiplier").startswith("Sv 3+")
    assert "Saves" in [line.label for section in summary(GAME) for line in section.lines]
    record = json.loads(render(result, "json"))["forces"][0]["units"][0]
    assert record["further_dice"] == ["d12", "d12", "d4"]
    assert (record["armour_multiplier"], record["pierced_by_ap"]) == (2, 3)
    row = next(csv.DictReader(io.StringIO(render(result, "csv").decode("utf-8-sig"))))
    assert (row["armour"], row["squad_firepower_die"]) == ("d12x2", "d12 d12 d12 d4")
