"""Bring the app's database up to date, whichever release wrote it.

SQLite's `user_version` counts the steps that a database has had. To change what is stored, add a
step at the end of `MIGRATIONS`. Never take one out or reorder them.
"""

import json
import sqlite3
from collections.abc import Callable
from typing import Any

from converter.api.files import File
from converter.api.outline import ListText, Outline
from converter.api.upgrading import as_meant_in_first_release
from converter.common.names import some_of


def _create_tables(database: sqlite3.Connection) -> None:
    """Make the tables of release 0.1, which counted no steps and so may have them already."""
    for definition in (
        "TABLE IF NOT EXISTS lists (id TEXT PRIMARY KEY, version INTEGER NOT NULL,"
        " title TEXT NOT NULL DEFAULT '', summary TEXT NOT NULL DEFAULT '', changed REAL NOT NULL)",
        "TABLE IF NOT EXISTS versions (number INTEGER PRIMARY KEY AUTOINCREMENT,"
        " list TEXT NOT NULL, files TEXT NOT NULL, draft TEXT NOT NULL)",
        "INDEX IF NOT EXISTS versions_of_a_list ON versions (list, number)",
        "TABLE IF NOT EXISTS files (digest TEXT PRIMARY KEY, data BLOB NOT NULL)",
    ):
        database.execute(f"CREATE {definition}")


def _link_versions(database: sqlite3.Connection) -> None:
    """Record which version each was made from, so that an undone one can be kept."""
    database.execute("ALTER TABLE versions ADD COLUMN parent INTEGER")
    database.execute(
        "UPDATE versions SET parent = (SELECT max(number) FROM versions AS earlier"
        " WHERE earlier.list = versions.list AND earlier.number < versions.number)"
    )


def _move_rules_into_text(database: sqlite3.Connection) -> None:
    def moved(draft: dict[str, Any]) -> dict[str, Any]:
        if names := draft.pop("rule_sets", ()):
            draft["text"] = Outline(ListText(text=draft["text"])).with_rule_sets(names).text
        if toml := draft.pop("house_rules", "").rstrip():
            draft["text"] = Outline(ListText(text=draft["text"])).with_house_rules(toml).text
        return draft

    _change_drafts(database, moved)


def _spell_out_old_meanings(database: sqlite3.Connection) -> None:
    """Keep `10x Boyz` as ten mobs, and named psychic powers as further ones, as in release 0.1."""

    def spelt_out(draft: dict[str, Any]) -> dict[str, Any]:
        return draft | {"text": as_meant_in_first_release(draft["text"])}

    _change_drafts(database, spelt_out)


def _identify_files(database: sqlite3.Connection) -> None:
    """Record each file's name, and its id if it is a catalogue or a game system."""
    for column in ("name TEXT NOT NULL DEFAULT ''", "identity TEXT", "dropped REAL DEFAULT 0"):
        database.execute(f"ALTER TABLE files ADD COLUMN {column}")
    rows = database.execute("SELECT files FROM versions ORDER BY number").fetchall()
    names = {digest: name for (files,) in rows for name, digest in json.loads(files)}
    for order, (digest, name) in enumerate(names.items()):
        for (data,) in database.execute(
            "SELECT data FROM files WHERE digest = ?", (digest,)
        ).fetchall():
            identity = File(name, bytes(data)).identity()
            row = (name, identity and identity.model_dump_json(), order, digest)
            database.execute(
                "UPDATE files SET name = ?, identity = ?, dropped = ? WHERE digest = ?", row
            )


def _identify_lines(database: sqlite3.Connection) -> None:
    """Give each line an id that it keeps from one undo step to the next."""
    texts: dict[int, ListText] = {}
    query = "SELECT number, parent, draft FROM versions ORDER BY number"
    for number, parent, stored in database.execute(query).fetchall():
        draft = json.loads(stored)
        texts[number] = texts.get(parent, ListText(text="")).retyped(draft["text"])
        changed = json.dumps(draft | texts[number].model_dump())
        database.execute("UPDATE versions SET draft = ? WHERE number = ?", (changed, number))


def _track_lists(database: sqlite3.Connection) -> None:
    """Record a list's units for its tile, when it was deleted, and who changed it last."""
    text = "TEXT NOT NULL DEFAULT ''"
    columns = (
        f"details {text}",
        "deleted REAL",
        f"tab {text}",
        "turn INTEGER DEFAULT 0",
        f"step {text}",
    )
    for column in columns:
        database.execute(f"ALTER TABLE lists ADD COLUMN {column}")
    query = "SELECT id, draft FROM lists JOIN versions ON number = version"
    for list_id, draft in database.execute(query).fetchall():
        names = Outline(ListText(text=json.loads(draft)["text"])).unit_names
        database.execute("UPDATE lists SET details = ? WHERE id = ?", (some_of(names), list_id))


def _keep_marks(database: sqlite3.Connection) -> None:
    """Record what has been marked on each card at the table."""
    columns = "list TEXT NOT NULL, card TEXT NOT NULL, mark TEXT NOT NULL"
    database.execute(f"CREATE TABLE marks ({columns}, PRIMARY KEY (list, card, mark))")


MIGRATIONS = [
    _create_tables,
    _link_versions,
    _move_rules_into_text,
    _spell_out_old_meanings,
    _identify_files,
    _identify_lines,
    _track_lists,
    _keep_marks,
]


def migrate(database: sqlite3.Connection) -> None:
    """Run the steps that the database lacks, in one transaction: all of them, or none."""
    database.execute("BEGIN IMMEDIATE")
    (done,) = database.execute("PRAGMA user_version").fetchone()
    if done > len(MIGRATIONS):
        raise sqlite3.DatabaseError("a later release of sg40k wrote them")
    for step in MIGRATIONS[done:]:
        step(database)
    database.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _change_drafts(
    database: sqlite3.Connection, change: Callable[[dict[str, Any]], dict[str, Any]]
) -> None:
    """Rewrite every version of every list, undo steps included, as plain JSON."""
    for number, draft in database.execute("SELECT number, draft FROM versions").fetchall():
        changed = json.dumps(change(json.loads(draft)))
        database.execute("UPDATE versions SET draft = ? WHERE number = ?", (changed, number))
