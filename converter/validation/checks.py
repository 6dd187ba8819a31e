"""The validation pass: a plain list of checks on each unit, and another on each army."""

from collections.abc import Callable, Iterator

from converter.common.diagnostics import Diagnostic
from converter.rules.game import GameRules
from converter.stargrunt import Force, Unit
from converter.validation import armies, playable, surprises

UNIT_CHECKS: tuple[Callable[[Unit, GameRules], Iterator[Diagnostic]], ...] = (
    playable.too_many_weapons,
    playable.crew_missing,
    playable.armour_above_size,
    surprises.cannot_hurt,
    surprises.impossible_test,
    surprises.squad_too_big,
    surprises.firepower_wasted,
    surprises.steps_lost,
)
ARMY_CHECKS: tuple[Callable[[Force], Iterator[Diagnostic]], ...] = (
    armies.no_commander,
    armies.transport_overloaded,
    armies.duplicate_callsign,
)


def validate(force: Force, rules: GameRules) -> tuple[Force, tuple[Diagnostic, ...]]:
    """The force with each unit's findings added to it, and the findings about the whole."""
    units = tuple(_checked(unit, rules) for unit in force.units)
    checks = ARMY_CHECKS if force.kind == "army" else ()
    return force.but(units=units), tuple(each for check in checks for each in check(force))


def _checked(unit: Unit, rules: GameRules) -> Unit:
    found = [each.but(unit=unit.name) for check in UNIT_CHECKS for each in check(unit, rules)]
    return unit.but(diagnostics=(*unit.diagnostics, *found)) if found else unit
