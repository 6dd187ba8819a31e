"""The player's lists and dropped files, on disk, so that they outlast the tab and the server."""

import hashlib
import json
import re
import secrets
import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from converter.common.diagnostics import Diagnostic, InputError, Span, error
from converter.common.frozen import Frozen
from converter.common.home import private_file
from converter.web.migrations import migrate

UNDO_STEPS = 100


class Draft(Frozen):
    """A list at one moment."""

    text: str
    files: tuple[tuple[str, str], ...] = ()
    """The name and the digest of each file that was dropped in for it."""
    imported: tuple[Diagnostic, ...] = ()
    """Problems in the roster that it was made from, which its text no longer shows."""


class Version(NamedTuple):
    list: str
    number: int
    draft: Draft
    earlier: int | None
    later: int | None
    current: bool
    """False once another tab has changed the list."""


class Entry(NamedTuple):
    id: str
    title: str
    summary: str
    changed: float


class Store:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "lists.sqlite3"
        with self._plain_failures():
            private_file(folder, self.path.name)
        with self._database() as database:
            migrate(database)
            _forget_unused_files(database)

    def secret(self) -> str:
        """Return what a browser must show to be let in. It is made once, and then kept."""
        with self._database() as database:
            # The lock keeps two apps that start together from making one each.
            database.execute("BEGIN IMMEDIATE")
            path = private_file(self.path.parent, "secret")
            if not re.fullmatch(rb"[0-9a-f]{48}", path.read_bytes()):
                path.write_text(secrets.token_hex(24), encoding="ascii")
            return path.read_text(encoding="ascii")

    def entries(self) -> list[Entry]:
        with self._database() as database:
            query = "SELECT id, title, summary, changed FROM lists ORDER BY changed DESC"
            return [Entry(*row) for row in database.execute(query)]

    def create(self, draft: Draft) -> Version:
        with self._database() as database:
            return _create(database, draft)

    def version(self, list_id: str, number: int | None = None) -> Version | None:
        """Return that version of a list or, with no number, its current one."""
        with self._database() as database:
            return _version(database, list_id, number)

    def change(self, base: Version, draft: Draft) -> Version:
        """If another tab got there first, this one goes on in a copy, and neither loses work."""
        with self._database() as database:
            database.execute("BEGIN IMMEDIATE")
            if _current(database, base.list) != base.number:
                current = _version(database, base.list, None)
                if current and current.draft == draft:
                    return current  # sent twice, because the first answer was lost
                base = _create(database, base.draft)
            number = _add_version(database, base.list, draft, base.number)
            _forget_old_versions(database, base.list, number)
            return _make_current(database, base.list, number)

    def go_to(self, base: Version, number: int) -> Version:
        """Undo or redo."""
        with self._database() as database:
            database.execute("BEGIN IMMEDIATE")
            wanted = _version(database, base.list, number) or base
            if _current(database, base.list) != base.number:
                return _create(database, wanted.draft)
            return _make_current(database, base.list, wanted.number)

    def describe(self, list_id: str, title: str, summary: str) -> None:
        with self._database() as database:
            database.execute(
                "UPDATE lists SET title = ?1, summary = ?2"
                " WHERE id = ?3 AND (title != ?1 OR summary != ?2)",
                (title, summary, list_id),
            )

    def delete(self, list_id: str) -> None:
        with self._database() as database:
            database.execute("DELETE FROM lists WHERE id = ?", (list_id,))
            database.execute("DELETE FROM versions WHERE list = ?", (list_id,))
            _forget_unused_files(database)

    def keep(self, files: Mapping[str, bytes]) -> dict[str, str]:
        """Each file's digest, by name. A name is only a label: no path is made of it."""
        digests = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
        with self._database() as database:
            rows = [(digests[name], data) for name, data in files.items()]
            database.executemany("INSERT OR IGNORE INTO files VALUES (?, ?)", rows)
        return digests

    def content(self, digest: str) -> bytes:
        with self._database() as database:
            row = database.execute("SELECT data FROM files WHERE digest = ?", (digest,)).fetchone()
        return bytes(row[0]) if row else b""

    def file_sets(self) -> list[dict[str, str]]:
        """The dropped files of each list that has any, the latest list first."""
        query = "SELECT files FROM lists JOIN versions ON number = version ORDER BY changed DESC"
        with self._database() as database:
            sets = dict.fromkeys(files for (files,) in database.execute(query))
        return [dict(json.loads(files)) for files in sets if files != "[]"]

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        """One transaction. A connection of its own is what lets any thread call."""
        with (
            self._plain_failures(),
            closing(sqlite3.connect(self.path, timeout=30)) as database,
            database,
        ):
            yield database

    @contextmanager
    def _plain_failures(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.DatabaseError) as failure:
            reason = (getattr(failure, "strerror", None) or str(failure)).lower()
            hint = "free some space, or choose another folder with sg40k serve --data FOLDER"
            place = Span(file=str(self.path))
            problem = error("unwritable", f"lists cannot be kept here: {reason}", place, hint)
            raise InputError(problem) from None


