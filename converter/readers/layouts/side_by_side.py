"""Lists that a codex prints side by side, set one below the other."""

import re

from converter.readers.layouts.page import retold
from converter.readers.layouts.tokens import delimited
from converter.syntax.keys import exact_key
from converter.syntax.text import Line

_PHRASE = re.compile(r"(?:[•●▪■-] +)?\S++(?: \S++)*+")
_LONGEST_HEADING_LINE = 200


def one_list_at_a_time(lines: list[Line]) -> list[Line]:
    """From a line of two or more keys to the next empty line, each column is a list."""
    result: list[Line] = []
    at = 0
    while at < len(lines):
        top = lines[at]
        at += 1
        keys = _keys(top.text)
        if not keys:
            result.append(top)
            continue
        columns = [[retold(top, f"{key.strip('*:_ ')}:")] for _, key in keys]
        while at < len(lines) and _is_a_row(lines[at].text, top.text):
            for start, cell in _cells(lines[at].text):
                nearest = min(range(len(keys)), key=lambda each: abs(keys[each][0] - start))
                if cell.strip("-: "):
                    columns[nearest].append(retold(lines[at], cell))
            at += 1
        result += [line for column in columns for line in column]
    return result


def _keys(text: str) -> list[tuple[int, str]]:
    cells = _cells(text) if len(text) < _LONGEST_HEADING_LINE else []
    return cells if len(cells) > 1 and all(exact_key(cell) for _, cell in cells) else []


def _is_a_row(text: str, top: str) -> bool:
    ruled_alike = (delimited(text) is None) == (delimited(top) is None)
    keyed = exact_key(text.partition(":")[0].strip()[:40])
    return bool(text.strip()) and ruled_alike and not keyed and not _keys(text)


def _cells(text: str) -> list[tuple[int, str]]:
    """Each cell with its place: its column if the line is ruled, and otherwise its indent."""
    cells = delimited(text)
    if cells is None:
        return [(match.start(), match[0]) for match in _PHRASE.finditer(text)]
    return [(place, cell) for place, cell in enumerate(cells) if cell]
