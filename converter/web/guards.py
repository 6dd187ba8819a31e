"""Keeps other sites, open in the same browser, away from the player's lists."""

import re

from flask import Flask, Response, abort, request

from converter.common import limits

UPLOAD_SIZE = limits.FILE_SIZE.most
TEXT_SIZE = 5_000_000
MOST_FILES = 200

_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d{1,5})?", re.IGNORECASE)
# A card's measured lengths are style attributes, and its fonts are inside its stylesheet.
_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self'; font-src data:; "
    "style-src 'self'; style-src-attr 'unsafe-inline'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
)


def guard(app: Flask) -> None:
    app.config.update(
        MAX_CONTENT_LENGTH=UPLOAD_SIZE,
        MAX_FORM_MEMORY_SIZE=TEXT_SIZE,
        MAX_FORM_PARTS=MOST_FILES + 20,
    )
    app.before_request(_refuse_strangers)
    app.after_request(_add_headers)


def _refuse_strangers() -> None:
    host = request.headers.get("Host", "")
    if not _OWN_HOST.fullmatch(host):
        abort(403, "This app answers only at 127.0.0.1 or localhost.")
    foreign = request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}".lower()
    # Another site may link here, but may not fetch, embed or post.
    is_link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    sent_by = request.headers.get("Sec-Fetch-Site", "none")
    if foreign or (sent_by not in ("same-origin", "none") and not is_link):
        abort(403, "This app takes no requests from other sites.")


def _add_headers(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers.setdefault("Cache-Control", "no-store")
    return response
