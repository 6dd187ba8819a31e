"""Long work, done beside the page so that it can show progress."""

import logging
import secrets
import threading
from collections.abc import Callable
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


class _StoppedError(Exception):
    pass


@dataclass
class Job:
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    started: bool = False
    done: int = 0
    total: int = 0
    result: object = None
    failure: str = ""
    stopped: bool = False

    @property
    def running(self) -> bool:
        return self.result is None and not self.failure and not self.stopped

    def advance(self, done: int, total: int) -> None:
        if self.stopped:
            raise _StoppedError
        self.done, self.total = done, total


class Jobs:
    """They take turns, since each uses every core."""

    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._turn = threading.Lock()

    def start(self, work: Callable[[Progress], object]) -> Job:
        job = Job()
        finished = [each for each in list(self._jobs.values()) if not each.running]
        for old in finished[:-_KEPT]:
            self._jobs.pop(old.id, None)
        self._jobs[job.id] = job
        threading.Thread(target=self._run, args=(job, work), name="job", daemon=True).start()
        return job

    def find(self, job_id: str) -> Job | None:
        """As it stands now. A page must not see it running, and a moment later finished."""
        job = self._jobs.get(job_id)
        return replace(job) if job else None

    def stop(self, job_id: str) -> None:
        if job := self._jobs.get(job_id):
            job.stopped = True

    def close(self) -> None:
        """Python would otherwise wait at exit for a job's workers to finish it."""
        for job in list(self._jobs.values()):
            job.stopped = True
        if self._turn.acquire(timeout=_PATIENCE):
            self._turn.release()

    def _run(self, job: Job, work: Callable[[Progress], object]) -> None:
        with self._turn:
            try:
                job.started = True
                job.advance(0, 0)
                job.result = work(job.advance)
            except _StoppedError:
                pass
            except InputError as failure:
                job.failure = sentence(failure.diagnostic)
            except Exception:
                logging.getLogger(__name__).exception("a job failed")
                job.failure = FAULT
