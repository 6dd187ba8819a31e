"""The dice of close combat."""

from converter.stargrunt import Kind, Melee, Unit
from converter.writers.content.fire import ROLL_WIDTHS, times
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
from converter.writers.content.weapons import counted_name, is_ranged


def melee_table(unit: Unit) -> Table:
    rows = _rows(unit, unit.melee) if unit.melee else []
    return Table("melee", head("Close combat", "Roll together", "Damage"), tuple(rows), ROLL_WIDTHS)


def _rows(unit: Unit, melee: Melee) -> list[Row]:
    quality = die(melee.quality, source(unit, "melee_quality"))
    damage = source(unit, "damage")
    value = source(unit, "melee_dice")
    rows = []
    if melee.dice or not melee.specials:
        name = strong("Squad" if unit.kind is Kind.SQUAD else "Quality and melee")
        dice = joined([quality, *(die(each, value) for each in melee.dice)], "+")
        label = joined([name, quiet(f"melee value {melee.value:g}", value)])
        rows.append(row(label, dice, die(melee.damage, damage)))
    for special in melee.specials:
        # The quality die is rolled once, so it stands in the first row only.
        own = joined([times(special.count), die(special.die, value)], "")
        dice = joined([quiet("and") if rows else quality, own], " " if rows else "+")
        rows.append(row(strong(special.name), dice, die(special.damage, damage)))
    strikes = joined(
        (
            plain(counted_name(strike.count, strike.name) + NO_BREAK) + die(strike.impact)
            for strike in melee.against_vehicles
        ),
        ", ",
    )
    on_vehicles = joined([strong("On vehicles:"), strikes]) if strikes else ()
    if remarks := joined([_carried(unit), on_vehicles], ". "):
        rows.append(row(remarks))
    return rows


def _carried(unit: Unit) -> Cell:
    names = []
    for weapon in unit.weapons:
        if not is_ranged(weapon):
            rules = ", ".join(each.name for each in weapon.rules if each.text != "")
            name = counted_name(weapon.count, weapon.label)
            name += f" ({rules})" if rules and rules.lower() != weapon.name.lower() else ""
            names.append(quiet(name, source(weapon, "impact")))
    return joined(names, ", ")
