"""A roster becomes one army, whatever its detachments, and each selection is accounted for."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath

from converter.common import limits
from converter.common.diagnostics import Diagnostic, InputError, Span, error, note, warning
from converter.resolve.default_wargear import DefaultWargear
from converter.resolve.selections.profiles import (
    ProfileIndex,
    how_to_edit,
    read_gear,
    read_model,
    refuse_other_game,
)
from converter.resolve.selections.units import NOT_A_UNIT, Assembled, assemble
from converter.syntax.labels import is_within, split_count, split_mode, tidy
from converter.syntax.selections import Roster, Selection, profiles_under
from converter.syntax.source import Context
from converter.wh40k import Force, Reading, Unit
from converter.wh40k.editions import edition_of

_UNNAMED = ("", "new roster", "unnamed list", "roster")


def resolve_roster(roster: Roster, context: Context) -> Reading:
    game, tops, span = tidy(roster.game) or None, roster.selections, roster.span
    limits.UNITS.check(len(tops), span)
    profiles = [each for top in tops for each in profiles_under(top)]
    refuse_other_game(game, profiles, span)
    library, defaults = ProfileIndex(profiles), DefaultWargear(context, roster.faction)
    results = []
    units = figures = 0
    for number, top in enumerate(tops, start=1):
        results.append(
            assemble(top, span.file, library, defaults, str(number))
            if top.number > 0
            else Assembled()
        )
        units += len(results[-1].units)
        figures += sum(unit.figures for unit in results[-1].units)
        limits.UNITS.check(units, span)
        limits.ARMY_FIGURES.check(figures, span)
    if not units:
        raise _refusal(results, span)
    for leader, led in roster.leaders:
        _attach(results[leader].units, results[led].units)
    name = tidy(roster.name)
    skipped = [entry for each in results for entry in each.skipped]
    force = Force(
        name=PurePath(span.file).stem if name.lower() in _UNNAMED else name,
        kind="army",
        edition=edition_of(game),
        game_system=game,
        units=tuple(unit for each in results for unit in each.units),
        skipped=tuple(each for each in skipped if each.reason != NOT_A_UNIT),
        span=span,
    )
    diagnostics = [*roster.diagnostics, *(problem for each in results for problem in each.errors)]
    for top, result in zip(tops, results, strict=True):
        diagnostics += _left_out(top, result, library, span)
    if settings := dict.fromkeys(each.name for each in skipped if each.reason == NOT_A_UNIT):
        message = f"these are settings or upgrades, and have no card: {'; '.join(settings)}"
        diagnostics.append(note("not-a-unit", message, span))
    return Reading(forces=(force,), diagnostics=tuple(diagnostics))


def _refusal(results: Sequence[Assembled], span: Span) -> InputError:
    errors = [problem for each in results for problem in each.errors]
    if not errors:
        hint = "add units to it, and save it again"
        return InputError(error("empty-roster", "the roster has no units", span, hint))
    if errors[0].code == "limit":
        return InputError(errors[0])
    hint = "save it again as a roster file, or export it with its profiles included"
    message = "no unit of the roster has a stat line"
    return InputError(error("no-stat-line", message, span, hint))


def _attach(leaders: list[Unit], led: list[Unit]) -> None:
    if not leaders or not led or leaders is led or led[0].attached_to:
        return
    if leaders[0].figures <= led[0].figures:
        leaders[0] = leaders[0].but(attached_to=led[0].key)


def _left_out(
    top: Selection, result: Assembled, library: ProfileIndex, span: Span
) -> Iterator[Diagnostic]:
    """Warn of each selection with a stat line, a weapon or a price that reaches no card."""
    if result.errors:
        return
    groups = [group for unit in result.units for group in unit.groups]
    gear = [each for group in groups for each in group.wargear]
    names = {name for unit in result.units for name in (unit.name, *unit.special_rules)}
    names |= {each.name for each in gear} | {group.profile.name for group in groups}
    values: set[object] = {group.profile.but(name="", types=(), save=None) for group in groups}
    values |= {mode.but(name="") for each in gear for mode in each.modes}

    def is_shown(entry: Selection) -> bool:
        held: list[object] = [m.but(name="") for e in read_gear(entry.profiles) for m in e.modes]
        lines = [each for each in entry.profiles if each.table == "model"]
        held += [read_model(each).but(name="", types=(), save=None) for each in lines]
        known = library.armoury.find(split_count(entry.name)[1])
        held += [mode.but(name="") for mode in known.modes] if known else []
        if not held or entry.children:
            return bool(result.units) or not (held or entry.points)
        own = [split_mode(each)[0] for each in (entry.name, *(e.name for e in entry.profiles))]
        is_named = (is_within(a, b) or is_within(b, a) for a in own for b in names)
        return not values.isdisjoint(held) or any(is_named)

    waiting = [top]
    for entry in waiting:
        name, place = tidy(entry.name), span.but(line=entry.line)
        if entry.number < 1:
            message = f"{name} is numbered {entry.number}, and was left out"
            yield warning("bad-number", message, place, "set its number in the list builder")
        elif is_shown(entry):
            waiting += entry.children
        else:
            hint = how_to_edit("if a model has it")
            yield warning("unused-selection", f"{name} is on no card", place, hint)
