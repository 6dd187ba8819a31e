"""The player's choices for what is printed."""

from enum import StrEnum
from pathlib import Path

from pydantic import Field

from converter.common.frozen import Frozen


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


class CardSize(StrEnum):
    STANDARD = "standard"  # four to a page
    SLEEVE = "sleeve"  # 63 x 88 mm, nine to a page
    LARGE = "large"  # one to a page


class Part(StrEnum):
    """The parts of a booklet or a game pack, in the order in which they are printed."""

    CONTENTS = "contents"
    ORDER = "order"  # the order of battle
    ROSTER = "roster"  # the whole force on one sheet
    CARDS = "cards"
    OPTIONS = "options"  # the weapons that the codex offers each unit
    ARMOURY = "armoury"
    GLOSSARY = "glossary"
    REFERENCE = "reference"
    COUNTERS = "counters"
    MISSING = "missing"  # what was not converted, and why


class Layout(Frozen):
    paper: Paper = Paper.A4
    size: CardSize = CardSize.STANDARD
    parts: frozenset[Part] | None = None
    """`None` suits the input: a pack for an army, a booklet for a codex, else just cards."""
    without: frozenset[Part] = frozenset()
    """Left out, whatever `parts` says. Only this keeps out the list of what is missing."""
    accent: str | None = Field(default=None, pattern=r"^#[0-9a-fA-F]{6}$")
    """A colour in place of each force's own."""
    templates: Path | None = None
    """A folder whose files take the place of the bundled templates of the same name."""
