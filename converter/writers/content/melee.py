"""Answers a card's fourth question: what does the unit roll in close combat?"""

import math
from collections.abc import Iterator
from itertools import groupby

from converter.engine.attrition import melee_track
from converter.rules.game import GameRules
from converter.stargrunt import Die, Kind, Melee, Unit
from converter.writers.content.tables import (
    LEAD,
    NO_BREAK,
    Cell,
    Row,
    Table,
    WorkingKey,
    details,
    dice,
    die,
    joined,
    ladder,
    plain,
    quiet,
    rolls_table,
    row,
    source,
    strong,
    title,
)
from converter.writers.content.weapons import (
    armour_limit,
    armour_piercing,
    counted_name,
    is_ranged,
    rules_to_name,
)

# A longer ladder is cut down to a few rungs, and says how to count between them.
_MOST_RUNGS, _MOST_WHEN_BRIEF, _FEW_RUNGS = 14, 10, 7


def melee_table(unit: Unit, rules: GameRules, brief: bool) -> Table:
    melee, rows = unit.melee, []
    if melee:
        rungs = _ladder(unit, rules, _MOST_WHEN_BRIEF if brief else _MOST_RUNGS)
        rows = [*_rolls(unit, melee), *rungs, *_remarks(unit, melee)]
    return rolls_table("melee", rows, 26)


def main_roll(unit: Unit, melee: Melee) -> tuple[Cell, Cell]:
    """Draw the dice that most of the unit rolls, and the damage of their hits."""
    _, roll, damage, _ = next(_blows(unit, melee))
    return dice(roll), damage


_Blow = tuple[str, list[tuple[Die, WorkingKey | None]], Cell, int | None]


def _blows(unit: Unit, melee: Melee) -> Iterator[_Blow]:
    """Yield the name, dice, damage and AP of each kind of blow. The first has the quality die."""
    quality: list[tuple[Die, WorkingKey | None]] = [(melee.quality, source(unit, "melee_quality"))]
    value = source(unit, "melee_dice")
    if melee.dice or not melee.specials:
        roll = [*quality, *((each, value) for each in melee.dice)]
        yield "", roll, die(melee.damage, source(unit, "damage")), melee.ap
        quality = []
    kinds = groupby(melee.specials, key=lambda each: (each.name, each.damage, each.ap))
    for (name, damage, ap), alike in kinds:
        owned = [(each, each if unit.kind is Kind.SQUAD else unit) for each in alike]
        own = (
            (each.die, source(owner, "melee_dice"))
            for each, owner in owned
            for _ in range(each.count)
        )
        yield name, [*quality, *own], die(damage, source(owned[0][1], "damage")), ap
        quality = []


def _rolls(unit: Unit, melee: Melee) -> Iterator[Row]:
    own_names = (unit.name, unit.model or "", *(figure.name for figure in unit.roster))
    for number, (name, roll, damage, ap) in enumerate(_blows(unit, melee)):
        hits = quiet(f"damage{NO_BREAK}") + damage
        if number:
            label = joined([strong(f"+ {name}"), quiet(armour_piercing(ap))])
            yield row(label, dice(roll), hits)
        else:
            weapon = "" if any(name in each for each in own_names) else name
            label = joined([title("Close combat"), details([weapon, armour_piercing(ap)])], "\n")
            yield row(label, dice(roll), hits, kind=LEAD)


def _ladder(unit: Unit, rules: GameRules, most: int) -> Iterator[Row]:
    """Yield the row that gives the melee dice as figures fall."""
    steps = melee_track(unit, rules)
    if len(steps) < 2:
        return
    skip = math.ceil(len(steps) / _FEW_RUNGS) if len(steps) > most else 1
    traced = source(unit, "melee_dice")._replace(overridden=False)
    rungs = (
        (step.fewest, step.most, dice([(each, traced) for each in step.dice], first=0))
        for step in steps[::skip]
    )
    label = "Others left" if any(each.special_melee for each in unit.roster) else "Figures left"
    (cell,) = ladder(label, rungs).cells
    if skip > 1:
        ranks = (each for each in unit.roster if not each.special_melee)
        points = max(ranks, key=lambda each: each.count).melee_value
        cell += quiet(f"{NO_BREAK} Between these, count {points:g} a figure.")
    yield row(cell)


def _remarks(unit: Unit, melee: Melee) -> Iterator[Row]:
    strikes = joined(
        (
            plain(counted_name(strike.count, strike.name) + NO_BREAK)
            + die(strike.impact, source(strike, "impact_vs_armour"))
            + plain(NO_BREAK + limit if (limit := armour_limit(strike.harms_armour)) else "")
            for strike in melee.against_vehicles
        ),
        ", ",
    )
    blades = ((each.label, rules_to_name(each)) for each in unit.weapons if not is_ranged(each))
    remarks = [plain(f"{label}: {', '.join(rules)}") for label, rules in blades if rules]
    # This comes last, or the blades' rules would seem to hold only against vehicles.
    remarks += [joined([quiet("On vehicles:"), strikes])] if strikes else []
    if remarks:
        yield row(joined(dict.fromkeys(remarks), ". "))
