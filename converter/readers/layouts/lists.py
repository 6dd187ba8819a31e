"""Composition, special rules, options and the short keys, as lines of a datasheet."""

import re
from itertools import takewhile

from converter.common.names import name_key
from converter.readers.layouts.page import Text, retold
from converter.readers.layouts.statements import capacity, composition_statement, split_sentences
from converter.readers.layouts.titles import read_title
from converter.readers.layouts.words import is_name, share_a_word, unshouted
from converter.syntax.text import Line, quote, quote_listed
from converter.syntax.vocabulary import numbers
from converter.syntax.weapon_types import split_phrases, split_unit_types

_COMPOSITION_TAIL = re.compile(
    r",? (?:(?:each|all) )?(?:armed|equipped) with .*"
    r"| [-–—] (?:epic hero|(?:\d+|x) ?(?:pts|points))\.?$"
    r"| ?\((?:unique|see [^()]*)\)|(?<=[A-Za-z]) models?\b|\*+",
    re.IGNORECASE,
)
_NEXT_MEMBER = re.compile(r",? and (?=\d)|(?<=[a-z]s) (?=\d+ [A-Z])")
_COUNTS = re.compile(r"\d|\b(?:an?|one|two|three|four|five|six|seven|eight|nine|ten|tw\w+)\b", re.I)
_LOOSE_SIZE = re.compile(
    r"(?:(?:min|at least|about|approx)\w*\W*(?:of )?)?(\d+)(?:\+| or more|\W*max\w*\W*(\d+))?", re.I
)
_PRICE_LIST = re.compile(r"(\d{1,3}) models?\W*+(\d{1,4})(?: ?(?:pts|points))?", re.IGNORECASE)
_TOTAL = re.compile(r" [-–—] (\d{1,5}) ?(?:pts|points)\.?$", re.IGNORECASE)
_DESCRIPTION = re.compile(r":|\. | [-–—] ")
_REFERENCE = re.compile(r" ?\((?:see |pg|p\.|page|core rules)[^()]*\)", re.IGNORECASE)
_ASIDE = re.compile(r" ?\(([^()]*)\)")


def composition_members(texts: list[Text], names: list[str]) -> list[str]:
    """`1 Sergeant`, `4-9 Wardens`: the parts of the composition, without its remarks."""
    members: list[str] = []
    for text in texts:
        if _PRICE_LIST.fullmatch(text.text) and members:
            continue
        sentence = next(iter(split_sentences(text.text)), "")
        statement = composition_statement(sentence)
        listed = _COMPOSITION_TAIL.sub("", statement.what if statement else sentence)
        parts = [listed] if re.match(r"(?i)between", listed) else re.split(_NEXT_MEMBER, listed)
        members += [each.strip(" .") for part in parts for each in split_phrases(part)]
    known = " ".join(names)
    members = [_bare_size(each) if not share_a_word(each, known) else each for each in members]
    return [each for each in members if _COUNTS.search(each) or share_a_word(each, known)]


def _bare_size(member: str) -> str:
    """`5+` is `5`, and `min 5 max 10` is `5-10`."""
    size = _LOOSE_SIZE.fullmatch(member)
    return "-".join(filter(None, size.groups())) if size else member


def composition_price(texts: list[Text]) -> str | None:
    """The price of the smallest unit, where the composition lists one."""
    for text in texts:
        if price := _PRICE_LIST.fullmatch(text.text) or _TOTAL.search(text.text[-40:]):
            return price[price.lastindex or 0]
    return None


def name_lines(key: str, texts: list[Text]) -> list[Line]:
    """The names in a list of rules or powers, without their descriptions."""
    lines, seen = [], {"none"}
    for text in texts:
        head = _DESCRIPTION.split(_ASIDE.sub(_short_aside, _REFERENCE.sub("", text.text)))[0]
        names = [each.removeprefix("and ").strip(" .") for each in split_phrases(head)]
        names = list(takewhile(is_name, names))
        kept = [quote_listed(unshouted(each)) for each in names if name_key(each) not in seen]
        if kept:
            seen.update(map(name_key, names))
            lines.append(retold(text.line, f"{key}: {', '.join(kept)}"))
    return lines


def _short_aside(aside: re.Match[str]) -> str:
    return aside[0] if len(aside[1].split()) < 3 else ""


def type_lines(texts: list[Text], names: list[str]) -> list[Line]:
    """After a bar come the keywords of one kind of model."""
    lines = []
    for text in texts:
        for part in text.text.split("|"):
            who, _, listed = part.rpartition(":")
            row = next((each for each in names if name_key(each) == name_key(who)), None)
            types = [unshouted(each.strip("<> ")) for each in split_unit_types(listed)]
            if types and (row or not who):
                key = f"Type of {quote(row)}" if row else "Type"
                lines.append(retold(text.line, f"{key}: {', '.join(map(quote_listed, types))}"))
    return lines


def transport_lines(texts: list[Text]) -> list[Line]:
    """A capacity. A squad's Transport line, which says what it may ride in, gives none."""
    for text in texts:
        stated = capacity(text.text) or text.text.split()[0]
        if stated.lower() not in ("a", "an") and (amounts := numbers(stated[:12])):
            return [retold(text.line, f"Transport: {amounts[0]}")]
    return []


def points_lines(texts: list[Text]) -> list[Line]:
    for text in texts:
        listed = _PRICE_LIST.fullmatch(text.text)
        title = read_title(f"{text.text} points" if text.text.isdigit() else text.text)
        if listed or (title.points and not title.each):
            return [retold(text.line, f"Points: {listed[2] if listed else title.points}")]
    return []
