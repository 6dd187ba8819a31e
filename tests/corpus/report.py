"""How much of the corpus converts: `python -m tests.corpus.report [-v]`, with SG40K_CORPUS set.

Each file goes through the public API, and is held against what `source_counts` finds in it.
Whatever has no card or was not converted is listed by name; with -v, the divided entries too.
With the word `exports`, it stops after the builders' exports.
"""

import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path

import converter
from tests.corpus import exports
from tests.corpus.head_counts import HEAD_COUNTS, REFUSED
from tests.corpus.source_counts import catalogue_holdings, pasted_holdings

LEAST_CARDS, LEAST_WEAPONS = 0.98, 0.99


@dataclass
class Result:
    file: str
    cards: int
    with_card: list
    divided: list
    """Entries such as platoons and formations, whose units have cards in their place."""
    without_card: list
    unaccounted: list
    """Of those with no card, the ones that the output does not name either."""
    weapons: int
    lost_weapons: list

    @property
    def entries(self):
        return len(self.with_card) + len(self.divided) + len(self.without_card)

    @property
    def card_share(self):
        return 1 - len(self.without_card) / self.entries if self.entries else 1

    @property
    def weapon_share(self):
        return 1 - len(self.lost_weapons) / self.weapons if self.weapons else 1


def words(name):
    """Without plurals, counts and list marks, which a card does not repeat."""
    plain = re.sub(r"\((?:fw|primaris)\)|\[\w+\]|^psychic ?[-:]|['’]", "", name.lower())
    found = re.findall(r"[^\W\d_]+", re.sub(r"\b\d+x\b|\bx\d+\b|^(?:two|four|pair of) ", "", plain))
    return frozenset(each.rstrip("sz") for each in found)


def _letters(name):
    return re.sub(r"\W", "", name.lower())


def measure(file, holdings, conversion, by_stat_line=False):
    cards = [unit for force in conversion.forces for unit in force.units]
    units = [unit for force in conversion.reading.forces for unit in force.units]
    skipped = {words(e.name): e.reason for force in conversion.forces for e in force.skipped}
    named = {words(each.name) for each in cards}
    # A squad that is only vehicles and their crew gives cards under their own names.
    named |= {words(each.name) for each in units if each.groups}
    fielded = {words(group.profile.name) for unit in units for group in unit.groups}
    result = Result(file, len(cards), [], [], [], [], len(holdings.weapons), [])
    for name, lines in holdings.entries.items():
        is_fielded = any(words(line) & each for line in lines for each in fielded)
        if any(words(line) in fielded for line in lines) if by_stat_line else words(name) in named:
            result.with_card.append(name)
        elif is_fielded and "cards of their own" in skipped.get(words(name), ""):
            result.divided.append(name)
        else:
            result.without_card.append(name)
            result.unaccounted += [] if words(name) in skipped else [name]
    labels = {words(each.label) for force in conversion.forces for each in force.armoury}
    joined = {_letters(each.label) for force in conversion.forces for each in force.armoury}
    lost = (name for name in holdings.weapons if not any(words(name) <= each for each in labels))
    result.lost_weapons += sorted(name for name in lost if _letters(name) not in joined)
    return result


def catalogue_files(corpus):
    return sorted((corpus / "catalogues").glob("*/**/*.*"))


def pasted_files(corpus):
    return sorted((corpus / "datasheets").glob("*.md"))


def measure_file(corpus, path):
    parts = path.relative_to(corpus).parts
    conversion = converter.convert(converter.read(str(path)))
    converter.render(conversion, "json")
    if parts[0] == "datasheets":
        return measure(path.name, pasted_holdings(path), conversion, by_stat_line=True)
    holdings = catalogue_holdings(path, corpus.joinpath(*parts[:2]))
    return measure(f"{parts[1]}/{path.name}", holdings, conversion)


def wrong_rosters(corpus):
    """Those whose units have other head counts than the listed ones, or lose figures on cards."""
    wrong = []
    for path, counts in HEAD_COUNTS.items():
        conversion = converter.convert(converter.read(corpus / path))
        read = tuple(unit.figures for force in conversion.reading.forces for unit in force.units)
        printed = sum(card.figures for force in conversion.forces for card in force.units)
        wrong += [path] if (read, printed) != (counts, sum(counts)) else []
    for path, code in REFUSED.items():
        wrong += (
            [] if [e.code for e in converter.read(corpus / path).diagnostics] == [code] else [path]
        )
    return wrong


def unlisted_rosters(corpus):
    files = (*(corpus / "rosters").rglob("*.*"), *(corpus / "exports").rglob("*.*"))
    paths = {each.relative_to(corpus).as_posix() for each in files}
    return sorted(paths - HEAD_COUNTS.keys() - REFUSED.keys())


def _row(*cells):
    print("|", " | ".join(map(str, cells)), "|")


def _print_files(results):
    _row("File", "Entries", "With a card", "Divided", "No card", "Cards", "Weapons", "Converted")
    _row("---", *["--:"] * 7)
    rows = [
        (
            each.entries, len(each.with_card), len(each.divided), len(each.without_card),
            each.cards, each.weapons, each.weapons - len(each.lost_weapons),
        )
        for each in results
    ]  # fmt: skip
    for result, row in zip(results, rows, strict=True):
        _row(result.file, *row)
    _row("**All**", *map(sum, zip(*rows, strict=True)))


def _print_exports(results):
    _row("Export", "Data", "Units", "Figures", "Both right", "Weapons as listed", "Not in the data")
    _row("---", *["--:"] * 5, "---")
    for each in results:
        is_right = "yes" if each.counted == each.expected else "NO"
        agreeing = each.counted[0] - len(each.differences)
        _row(each.file, each.edition, *each.counted, is_right, agreeing, "; ".join(each.lacking))
    print()
    for each in (each for each in results if each.differences):
        print(f"- {each.file}: {'; '.join(dict.fromkeys(each.differences))}")


def main():
    if "SG40K_CORPUS" not in os.environ:
        sys.exit("set SG40K_CORPUS to a folder of community catalogues and rosters")
    corpus = Path(os.environ["SG40K_CORPUS"])
    exported = exports.results(corpus)
    _print_exports(exported)
    print()
    miscounted = any(each.counted != each.expected for each in exported)
    if "exports" in sys.argv:
        sys.exit(miscounted)
    results = [measure_file(corpus, e) for e in catalogue_files(corpus) + pasted_files(corpus)]
    _print_files(results)
    print()
    for each in results:
        listed = {"no card": each.without_card, "not converted": each.lost_weapons}
        listed |= {"divided": each.divided} if "-v" in sys.argv else {}
        for label, names in listed.items():
            if names:
                print(f"- {each.file}, {label}: {'; '.join(names)}")
    wrong, unlisted = wrong_rosters(corpus), unlisted_rosters(corpus)
    counts = [count for each in HEAD_COUNTS.values() for count in each]
    print(f"\n{len(HEAD_COUNTS)} rosters, {len(counts)} units, {sum(counts)} figures;", end=" ")
    print(f"{len(REFUSED)} files to refuse. Wrong: {', '.join(wrong) or 'none'}.", end=" ")
    print(f"With no head count to compare: {', '.join(unlisted) or 'none'}.")
    short = [e for e in results if e.card_share < LEAST_CARDS or e.weapon_share < LEAST_WEAPONS]
    sys.exit(1 if short or wrong or miscounted or any(each.unaccounted for each in results) else 0)


if __name__ == "__main__":
    main()
