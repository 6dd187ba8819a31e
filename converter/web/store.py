"""Keep the player's lists and dropped files, to outlast the tab and the server."""

import hashlib
import json
import re
import secrets
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple

from converter.api.files import File, FileIdentity
from converter.api.outline import ListText
from converter.common.diagnostics import CommandHint, Diagnostic, InputError, Span, error
from converter.common.frozen import Frozen
from converter.common.home import private_file
from converter.web.migrations import migrate

UNDO_STEPS = 100
KEPT_DAYS = 30
"""A deleted list is kept for this long, and so is a game system or library that no list uses."""
_PAUSE = 30
"""After this many seconds, more typing on the same line is another step for Undo."""


class SourceRoster(Frozen):
    """A list was made from this roster, or last updated from it."""

    id: str
    name: str
    file: str
    digest: str
    units: tuple[tuple[str, str], ...] = ()
    """This has the id of each of its units in the list, and the callsign that it gave that unit."""
    export: str = ""
    """This is its text, if it is a builder's export, which newer data can read again."""
    edition: str | None = None
    data: str = ""
    """This marks the state that the community's data of that edition was in."""


class ListDraft(ListText):
    """A draft is a list at one moment."""

    files: tuple[tuple[str, str], ...] = ()
    """This has the name and the digest of each of its files, so that none changes unasked."""
    imported: tuple[Diagnostic, ...] = ()
    """These are problems of the files that it was made from, which its text no longer shows."""
    roster: SourceRoster | None = None


class Dropped(NamedTuple):
    digest: str
    name: str
    identity: FileIdentity | None


class Sender(NamedTuple):
    """A request comes from this tab, which numbers its requests in order."""

    tab: str = ""
    turn: int = 0


NO_TAB = Sender()


class Version(NamedTuple):
    list: str
    number: int
    draft: ListDraft
    earlier: int | None
    later: int | None
    current: bool
    """This is false once another tab has changed the list."""


class SavedList(NamedTuple):
    id: str
    title: str
    summary: str
    details: str
    changed: float
    deleted: float | None


class Store:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "lists.sqlite3"
        with self._plain_failures():
            private_file(folder, self.path.name)
        with self._database() as database:
            migrate(database)
            _forget_what_is_old(database)

    def secret(self) -> str:
        """Return what a browser must show to be let in. It is made once, and then kept."""
        with self._database() as database:
            # The lock keeps two apps that start together from making one each.
            database.execute("BEGIN IMMEDIATE")
            path = private_file(self.path.parent, "secret")
            if not re.fullmatch(rb"[0-9a-f]{48}", path.read_bytes()):
                path.write_text(secrets.token_hex(24), encoding="ascii")
            return path.read_text(encoding="ascii")

    def entries(self) -> list[SavedList]:
        """Give every list, the latest first and the deleted too."""
        with self._database() as database:
            query = f"SELECT {', '.join(SavedList._fields)} FROM lists ORDER BY changed DESC"
            return [SavedList(*row) for row in database.execute(query)]

    def free_title(self, title: str) -> str:
        """Number a title that another list has."""
        taken = {each.title for each in self.entries() if not each.deleted}
        titles = (f"{title} {number}" if number > 1 else title for number in count(1))
        return next(each for each in titles if each not in taken)

    def drafts(self) -> dict[str, ListDraft]:
        """Give each list as it stands, the latest first."""
        with self._database() as database:
            rows = database.execute(f"SELECT id, draft FROM {_CURRENT}").fetchall()
        return {list_id: ListDraft.model_validate_json(draft) for list_id, draft in rows}

    def create(self, draft: ListDraft) -> Version:
        with self._database() as database:
            return _create(database, draft)

    def version(self, list_id: str, number: int | None = None) -> Version | None:
        """Return that version of a list or, with no number, its current one."""
        with self._database() as database:
            return _version(database, list_id, number)

    def last_sender(self, list_id: str) -> Sender:
        """Say which request made a list what it is now."""
        with self._database() as database:
            row = database.execute(
                "SELECT tab, turn FROM lists WHERE id = ?", (list_id,)
            ).fetchone()
        return Sender(*row or ())

    def change(
        self, base: Version, draft: ListDraft, sender: Sender = NO_TAB, step: str = ""
    ) -> Version:
        """Save a draft. Changes in a row that name the same `step` are undone together.

        If another tab got there first, this one goes on in a copy, and neither loses work.
        """
        with self._database() as database:
            database.execute("BEGIN IMMEDIATE")
            if _current(database, base.list) != base.number:
                current = _version(database, base.list, None)
                if current and current.draft == draft:
                    return current  # It was sent again while the first was being saved.
                base = _create(database, base.draft)
            query = "SELECT 1 FROM lists WHERE id = ? AND step = ? AND step != '' AND changed > ?"
            goes_on = database.execute(query, (base.list, step, time.time() - _PAUSE)).fetchone()
            number = _add_version(
                database, base.list, draft, base.earlier if goes_on else base.number
            )
            _forget_old_versions(database, base.list, number)
            return _make_current(database, base.list, number, sender, step)

    def go_to(self, base: Version, number: int, sender: Sender = NO_TAB) -> Version:
        """Undo or redo."""
        with self._database() as database:
            database.execute("BEGIN IMMEDIATE")
            wanted = _version(database, base.list, number) or base
            if _current(database, base.list) != base.number:
                return _create(database, wanted.draft)
            return _make_current(database, base.list, wanted.number, sender)

    def describe(self, list_id: str, title: str, summary: str, details: str) -> None:
        with self._database() as database:
            database.execute(
                "UPDATE lists SET title = ?1, summary = ?2, details = ?3"
                " WHERE id = ?4 AND (title, summary, details) != (?1, ?2, ?3)",
                (title, summary, details, list_id),
            )

    def delete(self, list_id: str) -> None:
        with self._database() as database:
            database.execute("UPDATE lists SET deleted = ? WHERE id = ?", (time.time(), list_id))

    def restore(self, list_id: str) -> None:
        with self._database() as database:
            database.execute("UPDATE lists SET deleted = NULL WHERE id = ?", (list_id,))

    def marks(self, list_id: str) -> dict[str, set[str]]:
        """Give what has been marked at the table, by the reference of each card."""
        found: dict[str, set[str]] = {}
        with self._database() as database:
            query = "SELECT card, mark FROM marks WHERE list = ?"
            for card, mark in database.execute(query, (list_id,)):
                found.setdefault(card, set()).add(mark)
        return found

    def set_mark(self, list_id: str, card: str, mark: str) -> None:
        with self._database() as database:
            database.execute("INSERT OR IGNORE INTO marks VALUES (?, ?, ?)", (list_id, card, mark))

    def clear_marks(self, list_id: str, card: str = "", marks: Iterable[str] = ("",)) -> None:
        """Clear some marks of a card. An empty card or mark stands for all of them."""
        query = "DELETE FROM marks WHERE list = ? AND ? IN ('', card) AND ? IN ('', mark)"
        with self._database() as database:
            database.executemany(query, ((list_id, card, each) for each in marks))

    def keep(self, file: File, identity: FileIdentity | None = None) -> Dropped:
        """Keep a file by its digest. Its name is only a label: no path is made of it."""
        digest = hashlib.sha256(file.data).hexdigest()
        row = (digest, file.data, file.name, identity and identity.model_dump_json(), time.time())
        with self._database() as database:
            query = "INSERT OR REPLACE INTO files (digest, data, name, identity, dropped)"
            database.execute(f"{query} VALUES (?, ?, ?, ?, ?)", row)
        return Dropped(digest, file.name, identity)

    def content(self, digest: str) -> bytes:
        with self._database() as database:
            row = database.execute("SELECT data FROM files WHERE digest = ?", (digest,)).fetchone()
        return bytes(row[0]) if row else b""

    def dropped(self) -> list[Dropped]:
        """Give every file but the rosters, the latest first."""
        with self._database() as database:
            return [e for e in _dropped(database) if not e.identity or e.identity.kind != "roster"]

    def files_in_use(self) -> dict[str, str]:
        """Give the digest of each file that a list draws on, with the title of the first list."""
        with self._database() as database:
            rows = database.execute(f"SELECT title, files FROM {_CURRENT}").fetchall()
        return {digest: title for title, files in rows for _, digest in json.loads(files)}

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        """Run one transaction. A connection of its own is what lets any thread call."""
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
            hint = CommandHint(
                "free some space, or choose another folder with sg40k serve --data FOLDER",
                "free some space, and try again",
            )
            place = Span(file=str(self.path))
            problem = error("unwritable", f"lists cannot be kept here: {reason}", place, hint)
            raise InputError(problem) from None


