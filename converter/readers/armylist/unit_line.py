"""One unit's line as a plain record, and back. An editor can change a list line by line with it."""

import re
from dataclasses import dataclass

from converter.common.diagnostics import InputError, error
from converter.readers.armylist.posted import as_points, split_price
from converter.syntax.fields import Field, Split, read_field, split
from converter.syntax.keys import Key, key_of, targeted_key
from converter.syntax.parser import Node, branches, parse, stretch, token, tokens
from converter.syntax.phrases import price, read_name, without_full_stop
from converter.syntax.text import Fragment, Line, comment_start, indent_of, quote, quoted, unquote
from converter.syntax.tree import Phrase
from converter.syntax.vocabulary import numbers

_PLATOON = re.compile(
    r"(?:[0-9]{1,3}[a-z]{2}|first|second|third|infantry) platoon|platoon \w", re.I
)
_SIZE = re.compile(r"[x×] ?[0-9]{1,9}|[0-9]{1,9} (?:figures|models|men|strong)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class UnitLine:
    """`2x Boyz x20 "Da Ladz": all with shootas, 2 big shootas  # a comment`."""

    name: str
    copies: int = 1
    size: int | None = None
    callsign: str | None = None
    choices: tuple[str, ...] = ()
    """What stands between the commas, as typed."""
    which: int | None = None
    """`Boyz [2]` is the second unit of that name in the codexes."""
    count: int | None = None
    """The 10 of `10 Boyz`: copies or figures, as the unit may be."""
    indent: str = ""
    comment: str = ""


@dataclass(frozen=True, slots=True)
class PlacedLine:
    """A unit's line, with the places of its parts for messages."""

    record: UnitLine
    whole: Fragment
    name: Phrase
    size: Fragment
    choices: tuple[Fragment, ...]
    implied: Phrase | None = None
    """The wargear in its name: the shoota of `Shoota Boyz`."""


def parse_unit_line(text: str) -> UnitLine | None:
    """`None` for an empty line, a comment or a `Key:` line. A faulty one raises `InputError`."""
    line = Fragment.of(Line(text, 1, text), "list")
    if not line.text or setting_in(split(line)):
        return None
    return read_unit_line(split(line).body).record


def setting_in(line: Split) -> Field | None:
    """The line as a `Key: value`: `1st Platoon` is one, and `Commander: plasma rifle` is not."""
    if not (line.value and line.value.text) and _PLATOON.fullmatch(line.head.text):
        return Field(Key.PLATOON, line.head, [line.head])
    keyed = None if line.value is None else read_field(line)
    if keyed and keyed.key is Key.COMMANDER and line.value:
        return keyed if line.value.text.lower() in ("yes", "no") else None
    return keyed


def print_unit_line(line: UnitLine) -> str:
    is_key = key_of(line.name) or targeted_key(line.name)
    parts = [
        f"{line.copies}x" if line.copies != 1 else "",
        str(line.count) if line.count is not None and line.copies == 1 else "",
        quoted(line.name) if is_key else quote(line.name),
        f"[{line.which}]" if line.which else "",
        f"x{line.size}" if line.size is not None else "",
        quoted(line.callsign) if line.callsign else "",
    ]
    choices = f": {', '.join(line.choices)}" if line.choices else ""
    comment = f"  # {line.comment}" if line.comment else ""
    return line.indent + " ".join(filter(None, parts)) + choices + comment


def read_unit_line(line: Fragment) -> PlacedLine:
    line, total = split_price(without_full_stop(line))
    tree = parse("army_list", "unit", line)
    name = read_name(branches(tree, "called")[0], line)
    choices = [stretch(line, each) for each in tokens(tree, "JOINS")]
    for bracketed in tokens(tree, "BRACKETED"):
        choices += read_choices(stretch(line, bracketed).part(1, -1))
    choices += _choices(tree, line)
    sizes = [stretch(line, each) for each in tokens(tree, "STRENGTH", "SIZE")]
    if len(sizes) == 2 and re.fullmatch(r"\([0-9]+\)", sizes[1].text):
        total = as_points(sizes[1], numbers(sizes.pop().text)[0])  # x10 (170)
    sizes += [each for each in choices if _SIZE.fullmatch(each.text)]
    sizes = sizes or [each for each in choices[:1] if re.fullmatch("[0-9]{1,2}", each.text)]
    choices = [each for each in choices if each not in sizes]
    copies, count, cost = (token(tree, each) for each in ("COPIES", "COUNT", "COST"))
    if copies and count:  # 2x10 Warriors
        sizes, count = [stretch(line, count), *sizes], None
    if cost and price(cost) is not None:
        total = stretch(line, cost)
    choices += [total] if total else []
    size = _only(sizes, "size")
    callsign = _only([stretch(line, e) for e in tokens(tree, "QUOTED", "CALLSIGN")], "callsign")
    text = line.line.text
    record = UnitLine(
        name=name.name,
        copies=numbers(copies)[0] if copies else 1,
        size=numbers(size.text)[0] if size else None,
        callsign=unquote(callsign.text.strip("'")) if callsign else None,
        choices=tuple(each.text for each in choices),
        which=which(name),
        count=numbers(count)[0] if count else None,
        indent=indent_of(text),
        comment=text[comment_start(text) :].lstrip(" \t#/").rstrip(),
    )
    return PlacedLine(record, line, name, size or line, tuple(choices))


def read_choices(text: Fragment) -> list[Fragment]:
    """What stands between the commas."""
    return _choices(parse("army_list", "choices", text), text)


def _choices(tree: Node, line: Fragment) -> list[Fragment]:
    return [stretch(line, tokens(each)[0], tokens(each)[-1]) for each in branches(tree, "words")]


def _only(given: list[Fragment], what: str) -> Fragment | None:
    if len(given) > 1:
        raise InputError(error("syntax", f"a second {what}", given[1].span, "give just one"))
    return next(iter(given), None)


def which(name: Phrase) -> int | None:
    """The number in a name's tag."""
    return int(name.tag) if name.tag.isdecimal() and len(name.tag) < 10 else None
