"""Each file in `posted/` holds lists for one codex, in the styles of the forums.

A list starts at `=== its name`. What follows `=>` is no part of it, but the cards that the line
and those below it must give, worked out from the text: `2x Boyz 20: Nob, 2 Big shoota; Trukk 1`.
"""

import re
from collections import Counter
from pathlib import Path

import pytest

from converter.api.reading import read_as_list
from converter.common.bundled import CODEXES
from converter.readers.army_list import looks_like_army_list
from converter.resolve.lists.codexes import Codex
from converter.syntax.source import Source
from converter.syntax.text import split_lines
from tests.datasheets.bundled import reading
from tests.readers.army_list.test_cases import CONTEXT
from tests.readers.datasheet.pages import codes

LISTS = {
    f"{path.stem}: {name}": lines
    for path in sorted(Path(__file__).with_name("posted").iterdir())
    for text in f"\n{path.read_text(encoding='utf-8')}".split("\n=== ")[1:]
    for name, *lines in [text.splitlines()]
}


def read(text):
    return read_as_list(Source("list.txt", text.encode()), CONTEXT)


def answers_in(lines):
    for answer in (
        each for line in lines for each in line.partition(" => ")[2].split("; ") if each
    ):
        copies, name, figures, parts = re.fullmatch(
            r"(?:(\d+)x )?([^:]+) (\d+)(?:: (.+))?", answer
        ).groups("")
        counts = (re.fullmatch(r"(?:(\d+) )?(.+)", each) for each in parts.split(", ") if each)
        yield from [(name, int(figures), {e[2]: int(e[1] or 1) for e in counts})] * int(copies or 1)


def contents(unit):
    found = Counter(rides=bool(unit.rides_in))
    for group in unit.groups:
        found[group.profile.name] += group.count
        found.update({each.name: each.count * group.count for each in group.wargear})
    return found


@pytest.mark.parametrize("name", LISTS)
def test_a_list_as_a_forum_has_it(name):
    text = "\n".join(line.partition(" =>")[0] for line in LISTS[name])
    assert looks_like_army_list(split_lines(text))
    result, answers = read(text), list(answers_in(LISTS[name]))
    units = result.forces[0].units
    assert [each.figures for each in units] == [figures for _, figures, _ in answers]
    for unit, (part_of_name, _, wanted) in zip(units, answers, strict=True):
        assert part_of_name in unit.name
        assert {each: contents(unit)[each] for each in wanted} == wanted, unit.name
    assert {"unknown-unit", "unknown-weapon", "syntax"}.isdisjoint(codes(result))


@pytest.mark.parametrize("codex", sorted(each.stem for each in CODEXES.iterdir()))
def test_each_nickname_gives_its_unit_and_a_character_owns_up_to_it(codex):
    for key, nickname in Codex.of(reading(codex).forces[0]).nicknames.items():
        if nickname.unit:
            result = read(f"Codex: {codex}\n{key}")
            assert len(result.forces[0].units) == 1, key
            assert set(codes(result)) - {"assumed-wargear"} == (
                {"stand-in"} if nickname.is_character else set()
            ), key


def test_nothing_joins_a_unit_past_a_line_that_names_none():
    result = read("Codex: SM\nTactical Squad x10\n  Flamer\n  Land Crawler\n  Lascannon")
    (squad,) = result.forces[0].units
    assert (contents(squad)["Flamer"], contents(squad)["Lascannon"]) == (1, 0)
    assert codes(result) == ["unknown-unit"] * 2


def test_a_remark_among_the_choices_is_no_weapon():
    result = read("Orks 500pts\n20 Boyz - Nob - these are for holding the middle - 130")
    assert (set(contents(result.forces[0].units[0])), codes(result)) == (
        {"rides", "Boy", "Nob", "Slugga", "Choppa"},
        ["unused-line"],
    )
