import re

import pytest

import converter
from converter.rules.ruleset import RuleSet
from tests.cli.running import run
from tests.datasheets.bundled import CODEXES, problems

NO_ROLES = """Codex: Oddments
Bad Mob
       WS BS S T W I A Ld Sv
Thug    3  3 3 3 1 3 1  7 5+
Composition: 5 Thugs
Wargear: zorgon ray

Unit: "Rats, with 2 Tails"
       WS BS S T W I A Ld Sv
Rat     3  3 3 3 1 3 1  7 5+
Composition: 5 Rats
Wargear: lasgun
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def started(*words):
    result = run("new", *words)
    assert result.exit_code == 0, result.output
    return result.stdout


def uncommented(text, pattern):
    text, count = re.subn(rf"(?m)^# (?={pattern})", "", text)
    assert count >= 5
    return text


@pytest.mark.parametrize("codex", CODEXES)
def test_a_bundled_codexs_starter_converts_as_it_stands(codex):
    result = converter.convert(converter.read_bytes(started(codex).encode()))
    assert problems(result) == []
    roles = [unit.role for unit in result.forces[0].units]
    assert roles == ["HQ", "Troops", "Troops", "Elites", "Fast Attack", "Heavy Support"]


def test_the_settings_that_a_starter_list_offers_work():
    text = uncommented(started("orks"), r"[A-Z]\w+: \w+$")
    result = converter.convert(converter.read_bytes(text.encode()))
    assert problems(result) == []
    assert {unit.fatigue for unit in result.forces[0].units} == {"tired"}


def test_a_list_finds_the_players_own_codex_from_another_folder():
    started("-o", "my units, v2.40k")
    started("my units, v2.40k", "-o", "lists/mine.army")
    assert problems(converter.convert(converter.read("my units, v2.40k"))) == []
    result = converter.convert(converter.read("lists/mine.army"))
    assert problems(result) == []
    names = [unit.name for unit in result.forces[0].units]
    assert names == ["Militia Captain", "Militia Squad", "Militia Squad", "Armoured Truck"]


def test_a_codex_without_roles_gives_its_sound_units(tmp_path):
    (tmp_path / "odd.40k").write_text(NO_ROLES, encoding="utf-8")
    started("odd.40k", "-o", "odd.army")
    result = converter.convert(converter.read("odd.army"))
    assert problems(result) == []
    assert [unit.name for unit in result.forces[0].units] == ["Rats, with 2 Tails"]


def test_a_catalogue_gives_a_list_that_converts(corpus):
    started(corpus / "catalogues" / "5th" / "Eldar.cat", "-o", "mine.army")
    result = converter.convert(converter.read("mine.army"))
    assert [each for each in result.diagnostics if each.severity == "error"] == []
    assert len(result.forces[0].units) >= 5


def test_a_bundled_army_is_copied():
    assert "Army: Gutrippa's Warband" in started("ork-warband")


def test_the_rules_starter_shows_the_true_defaults(tmp_path):
    text = uncommented(started("rules"), r"\w+ = ")
    (tmp_path / "club.toml").write_text(text, encoding="utf-8")
    assert converter.load_rules("club.toml").but(files=()).model_dump() == RuleSet().model_dump()


def test_the_overrides_starter_changes_nothing_until_its_lines_are_used(tmp_path):
    def squad():
        result = converter.convert(converter.read("marine-strike-force", overrides=["mine.txt"]))
        assert problems(result) == []
        return next(unit for unit in result.forces[0].units if unit.callsign == "Anvil")

    started("overrides", "-o", "mine.txt")
    assert squad().quality == "elite"
    text = uncommented(started("overrides"), r"[A-Z][\w ()]+: ")
    (tmp_path / "mine.txt").write_text(text, encoding="utf-8")
    assert (squad().quality, squad().move) == ("veteran", 8)


def test_an_existing_file_is_never_replaced(tmp_path):
    (tmp_path / "mine.army").write_text("hours of work", encoding="utf-8")
    result = run("new", "orks", "-o", "mine.army")
    assert result.exit_code == 1
    assert "exists already" in result.stderr
    assert (tmp_path / "mine.army").read_text(encoding="utf-8") == "hours of work"


def test_an_unknown_or_empty_codex_writes_nothing(tmp_path):
    assert "did you mean necrons?" in run("new", "nekrons", "-o", "mine.army").stderr
    (tmp_path / "empty.40k").touch()
    assert run("new", "empty.40k", "-o", "mine.army").exit_code == 1
    assert not (tmp_path / "mine.army").exists()


def test_a_folder_is_not_taken_for_a_files_name(tmp_path):
    assert run("new", "orks", "-o", "lists/").exit_code == 2
    assert list(tmp_path.iterdir()) == []
