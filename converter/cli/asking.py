"""Turn the options of `odds` and `roll` into a plan."""

from collections.abc import Callable, Sequence
from typing import Any

import click

from converter import Conversion, convert, read_bytes
from converter.analysis.actions.names import Action, Event
from converter.analysis.actions.plan import Plan, Request, UnclearRequestError
from converter.analysis.actions.planner import plan, units_needed
from converter.api.selecting import matching
from converter.cli.options import Loader
from converter.cli.report import finish, report, say
from converter.common.diagnostics import Diagnostic, InputError, error, errors_in
from converter.common.names import some_of
from converter.common.terminal import printable
from converter.engine.aircraft import Flight
from converter.engine.deployment import Ground
from converter.engine.morale import Confidence
from converter.engine.opposed import Success
from converter.engine.ranges import Cover
from converter.engine.vehicle_fire import Facing
from converter.stargrunt import Force, Motivation, Quality, Unit

_WORDS: dict[str, Callable[[Any], object]] = {
    "action": Action,
    "cover": Cover,
    "facing": Facing,
    "flight": Flight,
    "ground": Ground,
    "quality": Quality,
    "target_quality": Quality,
    "motivation": Motivation,
    "confidence": lambda word: Confidence[word.upper()],
    "target_confidence": lambda word: Confidence[word.upper()],
    "success": lambda word: Success[word.upper()],
    "events": lambda words: tuple(map(Event, words)),
}


def ask(loader: Loader, options: dict[str, Any]) -> tuple[Plan, list[Diagnostic]]:
    """Return the plan, and the problems that bear on it, which have been reported."""
    inputs, names = options.pop("inputs"), (options.pop("unit"), options.pop("target"))
    values: dict[str, Any] = {
        name: _WORDS[name](value) if name in _WORDS else value
        for name, value in options.items()
        if value is not None
    }
    try:
        if inputs:
            (conversion,) = loader.load_game(inputs)
            rules = conversion.rules
            units, problems = _from_inputs(conversion, names, units_needed(values["action"]))
        else:
            rules = loader.rules
            units, problems = _from_lines(loader, names)
        report(problems)
        return plan(Request(unit=units[0], target=units[1], **values), rules.game), problems
    except UnclearRequestError as failure:
        hint = failure.diagnostic.hint
        raise click.UsageError(printable(f"{failure}; {hint}" if hint else str(failure))) from None


def _usable(conversion: Conversion) -> list[Force]:
    forces = [force for force in conversion.forces if force.units]
    if not forces:
        nothing = error("no-units", "there is no unit here, only weapons")
        problems = errors_in(conversion.diagnostics) or [nothing]
        report(problems)
        finish(problems)
    return forces


def _from_inputs(
    conversion: Conversion, names: Sequence[str | None], needed: int
) -> tuple[list[Unit | None], list[Diagnostic]]:
    """Look for the unit from the first input on, and for the target from the last back."""
    forces = _usable(conversion)
    # An input that failed may be why a name is not found, so its errors come first.
    failures = [each for each in errors_in(conversion.diagnostics) if not each.unit]
    sides = (("--unit", forces), ("--target", forces[::-1]))
    try:
        units = [
            _pick(order, name, option) if name or place < needed else None
            for place, (name, (option, order)) in enumerate(zip(names, sides, strict=True))
        ]
    except InputError:
        report(failures)
        raise
    own = [each for unit in units if unit for each in unit.diagnostics]
    shared = [each for each in conversion.diagnostics if each.code == "shared-rules"]
    return units, list(dict.fromkeys(failures + shared + own))


def _pick(forces: Sequence[Force], name: str | None, option: str) -> Unit:
    if name is None:
        if len(forces[0].units) == 1:
            return forces[0].units[0]
        raise UnclearRequestError(f"say which unit with {option}", _listed(forces[0].units))
    found = matching([unit for force in forces for unit in force.units], name)
    home = next(force for force in forces if any(unit is found[0] for unit in force.units))
    found = [unit for unit in found if any(unit is each for each in home.units)]
    if len({unit.name for unit in found}) > 1:
        message = f"{name} could be several units"
        raise InputError(error("ambiguous-unit", message, hint=_listed(found)))
    if found[0].id and len({(unit.roster, unit.weapons) for unit in found}) > 1:
        say(
            f"{name} is {found[0].id} here; {', '.join(u.id for u in found[1:])} can be named by ID"
        )
    return found[0]


def _listed(units: Sequence[Unit]) -> str:
    return f"there are {some_of(unit.title for unit in units)}"


def _from_lines(
    loader: Loader, names: Sequence[str | None]
) -> tuple[list[Unit | None], list[Diagnostic]]:
    """Read each name as a line of an army list that draws on the bundled codexes."""
    if loader.edition or loader.search or loader.overrides:
        raise UnclearRequestError("--edition, --search and --overrides need an INPUT")
    units: list[Unit | None] = []
    problems: list[Diagnostic] = []
    for name, option in zip(names, ("--unit", "--target"), strict=True):
        if name is None:
            units.append(None)
            continue
        text = f"{name}\nArmy: {option}\n".encode(errors="replace")
        conversion = convert(read_bytes(text, option), loader.rules)
        units.append(_usable(conversion)[0].units[0])
        problems += conversion.diagnostics
    return units, problems
