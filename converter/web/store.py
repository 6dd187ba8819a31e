"""The player's lists and dropped files, on disk, so that they outlast the tab and the server."""

import hashlib
import json
import secrets
import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from converter.common.diagnostics import Diagnostic, InputError, Span, error
from converter.common.frozen import Frozen

UNDO_STEPS = 100
_SCHEMA = """
CREATE TABLE IF NOT EXISTS lists (
    id TEXT PRIMARY KEY, version INTEGER NOT NULL, title TEXT NOT NULL DEFAULT '',
    summary TEXT NOT NULL DEFAULT '', changed REAL NOT NULL);
CREATE TABLE IF NOT EXISTS versions (
    number INTEGER PRIMARY KEY AUTOINCREMENT, list TEXT NOT NULL, files TEXT NOT NULL,
    draft TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS versions_of_a_list ON versions (list, number);
CREATE TABLE IF NOT EXISTS files (digest TEXT PRIMARY KEY, data BLOB NOT NULL);
"""


class Draft(Frozen):
    """A list at one moment."""

    text: str
    files: tuple[tuple[str, str], ...] = ()
    """The name and the digest of each file that was dropped in for it."""
    rule_sets: tuple[str, ...] = ()
    house_rules: str = ""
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
            folder.mkdir(parents=True, exist_ok=True)
        with self._database() as database:
            database.executescript(_SCHEMA)
            _forget_unused_files(database)

    def entries(self) -> list[Entry]:
        with self._database() as database:
            query = "SELECT id, title, summary, changed FROM lists ORDER BY changed DESC"
            return [Entry(*row) for row in database.execute(query)]

    def create(self, draft: Draft) -> Version:
        with self._database() as database:
            return _create(database, draft)

    def version(self, list_id: str, number: int | None = None) -> Version | None:
        """That version of a list, or else its current one."""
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
            database.execute(
                "DELETE FROM versions WHERE list = :list AND (number > :base OR number NOT IN"
                " (SELECT number FROM versions WHERE list = :list AND number <= :base"
                " ORDER BY number DESC LIMIT :steps))",
                {"list": base.list, "base": base.number, "steps": UNDO_STEPS},
            )
            return _make_current(database, base.list, _add_version(database, base.list, draft))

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


def _add_version(database: sqlite3.Connection, list_id: str, draft: Draft) -> int:
    row = (list_id, json.dumps(draft.files), draft.model_dump_json())
    query = "INSERT INTO versions (list, files, draft) VALUES (?, ?, ?)"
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
    query = "SELECT number FROM versions WHERE list = ?"
    numbers = [each for (each,) in database.execute(query, (list_id,))]
    if current is None:
        return None
    shown = number if number is not None and number in numbers else current
    (draft,) = database.execute("SELECT draft FROM versions WHERE number = ?", (shown,)).fetchone()
    earlier = max((each for each in numbers if each < shown), default=None)
    later = min((each for each in numbers if each > shown), default=None)
    return Version(
        list_id, shown, Draft.model_validate_json(draft), earlier, later, shown == current
    )
