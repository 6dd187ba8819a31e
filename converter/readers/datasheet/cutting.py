"""Cuts a row into a name and one cell for each heading. A name is never cut at a number."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from converter.readers.cells import CellError, parse_cell, parse_range
from converter.readers.datasheet.headers import Column, Header, split_at_bars, split_words
from converter.readers.datasheet.lines import Fragment
from converter.readers.datasheet.quoting import is_quoted

Cut = tuple[Fragment, list[Fragment]]
"""The name, and the cells."""

_LONGEST_NAME = 24
_LONGEST_TYPE = 10
_LETTERS = re.compile(r"[^\W\d_]{2}")
_PLAIN_VALUE = re.compile(r"[-–—~\d+*/()\"”″'xXdD]+")
_SPAN = re.compile(r'\d{1,3}"? [-–] \d{2,3}"')
_SECOND_VALUE = re.compile(r"\(\d\S*|/\S*|\(?inv(?:ul(?:n(?:erable)?)?)?\.?\)?", re.IGNORECASE)


@lru_cache(maxsize=4096)
def is_value(text: str) -> bool:
    """Whether a word looks like a cell, not like a part of a name."""
    if _PLAIN_VALUE.fullmatch(text) or (text[:1].isdigit() and text[1:2] == "+"):
        return True
    if len(text) > 12 or is_quoted(text) or text.startswith(("(", "[")):
        return False
    for parse in (parse_cell, parse_range):
        try:
            parse(text)
        except CellError:
            continue
        return True
    return not _LETTERS.search(text) and any(each.isdigit() for each in text)


def longest_run(line: Fragment) -> list[Fragment]:
    """The most values that stand side by side in the line."""
    runs: list[list[Fragment]] = [[]]
    for word in _words(line):
        if is_value(word.text):
            runs[-1].append(word)
        elif runs[-1] and word.text != "|":
            runs.append([])
    return max(runs, key=len)


def ruled_cut(line: Fragment, header: Header) -> Cut | None:
    """The cut of a row that has bars or tabs between its cells. It may have too few or too many."""
    width = len(header.columns)
    cells = split_at_bars(line)
    if cells is None and "\t" in line.text:
        for pattern in (r"(?:^|(?<=\t))[^\t]*", r"[^\t]+"):
            parts = [line.part(*each.span()) for each in re.finditer(pattern, line.text)]
            if len(parts) == width + 1:
                cells = parts
    if not cells:
        return None
    if len(cells) == width and not header.label and is_value(cells[0].text):
        return line.part(0, 0), cells
    name, *cells = cells
    while len(cells) > width and not cells[-1].text:
        cells.pop()
    if all(each.wordy or each.key for each in header.columns[len(cells) :]):
        cells += [line.part(len(line.text))] * (width - len(cells))
    return name, cells


def spaced_cuts(line: Fragment, header: Header) -> list[Cut]:
    """The ways to cut a row that has only spaces between its cells, the likeliest first."""
    words = _words(line)
    cuts = []
    for size in range(0 if header.kind == "model" else 1, min(len(words), _LONGEST_NAME)):
        name = words[0].through(words[size - 1]) if size else line.part(0, 0)
        cuts += [(name, cells) for cells in _fill(header.columns, words[size:], line)]
    return sorted(cuts, key=lambda cut: _strays(header.columns, cut[1]))


def _fill(
    columns: Sequence[Column], words: list[Fragment], line: Fragment
) -> Iterator[list[Fragment]]:
    if not columns:
        if not words:
            yield []
        return
    for size in _sizes(columns, words):
        cell = words[0].through(words[size - 1]) if size else line.part(len(line.text))
        for rest in _fill(columns[1:], words[size:], line):
            yield [cell, *rest]


def _sizes(columns: Sequence[Column], words: list[Fragment]) -> Sequence[int]:
    """How many words the first column might take."""
    if not columns[0].wordy:
        return [1] if words and (is_value(words[0].text) or not columns[0].known) else []
    if len(columns) == 1 or not words:
        return [len(words)]
    if columns[1].wordy:
        # In `Infantry 5 Wardens` the composition starts at its number.
        counted = [at for at, word in enumerate(words) if at and word.text[0].isdigit()]
        return [counted[0] if counted and columns[1].key else len(words)]
    # One wordy column between plain ones is usual; with more, the ways to cut would multiply.
    later = any(each.wordy for each in columns[1:-1])
    sizes = range(1, min(len(words), _LONGEST_TYPE) + 1)
    starts = [size for size in sizes if size < len(words) and is_value(words[size].text)]
    return starts[:1] if later else sizes


def _strays(columns: Sequence[Column], cells: list[Fragment]) -> int:
    """How many cells of words start with a value, as they do when a cut is one word early."""
    return sum(
        column.wordy
        and not column.key
        and cell.text not in ("", "-", "–", "—")
        and _PLAIN_VALUE.fullmatch(cell.text.split()[0]) is not None
        for column, cell in zip(columns, cells, strict=True)
    )


def _words(line: Fragment) -> list[Fragment]:
    """The words of a row, with `4+ (6++)`, `2+ / 5++` and `12" - 48"` each made one."""
    words: list[Fragment] = []
    for word in split_words(line):
        before = words[-1].text if words else ""
        if before[:1].isdigit() and (_SECOND_VALUE.fullmatch(word.text) or before.endswith("/")):
            word = words.pop().through(word)
        elif len(words) > 2 and _SPAN.fullmatch(words[-2].through(word).text):
            word = words[-2].through(word)
            del words[-2:]
        words.append(word)
    return words
