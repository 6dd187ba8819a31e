"""Shares pages out into chunks, to be printed side by side.

The chunks never depend on the number of cores, so that every machine makes the same bytes.
"""

import math
from collections.abc import Sequence
from itertools import accumulate, groupby

from converter.writers.typesetting.pages import Page

# Work is counted in runs of text. The most is about 24 cards, which take some 60 MB to lay out.
_MOST_WORK = 3800
_LEAST_WORK = 400
_WORK_AROUND_A_CARD = 35
_WORK_IN_A_STRETCH_OF_COUNTERS = 3
_LETTERS_IN_A_RUN = 60


def chunks_of(pages: Sequence[Page], *, keep_order: bool) -> list[list[Page]]:
    """One chunk or an even number, each about as much work as the others."""
    work = [_work(page) for page in pages]
    total = sum(work)
    count = 2 * math.ceil(total / _MOST_WORK / 2) if total > _LEAST_WORK else 1
    if count == 2 and not keep_order:
        return _dealt(pages, work)
    middles = (done - each / 2 for done, each in zip(accumulate(work), work, strict=True))
    places = (int(middle * count / total) for middle in middles)
    runs = groupby(zip(places, pages, strict=True), key=lambda pair: pair[0])
    return [[page for _, page in run] for _, run in runs]


def _dealt(pages: Sequence[Page], work: Sequence[int]) -> list[list[Page]]:
    """A few unlike pages seldom cut evenly, so each, heaviest first, joins the lighter hand."""
    hands: tuple[list[int], list[int]] = ([], [])
    for index in sorted(range(len(pages)), key=lambda index: -work[index]):
        min(hands, key=lambda hand: sum(work[each] for each in hand)).append(index)
    return [[pages[index] for index in sorted(hand)] for hand in hands if hand]


def _work(page: Page) -> int:
    columns = [each.piece.body for each in page.cards]
    columns += [column for each in page.panels for column in each.piece.columns]
    rows = (row for column in columns for table in column.tables for row in table.rows)
    runs = [run for row in rows for cell in row.cells for run in cell]
    text = len(runs) + sum(len(run.text) for run in runs) // _LETTERS_IN_A_RUN
    counters = _WORK_IN_A_STRETCH_OF_COUNTERS * sum(map(len, page.lines_of_counters))
    return 1 + text + counters + _WORK_AROUND_A_CARD * len(page.cards)
