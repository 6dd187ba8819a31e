"""Says what either printer, WeasyPrint or a browser, hands back."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

_TOLERANCE = 1.0


class NoPrinterError(Exception):
    """Neither Pango nor a browser can print here. `html` is the document, to be saved instead."""

    hint = (
        "open the HTML file in a browser and print it to PDF, or install Pango, Chrome, "
        "Chromium or Edge and run this again"
    )

    def __init__(self, reason: str, html: bytes) -> None:
        super().__init__(reason)
        self.html = html


class NoFontWarning(UserWarning):
    """A PDF was made, but with boxes in place of letters that no font on this machine has."""

    hint = "install a font for that script, such as one of the Noto fonts, and print again"


class PageLink(NamedTuple):
    """A link leads from a box on one printed page to an anchor anywhere in the document."""

    page: int
    """Pages are counted from 0 in each chunk."""
    anchor: str
    box: tuple[float, float, float, float]
    """These are its left, bottom, right and top, in points from the foot of the page."""


class Printed(NamedTuple):
    pdf: bytes
    overflow: dict[str, float]
    """This says by how many points each unit or chapter ran past its place, if it did."""
    links: tuple[PageLink, ...]
    lacking: frozenset[str] = frozenset()
    """No font has these letters, so they came out as boxes. Only WeasyPrint can tell."""


def overflow_on(anchors: Mapping[str, float], height: float) -> Iterator[tuple[str, float]]:
    """Find what is too long on a page, from how many points down it each anchor fell.

    Each card and column has a marker after its content, and another where it must end.
    """
    for name, limit in anchors.items():
        if name.startswith("limit."):
            # A marker that was pushed off the page is not among the anchors.
            over = anchors.get("end." + name.removeprefix("limit."), height) - limit
            if over > _TOLERANCE:
                yield name.split(".")[1], over
