"""The results of slow work are kept as JSON, under a digest of everything that they depend on.

Any file of the cache may be deleted or damaged at any time, at no cost but doing the work again.
"""

import hashlib
import json
import os
import pickle
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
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
    path = home_folder() / "cache" / f"{kind}-{digest_of([_program(), *inputs])}"
    with suppress(OSError):
        check, _, text = path.read_bytes().partition(b"\n")
        if check == digest_of([text]).encode():
            return json.loads(text)
    text = json.dumps(work(), separators=(",", ":")).encode()
    with suppress(OSError):
        home_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        path.parent.mkdir(mode=0o700, exist_ok=True)
        _make_room(path.parent)
        path.write_bytes(digest_of([text]).encode() + b"\n" + text)
    return json.loads(text)


def made_ahead(
    name: str,
    work: Callable[[], Result],
    save: Callable[[Result, BinaryIO], None] = pickle.dump,
    load: Callable[[BinaryIO], Result] = pickle.load,
) -> Result:
    """Give what `work` makes of bundled files. The static site does it once, when it is packed."""
    if not MADE_AHEAD.is_dir():
        return work()
    path = MADE_AHEAD / name
    if not path.exists():
        save(work(), data := BytesIO())
        path.write_bytes(data.getvalue())
    return load(BytesIO(path.read_bytes()))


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
