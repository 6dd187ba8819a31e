"""Whatever stops a real run: no half-written file, stray process or traceback."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from converter.common.workers import cores
from tests.limits.inputs import army_list, datasheet
from tests.limits.running import end_group, start

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc, /dev/full and fork")

PATIENCE = 120
OLD = {"a.json": b"old", "b.json": b"old", "cards.pdf": b"old"}
PDF = ("convert", "a.40k", "-o", "out/cards.pdf")
BATCH = ("convert", "a.40k", "b.40k", "-f", "json", "-o", "out/")
MOMENTS = {
    "reading": ("converter.syntax.source", "decode", *PDF),
    "printing": ("converter.writers.printing.weasy", "_links", *PDF),
    "writing": ("os", "fsync", "convert", "a.40k", "-o", "out/a.json"),
    "batch": ("os", "fsync", *BATCH),
    "balance": ("converter.analysis.balance.game", "play", "balance", "a.army", "a.army"),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a.40k", "b.40k"):
        Path(name).write_text(datasheet(8), encoding="utf-8")
    Path("a.army").write_text(army_list("2x Wardens"), encoding="utf-8")
    Path("out").mkdir()
    Path("temporary").mkdir()
    for name, data in OLD.items():
        Path("out", name).write_bytes(data)


@pytest.fixture
def launch():
    processes = []

    def launch(*arguments, **options):
        # Under a cap on file size, Python would leave its own compiled files cut short.
        environment = {"TMPDIR": "temporary", "PYTHONDONTWRITEBYTECODE": "1"}
        processes.append(start(*arguments, environment=environment, **options))
        return processes[-1]

    yield launch
    for process in processes:
        end_group(process)


def until(condition):
    end = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < end
        time.sleep(0.02)
    return found


def stalled(launch, moment):
    """The command, and the id of the process that has come to that moment."""
    module, function, *arguments = MOMENTS[moment]
    command = [sys.executable, "-m", "tests.limits.stalling", module, function, "mark"]
    process = launch(*arguments, command=command)
    marks = until(lambda: list(Path().glob("mark/*")) or process.poll() is not None)
    assert process.poll() is None, process.stderr.read()
    return process, int(marks[0].name)


def living(group):
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, its_group = path.read_bytes().rpartition(b")")[2].split()[:3]
            if int(its_group) == group and state != b"Z":
                yield path.parent.name


def ending(process, tidy=True):
    """Its status and its words, once it is known to have left everything as it was."""
    errors = process.communicate(timeout=PATIENCE)[1].decode()
    until(lambda: not list(living(process.pid)))
    assert {path.name: path.read_bytes() for path in Path("out").iterdir()} == OLD
    assert not (tidy and list(Path("temporary").iterdir()))
    assert "Traceback" not in errors
    return process.returncode, errors.strip()


@pytest.mark.parametrize("moment", MOMENTS)
def test_ctrl_c(launch, moment):
    process, _ = stalled(launch, moment)
    os.killpg(process.pid, signal.SIGINT)
    assert ending(process) == (130, "Stopped.")


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP], ids=["timeout", "window shut"])
def test_other_requests_to_stop(launch, stop):
    process, _ = stalled(launch, "batch")
    os.killpg(process.pid, stop)
    assert ending(process)[0] in (1, 130)


@pytest.mark.skipif(cores() == 1, reason="one core needs no workers")
class TestWorkers:
    @pytest.mark.parametrize("moment", ["printing", "balance"])
    def test_a_crashed_worker_is_one_message(self, launch, moment):
        process, worker = stalled(launch, moment)
        os.kill(worker, signal.SIGKILL)
        status, errors = ending(process, tidy=False)
        assert (status, errors.count("error:")) == (1, 1)
        assert "[worker-crashed]" in errors

    def test_workers_tidy_up_and_follow_a_killed_parent(self, launch):
        process, _ = stalled(launch, "batch")
        process.kill()
        assert ending(process) == (-signal.SIGKILL, "")


def test_printing_leaves_no_temporary_file(launch):
    assert ending(launch("convert", "a.40k", "-o", "new.pdf")) == (0, "Wrote new.pdf: 8 units")


@pytest.mark.parametrize("arguments", [PDF, BATCH], ids=["one file", "batch"])
def test_a_disk_that_fills_during_the_write(launch, arguments):
    status, errors = ending(launch(*arguments, caps={"FSIZE": 1000}))
    assert status == 1
    assert ": file too large [unwritable]" in errors


def test_a_full_device(launch):
    status, errors = ending(launch("convert", "a.40k", "-f", "csv", "-o", "/dev/full"))
    assert status == 1
    assert errors.startswith("/dev/full: error: it cannot be written: no space left on device")


@pytest.mark.parametrize("arguments", [("convert", "a.40k"), ("list",), ("--help",)], ids=" ".join)
def test_standard_output_that_is_full_or_closed(launch, arguments):
    with Path("/dev/full").open("wb") as full:
        status, errors = ending(launch(*arguments, stdout=full))
    assert (status, errors) == (1, "error: no space left on device [system]")
    reader, writer = os.pipe()
    os.close(reader)
    process = launch(*arguments, stdout=writer)
    os.close(writer)
    assert ending(process) == (1, "")


def test_an_unwritable_folder(launch):
    Path("out").chmod(0o555)
    # Root may write anywhere, until it gives up that right.
    as_a_user = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)
    command = [*as_a_user, sys.executable, "-m", "converter"]
    try:
        subprocess.run([*as_a_user, "true"], check=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("root cannot give up its rights here")
    status, errors = ending(launch("convert", "a.40k", "-o", "out/a.json", command=command))
    assert status == 1
    assert errors.startswith("out/a.json: error: it cannot be written: permission denied")
