"""The site's web worker reaches the app through this, in place of a server.

A worker has no threads, and cannot be spoken to while it works. So a job is left waiting here, and
a second worker, which has a copy of the lists, is sent the request that started it. Stop ends that
worker.
"""

import pickle
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from flask import url_for
from jinja2 import FileSystemBytecodeCache
from werkzeug.test import Client

from converter.common.bundled import MADE_AHEAD
from converter.common.progress import Progress
from converter.web.app import create_app
from converter.web.guards import entrance
from converter.web.jobs import Job, Jobs

FORM = (("Content-Type", "application/x-www-form-urlencoded"),)
_FILES = ("static", "card_styles")


class Reply(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


class WaitingJobs(Jobs):
    """These jobs never run here. They are told how their twins in the other worker are faring."""

    def __init__(self) -> None:
        super().__init__(begin=lambda run: None)

    def wanted(self) -> list[str]:
        """End those that were stopped, and give the ids of the rest that are running, in turn."""
        for job in self._jobs.values():
            job.running = job.running and not job.stopped
        return [job.id for job in self._jobs.values() if job.running]

    def report(self, job_id: str, done: int, total: int) -> None:
        job = self._jobs[job_id]
        job.started, job.done, job.total = True, done, total

    def finish(self, job_id: str, outcome: Any) -> None:
        """Take what `TwinJobs.outcome` gave. It comes from the site's own worker."""
        job = self._jobs[job_id]
        job.result, job.failure = pickle.loads(_as_bytes(outcome))
        job.running = False

    def fail(self, job_id: str) -> None:
        reason = "The browser could not finish that. It may have run out of memory."
        self.finish(job_id, pickle.dumps((None, reason)))


class TwinJobs(Jobs):
    """These jobs run at once, inside the request that starts them."""

    def __init__(self, progress: Progress) -> None:
        super().__init__(begin=lambda run: run())
        self._progress = progress

    def start(self, job: Job) -> None:
        work = job.task.work
        job.task = job.task._replace(work=lambda _: work(self._progress))
        super().start(job)

    def outcome(self) -> bytes:
        _, job = self._jobs.popitem()
        return pickle.dumps((job.result, job.failure))


class Bridge:
    """This is the app, with a browser that has been let in.

    The site is at `address`, and its scripts and styles are in the folder `files` beneath that.
    """

    def __init__(self, home: str, jobs: Jobs, address: str, files: str) -> None:
        self.jobs = jobs
        self.app = create_app(Path(home), jobs)
        self.app.config["SITE_ADDRESS"] = address
        self.app.jinja_env.globals["url_for"] = _relative_urls(files)
        if MADE_AHEAD.is_dir():
            self.app.jinja_env.bytecode_cache = FileSystemBytecodeCache(str(MADE_AHEAD))
        self._client = Client(self.app)
        self._client.get(entrance(self.app).replace("/?", "/jobs?"))

    def answer(
        self, address: str, method: str = "GET", headers: Iterable[Any] = (), body: Any = b""
    ) -> Reply:
        """Answer a request, whose headers and body may be JavaScript's own arrays."""
        response = self._client.open(
            address,
            method=method,
            headers=[(name, value) for name, value in headers],
            data=_as_bytes(body),
            follow_redirects=True,
            buffered=True,
        )
        return Reply(response.status_code, list(response.headers), response.data)


def warm_up() -> None:
    """Show a list of one unit, which builds the parsers and validators that any list needs."""
    with TemporaryDirectory() as home:
        Bridge(home, WaitingJobs(), "", "").answer("/", "POST", FORM, b"pasted=Codex: Orks%0ABoyz")


def _as_bytes(data: Any) -> bytes:
    return data if isinstance(data, bytes) else bytes(data.to_bytes())


def _relative_urls(files: str) -> Callable[..., str]:
    """Every page is shown by the one `index.html`, so its links hold under any path."""

    def relative(endpoint: str, **values: Any) -> str:
        return (files if endpoint in _FILES else ".") + url_for(endpoint, **values)

    return relative
