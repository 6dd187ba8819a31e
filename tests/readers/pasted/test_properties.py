"""Random squads are printed in every layout, and read back whole or with one line spoilt."""

import random
import re
from dataclasses import dataclass

import pytest

from tests.readers.pasted.pasting import HEADINGS, models, problems, read, units_of

HEADS = HEADINGS.split()
NUMBERS = {4: "four", 7: "seven", 9: "nine", 12: "a dozen", 19: "nineteen"}


@dataclass
class Squad:
    trooper: str
    leader: str
    count: int
    points: int
    rows: dict[str, list[str]]
    gun: str
    blade: str
    """The leader has this in place of the gun."""

    @property
    def name(self):
        return f"{self.trooper} Squad"

    @property
    def card(self):
        troops, leader = (" ".join(each) for each in self.rows.values())
        return [(self.count, troops, [self.gun]), (1, leader, [self.blade])]

    @property
    def keys(self):
        return {
            "Composition": f"{self.count} {self.trooper}s, 1 {self.leader}",
            "Wargear": self.gun,
            self.leader: f"{self.blade} instead of {self.gun}",
        }

    @property
    def grid(self):
        return [["", *HEADS], *([name, *values] for name, values in self.rows.items())]


def random_squads(seed):
    chance = random.Random(seed)

    def values():
        rolls = [str(chance.randint(1, 5)) for _ in range(7)]
        return [*rolls, str(chance.randint(5, 10)), chance.choice(["3+", "4+", "6+", "2+/5++"])]

    return [
        Squad(
            trooper,
            leader := chance.choice(["Sergeant", "Champion", "Exarch"]),
            chance.choice(list(NUMBERS)),
            chance.randint(30, 300),
            {trooper: values(), leader: values()},
            chance.choice(["Boltgun", "Lasgun", "Shoota", "Storm bolter"]),
            chance.choice(["Power fist", "Chainsword", "Plasma pistol"]),
        )
        for trooper in chance.sample(["Ash Warden", "Stoker", "Dune Ranger", "Pit Dog"], 2)
    ]


def printed(title, row, key, above=(), below=()):
    """Make a layout from the forms of its title, its rows and its keys."""
    return lambda squad: [
        title.format(f"{squad.name} - {squad.points} points"),
        *above,
        *map(row, squad.grid),
        *below,
        *(key.format(*each) for each in squad.keys.items()),
    ]


def tagged(form):
    return lambda cells: form.format("tr", "".join(form.format("td", each) for each in cells))


def labelled(squad):
    rows = [
        f"{name}: {' '.join(map(''.join, zip(HEADS, values, strict=True)))}"
        for name, values in squad.rows.items()
    ]
    keys = (f"{key}: {value}" for key, value in squad.keys.items())
    return [f"{squad.name} ({squad.points} pts)", *rows, *keys]


def in_sentences(squad):
    return [
        f"{squad.name.upper()} ..... {squad.points} Points",
        *map(" ".join, squad.grid),
        f"The squad consists of {NUMBERS[squad.count]} {squad.trooper}s led by a {squad.leader}.",
        f"The {squad.leader} is armed with a {squad.blade.lower()}.",
        f"Every other model is armed with a {squad.gun.lower()}.",
    ]


def in_bullets(squad):
    return [
        f"{squad.name} {squad.points} Points",
        *map("\t".join, squad.grid),
        "Unit Composition:",
        f"• {squad.count} {squad.trooper}s",
        f"• 1 {squad.leader}",
        "Wargear:",
        f"• {squad.gun} (the {squad.leader} has a {squad.blade} instead)",
    ]


PLAIN = printed("**{}**", " ".join, "{}: {}")
LAYOUTS = {
    "plain": PLAIN,
    "e-mail": lambda squad: [f"> {line}" for line in PLAIN(squad)],
    "dots": printed("[b]{}[/b]", "....".join, "[u]{}:[/u] {}", ["[code]"], ["[/code]"]),
    "markdown": printed("## {}", lambda cells: f"| {' | '.join(cells)} |", "**{}:** {}"),
    "boxes": printed("{}", lambda cells: f"│ {' │ '.join(cells)} │", "{}: {}", ["┌────┐"]),
    "html": printed(
        "<h2>{}</h2>", tagged("<{0}>{1}</{0}>"), "<p><b>{}:</b> {}</p>", ["<table>"], ["</table>"]
    ),
    "forum table": printed(
        "[b]{}[/b]", tagged("[{0}]{1}[/{0}]"), "[b]{}:[/b] {}", ["[table]"], ["[/table]"]
    ),
    "wiki": printed(
        "== {} ==", lambda cells: f"|-\n| {' || '.join(cells)}", "'''{}:''' {}", ["{|"], ["|}"]
    ),
    "a cell to a line": printed("{}", lambda cells: "\n".join(filter(None, cells)), "{}: {}"),
    "labels": labelled,
    "sentences": in_sentences,
    "bullets": in_bullets,
}


def page_of(layout, squads):
    return "\n\n".join("\n".join(LAYOUTS[layout](each)) for each in squads)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_printed_squad_reads_back_the_same(layout):
    for seed in range(5):
        squads = random_squads(f"{layout} {seed}")
        reading = read(page_of(layout, squads))
        found = [(unit.name, unit.points, models(unit)) for unit in units_of(reading)]
        assert found == [(each.name, each.points, each.card) for each in squads]
        assert problems(reading) == []


def unarmed(card):
    return [(count, stats) for count, stats, _ in card]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_dropped_line_changes_no_card_in_silence(layout):
    """Without a line that only arms models the page is complete and valid, so nothing can know.

    Even then, no count and no stat line may change, and the other unit keeps its wargear.
    """
    squads = random_squads(layout)
    cards, lines = [each.card for each in squads], page_of(layout, squads).split("\n")
    weapons = [name.lower() for each in squads for name in (each.gun, each.blade)]
    for at, line in enumerate(lines):
        reading = read("\n".join(lines[:at] + lines[at + 1 :]))
        found = list(map(models, units_of(reading)))
        if problems(reading) or found == cards:
            continue
        assert any(each in line.lower() for each in weapons), line
        assert list(map(unarmed, found)) == list(map(unarmed, cards)), line
        assert found[0] == cards[0] or found[1] == cards[1], line


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_garbled_line_changes_no_card_in_silence(layout):
    squads, chance = random_squads(layout), random.Random(layout)
    page = page_of(layout, squads)
    words = list(re.finditer(r"\w+", page))
    for word in chance.sample(words, 40):
        garbled = page[: word.start()] + chance.choice(["qzx", "q7%"]) + page[word.end() :]
        reading = read(garbled)
        found = list(map(models, units_of(reading)))
        assert problems(reading) or found == [each.card for each in squads], garbled
