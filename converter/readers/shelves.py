"""Where a reader finds a file that its input names: on the disk, or in an upload."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path, PureWindowsPath

from converter.common.diagnostics import InputError
from converter.common.names import name_key
from converter.readers.bundled import bundled, codex_names
from converter.readers.disk import files_in, is_file, load_file
from converter.syntax.source import Source

_GAME_SYSTEMS = (".gst", ".gstz")
_LINKABLE = (*_GAME_SYSTEMS, ".cat", ".catz", ".json", ".bsr")
_CODEX_ENDINGS = (".40k", ".cat", ".catz", ".json", ".bsr", ".txt", ".md", ".csv", ".tsv", ".xlsx")
READABLE = (*_LINKABLE, *_CODEX_ENDINGS, ".army", ".ros", ".rosz", ".roz", ".html", ".htm", ".xml")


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
        return codex_names()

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
        return [*(each.name for each in self._sources), *codex_names()]
