"""A file or an archive of rosters and catalogues becomes forces, one for each of them."""

from converter.common.diagnostics import Diagnostic, InputError, Span
from converter.common.limits import ARCHIVE_UNITS
from converter.syntax.selections import Roster
from converter.syntax.source import Context
from converter.syntax.tree import Document
from converter.wh40k import Force, Reading


def resolve_selections(document: Document, context: Context) -> Reading:
    """Resolve each roster and catalogue. One bad file in an archive costs no other."""
    forces: list[Force] = []
    problems: list[Diagnostic] = []
    files: list[str] = []
    for each in document.selections:
        try:
            if isinstance(each, Diagnostic):
                raise InputError(each)
            if isinstance(each, Roster):
                from converter.resolve.selections.roster import resolve_roster

                reading = resolve_roster(each, context)
            else:
                from converter.resolve.catalogues.codex import resolve_catalogue

                reading = resolve_catalogue(each, context)
        except InputError as fault:
            if fault.diagnostic.code in ("other-game", "limit"):
                raise
            reading = Reading(diagnostics=fault.diagnostics)
        forces += reading.forces
        problems += reading.diagnostics
        files += reading.files
        ARCHIVE_UNITS.check(sum(len(force.units) for force in forces), Span(file=document.file))
    if not forces:
        raise InputError(*problems)
    return Reading(forces=tuple(forces), diagnostics=tuple(problems), files=tuple(files))
