"""Lists are saved here as files, and restored from a zip of them with their dropped files."""

import hashlib
import zlib
from contextlib import suppress
from io import BytesIO
from pathlib import PureWindowsPath
from typing import Literal
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pydantic import ValidationError

from converter.api.files import File, file_meant
from converter.common import limits
from converter.common.diagnostics import Span
from converter.common.files import safe_name
from converter.common.frozen import Frozen
from converter.web.armies import Army
from converter.web.jobs import Download
from converter.web.problems import RefusalError
from converter.web.store import ListDraft, Store

_CONTENTS = "sg40k-lists.json"


class _Contents(Frozen):
    format: Literal[1] = 1
    lists: tuple[ListDraft, ...]


def backup_of(store: Store) -> Download:
    return Download("Stargrunt 40K lists.zip", _zipped(tuple(store.drafts().values()), store, {}))


def saved_list(army: Army, store: Store) -> Download:
    """Give a list as text or, if it has pictures, as a zip of the text and those.

    The app restores the zip like any other. Unpacked, it is also a folder for `sg40k convert`.
    """
    name, text = safe_name(army.force.name), army.saved_text()
    data, digests = text.encode("utf-8", "replace"), dict(army.draft.files)
    found = (file_meant(each.file, digests) for each in army.listing.force.pictures)
    pictures = {each: digests[each] for each in found if each}
    if not pictures:
        return Download(f"{name}.army", data)
    beside = {f"{name}.army": data} | {e: store.content(digest) for e, digest in pictures.items()}
    draft = ListDraft(text=text, files=tuple(sorted(pictures.items())))
    return Download(f"{name}.zip", _zipped((draft,), store, beside))


def _zipped(drafts: tuple[ListDraft, ...], store: Store, beside: dict[str, bytes]) -> bytes:
    with ZipFile(data := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(_CONTENTS, _Contents(lists=drafts).model_dump_json())
        for digest in _files_of(drafts):
            archive.writestr(f"files/{digest}", store.content(digest))
        for name, content in beside.items():
            archive.writestr(PureWindowsPath(name).name, content)
    return data.getvalue()


def is_backup(file: File) -> bool:
    with suppress(BadZipFile, ValueError, NotImplementedError), ZipFile(BytesIO(file.data)) as zip:
        return _CONTENTS in zip.namelist()
    return False


def restored(file: File, store: Store) -> list[ListDraft]:
    """Keep a backup's files, and give those of its lists that the store lacks."""
    span = Span(file=file.name)
    try:
        with ZipFile(BytesIO(file.data)) as archive:
            limits.ARCHIVE_FILES.check(len(archive.infolist()), span)
            limits.UNPACKED_SIZE.check(sum(each.file_size for each in archive.infolist()), span)
            drafts = _Contents.model_validate_json(_member(archive, _CONTENTS)).lists
            limits.ARCHIVE_FILES.check(len(drafts), span)
            files = {
                digest: File(name, _member(archive, f"files/{digest}"))
                for digest, name in _files_of(drafts).items()
            }
        if any(hashlib.sha256(each.data).hexdigest() != digest for digest, each in files.items()):
            raise BadZipFile
    except (BadZipFile, EOFError, KeyError, RuntimeError, ValidationError, zlib.error):
        reason = f"{file.name} is damaged, or a later release saved it. Nothing was restored."
        raise RefusalError(reason) from None
    for each in files.values():
        store.keep(each, each.identity())
    here = set(store.drafts().values())
    return [each for each in drafts if each not in here]


def _member(archive: ZipFile, name: str) -> bytes:
    """Unpack no more than the size that the archive states, which has been checked."""
    with archive.open(name) as member:
        return member.read(archive.getinfo(name).file_size + 1)


def _files_of(drafts: tuple[ListDraft, ...]) -> dict[str, str]:
    return {digest: name for draft in drafts for name, digest in draft.files}
