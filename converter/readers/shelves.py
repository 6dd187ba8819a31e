"""A shelf finds a file that an input names: on the disk, or in an upload."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path, PureWindowsPath

from converter.common.diagnostics import InputError
from converter.common.names import name_key
from converter.readers.bundled import bundled, bundled_path, codex_names
from converter.readers.community import DATA_ENDINGS, added_armies, armies_in
from converter.readers.disk import files_in, is_file, load_file
from converter.syntax.community import ShelvedArmy, armies_called
from converter.syntax.source import Shelf, Source
from converter.syntax.vocabulary import usual_codex_name

_GAME_SYSTEMS = (".gst", ".gstz")
_CODEX_ENDINGS = (".40k", ".cat", ".catz", ".json", ".bsr", ".txt", ".md", ".csv", ".tsv", ".xlsx")
_LIST_ENDINGS = (".army", ".ros", ".rosz", ".roz", ".html", ".htm", ".xml")
READABLE = (*DATA_ENDINGS, *_CODEX_ENDINGS, *_LIST_ENDINGS)


class DiskShelf:
    """This shelf has the files beside the input, those to search, the bundled and the added ones.

    Where there are catalogues of the `edition`, it offers no others.
    """

    def __init__(self, search: Sequence[Path] = (), edition: str | None = None) -> None:
        self._search = search
        self._edition = edition
        self._armies: dict[Path, list[ShelvedArmy]] = {}
        self.opened: list[str] = []

    def neighbours(self, source: Source) -> Iterator[Source]:
        return self._data_among(self._nearby(Path(source.name).parent), source)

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
        return _army_called(name, self, source)

    def beside(self, name: str, source: Source) -> Source | None:
        # Somebody else's list must not be able to put a private picture into what is printed.
        folder = Path(source.name).parent
        path = folder / name.replace("\\", "/")
        is_within = is_file(path) and path.resolve().is_relative_to(folder.resolve())
        return self._open(path) if is_within else None

    def names(self) -> Iterable[str]:
        return codex_names()

    def armies(self, source: Source) -> Sequence[ShelvedArmy]:
        folder = Path(source.name).parent
        if folder not in self._armies:
            beside = files_in(folder, depth=0) if source.name else ()
            armies = armies_in(self._data_among([*beside, *self._searched()], source))
            armies += added_armies()
            wanted = [each for each in armies if self._edition and each.edition == self._edition]
            self._armies[folder] = wanted or armies
        return self._armies[folder]

    def _data_among(self, paths: Iterable[Path], source: Source) -> Iterator[Source]:
        seen = {Path(source.name).resolve()}
        for path in paths:
            is_data = path.suffix.lower() in DATA_ENDINGS or path in self._search
            if is_data and path.resolve() not in seen:
                seen.add(path.resolve())
                try:
                    yield self._open(path)
                except InputError:
                    continue

    def _searched(self) -> Iterator[Path]:
        for place in self._search:
            yield from files_in(place) if place.is_dir() else [place]

    def _open(self, path: Path) -> Source:
        self.opened.append(str(path))
        return load_file(path)

    def _nearby(self, folder: Path) -> Iterator[Path]:
        yield from files_in(folder, depth=0)
        yield from self._searched()
        # A data repository keeps its game system at the top, and its catalogues in folders.
        for above in (folder, folder / "..", folder / "../..", folder / "../../.."):
            if any(path.suffix.lower() in _GAME_SYSTEMS for path in files_in(above, depth=0)):
                yield from files_in(Path(os.path.normpath(above)))
                return


class MemoryShelf:
    """This has the files that came with the input, and the bundled ones. It opens no others."""

    def __init__(self, files: Mapping[str, bytes], armies: Sequence[ShelvedArmy] = ()) -> None:
        self._armies = armies
        self._sources = [Source(name, data) for name, data in files.items()]

    def neighbours(self, source: Source) -> Iterable[Source]:
        return [each for each in self._sources if each.name != source.name]

    def find(self, name: str, source: Source) -> Source | None:
        others = self.neighbours(source)
        wanted = name_key(PureWindowsPath(name).name)
        by_name = next((each for each in others if name_key(each.name) == wanted), None)
        by_stem = next((each for each in others if name_key(each.stem) == wanted), None)
        return by_name or bundled(name) or by_stem or _army_called(name, self, source)

    def beside(self, name: str, source: Source) -> Source | None:
        wanted = PureWindowsPath(name).name.casefold()
        return next((each for each in self._sources if each.name.casefold() == wanted), None)

    def names(self) -> Iterable[str]:
        return [*(each.name for each in self._sources), *codex_names()]

    def armies(self, source: Source) -> Sequence[ShelvedArmy]:
        return [*armies_in(self.neighbours(source)), *self._armies]


def _army_called(name: str, shelf: Shelf, source: Source) -> Source | None:
    return next(iter(files_of_army(name, shelf, source)), None)


def files_of_army(name: str, shelf: Shelf, source: Source) -> list[Source]:
    """Find a catalogue by the name of its army. Any name of a bundled codex keeps its meaning."""
    if bundled_path(usual_codex_name(name)):
        return []
    return next((each.sources() for each in armies_called(name, shelf.armies(source))), [])
