"""One statement to a line: wrapped lines joined, and lines that run on cut at their keys."""

import re

from converter.readers.layouts.page import Item, Text
from converter.readers.layouts.words import is_among, is_name, key_spelt
from converter.syntax.keys import LISTS, Key, exact_key, key_of

_RUN_ON = LISTS | {Key.TYPE, Key.ROLE, Key.POINTS, Key.TRANSPORT, Key.UNUSED}
_BEFORE_COLON = re.compile(r"(?<!\S)((?:[A-Za-z/]++ ){0,2}[A-Za-z/]++) ?:")
_CAPITALS = re.compile(r"((?:[A-Z]{2,}+[ \t]++){1,3})(?=\S)")
_DASHED_KEY = re.compile(
    r"([A-Za-z/ ]{4,24}?)(?: [-–—=]|[-–—=] |\t|\s?\|| (?=\d+(?:-\d+)?(?: models)?$))\s*+(?=\S)"
)
_BARE_KEY = re.compile(r"(Wargear|(?:Unit )?[Cc]omposition|Special [Rr]ules|Unit [Tt]ype) (?=\w)")
_UNFINISHED = re.compile(
    r"(?:[,;]|\b(?:and|or|of|with|a|an|at|the|to|is|are|for|its|his|their|may|can|[a-z]+-))$"
)
_BULLETS = re.compile(r"\s*+[•●▪■]\s*+")
_ALL_MODELS = re.compile(r"^keywords\W{1,4}all models:", re.IGNORECASE)
_FULL_LINE = 45


def one_statement_each(items: list[Item]) -> list[Item]:
    result: list[Item] = []
    for item in items:
        for part in _parts(item) if isinstance(item, Text) else [item]:
            above = result[-1] if result else None
            if isinstance(above, Text) and isinstance(part, Text) and _is_wrapped(above, part):
                hyphenated = re.search(r"[a-z]-$", above.text[-2:]) is not None
                result[-1] = above.saying(above.text + " " * (not hyphenated) + part.text)
            else:
                result.append(part)
    return result


def split_key(text: str) -> tuple[Key | None, str, str]:
    """The key that a line starts with, the words that spell it, and what follows."""
    head, colon, value = (each.strip() for each in text.partition(":"))
    alone = len(head) > 5 and not head.endswith(".")
    key = key_spelt(head[:40]) if colon or alone else None
    if key is Key.UNIT and re.match(r"\d+(?:-\d+)? ", value):
        key = Key.COMPOSITION
    return key, head, value


def _parts(text: Text) -> list[Text]:
    line = _ALL_MODELS.sub("Keywords:", text.text.strip(" \t|"))
    line = line if text.heading else _with_colon(line)
    cuts = [0]
    for match in _BEFORE_COLON.finditer(line):
        start = _key_start(line, match)
        if start and not text.heading:
            cuts.append(start)
    pieces = [
        line[start:end].strip(" \t|") for start, end in zip(cuts, [*cuts[1:], None], strict=True)
    ]
    parts = [text.saying(pieces[0]), *map(text.plainly, pieces[1:])]
    return [each for part in parts for each in _items(part)]


def _items(text: Text) -> list[Text]:
    first, *others = _BULLETS.split(text.text)
    return [text.saying(first), *(Text(each, text.line, bullet=1) for each in others)]


def _key_start(line: str, match: re.Match[str]) -> int | None:
    """Where a key that ends at this colon starts. It must be capitalised, unlike prose."""
    words = match[1].split()
    for skipped in range(len(words)):
        spelling = " ".join(words[skipped:])
        start = match.end(1) - len(spelling)
        key = exact_key(spelling) or (key_of(spelling) if " " in spelling else None)
        if key in _RUN_ON and spelling[0].isupper():
            # `Heavy Weapons Team:` ends in a key, but is all one label.
            return start if not start or _ends_a_statement(line[:start], spelling) else None
    return None


def _ends_a_statement(before: str, key: str) -> bool:
    return ":" in before or " " in key or (any(map(str.isdigit, before[-12:])) and key != "Team")


def _with_colon(line: str) -> str:
    """`KEYWORDS Infantry`, `Wargear - boltgun` and a key in a table's cell, given their colon."""
    if capitals := _CAPITALS.match(line):
        words = capitals[1].split()
        for count in range(len(words), 0, -1):
            head = " ".join(words[:count])
            rest = line.split(None, count)[-1]
            whole = line.partition(":")[0]
            if exact_key(whole[:40]) or is_among(whole, "passed_over"):
                return line
            key = exact_key(head)
            shouted = rest.isupper() and head.split()[-1] != "KEYWORDS"
            if key in _RUN_ON and len(head) > 5 and not shouted:
                return f"{head}: {rest}"
    if (bare := _BARE_KEY.match(line)) and _is_a_list(line):
        return f"{bare[1]}: {line[bare.end() :]}"
    dashed = _DASHED_KEY.match(line)
    if dashed and exact_key(dashed[1]) in _RUN_ON and not re.search(r"\d ?(?:pts|points)$", line):
        return f"{dashed[1]}: {line[dashed.end() :]}"
    return line


def _is_a_list(line: str) -> bool:
    """Not of `Wargear options`, nor of a sentence."""
    caption = ":" in line or split_key(line)[0] or is_among(line, "passed_over")
    return not caption and all(map(is_name, line.split(",")))


def _is_wrapped(above: Text, below: Text) -> bool:
    if not (above.text and below.text) or above.heading or below.heading or below.bullet:
        return False
    if len(above.text) > 2000 or below.bold or split_key(below.text)[0]:
        return False
    if above.line is below.line:
        return False
    if _UNFINISHED.search(above.text[-20:]):
        return True
    if above.bullet and is_among(above.text.rpartition(" ")[2], "unfinished"):
        return True
    open_bracket = above.text.count("(") > above.text.count(")")
    full = len(above.text) >= _FULL_LINE and above.text[-1] not in ".!?"
    return open_bracket or (full and below.text[0].islower())
