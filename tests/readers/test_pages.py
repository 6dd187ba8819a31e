"""Each file in `tests/cases/pages/` holds pages as people have them, each above its answer.

A page starts at `=== its name`, which may end as a file's does. In its answer, a line `-->` gives a
unit's groups, and `--> !` the codes of the warnings. `@` stands for the page of that name.
"""

import re
from pathlib import Path

import pytest

from tests.readers.pasted.pasting import problems, read, units_of


def pages(folder=Path(__file__).parents[1] / "cases" / "pages"):
    for path in sorted(folder.iterdir()):
        parts = re.split(r"(?m)^=== (.*)\n", path.read_text(encoding="utf-8"))
        named = dict(zip(parts[1::2], parts[2::2], strict=True))
        common = named.pop("@", "")
        for name, text in named.items():
            page, *answer = text.replace("@\n", common).split("--> ")
            yield pytest.param(name, page, answer, id=f"{path.stem}: {name}")


def group_in_words(group):
    profile = group.profile
    build = f"AV{profile.front.text}" if profile.front else f"T{profile.toughness.text}"
    kit = (each.name + f" x{each.count}" * (each.count > 1) for each in group.wargear)
    save = f" {profile.save.text}" if profile.save else ""
    return f"{group.count} {profile.name} {build}{save}: {', '.join(kit)}"


def in_words(reading):
    units = [
        " | ".join([each.name, *map(group_in_words, each.groups)]) for each in units_of(reading)
    ]
    codes = sorted({code for code, _ in problems(reading)})
    return units + [f"! {' '.join(codes)}"] * bool(codes)


def in_any_order(lines):
    return [sorted(part.strip() for part in line.lower().split("|")) for line in lines]


@pytest.mark.parametrize(("name", "page", "answer"), list(pages()))
def test_a_page_gives_its_answer(name, page, answer):
    reading = read(page, name if "." in name[-4:] else "pasted.txt")
    assert in_any_order(in_words(reading)) == in_any_order(answer)
