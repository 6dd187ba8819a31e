"""Keep other sites in the same browser, and other accounts on the computer, from the lists.

The address that `sg40k serve` prints holds a secret. A browser that opens it is given a cookie.
"""

import hashlib
import hmac
import re
from datetime import timedelta

from flask import Flask, Response, abort, current_app, render_template, request, session
from flask.typing import ResponseReturnValue

from converter.common import limits

UPLOAD_SIZE = limits.FILE_SIZE.most
TEXT_SIZE = 5_000_000
MOST_FILES = 200

_LONGEST_COOKIE = timedelta(days=400)
_OPEN_TO_ALL = ("static", "card_styles")
_LOCKED_OUT = (
    "Open the whole address that sg40k serve printed in its window, with its token. That lets "
    "this browser in, and keeps other people on this computer away from your lists."
)
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d{1,5})?", re.IGNORECASE)
# A card's measured lengths are style attributes, and it carries its fonts and pictures.
_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self' data:; "
    "font-src data:; style-src 'self'; style-src-attr 'unsafe-inline'; form-action 'self'; "
    "base-uri 'none'; frame-ancestors 'none'"
)


def guard(app: Flask, secret: str) -> None:
    app.config.update(
        SECRET_KEY=secret,
        # Cookies ignore the port, so apps with different folders need different names.
        SESSION_COOKIE_NAME=f"sg40k-{hashlib.sha256(secret.encode()).hexdigest()[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=_LONGEST_COOKIE,
        MAX_CONTENT_LENGTH=UPLOAD_SIZE,
        MAX_FORM_MEMORY_SIZE=TEXT_SIZE,
        MAX_FORM_PARTS=MOST_FILES + 20,
    )
    app.before_request(_refuse_strangers)
    app.before_request(_ask_for_the_secret)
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


def entrance(app: Flask) -> str:
    """Return the path and query that let a browser in."""
    return f"/?token={app.config['SECRET_KEY']}"


def _ask_for_the_secret() -> ResponseReturnValue | None:
    token = request.args.get("token", "").encode("utf-8", "replace")
    if hmac.compare_digest(token, current_app.config["SECRET_KEY"].encode()):
        # Flask signs the cookie with the secret, and renews it at each visit.
        session.permanent = True
    if session.permanent or request.endpoint in _OPEN_TO_ALL:
        return None
    return render_template("refusal.html", reason=_LOCKED_OUT, locked=True), 403


def _add_headers(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers.setdefault("Cache-Control", "no-store")
    return response
