"""Keeps the results of slow work, under a digest of everything that they depend on.

Any file of the cache may be deleted or damaged at any time, at no cost but doing the work again.
"""

import hashlib
import json
import os
import pickle
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, partial
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from converter.common.bundled import GRAMMARS, MADE_AHEAD
from converter.common.home import home_folder

Result = TypeVar("Result")

_MOST_BYTES = 200_000_000
_FRONT_END = ("common", "wh40k", "syntax", "readers", "resolve")


def digest_of(contents: Iterable[bytes]) -> str:
    parts = (hashlib.sha256(each).digest() for each in contents)
    return hashlib.sha256(b"".join(parts)).hexdigest()[:32]


def remembered(kind: str, inputs: Iterable[bytes], work: Callable[[], Any]) -> Any:
    """Give what `work` gives, as JSON would return it. It must depend on nothing but `inputs`."""
    path = _place(kind, [_program(), *inputs])
    if (text := _recall(path)) is None:
        _keep(path, text := json.dumps(work(), separators=(",", ":")).encode())
    return json.loads(text)


def made_ahead(
    name: str,
    work: Callable[[], Result],
    save: Callable[[Result, BinaryIO], object] = pickle.dump,
    load: Callable[[BinaryIO], Result] = pickle.load,
    sources: Iterable[str | Path] | None = None,
) -> Result:
    """Give what `work` makes of bundled files. The static site does it once, when it is packed.

    Elsewhere it is kept as bytecode is, until one of its `sources` changes, if they are given.
    """
    if MADE_AHEAD.is_dir():
        path = MADE_AHEAD / name
        if not path.exists():
            save(work(), file := BytesIO())
            path.write_bytes(file.getvalue())
        return load(BytesIO(path.read_bytes()))
    if sources is None:
        return work()
    try:
        stamps = [(str(e), (stat := Path(e).stat()).st_mtime_ns, stat.st_size) for e in sources]
    except OSError:
        return work()
    path = _place(name, [repr((sys.version, stamps)).encode()])
    if (data := _recall(path)) is not None:
        return load(BytesIO(data))
    save(made := work(), file := BytesIO())
    _keep(path, file.getvalue())
    return made


def _place(kind: str, inputs: Iterable[bytes]) -> Path:
    return home_folder() / "cache" / f"{kind}-{digest_of(inputs)}"


def _recall(path: Path) -> bytes | None:
    with suppress(OSError), path.open("rb") as file:
        # Some results are code, so none is taken from a file that another account could write.
        stat = os.fstat(file.fileno())
        if hasattr(os, "geteuid") and (stat.st_uid != os.geteuid() or stat.st_mode & 0o022):
            return None
        check, _, data = file.read().partition(b"\n")
        if check == digest_of([data]).encode():
            return data
    return None


def _keep(path: Path, data: bytes) -> None:
    with suppress(OSError):
        home_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        path.parent.mkdir(mode=0o700, exist_ok=True)
        _make_room(path.parent)
        path.unlink(missing_ok=True)
        with open(path, "xb", opener=partial(os.open, mode=0o600)) as file:
            file.write(digest_of([data]).encode() + b"\n" + data)


@cache
def _program() -> bytes:
    """Another version of the readers may read the same file differently."""
    package = Path(__file__).parents[1]
    code = (path for name in _FRONT_END for path in (package / name).rglob("*.py"))
    files = sorted([*code, *GRAMMARS.rglob("*.*")])
    return digest_of(each.read_bytes() for each in files).encode()


def _make_room(folder: Path) -> None:
    """Delete the oldest results, once there are too many."""
    size = 0
    for entry in sorted(os.scandir(folder), key=lambda each: -each.stat().st_mtime):
        size += entry.stat().st_size
        if size > _MOST_BYTES:
            Path(entry).unlink()
