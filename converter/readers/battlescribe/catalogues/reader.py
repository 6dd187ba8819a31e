"""A catalogue or game system becomes a codex: each of its units, at its defaults."""

from collections.abc import Iterator, Sequence

from converter.common.diagnostics import Diagnostic, note, warning
from converter.common.names import some_of
from converter.readers.battlescribe.assembly.labels import tidy
from converter.readers.battlescribe.assembly.library import Library
from converter.readers.battlescribe.catalogues.armoury import armoury_of, profiles_in
from converter.readers.battlescribe.catalogues.cards import build
from converter.readers.battlescribe.catalogues.codex import Codex
from converter.readers.battlescribe.catalogues.discovery import Discovery
from converter.readers.battlescribe.catalogues.index import Index
from converter.readers.battlescribe.catalogues.kits import Kits
from converter.readers.battlescribe.catalogues.linked import Document, gather
from converter.readers.battlescribe.catalogues.stand_ins import lost_links, stand_ins
from converter.readers.battlescribe.documents import Element
from converter.readers.battlescribe.games import edition_of, refuse_other_game
from converter.readers.battlescribe.selection import RawProfile
from converter.syntax.source import Context, Source
from converter.wh40k import Force, Reading, Unit

_MOST_NAMED = 5


def read_catalogue(root: Element, source: Source, context: Context) -> Reading:
    documents, missing = gather(root, source, context.shelf)
    lost = lost_links(documents)
    index = Index([*documents, stand_ins(lost, source.name)])
    systems = (each.root for each in documents if each.root.tag == "gameSystem")
    game = next((tidy(each.get("name", "")) or None for each in systems), None)
    refuse_other_game(game, _profiles(documents, index), source.span)
    library = Library(_profiles(documents, index))
    discovery = Discovery(index, documents)
    kits = Kits(discovery.contents, library, source.span)
    codex = Codex()
    companions: list[Unit] = []
    diagnostics: list[Diagnostic] = [missing] if missing else [*_broken_links(lost, index)]
    for found in discovery.units():
        built = build(found, library, kits)
        if built.own:
            codex.add(built.own, is_listed=found.parent is None)
        companions += built.companions
        codex.skipped += built.skipped
        diagnostics += built.errors
    for unit in companions:
        codex.add(unit, is_listed=False)
    armoury, faults = armoury_of(index, codex.units)
    diagnostics += [*_bad_limits(index), *_cycles(index)]
    if not codex.units:
        message = "it holds no units, only what other catalogues draw on"
        hint = "convert the catalogue of an army, with this file beside it"
        diagnostics.append(note("no-units", message, source.span, hint))
    force = Force(
        name=tidy(root.get("name", "")) or source.stem,
        edition=edition_of(game),
        game_system=game,
        units=tuple(codex.units),
        armoury=armoury,
        skipped=codex.without_cards(discovery.skipped),
        span=source.span,
    )
    files = tuple(dict.fromkeys(each.file for each in documents if each.file))
    return Reading(forces=(force,), diagnostics=(*diagnostics, *faults), files=files)


def _bad_limits(index: Index) -> Iterator[Diagnostic]:
    if entries := index.bad_limits:
        message = f"a minimum or maximum of {_named(entries)} is not a number, and was left out"
        hint = "check the size and wargear on the cards that have it"
        yield warning("bad-number", message, index.span(entries[0]), hint)


def _cycles(index: Index) -> Iterator[Diagnostic]:
    if entries := index.cycles:
        message = f"links lead in a circle through {_named(entries)}, and were followed once"
        hint = "check the wargear on the cards that have it"
        yield warning("link-cycle", message, index.span(entries[0]), hint)


def _broken_links(links: Sequence[Element], index: Index) -> Iterator[Diagnostic]:
    if links:
        message = f"links to {_named(links)} lead nowhere, so only their names were used"
        hint = "the catalogue may be for another revision of its game system; check those cards"
        yield warning("broken-link", message, index.span(links[0]), hint)


def _named(elements: Sequence[Element]) -> str:
    return some_of((tidy(each.get("name") or each.get("id", "")) for each in elements), _MOST_NAMED)


def _profiles(documents: Sequence[Document], index: Index) -> Iterator[RawProfile]:
    for document in documents:
        yield from profiles_in(document.root, index)
