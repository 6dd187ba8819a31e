"""Write files without losing anything that a person wrote or edited.

Nothing in a CSV file or a PDF says whether it has been edited, so a digest of each output is added
to a record in the settings folder. An old file that is not in the record is kept under a new name.
"""

import errno
import filecmp
import hashlib
import os
import re
import shutil
import stat
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

from converter.common.diagnostics import InputError, Span, error
from converter.common.home import home_folder

_FORBIDDEN = re.compile(r'[\x00-\x1f\x7f-\x9f<>:"/\\|?*\u202a-\u202e\u2066-\u2069\ud800-\udfff]+')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)", re.I)
_LONGEST_NAME = 160
_REMEDIES = {
    errno.ENOSPC: "free some space, or write to another disk",
    errno.EACCES: "close the file if a viewer has it open, or choose another place",
    errno.EPERM: "close the file if a viewer has it open, or choose another place",
}


def write_whole(path: Path, data: bytes) -> Path | None:
    """Write a file whole or not at all. If the old one had to be kept, return where it is now."""
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe, such as /dev/stdout, must not be replaced by a file.
            path.write_bytes(data)
            return None
        if path.exists() and _is_read_only(path):
            message, hint = "it is read-only, and was left as it is", "choose another name"
            raise InputError(error("read-only", message, Span(file=str(path)), hint))
        kept = _replace(path.resolve() if path.is_symlink() else path, data)
    except BrokenPipeError:
        raise
    except OSError as failure:
        message = f"it cannot be written: {(failure.strerror or str(failure)).lower()}"
        hint = _REMEDIES.get(failure.errno or 0, "choose another place")
        raise InputError(error("unwritable", message, Span(file=str(path)), hint)) from None
    _remember(data)
    return kept


def is_replaceable(path: Path, data: bytes) -> bool:
    """Say whether `data` can be written here with nothing to keep or refuse."""
    if not os.path.lexists(path):
        return True
    return path.is_file() and not _is_read_only(path) and _loses_nothing(path, data)


def is_unedited_output(path: Path) -> bool:
    """Say whether this program wrote the file, to the last byte."""
    try:
        return _digest(path.read_bytes()) in _record().read_bytes()
    except OSError:
        return False


def _is_read_only(path: Path) -> bool:
    # The mode is looked at too, since root has access to everything.
    return not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK))


def _loses_nothing(path: Path, data: bytes) -> bool:
    return path.read_bytes() in (b"", data) or is_unedited_output(path)


def _replace(path: Path, data: bytes) -> Path | None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".sg40k-{os.urandom(6).hex()}.tmp")
    kept = None
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(path, draft)
        if path.exists() and not _loses_nothing(path, data):
            kept = _name_to_keep(path)
            if not kept.exists():
                path.rename(kept)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
        if kept and not path.exists():
            kept.rename(path)
    return kept


def _name_to_keep(path: Path) -> Path:
    """Find a name beside the file that is free, or that holds a copy of it already."""
    names = (path.with_stem(f"{path.stem}.old{n if n > 1 else ''}") for n in count(1))
    return next(name for name in names if not os.path.lexists(name) or _is_copy(name, path))


def _is_copy(other: Path, path: Path) -> bool:
    return not other.is_symlink() and filecmp.cmp(other, path, shallow=False)


def _remember(data: bytes) -> None:
    # Without the record nothing is lost: old files are merely kept more often.
    with suppress(OSError):
        _record().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _record().open("ab") as record:
            record.write(_digest(data) + b"\n")


def _record() -> Path:
    return home_folder() / "written.txt"


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest()[:32].encode()


def is_among(path: Path, files: Iterable[str]) -> bool:
    for file in files:
        with suppress(OSError, ValueError):
            if path.samefile(file):
                return True
    return False


def refuse_input(path: Path, inputs: Iterable[str]) -> None:
    if is_among(path, inputs):
        message = "it is one of the inputs, and would be lost"
        hint = "choose another name for the output"
        raise InputError(error("would-overwrite", message, Span(file=str(path)), hint))


def safe_name(name: str) -> str:
    """Make a file name, less its ending, that is plain on any system and stays in its folder."""
    plain = _FORBIDDEN.sub("-", name).encode()[:_LONGEST_NAME].decode(errors="ignore")
    plain = plain.strip(" .-") or "cards"
    return f"_{plain}" if _WINDOWS_DEVICE.match(plain) else plain
