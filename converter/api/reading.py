"""Read inputs of any kind as 40K forces."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from converter.common import limits
from converter.common.diagnostics import InputError, Span, error, note
from converter.common.names import did_you_mean
from converter.readers.bundled import (
    bundled,
    bundled_armies,
    bundled_codexes,
    bundled_files,
    bundled_path,
    codex_sources,
)
from converter.readers.detect import read_document, read_list
from converter.readers.disk import files_in, load_file
from converter.readers.shelves import READABLE, DiskShelf, MemoryShelf
from converter.syntax.community import ShelvedArmy, armies_called, with_way_to_get
from converter.syntax.source import Context, Shelf, Source, decode
from converter.syntax.text import split_lines
from converter.syntax.tree import Document
from converter.wh40k import Reading
from converter.wh40k.editions import edition_named

PathName = str | os.PathLike[str]

_DEEPEST_INCLUSION = 8
_NOWHERE = Source("", b"")
_PAPERWORK = re.compile(
    r"(read.?me|licen[cs]e|copying)([-_.].*)?|change(log|s)|contribut(ing|ors)|authors|credits"
    r"|notice|code.of.conduct|(issue|pull.request).template|makefile",
    re.IGNORECASE,
)


def read(
    *inputs: PathName,
    edition: str | None = None,
    search: PathName | Iterable[PathName] = (),
    overrides: PathName | Iterable[PathName] = (),
) -> Reading:
    """Read files, folders, bundled codexes and armies by name, or `-` for standard input.

    `edition` overrules what the files say. `search` names more places to look for game systems
    and linked catalogues. `overrides` names files of the player's own values. A bad input does
    not raise: it is an error in the result's `diagnostics`.
    """
    shelf = DiskShelf(_paths(search), edition and edition_named(edition))
    names, found = expand(inputs)
    reading = _joined([found, *(_read_named(name, shelf) for name in names)])
    for path in _paths(overrides):
        reading = _with_overrides(reading, path)
    return _in_edition(reading.but(files=(*reading.files, *shelf.opened)), edition)


def read_bytes(
    data: bytes,
    name: str = "text",
    *,
    companions: Mapping[str, bytes] | None = None,
    edition: str | None = None,
) -> Reading:
    """Read one file's content. It can draw on `companions`, by name, and never on the disk."""
    return _in_edition(read_on(MemoryShelf(companions or {}), Source(name, data)), edition)


def read_on(shelf: Shelf, source: Source) -> Reading:
    """Read one input. Its faults are in the result, and are never raised."""
    return _attempt(lambda: read_source(source, shelf))


def read_source(source: Source, shelf: Shelf, including: Sequence[Source] = ()) -> Reading:
    """Read one input and resolve it. This raises `InputError` if it gives nothing at all."""
    if any(source.data == each.data for each in including) or len(including) > _DEEPEST_INCLUSION:
        chain = " > ".join(each.name for each in (*including, source))
        hint = "a list's Codex line should name a codex, a datasheet file or a catalogue"
        raise InputError(error("circular", f"files include each other: {chain}", source.span, hint))
    context = Context(
        shelf, lambda other: read_source(other, shelf, (*including, source)), codex_sources
    )
    return _resolve(read_document(source, shelf), context)


def read_as_list(source: Source, context: Context) -> Reading:
    """Read text as an army list, whatever it looks like. This may raise `InputError`."""
    return _resolve(read_list(split_lines(decode(source)), source.name), context)


def _resolve(document: Document, context: Context) -> Reading:
    # A roster needs none of the passes that text goes through, and they take time to import.
    if document.selections:
        from converter.resolve.battlescribe import resolve_selections

        return resolve_selections(document, context)
    from converter.resolve.passes import resolve

    return resolve(document, context)


def expand(inputs: Iterable[PathName]) -> tuple[list[str], Reading]:
    """Replace each folder by its files, with a note on each one that is passed over."""
    names: list[str] = []
    diagnostics = []
    for name in (os.fspath(each) for each in inputs):
        if not os.path.isdir(name):  # noqa: PTH112 - Path("") would be the current folder
            names.append(name)
            continue
        files = list(files_in(Path(name)))
        readable = [path for path in files if not _reason_to_pass_over(path)]
        if not readable and (in_the_box := bundled_path(name)):
            names.append(str(in_the_box))
        elif not readable:
            message = "the folder holds no datasheet, list, roster or catalogue"
            diagnostics.append(error("empty-folder", message, Span(file=name)))
        names += map(str, readable)
        diagnostics += [
            note("passed-over", f"passed over, since {reason}", Span(file=str(path)))
            for path in files
            if (reason := _reason_to_pass_over(path))
        ]
    return names, Reading(diagnostics=tuple(diagnostics))


