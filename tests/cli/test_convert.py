import json
import subprocess
import sys
from pathlib import Path

import pytest

from converter import NoPrinterError
from converter.cli import COMMANDS, saving
from tests.cli.running import COMMAND, ENVIRONMENT, process, run
from tests.mapping.sheets import sheet


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def typed(text, name="mine.40k"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


def units(text):
    return [unit["name"] for force in json.loads(text)["forces"] for unit in force["units"]]


def test_results_go_to_standard_output_and_problems_to_standard_error():
    result = run("convert", typed(sheet("Wargear: boltgnu, lasgun")), "--format", "json")
    assert (result.exit_code, units(result.stdout)) == (0, ["Squad"])
    first, source, caret, hint = result.stderr.splitlines()[:4]
    assert first.startswith("mine.40k:5:10: warning: Squad: ")
    assert (source, caret) == ("    5 | Wargear: boltgnu, lasgun", "      |          ^^^^^^^")
    assert hint.startswith("  hint: did you mean Boltgun?")


def test_strict_fails_on_a_warning():
    assert run("check", typed(sheet("Wargear: boltgnu")), "--strict").exit_code == 1
    assert run("check", typed(sheet("Wargear: boltgun")), "--strict").exit_code == 0


def test_with_errors_the_good_units_are_still_written():
    bad = sheet(WS="four").replace("Squad", "Rabble")
    result = run("convert", typed(sheet("Wargear: lasgun") + "\n" + bad), "-o", "out.json")
    assert (result.exit_code, units(Path("out.json").read_text(encoding="utf-8"))) == (1, ["Squad"])
    assert "Wrote out.json: 1 unit; 1 entry not converted" in result.stderr


def test_with_no_units_nothing_is_written_and_the_old_output_survives():
    typed("old", "out.json")
    result = run("convert", typed("Dear Sir,\nNo stat lines here.\n"), "-o", "out.json")
    assert (result.exit_code, Path("out.json").read_text(encoding="utf-8")) == (1, "old")


@pytest.mark.parametrize(
    "arguments",
    [
        ["convert"],
        ["convert", "orks", "-o", "a.docx"],
        ["convert", "orks", "--edition", "12"],
        ["covert"],
        ["convert", "orks", "--without", "art"],
    ],
)
def test_wrong_usage_is_status_2(arguments):
    assert run(*arguments).exit_code == 2


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [(["tyrannids"], "did you mean tyranids?"), (["orks", "-u", "Trokk"], "did you mean Trukk?")],
)
def test_misspelt_names_get_a_suggestion(arguments, hint):
    result = run("convert", *arguments)
    assert (result.exit_code, hint in result.stderr) == (1, True)


def test_standard_input():
    assert units(run("convert", "-", "-f", "json", input=sheet()).stdout) == ["Squad"]


def test_explain_prints_the_working(cases):
    shown = run("explain", cases / "sample.40k", "--unit", "Tactical Squad").stdout
    assert "WS 4 + BS 4 = 8: elite (article)" in shown
    assert "Rhino" not in shown


def test_notes_are_behind_verbose_and_repeats_are_grouped():
    name = typed(
        "\n".join(sheet("Wargear: lasgun", Ld=2).replace("Squad", f"Mob {n}") for n in "ABCDE")
    )
    assert "beyond" not in run("check", name).stderr
    shown = run("check", name, "--verbose").stderr
    assert (shown.count("is beyond"), "Mob A, Mob B, Mob C and 2 more" in shown) == (1, True)


def test_a_folder_gives_a_file_for_each_input_despite_a_bad_one_and_like_names():
    typed(sheet().replace("Squad", "First"), "in/a/codex.40k")
    typed(sheet().replace("Squad", "Second"), "in/b/Codex.40k")
    typed("<roster", "in/broken.ros")
    result = run("convert", "in", "-o", "out/", "--format", "json")
    written = {path.name: units(path.read_text(encoding="utf-8")) for path in Path("out").iterdir()}
    assert written == {"codex (a).json": ["First"], "Codex (b).json": ["Second"]}
    assert (result.exit_code, "2 of 3 files converted" in result.stderr) == (1, True)


