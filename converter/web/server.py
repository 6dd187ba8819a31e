"""Serves the app to this machine alone."""

import errno
import logging
import os
import socket
from collections.abc import Callable

from flask import Flask
from waitress.server import create_server

from converter.common.diagnostics import InputError, error
from converter.web.guards import UPLOAD_SIZE

LOOPBACK = "127.0.0.1"
USUAL_PORT = 4040


def listen(port: int | None) -> socket.socket:
    """With no port named: the usual one or, if that is taken, any that is free."""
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


def run(app: Flask, listener: socket.socket, ready: Callable[[str], None]) -> None:
    """Calls `ready` with the address, and serves until interrupted."""
    # Waitress warns whenever a request has to wait for a thread, which is no news to a player.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        app, sockets=[listener], threads=6, max_request_body_size=UPLOAD_SIZE, ident="sg40k"
    )
    ready(f"http://{LOOPBACK}:{listener.getsockname()[1]}/")
    try:
        server.run()
    finally:
        app.extensions["jobs"].close()
