"""Fitting the tokens of a row to the columns of its table."""

from collections.abc import Sequence
from typing import NamedTuple

from converter.readers.layouts.tokens import VALUE_COLUMNS, fits, is_value
from converter.readers.layouts.words import is_keyed
from converter.syntax.cells import is_known_start

Meanings = Sequence[str | None]

_ONE_TOKEN = VALUE_COLUMNS | {"points", "page", "other", "capacity"}
_MOST_WORDS_IN_A_NAME = 16
_MOST_WORDS_IN_A_CELL = 8


class Match(NamedTuple):
    name: list[str]
    cells: list[str]
    rest: list[str]


def match_row(tokens: list[str], meanings: Meanings) -> Match | None:
    """The first way to read `tokens` as a name, a cell for each column, and what is left over.

    A run of values that is longer than the columns has no match: it could be read two ways.
    """
    dead_ends: set[tuple[int, int]] = set()
    for start in range(min(len(tokens), _MOST_WORDS_IN_A_NAME + 1)):
        if start > 1 and tokens[start - 1][0].isdigit() and is_value(tokens[start - 1]):
            continue
        if start == 1 and tokens[0].isdigit() and meanings[0] != "range":
            continue
        if found := _cells(tokens, start, meanings, dead_ends):
            return Match(tokens[:start], found[0], tokens[found[1] :])
    return None


def match_lines(lines: list[str], meanings: Meanings) -> list[str] | None:
    """The cells of a row that has one to a line. An empty cell takes no line."""
    cells: list[str] = []
    used = 0
    for place, meaning in enumerate(meanings):
        line = lines[used] if used < len(lines) else ""
        if VALUE_COLUMNS.isdisjoint(meanings[place:]):
            line = line if _is_a_last_cell(lines[used:], meaning, meanings[0]) else ""
        elif meaning in VALUE_COLUMNS | {"points"} and not fits(meaning, line):
            return None
        cells.append(line)
        used += bool(line)
    too_many = used < len(lines) and is_value(lines[used]) and "range" not in meanings
    return None if too_many else cells


def _is_a_last_cell(lines: list[str], meaning: str | None, first: str | None) -> bool:
    """Whether the first line is this row's, rather than the name of the row below."""
    if not lines or is_keyed(lines[0]):
        return False
    if meaning in _ONE_TOKEN or meaning == "composition":
        return lines[0][0].isdigit() or is_value(lines[0])
    below = lines[1:4]
    starts_a_row = len(below) > 1 and first != "types" and fits(first, below[0])
    return not (starts_a_row and any(map(is_value, below)) and not any(map(is_keyed, below)))


def _cells(
    tokens: list[str], at: int, meanings: Meanings, dead_ends: set[tuple[int, int]]
) -> tuple[list[str], int] | None:
    """The cells from token `at` on, and the index of the token after them.

    Each column of words multiplies the ways to reach a place, so those that failed are kept.
    """
    if (at, len(meanings)) in dead_ends:
        return None
    if not meanings:
        return None if at < len(tokens) and is_value(tokens[at]) else ([], at)
    meaning, others = meanings[0], meanings[1:]
    if at == len(tokens):
        return ([""] * len(meanings), at) if VALUE_COLUMNS.isdisjoint(meanings) else None
    for end in _ends(tokens, at, meaning, others):
        if found := _cells(tokens, end, others, dead_ends):
            return [" ".join(tokens[at:end]), *found[0]], found[1]
    dead_ends.add((at, len(meanings)))
    return None


def _ends(tokens: list[str], at: int, meaning: str | None, others: Meanings) -> Sequence[int]:
    """Where a cell that starts at token `at` may end, the likeliest first."""
    token = tokens[at]
    if meaning in _ONE_TOKEN:
        if fits(meaning, token):
            return [at + 1]
        return [] if meaning in VALUE_COLUMNS else [at]
    if meaning == "composition":
        if not token[0].isdigit():
            return []
    elif is_value(token) and token not in "-–—":
        return []
    if _ONE_TOKEN.isdisjoint(others) and "composition" not in others:
        keys = (each for each in range(at + 1, len(tokens)) if tokens[each].endswith(":"))
        return [len(tokens) if meaning == "rules" else _before_key(tokens, next(keys, None))]
    if meaning == "types" and "ws" in others and not is_known_start(token, "unit_types"):
        return []
    ends = range(at + 1, min(at + _MOST_WORDS_IN_A_CELL, len(tokens)) + 1)
    if VALUE_COLUMNS.isdisjoint(others):  # only a number starts the next cell
        return [end for end in ends if end == len(tokens) or tokens[end][0].isdigit()]
    return ends


def _before_key(tokens: list[str], colon: int | None) -> int:
    """Where `Unit Composition:` starts, in a row that runs on into the rest of its entry."""
    if colon is None:
        return len(tokens)
    return colon - 1 if tokens[colon - 1].lower() in ("unit", "special") else colon
