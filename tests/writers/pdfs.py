"""Reading back what was printed."""

from io import BytesIO

import pytest
from pypdf import PdfReader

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
