"""A roster becomes one army, whatever detachments it is made of."""

from collections.abc import Sequence

from converter.common import limits
from converter.common.diagnostics import InputError, error, note
from converter.readers.battlescribe.assembly.labels import tidy
from converter.readers.battlescribe.assembly.library import Library
from converter.readers.battlescribe.assembly.structure import descend
from converter.readers.battlescribe.assembly.units import NOT_A_UNIT, Assembled, assemble
from converter.readers.battlescribe.games import edition_of, refuse_other_game
from converter.readers.battlescribe.rosters.selections import Roster
from converter.syntax.source import Source
from converter.wh40k import Force, Reading, Unit

_UNNAMED = ("", "new roster", "unnamed list", "roster")


def read_roster(roster: Roster, source: Source) -> Reading:
    game, tops = tidy(roster.game) or None, roster.selections
    limits.UNITS.check(len(tops), source.span)
    profiles = [each for top in tops for entry in descend(top) for each in entry.profiles]
    refuse_other_game(game, profiles, source.span)
    library = Library(profiles)
    results = []
    units = figures = 0
    for number, top in enumerate(tops, start=1):
        results.append(assemble(top, source.name, library, key=str(number)))
        units += len(results[-1].units)
        figures += sum(unit.figures for unit in results[-1].units)
        limits.UNITS.check(units, source.span)
        limits.ARMY_FIGURES.check(figures, source.span)
    if not units:
        raise _refusal(results, source)
    for leader, led in roster.leaders:
        _attach(results[leader].units, results[led].units)
    name = tidy(roster.name)
    skipped = [entry for each in results for entry in each.skipped]
    force = Force(
        name=source.stem if name.lower() in _UNNAMED else name,
        kind="army",
        edition=edition_of(game),
        game_system=game,
        units=tuple(unit for each in results for unit in each.units),
        skipped=tuple(each for each in skipped if each.reason != NOT_A_UNIT),
        span=source.span,
    )
    diagnostics = [problem for each in results for problem in each.errors]
    if settings := dict.fromkeys(each.name for each in skipped if each.reason == NOT_A_UNIT):
        message = f"these are settings or upgrades, and have no card: {'; '.join(settings)}"
        diagnostics.append(note("not-a-unit", message, source.span))
    return Reading(forces=(force,), diagnostics=tuple(diagnostics))


def _refusal(results: Sequence[Assembled], source: Source) -> InputError:
    errors = [problem for each in results for problem in each.errors]
    if not errors:
        hint = "add units to it, and save it again"
        return InputError(error("empty-roster", "the roster has no units", source.span, hint))
    if errors[0].code == "limit":
        return InputError(errors[0])
    hint = "save it again as a roster file, or export it with its profiles included"
    message = "no unit of the roster has a stat line"
    return InputError(error("no-stat-line", message, source.span, hint))


def _attach(leaders: list[Unit], led: list[Unit]) -> None:
    if not leaders or not led or leaders is led or led[0].attached_to:
        return
    if leaders[0].figures <= led[0].figures:
        leaders[0] = leaders[0].but(attached_to=led[0].key)
