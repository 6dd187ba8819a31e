"""Describes one weapon, for a card, a unit's options or the armoury."""

from collections.abc import Iterator

from converter.common.names import fold
from converter.rules.conversion import LIGHTEST_ARMOUR
from converter.stargrunt import Category, Weapon
from converter.writers.content.remarks import changes_play
from converter.writers.content.tables import (
    NO_BREAK,
    Cell,
    Row,
    details,
    die,
    joined,
    quiet,
    row,
    source,
    strong,
)

WIDTHS = (52, 16, 12, 20)
HEADINGS = ("Firepower", "Impact", "On vehicles")


def weapon_row(weapon: Weapon) -> Row:
    """Make a weapon's line in a table of weapons that nobody in particular is firing."""
    if weapon.firepower is not None and weapon.firepower_die is None:
        firepower = strong(f"{weapon.firepower:g}")
    else:
        firepower = die(weapon.firepower_die)
    name = joined([strong(weapon.label), details([*_kind(weapon), *details_of(weapon)])])
    return row(name, firepower, die(weapon.impact), on_vehicles(weapon))


def _kind(weapon: Weapon) -> Iterator[str]:
    if weapon.category in (Category.SUPPORT, Category.HEAVY):
        yield str(weapon.category)
    if weapon.further_dice:
        yield f"also rolls {' + '.join(map(str, weapon.further_dice))}"
    if weapon.blast_dice:
        yield f"at infantry also rolls {' + '.join(map(str, weapon.blast_dice))}"
    if weapon.max_range:
        yield f'to{NO_BREAK}{weapon.max_range}"'
    elif weapon.close_only and is_ranged(weapon):
        yield "close only"
    if weapon.ap:
        yield armour_piercing(weapon.ap)


def details_of(weapon: Weapon) -> Iterator[str]:
    """Name what changes play about a weapon, apart from its dice, its range and its AP."""
    words = {word for rule in weapon.rules for word in fold(rule.name).split()}
    flags = {
        f"class{NO_BREAK}{weapon.weapon_class}": (weapon.weapon_class or 1) > 1,
        "light": weapon.light and weapon.impact_vs_armour is not None,
        "must be set up": weapon.set_up,
        "psychic": weapon.psychic,
        "one shot": weapon.one_shot and words.isdisjoint(("one", "once", "single")),
    }
    yield from (text for text, holds in flags.items() if holds)
    yield from rules_to_name(weapon)


def rules_to_name(weapon: Weapon) -> list[str]:
    """Name the weapon's rules that change play, unless its own name says them."""
    names = (rule.name for rule in weapon.rules if changes_play(rule))
    return [name for name in names if fold(name) not in fold(weapon.name)]


def on_vehicles(weapon: Weapon) -> Cell:
    """Give its impact on armour, and the thickest that it can harm."""
    traced, limit = source(weapon, "impact_vs_armour"), armour_limit(weapon.harms_armour)
    if weapon.impact_vs_armour is None:
        return as_small_arms(weapon.harms_armour) if weapon.light else die(None)
    return die(weapon.impact_vs_armour, traced) + quiet(f" {limit}".removesuffix(" only").rstrip())


def as_small_arms(harms_armour: int | None) -> Cell:
    limit = armour_limit(harms_armour)
    harms_machines = (harms_armour or LIGHTEST_ARMOUR) >= LIGHTEST_ARMOUR
    return quiet(", ".join(filter(None, ("light" * harms_machines, limit))))


def armour_limit(harms_armour: int | None) -> str:
    """Say how thick an armour a weapon can harm, where there is a limit."""
    if harms_armour is None:
        return ""
    return f"AV{NO_BREAK}{harms_armour}" if harms_armour >= LIGHTEST_ARMOUR else "creatures only"


def armour_piercing(ap: int | None) -> str:
    return f"AP{NO_BREAK}{ap}" if ap else ""


def is_ranged(weapon: Weapon) -> bool:
    return weapon.category is not Category.MELEE


def counted_name(count: int, name: str) -> str:
    return f"{count}×{NO_BREAK}{name}" if count > 1 else name
