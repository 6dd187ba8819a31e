import json
from pathlib import Path

import pytest

from converter.api import games
from tests.cli.running import run
from tests.pages import parse

LISTS = {
    "big.army": "Army: Company <b>\nCodex: Imperial Guard\n4x Infantry Squad\n",
    "small.army": "Army: Picket\nCodex: Imperial Guard\n2x Infantry Squad\n",
}
WELL = """name = "The well"
turns = 6
objectives = [{ name = "the well", at = [36, 24] }]
[attacker]
name = "Raiders"
edge = "south"
zone = [0, 0, 72, 12]
[defender]
name = "Villagers"
edge = "north"
zone = [0, 36, 72, 48]
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in LISTS.items():
        Path(name).write_text(text, encoding="utf-8")


@pytest.fixture
def hasty(monkeypatch):
    """The search is short, for tests of what comes after it."""
    monkeypatch.setattr(games, "CHECK_GAMES", 50)


def test_twice_the_troops_are_evened_and_the_lists_that_are_written_are_that_game():
    found = json.loads(run("game", *LISTS, "--format", "json").stdout)
    big, small = ([unit["figures"] for unit in force["units"]] for force in found["forces"])
    assert (found["scenario"]["name"], found["even"]) == ("Meeting engagement", True)
    assert 0.4 <= found["win_rate"] <= 0.6
    assert (small, 18 <= sum(big) <= 30) == ([10, 10], True)
    assert any("Company <b> leaves out" in each for each in found["changes"])

    assert run("game", *LISTS, "--format", "army", "-o", "evened/").exit_code == 0
    lists = sorted(Path("evened").iterdir())
    again = json.loads(run("convert", *lists, "--format", "json").stdout)
    assert [f["value"] for f in again["forces"]] == [f["value"] for f in found["forces"]]
    words = ("--games", 100, "--no-suggestion", "--format", "json")
    assert 0.3 < json.loads(run("balance", *lists, *words).stdout)["win_rate"] < 0.7
    assert {name: Path(name).read_text(encoding="utf-8") for name in LISTS} == LISTS


def test_the_pack_has_the_mission_both_briefings_distinct_ids_and_one_sheet(hasty):
    result = run("game", "small.army", "big.army", "--scenario", "raid", "-o", "game.html")
    assert "Picket (Base guard;" in result.stderr
    page = parse(Path("game.html").read_text(encoding="utf-8"))
    titles = page.xpath("//h1/text()")
    assert titles[:3] == ["Raid", "Briefing: Picket", "Briefing: Company <b>"]
    assert "Counters" in titles
    assert len(page.xpath("//*[starts-with(@id, 'reference')]")) == 1
    assert "Company <b>" in page.xpath("//*[@class='picture']")[0].text_content()
    text = page.xpath("//body")[0].text_content()
    assert all(each in text for each in ("A1 Infantry", "B1 Infantry", "Reserve, turn 3"))


def test_a_pair_that_cannot_be_evened_gets_a_plain_answer_and_no_file():
    Path("tank.army").write_text("Codex: Space Marines\nLand Raider\n", encoding="utf-8")
    Path("grots.army").write_text("Codex: Orks\nTrukk\n", encoding="utf-8")
    result = run("game", "tank.army", "grots.army", "-o", "game.html")
    assert (result.exit_code, Path("game.html").exists()) == (1, False)
    assert "These forces cannot be evened" in result.stderr


def test_a_clubs_mission_is_found_by_name(hasty, tmp_path, monkeypatch):
    monkeypatch.setenv("SG40K_HOME", str(tmp_path))
    Path("missions").mkdir()
    Path("missions/well.toml").write_text(WELL.replace('"south"', '"South"'), encoding="utf-8")
    said = run("game", "small.army", "small.army", "--scenario", "well").stdout
    assert "Picket (B) (Villagers;" in said
    assert "when turn 6 ends" in said


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("turns = 6", "truns = 6", "well.toml:2:1: error: truns: missions have no such key"),
        ('"south"', '"up"', "well.toml:6:1: error: attacker.edge"),
        ("[36, 24]", "[36, 94]", "an objective is off the table"),
        ("turns = 6", 'rules = ["hard"]', "no rule set or file is called hard"),
        ('"Villagers"', '""', "defender.name: it is empty"),
        ("turns = 6", "turns", "this is not TOML"),
    ],
)
def test_a_fault_in_a_mission_is_named(old, new, said):
    Path("well.toml").write_text(WELL.replace(old, new), encoding="utf-8")
    result = run("game", *LISTS, "--scenario", "well.toml")
    assert (result.exit_code, said in result.stderr) == (1, True), result.stderr


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        (("--scenario", "ambsh"), 1, "ambush"),
        (("--format", "army"), 2, "add -o evened/"),
        (("-o", "game.doc"), 2, "names no format"),
        (("-o", "big.army", "--format", "json"), 1, "input"),
    ],
)
def test_plain_refusals(words, status, said):
    result = run("game", *LISTS, *words)
    assert (result.exit_code, said in result.stderr) == (status, True), result.stderr
