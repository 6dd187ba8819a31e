"""The roster sheet: a line for each unit, to see a whole force at a glance."""

from converter.engine.salvos import squad_volley
from converter.rules.game import GameRules
from converter.stargrunt import Category, Force, Unit, Weapon
from converter.writers.chapters.chapter import Chapter
from converter.writers.chapters.order import in_order
from converter.writers.content.card import title_of
from converter.writers.content.fire import volley_dice
from converter.writers.content.melee import plus
from converter.writers.content.stats import armour_of, move_of
from converter.writers.content.tables import (
    NO_BREAK,
    Cell,
    Row,
    Table,
    die,
    flag,
    head,
    joined,
    plain,
    quiet,
    row,
    strong,
)
from converter.writers.content.weapons import dice_in_words, is_ranged
from converter.writers.typesetting.measure import SMALLEST

_TITLES = ("Unit", "Quality, Ld", "Armour", "Move", "Squad fire", "Impact", "Melee", "Damage")
_WIDTHS = (18, 7.5, 5.5, 4.8, 13.7, 5.2, 13.7, 5.9, 25.7)


def roster_sheet(force: Force, rules: GameRules) -> Chapter:
    titles = head(*_TITLES, "Weapons: firepower/impact/v. armour")
    rows = tuple(_unit_row(force.units[index], rules) for index in in_order(force))
    table = Table("roster", titles, rows, _WIDTHS, left=(0, 8))
    remark = f"{force.name} · full strength, in the first range band"
    return Chapter("Roster sheet", (table,), remark, largest=9, smallest=SMALLEST)


def _unit_row(unit: Unit, rules: GameRules) -> Row:
    volley = squad_volley(unit, rules, close=True)
    size = f"×{unit.figures}" if unit.figures > 1 else ""
    others = [
        _weapon(weapon)
        for weapon in unit.weapons
        if is_ranged(weapon) and (unit.vehicle or weapon.category is not Category.SMALL_ARM)
    ]
    others += [flag(f"{item.name} (?)") for item in unit.equipment if item.unknown]
    return row(
        joined([strong(f"{unit.id} {title_of(unit)}".strip()), quiet(size)]),
        joined([die(unit.quality.die), strong(str(unit.leadership))]),
        _armour(unit),
        move_of(unit)[:1],
        volley_dice(unit, volley) if volley else die(None),
        die(volley.impact if volley else None),
        *_melee(unit),
        joined(others, "; "),
    )


def _armour(unit: Unit) -> Cell:
    if unit.vehicle is None:
        return armour_of(unit) if unit.save.multiplier > 1 else die(unit.armour)
    return strong(str(unit.vehicle.armour_class))


def _melee(unit: Unit) -> tuple[Cell, Cell]:
    melee = unit.melee
    if melee is None or not (melee.dice or melee.specials):
        return die(None), die(None)
    dice = melee.dice or (melee.specials[0].die,)
    damage = melee.damage if melee.dice else melee.specials[0].damage
    return die(melee.quality) + plus(dice), die(damage)


def _weapon(weapon: Weapon) -> Cell:
    count = f"{weapon.count}×{NO_BREAK}" if weapon.count > 1 else ""
    return plain(f"{count}{weapon.label}{NO_BREAK}{dice_in_words(weapon)}")
