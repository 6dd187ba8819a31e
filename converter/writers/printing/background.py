"""Hands chunks to WeasyPrint in workers, started if possible by a process that is already warm.

Importing WeasyPrint takes as long as reading and converting an army. Inside `warming_up`, a
second process does the one while this process does the other.
"""

import contextlib
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextvars import ContextVar
from functools import partial
from multiprocessing.connection import Connection
from typing import Any

from converter.common.diagnostics import error
from converter.common.workers import (
    WorkerCrashedError,
    accept_interrupts,
    cores,
    holding_interrupts,
    in_parallel,
    stop,
)
from converter.writers.printing import weasy
from converter.writers.printing.results import Printed

_WATCH_SECONDS = 0.25
_warm: ContextVar[Connection | None] = ContextVar("warm", default=None)


@contextlib.contextmanager
def warming_up() -> Iterator[None]:
    """Load WeasyPrint in a second process. This changes the speed, and nothing else."""
    # Only a fork starts quickly enough to gain anything, and it is unsafe with threads.
    if sys.platform != "linux" or cores() == 1 or threading.active_count() > 1:
        yield
        return
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("fork").Process(
        target=_serve, args=(theirs, ours, cores())
    )
    with holding_interrupts():
        process.start()
    theirs.close()
    token = _warm.set(ours)
    try:
        yield
    finally:
        _warm.reset(token)
        ours.close()
        stop(process)


def has_weasyprint() -> bool:
    pipe = _warm.get()
    if pipe is None:
        return weasy.is_available()
    _send(pipe, None)
    return bool(_receive(pipe))


def print_all(chunks: Sequence[str], *, lean: bool) -> Iterator[Printed]:
    """Print each chunk of HTML. The results come in order."""
    printer = partial(weasy.print_html, lean=lean)
    pipe = _warm.get()
    if pipe is None:
        return in_parallel(printer, chunks)
    _send(pipe, (printer, chunks))
    return (_receive(pipe) for _ in chunks)


def _send(pipe: Connection, request: object) -> None:
    # If the process has died, the next receive says so.
    with contextlib.suppress(OSError):
        pipe.send(request)


def _receive(pipe: Connection) -> Any:
    try:
        answer = pipe.recv()
    except (EOFError, OSError):
        crash = error("worker-crashed", "the printing process stopped unexpectedly")
        raise WorkerCrashedError(crash) from None
    if isinstance(answer, Exception):
        raise answer
    return answer


def _serve(caller: Connection, other_end: Connection, workers: int) -> None:
    accept_interrupts()
    # With this copy closed, the pipe ends when the caller does, however that happens.
    other_end.close()
    # A thread could watch for that too, but a process with threads cannot fork its workers.
    signal.signal(signal.SIGALRM, _follow_caller)
    signal.setitimer(signal.ITIMER_REAL, _WATCH_SECONDS, _WATCH_SECONDS)
    # A chunk's garbage is collected when the next is begun, and the last one's need never be.
    gc.disable()
    available = weasy.is_available()
    if available:
        weasy.warm_up()
    gc.freeze()
    with contextlib.suppress(EOFError, OSError):
        while True:
            request = caller.recv()
            if request is None:
                caller.send(available)
                continue
            printer, chunks = request
            try:
                for printed in in_parallel(printer, chunks, workers):
                    caller.send(printed)
            except Exception as failure:
                caller.send(failure)


def _follow_caller(*_: object) -> None:
    caller = multiprocessing.parent_process()
    if caller and not caller.is_alive():
        os.kill(os.getpid(), signal.SIGTERM)
