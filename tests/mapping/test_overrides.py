import pytest

from converter.stargrunt import Die
from tests.mapping.sheets import cards, codes, conversion, named, sheet, squad, vehicle, working


@pytest.mark.parametrize(
    ("override", "field", "value"),
    [
        ("quality = Untrained", "quality", "militia"),
        ("quality = d10", "quality", "veteran"),
        ("leadership = 1", "leadership", 1),
        ("Armor = D12", "armour", Die.D12),
        ('move = 8"', "move", 8),
        ("move die = d12", "move_die", Die.D12),
        ("motivation = low", "motivation", "low"),
        ("fatigue = tired", "fatigue", "tired"),
        ("power armour = light", "power_armour", "light"),
        ("firepower die = d4", "firepower_die", Die.D4),
        ("impact = d12", "impact", Die.D12),
    ],
)
def test_a_units_value_is_set_and_marked(override, field, value):
    card = squad("Wargear: lasgun", f"Override: {override}")
    assert (getattr(card, field), card.overridden, codes(card)) == (value, {field}, [])


def test_the_working_keeps_what_the_rules_gave():
    assert working(squad("Override: quality = green"), "quality") == (
        "WS 3 + BS 3 = 6 would give regular, but the player set it: green (override)"
    )


def test_what_follows_from_a_value_follows_the_override():
    card = squad("Wargear: lasgun", "Override Lasgun: firepower = 1", "Override: melee = 3")
    assert (named(card, "Lasgun").overridden, card.firepower_die) == ({"firepower"}, Die.D6)
    assert (card.melee.value, card.melee.dice) == (15, (Die.D12,))


def test_a_new_category_brings_its_own_values():
    weapon = named(
        squad("Wargear: heavy bolter", "Override Heavy bolter: category = support"), "Heavy bolter"
    )
    assert (weapon.weapon_class, weapon.firepower_die, weapon.encumbers) == (None, Die.D10, False)


def test_one_mode_can_be_overridden():
    line = "Override Missile launcher (krak): impact vs armour = d12x2"
    card = squad("1 Trooper: missile launcher", line)
    assert [str(weapon.impact_vs_armour) for weapon in card.weapons] == ["d8", "d12x2"]


def test_a_vehicles_values():
    line = "Override: armour class = 3/2/1, size = 4, mobility = hover, gunners = 2, capacity = 8"
    hull = vehicle("10 10 10", line).vehicle
    assert (hull.armour_class.side, hull.size, hull.mobility) == (2, 4, "hover")
    assert (hull.gunners, hull.capacity) == (2, 8)


def test_a_units_override_beats_its_forces():
    text = f"Codex: A\nOverride: quality = green\n\n{sheet()}\n{sheet('Override: quality = elite')}"
    assert [card.quality for card in cards(text)] == ["green", "elite"]


@pytest.mark.parametrize(
    ("override", "hint"),
    [
        ("qualty = green", "did you mean quality?"),
        ("quality = vetran", "did you mean veteran?"),
        ("armour = d7", "d7 is not a Stargrunt die: use d4, d6, d8, d10 or d12"),
        ("leadership = 4", "use a whole number from 1 to 3"),
    ],
)
def test_an_illegal_override_is_an_error_on_its_line_and_changes_nothing(override, hint):
    card = squad(f"Override: {override}")
    (problem,) = (each for each in card.diagnostics if each.code == "illegal-override")
    assert (problem.severity, problem.hint, problem.span.line) == ("error", hint, 5)
    assert (card.quality, card.armour, card.leadership) == ("regular", Die.D6, 2)


@pytest.mark.parametrize(
    ("override", "hint"),
    [
        ("Override Lasgunn: firepower = 1", "did you mean Lasgun?"),
        ("Override: size = 2", "explain"),
    ],
)
def test_an_override_that_fits_nothing_is_reported(override, hint):
    result = conversion(sheet("Wargear: lasgun", override))
    (problem,) = (each for each in result.diagnostics if each.code == "unused-override")
    assert hint in problem.hint
