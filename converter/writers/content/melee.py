"""Show the dice of close combat."""

from collections import Counter
from itertools import groupby

from converter.stargrunt import Die, Kind, Melee, Unit
from converter.writers.content.fire import ROLL_WIDTHS, TERSE_ROLL_WIDTHS, times
from converter.writers.content.tables import (
    NO_BREAK,
    Cell,
    Row,
    Source,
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
from converter.writers.content.weapons import armour_limit, counted_name, is_ranged


def melee_table(unit: Unit, wording: Wording) -> Table:
    terse = wording is Wording.TERSE
    rows = [*_rolls(unit, unit.melee, terse), *_remarks(unit, unit.melee)] if unit.melee else []
    if terse:
        return Table("melee", (), tuple(rows), TERSE_ROLL_WIDTHS)
    return Table("melee", head("Close combat", "Roll together", "Damage"), tuple(rows), ROLL_WIDTHS)


def _rolls(unit: Unit, melee: Melee, terse: bool) -> list[Row]:
    quality = die(melee.quality, source(unit, "melee_quality"))
    value = source(unit, "melee_dice")
    word = quiet("damage ") if terse else ()
    rows = []
    if melee.dice or not melee.specials:
        name = strong("Squad" if unit.kind is Kind.SQUAD else "Melee")
        label = joined([name, quiet(f"quality + melee value {melee.value:g}", value)])
        damage = word + die(melee.damage, source(unit, "damage"))
        rows.append(
            row(
                _with_ap(strong("Melee") if terse else label, melee.ap),
                quality + plus(melee.dice, value),
                damage,
            )
        )
    for (weapon, special_damage, ap), specials in groupby(
        melee.specials, key=lambda each: (each.name, each.damage, each.ap)
    ):
        # The quality die is rolled once, so it stands in the first row only.
        own = joined((times(each.count) + die(each.die, value) for each in specials), "+")
        dice = plain("+ ") + own if rows else joined([quality, own], "+")
        name = _with_ap(strong("Melee" if terse and not rows else weapon), ap)
        rows.append(row(name, dice, word + die(special_damage, source(unit, "damage"))))
    return rows


def _with_ap(label: Cell, ap: int | None) -> Cell:
    return joined([label, quiet(f"AP{NO_BREAK}{ap}" if ap else "")])


def plus(dice: tuple[Die, ...], value: Source | None = None) -> Cell:
    """A mob's many dice are counted, not drawn one by one."""
    cell: Cell = ()
    for each, count in Counter(dice).items():
        cell += plain(" + " if len(dice) > 2 else "+") + times(count) + die(each, value)
    return cell


def _remarks(unit: Unit, melee: Melee) -> list[Row]:
    strikes = joined(
        (
            joined(
                [
                    plain(counted_name(strike.count, strike.name) + NO_BREAK) + die(strike.impact),
                    quiet(armour_limit(strike.harms_armour)),
                ]
            )
            for strike in melee.against_vehicles
        ),
        ", ",
    )
    on_vehicles = joined([strong("On vehicles:"), strikes]) if strikes else ()
    remarks = joined([_carried(unit, melee), on_vehicles], ". ")
    return [row(remarks)] if remarks else []


def _carried(unit: Unit, melee: Melee) -> Cell:
    """Name the close combat weapons, but for those whose own row says all there is to say."""
    shown = {(each.name, each.count if unit.kind is Kind.SQUAD else 1) for each in melee.specials}
    names = []
    for weapon in unit.weapons:
        rules = [each.name for each in weapon.rules if each.text != "" and not each.counted]
        if not is_ranged(weapon) and (rules or (weapon.name, weapon.count) not in shown):
            name = counted_name(weapon.count, weapon.label)
            name += f" ({', '.join(rules)})" if rules else ""
            names.append(quiet(name, source(weapon, "impact")))
    return joined(names, ", ")
