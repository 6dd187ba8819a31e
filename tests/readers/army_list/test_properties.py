"""Random lists, printed in each style, read back the same. A spoilt one says that it is."""

from random import Random
from typing import NamedTuple

import pytest

from converter.api.upgrading import as_meant_in_first_release
from converter.writers.unit_lines import UnitLine, print_unit_line
from tests.readers.army_list.lists import read_list, units_of
from tests.readers.datasheet.pages import carried, codes, problems

GEAR = ("Flamer", "Meltagun", "Mortar", "Power weapon", "Power klaw", "Lascannon")


class Wanted(NamedTuple):
    name: str
    size: int
    gear: tuple[tuple[str, str], ...]
    """Each is a weapon, and the leader who has it, if one does."""

    def choices(self, joint="with"):
        return [f"{who} {joint} {name}" if who else name for name, who in self.gear]


def random_army(random):
    kinds = [
        ("Warden Squad", range(10, 21),
         [("Flamer", ""), ("Mortar", ""), ("Power weapon", "Sergeant")]),
        ("Brute Mob", range(10, 31), [("Power klaw", "Boss")]),
        ("Wagon", [1], [("Lascannon", "")]),
    ]  # fmt: skip
    return [
        Wanted(name, random.choice(sizes), tuple(random.sample(gear, random.randint(0, len(gear)))))
        for name, sizes, gear in random.choices(kinds, k=random.randint(2, 5))
    ]


def after(opening, parts, joint=", "):
    return opening + joint.join(parts) if parts else ""


def counted(unit):
    return f"{unit.size} {unit.name.replace(' Squad', 's').replace(' Mob', 's')}"


STYLES = {
    "manual": lambda u: print_unit_line(UnitLine(u.name, size=u.size, choices=tuple(u.choices()))),
    "dashes": lambda u: f"{u.name} x{u.size}{after(' - ', u.choices(), ' - ')} - 240",
    "with": lambda u: f"Troops - {counted(u)}{after(' w/ ', u.choices('w/'))} 240",
    "brackets": lambda u: f"T\t{u.name} ({u.size}){after(' (', u.choices())}{')' * bool(u.gear)}",
    "man": lambda u: f"1. {u.size}-man {u.name}{after(', ', u.choices())} [240]",
    "bullets": lambda u: f"{u.name} x{u.size} (240 pts)" + after("\n- ", u.choices(), " (5)\n- "),
    "next line": lambda u: f"\n{counted(u)} 240pts" + after("\n", u.choices()),
}


def printed(army, style):
    return "\n".join(["Codex: wardens", *map(STYLES[style], army)]).split("\n")


def cards(reading):
    return [
        (unit.name, unit.figures, {name for name in GEAR if carried(unit, name) == 1})
        for unit in reading.forces[0].units
    ]


def expected(army):
    return [(each.name, each.size, {name for name, _ in each.gear}) for each in army]


@pytest.mark.parametrize("style", STYLES)
def test_a_printed_list_reads_back_the_same(style):
    random = Random(style)
    for army in (random_army(random) for _ in range(12)):
        lines = printed(army, style)
        reading = read_list("\n".join(lines))
        assert (cards(reading), codes(reading)) == (expected(army), []), lines


@pytest.mark.parametrize("style", STYLES)
def test_a_garbled_word_is_reported_and_spoils_no_other_card(style):
    random = Random(style)
    for army in (random_army(random) for _ in range(15)):
        lines = printed(army, style)
        at = random.choice([at for at, line in enumerate(lines) if at and line])
        word = random.choice([each for each in lines[at].split() if len(each.strip("(),")) > 4])
        lines[at] = lines[at].replace(word, f"{word[:2]}qzq{word[2:]}", 1)
        reading = read_list("\n".join(lines))
        said = [e for e in problems(reading) if e.severity != "note" and e.span.line == at + 1]
        changed = [each for each in cards(reading) if each not in expected(army)]
        assert said or cards(reading) == expected(army), lines
        assert len(changed) <= 1, lines


def test_the_wargear_of_a_dropped_line_joins_no_other_unit_in_silence():
    random = Random(0)
    for army in (random_army(random) for _ in range(20)):
        lines = printed(army, "next line")
        del lines[random.choice([at for at, line in enumerate(lines) if "240" in line])]
        reading = read_list("\n".join(lines))
        assert codes(reading) or all(each in expected(army) for each in cards(reading)), lines


@pytest.mark.parametrize("name", ["Brutes", "Brute Mob", "Warden Squad", "Wagon"])
@pytest.mark.parametrize("copies", [2, 3, 5, 10, 12])
def test_copies_that_we_print_or_upgrade_stay_copies(name, copies):
    upgraded = as_meant_in_first_release(f"  {copies}x {name}  # mine")
    assert upgraded.endswith(f"{name}  # mine")
    for line in (print_unit_line(UnitLine(name, copies)), upgraded):
        units = units_of(line)
        assert (len(units), codes(units[0])) == (copies, [])
