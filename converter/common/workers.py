"""Runs independent jobs on every core, and leaves no process behind.

Each worker has a pipe of its own. The pools of concurrent.futures, multiprocessing and loky share
one, and wait on it for ever if a worker dies part of the way through an answer. Neither they nor
pebble's let a stopped job remove its unfinished files, and the last two are slow to import.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, NoReturn, TypeVar

from converter.common.platform import IN_BROWSER

Job = TypeVar("Job")
Result = TypeVar("Result")

# Each worker may hold a PDF layout of 200 MB, so a big machine does not use all of its cores.
_MOST_WORKERS = 8
_SECONDS_TO_TIDY = 5
_REMINDERS = 10
_FROM_THE_TERMINAL = {signal.SIGINT, getattr(signal, "SIGHUP", signal.SIGINT)}
_INTERRUPTS = {*_FROM_THE_TERMINAL, signal.SIGTERM}


def crashed() -> Exception:
    """Make the error for a worker that died without an answer."""
    from converter.common.diagnostics import InputError, error

    hint = "it may have run out of memory; try again with fewer units or files"
    return InputError(error("worker-crashed", "a worker process stopped unexpectedly", hint=hint))


def cores() -> int:
    """Say how many workers to start. Inside a worker it is one, since jobs do not nest."""
    if IN_BROWSER or multiprocessing.parent_process() is not None:
        return 1
    usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
    return min(len(usable) or os.cpu_count() or 1, _MOST_WORKERS)


def in_parallel(
    function: Callable[[Job], Result], jobs: Sequence[Job], workers: int | None = None
) -> Generator[Result, None, None]:
    """Yield `function(job)` for each job, in order. Function, jobs and results must pickle."""
    count = min(workers or cores(), len(jobs))
    if count <= 1:
        yield from map(function, jobs)
        return
    with _started(function, count) as pipes:
        for answer, failure in _answers(pipes, jobs):
            if failure:
                raise failure
            yield answer


@contextmanager
def holding_interrupts() -> Iterator[None]:
    """A signal to the whole group must wait until a new process is ready to answer it."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _INTERRUPTS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def accept_interrupts() -> None:
    """Call this in a process started while they were held. Only its parent answers Ctrl-C."""
    for each in _FROM_THE_TERMINAL:
        signal.signal(each, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _unwind)
    sys.unraisablehook = _await_reminder
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _INTERRUPTS)


def stop(*processes: BaseProcess) -> None:
    """End them, after a moment to remove their unfinished files."""
    for process in processes:
        process.terminate()
    for process in processes:
        for _ in range(_REMINDERS):
            process.join(_SECONDS_TO_TIDY / _REMINDERS)
            process.terminate()
        process.kill()
        process.join()


@contextmanager
def _started(function: Callable[[Any], Any], count: int) -> Iterator[list[Connection]]:
    # Forking is quickest, but is unsafe once there are threads, as in the browser app.
    context: Any = multiprocessing.get_context(None if threading.active_count() == 1 else "spawn")
    processes: list[BaseProcess] = []
    pipes: list[Connection] = []
    try:
        with holding_interrupts():
            for _ in range(count):
                ours, theirs = context.Pipe()
                process = context.Process(target=_work, args=(function, theirs), daemon=True)
                process.start()
                theirs.close()
                processes.append(process)
                pipes.append(ours)
        yield pipes
    finally:
        stop(*processes)
        for pipe in pipes:
            pipe.close()


def _answers(pipes: list[Connection], jobs: Sequence[Any]) -> Iterator[tuple[Any, Any]]:
    """Yield each job's result or failure, in order. A free worker gets its next job at once."""
    waiting = enumerate(jobs)
    idle = list(pipes)
    busy: dict[Any, int] = {}
    done: dict[int, tuple[Any, Any]] = {}
    turn = 0
    try:
        while turn < len(jobs):
            while idle and (numbered := next(waiting, None)):
                idle[-1].send(numbered[1])
                busy[idle.pop()] = numbered[0]
            if turn in done:
                yield done.pop(turn)
                turn += 1
                continue
            ready: list[Any] = wait(list(busy))
            done |= {busy.pop(pipe): pipe.recv() for pipe in ready}
            idle += ready
    except (EOFError, OSError):
        raise crashed() from None


def _work(function: Callable[[Any], Any], pipe: Connection) -> NoReturn:
    # However a worker ends, it is for the parent to say so.
    with suppress(BaseException):
        # Started first, so that interrupts stay held in it and go to the thread with the job.
        threading.Thread(target=_follow_parent, daemon=True).start()
        accept_interrupts()
        while True:
            pipe.send(_attempt(function, pipe.recv()))
    os._exit(1)


def _attempt(function: Callable[[Any], Any], job: Any) -> tuple[Any, Exception | None]:
    try:
        return function(job), None
    except Exception as failure:
        failure.add_note(f"In a worker:\n{traceback.format_exc()}")
        return None, failure


def _unwind(*_: object) -> NoReturn:
    """Leave by way of the job's `finally` clauses, which remove a half-written file."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    raise SystemExit


def _await_reminder(lost: "sys.UnraisableHookArgs") -> None:
    """Python prints and drops what is raised in a finaliser, so a stop there must come again."""
    if lost.exc_type is SystemExit:
        signal.signal(signal.SIGTERM, _unwind)
    else:
        sys.__unraisablehook__(lost)


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        for _ in range(_REMINDERS):
            os.kill(os.getpid(), signal.SIGTERM)
            time.sleep(_SECONDS_TO_TIDY / _REMINDERS)
        os._exit(1)
