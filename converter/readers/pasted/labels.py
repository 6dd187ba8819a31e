"""In these stat lines each value has its own label: `WS4 BS4 S4`, or `WS: 4` on each line."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, groupby

from converter.readers.pasted.page import Item, PastedRow, PastedTable, Text, is_unit_type
from converter.syntax.headings import read_columns
from converter.syntax.vocabulary import load_words

VALUE_COLUMNS = frozenset({
    "ws", "bs", "strength", "toughness", "wounds", "initiative", "attacks", "leadership", "save",
    "invulnerable", "front", "side", "rear", "armour_value", "hull_points", "move",
    "objective_control", "range", "ap", "skill", "damage", "shots", "ranged_strength",
    "strength_modifier",
})  # fmt: skip
"""Every row must fill these columns, if its table has them."""

_VALUE = (
    r"""(?:\d{1,2}+(?:[dD]\d)?|[dD]\d)(?:\+\d(?![\d+]))?\+{0,2}+"?\*?"""
    r"(?:\ ?/\ ?\d{1,2}+\+{0,2}+){0,2}+(?:\ ?\(\d{1,2}+\+{0,2}+(?:\ inv\w*+)?\)|\ \d\+\+"
    r"|\ inv\w*+(?!(?:\ save)?\W{0,3}\d))?"
    r"|[-–—*](?![ ]?\d)|n/a|none"
)
_BETWEEN = re.compile(r"([\s,;|/.–-]{0,40}+)(?:armou?r(?: values?)?[\s:]{0,4}+)?", re.IGNORECASE)
# This is far quicker than looking for every label, and most pages have none.
_HAS_ARMOUR_OR_TOUGHNESS = re.compile(
    r"(?<![a-z])(?:t|tough\w*+|f|fr\w*+|fav?|av|armou?r|value)[\s:=.|-]{0,8}+\d", re.IGNORECASE
)
_NAME_LAST = re.compile(r" *\(([^\W\d][\w' -]{1,40})\) *")
_SAVE_LAST = re.compile(
    r"(?:and )?(?:an? )?(?P<value>[2-6]\+\+?) ?(?:armou?r )?"
    r"(?P<label>save|sv|inv(?:ul(?:n(?:erable)?)?)?)\b(?: save)?",
    re.IGNORECASE,
)
_LABEL_LAST = r"(\d\d?\+{0,2})( ?)(WS|BS|L[dD]|S[vV]|OC|[MSTWIA])\b"
_LABELS_LAST = re.compile(rf"\b(?<!M )(?:{_LABEL_LAST}[,; ]{{0,3}}+){{6,12}}+(?![\d:=-])")
_FEWEST_FOR_TROOPS, _MOST_VALUES = 6, 20


def with_labelled_stats(items: list[Item]) -> list[Item]:
    result: list[Item] = []
    for is_text, run in groupby(items, key=lambda item: isinstance(item, Text)):
        stretch = list(run)
        result += (
            _read([each for each in stretch if isinstance(each, Text)]) if is_text else stretch
        )
    return result


def has_labelled_stats(text: str) -> bool:
    return next(_stat_lines(_labels_first(text)), None) is not None


def _read(texts: list[Text]) -> Iterator[Item]:
    page = _labels_first("\n".join(each.text for each in texts))
    starts = [0, *accumulate(len(each.text) + 1 for each in texts)]
    position = 0
    for pairs in _stat_lines(page):
        begin, end = pairs[0].start(), pairs[-1].end()
        yield from _between(texts, starts, position, begin)
        lines = texts[bisect_right(starts, begin) - 1 : bisect_right(starts, end)]
        row = PastedRow("", [each["value"] for each in pairs], lines[0])
        table = PastedTable("model", list(map(_heading, pairs)), lines[0], [row], is_labelled=True)
        table.numbers = {each.line.number for each in lines}
        rest = page[end : starts[bisect_right(starts, end)] - 1]
        if is_unit_type(rest.strip(" ,;|-")):
            row.cells[table.column("types", "Type")] = rest.strip(" ,;|-")
            end += len(rest)
        elif named := _NAME_LAST.fullmatch(rest):
            row.name, end = named[1], end + len(rest)
        elif stuck := re.match(r"/\S+", rest):  # A garbled second save must not be lost.
            row.cells[-1], end = row.cells[-1] + stuck[0], end + stuck.end()
        yield table
        position = end
    yield from _between(texts, starts, position, len(page) + 1)


def _labels_first(page: str) -> str:
    """Turn `4 WS, 4 BS` into `WS 4, BS 4`. Every line keeps its length."""
    return _LABELS_LAST.sub(lambda run: re.sub(_LABEL_LAST, r"\3\2\1", run[0]), page)


def _between(texts: list[Text], starts: list[int], begin: int, end: int) -> Iterator[Text]:
    """Give the lines, and the parts of lines, from one place on the page to another."""
    for at in range(bisect_right(starts, begin) - 1, len(texts)):
        text, start = texts[at], starts[at]
        if start >= end:
            break
        if begin <= start and start + len(text.text) < end:
            yield text
        elif part := text.text[max(begin - start, 0) : end - start].strip(" \t|,;:.()[]-–—"):
            part += ")" * (part.count("(") > part.count(")"))
            yield text.saying(part) if begin <= start else text.plainly(part)


def _stat_lines(page: str) -> Iterator[list[re.Match[str]]]:
    position = 0 if _HAS_ARMOUR_OR_TOUGHNESS.search(page) else len(page)
    while first := _pair().search(page, position):
        pairs = [first]
        while pair := _next_pair(page, pairs):
            pairs.append(pair)
        position = pairs[-1].end()
        columns = read_columns(tuple(map(_heading, pairs)))
        # Prose that mentions a few values is no stat line.
        troops = "toughness" in columns.meanings
        if columns.kind == "model" and (not troops or len(pairs) >= _FEWEST_FOR_TROOPS):
            yield pairs


def _next_pair(page: str, pairs: list[re.Match[str]]) -> re.Match[str] | None:
    end = pairs[-1].end()
    gap = _BETWEEN.match(page, end)
    starts = (gap.end(), gap.end(1)) if gap else ()
    matches = (pattern.match(page, at) for at in starts for pattern in (_pair(), _SAVE_LAST))
    pair = next(filter(None, matches), None)
    if pair is None or len(pairs) > _MOST_VALUES:
        return None
    labels = [each["label"].lower() for each in pairs]
    repeated = pair["label"].lower() in labels and labels[-1] not in ("f", "front")
    return None if repeated else pair


def _heading(pair: re.Match[str]) -> str:
    if pair["label"].lower() in ("armour", "armor"):
        return "Sv" if "+" in pair["value"] else "AV"
    return pair["label"]


@cache
def _pair() -> re.Pattern[str]:
    english = load_words("headings")["dialects"][0]["columns"]
    labels = [each for meaning in english if meaning in VALUE_COLUMNS for each in english[meaning]]
    labels += ["Armour", "Armor", "CL", "WP", "IN"]
    choices = "|".join(map(re.escape, sorted(labels, key=len, reverse=True)))
    return re.compile(
        rf"(?<![^\W\d])(?<!')(?P<label>{choices})(?:[\s:=.|]|-(?=\ ?\d)){{0,8}}+"
        rf"(?P<value>{_VALUE})(?![\d%]|mm|th)",
        re.IGNORECASE,
    )
