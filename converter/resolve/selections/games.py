"""A file of another game is known by its stat lines, and refused."""

import re
from collections.abc import Iterable

from converter.common.diagnostics import InputError, Span, error
from converter.syntax.selections import RawProfile
from converter.wh40k.editions import is_our_game

_VALUE = re.compile(r"[0-9dD+\"*-]{1,5}")


def refuse_other_game(game: str | None, profiles: Iterable[RawProfile], span: Span) -> None:
    """Raise `InputError` if a file has no 40K stat line, and shows that it is another game's."""
    foreign = weapons = False
    for raw in profiles:
        kind = raw.table
        if kind == "model":
            return
        weapons |= kind == "weapon"
        foreign |= kind is None and sum(bool(_VALUE.fullmatch(v)) for _, v in raw.cells) >= 4
    ours = game is None or is_our_game(game)
    if foreign or not (ours or weapons):
        named = f"is for {game}" if game else "is for another game"
        message = f"this file {named}, whose stat lines are not those of Warhammer 40,000"
        hint = "give a file for the 3rd to 11th edition of 40K, or for the Horus Heresy"
        raise InputError(error("other-game", message, span, hint))
