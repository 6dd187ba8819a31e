"""Runs the printer in a second process, which is made ready while this one reads the army.

Loading WeasyPrint and pypdf takes about as long as reading and converting. The second process is
started first of all, so nothing that it needs may import the models.
"""

import contextlib
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from functools import partial
from importlib import import_module
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from converter.common.workers import (
    accept_interrupts,
    cores,
    crashed,
    holding_interrupts,
    in_parallel,
    stop,
)
from converter.writers.printing import weasy

Job = TypeVar("Job")
Result = TypeVar("Result")

_WATCH_SECONDS = 0.25
_warm: ContextVar[Connection | None] = ContextVar("warm", default=None)


@contextlib.contextmanager
def warming_up() -> Iterator[None]:
    """Start the second process. This changes the speed, and nothing else."""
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


def each_of(function: Callable[[Job], Result], jobs: list[Job]) -> Iterator[Result]:
    """Do as `in_parallel` does, in workers of the second process if there is one."""
    pipe = _warm.get()
    if pipe is None:
        return in_parallel(function, jobs)
    # If the process has died, the first receive says so.
    with contextlib.suppress(OSError):
        pipe.send((function, jobs))
    return (_receive(pipe) for _ in jobs)


def call(function: Callable[..., Result], *arguments: object) -> Result:
    """Call a function in the second process if there is one, and otherwise here."""
    return next(each_of(partial(_apply, function), [arguments]))


def _apply(function: Callable[..., Result], arguments: Iterable[object]) -> Result:
    return function(*arguments)


def _receive(pipe: Connection) -> Any:
    try:
        answer = pipe.recv()
    except (EOFError, OSError):
        raise crashed() from None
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
    weasy.warm_up()
    import_module("pypdf.annotations")
    gc.freeze()
    with contextlib.suppress(EOFError, OSError):
        while True:
            function, jobs = caller.recv()
            try:
                for answer in in_parallel(function, jobs, workers):
                    caller.send(answer)
            except Exception as failure:
                caller.send(failure)


def _follow_caller(*_: object) -> None:
    caller = multiprocessing.parent_process()
    if caller and not caller.is_alive():
        os.kill(os.getpid(), signal.SIGTERM)
