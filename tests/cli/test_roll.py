import json
import re

from tests.cli.running import run

BARE = ["--dice", "d8,d6,d8", "--range-die", "d4", "--impact", "d10", "--armour", "d6"]


def test_the_story_adds_up():
    majors = 0
    for seed in range(12):
        story = run("roll", *BARE, "--seed", seed).stdout
        rolls = re.search(r"d8 rolls (\d), d6 rolls (\d), d8 rolls (\d); .* d4 rolls (\d)", story)
        *mine, to_beat = map(int, rolls.groups())
        major = sum(roll > to_beat for roll in mine) >= 2
        assert ("major success" in story) == major
        if major:
            majors += 1
            assert f"The dice total {sum(mine)}." in story
            assert story.count("A hit on") == sum(mine) // 4 + ("one more hit" in story)
    assert 0 < majors < 12


def test_an_unseeded_roll_says_how_to_repeat_it():
    story = run("roll", *BARE).stdout
    assert run("roll", *BARE, "--seed", story.split()[-1]).stdout == story


def test_fire_between_units_goes_on_to_morale_and_accidents():
    units = ["-u", "Tactical Squad x10", "-t", "Gretchin", "--near-hazard"]
    result = run("roll", *units, "--rules", "industrial-accidents", "--seed", 1, "-f", "json")
    steps = "\n".join(json.loads(result.stdout)["steps"])
    assert re.search(r"(?s)suppression marker.*confidence test.*panic test.*an accident", steps)
