"""Prints HTML with an installed Chrome, Chromium or Edge, for machines without Pango.

How a browser exits says little. Chrome on macOS may write the PDF and never exit, and Edge on
Windows may exit at once and leave another process to write it. So it is the file that is awaited.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from typing import Any

from converter.writers.printing.results import NoPrinterError, PageLink, Printed, overflow_on

_COMMANDS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_EDGE_COMMANDS = ("microsoft-edge", "msedge")
_ON_WINDOWS = ("Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe")
_ON_MACOS = ("Google Chrome", "Chromium", "Microsoft Edge")
_FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND",  # As with WeasyPrint, printing fetches nothing.
    "--disable-sync",
    "--disable-extensions",
    "--no-pdf-header-footer",
    "--use-mock-keychain",  # On macOS it would wait for the user's password.
    "--edge-skip-compat-layer-relaunch",
)
# A browser has so long to print, and a long document earns it more.
_SECONDS = 60.0
_BYTES_IN_A_SECOND = 20_000
_SHARE_AFTER_EXIT = 0.2
_SECONDS_TO_TIDY = 2.0
_SECONDS_BETWEEN_LOOKS = 0.05


def find_browsers() -> list[str]:
    """List the browser that SG40K_BROWSER names, or else each one that is installed."""
    chosen = os.environ.get("SG40K_BROWSER")
    programs: dict[Path, str] = {}
    for program in filter(None, map(shutil.which, [chosen] if chosen else _candidates())):
        programs.setdefault(Path(program).resolve(), program)
    return list(programs.values())


def find_browser() -> str | None:
    return next(iter(find_browsers()), None)


def _candidates() -> Iterator[str]:
    yield from (*_COMMANDS, *_EDGE_COMMANDS)
    for variable in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"):
        if folder := os.environ.get(variable):
            yield from (str(Path(folder, program)) for program in _ON_WINDOWS)
    # Unlike `Path.expanduser`, this does not fail for an account with no home.
    for folder in ("/Applications", os.path.expanduser("~/Applications")):  # noqa: PTH111
        yield from (f"{folder}/{name}.app/Contents/MacOS/{name}" for name in _ON_MACOS)


def print_html(html: bytes) -> Printed:
    """Try each browser in turn, and raise `NoPrinterError` if none of them prints."""
    from pypdf.errors import PyPdfError

    browsers = find_browsers()
    for browser in browsers:
        with suppress(OSError, PyPdfError):
            if pdf := _print(browser, html):
                return _read_back(pdf)
    if not browsers:
        raise NoPrinterError(
            "a PDF needs Pango, Chrome, Chromium or Edge, and none was found", html
        )
    names = " and ".join(dict.fromkeys(Path(browser).name for browser in browsers))
    raise NoPrinterError(f"Pango is missing, and {names} did not print the PDF", html)


def _print(browser: str, html: bytes) -> bytes | None:
    with tempfile.TemporaryDirectory(prefix="sg40k-", ignore_cleanup_errors=True) as name:
        page, pdf, profile = (Path(name, each) for each in ("cards.html", "cards.pdf", "profile"))
        page.write_bytes(html)
        command = [browser, *_FLAGS, f"--user-data-dir={profile}", f"--print-to-pdf={pdf}"]
        # A browser will not start as root with its sandbox on. Everyone else keeps it.
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            command.append("--no-sandbox")
        with _running([*command, page.as_uri()]) as process:
            return _await_pdf(pdf, process, _SECONDS + len(html) / _BYTES_IN_A_SECOND)


def _await_pdf(path: Path, process: "subprocess.Popen[bytes]", seconds: float) -> bytes | None:
    deadline = time.monotonic() + seconds
    while True:
        status = process.poll()
        # The file may not be there yet or, on Windows, be locked while it is written.
        with suppress(OSError):
            if (pdf := path.read_bytes()).rstrip().endswith(b"%%EOF"):
                return pdf
        if status or time.monotonic() > deadline:
            return None
        if status == 0:
            deadline = min(deadline, time.monotonic() + _SHARE_AFTER_EXIT * seconds)
        time.sleep(_SECONDS_BETWEEN_LOOKS)


@contextmanager
def _running(command: list[str]) -> Iterator["subprocess.Popen[bytes]"]:
    """Start a browser, and afterwards end it together with the processes that it started."""
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(
        command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True
    )
    try:
        yield process
        # One that is ended while it is closing leaves files in the temporary folder.
        with suppress(subprocess.TimeoutExpired):
            process.wait(_SECONDS_TO_TIDY)
    finally:
        if sys.platform == "win32":
            process.kill()  # There a browser's other processes end when it does.
        else:
            with suppress(OSError, subprocess.TimeoutExpired):
                os.killpg(process.pid, signal.SIGTERM)
                process.wait(_SECONDS_TO_TIDY)
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def _read_back(pdf: bytes) -> Printed:
    """Find the links in a browser's PDF, and whatever came out longer than it was measured."""
    from pypdf import PdfReader

    reader: Any = PdfReader(BytesIO(pdf))
    heights = [float(page.mediabox.height) for page in reader.pages]
    anchors: list[dict[str, float]] = [{} for _ in heights]
    for name, place in reader.named_destinations.items():
        number = reader.get_destination_page_number(place)
        anchors[number][name.removeprefix("/")] = heights[number] - float(place.top)
    overflow = sorted(each for found in map(overflow_on, anchors, heights) for each in found)
    links = tuple(
        PageLink(number, link["/Dest"].removeprefix("/"), tuple(link["/Rect"]))
        for number, page in enumerate(reader.pages)
        for link in (each.get_object() for each in page.annotations or ())
        if isinstance(link.get("/Dest"), str)
    )
    return Printed(pdf, dict(overflow), links)
