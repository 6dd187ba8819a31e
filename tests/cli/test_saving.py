"""`-o` loses nothing that a person wrote or edited, and is quiet about the rest."""

from pathlib import Path

import pytest

import converter
from converter.cli import saving
from tests.cli.running import run
from tests.mapping.sheets import sheet
from tests.writers.pdfs import needs_pango

CONVERT = ("convert", "squad.40k")
WRITERS = pytest.mark.parametrize(
    ("command", "ending"),
    [
        *((CONVERT, each) for each in ("html", "json", "csv", "40k", "army")),
        pytest.param(CONVERT, "pdf", marks=needs_pango),
        (("reference",), "html"),
        (("fidelity", "squad.40k"), "txt"),
    ],
    ids=lambda each: each if isinstance(each, str) else each[0],
)


@pytest.fixture(autouse=True)
def on_a_new_machine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SG40K_HOME", str(tmp_path / "home"))
    Path("out").mkdir()
    arm("lasgun")


def arm(weapon):
    Path("squad.40k").write_text(sheet(f"Wargear: {weapon}"), encoding="utf-8")


def said(*arguments):
    result = run(*arguments)
    assert result.exit_code == 0, result.stderr
    return result.stderr


def files():
    return {path.name: path.read_bytes() for path in Path("out").iterdir()}


@WRITERS
def test_an_edited_output_is_kept_once(command, ending):
    path, old = Path(f"out/a.{ending}"), Path(f"out/a.old.{ending}")
    said(*command, "-o", path)
    fresh = path.read_bytes()
    path.write_bytes(edited := fresh[:-1] + b"!")
    assert f"kept as {old}" in said(*command, "-o", path)
    assert "kept" not in said(*command, "-o", path)
    assert files() == {path.name: fresh, old.name: edited}


@WRITERS
def test_an_unedited_output_is_replaced_quietly(command, ending):
    path = Path(f"out/a.{ending}")
    said(*command, "-o", path)
    before = path.read_bytes()
    arm("boltgun")
    assert "kept" not in said(*command, "--rules", "harsh-morale", "-o", path)
    assert (list(files()), path.read_bytes() == before) == ([path.name], False)


@WRITERS
def test_a_read_only_file_is_refused(command, ending):
    path = Path(f"out/a.{ending}")
    path.write_bytes(b"typed")
    path.chmod(0o444)
    result = run(*command, "-o", path)
    assert (result.exit_code, "[read-only]" in result.stderr) == (1, True)
    assert files() == {path.name: b"typed"}


def test_each_typed_version_gets_a_free_name_and_none_is_kept_twice():
    for typed in (b"first", b"second", b"first"):
        Path("out/mine.army").write_bytes(typed)
        said(*CONVERT, "-o", "out/mine.army")
    kept = {name: data for name, data in files().items() if name != "mine.army"}
    assert kept == {"mine.old.army": b"first", "mine.old2.army": b"second"}


def test_a_batch_keeps_a_file_that_was_never_named():
    Path("out/squad.csv").write_bytes(b"typed")
    assert f"kept as {Path('out/squad.old.csv')}" in said(*CONVERT, "-f", "csv", "-o", "out/")
    assert files()["squad.old.csv"] == b"typed"


@pytest.mark.parametrize("format", ["html", "40k"])
def test_a_batch_into_its_own_folder_does_not_grow_with_each_run(format):
    Path("squad.40k").rename("out/squad.40k")
    said("convert", "out", "-f", format, "-o", "out")
    once = files()
    said("convert", "out", "-f", format, "-o", "out")
    assert (len(once), files()) == (2, once)


def test_an_empty_file_is_not_worth_keeping():
    Path("out/a.csv").touch()
    said(*CONVERT, "-o", "out/a.csv")
    assert list(files()) == ["a.csv"]


def test_with_no_settings_folder_only_a_changed_output_is_kept():
    Path("home").touch()
    for _ in range(2):
        assert "kept" not in said(*CONVERT, "-o", "out/a.csv")
    arm("boltgun")
    assert "kept" in said(*CONVERT, "-o", "out/a.csv")


def test_html_in_place_of_a_pdf_does_not_pile_up(monkeypatch):
    for html in (b"<html>one", b"<html>two"):

        def refuse(*_, html=html):
            raise converter.NoPrinterError("nothing here prints", html)

        monkeypatch.setattr(saving, "write", refuse)
        said(*CONVERT, "-o", "out/cards.pdf")
    assert files() == {"cards.html": b"<html>two"}


def test_a_program_is_told_where_the_old_file_is():
    conversion = converter.convert(converter.read("squad.40k"))
    Path("out/a.json").write_bytes(b"typed")
    assert converter.write(conversion, "out/a.json").read_bytes() == b"typed"
    assert converter.write(conversion, "out/a.json") is None
