"""Writing files without losing any."""

import errno
import os
import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from converter.common.diagnostics import InputError, Span, error

_FORBIDDEN = re.compile(r'[\x00-\x1f\x7f-\x9f<>:"/\\|?*\u202a-\u202e\u2066-\u2069\ud800-\udfff]+')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)", re.I)
_LONGEST_NAME = 160
_REMEDIES = {
    errno.ENOSPC: "free some space, or write to another disk",
    errno.EACCES: "close the file if a viewer has it open, or choose another place",
    errno.EPERM: "close the file if a viewer has it open, or choose another place",
}


def write_whole(path: Path, data: bytes) -> None:
    """The old file stays as it was until the new one is complete."""
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe, such as /dev/stdout, must not be replaced by a file.
            path.write_bytes(data)
        else:
            _replace(path.resolve(), data)
    except BrokenPipeError:
        raise
    except OSError as failure:
        message = f"it cannot be written: {(failure.strerror or str(failure)).lower()}"
        hint = _REMEDIES.get(failure.errno or 0, "choose another place")
        raise InputError(error("unwritable", message, Span(file=str(path)), hint)) from None


def _replace(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".sg40k-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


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
    """A file name, without its ending, that is plain on every system and stays in its folder."""
    plain = _FORBIDDEN.sub("-", name).encode()[:_LONGEST_NAME].decode(errors="ignore")
    plain = plain.strip(" .-") or "cards"
    return f"_{plain}" if _WINDOWS_DEVICE.match(plain) else plain
