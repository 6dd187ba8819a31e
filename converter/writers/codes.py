"""A link is drawn here as a QR code."""

from typing import NamedTuple

from markupsafe import Markup

from converter.writers.chapters import Chapter, Illustration
from converter.writers.content.tables import prose, quiet

LONGEST_LINK = 2953
"""The largest QR code holds this many bytes."""
TOO_LONG = "This list is too long for a QR code. Send its link, or the file that Save list makes."
_POINTS_A_SQUARE = 1.6
_CAPTION_WIDTH = 130
_CAPTIONED = Markup(
    '<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="A QR code of the list" '
    'width="{width}pt" height="{size}pt" viewBox="0 0 {width} {size}">'
    '<image href="{url}" width="{size}" height="{size}"/>'
    '<text x="{size}" y="16" font-size="10" font-family="Card Text">'
    "Scan this for the same cards.</text></svg>"
)


class Code(NamedTuple):
    url: str
    """This is a `data:` URL of the picture, with its white margin."""
    size: float
    """Printed this many points wide, it can be read by a phone."""


def code_of(link: str) -> Code | None:
    """Give the code, unless the link is too long for one."""
    import segno

    if len(link.encode()) > LONGEST_LINK:
        return None
    # Choosing a mask is slow, and any will do for compressed data, which has no pattern.
    code = segno.make_qr(link, error="L", mask=0, encoding="utf-8")
    return Code(code.png_data_uri(scale=4), code.symbol_size()[0] * _POINTS_A_SQUARE)


def with_code(chapter: Chapter, link: str) -> Chapter:
    """Put a link's code at the head of a chapter, or else say at its foot why there is none."""
    code = code_of(link)
    if code is None:
        return chapter._replace(tables=(*chapter.tables, prose("notes", "", [quiet(TOO_LONG)])))
    size = round(code.size)
    svg = _CAPTIONED.format(url=code.url, size=size, width=size + _CAPTION_WIDTH)
    return chapter._replace(picture=Illustration(svg, size))
