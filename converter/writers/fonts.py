"""Finds the fonts of the cards, and measures how wide text is in them."""

import re
import unicodedata
from functools import cache, lru_cache, partial
from io import BytesIO
from pathlib import Path

import fontpkg_barlow_condensed
import fontpkg_fira_sans_condensed

from converter.common.bundled import TEMPLATES
from converter.common.cache import made_ahead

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

BOX = "\N{BALLOT BOX}"
WOUND = "\N{WHITE VERTICAL RECTANGLE}"
SYMBOL_SIZE = 1.6
"""A die or a box is this many times the size of the text."""
_SYMBOL_WIDTHS = {"d": 1.08, "D": 1.08, BOX: 0.78, WOUND: 0.508, " ": 0.3}
_WIDE_LETTER = 1.3
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_SYMBOLS = (
    *(f"{letter}{sides}" for letter in "dD" for sides in (4, 6, 8, 10, 12)),
    BOX,
    WOUND,
)
_BLANKS, _NARROWEST_BLANK = 11, 0.016
LETTERS = {chr(0xE000 + n): text for n, text in enumerate((*_SYMBOLS, *[" "] * _BLANKS))}
"""The symbol font also has private letters to go among words, and this is what each reads as.

They are the symbols, drawn large enough for the text's own size, and then blanks that double in
width. templates/symbols/draw.py draws them in this order.
"""
_LETTER_FOR: dict[str, str] = dict(zip(_SYMBOLS, LETTERS, strict=False))
_BLANK_LETTERS = tuple(LETTERS)[len(_SYMBOLS) :]
_DRAWN = re.compile(f"[{''.join(_LETTER_FOR.values())}]")

BOLD_LETTERS = "bold_letters"
"""This font has the bold Latin letters in private places, so that they need no style."""
_BOLD_PLACES = {code: 0xE100 + code for code in (*range(0x21, 0x7F), *range(0xC0, 0x100))}
_ALL_IN_BOLD = re.compile("[ -~\xa0\xc0-\xff]*")
LETTERS |= {chr(place): chr(code) for code, place in _BOLD_PLACES.items()}


@lru_cache(maxsize=16384)
def text_width(text: str, bold: bool) -> float:
    """Measure text in ems. Kerning is left out, which errs on the wide side."""
    font = "bold" if bold else "text"
    widths = _widths(font)
    text = text.replace("\n", "")
    return sum(widths[each] if each in widths else _second_width(each, font) for each in text)


def symbol_width(text: str) -> float:
    """Measure dice and boxes in their own ems, which are larger than those of the text."""
    return sum(_SYMBOL_WIDTHS.get(each, 0) for each in text)


def as_letters(symbols: str) -> str:
    """Spell a die, or a run of boxes, in private letters. A line can still break at a space."""
    return _LETTER_FOR.get(symbols) or "".join(_LETTER_FOR.get(e, e) for e in symbols)


def as_bold_letters(text: str) -> str | None:
    """Spell text in private bold letters, if there are letters for all of it."""
    return text.translate(_BOLD_PLACES) if _ALL_IN_BOLD.fullmatch(text) else None


def blank(ems: float) -> str:
    """Spell a gap of that width in private letters."""
    steps = max(0, round(ems / _NARROWEST_BLANK))
    widest, steps = divmod(steps, 1 << (_BLANKS - 1))
    narrower = (letter for bit, letter in enumerate(_BLANK_LETTERS) if steps >> bit & 1)
    return _BLANK_LETTERS[-1] * widest + "".join(narrower)


def has_letters(text: str) -> bool:
    """Say whether the text has a die or a box in private letters."""
    return _DRAWN.search(text) is not None


def is_measured(text: str) -> bool:
    """Say whether the text is one line whose width is known exactly."""
    return all(each in _widths("text") or each in _SYMBOL_WIDTHS for each in text)


def needs_second_font(text: str) -> bool:
    """Say whether any of the text is set in the second font, which is large and seldom wanted."""
    if text.isascii():
        return False
    lacking = set(_NOT_ASCII.findall(text)).difference(_widths("text"), _SYMBOL_WIDTHS, LETTERS)
    return any(each in _widths("second_text") for each in lacking)


@cache
def plain_font(font: str) -> bytes:
    """Give a font as WeasyPrint is handed it. The first has no kerning or ligatures left."""
    if font not in ("text", "bold", BOLD_LETTERS):
        return FONT_FILES[font].read_bytes()
    path = FONT_FILES["text" if font == "text" else "bold"]
    work = partial(_made_plain, path, moved=font == BOLD_LETTERS)
    return made_ahead(f"plain-{font}", work, sources=[path, __file__])


def _made_plain(path: Path, moved: bool) -> bytes:
    from fontTools.ttLib import TTFont

    with TTFont(path, recalcBBoxes=False, recalcTimestamp=False) as font:
        del font["GSUB"], font["GPOS"]
        if moved:
            glyphs = font.getBestCmap()
            # A space stays in the font of the word before it.
            places = _BOLD_PLACES | {ord(space): ord(space) for space in " \xa0"}
            font["cmap"].tables = [each for each in font["cmap"].tables if each.isUnicode()]
            for table in font["cmap"].tables:
                table.cmap = {place: glyphs[code] for code, place in places.items()}
        font.save(file := BytesIO(), reorderTables=None)
    return file.getvalue()


def _second_width(character: str, font: str) -> float:
    # Any other script comes from the system's fonts, so this is only a first try: a PDF is
    # fitted again wherever the printer finds that it is too long.
    estimate = 0 if unicodedata.category(character) in ("Mn", "Cf") else _WIDE_LETTER
    return _widths(f"second_{font}").get(character, estimate)


@cache
def _widths(font: str) -> dict[str, float]:
    path = FONT_FILES[font]
    return made_ahead(font, lambda: _read_widths(path), sources=[path, __file__])


def _read_widths(path: Path) -> dict[str, float]:
    from fontTools.ttLib import TTFont

    with TTFont(path, lazy=True) as file:
        advances, em = file["hmtx"].metrics, file["head"].unitsPerEm
        return {chr(code): advances[glyph][0] / em for code, glyph in file.getBestCmap().items()}
