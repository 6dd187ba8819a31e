"""The files inside a .rosz, .catz, .gstz or .bsr, unpacked within the limits."""

import io
import zlib
from collections.abc import Iterator
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from converter.common.diagnostics import InputError, error
from converter.common.limits import ARCHIVE_FILES, ARCHIVE_NESTING, FILE_SIZE, UNPACKED_SIZE
from converter.syntax.source import Source

_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError)


def is_archive(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def unpack(source: Source) -> list[Source]:
    """The plain files in `source`, or itself. An only file keeps the name of its archive."""
    if not is_archive(source.data):
        return [source]
    try:
        members = list(_Unpacker(source).members(source.data, depth=1))
    except _DAMAGE as problem:
        hint = "save or download it again"
        message = "the archive is damaged, cut short or locked with a password"
        raise InputError(error("bad-archive", message, source.span, hint)) from problem
    if len(members) == 1:
        return [Source(source.name, members[0][1])]
    return [Source(f"{source.name}/{name}", data) for name, data in members]


class _Unpacker:
    """Counts what all the levels of one archive have given."""

    def __init__(self, source: Source) -> None:
        self.span = source.span
        self.size = 0
        self.files = 0

    def members(self, data: bytes, depth: int) -> Iterator[tuple[str, bytes]]:
        ARCHIVE_NESTING.check(depth, self.span)
        with ZipFile(io.BytesIO(data)) as archive:
            for member in filter(_is_content, archive.infolist()):
                self.size += member.file_size
                self.files += 1
                UNPACKED_SIZE.check(self.size, self.span)
                FILE_SIZE.check(member.file_size, self.span)
                ARCHIVE_FILES.check(self.files, self.span)
                if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                    # Only stored and deflated data can be unpacked a bounded piece at a time.
                    raise BadZipFile("unusual compression")
                with archive.open(member) as stream:
                    content = stream.read(member.file_size)
                if is_archive(content):
                    yield from self.members(content, depth + 1)
                else:
                    yield PurePosixPath(member.filename.replace("\\", "/")).name, content


def _is_content(member: ZipInfo) -> bool:
    path = PurePosixPath(member.filename)
    return not (member.is_dir() or "__MACOSX" in path.parts or path.name == ".DS_Store")
