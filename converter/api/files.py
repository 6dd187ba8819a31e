"""Files that are handed over in memory are told apart here, by what they hold."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from converter.api.reading import read_bytes, read_on
from converter.common.cache import made_ahead
from converter.common.diagnostics import InputError
from converter.common.memo import Memo
from converter.readers.army_list import looks_like_army_list
from converter.readers.bundled import bundled, bundled_armies, codex_sources
from converter.readers.community import FileIdentity as FileIdentity
from converter.readers.community import added_armies, identify
from converter.readers.exports import builder_of
from converter.readers.shelves import MemoryShelf
from converter.resolve.pictures import data_url
from converter.syntax.keys import PICTURE_FILE
from converter.syntax.source import Context, Source, decode
from converter.syntax.text import split_lines
from converter.wh40k import Reading

_MARKUP = ("<?xml", "<roster", "<catalogue", "<gamesystem", "<!", "<html", "{")


class File(NamedTuple):
    name: str
    data: bytes

    def decoded(self) -> str:
        """Give its text. This raises `InputError` if it has none."""
        return decode(Source(*self))

    def editable_text(self) -> str | None:
        """Give its text if a player might edit it, which is not so of XML or JSON."""
        with suppress(InputError):
            text = self.decoded()
            return None if text.lstrip()[:12].lower().startswith(_MARKUP) else text
        return None

    def army_list(self) -> str | None:
        text = self.editable_text()
        is_list = text and looks_like_army_list(split_lines(text)) and not self.export()
        return text if is_list else None

    def export(self) -> str | None:
        """Give its text, if it is what a list builder exports."""
        text = self.editable_text()
        return text if text and builder_of(split_lines(text)) else None

    def identity(self) -> FileIdentity | None:
        """Identify a roster, a catalogue or a game system. Any other file gives nothing."""
        from converter.readers.battlescribe.documents import unpack

        with suppress(InputError):
            members = [] if self.editable_text() else unpack(Source(*self))
            if found := identify(members[0]) if len(members) == 1 else None:
                return found.but(units=(), file="")
        return None


class Files:
    """A list may draw on these files, and on the bundled codexes. Each is read only once."""

    def __init__(self, contents: Mapping[str, bytes]) -> None:
        self.contents = contents
        self._shelf = MemoryShelf(contents)
        self._readings = Memo[Reading](64)

    @property
    def context(self) -> Context:
        return Context(
            self._shelf, lambda source: self.read(File(source.name, source.data)), codex_sources
        )

    def read(self, file: File) -> Reading:
        if file.name not in self.contents and bundled(file.name) == Source(*file):
            return _read_bundled(file)
        # Bytes remember their hash, so the key is cheap however big the file is.
        return self._readings.get(
            file, lambda: read_bytes(file.data, file.name, companions=self.contents)
        )

    def read_export(self, file: File) -> Reading:
        """Read a builder's text by these files, and then by the community's data as it is now."""
        return read_on(MemoryShelf(self.contents, added_armies()), Source(*file))

    def called(self, name: str) -> File | None:
        """Give the one of these files that a `Codex:` line means by a name."""
        found = self._shelf.find(name, Source("", b""))
        return File(found.name, found.data) if found and found.name in self.contents else None


@lru_cache(maxsize=32)
def _read_bundled(file: File) -> Reading:
    return made_ahead(file.name, lambda: read_bytes(file.data, file.name))


def file_meant(name: str, names: Iterable[str]) -> str | None:
    """Say which of some files' names a `Codex:` line means by a name."""
    found = Files(dict.fromkeys(names, b"")).called(name)
    return found.name if found else None


def is_picture(name: str) -> bool:
    return bool(PICTURE_FILE.search(name))


def check_picture(file: File) -> None:
    """Raise `InputError` unless the file is a picture that a card can have."""
    data_url(file.data, is_badge=True)


def example_army(name: str) -> str | None:
    """Give the text of a bundled army, without the comment that says how to copy it."""
    path = bundled_armies().get(name)
    lines = path.read_text(encoding="utf-8").splitlines(keepends=True) if path else []
    return "".join(each for each in lines if f"sg40k new {name}" not in each) or None
