import runpy

import pytest
from fontTools.ttLib import TTFont

from converter.writers.fonts import (
    BOX,
    FONT_FILES,
    SYMBOL_SIZE,
    WOUND,
    as_letters,
    blank,
    symbol_width,
    text_width,
)


@pytest.mark.parametrize("font", ["text", "bold"])
def test_each_letter_is_as_wide_as_in_the_first_font_that_has_it(font):
    expected = {}
    for face in (TTFont(FONT_FILES[f"second_{font}"]), TTFont(FONT_FILES[font])):
        glyphs = face.getGlyphSet()
        expected |= {chr(code): glyphs[name].width for code, name in face.getBestCmap().items()}
    assert set("aЖжїѣΣάᾶ") <= set(expected)
    assert {each: round(1000 * text_width(each, font == "bold")) for each in expected} == expected


def test_symbol_widths_agree_with_the_font():
    advances = TTFont(FONT_FILES["symbols"])["hmtx"]
    for text, glyph in {"d4": "d4", "D12": "D12", BOX: "box", WOUND: "wound", " ": "space"}.items():
        assert symbol_width(text) == pytest.approx(advances[glyph][0] / 1000)


def test_private_letters_are_as_wide_as_what_they_stand_for():
    font = TTFont(FONT_FILES["symbols"])

    def width(letters):
        return sum(font["hmtx"][font.getBestCmap()[ord(each)]][0] for each in letters) / 1000

    for text in ("d4", "D12", BOX + WOUND):
        assert width(as_letters(text)) == pytest.approx(SYMBOL_SIZE * symbol_width(text), abs=0.01)
    for ems in (0, 0.3, 7.77, 60):
        assert width(blank(ems)) == pytest.approx(ems, abs=0.01)


def test_the_symbol_font_is_what_its_script_draws(tmp_path):
    drawn = tmp_path / "symbols.ttf"
    drawn.write_bytes(runpy.run_path(str(FONT_FILES["symbols"].with_name("draw.py")))["build"]())
    for table in ("glyf", "hmtx", "cmap"):
        assert TTFont(drawn).getTableData(table) == TTFont(FONT_FILES["symbols"]).getTableData(
            table
        )
