"""The fonts of the cards, and how wide text is in them."""

import struct
import unicodedata
from collections.abc import Iterator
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
FONT_SCHEME = "font:"
"""Of the URLs by which WeasyPrint is handed those files, and no others."""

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
    # Read directly, since importing fontTools takes as long as fitting a whole army's cards.
    data = FONT_FILES[font].read_bytes()
    entries = struct.iter_unpack(">4s4xI4x", data[12 : 12 + 16 * _shorts(data, 4)[0]])
    tables = dict(entries)
    (em,) = _shorts(data, tables[b"head"] + 18)
    (count,) = _shorts(data, tables[b"hhea"] + 34)
    advances = _shorts(data, tables[b"hmtx"], 2 * count)[::2]
    glyphs = _glyphs(data, tables[b"cmap"])
    return {chr(code): advances[min(glyph, count - 1)] / em for code, glyph in glyphs if glyph}


def _glyphs(data: bytes, cmap: int) -> Iterator[tuple[int, int]]:
    """Each character and its glyph, from the Windows Unicode table (TrueType's cmap format 4)."""
    records = data[cmap + 4 : cmap + 4 + 8 * _shorts(data, cmap + 2)[0]]
    offsets = {(system, code): at for system, code, at in struct.iter_unpack(">HHI", records)}
    table = cmap + offsets[3, 1]
    (size,) = _shorts(data, table + 6)
    for at in range(table + 14, table + 14 + size - 2, 2):
        (last,) = _shorts(data, at)
        first, delta, jump = (_shorts(data, at + 2 + size * n)[0] for n in (1, 2, 3))
        for code in range(first, last + 1):
            listed = at + 2 + size * 3 + jump + 2 * (code - first)
            yield code, ((_shorts(data, listed)[0] if jump else code) + delta) % 65536


def _shorts(data: bytes, offset: int, count: int = 1) -> tuple[int, ...]:
    return struct.unpack_from(f">{count}H", data, offset)


def _fallback_width(character: str) -> float:
    # The system's font is unknown, so allow for a wide one.
    category = unicodedata.category(character)
    if category in ("Mn", "Cf"):
        return 0
    if category == "Ll":
        return 0.75
    return 1.0 if category == "Lu" else 1.3