_CURRENT = "lists JOIN versions ON number = version WHERE deleted IS NULL ORDER BY changed DESC"


def _dropped(database: sqlite3.Connection, since: float = 0) -> list[Dropped]:
    query = "SELECT digest, name, identity FROM files WHERE dropped >= ? ORDER BY dropped DESC"
    return [
        Dropped(digest, name, FileIdentity.model_validate_json(identity) if identity else None)
        for digest, name, identity in database.execute(query, (since,))
    ]


def _forget_what_is_old(database: sqlite3.Connection) -> None:
    """Forget the lists that were deleted long ago, and the files that nothing needs."""
    long_ago = time.time() - KEPT_DAYS * 24 * 3600
    database.execute("DELETE FROM lists WHERE deleted < ?", (long_ago,))
    for table in ("versions", "marks"):
        database.execute(f"DELETE FROM {table} WHERE list NOT IN (SELECT id FROM lists)")
    rows = database.execute("SELECT DISTINCT files FROM versions").fetchall()
    kept = {digest for (files,) in rows for _, digest in json.loads(files)}
    kept |= {e.digest for e in _dropped(database, long_ago) if e.identity and e.identity.is_support}
    unused = [(each.digest,) for each in _dropped(database) if each.digest not in kept]
    database.executemany("DELETE FROM files WHERE digest = ?", unused)


def _create(database: sqlite3.Connection, draft: ListDraft) -> Version:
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
    database: sqlite3.Connection, list_id: str, draft: ListDraft, parent: int | None = None
) -> int:
    row = (list_id, json.dumps(draft.files), draft.model_dump_json(), parent)
    query = "INSERT INTO versions (list, files, draft, parent) VALUES (?, ?, ?, ?)"
    return database.execute(query, row).lastrowid or 0


def _make_current(
    database: sqlite3.Connection, list_id: str, number: int, sender: Sender, step: str = ""
) -> Version:
    query = "UPDATE lists SET version = ?, changed = ?, tab = ?, turn = ?, step = ? WHERE id = ?"
    database.execute(query, (number, time.time(), *sender, step, list_id))
    version = _version(database, list_id, number)
    assert version
    return version


def _current(database: sqlite3.Connection, list_id: str) -> int | None:
    query = "SELECT version FROM lists WHERE id = ? AND deleted IS NULL"
    row = database.execute(query, (list_id,)).fetchone()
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
        list_id, number, ListDraft.model_validate_json(draft), earlier, later, number == current
    )
