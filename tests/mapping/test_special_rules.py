"""A special rule's name means what it meant in the edition of its unit."""

import pytest

from converter.stargrunt import Effect
from tests.mapping.sheets import cards, gun, named, squad

TENTH = """\
Edition: 10
Riders
M T Sv W Ld OC
12" 4 4+ 2 6+ 1
Composition: 3 Riders
Wargear: Long spear
Special Rules: {}

Weapon | Range | A | WS | S | AP | D | Keywords
Long spear | Melee | 2 | 3+ | 6 | -1 | 1 | Lance
"""


def later(rule):
    (card,) = cards(TENTH.format(rule))
    return card


def test_a_lance_cuts_armour_in_the_old_editions_only():
    assert Effect.LANCE in gun("36 | 8 | 2 | Heavy 1, Lance").effects
    spear = named(later("Scouts"), "Long spear")
    assert Effect.LANCE not in spear.effects
    assert "charge" in spear.rules[0].text


def test_ere_we_go_is_a_psychic_power_in_the_old_editions_only():
    assert "psyker" in squad("Special Rules: 'Ere We Go!").rules[0].text
    assert "psyker" not in later("'Ere We Go!").rules[0].text


def test_a_later_ability_is_not_read_as_two_old_rules():
    unit = later("Relentless Rage")
    assert (unit.rules, unit.abilities) == ((), ("Relentless Rage",))


def test_an_entry_of_a_rules_file_holds_in_every_edition():
    (card,) = cards(TENTH.format("Stealth"), '[special_rules]\nStealth = "Ours."')
    assert card.rules[0].text.startswith("Ours")


@pytest.mark.parametrize(("rule", "counted"), [("Twin-linked", True), ("Pinning", False)])
def test_a_rule_says_whether_the_dice_already_count_it(rule, counted):
    assert [each.counted for each in gun(f"36 | 6 | 4 | Heavy 1, {rule}").rules] == [counted]
