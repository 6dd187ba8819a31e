"""A player's file of overrides is laid over any import here, so that they survive the next one."""

from collections.abc import Sequence

from converter.common.diagnostics import Diagnostic, line_number, warning
from converter.common.names import did_you_mean, name_key
from converter.resolve.names import subject, target_in, weapon_target, with_exact_target
from converter.resolve.passes import with_settings
from converter.syntax.text import unquote
from converter.syntax.tree import OverrideFile, OverrideLine
from converter.wh40k import Force, Override, Reading, Unit

_MOST_HINTS = 40


def apply_overrides(reading: Reading, file: OverrideFile) -> Reading:
    forces, problems = (
        [with_settings(each, file.settings) for each in reading.forces],
        list[Diagnostic](),
    )
    for line in file.lines:
        forces = _apply_line(forces, line, problems)
    problems = sorted([*file.diagnostics, *problems], key=line_number)
    return reading.but(forces=tuple(forces), diagnostics=(*reading.diagnostics, *problems))


def _apply_line(forces: list[Force], line: OverrideLine, problems: list[Diagnostic]) -> list[Force]:
    place, overrides = line.subject, line.overrides
    if place is None:
        return [_for_all(each, overrides) for each in forces]
    name = unquote(place.text)
    # `Override NAME:` means a weapon or a figure, as in a datasheet, if there is one.
    targets = [_target(each, name) for each in forces]
    if not (line.is_keyed and any(targets)) and any(
        _is_called(u, name) for f in forces for u in f.units
    ):
        return [_for_units(each, name, overrides) for each in forces]
    if any(targets):
        return [
            _for_all(force, [each.but(target=target) for each in overrides]) if target else force
            for force, target in zip(forces, targets, strict=True)
        ]
    hint = did_you_mean(name, _names(forces)) if len(problems) < _MOST_HINTS else None
    message = f"there is no unit, weapon or figure called '{name}'"
    problems.append(warning("unused-override", message, place.span, hint or "take the line out"))
    return forces


def _for_all(force: Force, overrides: Sequence[Override]) -> Force:
    """The player's word also stands before what any one unit's datasheet says."""
    units = tuple(each.but(overrides=_without(each.overrides, overrides)) for each in force.units)
    return force.but(units=units, overrides=(*_without(force.overrides, overrides), *overrides))


def _for_units(force: Force, name: str, overrides: Sequence[Override]) -> Force:
    def overridden(unit: Unit) -> Unit:
        own = [with_exact_target(each, unit) for each in overrides]
        return unit.but(overrides=(*_without(unit.overrides, own), *own))

    units = (overridden(each) if _is_called(each, name) else each for each in force.units)
    return force.but(units=tuple(units))


def _without(old: Sequence[Override], new: Sequence[Override]) -> tuple[Override, ...]:
    subjects = set(map(subject, new))
    # What the file itself said earlier of one unit is more exact, and stays.
    files = {each.span.file for each in new if each.span}
    return tuple(
        each
        for each in old
        if subject(each) not in subjects or (each.span and each.span.file in files)
    )


def _is_called(unit: Unit, name: str) -> bool:
    key = name_key(name)
    return name == unit.name or (
        bool(key) and key in map(name_key, (unit.name, unit.callsign or ""))
    )


def _target(force: Force, name: str) -> str | None:
    """Give the force's own name for the weapon or the figure, if it has one."""
    weapons = [each.name for each in force.armoury]
    found = (target_in(each, name, exactly=True) for each in force.units)
    return next(filter(None, found), None) or weapon_target(name, weapons)


def _names(forces: Sequence[Force]) -> list[str]:
    units = [unit for force in forces for unit in force.units]
    return [
        *(gear.name for unit in units for gear in unit.held),
        *(group.profile.name for unit in units for group in unit.groups),
        *(each.callsign for each in units if each.callsign),
        *(each.name for each in units),
    ]
