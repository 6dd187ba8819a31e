"""The files of the static site are made here, and written into a folder."""

import json
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from converter.common.bundled import DATASHEETS, GRAMMARS, TEMPLATES
from converter.common.cache import digest_of
from converter.common.diagnostics import InputError, Span, error
from converter.common.files import is_replaceable, is_unedited_output, write_whole
from converter.common.progress import Progress
from converter.site.bridge import Bridge, WaitingJobs
from converter.site.gathering import PYODIDE, gathered, program, run

_OWN = TEMPLATES / "site"
_STEPS = 3
# Some hosts do not know .mjs for a script, and a browser would then refuse it.
_RUNTIME = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}


def write_site(folder: Path, progress: Progress) -> dict[str, bytes]:
    """Write the site and return its files. Nothing that a person wrote or edited is touched."""
    _refuse_to_overwrite(folder, {"index.html": b""})
    program("node")
    progress(0, _STEPS)
    parts = gathered()
    progress(1, _STEPS)
    files = _site(_packed(parts) | _borrowed(parts))
    progress(2, _STEPS)
    _refuse_to_overwrite(folder, files)
    for name, data in files.items():
        write_whole(folder / name, data)
    _remove_older_versions(folder, files)
    return files


def _refuse_to_overwrite(folder: Path, files: dict[str, bytes]) -> None:
    for name, data in files.items():
        if not is_replaceable(folder / name, data):
            message = "the site would replace this file, which is someone's own or was edited"
            hint = "choose a new folder, or move the file; nothing was written"
            raise InputError(error("would-overwrite", message, Span(file=str(folder / name)), hint))


def _remove_older_versions(folder: Path, files: dict[str, bytes]) -> None:
    for version in folder.glob("app-" + "[0-9a-f]" * 12):
        for path in [*sorted(version.rglob("*"), reverse=True), version]:
            if path.is_dir():
                with suppress(OSError):
                    path.rmdir()
            elif path.relative_to(folder).as_posix() not in files and is_unedited_output(path):
                path.unlink()


def _packed(parts: Path) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as scratch:
        app, packed = Path(scratch, "app"), Path(scratch, "packed")
        unwanted = shutil.ignore_patterns("__pycache__", "_data", "cli")
        shutil.copytree(Path(__file__).parents[1], app / "converter", ignore=unwanted)
        for each in (GRAMMARS, DATASHEETS, TEMPLATES):
            shutil.copytree(each, app / each.name, ignore=shutil.ignore_patterns("site", "static"))
        packed.mkdir()
        run(
            [program("node"), _OWN / "pack.mjs", parts, app, packed],
            "the app did not run under Pyodide",
            f"check that Node.js is version 20 or later; delete {parts} to fetch it all again",
        )
        return _files_in(packed)


def _borrowed(parts: Path) -> dict[str, bytes]:
    """Give Pyodide, and the licences of all that the site passes on."""
    pyodide = parts / "node_modules" / "pyodide"
    files = {name: (pyodide / old).read_bytes() for old, name in _RUNTIME.items()}
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    files["pyodide-lock.json"] = json.dumps(lock | {"packages": {}}).encode()
    licences = [f"{PYODIDE} is under the Mozilla Public License 2.0. Its source is at pyodide.org."]
    for path in sorted((parts / "wheels").glob("*.dist-info/**/*")):
        if path.is_file() and path.name.upper().startswith(("LICEN", "OFL")):
            title = path.relative_to(parts / "wheels").as_posix()
            licences.append(f"== {title}\n\n{path.read_text('utf-8', 'replace')}")
    return files | {"licences.txt": "\n\n".join(licences).encode()}


def _site(runtime: dict[str, bytes]) -> dict[str, bytes]:
    """Put all but a few files in a folder named by their digest, so versions never get mixed."""
    # The site's host.js takes the place of the server's.
    static = _files_in(TEMPLATES / "web" / "static") | _files_in(_OWN / "static")
    inner = runtime | {f"static/{name}": data for name, data in static.items()}
    version = f"app-{digest_of(inner.values())[:12]}"
    with tempfile.TemporaryDirectory() as home:
        bridge = Bridge(home, WaitingJobs(), "", version)
        inner["cards.css"] = bridge.answer("/cards.css").body
        first_page = bridge.answer("/").body
    files = {f"{version}/{name}": data for name, data in inner.items()}

    def filled(name: str) -> bytes:
        template = bridge.app.jinja_env.from_string((_OWN / name).read_text(encoding="utf-8"))
        return template.render(version=version, files=[*files]).encode()

    files["manifest.json"] = filled("manifest.json")
    files["offline.js"] = filled("offline.js")
    # It is written last, so that it never names a file that is not there yet.
    return files | {"index.html": first_page.replace(b"</head>", filled("head.html") + b"</head>")}


def _files_in(folder: Path) -> dict[str, bytes]:
    return {each.name: each.read_bytes() for each in sorted(folder.iterdir())}
