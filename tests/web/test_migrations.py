import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import converter
from converter import InputError
from converter.web import migrations
from converter.web.store import Store
from tests.web.tabs import Tab

FIRST_RELEASE = Path(__file__).parent.parent / "released" / "0.1" / "lists.sql"
LIST = "30201af646bb"


def run(folder, script):
    with closing(sqlite3.connect(folder / "lists.sqlite3")) as database:
        database.executescript(script)
        return list(database.iterdump())


@pytest.fixture
def folder(tmp_path):
    run(tmp_path, FIRST_RELEASE.read_text(encoding="utf-8"))
    return tmp_path


def store_draft(folder, **draft):
    with closing(sqlite3.connect(folder / "lists.sqlite3")) as database, database:
        database.execute("UPDATE versions SET draft = ? WHERE number = 5", (json.dumps(draft),))


def test_a_stored_lists_rules_move_into_its_text_once(folder):
    rules = {"rule_sets": ["bail-out", "faithful"], "house_rules": "# Ours\n[troops]\nmove = 7\n"}
    store_draft(folder, text="Army: A\nCodex: Orks\nBoyz x10  # red\n", **rules)
    Store(folder)
    assert Store(folder).version(LIST).draft.text == (
        "Army: A\nCodex: Orks\nRules: bail-out, faithful\nBoyz x10  # red\n\n"
        "House rules:\n# Ours\n[troops]\nmove = 7\nEnd of house rules\n"
    )


def test_stored_copies_stay_copies(folder):
    lines = "Codex: Orks\n  10x Gretchin x11\n  10x Boyz: shoota  # red\n2x Trukk\n"
    store_draft(folder, text=lines)
    text = Store(folder).version(LIST).draft.text
    assert text == lines.replace("10x Boyz", "10 units of Boyz")
    units = converter.read_bytes(text.encode()).forces[0].units
    assert [each.figures for each in units] == [11] * 10 + [10] * 10 + [1] * 2


def test_a_stored_psyker_keeps_the_usual_powers_too(folder):
    store_draft(folder, text="Codex: Eldar\nFarseer: Doom, Singing spear, Mind War\n")
    text = Store(folder).version(LIST).draft.text
    (farseer,) = converter.read_bytes(text.encode()).forces[0].units
    assert [each.name for each in farseer.held if each.kind == "power"] == [
        "Guide",
        "Doom",
        "Mind War",
    ]
    assert farseer.diagnostics == ()


def test_curly_quotes_in_stored_house_rules_stay_on_the_card(folder):
    toml = '[special_rules]\n"Mob Rule!" = "Shout “Waaagh”."'
    store_draft(folder, text="Codex: Orks\nBoyz x10\n", rule_sets=[], house_rules=toml)
    assert "Shout “Waaagh”." in Tab.of(folder).open(f"/list/{LIST}").words("main")


def test_every_undo_step_survives(folder):
    store = Store(folder)
    steps = [store.version(LIST, number) for number in range(1, 6)]
    assert [each.earlier for each in steps] == [None, 1, 2, 3, 4]
    assert [each.later for each in steps] == [2, 3, 4, 5, None]


def test_a_step_that_fails_leaves_the_database_as_it_was(folder, monkeypatch):
    before = run(folder, "")
    steps = [*migrations.MIGRATIONS, lambda database: database.execute("DROP TABLE absent")]
    monkeypatch.setattr(migrations, "MIGRATIONS", steps)
    with pytest.raises(InputError):
        Store(folder)
    assert run(folder, "") == before


def test_a_later_releases_database_is_left_alone(folder):
    before = run(folder, "PRAGMA user_version = 99")
    with pytest.raises(InputError, match="a later release"):
        Store(folder)
    assert run(folder, "") == before
