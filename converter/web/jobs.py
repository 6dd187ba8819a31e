"""Long work is done here, beside the page, so that it can show its progress and be stopped."""

import logging
import secrets
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from converter import InputError
from converter.common.progress import Progress
from converter.web.problems import FAULT, sentence

_KEPT = 12
_PATIENCE = 10


class Download(NamedTuple):
    name: str
    data: bytes
    remark: str = ""
    is_for_printing: bool = False
    """The static site opens it in the browser's print dialog, and does not save it."""
    preview: object = None
    """Its own screen shows this beside the link."""


class Task(NamedTuple):
    """A task is some long work, with all that it is made from."""

    title: str
    inputs: object
    """A result is out of date once the same screen would make a task with other inputs."""
    work: Callable[[Progress], object]
    """It calls its argument as it goes, and that raises an exception if it is to stop."""
    counting: str
    """This says how far it has come, with `{}` for what is done and for the total."""


class _StoppedError(Exception):
    pass


@dataclass
class Job:
    task: Task
    list: str
    screen: str
    query: str = ""
    """This is the view that started it."""
    tab: str = ""
    form: Mapping[str, str] = field(default_factory=dict)
    """A job that fetches data holds the form that asked for it, which is then sent again."""
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    started: bool = False
    running: bool = True
    stopped: bool = False
    seen: bool = False
    done: int = 0
    total: int = 0
    result: object = None
    failure: str = ""

    @property
    def is_download(self) -> bool:
        return isinstance(self.result, Download)

    @property
    def doing(self) -> str:
        if self.stopped:
            return "Stopping…"
        if not self.started:
            return "Waiting for another job to finish…"
        return self.task.counting.format(self.done, self.total) if self.total else "Setting up…"

    def advance(self, done: int, total: int) -> None:
        if self.stopped:
            raise _StoppedError
        self.done, self.total = done, total


def in_a_thread(run: Callable[[], None]) -> None:
    threading.Thread(target=run, name="job", daemon=True).start()


class Jobs:
    """Jobs take turns, since each uses every core. `begin` has one run, now or later."""

    def __init__(self, begin: Callable[[Callable[[], None]], None] = in_a_thread) -> None:
        self._begin = begin
        self._jobs: dict[str, Job] = {}
        self._turn = threading.Lock()

    def start(self, job: Job) -> None:
        """Start a job, and stop any other of the same list and screen."""
        for old in list(self._jobs.values()):
            if (old.list, old.screen) == (job.list, job.screen):
                self.stop(old.id)
        for old in [each for each in list(self._jobs.values()) if not each.running][:-_KEPT]:
            self._jobs.pop(old.id, None)
        self._jobs[job.id] = job
        self._begin(lambda: self._run(job))

    def all(self) -> list[Job]:
        """Give copies, so that one page never sees a job running and then finished."""
        return [replace(each) for each in list(self._jobs.values())]

    def note_seen(self, job_id: str) -> None:
        if job := self._jobs.get(job_id):
            job.seen = True

    def stop(self, job_id: str) -> None:
        """Stop a job or, if it has ended, stop announcing it."""
        if job := self._jobs.get(job_id):
            job.stopped, job.seen = job.stopped or job.running, True

    def close(self) -> None:
        """Stop them all, since Python would otherwise wait at exit for their workers."""
        for job in list(self._jobs.values()):
            self.stop(job.id)
        if self._turn.acquire(timeout=_PATIENCE):
            self._turn.release()

    def _run(self, job: Job) -> None:
        with self._turn:
            try:
                job.started = True
                job.advance(0, 0)
                result = job.task.work(job.advance)
                job.result = None if job.stopped else result
            except _StoppedError:
                pass
            except InputError as failure:
                job.failure = sentence(failure.diagnostic)
            except Exception:
                logging.getLogger(__name__).exception("a job failed")
                job.failure = FAULT
            finally:
                job.running = False


def announced(jobs: list[Job]) -> list[Job]:
    """Give those that every page shows: the running, and the ended that no one has seen."""
    return [each for each in jobs if each.running or not each.seen]
