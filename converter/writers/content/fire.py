"""What a squad rolls when it fires, at full strength and as its figures fall."""

import math
from collections import Counter
from collections.abc import Iterable

from converter.engine.attrition import firepower_track
from converter.engine.salvos import Salvo, squad_volley
from converter.rules.game import GameRules
from converter.stargrunt import Category, Die, Unit, Weapon
from converter.writers.content.sources import source
from converter.writers.content.tables import (
    NO_BREAK,
    Cell,
    Row,
    Table,
    die,
    head,
    joined,
    plain,
    quiet,
    row,
    strong,
)

ROLL_WIDTHS = (53, 32, 15)
_MOST_DRAWN = 3


def volley_table(unit: Unit, rules: GameRules) -> Table:
    near = squad_volley(unit, rules, close=True)
    far = squad_volley(unit, rules, close=False)
    band = f'{unit.quality.die.value}"'
    rows = []
    if near and far and (near.dice, near.impact) == (far.dice, far.impact):
        rows.append(_volley_row("Volley", near, unit, ""))
    elif near:
        rows.append(_volley_row(f"Up to {band}", near, unit, ""))
        rows += [_volley_row(f"Beyond {band}", far, unit, "far_")] if far else []
    rows += _falling_rows(unit, rules) if rows else []
    title = "Squad fire" if unit.figures > 1 else "Fire"
    return Table("volley", head(title, "Roll together", "Impact"), tuple(rows), ROLL_WIDTHS)


def volley_dice(unit: Unit, salvo: Salvo, prefix: str = "") -> Cell:
    """Quality, the small arms' die and the support weapons' dice."""
    quality, *support = salvo.dice
    cells = [die(quality, source(unit, "quality"))]
    if salvo.weapons[0].category is Category.SMALL_ARM and support:
        cells.append(die(support.pop(0), source(unit, f"{prefix}firepower_die")))
    if len(cells) + len(support) <= _MOST_DRAWN:
        return joined([*cells, *map(die, support)], "+")
    many = [times(count) + die(each) for each, count in Counter(support).items()]
    return joined([*cells, *many], " + ")


def times(count: int) -> Cell:
    return strong(f"{count}×") if count > 1 else ()


def _volley_row(label: str, salvo: Salvo, unit: Unit, prefix: str) -> Row:
    categories = {weapon.category for weapon in salvo.weapons}
    parts = ["quality"] + ["small arms"] * (Category.SMALL_ARM in categories)
    parts += ["support"] * (Category.SUPPORT in categories)
    impact = die(salvo.impact, source(unit, f"{prefix}impact"))
    name = joined([strong(label), quiet(", ".join(parts))])
    return row(name, volley_dice(unit, salvo, prefix), impact)


def _falling_rows(unit: Unit, rules: GameRules) -> list[Row]:
    """The small arms' die by the figures that are left."""
    firing: Counter[float] = Counter()
    for weapon in _small_arms(unit):
        firing[weapon.firepower or 0] += weapon.firing
    if firing.total() <= 1:
        return []
    if len(firing) == 1 or {"firepower", "firepower_die"} & unit.overridden:
        track = firepower_track(unit, rules, close=True)
        left = ((n, step.die) for step in track for n in range(step.fewest, step.most + 1))
        return [_track("Small arms, by figures firing", left)]
    # Where small arms differ, a head count cannot give the die.
    points = range(1, math.ceil(unit.firepower) + 1)
    return [
        _track("Small arms, by summed firepower", ((n, rules.firepower_die(n)) for n in points))
    ]


def _small_arms(unit: Unit) -> Iterable[Weapon]:
    """One mode of each that is fired: the one that counts in the squad's sum."""
    fired = (each for each in unit.weapons if each.category is Category.SMALL_ARM and each.firing)
    return {each.name: each for each in sorted(fired, key=lambda w: w.firepower or 0)}.values()


def _track(label: str, dice: Iterable[tuple[int, Die | None]]) -> Row:
    """Each die, from the largest down, after the numbers that give it."""
    numbers: dict[Die, list[int]] = {}
    for number, each in sorted(dice):
        if each:
            numbers.setdefault(each, []).append(number)
    cell = plain(f"{label}:")
    for index, each in enumerate(sorted(numbers, reverse=True)):
        gap = f"{NO_BREAK}{NO_BREAK}·{NO_BREAK} " if index else " "
        cell += strong(f"{gap}{_span(numbers[each])}{NO_BREAK}") + die(each)
    return row(cell)


def _span(numbers: list[int]) -> str:
    return f"{numbers[0]}–{numbers[-1]}" if len(numbers) > 1 else str(numbers[0])
