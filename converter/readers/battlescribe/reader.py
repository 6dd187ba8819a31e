"""Any BattleScribe or New Recruit file is read from here: XML, JSON, or an HTML export."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from converter.common.diagnostics import Diagnostic, InputError, error
from converter.common.garbage import no_collection
from converter.readers.battlescribe.documents import head_of, kind_of, load, unpack
from converter.readers.battlescribe.roster import read_roster
from converter.syntax.catalogue import Catalogue
from converter.syntax.community import ShelvedArmy
from converter.syntax.selections import Roster
from converter.syntax.source import Shelf, Source
from converter.syntax.tree import Document

_HTML = re.compile(rb"<(?:!doctype\s+html|html|body)\b", re.IGNORECASE)


def read_battlescribe(source: Source, shelf: Shelf) -> Document:
    """Read a file, or each roster and catalogue in an archive. Links are followed on the shelf."""
    wanted = members = unpack(source)
    if len(members) != 1:
        kinds = [(each, kind) for each in members if (kind := kind_of(each))]
        members = [each for each, _ in kinds]
        # A game system is there for the others to draw on.
        wanted = [each for each, kind in kinds if kind != "gameSystem"] or members
        shelf = _Bundle(source, members, shelf)
    if not wanted:
        message = "the archive holds no roster, catalogue or game system"
        raise InputError(error("unknown-format", message, source.span))
    return Document(source.name, selections=(_read_file(each, shelf) for each in wanted))


@no_collection()
def _read_file(source: Source, shelf: Shelf) -> Roster | Catalogue | Diagnostic:
    # The export's reader and the catalogue's are imported only when needed, to start quickly.
    try:
        if _HTML.search(head_of(source)[:2048]):
            from converter.readers.battlescribe.html_export import read_export

            return read_export(source)
        if (root := load(source)).tag == "roster":
            return read_roster(root, source)
        if root.tag in ("catalogue", "gameSystem"):
            from converter.readers.battlescribe.index import Index

            return Index(root, source, shelf)
    except InputError as problem:
        return problem.diagnostic
    message = "this XML is no BattleScribe roster, catalogue or game system"
    return error("unknown-format", message, source.span)


@dataclass(frozen=True)
class _Bundle:
    """This shelf offers the files of an archive before those beside the archive."""

    archive: Source
    members: Sequence[Source]
    outer: Shelf

    def neighbours(self, source: Source) -> Iterable[Source]:
        yield from (member for member in self.members if member is not source)
        yield from self.outer.neighbours(self.archive)

    def find(self, name: str, source: Source) -> Source | None:
        return self.outer.find(name, self.archive)

    def beside(self, name: str, source: Source) -> Source | None:
        return self.outer.beside(name, self.archive)

    def names(self) -> Iterable[str]:
        return self.outer.names()

    def armies(self, source: Source) -> Sequence[ShelvedArmy]:
        return self.outer.armies(self.archive)
