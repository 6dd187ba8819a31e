"""A player's own file of overrides, laid over any import so that they survive the next one."""

from collections.abc import Sequence

from converter.common.diagnostics import Diagnostic, InputError, error, reporting, warning
from converter.common.names import did_you_mean, fold, name_key
from converter.readers.armylist.choices import has_equals, read_override
from converter.resolve.names import subject, target_in, weapon_target, with_exact_target
from converter.resolve.passes import with_settings
from converter.syntax.fields import (
    OVERRIDING,
    SETTINGS,
    read_field,
    read_overrides,
    read_setting,
    read_settings,
    split,
)
from converter.syntax.keys import Key
from converter.syntax.parser import branches, parse, stretch, tokens
from converter.syntax.phrases import without_full_stop
from converter.syntax.source import Source, decode
from converter.syntax.text import Fragment, fragments, split_lines, unquote
from converter.wh40k import Force, Override, Reading, Unit

_EVERYONE = ("all", "all units", "every unit", "everyone")
_EXAMPLE = "write it like: Tactical Squad: quality = veteran"
_MOST_HINTS = 40


def apply_overrides(reading: Reading, source: Source) -> Reading:
    """A line is `NAME: key = value, ...`, for a unit, a callsign, a weapon, a figure or `All`."""
    forces, problems = list(reading.forces), list[Diagnostic]()
    for line in fragments(split_lines(decode(source)), source.name):
        with reporting(problems):
            if any(each.isalnum() for each in line.text):
                forces = _apply_line(forces, line, problems)
    return reading.but(forces=tuple(forces), diagnostics=(*reading.diagnostics, *problems))


def _apply_line(forces: list[Force], line: Fragment, problems: list[Diagnostic]) -> list[Force]:
    parts = split(line)
    keyed = read_field(parts)
    if keyed and keyed.key in SETTINGS and keyed.target is None:
        if keyed.key in OVERRIDING:
            return [_for_all(each, read_overrides(keyed)) for each in forces]
        return [with_settings(each, [read_setting(keyed)]) for each in forces]
    if parts.value is None or not parts.value.text:
        raise InputError(error("syntax", "this line sets nothing", line.span, _EXAMPLE))
    prefixed = keyed.target if keyed and keyed.key is Key.OVERRIDE else None
    place = prefixed or parts.head
    name, overrides = unquote(place.text), _settings(parts.value)
    if fold(place.text) in _EVERYONE:
        return [_for_all(each, overrides) for each in forces]
    # `Override NAME:` means a weapon or a figure, as in a datasheet, if there is one.
    targets = [_target(each, name) for each in forces]
    if not (prefixed and any(targets)) and any(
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


def _settings(text: Fragment) -> list[Override]:
    text = without_full_stop(text)
    overrides = []
    for node in branches(parse("army_list", "choices", text), "words"):
        part = stretch(text, tokens(node)[0], tokens(node)[-1])
        overrides += [read_override(part)] if has_equals(part) else read_settings(part, None)
    return overrides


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
    """The force's own name for the weapon or the figure, if it has one."""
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
