import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from converter.analysis.balance.battlefield import Battlefield
from converter.common.workers import cores
from converter.rules.loading import bundled_mission
from tests.cli.running import COMMAND, ENVIRONMENT, run

SAMPLE = Path(__file__).parents[1] / "cases" / "sample.army"


def test_json_holds_the_whole_result_and_a_seed_repeats_it():
    words = ("balance", SAMPLE, SAMPLE, "--games", 12, "--format", "json", "--no-suggestion")
    text = run(*words, "--seed", 5).stdout
    found = json.loads(text)
    first, second = found["sides"]
    assert (first["name"], first["figures"], first["vehicles"]) == ("Cadian Patrol (A)", 31, 1)
    assert first["wins"] + second["wins"] + found["draws"] == found["games"] == 12
    assert found["win_rate"] == (first["wins"] + found["draws"] / 2) / 12
    assert found["interval"][0] < found["win_rate"] < found["interval"][1]
    assert text == run(*words, "--seed", 5).stdout != run(*words, "--seed", 6).stdout


def test_a_game_is_as_long_as_the_mission_to_which_the_values_are_fitted():
    words = ("balance", SAMPLE, SAMPLE, "--games", 1, "--format", "json", "--no-suggestion")
    played = json.loads(run(*words).stdout)["battlefield"]["turns"]
    assert played == Battlefield().turns == bundled_mission("meeting").turns


def test_text_gives_a_verdict_advice_and_what_is_left_out(tmp_path):
    lists = {"Picket": "Infantry Squad", "Patrol": "2x Infantry Squad"}
    for name, line in lists.items():
        text = f"Army: {name}\nCodex: Imperial Guard\n{line}\n"
        (tmp_path / name).write_text(text, encoding="utf-8")
    forces = [tmp_path / name for name in lists]
    result = run("balance", *forces, "--games", 20, "--cover", "open", "--range", 24)
    text = " ".join(result.stdout.split())
    assert result.exit_code == 0
    for part in ("Patrol is much the stronger", "95% interval", "To even it, Patrol leaves out"):
        assert part in text
    assert 'start 24" apart, on a bare table' in text
    assert "It leaves out: - hidden units" in text


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        (("nowhere.army", SAMPLE), 1, "no such file"),
        ((SAMPLE, SAMPLE, "--games", 10**9), 1, "limit of 100,000 games"),
        ((SAMPLE, SAMPLE, "--games", 0), 2, "--games"),
    ],
)
def test_plain_refusals(words, status, said):
    result = run("balance", *words)
    assert (result.exit_code, result.stdout) == (status, "")
    assert said in result.stderr


@pytest.mark.skipif(sys.platform != "linux" or cores() < 2, reason="needs /proc and two cores")
@pytest.mark.parametrize("victim", ["parent", "worker"])
def test_ctrl_c_or_a_crashed_worker_leaves_no_process(victim):
    words = [*COMMAND, "balance", str(SAMPLE), str(SAMPLE), "--games", "20000"]
    with subprocess.Popen(words, env=ENVIRONMENT, stderr=subprocess.PIPE, text=True) as parent:
        children = Path(f"/proc/{parent.pid}/task/{parent.pid}/children")
        while len(workers := children.read_text(encoding="utf-8").split()) < cores():
            assert parent.poll() is None
            time.sleep(0.02)
        time.sleep(0.2)
        if victim == "parent":
            parent.send_signal(signal.SIGINT)
        else:
            os.kill(int(workers[0]), signal.SIGKILL)
        _, said = parent.communicate(timeout=60)
    assert parent.returncode == (130 if victim == "parent" else 1)
    assert "Traceback" not in said
    assert not any(Path(f"/proc/{each}").exists() for each in workers)
