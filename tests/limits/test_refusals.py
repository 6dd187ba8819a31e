"""A file that cannot be used gets one plain message from the real command, within the caps."""

import random
import re
import sys
from pathlib import Path

import pytest

import converter
from converter.common import limits
from tests.cli.running import run
from tests.limits import inputs
from tests.limits.pressures import PRESSURES
from tests.limits.running import capped

needs_caps = pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on address space")
# These take seconds each, and are left to the survey.
SLOW = ("units in a datasheet", "units in a roster", "units in an archive")
HUGE = 49_000_000
ROSTER = inputs.roster().encode()
OTHER_GAME = re.sub(rb'(?<=characteristic name=")\w+', b"Bravery", ROSTER)
LAUGHS = '<!DOCTYPE roster [<!ENTITY a "ha"><!ENTITY b "&a;&a;"><!ENTITY c SYSTEM "b.army">]>'
SELF_LINK = '<entryLink id="a" name="Ring" targetId="a" type="selectionEntry"/>'

COSTLY = {
    "carriage returns": (lambda: b"a" + b"\r" * 2_900_000 + b"a", limits.TEXT_LINES),
    "lines in Windows text": (lambda: b"\xe9\n" * (HUGE // 2), limits.TEXT_SIZE),
    "attributes": (lambda: inputs.roster(padding='<a b="" c=""/>' * 3_000_000), limits.MARKUP),
    "JSON objects": (lambda: inputs.json_roster(f"[{'{},' * (HUGE // 3)}1]"), limits.MARKUP),
    "JSON fields": (
        lambda: inputs.json_roster(str({f"a{n}": 1 for n in range(300_000)}).replace("'", '"')),
        limits.FIELDS,
    ),
    "HTML tags": (lambda: '<html><p class="battlescribe">' + "<p>" * (HUGE // 3), limits.MARKUP),
    "an archive of link bombs": (
        lambda: inputs.archive({f"{n}.cat": inputs.linked(30, 10) for n in range(100)}),
        limits.LINK_EXPANSION,
    ),
}
UNUSABLE = {
    "empty": (b"", "empty-file"),
    "blank": (b"\xef\xbb\xbf \r\n", "empty-file"),
    "empty archive": (inputs.archive({}), "unknown-format"),
    "cut XML": (ROSTER[:300], "bad-xml"),
    "cut JSON": (inputs.json_roster("1")[:30], "bad-json"),
    "cut archive": (inputs.archive({"a.ros": ROSTER})[:200], "bad-archive"),
    "cut workbook": (inputs.workbook(1)[:-200], "bad-workbook"),
    "binary": (random.Random(1).randbytes(5000), "not-text"),
    "big binary": (random.Random(1).randbytes(4_000_000), "not-text"),
    "PDF": (b"%PDF-1.7\n", "not-text"),
    "other game": (OTHER_GAME, "other-game"),
    "DOCTYPE": (LAUGHS + inputs.roster(padding="&b;&c;"), "doctype"),
    "DOCTYPE in UTF-16": ((LAUGHS + inputs.roster()).encode("utf-16"), "doctype"),
    "list of itself": ("Codex: input\nWardens\n", "circular"),
    "lists of each other": ("Codex: b.army\nWardens x5\n", "circular"),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    Path("input").unlink(missing_ok=True)


def save(data):
    Path("input").write_bytes(data.encode() if isinstance(data, str) else data)


def assert_refused(data, limit):
    save(data)
    ending = capped("convert", "input", "-o", "cards.json")
    (problem,) = re.findall(".*error:.*", ending.errors)
    assert ending.status == 1
    assert problem.startswith("input")
    assert problem.endswith(f"past the limit of {limit.most:,} {limit.what} [limit]")


@needs_caps
@pytest.mark.parametrize("name", [name for name in PRESSURES if name not in SLOW])
def test_far_past_a_limit(name):
    pressure = PRESSURES[name]
    assert_refused(pressure.data(pressure.far), pressure.limit)


@needs_caps
@pytest.mark.parametrize("name", COSTLY)
def test_files_that_cost_far_more_than_their_size(name):
    build, limit = COSTLY[name]
    assert_refused(build(), limit)


@needs_caps
def test_a_file_that_never_ends():
    assert "/dev/zero: error: past the limit of 50,000,000" in capped("check", "/dev/zero").errors


@needs_caps
@pytest.mark.parametrize("command", ["odds", "roll"])
def test_too_many_dice(command):
    for dice, status in ((limits.DICE.most, 0), (10_000, 1)):
        shot = ("--range-die", "d4", "--impact", "d12", "--armour", "d4")
        ending = capped(command, "--dice", ",".join(["d12"] * dice), *shot)
        assert ending.status == status
    assert "past the limit of 60 dice in a roll" in ending.errors


@pytest.mark.parametrize("name", [name for name in PRESSURES if PRESSURES[name].limit.most <= 500])
def test_at_a_limit_there_are_cards(name):
    pressure = PRESSURES[name]
    conversion = converter.convert(converter.read_bytes(pressure.data(pressure.limit.most)))
    assert conversion.forces[0].units
    assert "limit" not in [each.code for each in conversion.diagnostics]


@pytest.mark.parametrize("name", UNUSABLE)
def test_an_unusable_file_gets_one_message(name):
    data, code = UNUSABLE[name]
    save(data)
    Path("b.army").write_text("Codex: input\nWardens x6\n", encoding="utf-8")
    result = run("convert", "input", "-o", "cards.json")
    assert result.exit_code == 1
    assert re.findall(r"(?:error|warning): .*\[(.*)\]", result.stderr) == [code]
    assert "input" in result.stderr
    assert not Path("cards.json").exists()


@pytest.mark.parametrize(
    "catalogue",
    [
        inputs.linked(3, 2, ring=True),
        inputs.catalogue(inside=f"<entryLinks>{SELF_LINK}</entryLinks>"),
    ],
    ids=["entries", "links"],
)
def test_a_cycle_of_links_is_named_once(catalogue):
    reading = converter.read_bytes(catalogue.encode())
    assert [each.code for each in reading.diagnostics] == ["link-cycle"]
    assert len(reading.forces[0].units) == 1
