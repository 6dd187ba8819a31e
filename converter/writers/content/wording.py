"""How much room a card's words may take."""

from enum import IntEnum, auto


class Wording(IntEnum):
    """From the longest to the shortest."""

    FULL = auto()  # a line for each special rule
    RUN_IN = auto()  # the rules in one paragraph
    NAMES = auto()  # their names alone: the glossary has the rest
    TERSE = auto()  # and short labels in place of headings, for a sleeve
