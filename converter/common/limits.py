"""These bounds on input are far above what players bring. Past one, the refusal names it."""

from typing import NamedTuple

from converter.common.diagnostics import InputError, Span, error


class Limit(NamedTuple):
    what: str
    most: int

    def check(self, amount: int, span: Span | None = None) -> None:
        """Raise `InputError` if `amount` is past the limit."""
        if amount > self.most:
            raise InputError(error("limit", f"past the limit of {self.most:,} {self.what}", span))


# Files
FILE_SIZE = Limit("bytes in a file", 50_000_000)
UNPACKED_SIZE = Limit("bytes unpacked from an archive", 100_000_000)
ARCHIVE_NESTING = Limit("archives inside each other", 4)
ARCHIVE_FILES = Limit("files in an archive", 2_000)
ARCHIVE_UNITS = Limit("units in an archive", 10_000)

# Text and tables. Each has the limit that its reader's cost for a line or a byte allows.
TEXT_LINES = Limit("lines in a text file or workbook", 50_000)
LINE_LENGTH = Limit("characters in a line", 20_000)
TEXT_SIZE = Limit("bytes in a text file", 3_000_000)
PASTED_LINES = Limit("lines of pasted text", 20_000)
PASTED_SIZE = Limit("characters of pasted text", 1_000_000)
TABLE_ROWS = Limit("filled rows in a table", 10_000)
SHEET_SIZE = Limit("bytes of cells in a workbook", 20_000_000)

# Datasheets and army lists
ENTRY_LINES = Limit("lines in a unit's entry", 3_000)
WARGEAR = Limit("pieces of wargear in one list", 500)
OPTIONS = Limit("options of a unit", 5_000)
LISTED_UNITS = Limit("units in an army list", 2_000)
LISTED_FIGURES = Limit("figures in an army list", 20_000)
CHOICES = Limit("choices on a line", 100)
PICTURES = Limit("pictures in an army list", 200)
PICTURE_PIXELS = Limit("pixels in a picture", 60_000_000)

# Rosters and catalogues
MARKUP = Limit("tags, attributes or JSON values in a file", 1_500_000)
FIELDS = Limit("fields of one JSON object", 200)
NESTING = Limit("levels of nesting", 100)
LINK_EXPANSION = Limit("entries reached through links", 500_000)
ENTRIES = Limit("entries or profiles directly under one entry of a roster", 500)
STAT_LINES = Limit("stat lines in a unit", 50)
SHARES = Limit("kinds of wargear times figures under one entry", 10_000)
ARMY_FIGURES = Limit("figures in a roster", 20_000)

# Any force
COPIES = Limit("copies of a unit or weapon", 100)
FIGURES = Limit("figures in a unit", 500)
UNITS = Limit("units in a force", 5_000)

# Odds and trials
DICE = Limit("dice in a roll", 60)
STATES = Limit("hits times the ways for them to fall, in exact odds", 150_000)
GAMES = Limit("games in a series", 100_000)
UNITS_A_SIDE = Limit("units on a side, in a series of games", 100)
CARDS_COMPARED = Limit("different cards in a fidelity trial", 500)
