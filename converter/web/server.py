"""The app is served to this machine alone."""

import errno
import logging
import os
import socket
import threading
import webbrowser
from collections.abc import Callable
from pathlib import Path

from flask import Flask
from waitress.server import create_server

from converter.common.diagnostics import InputError, error
from converter.common.home import private_file
from converter.web.guards import UPLOAD_SIZE, entrance

LOOPBACK = "127.0.0.1"
USUAL_PORT = 4040
_FORWARDING = (
    '<!doctype html><meta http-equiv="refresh" content="0;url={address}">'
    '<title>Stargrunt 40K</title><a href="{address}">Open the app</a>'
)


def listen(port: int | None) -> socket.socket:
    """With no port named, take the usual one or else any that is free."""
    listener = socket.socket()
    # On Windows this option would let two servers share a port.
    if os.name == "posix":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((LOOPBACK, USUAL_PORT if port is None else port))
        listener.listen()
    except OSError as failure:
        listener.close()
        if port is None:
            return listen(0)
        busy = failure.errno == errno.EADDRINUSE
        reason = "another program is using it" if busy else str(failure.strerror).lower()
        hint = "choose another with --port, or leave --port out to take a free one"
        message = f"port {port} cannot be used: {reason}"
        raise InputError(error("busy-port", message, hint=hint)) from None
    return listener


def open_browser(address: str, folder: Path) -> None:
    """Go by way of a private file, since other accounts can read a browser's command line."""
    page = private_file(folder, "open.html")
    page.write_text(_FORWARDING.format(address=address), encoding="utf-8")
    # A text-mode browser holds its caller until it is closed.
    threading.Thread(target=webbrowser.open, args=(page.resolve().as_uri(),), daemon=True).start()


def run(app: Flask, listener: socket.socket, ready: Callable[[str], None]) -> None:
    """Call `ready` with the address, and serve until interrupted."""
    # Waitress warns whenever a request has to wait for a thread, which is no news to a player.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        app, sockets=[listener], threads=6, max_request_body_size=UPLOAD_SIZE, ident="sg40k"
    )
    ready(f"http://{LOOPBACK}:{listener.getsockname()[1]}{entrance(app)}")
    try:
        server.run()
    finally:
        app.extensions["jobs"].close()
