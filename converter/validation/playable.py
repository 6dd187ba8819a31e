"""Errors: what makes a unit impossible to play."""

from collections.abc import Iterator

from converter.common.diagnostics import Diagnostic, error
from converter.common.names import counted
from converter.rules.game import GameRules
from converter.stargrunt import Unit


def too_many_weapons(unit: Unit, _: GameRules) -> Iterator[Diagnostic]:
    if unit.vehicle:
        return
    carried = {weapon.name: weapon.count for weapon in unit.weapons if weapon.count > unit.figures}
    for name, count in carried.items():
        message = f"it has {count} of {name}, but only {counted(unit.figures, 'figure')}"
        yield error("too-many-weapons", message, unit.span, "take fewer of them, or add figures")
    fired = sum({(each.name, each.bearers): each.firing for each in unit.weapons}.values())
    if fired > unit.figures and not carried:
        message = f"it fires {fired} weapons, but has only {counted(unit.figures, 'figure')}"
        yield error("too-many-weapons", message, unit.span, "take fewer weapons, or add figures")


def crew_missing(unit: Unit, _: GameRules) -> Iterator[Diagnostic]:
    if unit.vehicle:
        return
    served = {(each.name, each.bearers): each for each in unit.weapons if each.crew > 1}
    needed = sum(weapon.crew * weapon.firing for weapon in served.values())
    if needed > unit.figures:
        names = list(dict.fromkeys(name for name, _ in served))
        message = f"it needs {needed} figures to crew {' and '.join(names)}, and has {unit.figures}"
        hint = f"add figures, or let one fire it alone with the override {names[0]}: crew = 1"
        yield error("crew-missing", message, unit.span, hint)


def armour_above_size(unit: Unit, _: GameRules) -> Iterator[Diagnostic]:
    if unit.vehicle and (best := unit.vehicle.armour_class.best) > unit.vehicle.size:
        message = f"armour class {best} is above its size, {unit.vehicle.size}"
        hint = f"set size = {best}, or a lower armour class"
        yield error("armour-above-size", message, unit.span, hint)
