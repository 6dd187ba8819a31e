"""Put the browser app together."""

import mimetypes
import os
import time
from pathlib import Path

from flask import Flask, Response, render_template, request
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException

from converter import InputError, stargrunt
from converter.api.outline import LIST_FILE
from converter.common.bundled import TEMPLATES
from converter.common.names import counted
from converter.common.platform import IN_BROWSER
from converter.web import guards, tasks
from converter.web.armies import Reader
from converter.web.jobs import Jobs
from converter.web.problems import FAULT, sentence
from converter.web.routes import Routes
from converter.web.screens import odds
from converter.web.screens.working import ORIGINS
from converter.web.store import KEPT_DAYS, Store
from converter.web.view import SCREENS, SIDES
from converter.writers.fragment import card_stylesheet
from converter.writers.reports.chances import percent

_TOO_MUCH = (
    f"That is more than the app takes at once: {guards.UPLOAD_SIZE // 10**6} MB in "
    f"{guards.MOST_FILES} files, or {guards.TEXT_SIZE // 10**6} MB of text."
)
_REASONS = {413: _TOO_MUCH, 500: FAULT}


def create_app(data: Path, jobs: Jobs | None = None) -> Flask:
    """Keep the lists in the folder `data`. This raises `InputError` if it cannot be written."""
    # A Windows registry may call these text/plain, and a browser would then refuse them.
    for kind, ending in (
        ("text/javascript", ".js"),
        ("text/css", ".css"),
        ("image/svg+xml", ".svg"),
    ):
        mimetypes.add_type(kind, ending)
    pages = TEMPLATES / "web"
    app = Flask(__name__, template_folder=pages, static_folder=pages / "static")
    app.config["SITE_ADDRESS"] = os.environ.get("SG40K_SITE", "")
    store = Store(data)
    guards.guard(app, store.secret())
    _furnish_templates(app)
    routes = Routes(store, Reader(store), jobs or Jobs())
    app.extensions.update(jobs=routes.jobs, store=store)
    app.add_url_rule("/", view_func=routes.home, methods=["GET", "POST"])
    app.add_url_rule("/list/<list_id>", view_func=routes.army_list, methods=["GET", "POST"])
    app.add_url_rule("/share/<list_id>", view_func=routes.share, methods=["GET", "POST"])
    app.add_url_rule("/table/<list_id>", view_func=routes.at_the_table, methods=["GET", "POST"])
    app.add_url_rule("/jobs", view_func=routes.job_list)
    app.add_url_rule("/download/<job_id>", view_func=routes.download)
    app.add_url_rule("/cards.css", view_func=card_styles)
    app.register_error_handler(HTTPException, _refusal)
    app.register_error_handler(InputError, _unusable)
    return app


def card_styles() -> ResponseReturnValue:
    response = Response(
        card_stylesheet(), mimetype="text/css", headers={"Cache-Control": "no-cache"}
    )
    response.add_etag()
    return response.make_conditional(request)


def _furnish_templates(app: Flask) -> None:
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters.update(percent=percent, counted=counted, when=_when)
    app.jinja_env.globals.update(
        SIDES=SIDES,
        SCREENS=SCREENS,
        ORIGINS=ORIGINS,
        LIST_FILE=LIST_FILE,
        TOO_MUCH=_TOO_MUCH,
        KEPT_DAYS=KEPT_DAYS,
        IN_BROWSER=IN_BROWSER,
        chart=odds,
        guards=guards,
        stargrunt=stargrunt,
        tasks=tasks,
    )


def _when(moment: float) -> str:
    return time.strftime("%d %b %Y, %H:%M", time.localtime(moment)).lstrip("0")


def _refusal(failure: HTTPException) -> ResponseReturnValue:
    code = failure.code or 500
    if code == 403:
        # A page would hold links made from the foreign Host.
        return Response(failure.description, 403, mimetype="text/plain")
    return render_template("refusal.html", reason=_REASONS.get(code, failure.description)), code


def _unusable(failure: InputError) -> ResponseReturnValue:
    return render_template("refusal.html", reason=sentence(failure.diagnostic)), 422