def _reason_to_pass_over(path: Path) -> str | None:
    ending = path.suffix.lower()
    if ending in ("", ".md", ".txt", ".htm", ".html") and _PAPERWORK.fullmatch(path.stem):
        return "it is about the folder; name it as an input to have it read"
    return None if ending in (*READABLE, "") else "its ending is of no kind that can be read"


def _read_named(name: str, shelf: DiskShelf) -> Reading:
    reading = _attempt(lambda: read_source(_source(name, shelf), shelf))
    return reading.but(files=(name, *reading.files))


def _source(name: str, shelf: DiskShelf) -> Source:
    if name == "-":
        data = sys.stdin.buffer.read(limits.FILE_SIZE.most + 1) if sys.stdin else b""
        return Source("standard input", data)
    if os.path.lexists(name):
        return load_file(Path(name))
    if source := bundled(name) if Path(name).name == name else None:
        return source
    if army := _army_called(name, shelf):
        return army.sources()[0]
    beside = (path.name for path in files_in(Path(name).parent, depth=0))
    hint = did_you_mean(Path(name).name, [*beside, *bundled_files()])
    message = "there is no such file, and no bundled codex or army of that name"
    raise not_found(name, message, hint or "see sg40k list", Span(file=name))


def _army_called(name: str, shelf: DiskShelf) -> ShelvedArmy | None:
    if Path(name).name != name or is_file_name(name):
        return None
    return next(iter(armies_called(name, shelf.armies(_NOWHERE))), None)


def codex_called(name: str, search: Iterable[PathName] = ()) -> str | None:
    """Give the full name of the bundled codex or army, or the community's, that a name means."""
    if path := bundled_path(name):
        return path.stem
    army = _army_called(name, DiskShelf(_paths(search)))
    return army.full_name if army else None


def armies_on_shelf(search: Iterable[PathName] = ()) -> list[ShelvedArmy]:
    """Give every army of the community's data that is here, without the libraries."""
    return [each for each in DiskShelf(_paths(search)).armies(_NOWHERE) if not each.is_library]


def bundled_names() -> tuple[list[str], list[str]]:
    """Give the names of the bundled codexes, and those of the bundled armies."""
    return list(bundled_codexes()), list(bundled_armies())


def is_file_name(name: str) -> bool:
    """Tell whether a word is meant as a file, whether or not there is one."""
    return name == "-" or Path(name).suffix.lower() in READABLE


def not_found(name: str, message: str, hint: str, span: Span | None = None) -> InputError:
    """Refuse a name. If it is that of an army that can be added, the hint tells how."""
    return InputError(with_way_to_get(name, error("not-found", message, span, hint)))


def _with_overrides(reading: Reading, path: Path) -> Reading:
    from converter.readers.overrides import read_override_file
    from converter.resolve.overrides import apply_overrides

    try:
        reading = apply_overrides(reading, read_override_file(load_file(path)))
    except InputError as failure:
        reading = reading.but(diagnostics=(*reading.diagnostics, *failure.diagnostics))
    return reading.but(files=(*reading.files, str(path)))


def _in_edition(reading: Reading, edition: str | None) -> Reading:
    if edition is None:
        return reading
    known = edition_named(edition)
    forces = (
        force.but(edition=known, units=tuple(unit.but(edition=known) for unit in force.units))
        for force in reading.forces
    )
    return reading.but(forces=tuple(forces))


def _attempt(reader: Callable[[], Reading]) -> Reading:
    try:
        return reader()
    except InputError as failure:
        return Reading(diagnostics=failure.diagnostics)


def _joined(readings: list[Reading]) -> Reading:
    return Reading(
        forces=tuple(force for each in readings for force in each.forces),
        diagnostics=tuple(problem for each in readings for problem in each.diagnostics),
        files=tuple(file for each in readings for file in each.files),
    )


def _paths(given: PathName | Iterable[PathName]) -> list[Path]:
    """Take one path or several, and never a path for the list of its letters."""
    return [Path(each) for each in ([given] if isinstance(given, str | os.PathLike) else given)]
