"""The bundled units get their own procedures from `odds` and `roll`, with no special option."""

import json
import shlex

import pytest

from tests.cli.running import run

GUARD = '-t "Infantry Squad"'


def answer(line, command="odds"):
    result = run(command, *shlex.split(line), "--format", "json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            f"-a close-combat -u Boyz {GUARD} --range 9",
            {"reaches_at_once": "1/3", "reaches": "5/6"},
        ),
        (f"-a close-combat -u Boyz {GUARD} --range 10", {"reaches": "5/6"}),
        (f"-a close-combat -u Boyz {GUARD} --target-confidence broken", {"defender_stands": "0"}),
        (
            f"-a close-combat -u Boyz {GUARD} --range 14 --target-suppression 1"
            " --rules morale-notes",
            {"stopped_by_fire": "0"},
        ),
        (f"-u Basilisk {GUARD} --range 40 --cover hard", {"on_target": "3/4"}),
        ("-u Basilisk -t Rhino --range 40 --cover soft", {"on_target": "3/4", "minor": "7/8"}),
        (
            f"-u Basilisk {GUARD} --range 40 --out-of-sight",
            {"not_fired": "1/2", "on_target": "1/4"},
        ),
        (f"-u Ratling {GUARD} --range 60", {"no_effect": "0"}),
        (
            '-a confidence -u "Lord Commissar" --threat 2 --quality regular --leadership 2',
            {"suppression_marker": "1/4", "panic_marker": "1/4"},
        ),
        (
            "-a aircraft -u Valkyrie --confidence broken --rules aerospace-confidence",
            {"aborts": "1"},
        ),
        ("-a spot --quality regular --range 20 --cover soft", {"nothing": "181/384"}),
        ('-a drop -u "Terminator Squad"', {"on_target": "3/4", "mean_wounded": "1/2"}),
        ("-a burning --rules industrial-accidents", {"burns_on": "4/5", "spreads": "3/20"}),
    ],
)
def test_odds(line, expected):
    exact = answer(line)["exact"]
    assert {key: exact[key] for key in expected} == expected


def test_a_barrage_weapon_fires_directly_nearby_or_when_told():
    rows = answer(f"-u Basilisk {GUARD} --range 40 -w 'earthshaker cannon'")["by_range"]
    assert [(row["far"], row["range_die"]) for row in rows] == [(12, "d4"), (24, "d6"), (72, None)]
    assert "on_target" not in answer(f"-u Basilisk {GUARD} --range 40 --direct")


def test_a_drop_pod_lands_where_it_is_aimed():
    assert "strays" not in answer('-a drop -u "Drop Pod"')


def test_aerospace_confidence_applies_to_a_bundled_flyer():
    usual = answer("-u Hydra -t Valkyrie")
    lenient = answer("-u Hydra -t Valkyrie --rules aerospace-confidence")
    assert usual["loiters"] == 0 < lenient["loiters"]
    assert usual["aborts"] > lenient["aborts"]
    assert not any("not anti-air" in line for line in usual["setup"])


def test_hull_down_lowers_the_impact_on_a_vehicle_in_cover():
    line = "-u Vendetta -t Rhino --facing rear -w 'twin-linked lascannon' --cover hard"
    assert "A hit: impact d12 against rear armour d12" in answer(line)["setup"]
    assert (
        "A hit: impact d8 against rear armour d12" in answer(f"{line} --rules hull-down")["setup"]
    )


def test_an_accident_reaches_a_vehicle_and_cover_helps_figures():
    line = "-a accident --rules industrial-accidents"
    assert answer(f"{line} -t Rhino")["disabled"] > 0
    sheltered = answer(f"{line} {GUARD} --cover hard")
    assert sheltered["mean_casualties"] < answer(f"{line} {GUARD}")["mean_casualties"]


@pytest.mark.parametrize(
    "line",
    [
        f"-u 'Heavy Weapons Squad' {GUARD} --range 40 --out-of-sight --specialist",
        "-u Basilisk -t Carnifex --range 30",
        f"-u Ratling {GUARD}",
        "-u Hydra -t Valkyrie --flight hovering --evading",
        f"-a close-combat -u Carnifex {GUARD} --range 12",
        "-a accident -t Trukk --rules industrial-accidents",
    ],
)
def test_each_procedure_can_be_rolled(line):
    assert len({str(answer(f"{line} --seed {seed}", "roll")["steps"]) for seed in range(6)}) > 1


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("-u 'Infantry Squad' -t Valkyrie", 1, "while it flies"),
        ("-u Hydra -t 'Doom Scythe' --flight hovering", 1, "neither hover nor land"),
        ("-u Hydra -t Valkyrie --cover soft", 2, "has no cover"),
        ("-u Hydra -t Rhino --flight grounded", 2, "is not one"),
        ("-u Hydra -t Rhino --evading", 2, "for an aircraft in flight"),
        ("-a close-combat -u Boyz -t Valkyrie", 1, "cannot be charged"),
        (f"-u Hydra {GUARD} --out-of-sight", 1, "takes a barrage weapon"),
        (f"-u Basilisk {GUARD} --range 20 --out-of-sight", 1, 'needs more than 24"'),
        (f"-u Basilisk {GUARD} --specialist", 2, "add --out-of-sight"),
        ("-a drop -u Chimera", 1, "cannot land as drop troops"),
        ("-a rally --quality elite --leadership 1 -t 'Lord Commissar'", 1, "lone figure"),
    ],
)
def test_what_the_rules_forbid_gets_a_plain_answer(line, status, said):
    result = run("odds", *shlex.split(line))
    assert (result.exit_code, result.stdout) == (status, "")
    assert said in result.stderr
