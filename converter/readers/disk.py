"""Opens the player's files and looks through folders, within the limits."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from converter.common import limits
from converter.common.diagnostics import InputError, Span, error
from converter.syntax.source import Source

_DEEPEST_FOLDER = 4
_MOST_FOLDERS = 500


def load_file(path: Path) -> Source:
    span = Span(file=str(path))
    try:
        with path.open("rb") as file:
            # A pipe or a device has no size to ask for, and may never end.
            data = file.read(limits.FILE_SIZE.most + 1)
    except OSError as failure:
        message = f"it cannot be read: {(failure.strerror or str(failure)).lower()}"
        raise InputError(error("unreadable", message, span)) from None
    limits.FILE_SIZE.check(len(data), span)
    return Source(str(path), data)


def files_in(folder: Path, depth: int = _DEEPEST_FOLDER) -> Iterator[Path]:
    """Give the files in and below a folder, by name, without hidden ones and lock files."""
    for root, folders, names in islice(os.walk(folder), _MOST_FOLDERS):
        below = len(Path(root).parts) - len(folder.parts) < depth
        folders[:] = sorted(name for name in folders if below and not name.startswith((".", "__")))
        paths = (Path(root, name) for name in sorted(names) if not name.startswith((".", "~$")))
        yield from filter(is_file, paths)


def is_file(path: Path) -> bool:
    """Unlike `Path.is_file`, it takes a name that is too long or not allowed as no file."""
    return os.path.isfile(path)  # noqa: PTH113
