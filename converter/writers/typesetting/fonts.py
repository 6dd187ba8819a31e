"""Finds the fonts of the cards, and measures how wide text is in them."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path

import fontpkg_barlow_condensed
import fontpkg_fira_sans_condensed

from converter.common.bundled import TEMPLATES
from converter.writers.content.tables import BOX, WOUND

_BARLOW = Path(fontpkg_barlow_condensed.ROOT) / "files"
_FIRA = Path(fontpkg_fira_sans_condensed.ROOT) / "files"
FONT_FILES = {
    "text": _BARLOW / "BarlowCondensed-Medium.ttf",
    "bold": _BARLOW / "BarlowCondensed-Bold.ttf",
    "symbols": TEMPLATES / "symbols" / "symbols.ttf",
    "second_text": _FIRA / "FiraSansCondensed-Medium.ttf",
    "second_bold": _FIRA / "FiraSansCondensed-Bold.ttf",
}
"""The second font has the Cyrillic and Greek that the first lacks."""
FONT_SCHEME = "font:"
"""WeasyPrint is handed those files, and no others, by URLs that start with this."""

SYMBOL_SIZE = 1.6
"""A die or a box is this many times the size of the text."""
_SYMBOL_WIDTHS = {"d": 1.08, "D": 1.08, BOX: 0.78, WOUND: 0.508, " ": 0.3}
_WIDE_LETTER = 1.3


@lru_cache(maxsize=16384)
def text_width(text: str, bold: bool) -> float:
    """Measure text in ems. Kerning is left out, which errs on the wide side."""
    font = "bold" if bold else "text"
    widths = _widths(font)
    return sum(widths[each] if each in widths else _second_width(each, font) for each in text)


def symbol_width(text: str) -> float:
    """Measure dice and boxes in their own ems, which are larger than those of the text."""
    return sum(_SYMBOL_WIDTHS.get(each, 0) for each in text)


def needs_second_font(text: str) -> bool:
    """Say whether any of the text is set in the second font, which is large and seldom wanted."""
    if text.isascii():
        return False
    lacking = set(text).difference(_widths("text"), _SYMBOL_WIDTHS)
    return any(each in _widths("second_text") for each in lacking if not each.isascii())


def _second_width(character: str, font: str) -> float:
    # Any other script comes from the system's fonts, so this is only a first try: a PDF is
    # fitted again wherever the printer finds that it is too long.
    estimate = 0 if unicodedata.category(character) in ("Mn", "Cf") else _WIDE_LETTER
    return _widths(f"second_{font}").get(character, estimate)


@cache
def _widths(font: str) -> dict[str, float]:
    from fontTools.ttLib import TTFont

    with TTFont(FONT_FILES[font], lazy=True) as file:
        advances, em = file["hmtx"].metrics, file["head"].unitsPerEm
        return {chr(code): advances[glyph][0] / em for code, glyph in file.getBestCmap().items()}
