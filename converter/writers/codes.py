"""A link is drawn here as a QR code."""

from typing import NamedTuple

LONGEST_LINK = 2953
"""The largest QR code holds this many bytes."""
TOO_LONG = "This list is too long for a QR code. Send its link, or the file that Save list makes."
_POINTS_A_SQUARE = 1.6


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
