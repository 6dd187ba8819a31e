"""Brings the app's database up to date, whichever release wrote it.

SQLite's `user_version` counts the steps that a database has had. To change what is stored, add a
step at the end of `MIGRATIONS`. Never take one out or reorder them.
"""

import json
import sqlite3
from collections.abc import Callable
from typing import Any

from converter.api.upgrading import as_meant_in_first_release
from converter.web.text.rules import with_house_rules, with_rule_sets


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
            draft["text"] = with_rule_sets(draft["text"], names)
        if toml := draft.pop("house_rules", "").rstrip():
            draft["text"] = with_house_rules(draft["text"], toml)
        return draft

    _change_drafts(database, moved)


def _spell_out_old_meanings(database: sqlite3.Connection) -> None:
    """Keep `10x Boyz` as ten mobs, and named psychic powers as further ones, as in release 0.1."""

    def spelt_out(draft: dict[str, Any]) -> dict[str, Any]:
        return draft | {"text": as_meant_in_first_release(draft["text"])}

    _change_drafts(database, spelt_out)


MIGRATIONS = [_create_tables, _link_versions, _move_rules_into_text, _spell_out_old_meanings]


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
