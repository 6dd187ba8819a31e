"""The manual against the product: its commands run, its examples read, and its links hold."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import converter
from converter.cli import COMMANDS
from converter.common import limits
from tests.cli.running import ENVIRONMENT, run
from tests.released.surface import written_keys

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.DOTALL | re.MULTILINE)


def pages_with(*languages):
    found = [page for page in PAGES if any(blocks(page, each) for each in languages)]
    return pytest.mark.parametrize("page", found, ids=lambda page: page.name)


@pytest.mark.skipif(os.name == "nt" or not shutil.which("bash"), reason="the examples are for bash")
@pages_with("sh")
def test_the_commands_run(page, tmp_path):
    for name, text in re.findall(r"(?s)Save this as `(\S+)`:\s+```\w+\n(.*?)```", text_of(page)):
        (tmp_path / name).write_text(text, encoding="utf-8")
    define = f'sg40k() {{ "{sys.executable}" -m converter "$@"; }}\n'
    script = "set -eo pipefail\n" + define + "\n".join(blocks(page, "sh"))
    result = subprocess.run(
        ["bash", "-c", script], cwd=tmp_path, env=ENVIRONMENT, capture_output=True, timeout=600
    )
    assert result.returncode == 0, result.stderr.decode()


@pytest.mark.parametrize("page", ["README.md", "docs/first-game.md"])
def test_a_newcomers_commands_mean_the_same_in_command_prompt(page):
    # It has no single quotes, comments or here-documents, and its echo keeps double quotes.
    word = r"[\w./:,-]+"
    portable = rf'sg40k( {word}| "[\w .]+")*|echo( {word})+ > {word}'
    lines = "".join(blocks(ROOT / page, "sh")).splitlines()
    assert lines
    assert [line for line in lines if not re.fullmatch(portable, line)] == []


def test_the_readme_gives_its_two_commands_for_command_prompt_too():
    commands = "".join(blocks(PAGES[0], "shell"))
    expected = commands.replace("python3", "py").replace(".venv/bin/", ".venv\\Scripts\\")
    assert blocks(PAGES[0], "bat") == [expected]


@pages_with("python")
def test_the_python_examples_run(page, tmp_path):
    script = "\n".join(blocks(page, "python"))
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=ENVIRONMENT, check=True)


@pages_with("40k", "army")
def test_the_datasheets_and_lists_read_cleanly(page):
    for example in blocks(page, "40k") + blocks(page, "army"):
        conversion = converter.convert(converter.read_bytes(example.encode()))
        assert [each for each in conversion.diagnostics if each.severity != "note"] == []


@pages_with("toml")
def test_the_rules_files_load(page, tmp_path):
    for example in blocks(page, "toml"):
        (tmp_path / "club.toml").write_text(example, encoding="utf-8")
        assert converter.load_rules(tmp_path / "club.toml").but(files=()) != converter.load_rules()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in text_of(PAGES[0])] == []


def test_ci_runs_the_readmes_test_command():
    command = blocks(PAGES[0], "shell")[1].strip()
    assert f"'{command}'" in text_of(ROOT / ".ci" / "run")


@pytest.mark.parametrize("command", COMMANDS)
def test_every_option_is_in_the_manual(command):
    manual = "\n".join(map(text_of, PAGES))
    options = set(
        re.findall(r"^  (?:-\w, )?(--[\w-]+)", run(command, "--help").stdout, re.MULTILINE)
    )
    assert sorted(each for each in options - {"--help", "--output"} if each not in manual) == []


def test_every_limit_is_in_the_manual():
    stated = [each for each in vars(limits).values() if isinstance(each, limits.Limit)]
    page = text_of(ROOT / "docs" / "limits.md")
    assert stated
    assert [each for each in stated if f" {each.most:,} {each.what}" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_source_files_that_it_names_exist(page):
    homes = (ROOT, ROOT / "converter")
    folders = [path.name for home in homes for path in home.iterdir()]
    named = re.findall(r"`([a-z_]+)(/[a-z_/.-]*)`", text_of(page))
    paths = [top + rest for top, rest in named if top in folders and "_data" not in rest]
    assert [path for path in paths if not any((home / path).exists() for home in homes)] == []


def test_every_key_and_column_that_is_written_is_in_the_manual():
    pages = (ROOT / "docs" / name for name in ("json.md", "odds.md", "balance.md"))
    manual = "\n".join(map(text_of, pages))
    keys = {re.split(r"[ .]", line)[-1] for line in written_keys()}
    assert sorted(key for key in keys if f"`{key}`" not in manual) == []


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_the_examples_in_the_help_run(command, cases, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "codexes").mkdir()
    if command != "new":
        for name in ("My Army.rosz", "mine.army", "codexes/mine.army"):
            shutil.copy(cases / "sample.army", name)
    text = run(*command.split(), "--help").stdout
    examples = [shlex.split(each) for each in re.findall(r"(?m)^ +sg40k ((?:\S+ ?)+)", text)]
    assert examples or command in ("serve", "site", "completion")
    for words in (each for each in examples if each != ["serve"]):
        quick = ["--games", "2", "--no-suggestion"] * (command == "balance")
        assert run(*words, *quick).exit_code == 0, words
