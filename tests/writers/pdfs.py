"""Reading back what was printed."""

from base64 import b64encode
from io import BytesIO

import pytest
from fontTools.ttLib import TTFont
from pypdf import PdfReader

from converter.writers.fonts import FONT_FILES
from converter.writers.printing import browser, weasy

needs_browser = pytest.mark.skipif(not browser.find_browser(), reason="no browser is installed")
needs_pango = pytest.mark.skipif(not weasy.is_available(), reason="Pango is not installed")


def opened(pdf):
    return PdfReader(BytesIO(pdf))


def text_in(pdf):
    """Without spaces, since a printer breaks lines where it likes."""
    return "".join("".join(page.extract_text() for page in opened(pdf).pages).split())


def text_sizes(pdf):
    """In points, as printed."""
    sizes = set()

    def visit(text, page_matrix, text_matrix, font, size):
        if text.strip():
            sizes.add(round(abs(size * page_matrix[0] * text_matrix[0]), 1))

    for page in opened(pdf).pages:
        page.extract_text(visitor_text=visit)
    return sizes


def give_a_wide_font(folder, letter):
    """Write templates in which a font that is never measured draws `letter`, two ems wide."""
    font, file = TTFont(FONT_FILES["text"]), BytesIO()
    for table in font["cmap"].tables:
        table.cmap = {ord(letter): "W"} if table.isUnicode() else {}
    font["hmtx"]["W"] = (2000, 0)
    font.save(file)
    url = "data:font/ttf;base64," + b64encode(file.getvalue()).decode()
    css = f"""@font-face {{ font-family: Wide; src: url("{url}") }}
        .sg {{ font-family: "Card Text", Wide }}
        html::before {{ content: "{letter}"; font: 1pt Wide;
            position: absolute; visibility: hidden }}"""
    (folder / "custom.css").write_text(css, encoding="utf-8")


def link_targets(pdf):
    """The page numbers to which the links on the first page lead."""
    reader = opened(pdf)
    pages = [page.indirect_reference for page in reader.pages]
    return [pages.index(link.get_object()["/Dest"][0]) + 1 for link in reader.pages[0]["/Annots"]]
