"""Show the row of big values at the top of a card."""

from typing import NamedTuple

from converter.engine.aircraft import is_aircraft
from converter.stargrunt import Figure, Mobility, Unit, Vehicle
from converter.writers.content.tables import NO_BREAK, Cell, die, source, strong


class Stat(NamedTuple):
    label: str
    value: Cell
    caption: str = ""
    """It stands in for the label where there is no room for both."""


def stats_of(unit: Unit) -> tuple[Stat, ...]:
    return (
        Stat("Quality", die(unit.quality.die, source(unit, "quality")), unit.quality.title()),
        Stat("Leadership", strong(str(unit.leadership), source(unit, "leadership"))),
        _size(unit, unit.vehicle) if unit.vehicle else _armour(unit),
        Stat("Move", move_of(unit), _move_caption(unit)),
        Stat("Motivation", strong(unit.motivation.title(), source(unit, "motivation"))),
    )


def move_of(unit: Unit) -> Cell:
    traced = source(unit, "move")
    if not unit.move:
        return strong("–", traced)
    if is_aircraft(unit) and not traced.overridden:
        return strong("Any", traced)
    if unit.move_die is None:
        return strong(f'{unit.move}"', traced)
    return strong(f'{unit.move}"{NO_BREAK}', traced._replace(overridden=False)) + die(
        unit.move_die, traced
    )


def armour_of(wearer: Unit | Figure) -> Cell:
    """Show the die, and what multiplies its roll against fire."""
    cell = die(wearer.armour, source(wearer, "armour"))
    if wearer.save.multiplier > 1:
        cell += strong(f"×{wearer.save.multiplier}", source(wearer, "armour_multiplier"))
    return cell


def _armour(unit: Unit) -> Stat:
    caption = f"{unit.power_armour.title()} PA" if unit.power_armour else ""
    return Stat("Armour", armour_of(unit), caption)


def _size(unit: Unit, vehicle: Vehicle) -> Stat:
    return Stat("Size", strong(str(vehicle.size), source(unit, "size")))


def _move_caption(unit: Unit) -> str:
    if unit.vehicle is None:
        return ""
    mobility = unit.vehicle.mobility
    return "Immobile" if mobility is Mobility.NONE else mobility.title()
