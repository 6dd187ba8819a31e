"""The editions of 40K go by short names in files and output."""

import re

from converter.common.diagnostics import InputError, error
from converter.common.names import fold

EDITIONS = (*map(str, range(3, 12)), "heresy1", "heresy2", "heresy3")
_HERESY = re.compile(r"heresy|30[,. ]?000|\b30k|\bhh|age of darkness", re.IGNORECASE)
_FORTY = re.compile(r"40[,. ]?000|40k", re.IGNORECASE)
_EDITION = re.compile(r"\b(?:([0-9]{1,2})(?:st|nd|rd|th|e|ª|a)\b|v([0-9])\b|([0-9])\.0\b)", re.I)


def edition_named(written: str) -> str:
    """Read `10th`, `10e` or `10th edition` as `10`, and `HH2` or `Horus Heresy 2` as `heresy2`."""
    words = fold(written)
    number = re.search(r"(?<!\d)\d{1,2}(?![\dk]| 000)", words)
    heresy = "heresy" in words or words.startswith("hh")
    name = "5" if "2008" in words else "heresy" * heresy + (number[0] if number else "1" * heresy)
    if name not in EDITIONS:
        hint = "use 3 to 11, or heresy1 to heresy3"
        raise InputError(error("unknown-edition", f"there is no edition {written}", hint=hint))
    return name


def edition_of(game: str | None) -> str | None:
    """Give the edition that the name of a game system states."""
    found = _EDITION.search(game or "")
    number = int(found[1] or found[2] or found[3]) if found else None
    if game and _HERESY.search(game):
        number = number or (2 if "2022" in game else 1 if "30" in game else None)
        return f"heresy{number}" if number in (1, 2, 3) else None
    return str(number) if number and 3 <= number <= 11 else None


def is_our_game(game: str) -> bool:
    """Tell by its name whether a game system is 40K or the Heresy."""
    return bool(_FORTY.search(game) or _HERESY.search(game))


def edition_title(edition: str) -> str:
    """Give `10th edition` for `10`, and `Horus Heresy 2` for `heresy2`."""
    if edition.startswith("heresy"):
        return f"Horus Heresy {edition.removeprefix('heresy')}"
    return f"{edition}{'rd' if edition == '3' else 'th'} edition"
