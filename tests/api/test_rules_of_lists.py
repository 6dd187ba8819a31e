"""A list plays by the rules that it states, and `--rules` is laid over them."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import converter
from converter.cli import sg40k

BOYZ = "Codex: Orks\nBoyz x10\n"
HOUSE = "House rules:\n[troops]\nmove = 7\nmotivation = 'high'\nEnd of house rules\n"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {
        "plain.army": f"Army: Mob\n{BOYZ}",
        "stated.army": f"Army: Mob\nRules: faithful, harsh-morale\n{BOYZ}",
        "house.army": f"Army: Mob\n{BOYZ}{HOUSE}",
        "fast.toml": "[troops]\nmove = 9\n",
    }.items():
        Path(name).write_text(text, encoding="utf-8")


def run(command):
    result = CliRunner().invoke(sg40k, command)
    assert result.exit_code == 0, result.output
    return result


def converted(text):
    return converter.convert(converter.read_bytes(text.encode(), "mine.army"))


@pytest.mark.parametrize(
    "command",
    [
        "convert {}",
        "convert {} -f csv",
        "explain {}",
        "odds {} --unit Boyz --target Boyz --range 6",
        "roll {} --unit Boyz --target Boyz --range 6 --seed 1",
        "balance {} ork-warband --games 4 --no-suggestion -f json",
        "fidelity {}",
    ],
)
def test_each_command_takes_the_line_as_it_takes_the_option(command):
    stated = run(command.format("stated.army")).stdout
    assert stated == run(command.format("plain.army --rules faithful --rules harsh-morale")).stdout
    assert stated != run(command.format("plain.army")).stdout


def test_the_option_is_laid_over_the_lists_rules():
    document = json.loads(run("convert house.army --rules fast.toml -f json").stdout)
    (unit,) = document["forces"][0]["units"]
    assert (unit["move"], unit["motivation"]) == (9, "high")
    assert document["rules"] == ["House rules", "fast.toml"]


def test_a_written_list_holds_the_rules_that_it_was_converted_by():
    run("convert house.army --rules fast.toml --rules bail-out -o new.army")
    Path("fast.toml").unlink()
    again = converter.convert(converter.read("new.army"))
    assert (again.forces[0].units[0].move, again.forces[0].units[0].motivation) == (9, "high")
    assert again.rules.names[-1] == "bail-out"


def test_lists_that_are_converted_together_each_keep_their_own_rules():
    def forces(*names):
        text = converter.render(converter.convert(converter.read(*names)), "json")
        return json.loads(text)["forces"]

    names = ("stated.army", "plain.army", "house.army")
    assert forces(*names) == [force for name in names for force in forces(name)]
    html = converter.render(converter.convert(converter.read(*names)), "html").decode()
    assert "With these rule sets: faithful, harsh-morale" in html
    assert "The rulebook, as amended" in html


def test_a_side_that_takes_the_others_rules_is_told():
    said = run("odds stated.army ork-warband --target Lootas --range 10").stderr
    assert "plays by the other side's rules too: faithful, harsh-morale" in said


@pytest.mark.parametrize(
    ("text", "code", "line", "hint"),
    [
        (f"Rules: faithfull\n{BOYZ}", "unknown-rules", 1, "did you mean faithful?"),
        (f"Rules: fast.toml\n{BOYZ}", "unknown-rules", 1, "House rules:"),
        (BOYZ + HOUSE.replace("motivation", "motivatoin"), "unknown-setting", 6, "motivation?"),
        (BOYZ + HOUSE.replace("= 7", "7"), "bad-rules", 5, "key = value"),
    ],
)
def test_faulty_rules_are_an_error_at_their_line_and_are_left_out(text, code, line, hint):
    conversion = converted(text)
    (fault,) = [each for each in conversion.diagnostics if each.severity == "error"]
    assert (fault.code, fault.span.file, fault.span.line) == (code, "mine.army", line)
    assert hint in fault.hint
    assert conversion.forces[0].units[0].move == 6
