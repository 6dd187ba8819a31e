"""Inputs of any kind are read here as 40K forces."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from converter.common import limits
from converter.common.diagnostics import InputError, Span, error, note
from converter.common.names import did_you_mean
from converter.readers.bundled import bundled, bundled_files, bundled_path
from converter.readers.detect import read_source
from converter.readers.disk import files_in, load_file
from converter.readers.shelves import READABLE, DiskShelf, MemoryShelf
from converter.syntax.source import Source
from converter.wh40k import Reading
from converter.wh40k.editions import edition_named

PathName = str | os.PathLike[str]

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
    shelf = DiskShelf(_paths(search))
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
    shelf = MemoryShelf(companions or {})
    return _in_edition(_attempt(lambda: read_source(Source(name, data), shelf)), edition)


def catalogue_links(data: bytes, name: str) -> tuple[str, set[str]] | None:
    """Give a catalogue's id and the ids of the files that it draws on. Other files give nothing."""
    from converter.readers.battlescribe.reader import read_links

    return read_links(Source(name, data))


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
    reading = _attempt(lambda: read_source(_source(name), shelf))
    return reading.but(files=(name, *reading.files))


def _source(name: str) -> Source:
    if name == "-":
        data = sys.stdin.buffer.read(limits.FILE_SIZE.most + 1) if sys.stdin else b""
        return Source("standard input", data)
    if os.path.lexists(name):
        return load_file(Path(name))
    if source := bundled(name) if Path(name).name == name else None:
        return source
    beside = (path.name for path in files_in(Path(name).parent, depth=0))
    hint = did_you_mean(Path(name).name, [*beside, *bundled_files()])
    message = "there is no such file, and no bundled codex or army of that name"
    raise InputError(error("not-found", message, Span(file=name), hint or "see sg40k list"))


def _with_overrides(reading: Reading, path: Path) -> Reading:
    from converter.readers.overrides import apply_overrides

    try:
        reading = apply_overrides(reading, load_file(path))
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
    """One path is not a list of its letters."""
    return [Path(each) for each in ([given] if isinstance(given, str | os.PathLike) else given)]
