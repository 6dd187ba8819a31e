"""Show what a squad rolls when it fires, at full strength and as its figures fall."""

import math
from collections import Counter
from collections.abc import Iterable

from converter.engine.attrition import firepower_track
from converter.engine.ranges import band_length
from converter.engine.salvos import Salvo, small_arms_dice, squad_volley
from converter.rules.game import GameRules
from converter.stargrunt import Category, Die, Unit
from converter.writers.content.tables import (
    NO_BREAK,
    Cell,
    Row,
    Table,
    Wording,
    die,
    head,
    joined,
    plain,
    quiet,
    row,
    source,
    strong,
)

ROLL_WIDTHS = (53, 32, 15)
TERSE_ROLL_WIDTHS = (34, 39, 27)
_MOST_DRAWN = 3
_MAIN_SHARE = 0.75


def volley_table(unit: Unit, rules: GameRules, wording: Wording) -> Table:
    near = squad_volley(unit, rules, close=True)
    far = squad_volley(unit, rules, close=False)
    band = f'{band_length(unit.quality, rules)}"'
    terse = wording is Wording.TERSE
    rows = []
    if near and far and _rolled(near) == _rolled(far):
        rows.append(_volley_row("Volley", near, unit, "", terse))
    elif near:
        rows.append(_volley_row(f"Volley to {band}", near, unit, "", terse))
        rows += [_volley_row(f"Beyond {band}", far, unit, "far_", terse)] if far else []
    rows += _falling_rows(unit, near, rules, terse) if near else []
    if terse:
        return Table("volley", (), tuple(rows), TERSE_ROLL_WIDTHS)
    title = "Squad fire" if unit.figures > 1 else "Fire"
    return Table("volley", head(title, "Roll together", "Impact"), tuple(rows), ROLL_WIDTHS)


def _rolled(salvo: Salvo) -> tuple[object, ...]:
    return salvo.dice, salvo.impact, salvo.ap


def volley_dice(unit: Unit, salvo: Salvo, prefix: str = "") -> Cell:
    """Show the quality die, the small arms' die and the support weapons' dice."""
    quality, *support = salvo.dice
    cells = [die(quality, source(unit, "quality"))]
    guns = sum(
        each.firing * (1 + len(each.further_dice) + len(each.blast_dice))
        for each in salvo.weapons
        if each.category is Category.SUPPORT
    )
    # Several dice of the small arms are counted with the rest, to keep to one line.
    if salvo.weapons[0].category is Category.SMALL_ARM and 0 < len(support) <= guns + 1:
        cells.append(die(support.pop(0), source(unit, f"{prefix}firepower_die")))
    if len(cells) + len(support) <= _MOST_DRAWN:
        return joined([*cells, *map(die, support)], "+")
    many = [times(count) + die(each) for each, count in Counter(support).items()]
    return joined([*cells, *many], " + ")


def times(count: int) -> Cell:
    return strong(f"{count}×") if count > 1 else ()


def _volley_row(label: str, salvo: Salvo, unit: Unit, prefix: str, terse: bool) -> Row:
    categories = {weapon.category for weapon in salvo.weapons}
    parts = ["quality"] + ["small arms"] * (Category.SMALL_ARM in categories)
    parts += ["support"] * (Category.SUPPORT in categories)
    if _leaves_some_out(salvo, unit, close=not prefix):
        parts = ["quality", f"{salvo.label} only"]
    impact = die(salvo.impact, source(unit, f"{prefix}impact"))
    if ap := salvo.ap:
        label += f", AP{NO_BREAK}{ap}"
    if terse:
        return row(strong(label), volley_dice(unit, salvo, prefix), quiet("impact ") + impact)
    name = joined([strong(label), quiet(" + ".join(parts))])
    return row(name, volley_dice(unit, salvo, prefix), impact)


def _leaves_some_out(volley: Salvo, unit: Unit, close: bool) -> bool:
    """Tell whether the squad does better without the fire of some who are in range."""
    in_range = {
        (weapon.name, weapon.bearers): weapon.firing
        for weapon in unit.weapons
        if weapon.category in (Category.SMALL_ARM, Category.SUPPORT)
        and not (weapon.one_shot or weapon.psychic)
        and (close or not weapon.close_only)
    }
    return sum(weapon.firing for weapon in volley.weapons) < sum(in_range.values())


def _falling_rows(unit: Unit, volley: Salvo, rules: GameRules, terse: bool) -> list[Row]:
    """Show the small arms' die by the figures that are left."""
    fired = [each for each in volley.weapons if each.category is Category.SMALL_ARM]
    firers = sum(weapon.firing for weapon in fired)
    if firers <= 1:
        return []
    if len(small_arms_dice(unit, rules, close=True)) > 1:
        rule = f"Each 12 FP a d12, and one die for the rest; {rules.firepower_dice} dice at most."
        return [row(quiet(rule))]
    by_figures = "Figures" if terse else "Small arms die by figures firing"
    if {"firepower", "firepower_die"} & unit.overridden:
        track = firepower_track(unit, rules, close=True)
        dice = ((n, step.die) for step in track for n in range(step.fewest, step.most + 1))
        return [_track(by_figures, dice)]
    if len({weapon.firepower for weapon in fired}) == 1:
        each = fired[0].firepower or 0
        return [
            _track(by_figures, ((n, rules.firepower_die(n * each)) for n in range(1, firers + 1)))
        ]
    # Where small arms differ, a head count gives the die for one kind only.
    main = max(fired, key=lambda weapon: weapon.firing)
    if main.firing >= _MAIN_SHARE * firers:
        each = main.firepower or 0
        left = ((n, rules.firepower_die(n * each)) for n in range(1, main.firing + 1))
        return [_track(main.name if terse else f"{main.name} die by figures firing", left)]
    label = "Total FP" if terse else "Small arms die by total firepower"
    points = range(1, math.ceil(sum((each.firepower or 0) * each.firing for each in fired)) + 1)
    return [_track(label, ((n, rules.firepower_die(n)) for n in points))]


def _track(label: str, dice: Iterable[tuple[int, Die | None]]) -> Row:
    """Show each die, from the largest down, after the numbers that give it."""
    numbers: dict[Die, list[int]] = {}
    for number, each in sorted(dice):
        if each:
            numbers.setdefault(each, []).append(number)
    cell = quiet(label)
    for each in sorted(numbers, reverse=True):
        cell += plain(f"{NO_BREAK * 2} {_span(numbers[each])}:") + die(each)
    return row(cell)


def _span(numbers: list[int]) -> str:
    return f"{numbers[0]}–{numbers[-1]}" if len(numbers) > 1 else str(numbers[0])
