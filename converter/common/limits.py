"""Bounds on input, far above what players bring. Past one, the refusal names it."""

from typing import NamedTuple

from converter.common.diagnostics import InputError, Span, error


class Limit(NamedTuple):
    what: str
    most: int

    def check(self, amount: int, span: Span | None = None) -> None:
        """Raise `InputError` if `amount` is past the limit."""
        if amount > self.most:
            raise InputError(error("limit", f"past the limit of {self.most:,} {self.what}", span))


FILE_SIZE = Limit("bytes in a file", 50_000_000)
UNPACKED_SIZE = Limit("bytes unpacked from an archive", 100_000_000)
TEXT_LINES = Limit("lines in a text file or table", 50_000)
LINE_LENGTH = Limit("characters in a line", 20_000)
NESTING = Limit("levels of nesting", 100)
LINK_EXPANSION = Limit("entries reached through links", 500_000)
COPIES = Limit("copies of a unit or weapon", 100)
FIGURES = Limit("figures in a unit", 500)
UNITS = Limit("units in a force", 5_000)
ARCHIVE_NESTING = Limit("archives inside each other", 4)
ARCHIVE_FILES = Limit("files in an archive", 2_000)
ENTRIES = Limit("entries or profiles directly under one entry of a roster", 500)
ARMY_FIGURES = Limit("figures in a roster", 20_000)
CARDS_COMPARED = Limit("different cards in a fidelity trial", 1_500)
DICE = Limit("dice in a roll", 60)
