import json
from pathlib import Path

import pytest

from converter.analysis.actions.names import Action
from tests.cli.running import process, run

SAMPLE = Path(__file__).parents[1] / "cases" / "sample.40k"
BARE = "--dice d8,d6,d8 --range-die d10 --impact d10 --armour d6 --figures 8"
REGULAR = "--quality regular --leadership 2"
TEST_UNIT = """\
Codex: {codex}

Squad
          WS BS S T W I A Ld Sv
Trooper    {skill}  {skill} 3 3 1 3 1  7 5+
Unit Composition: 3 Troopers
Wargear: Lasgun
"""
REQUESTS = {
    Action.FIRE: "SAMPLE -u Tactical -t Dreadnought",
    Action.CLOSE_COMBAT: "SAMPLE -u Dreadnought -t Tactical --range 5 --cover soft",
    Action.CONFIDENCE: "SAMPLE -u Tactical --casualties 6",
    Action.COMMUNICATE: "SAMPLE -u Tactical -t Rhino",
    Action.TRANSFER: "SAMPLE -u Tactical -t Rhino --range 3",
    Action.RALLY: "SAMPLE -u Tactical -t Rhino",
    Action.NEW_LEADER: "--leadership 2",
    Action.TREATMENT: "SAMPLE -u Tactical --medic",
    Action.BAIL_OUT: "SAMPLE -u Rhino",
    Action.AIRCRAFT: f"{REGULAR} --rules aerospace-confidence",
    Action.REPAIR: "SAMPLE -u Rhino",
    Action.DROP: "SAMPLE -u Tactical --ground bad",
    Action.SPOT: "--quality regular --range 20",
    Action.ACCIDENT: "SAMPLE -t Tactical --deliberate --rules industrial-accidents",
    Action.BURNING: "--rules industrial-accidents",
}


def words(line):
    return [SAMPLE if word == "SAMPLE" else word for word in line.split()]


def answer(line, *more, command="odds"):
    result = run(command, *words(line), *more, "--format", "json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_bare_dice_give_the_promised_numbers():
    found = answer(BARE)
    expected = {
        "no_effect": 629 / 1280,
        "minor": 763 / 3840,
        "major": 119 / 384,
        "mean_hits": 8449 / 19200,
        "mean_casualties": 0.278862469,
        "mean_kills": 0.146498350,
    }
    assert {key: found[key] for key in expected} == pytest.approx(expected)
    assert found["exact"]["mean_hits"] == "8449/19200"
    assert answer(f"{BARE} --rules fire-summary")["exact"]["mean_hits"] == "8449/15360"


@pytest.mark.parametrize("dice", ["D8, d6, 8", "d8+1d6+d8", "d8 d6 d8,"])
def test_dice_as_people_write_them(dice):
    assert answer(BARE, "--dice", dice) == answer(BARE)


def test_bare_dice_at_a_vehicle():
    found = answer("--dice d8,d6 --range-die d6 --impact d10 --armour-class 2")["exact"]
    assert (found["disabled"], found["destroyed"]) == ("3469/34560", "649/8640")


def test_text_has_bars_and_only_ascii_where_it_must():
    assert "  no effect   49.1%  ███████████████████▋" in run("odds", *words(BARE)).stdout
    plain = process("odds", *words(BARE), PYTHONIOENCODING="cp1252").stdout.decode("ascii")
    assert "  no effect   49.1%  " + "#" * 20 in plain


def test_a_unit_rolls_the_dice_of_its_card():
    """Elite, 8 boltguns and a plasma gun, in the second band, at power armour in hard cover."""
    found = answer('SAMPLE -u Tactical -t Tactical --range 24" --cover hard --rapid-fire')
    bare = answer("--dice 2d12,d8 --range-die d10 --impact d6 --armour d12 --figures 10")
    assert found["exact"] == bare["exact"]
    assert [(each["far"], each["range_die"]) for each in found["by_range"]] == [
        (12, "d8"),
        (24, "d10"),
        (36, "d12"),
    ]


def test_a_weapon_can_be_chosen():
    found = answer("SAMPLE -u Tactical -t Dreadnought --range 20 --weapon lascannons")
    bare = answer("--dice d12,d10 --range-die d4 --impact d12 --armour-class 2")
    assert found["exact"]["destroyed"] == bare["exact"]["destroyed"]


def test_units_of_one_name_come_from_their_own_files(tmp_path):
    files = [tmp_path / "good.40k", tmp_path / "poor.40k"]
    for file, skill in zip(files, (4, 2), strict=True):
        file.write_text(TEST_UNIT.format(codex=file.stem, skill=skill), encoding="utf-8")
    for order, die in ((files, "d12"), (files[::-1], "d4")):
        assert answer("", *order)["by_range"][0]["dice"] == [die, "d6"]
        assert answer("-u Squad -t Squad", *order) == answer("", *order)


def test_with_no_input_a_name_is_a_line_of_an_army_list():
    found = answer("--range 20", "-u", "Tactical Squad x10: lascannon", "-t", "Trukk")
    assert found["by_range"][0]["weapon"] == "Lascannon"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (f"-a confidence {REGULAR} --threat 2", {"holds": "1/2", "loses_two_levels": "1/4"}),
        (f"-a confidence {REGULAR} --casualties 3 --figures 5", {"holds": "3/8"}),
        (f"-a confidence {REGULAR} --motivation high --event first-suppression", {"holds": "1"}),
        (
            f"-a confidence {REGULAR} --figures 8 --earlier-losses 3 --casualties 1"
            " --rules harsh-morale",
            {"holds": "3/8"},
        ),
        (f"-a reaction {REGULAR} --threat 3", {"passes": "3/8"}),
        (f"-a go-in-position {REGULAR}", {"passes": "1/2"}),
        (f"-a panic {REGULAR} --event fired-on", {"panics": "0"}),
        (f"-a panic {REGULAR} --event terror", {"panics": "1/4"}),
        ("-a rally --quality regular --leadership 1 --target-leadership 2", {"passes": "15/32"}),
        (
            f"-a transfer {REGULAR} --target-leadership 1 --out-of-sight --rules line-of-command",
            {"passes": "5/8"},
        ),
        (
            "-a close-combat SAMPLE -u Tactical -t Tactical --range 8 --confidence shaken",
            # Its lascannon holds it to a d4 move.
            {
                "charges": "7/12",
                "defender_stands": "3/4",
                "reaches_at_once": "1/4",
                "reaches": "13/16",
            },
        ),
        ("-a accident --success minor --rules industrial-accidents", {"fire": "3/10"}),
    ],
)
def test_tests(line, expected):
    exact = answer(line)["exact"]
    assert {key: exact[key] for key in expected} == expected


