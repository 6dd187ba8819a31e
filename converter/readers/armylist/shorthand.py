"""Choices that only the codex can explain: `Nob (power klaw)`, or the `Trukk` of `Boyz, Trukk`."""

import re
from dataclasses import replace

from converter.readers.armylist.implied import is_transport, offers
from converter.readers.armylist.library import Found, Library
from converter.readers.armylist.unit_line import PlacedLine
from converter.resolve.names import find_profile, rows_of
from converter.syntax.text import Fragment

_BRACKETED = re.compile(r"((?:[0-9]{1,9}x? )?([^():=\"]++))\(([^\W\d][^()]*+)\)")
_NAME = re.compile(r"[^\W\d][\w' -]{2,40}")


def with_choices_in_full(line: PlacedLine, found: Found, library: Library) -> PlacedLine:
    return replace(line, choices=tuple(_in_full(each, found, library) for each in line.choices))


def _in_full(choice: Fragment, found: Found, library: Library) -> Fragment:
    text, rows = choice.text, rows_of(found.unit)
    bearer = _BRACKETED.fullmatch(text)
    if bearer and bearer[3].lower() != "free" and find_profile(bearer[2], rows):
        return choice.reworded(f"{bearer[1]} with {bearer[3].replace(',', ' and ')}")
    if not _NAME.fullmatch(text) or found.codex.armoury.find(text) or find_profile(text, rows):
        return choice
    is_a_ride = not found.unit.capacity and not offers(found.unit, text)
    return choice.reworded(f"in {text}") if is_a_ride and is_transport(text, library) else choice
