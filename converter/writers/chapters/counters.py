"""A sheet of counters to cut out."""

import math
from itertools import groupby
from typing import NamedTuple

from converter.stargrunt import Force
from converter.writers.content.card import CONFIDENCE
from converter.writers.content.tables import safe

COUNTERS_ACROSS = 10
COUNTERS_ON_A_PAGE = 130
# A unit's own counter, its confidence, and its share of the rest.
_FOR_EACH_UNIT = 6
# The mark, the caption and the share of the sheet of each counter that any unit may use.
_SUPPLY = (
    *(
        (mark, level, share)
        for mark, level, share in zip(
            ("CO", "ST", "SH", "BR", "RO"), CONFIDENCE, (4, 3, 2, 1, 1), strict=True
        )
    ),
    ("IP", "In position", 2),
    ("W", "Wounded", 2),
    ("S", "Suppressed", 5),
)


class Counter(NamedTuple):
    kind: str
    """A CSS class."""
    mark: str
    caption: str
    die: str = ""


class Stretch(NamedTuple):
    """Counters that are alike, side by side."""

    counter: Counter
    length: int


def counters_of(force: Force) -> list[Counter]:
    """One for each unit's quality and leadership; then enough others to fill whole pages."""
    counters = [
        Counter(
            "unit",
            safe(unit.id)[:4] or str(number),
            f"{unit.quality.title()} {unit.leadership}",
            str(unit.quality.die),
        )
        for number, unit in enumerate(force.units, 1)
    ]
    pages = math.ceil(len(counters) * _FOR_EACH_UNIT / COUNTERS_ON_A_PAGE)
    spaces = pages * COUNTERS_ON_A_PAGE - len(counters)
    shares = sum(share for _, _, share in _SUPPLY)
    for mark, caption, share in _SUPPLY:
        count = round(spaces * share / shares)
        counters += [Counter(caption.lower().replace(" ", "-"), mark, caption)] * count
        spaces, shares = spaces - count, shares - share
    return counters


def lines_of(counters: list[Counter]) -> list[list[Stretch]]:
    starts = range(0, len(counters), COUNTERS_ACROSS)
    return [_stretches(counters[start : start + COUNTERS_ACROSS]) for start in starts]


def _stretches(line: list[Counter]) -> list[Stretch]:
    stretches = []
    for counter, alike in groupby(line):
        length = len(list(alike))
        stretches += [Stretch(counter, 1)] * length if counter.die else [Stretch(counter, length)]
    return stretches
