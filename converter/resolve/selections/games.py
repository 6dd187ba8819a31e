"""The name of a file's game system tells its edition, and its stat lines tell its game."""

import re
from collections.abc import Iterable

from converter.common.diagnostics import InputError, Span, error
from converter.syntax.selections import RawProfile

_HERESY = re.compile(r"heresy|30[,. ]?000|\b30k|\bhh|age of darkness", re.IGNORECASE)
_FORTY = re.compile(r"40[,. ]?000|40k", re.IGNORECASE)
_EDITION = re.compile(r"\b(?:([0-9]{1,2})(?:st|nd|rd|th|e|ª|a)\b|v([0-9])\b|([0-9])\.0\b)", re.I)
_VALUE = re.compile(r"[0-9dD+\"*-]{1,5}")


def edition_of(game: str | None) -> str | None:
    """The edition that the name of a game system states."""
    found = _EDITION.search(game or "")
    number = int(found[1] or found[2] or found[3]) if found else None
    if game and _HERESY.search(game):
        number = number or (2 if "2022" in game else 1 if "30" in game else None)
        return f"heresy{number}" if number in (1, 2, 3) else None
    return str(number) if number and 3 <= number <= 11 else None


def refuse_other_game(game: str | None, profiles: Iterable[RawProfile], span: Span) -> None:
    """Raise `InputError` if a file has no 40K stat line, and shows that it is another game's."""
    foreign = weapons = False
    for raw in profiles:
        kind = raw.table
        if kind == "model":
            return
        weapons |= kind == "weapon"
        foreign |= kind is None and sum(bool(_VALUE.fullmatch(v)) for _, v in raw.cells) >= 4
    ours = game is None or _FORTY.search(game) or _HERESY.search(game)
    if foreign or not (ours or weapons):
        named = f"is for {game}" if game else "is for another game"
        message = f"this file {named}, whose stat lines are not those of Warhammer 40,000"
        hint = "give a file for the 3rd to 11th edition of 40K, or for the Horus Heresy"
        raise InputError(error("other-game", message, span, hint))
