"""The row of big values at the top of a card, and a vehicle's armour below it."""

from typing import NamedTuple

from converter.stargrunt import Mobility, Unit, Vehicle
from converter.writers.content.sources import source
from converter.writers.content.tables import Cell, die, strong


class Stat(NamedTuple):
    label: str
    value: Cell
    caption: str = ""

    @property
    def short(self) -> str:
        """For a card with room for the label or the caption, but not both."""
        return self.label if self.label == "Motivation" else self.caption or self.label


def stats_of(unit: Unit) -> tuple[Stat, ...]:
    return (
        Stat("Quality", die(unit.quality.die, source(unit, "quality")), unit.quality.title()),
        Stat(
            "Leadership",
            strong(str(unit.leadership), source(unit, "leadership")),
            unit.leaders.title() if unit.leaders else "",
        ),
        _size(unit, unit.vehicle) if unit.vehicle else _armour(unit),
        Stat("Move", move_of(unit), _move_caption(unit)),
        Stat(
            "Motivation",
            strong(unit.motivation.title(), source(unit, "motivation")),
            unit.fatigue.title(),
        ),
    )


def move_of(unit: Unit) -> Cell:
    traced = source(unit, "move")
    if not unit.move:
        return strong("–", traced)
    if unit.move_die is None:
        return strong(f'{unit.move}"', traced)
    return strong(f'{unit.move}"', traced._replace(overridden=False)) + die(unit.move_die, traced)


def _armour(unit: Unit) -> Stat:
    caption = f"{unit.power_armour.title()} power" if unit.power_armour else ""
    return Stat("Armour", die(unit.armour, source(unit, "armour")), caption)


def _size(unit: Unit, vehicle: Vehicle) -> Stat:
    caption = "Creature" if vehicle.creature else "Open-topped" if vehicle.open_topped else ""
    return Stat("Size", strong(str(vehicle.size), source(unit, "size")), caption)


def _move_caption(unit: Unit) -> str:
    if unit.encumbered:
        return f'Laden {unit.encumbered_move}" {unit.encumbered_move_die}'
    if unit.vehicle is None:
        return ""
    mobility = unit.vehicle.mobility
    return "Immobile" if mobility is Mobility.NONE else mobility.title()