def test_a_batch_into_its_own_folder_keeps_its_inputs():
    name = typed(sheet(), "in/codex.40k")
    assert run("convert", "in", "-o", "in", "--format", "40k").exit_code == 0
    assert Path(name).read_text(encoding="utf-8") == sheet()
    assert Path("in/codex 2.40k").exists()


def test_with_no_printer_html_is_written_beside_any_other(monkeypatch):
    def refuse(*_):
        raise NoPrinterError("nothing here prints", b"<html>cards")

    monkeypatch.setattr(saving, "write", refuse)
    typed("the user's own", "cards.html")
    result = run("convert", typed(sheet("Wargear: lasgun")), "-o", "cards.pdf")
    assert Path("cards-2.html").read_bytes() == b"<html>cards"
    assert Path("cards.html").read_text(encoding="utf-8") == "the user's own"
    assert "print it to PDF" in result.stderr


def test_help_can_be_asked_for_twice_in_one_process():
    assert run("--help").stdout == run("--help").stdout != ""


def test_help_lists_every_command_and_imports_nothing_slow():
    script = (
        "import sys; from converter.cli import sg40k;"
        "sg40k(['--help'], standalone_mode=False); print(*sys.modules)"
    )
    shown = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, env=ENVIRONMENT
    ).stdout
    assert all(f"\n  {command} " in shown for command in COMMANDS)
    assert {"pydantic", "lark", "rich", "jinja2", "flask"}.isdisjoint(shown.split())


def test_completion_offers_bundled_names():
    words = {
        "_SG40K_COMPLETE": "bash_complete",
        "COMP_WORDS": "sg40k convert tyr",
        "COMP_CWORD": "2",
    }
    assert process(**words).stdout.split() == [b"plain,tyranids"]


@pytest.mark.parametrize("command", ["convert", "explain"])
@pytest.mark.parametrize("encoding", ["ascii", "cp437"])
def test_a_narrow_console_gets_no_escapes_and_no_traceback(command, encoding):
    text = sheet("Wargear: \x1bczap\x9b").replace("Squad", "Стража \x1bc\x07")
    result = process(command, typed(text), PYTHONIOENCODING=encoding, LANG="C", LC_ALL="C")
    assert (result.returncode, b"\x1b" in result.stdout + result.stderr) == (0, False)
    assert b"regular" in result.stdout.lower()


def test_output_is_the_same_on_each_run():
    first, second = (
        process("convert", "ork-warband", "-f", "html", PYTHONHASHSEED=n) for n in "12"
    )
    assert first.stdout == second.stdout != b""


def test_a_closed_pipe_is_quiet():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "convert", "orks"], env=ENVIRONMENT, **pipes) as child:
        child.stdout.close()
        assert child.stderr.read() == b""


@pytest.mark.parametrize("output", ["out/", "all.json"])
def test_the_paperwork_in_a_folder_is_passed_over(output):
    typed(sheet("Wargear: lasgun"), "in/licensed-troops.txt")
    papers = ["README.md", "readme.ru.txt", "LICENSE", "LICENSE-MIT", "CODE_OF_CONDUCT.md"]
    for name in papers:
        typed("# Data files\n\nReport faults within 30 days.\n", f"in/{name}")
    result = run("convert", "in", "-f", "json", "-o", output, "--verbose")
    assert (result.exit_code, "1 unit" in result.stderr) == (0, True)
    assert [name for name in papers if name not in result.stderr] == []


def test_a_readme_that_is_named_is_read():
    assert units(run("convert", typed(sheet(), "README.md"), "-f", "json").stdout) == ["Squad"]
