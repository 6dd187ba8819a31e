"""Prints HTML with an installed Chrome, Chromium or Edge, for machines without Pango."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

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
)
_MOST_SECONDS = 300


class BrowserError(Exception):
    """No browser printed the page. The message says why."""


def find_browser() -> str | None:
    """The one that SG40K_BROWSER names, or else the first that is installed."""
    chosen = os.environ.get("SG40K_BROWSER")
    return next(filter(None, map(shutil.which, [chosen] if chosen else _candidates())), None)


def _candidates() -> Iterator[str]:
    yield from (*_COMMANDS, *_EDGE_COMMANDS)
    for variable in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"):
        if folder := os.environ.get(variable):
            yield from (str(Path(folder, program)) for program in _ON_WINDOWS)
    yield from (f"/Applications/{name}.app/Contents/MacOS/{name}" for name in _ON_MACOS)


def print_html(html: bytes) -> bytes:
    browser = find_browser()
    if browser is None:
        raise BrowserError("a PDF needs Pango, Chrome, Chromium or Edge, and none was found")
    with tempfile.TemporaryDirectory(prefix="sg40k-", ignore_cleanup_errors=True) as name:
        page, pdf, profile = (Path(name, each) for each in ("cards.html", "cards.pdf", "profile"))
        page.write_bytes(html)
        command = [browser, *_FLAGS, f"--user-data-dir={profile}", f"--print-to-pdf={pdf}"]
        # A browser will not start as root with its sandbox on. Everyone else keeps it.
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            command.append("--no-sandbox")
        quiet = subprocess.DEVNULL
        try:
            subprocess.run(
                [*command, page.as_uri()],
                stdin=quiet,
                stdout=quiet,
                stderr=quiet,
                timeout=_MOST_SECONDS,
                check=True,
            )
            return pdf.read_bytes()
        except (OSError, subprocess.SubprocessError) as failure:
            problem = f"Pango is missing, and {Path(browser).name} did not print the PDF"
            raise BrowserError(problem) from failure
