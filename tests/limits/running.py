"""Runs the real command under caps, in a process group of its own."""

import os
import signal
import subprocess
import tempfile
from contextlib import suppress
from typing import NamedTuple

from tests.cli.running import COMMAND, ENVIRONMENT

MEMORY = 2**30
SECONDS = 10


class Ending(NamedTuple):
    status: int
    errors: str
    seconds: float
    megabytes: int


def start(*arguments, caps=(), command=COMMAND, environment=(), **options):
    """`caps` holds resource limits by name, such as `{"FSIZE": 1000}`."""
    import resource

    def apply_caps():
        signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's `&` ignores it.
        for name, most in dict(caps).items():
            resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (most, most))

    options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE} | options
    return subprocess.Popen(
        [*command, *map(str, arguments)],
        env=ENVIRONMENT | dict(environment),
        preexec_fn=apply_caps,
        start_new_session=True,
        **options,
    )


def capped(*arguments, seconds=SECONDS, **options):
    """The caps are on processor time and address space, so a busy machine changes nothing."""
    with tempfile.TemporaryFile() as errors:
        caps = {"AS": MEMORY, "CPU": seconds}
        process = start(*arguments, caps=caps, stderr=errors, **options)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        end_group(process)
        errors.seek(0)
        spent = usage.ru_utime + usage.ru_stime
        return Ending(process.returncode, errors.read().decode(), spent, usage.ru_maxrss // 1024)


def end_group(process):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
