"""This runs under Pyodide, in Node.js, while the site is made. It packs what the workers load.

Compiling is most of a start. So the app is put through a first visit here, and whatever that
compiles is packed as bytecode. Other modules keep their source, which is smaller.
"""

import gzip
import json
import marshal
import sys
from collections.abc import Collection, Iterator
from importlib.machinery import SourceFileLoader
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from converter.api.files import Files
from converter.common.bundled import MADE_AHEAD
from converter.site.bridge import FORM, Bridge, TwinJobs
from converter.web.view import SCREENS, SIDES
from converter.writers import shelf
from converter.writers.fonts import FONT_FILES, text_width

_TOPS = (Path("/app"), Path("/wheels"))
_STANDARD_LIBRARY = next((each for each in sys.path if each.endswith(".zip")), "")
_NEVER_READ = (".pyi", ".c", ".h", ".pyx", ".typed")
_MOSTLY_IDLE = (Path("/wheels/fontTools"), Path("/wheels/pydantic/v1"))
"""Of these, only what the first visit loads is packed."""


def pack(folder: str) -> None:
    MADE_AHEAD.mkdir()
    _rehearse()
    loaded = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    files, libraries = {}, dict[str, str]()
    for path in _wanted(loaded):
        if str(path) in loaded and path.suffix == ".py":
            code = SourceFileLoader(path.stem, str(path)).get_code(path.stem)
            files[f"{path}c"] = _bytecode(code)
        elif path.suffix == ".so":
            # The worker links these before Python starts. An import then needs only to find one.
            files[str(path)], libraries[str(path)] = b"", f"library-{len(libraries)}.wasm"
            Path(folder, libraries[str(path)]).write_bytes(path.read_bytes())
        else:
            files[str(path)] = path.read_bytes()
    Path(folder, "libraries.js").write_text(f"export default {json.dumps(libraries)};", "utf-8")
    index = json.dumps({name: len(data) for name, data in files.items()}).encode()
    whole = b"".join([index, b"\n", *files.values()])
    Path(folder, "app.bin").write_bytes(gzip.compress(whole, compresslevel=6, mtime=0))
    with ZipFile(_STANDARD_LIBRARY) as old, ZipFile(Path(folder, "python.zip"), "w") as new:
        for name in old.namelist():
            data, origin = old.read(name), f"{_STANDARD_LIBRARY}/{name}"
            if origin in loaded:
                name, data = f"{name}c", _bytecode(compile(data, origin, "exec"))
            new.writestr(ZipInfo(name), data, ZIP_DEFLATED)


def _rehearse() -> None:
    bridge = Bridge("/tmp/rehearsal", TwinJobs(lambda done, total: None), "", "")
    bridge.answer("/", "POST", FORM, f"example={shelf.armies()[0].name}".encode())
    (entry,) = bridge.app.extensions["store"].entries()
    views = [*(f"screen={each}" for each in SCREENS), *(f"side={each}" for each in SIDES)]
    for address in ("/", f"/table/{entry.id}", *(f"/list/{entry.id}?{view}" for view in views)):
        if (status := bridge.answer(address).status) != 200:
            raise RuntimeError(f"{address} answered {status}")
    bridge.answer(f"/list/{entry.id}?screen=print", "POST", FORM, b"action=start")
    bundled = Files({}).context
    for codex in bundled.codexes():
        bundled.read(codex)
    for bold in (False, True):
        text_width("ж", bold)  # This opens the second font.


def _wanted(loaded: Collection[object]) -> Iterator[Path]:
    fonts = set(FONT_FILES.values())
    for path in sorted(path for top in _TOPS for path in top.rglob("*")):
        is_idle = (
            path.suffix in _NEVER_READ
            or path.parts[2].endswith((".dist-info", ".data"))
            or (path.suffix == ".ttf" and path not in fonts)
            or (any(map(path.is_relative_to, _MOSTLY_IDLE)) and str(path) not in loaded)
        )
        if path.is_file() and not is_idle:
            yield path


def _bytecode(code: CodeType | None) -> bytes:
    """The zeros stand for the date and size of a source, which is not packed."""
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
