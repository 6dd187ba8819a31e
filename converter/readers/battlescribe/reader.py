"""The way in for any BattleScribe or New Recruit file: XML, JSON, an archive or an HTML export."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from converter.common.diagnostics import Diagnostic, InputError, error
from converter.common.limits import ARCHIVE_UNITS
from converter.readers.battlescribe.archives import unpack
from converter.readers.battlescribe.documents import load
from converter.readers.battlescribe.rosters.reader import read_roster
from converter.readers.battlescribe.rosters.selections import read_selections
from converter.syntax.source import Context, Shelf, Source
from converter.wh40k import Force, Reading

_HTML = re.compile(r"<(?:!doctype\s+html|html|body)\b", re.IGNORECASE)
_DATA = re.compile(r'(?:<(?:\w{1,20}:)?|\{\s*")(roster|catalogue|gameSystem)\b')


def read_battlescribe(source: Source, context: Context) -> Reading:
    members = unpack(source)
    if len(members) == 1:
        return _read_file(members[0], context)
    return _read_bundle(source, members, context)


def _read_file(source: Source, context: Context) -> Reading:
    if _HTML.search(_head(source)):
        from converter.readers.battlescribe.rosters.exports import read_export

        return read_roster(read_export(source), source)
    root = load(source)
    if root.tag == "roster":
        return read_roster(read_selections(root), source)
    if root.tag in ("catalogue", "gameSystem"):
        from converter.readers.battlescribe.catalogues.reader import read_catalogue

        return read_catalogue(root, source, context)
    message = "this XML is no BattleScribe roster, catalogue or game system"
    raise InputError(error("unknown-format", message, source.span))


def _read_bundle(source: Source, members: Sequence[Source], context: Context) -> Reading:
    """Each roster and catalogue in the archive. Its game system is there for them to draw on."""
    kinds = [(member, found[1]) for member in members if (found := _DATA.search(_head(member)))]
    wanted = [each for each, kind in kinds if kind != "gameSystem"] or [each for each, _ in kinds]
    if not wanted:
        message = "the archive holds no roster, catalogue or game system"
        raise InputError(error("unknown-format", message, source.span))
    context = replace(context, shelf=_Bundle(source, [each for each, _ in kinds], context.shelf))
    forces: list[Force] = []
    diagnostics: list[Diagnostic] = []
    files: list[str] = []
    for member in wanted:
        try:
            reading = _read_file(member, context)
        except InputError as problem:
            if len(wanted) == 1 or problem.diagnostic.code in ("other-game", "limit"):
                raise
            diagnostics.append(problem.diagnostic)
        else:
            forces += reading.forces
            diagnostics += reading.diagnostics
            files += reading.files
        ARCHIVE_UNITS.check(sum(len(force.units) for force in forces), source.span)
    return Reading(forces=tuple(forces), diagnostics=tuple(diagnostics), files=tuple(files))


def _head(source: Source) -> str:
    return source.data[:2048].replace(b"\0", b"").decode("latin-1")


@dataclass(frozen=True)
class _Bundle:
    """A shelf that offers the files of an archive before those beside the archive."""

    archive: Source
    members: Sequence[Source]
    outer: Shelf

    def neighbours(self, source: Source) -> Iterable[Source]:
        yield from (member for member in self.members if member is not source)
        yield from self.outer.neighbours(self.archive)

    def find(self, name: str, source: Source) -> Source | None:
        return self.outer.find(name, self.archive)

    def names(self) -> Iterable[str]:
        return self.outer.names()
