"""A reader is handed a source and a shelf of other files, and opens none of its own."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Protocol

from converter.common import limits
from converter.common.diagnostics import CommandHint, InputError, Span, error
from converter.syntax.community import ShelvedArmy
from converter.syntax.text import CONTROL, plain_characters
from converter.wh40k import Reading


@dataclass(frozen=True)
class Source:
    """A source is one input. `name` is what diagnostics call it."""

    name: str
    data: bytes

    @property
    def stem(self) -> str:
        return PurePath(self.name).stem

    @property
    def span(self) -> Span:
        return Span(file=self.name)


class Shelf(Protocol):
    """A shelf has the files that an input may draw on: those beside it, or uploaded with it."""

    def neighbours(self, source: Source) -> Iterable[Source]:
        """Yield the files that may be its game system or a linked catalogue, nearest first."""

    def find(self, name: str, source: Source) -> Source | None:
        """Give the file or bundled codex that `source` calls `name`."""

    def beside(self, name: str, source: Source) -> Source | None:
        """Give the file of just that name, which is in the folder of `source` or one below it."""

    def names(self) -> Iterable[str]:
        """Give what `find` knows by name, for suggestions."""

    def armies(self, source: Source) -> Sequence[ShelvedArmy]:
        """Give the catalogues that `source` may draw on, those to be preferred first."""


@dataclass(frozen=True)
class Context:
    shelf: Shelf
    read: Callable[[Source], Reading]
    """Reads another input of any kind. It raises `InputError` if inputs include each other."""
    codexes: Callable[[], Iterable[Source]] = tuple
    """This gives the bundled codexes, which tell what a model carries when its file does not."""


_COPY_THE_TEXT = "copy its text into a plain text file, and convert that"
_TYPE_IT = CommandHint(
    "type the stat lines into a text file; `sg40k new` writes one to start from",
    "type or paste the stat lines on the first page",
)
_SIGNATURES = (
    (b"%PDF-", "a PDF", _COPY_THE_TEXT),
    (b"{\\rtf", "a rich text document", "save it as plain text"),
    (b"\xd0\xcf\x11\xe0", "an old Word or Excel file", "save it as plain text, CSV or xlsx"),
    (b"PK\x03\x04", "a zip archive or an office document", _COPY_THE_TEXT),
    (b"\x89PNG", "a picture", _TYPE_IT),
    (b"\xff\xd8\xff", "a picture", _TYPE_IT),
    (b"GIF8", "a picture", _TYPE_IT),
)
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251"]
_SAMPLE = 4096
_LONGEST_MARK = 4
_LINE_END = re.compile("\r{0,3}\n|[\r\v\f\x85\u2028\u2029]")
_COLOUR = re.compile("\x1b\\[[0-9;]{0,20}m")


def text_of(data: bytes) -> str:
    """Decode bytes in any of the documented encodings. Those that fit none give no text."""
    from charset_normalizer import from_bytes

    # A table of symbols looks like noise to the library, so no amount of that rules a reading out.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=99, preemptive_behaviour=False)
    # It rates by samples, which may miss the few accents that prove a long file to be UTF-8.
    proven = (each for each in matches if each.encoding == "utf_8" and each.multi_byte_usage)
    return str(next(proven, matches.best()) or "")


def decode(source: Source) -> str:
    """Give a file's text, with `\\n` line ends, plain spaces and straight quotes.

    This raises `InputError` for a file that is empty, is not text, or is past a limit.
    """
    limits.FILE_SIZE.check(len(source.data), source.span)
    for signature, what, hint in _SIGNATURES:
        if source.data.startswith(signature):
            message = f"this is {what}, which cannot be read"
            raise InputError(error("not-text", message, source.span, hint))
    # Of a file that is too big, only enough is decoded to tell whether it is text at all.
    fits = len(source.data) <= limits.TEXT_SIZE.most
    whole = text_of(source.data if fits else source.data[: 4 * _SAMPLE])
    text = _LINE_END.sub("\n", _COLOUR.sub("", whole)).rstrip("\x00\x1a")
    sample = text[:_SAMPLE]
    undecoded = not whole and len(source.data) > _LONGEST_MARK
    if undecoded or len(CONTROL.findall(sample)) > 2 + len(sample) // 20:
        hint = "give a datasheet, an army list, a spreadsheet, or a roster or catalogue"
        raise InputError(error("not-text", "this is not a text file", source.span, hint))
    limits.TEXT_SIZE.check(len(source.data), source.span)
    _check_size(text, source.name)
    text = plain_characters(text)
    if not text.strip():
        raise InputError(error("empty-file", "the file is empty", source.span))
    return text


def _check_size(text: str, file: str) -> None:
    limits.TEXT_LINES.check(text.count("\n"), Span(file=file))
    for number, line in enumerate(text.split("\n"), start=1):
        if len(line) > limits.LINE_LENGTH.most:
            limits.LINE_LENGTH.check(len(line), Span(file=file, line=number))
