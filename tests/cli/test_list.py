import re

import pytest

from tests.cli.running import run
from tests.datasheets.bundled import CODEXES, units


def listed(*words, **options):
    result = run("list", *words, **options)
    assert result.exit_code == 0, result.output
    return [" ".join(line.split()) for line in result.stdout.splitlines()]


def test_alone_it_shows_what_is_in_the_box():
    lines = listed()
    for codex in CODEXES:
        assert any(re.fullmatch(rf"{codex} \w.+, {len(units(codex))} units", x) for x in lines)
    assert "ork-warband Gutrippa's Warband (Orks)" in lines
    assert any(line.startswith("harsh-morale All three") for line in lines)


def test_a_codex_is_shown_by_role_with_size_points_and_weapons():
    lines = listed("space-marines")
    squad = lines.index("Tactical Squad 5-10 90 Boltgun, Bolt pistol")
    assert lines.index("HQ") < lines.index("Troops") < squad < lines.index("Heavy Support")
    assert "Land Raider 1 250 2x Twin-linked lascannon, Twin-linked heavy bolter" in lines


def test_a_unit_is_shown_with_its_stats_and_options_and_needs_no_quotes():
    lines = listed("imperial", "guard", "infantry", "squads")
    assert lines[0] == "Infantry Squad"
    assert "Sergeant 3 3 3 3 1 3 2 8 5+" in lines
    assert "9x Guardsman Lasgun, Close combat weapon, Frag grenades" in lines
    assert any(x.startswith("1x Guardsman may swap Lasgun for: Flamer (5 pts),") for x in lines)
    assert any(x.startswith("2x Guardsman may form Heavy Weapons Team with: Mortar") for x in lines)


def test_a_search_covers_every_codex_and_says_what_it_found():
    lines = listed("lascannon")
    assert {"Space Marines", "Imperial Guard", "Chaos Space Marines"} <= set(lines)
    assert "Tactical Squad 5-10 90 may take Lascannon" in lines
    assert "Orks" not in lines


def test_a_search_can_keep_to_one_codex():
    lines = listed("tyranids", "synapse")
    assert "Tyranid Warrior Brood 3-9 90 rule Synapse" in lines
    assert not any("Termagant" in line for line in lines)


@pytest.mark.parametrize(
    ("words", "meant"),
    [(["tyrannids"], "tyranids"), (["orks", "meganobbz"], "Meganobz"), (["lascanon"], "Lascannon")],
)
def test_a_misspelt_name_gets_a_suggestion(words, meant):
    result = run("list", *words)
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"did you mean {meant}?" in result.stderr


def test_the_players_own_file(cases):
    assert "Rhino 1 35 Storm bolter" in listed(cases / "sample.40k")
    assert "Transport 10 figures" in listed(cases / "sample.40k", "rhino")


def test_a_missing_file_is_an_error_and_not_a_search(tmp_path):
    result = run("list", tmp_path / "boyz.40k")
    assert result.exit_code == 1
    assert "no such file" in result.stderr


def test_names_cannot_drive_the_terminal():
    sheet = 'Unit: "A\\u001b[2JB"\n  BS Front Side Rear\nCart 3 10 10 10\nWargear: flamer\n'
    (line,) = (each for each in listed("-", input=sheet) if "Flamer" in each)
    assert line == "A [2JB 1 - Flamer"


def test_a_folder_of_the_same_name_does_not_get_in_the_way(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "grots").mkdir()
    assert listed("grots")[0] == "Gretchin"