@pytest.mark.parametrize("action", Action)
def test_every_action_gives_whole_distributions_and_a_repeatable_roll(action):
    line = f"-a {action} {REQUESTS.get(action, REGULAR)}"
    distributions = answer(line)["distributions"]
    totals = [sum(rows.values()) for key, rows in distributions.items() if key != "charge"]
    assert totals == pytest.approx([1] * max(1, len(totals)))
    assert "%" in run("odds", *words(line)).stdout
    rolled = answer(f"{line} --seed 4", command="roll")
    assert rolled["steps"]
    assert rolled == answer(f"{line} --seed 4", command="roll")


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        (BARE.replace("d8,d6", "d7,d6"), 2, "d7 is not a Stargrunt die"),
        (BARE.replace("d8,d6", "99d6"), 1, "limit of 60 dice"),
        (BARE.replace("--impact d10", "--impact d12x2"), 1, "not on infantry"),
        (f"{BARE} --cover soft", 2, "--cover has no bearing on bare dice"),
        ("--dice d8,d6", 2, "bare dice need"),
        ("", 2, "fire needs a unit and a target"),
        ("SAMPLE", 2, "there are Tactical Squad, Rhino, Dreadnought"),
        ("SAMPLE -u Tactcal -t Rhino", 1, "no unit is called Tactcal"),
        ("SAMPLE -u o -t Rhino", 1, "could be several units"),
        ("SAMPLE -u Tactical -t Tactical --range 61", 1, 'reaches 60"'),
        ("SAMPLE -u Tactical -t Tactical --range nan", 2, "not a distance"),
        ("SAMPLE -u Tactical -t Rhino --weapon lascanon", 1, "did you mean Lascannon?"),
        ("SAMPLE -u Tactical -t Rhino --near-hazard", 1, "add --rules industrial-accidents"),
        ("SAMPLE -u Tactical -t Rhino --in-position", 2, "hull down is --cover soft"),
        ("SAMPLE -u Rhino -t Tactical --facing rear", 2, "has no facing"),
        ("SAMPLE -u Rhino -t Tactical --dice d8", 2, "no bearing on fire between units"),
        ("SAMPLE -a close-combat -u Rhino -t Tactical", 1, "Rhino cannot charge"),
        ("SAMPLE -a close-combat -u Tactical -t Rhino --range 17", 1, 'reach is 16"'),
        ("SAMPLE -a close-combat -u Tactical -t Rhino --confidence broken", 1, "while broken"),
        ("SAMPLE -a confidence -u Tactical --casualties 10", 1, "leaves no one"),
        ("SAMPLE -a psychic -u Tactical", 1, "no psychic power"),
        ("SAMPLE -a aircraft -u Rhino", 1, "not an aircraft"),
        (f"-a confidence {REGULAR}", 2, "what happened or the threat"),
        ("nowhere.40k -u A -t B", 1, "no such file"),
        ("-u Nobody -t Boyz", 1, "Nobody"),
    ],
)
def test_an_impossible_request_gets_a_plain_answer(line, status, said):
    result = run("odds", *words(line))
    assert (result.exit_code, result.stdout) == (status, "")
    assert said in result.stderr
