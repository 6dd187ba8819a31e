"""Runs independent jobs on every core, and leaves no process behind."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from converter.common.diagnostics import InputError, error

Job = TypeVar("Job")
Result = TypeVar("Result")

# Each worker may hold a PDF layout of 200 MB, so a big machine does not use all of its cores.
_MOST_WORKERS = 8


class WorkerCrashedError(InputError):
    """A worker died without an answer, as when the system runs out of memory."""


def cores() -> int:
    """How many workers to start. Inside a worker, one: jobs do not nest."""
    if multiprocessing.parent_process() is not None:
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
    # Forking is quickest, but is unsafe once there are threads, as in the browser app.
    alone = threading.active_count() == 1
    method = None if alone else "spawn"
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(count, multiprocessing.get_context(method), _start_worker)
    try:
        futures = [pool.submit(function, job) for job in jobs]
        while futures:
            yield futures.pop(0).result()
    except BaseException as failure:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        if isinstance(failure, BrokenProcessPool):
            hint = "it may have run out of memory; try again with fewer units or files"
            crash = error("worker-crashed", "a worker process stopped unexpectedly", hint=hint)
            raise WorkerCrashedError(crash) from None
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    # Ctrl-C reaches the whole process group; only the parent should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
