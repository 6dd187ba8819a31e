"""The fonts of the cards, and how wide text is in them."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path

import fontpkg_barlow_condensed

from converter.common.bundled import TEMPLATES
from converter.writers.content.tables import BOX, WOUND

_BARLOW = Path(fontpkg_barlow_condensed.ROOT) / "files"
FONT_FILES = {
    "text": _BARLOW / "BarlowCondensed-Medium.ttf",
    "bold": _BARLOW / "BarlowCondensed-Bold.ttf",
    "symbols": TEMPLATES / "symbols" / "symbols.ttf",
}

SYMBOL_SIZE = 1.7
"""Of a die or a box, as a multiple of the text's size."""
_SYMBOL_WIDTHS = {"d": 1.14, "D": 1.14, BOX: 0.9, WOUND: 0.508, " ": 0.3}


@lru_cache(maxsize=16384)
def text_width(text: str, bold: bool) -> float:
    """In ems. Kerning is left out, which errs on the wide side."""
    widths = _widths("bold" if bold else "text")
    return sum(widths[each] if each in widths else _fallback_width(each) for each in text)


def symbol_width(text: str) -> float:
    return SYMBOL_SIZE * sum(_SYMBOL_WIDTHS.get(each, 0) for each in text)


@cache
def _widths(font: str) -> dict[str, float]:
    from fontTools.ttLib import TTFont

    with TTFont(FONT_FILES[font], lazy=True) as face:
        advances, em = face["hmtx"], face["head"].unitsPerEm
        return {chr(code): advances[name][0] / em for code, name in face.getBestCmap().items()}


def _fallback_width(character: str) -> float:
    # The system's font is unknown, so allow for a wide one.
    category = unicodedata.category(character)
    if category in ("Mn", "Cf"):
        return 0
    if category == "Ll":
        return 0.75
    return 1.0 if category == "Lu" else 1.3
