"""Show a vehicle's armour by facing, and what its crew can do."""

from collections.abc import Iterator

from converter.common.names import counted
from converter.engine.crew import crew_line
from converter.engine.vehicle_fire import Facing, armour_roll
from converter.rules.game import GameRules
from converter.stargrunt import Unit, Vehicle
from converter.writers.content.tables import (
    NO_BREAK,
    Cell,
    Table,
    Wording,
    die,
    head,
    joined,
    plain,
    prose,
    quiet,
    row,
    source,
    strong,
)
from converter.writers.content.weapons import is_ranged

_WIDTHS = (34, 22, 22, 22)


def armour_table(unit: Unit, vehicle: Vehicle, rules: GameRules) -> Table:
    facings = (vehicle.armour_class.front, vehicle.armour_class.side, vehicle.armour_class.rear)
    traced = source(unit, "armour_class")
    values = [
        quiet(f" (AV{NO_BREAK}{av})" if (av := each.armour_value(vehicle)) else "")
        for each in Facing
    ]
    classes = row(
        strong("Class"),
        *(strong(str(each), traced) + av for each, av in zip(facings, values, strict=True)),
    )
    dice = (die(armour_roll(each, rules.vehicles, vehicle.open_topped)) for each in facings)
    rolls = row(strong("Rolls against a hit"), *dice)
    return Table("armour", head("Armour", "Front", "Side", "Rear"), (classes, rolls), _WIDTHS)


def crew_table(unit: Unit, vehicle: Vehicle, rules: GameRules, wording: Wording) -> Table:
    lines = [joined([strong("Each activation:"), plain(f"{crew_line(unit, rules)}.")])]
    if vehicle.capacity:
        figures = plain(f"{counted(vehicle.capacity, 'figure')}.", source(unit, "capacity"))
        lines[0] = joined([lines[0], strong("Capacity:"), figures])
    if wording is Wording.TERSE:
        return prose("crew", "", lines)
    lines += [] if vehicle.creature else [joined(_actions(unit, vehicle, rules))]
    if any(map(is_ranged, unit.all_weapons)) and wording is Wording.FULL:
        shot = plain("roll quality and one weapon's firepower die. Each weapon fires once.")
        lines.append(joined([strong("A shot:"), shot]))
    return prose("crew", "Actions" if vehicle.creature else f"Crew of {vehicle.crew}", lines)


def _actions(unit: Unit, vehicle: Vehicle, rules: GameRules) -> Iterator[Cell]:
    yield strong("Commander:" if vehicle.crew > 1 else "Pilot:")
    yield plain(f"{rules.command.actions} actions.")
    if vehicle.driver:
        yield strong("Driver:", source(unit, "driver"))
        yield plain(f"+1 move, {rules.vehicles.most_moves} at most.")
    if vehicle.gunners:
        yield strong(f"{counted(vehicle.gunners, 'gunner')}:", source(unit, "gunners"))
        yield plain("+1 fire action each." if vehicle.gunners > 1 else "+1 fire action.")
