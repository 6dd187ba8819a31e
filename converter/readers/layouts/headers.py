"""Finding the headings of a table: on one line, wrapped over several, or one to a line."""

import re
from dataclasses import dataclass

from converter.readers.layouts.page import Text
from converter.readers.layouts.tokens import VALUE_COLUMNS, delimited, is_value, split_tokens
from converter.syntax.headings import TableKind, is_heading, read_columns

_DIVIDED = re.compile(
    r"\b(?:WS|BS|S|T|Front|Range) ?([-/,;]) ?(?:BS|S|W|Sv|AP|Side|Front) ?\1", re.I
)
_WORD = re.compile(r"[^\W\d_]+")
_MOST_HEADINGS = 24
_MOST_WORDS_IN_A_TITLE = 14
_ARMOUR = ("armour", "armor")


@dataclass(slots=True)
class Header:
    kind: TableKind
    headings: list[str]
    end: int
    """The index of the line after it."""
    before: str = ""
    """What stood before the headings on their line."""
    after: str = ""
    """What stood after them: the first row, in text that has lost its line ends."""
    divider: str = ""
    vertical: bool = False
    wrapped: bool = False


def find_header(texts: list[Text], at: int) -> Header | None:
    """The header that starts on line `at`."""
    text = texts[at].text
    if not text:
        return None
    return _in_cells(text, at) or _vertical(texts, at) or _in_words(texts, at)


def _in_cells(text: str, at: int) -> Header | None:
    cells = delimited(text)
    if not cells or any(is_value(each) for each in cells if each != "-"):
        return None
    while cells and not cells[-1]:
        cells.pop()
    kind = read_columns(tuple(cells)).kind
    if kind is None or len(cells) > 2 * _MOST_HEADINGS:
        return None
    # A corner that is no heading holds the unit's name.
    before = "" if is_heading(cells[0]) else cells[0]
    if not is_heading(cells[0]) and "name" not in read_columns(tuple(cells)).meanings:
        cells[0] = "Name"
    return Header(kind, cells, at + 1, before=before)


def _vertical(texts: list[Text], at: int) -> Header | None:
    headings: list[str] = []
    end = at
    for place in range(at, min(at + 2 * _MOST_HEADINGS, len(texts))):
        text = texts[place].text.strip()
        if not text or (headings and text.lower() in _ARMOUR):
            continue
        if text.endswith(":") or not is_heading(text) or _repeats(headings, text):
            break
        headings.append(text)
        end = place + 1
    if len(headings) < 3:
        return None
    columns = read_columns(tuple(headings))
    if columns.kind is None or columns.meanings[0] is None:
        return None
    return Header(columns.kind, headings, end, vertical=True)


def _in_words(texts: list[Text], at: int) -> Header | None:
    if sum(map(is_heading, _WORD.findall(texts[at].text[:400]))) < 3:
        return None
    divided = _DIVIDED.search(texts[at].text[:300])
    divider = divided[1] if divided else ""
    words = _words(texts[at].text, divider)
    for start in range(min(len(words), _MOST_WORDS_IN_A_TITLE)):
        headings, rest = _take_headings([], words[start:])
        if len(headings) < 3:
            continue
        end = at + 1
        while not rest and end < len(texts):
            more, rest_below = _take_headings(headings, _words(texts[end].text, divider))
            if more == headings or not _carries_on(more[len(headings) :], rest_below):
                break
            headings, rest, end = more, rest_below, end + 1
        if _is_fantasy(headings):
            return None
        columns = read_columns(tuple(headings))
        if columns.kind and columns.meanings[0] and _opens_a_title(words[:start], columns.meanings):
            before, after = " ".join(words[:start]), " ".join(rest)
            wrapped = end > at + 1 or bool(rest)
            return Header(columns.kind, headings, end, before, after, divider, wrapped=wrapped)
    return None


def _is_fantasy(headings: list[str]) -> bool:
    """Without its first heading, `M WS BS S T W I A Ld` would pass for 40K's."""
    kind, meanings = read_columns(tuple(headings))
    return kind is None and meanings[0] == "move" and meanings[-1] == "leadership"


def _words(text: str, divider: str) -> list[str]:
    return [
        each for each in split_tokens(text, divider) if each.lower().strip("⌐¬┌┐[]") not in _ARMOUR
    ]


def _opens_a_title(before: list[str], meanings: tuple[str | None, ...]) -> bool:
    """Of `Rhino 35 points BS Front...`, `points` is the title's and no heading."""
    return not (before and before[-1][-1].isdigit() and meanings[0] == "points")


def _carries_on(headings: list[str], rest: list[str]) -> bool:
    """Whether a line that starts with headings is more of the header, rather than a row."""
    if not rest:
        return not headings[-1].endswith(":")
    return any(each in VALUE_COLUMNS for each in read_columns(tuple(headings)).meanings) and (
        is_value(rest[0]) or len(headings) > 1
    )


def _take_headings(so_far: list[str], words: list[str]) -> tuple[list[str], list[str]]:
    headings = list(so_far)
    at = 0
    while at < len(words) and len(headings) < _MOST_HEADINGS:
        for length in (3, 2, 1):
            heading = " ".join(words[at : at + length])
            if at + length <= len(words) and _is_one_heading(words[at : at + length]):
                break
        else:
            break
        if _repeats(headings, heading):
            break
        headings.append(heading)
        at += length
    return headings, words[at:]


def _is_one_heading(words: list[str]) -> bool:
    """`S T` must not be taken for `St`, nor `I` and `-` for `I`."""
    if len(words) > 1 and any(len(each) < 3 and each.lower() != "sv" for each in words):
        return False
    return words[-1][-1] not in ",;" and is_heading(" ".join(words))


def _repeats(headings: list[str], heading: str) -> bool:
    """Whether `heading` has no place after `headings`, so that it must start a row."""
    if heading in headings and heading.upper() != "S":
        return True
    if len(headings) < 3:
        return False
    meaning = read_columns((*headings, heading)).meanings[-1]
    return meaning in (None, "name") and read_columns(tuple(headings)).kind is not None
