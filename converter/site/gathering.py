"""Pyodide and the libraries are fetched here by npm and pip, with the player's own settings."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

from converter.common.bundled import TEMPLATES
from converter.common.cache import digest_of
from converter.common.diagnostics import InputError, error
from converter.common.home import home_folder

PYODIDE = "pyodide@314.0.8"
WHEELS = TEMPLATES / "site" / "wheels.txt"
_PYTHON = "3.14"
# MarkupSafe has no wheel for Pyodide, but one for Linux works without its compiled part.
_PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux_2_17_x86_64")
_LINES_OF_A_FAILURE = 3


def gathered() -> Path:
    """Give the folder that holds `node_modules/pyodide` and `wheels`. It is filled only once."""
    pins = digest_of([PYODIDE.encode(), WHEELS.read_bytes()])
    folder = home_folder() / "site" / pins
    if not folder.is_dir():
        home_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch, pins)
            _fetch_pyodide(draft)
            _fetch_wheels(Path(scratch), draft / "wheels")
            # Another run may have filled it in the meantime.
            with suppress(OSError):
                draft.rename(folder)
    return folder


def program(name: str) -> str:
    """Find `node` or `npm`."""
    if path := shutil.which(name):
        return path
    hint = "install Node.js 20 or later, which comes with npm, and run this again"
    raise InputError(error("missing-tool", f"the site cannot be made without {name}", hint=hint))


def run(command: Sequence[str | Path], failure: str, hint: str) -> None:
    """Run a program, and quote its last words if it fails."""
    result = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if result.returncode:
        said = [each.strip() for each in result.stderr.splitlines() if each.strip()]
        message = f"{failure}: {' '.join(said[-_LINES_OF_A_FAILURE:])}"
        raise InputError(error("site-failed", message, hint=hint))


def _fetch_pyodide(folder: Path) -> None:
    folder.mkdir()
    options = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-package-lock"]
    run(
        [program("npm"), "install", "--prefix", folder, *options, PYODIDE],
        f"npm could not fetch {PYODIDE}",
        "check the connection, and the registry that npm config get registry names",
    )


def _fetch_wheels(scratch: Path, unpacked: Path) -> None:
    options = ["--no-deps", "--only-binary", ":all:", "--python-version", _PYTHON]
    options += [word for each in _PLATFORMS for word in ("--platform", each)]
    options += ["--disable-pip-version-check", "--dest", str(scratch)]
    run(
        [sys.executable, "-m", "pip", "download", *options, "--requirement", WHEELS],
        "pip could not fetch the libraries",
        "check the connection, that this Python has pip, and the index that pip config list names",
    )
    for wheel in scratch.glob("*.whl"):
        with ZipFile(wheel) as archive:
            usable = [each for each in archive.namelist() if not each.endswith("linux-gnu.so")]
            archive.extractall(unpacked, usable)
