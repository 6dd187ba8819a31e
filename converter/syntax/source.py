"""What a reader is handed. Readers open no files of their own."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import PurePath
from typing import Protocol

from converter.common.diagnostics import Span
from converter.wh40k import Reading


@dataclass(frozen=True)
class Source:
    """One input. `name` is what diagnostics call it."""

    name: str
    data: bytes

    @property
    def stem(self) -> str:
        return PurePath(self.name).stem

    @property
    def span(self) -> Span:
        return Span(file=self.name)


class Shelf(Protocol):
    """The other files that an input may draw on: those beside it, or those uploaded with it."""

    def neighbours(self, source: Source) -> Iterable[Source]:
        """Files that may be its game system or a linked catalogue, nearest first. Lazy."""

    def find(self, name: str, source: Source) -> Source | None:
        """The file or bundled codex that `source` calls `name`."""

    def names(self) -> Iterable[str]:
        """What `find` knows by name, for suggestions."""


@dataclass(frozen=True)
class Context:
    shelf: Shelf
    read: Callable[[Source], Reading]
    """Reads another input of any kind. It raises `InputError` if inputs include each other."""
