"""Names what can be written. It imports nothing slow, so that `--help` can list them."""

from enum import StrEnum
from pathlib import PurePath

FORMATS = ("pdf", "html", "json", "csv", "40k", "army")
JSON_FORMAT = 1
"""This is the `format` of every JSON document. Keys may be added without a change to it."""


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


class CardSize(StrEnum):
    STANDARD = "standard"  # four to a page
    SLEEVE = "sleeve"  # 63 x 88 mm, with a front and a back
    LARGE = "large"  # one to a page


class Part(StrEnum):
    """A booklet or a game pack is made of these parts, which are printed in this order."""

    CONTENTS = "contents"
    ORDER = "order"  # the order of battle
    ROSTER = "roster"  # the whole force on one sheet
    CARDS = "cards"
    GLOSSARY = "glossary"
    OPTIONS = "options"  # the weapons that the codex offers each unit
    ARMOURY = "armoury"
    REFERENCE = "reference"
    COUNTERS = "counters"
    MISSING = "missing"  # what was not converted, and why


def format_by_ending(path: PurePath) -> str:
    """Return what its ending says, which may be no format at all."""
    ending = path.suffix.lower().removeprefix(".")
    return {"htm": "html", "txt": "text"}.get(ending, ending)
