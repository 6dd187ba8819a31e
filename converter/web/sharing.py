"""A link carries a whole list after its `#`, which a browser sends to no server."""

import base64
import re
import zlib

from flask import current_app

from converter.api.files import File
from converter.api.outline import Outline
from converter.common import limits
from converter.common.diagnostics import Span, line_number
from converter.web.problems import RefusalError
from converter.web.store import ListDraft

_LINK = re.compile(r"[^\s#]*#army=(.*)", re.DOTALL)
_NAME = "The link"


def site_address() -> str:
    """Give the address of a static site that opens links, if one is known."""
    return str(current_app.config["SITE_ADDRESS"])


def link_to(text: str, address: str) -> str:
    """Give the link of a list. Pictures are too big for one, so their lines are left out."""
    outline = Outline(ListDraft(text=text))
    bare = outline.edited(dict.fromkeys(map(line_number, outline.tree.pictures), "")).text
    packed = zlib.compress(bare.encode("utf-8", "replace"), level=9)
    return f"{address}#army={base64.urlsafe_b64encode(packed).decode().rstrip('=')}"


def list_in(pasted: str) -> str | None:
    """Give the text of the list that a link carries. Anything but a link gives nothing."""
    link = _LINK.fullmatch(pasted.strip())
    if link is None:
        return None
    unpacker = zlib.decompressobj()
    try:
        # The decoder skips the line breaks that mail puts in, and any padding that is too much.
        packed = base64.urlsafe_b64decode(link[1] + "==")
        data = unpacker.decompress(packed, limits.TEXT_SIZE.most + 1)
    except (ValueError, zlib.error):
        data = b""
    limits.TEXT_SIZE.check(len(data), Span(file=_NAME))
    if not (data and unpacker.eof):
        raise RefusalError(
            "That link is damaged, or was cut short on its way. Ask for it again, or for the file "
            "that Save list makes."
        )
    return File(_NAME, data).decoded()
