"""Builders' exports are converted by the community's data, and held against their own text.

The exports lie in `exports/` beside the corpus, with their head counts in its `SOURCES.tsv`, and
the data's zips in `editions/`. The text's weapons are counted here with none of the product's code.
"""

import csv
import html
import re
import zipfile
from collections import Counter
from typing import NamedTuple

import converter

_TITLE = re.compile(r"^(?:Char\d+: )?(?:\d+x )?[^\s•+#&].*?[(\[]\d+ (?:pts|points)[)\]]", re.I)
_WEAPON = re.compile(r'<profile (?=[^>]*typeName="(?:Ranged|Melee) Weapons")[^>]*?\bname="([^"]*)"')
# Cards leave out bare hands and a vehicle's tracks.
_NO_WEAPON = re.compile(r"closecombatweapon|armoured")


class Result(NamedTuple):
    file: str
    edition: str
    counted: tuple[int, int]
    """These are its units, and the figures on its cards."""
    expected: tuple[int, int]
    lacking: list[str]
    """These names were flagged as not in the data."""
    differences: list[str]
    """Each tells how a unit's cards differ in their weapons from its text."""


def key(name):
    return re.sub(r"[\W_]|s\b", "", re.split(r" - | \(", name.lower())[0])


def weapon_names(edition):
    with zipfile.ZipFile(edition) as box:
        texts = (box.read(name).decode() for name in box.namelist())
        return {key(html.unescape(name)) for text in texts for name in _WEAPON.findall(text)}


def blocks_of(text, units):
    """Give the lines of each unit. Any titles too many stand above the units."""
    lines = [each for each in text.splitlines() if not each.startswith("Enhancement")]
    starts = [at for at, line in enumerate(lines) if _TITLE.match(line)][-units:]
    return [lines[a:b] for a, b in zip(starts, [*starts[1:], None], strict=True)]


def weapons_in(block, weapons):
    found = Counter()
    for at, line in enumerate(block):
        head, colon, listed = line.strip("\t •◦").partition(": " if at else "]: ")
        if at == 0 and not colon:
            listed = line.partition("): ")[2]
        text = listed if colon or at == 0 else head
        each = re.match(r"(\d+) with ", text) or (colon and at and re.match(r"(\d+)x ", head))
        text = re.sub(r"^\d+ with |[^,(]*\((.*?)\)", r",\1", text)
        holds_more = at + 1 < len(block) and _indent(block[at + 1]) > _indent(line) > 0
        # A choice of squad, such as `1 maul, 7 knives`, only repeats the models below it.
        is_heading = (holds_more and "•" in line) or re.match(r"\s+\d+ (?!with )", line)
        for part in [] if is_heading else text.split(","):
            count, name = re.match(r" ?(?:(\d+)x? )?(.*)", part).groups()
            names = [name] if key(name) in weapons else name.split(" and ")
            for weapon in filter(weapons.__contains__, map(key, names)):
                found[weapon] += int(count or 1) * (int(each[1]) if each else 1)
    return found


def _indent(line):
    return re.match(r"[\s•◦]*", line).end()


def weapons_on(cards):
    found = Counter()
    for card in cards:
        modes = {key(each.name): each.count for each in card.weapons}
        found.update(modes | {key(e.name): e.count for e in card.equipment if e.modes or e.unknown})
    return found


def measure(path, expected, editions, weapons):
    conversion = converter.convert(converter.read(path, search=editions))
    (force,), (source,) = conversion.forces, conversion.reading.forces
    blocks = blocks_of(path.read_text(encoding="utf-8"), expected[0])
    differences = []
    for at, (unit, block) in enumerate(zip(source.units, blocks, strict=False)):
        stated = weapons_in(block, weapons)
        printed = weapons_on(card for card in force.units if card.source == at)
        names = (each for each in {*stated, *printed} & weapons if not _NO_WEAPON.match(each))
        if odd := [f"{printed[e] - stated[e]:+} {e}" for e in names if printed[e] != stated[e]]:
            differences.append(f"{unit.name} ({', '.join(sorted(odd))})")
    flagged = (e for e in conversion.diagnostics if e.code in ("unknown-unit", "unknown-weapon"))
    places = {each.span.text[each.span.column - 1 :][: each.span.length] for each in flagged}
    counted = len(source.units), sum(card.figures for card in force.units)
    return Result(path.name, source.edition, counted, expected, sorted(places), differences)


def results(corpus):
    folder, editions = corpus.parent / "exports", sorted(corpus.parent.glob("editions/*.zip"))
    weapons = set().union(*map(weapon_names, editions))
    with (folder / "SOURCES.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    expected = {row["file"]: (int(row["units"]), int(row["figures"])) for row in rows}
    return [measure(folder / name, each, editions, weapons) for name, each in expected.items()]
