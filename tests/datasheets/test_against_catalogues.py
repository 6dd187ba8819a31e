"""The bundled codexes against the community's 2008-edition catalogues.

The catalogues are read here with plain XML, so that no fault of our own readers can hide a slip.
"""

import re
import tomllib
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import pytest

from converter.common.names import name_key
from tests.datasheets.bundled import CODEXES, units

LISTED = tomllib.loads(Path(__file__).with_name("differences.toml").read_text(encoding="utf-8"))
CELLS = (
    "ws", "bs", "strength", "toughness", "wounds", "front", "side", "rear", "initiative",
    "attacks", "leadership",
)  # fmt: skip
CHILDREN = (
    "selectionEntries", "sharedSelectionEntries", "selectionEntryGroups", "entryLinks", "profiles",
    "infoLinks",
)  # fmt: skip

pytestmark = pytest.mark.parametrize("codex", CODEXES)


@cache
def catalogue(corpus, codex):
    """Each entry that is no named character, with every stat line that it can reach."""
    folder, listed = corpus / "catalogues" / "5th", LISTED[codex]
    roots = [
        ElementTree.parse(p).getroot() for p in (folder / listed["file"], *folder.glob("*.gst"))
    ]
    by_id = {each.get("id"): each for root in roots for each in root.findall(".//*[@id]")}

    def below(element):
        for child in (each for tag in CHILDREN for each in element.findall(f"{{*}}{tag}/*")):
            target = by_id.get(child.get("targetId"), child)
            if not any(name in target.get("name") for name in listed.get("characters", ())):
                yield child, target

    def stat_lines(*elements):
        for child, target in (pair for each in dict.fromkeys(elements) for pair in below(each)):
            cells = target.findall("{*}characteristics/*")
            if any(cell.get("name") == "BS" for cell in cells):
                texts = [c.text or "" for c in cells if c.get("name") != "Structure Points"]
                yield target.get("name"), numbers(texts)
            yield from stat_lines(child, target)

    return {target.get("name"): set(stat_lines(link, target)) for link, target in below(roots[0])}


def numbers(cells):
    """`4(5)` is 5, and a dash 0. Of a save, the armour save alone: the other is often omitted."""
    values = []
    for cell in cells:
        bracketed, plain = re.fullmatch(r"\d+\((\d+)\)", cell), re.match(r"D?\d+", cell)
        is_invulnerable = re.fullmatch(r"\d\+(\+| Invulnerable)", cell)
        values.append(
            bracketed[1] if bracketed else plain[0] if plain and not is_invulnerable else "0"
        )
    return " ".join(values)


def our_lines(codex):
    lines = set()
    for profile in (each for unit in units(codex) for each in unit.profiles):
        cells = [cell.text for key in CELLS if (cell := getattr(profile, key))]
        lines.add((profile.name, numbers(cells + ([profile.save.text] if profile.save else []))))
    return lines


def their_lines(corpus, codex):
    return {line for lines in catalogue(corpus, codex).values() for line in lines}


def unmatched(lines, others, codex):
    """The names of the lines that have no twin among the others."""
    renamed = {name_key(old): name_key(new) for old, new in LISTED[codex]["renamed"].items()}

    def key(name):
        return renamed.get(name_key(name), name_key(name))

    twins = {(key(name), values) for name, values in others}
    return {name for name, values in lines if (key(name), values) not in twins}


def test_each_of_our_stat_lines_is_the_catalogues_or_is_listed(corpus, codex):
    differing = unmatched(our_lines(codex), their_lines(corpus, codex), codex)
    assert differing == set(LISTED[codex].get("ours", {}))


def test_each_of_the_catalogues_stat_lines_is_ours_or_is_listed(corpus, codex):
    differing = unmatched(their_lines(corpus, codex), our_lines(codex), codex)
    assert differing == set(LISTED[codex].get("theirs", {}))


def test_no_unit_of_the_catalogue_is_missing(corpus, codex):
    # An entry for one model of a squad, such as a Commissar, is a row of ours.
    ours = {name_key(each.name) for unit in units(codex) for each in (unit, *unit.profiles)}
    ours |= {name_key(alias) for unit in units(codex) for alias in unit.aliases}
    renamed = LISTED[codex]["renamed"]
    entries = [name for name, lines in catalogue(corpus, codex).items() if lines]
    assert len(entries) >= 15
    assert [
        name for name in entries if not {name_key(name), name_key(renamed.get(name, name))} & ours
    ] == []