def _forget_unused_files(database: sqlite3.Connection) -> None:
    rows = database.execute("SELECT DISTINCT files FROM versions").fetchall()
    used = {digest for (files,) in rows for _, digest in json.loads(files)}
    held = database.execute("SELECT digest FROM files").fetchall()
    unused = [row for row in held if row[0] not in used]
    database.executemany("DELETE FROM files WHERE digest = ?", unused)


def _create(database: sqlite3.Connection, draft: Draft) -> Version:
    list_id = secrets.token_hex(6)
    number = _add_version(database, list_id, draft)
    row = (list_id, number, time.time())
    database.execute("INSERT INTO lists (id, version, changed) VALUES (?, ?, ?)", row)
    return Version(list_id, number, draft, None, None, True)


def _forget_old_versions(database: sqlite3.Connection, list_id: str, latest: int) -> None:
    """Keep what undo can reach, and as many undone versions, which other tabs may be showing."""
    parents = _parents(database, list_id)
    steps = [latest]
    while parent := parents.get(steps[-1]):
        steps.append(parent)
    undone = sorted(parents.keys() - steps, reverse=True)
    old = [(each,) for each in (*steps[UNDO_STEPS + 1 :], *undone[UNDO_STEPS:])]
    database.executemany("DELETE FROM versions WHERE number = ?", old)


def _parents(database: sqlite3.Connection, list_id: str) -> dict[int, int | None]:
    return dict(database.execute("SELECT number, parent FROM versions WHERE list = ?", (list_id,)))


def _add_version(
    database: sqlite3.Connection, list_id: str, draft: Draft, parent: int | None = None
) -> int:
    row = (list_id, json.dumps(draft.files), draft.model_dump_json(), parent)
    query = "INSERT INTO versions (list, files, draft, parent) VALUES (?, ?, ?, ?)"
    return database.execute(query, row).lastrowid or 0


def _make_current(database: sqlite3.Connection, list_id: str, number: int) -> Version:
    row = (number, time.time(), list_id)
    database.execute("UPDATE lists SET version = ?, changed = ? WHERE id = ?", row)
    version = _version(database, list_id, number)
    assert version
    return version


def _current(database: sqlite3.Connection, list_id: str) -> int | None:
    row = database.execute("SELECT version FROM lists WHERE id = ?", (list_id,)).fetchone()
    return row[0] if row else None


def _version(database: sqlite3.Connection, list_id: str, number: int | None) -> Version | None:
    current = _current(database, list_id)
    if current is None:
        return None
    parents, number = _parents(database, list_id), number or current
    # A version that is gone shows the current text, but stays out of date: it may replace nothing.
    kept = number if number in parents else current
    (draft,) = database.execute("SELECT draft FROM versions WHERE number = ?", (kept,)).fetchone()
    earlier = parents.get(number) if parents.get(number) in parents else None
    later = max((each for each, parent in parents.items() if parent == number), default=None)
    return Version(
        list_id, number, Draft.model_validate_json(draft), earlier, later, number == current
    )
