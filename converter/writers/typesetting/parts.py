"""Which parts suit a force, unless the player chooses."""

from converter.stargrunt import Force
from converter.writers.choices import CardSize, Part
from converter.writers.content.wording import Wording
from converter.writers.layout import Layout

SMALLEST_CODEX = 10
"""With fewer units, a file is a few datasheets, and needs no contents page."""
_PACK = {Part.ORDER, Part.ROSTER, Part.CARDS, Part.GLOSSARY, Part.REFERENCE, Part.COUNTERS}
_BOOKLET = {Part.CONTENTS, Part.CARDS, Part.OPTIONS, Part.ARMOURY, Part.GLOSSARY}


def parts_for(force: Force, layout: Layout) -> set[Part]:
    if layout.parts is not None:
        parts = set(layout.parts)
    elif force.kind == "army":
        parts = _PACK
    elif len(force.units) >= SMALLEST_CODEX:
        parts = _BOOKLET
    else:
        # A small card has no room for its rules' text.
        parts = {Part.CARDS, Part.GLOSSARY} if layout.size is CardSize.SLEEVE else {Part.CARDS}
    return (parts | {Part.MISSING}) - layout.without


def shortest_wording(force: Force, layout: Layout) -> Wording:
    """A card may leave out its rules' text only if a glossary comes with it."""
    if Part.GLOSSARY not in parts_for(force, layout):
        return Wording.RUN_IN
    return Wording.TERSE if layout.size is CardSize.SLEEVE else Wording.NAMES
