"""Where inputs come from: the disk, an upload, or the codexes and armies in the box."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path, PureWindowsPath

from converter.common import limits
from converter.common.bundled import ARMIES, CODEXES
from converter.common.diagnostics import InputError, Span, error
from converter.common.names import name_key
from converter.readers.source import Source

_GAME_SYSTEMS = (".gst", ".gstz")
_LINKABLE = (*_GAME_SYSTEMS, ".cat", ".catz", ".json", ".bsr")
_CODEX_ENDINGS = (".40k", ".cat", ".catz", ".json", ".bsr", ".txt", ".md", ".csv", ".tsv", ".xlsx")
READABLE = (*_LINKABLE, *_CODEX_ENDINGS, ".army", ".ros", ".rosz", ".roz", ".html", ".htm", ".xml")
_DEEPEST_FOLDER = 4
_MOST_FOLDERS = 500


def bundled_files() -> dict[str, Path]:
    """The bundled codexes and armies, by name."""
    paths = (*sorted(CODEXES.glob("*.40k")), *sorted(ARMIES.glob("*.army")))
    return {path.stem: path for path in paths}


def bundled_path(name: str) -> Path | None:
    wanted = name_key(name).removeprefix("codex")
    for stem, path in bundled_files().items():
        if wanted in (name_key(stem), name_key(path.name), name_key(f"{stem} empire")):
            return path
    return None


def bundled(name: str) -> Source | None:
    path = bundled_path(name)
    return Source(path.name, path.read_bytes()) if path else None


def load_file(path: Path) -> Source:
    span = Span(file=str(path))
    try:
        with path.open("rb") as file:
            # A pipe or a device has no size to ask for, and may never end.
            data = file.read(limits.FILE_SIZE.most + 1)
    except OSError as failure:
        message = f"it cannot be read: {(failure.strerror or str(failure)).lower()}"
        raise InputError(error("unreadable", message, span)) from None
    limits.FILE_SIZE.check(len(data), span)
    return Source(str(path), data)


def files_in(folder: Path, depth: int = _DEEPEST_FOLDER) -> Iterator[Path]:
    """The files in a folder and below it, by name, without hidden ones and editors' lock files."""
    for root, folders, names in islice(os.walk(folder), _MOST_FOLDERS):
        below = len(Path(root).parts) - len(folder.parts) < depth
        folders[:] = sorted(name for name in folders if below and not name.startswith((".", "__")))
        paths = (Path(root, name) for name in sorted(names) if not name.startswith((".", "~$")))
        yield from filter(is_file, paths)


def is_file(path: Path) -> bool:
    """Unlike `Path.is_file`, it takes a name that is too long or not allowed as no file."""
    return os.path.isfile(path)  # noqa: PTH113


class DiskShelf:
    """Files beside the input, then in the folders that the player names, then the bundled ones."""

    def __init__(self, search: Sequence[Path] = ()) -> None:
        self._search = search
        self.opened: list[str] = []

    def neighbours(self, source: Source) -> Iterator[Source]:
        seen = {Path(source.name).resolve()}
        for path in self._nearby(Path(source.name).parent):
            if path.suffix.lower() in _LINKABLE and path.resolve() not in seen:
                seen.add(path.resolve())
                try:
                    yield self._open(path)
                except InputError:
                    continue

    def find(self, name: str, source: Source) -> Source | None:
        folders = [Path(source.name).parent, *(p if p.is_dir() else p.parent for p in self._search)]
        relative = name.replace("\\", "/")
        for path in (folder / relative for folder in folders):
            if is_file(path):
                return self._open(path)
        # Only a file's full name comes before a bundled codex: orks.army may well say Codex: Orks.
        if found := bundled(name):
            return found
        for path in (path for folder in folders for path in files_in(folder, depth=0)):
            if path.suffix.lower() in _CODEX_ENDINGS and name_key(path.stem) == name_key(name):
                return self._open(path)
        return None

    def names(self) -> Iterable[str]:
        return _codex_names()

    def _open(self, path: Path) -> Source:
        self.opened.append(str(path))
        return load_file(path)

    def _nearby(self, folder: Path) -> Iterator[Path]:
        yield from files_in(folder, depth=0)
        for place in self._search:
            yield from files_in(place) if place.is_dir() else [place]
        # A data repository keeps its game system at the top, and its catalogues in folders.
        for above in (folder, folder / "..", folder / "../..", folder / "../../.."):
            if any(path.suffix.lower() in _GAME_SYSTEMS for path in files_in(above, depth=0)):
                yield from files_in(Path(os.path.normpath(above)))
                return


class MemoryShelf:
    """Files that were handed over with the input, and the bundled ones. It opens no others."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._sources = [Source(name, data) for name, data in files.items()]

    def neighbours(self, source: Source) -> Iterable[Source]:
        return [each for each in self._sources if each.name != source.name]

    def find(self, name: str, source: Source) -> Source | None:
        others = self.neighbours(source)
        wanted = name_key(PureWindowsPath(name).name)
        by_name = next((each for each in others if name_key(each.name) == wanted), None)
        by_stem = next((each for each in others if name_key(each.stem) == wanted), None)
        return by_name or bundled(name) or by_stem

    def names(self) -> Iterable[str]:
        return [*(each.name for each in self._sources), *_codex_names()]


def _codex_names() -> list[str]:
    paths = bundled_files().values()
    return [path.stem.replace("-", " ").title() for path in paths if path.suffix == ".40k"]
