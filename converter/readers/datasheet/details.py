"""The one-line facts of a unit: its title, role, points, types, rules and so on."""

import re

from converter.common.names import fold
from converter.readers.cells import split_unit_types
from converter.readers.datasheet.keys import Key
from converter.readers.datasheet.lines import Fragment
from converter.readers.datasheet.phrases import numbers, price, read_names
from converter.readers.datasheet.quoting import is_nothing, is_quoted, unquote
from converter.readers.datasheet.roles import usual_role
from converter.readers.datasheet.settings import (
    OVERRIDING,
    bad_value,
    read_edition,
    read_overrides,
    text_of,
    value_of,
)
from converter.readers.datasheet.statements import Field
from converter.readers.datasheet.syntax import parse, stretch
from converter.readers.grammar import token, tokens
from converter.wh40k import Unit

_LED_NUMBER = re.compile(r"(?:\.\s?\.|…)\s?([0-9]{1,9})$")
_NUMBER = re.compile(r"-?[0-9]{1,9}(?:,[0-9]{3})?(?![0-9])")
_LISTS = {Key.SPECIAL_RULES: "special_rules", Key.ALSO_CALLED: "aliases"}
_TEXTS = {
    Key.CALLSIGN: "callsign",
    Key.KEY: "key",
    Key.ATTACHED_TO: "attached_to",
    Key.RIDES_IN: "rides_in",
}


def read_title(title: Fragment) -> tuple[str, int | None]:
    """The name and the points."""
    tree = parse("datasheet", "title", title)
    words, points = tokens(tree, "TITLE_WORD", "QUOTED"), price(token(tree, "COST"))
    if len(words) > 1 and points is None and (led := _LED_NUMBER.search(title.text)):
        words, points = words[:-1], int(led[1])
    text = stretch(title, words[0], words[-1]).text
    if is_quoted(text):
        return unquote(text), points
    return " ".join(text.split()).rstrip(" -–—:,") or text, points


def read_types(text: Fragment) -> tuple[str, ...]:
    return tuple(
        name
        for each in read_names(text)
        for name in ((each.name,) if each.quoted else split_unit_types(each.name))
    )


def apply_detail(unit: Unit, line: Field) -> Unit:
    """The unit with what one line says of it. A line with another kind of key changes nothing."""
    match line.key:
        case Key.ROLE:
            role = text_of(line)
            typed = not is_quoted(line.values[0].text)
            return unit.but(role=(usual_role(role) or role) if typed else role)
        case Key.POINTS:
            return unit.but(points=_number(value_of(line), "a number of points"))
        case Key.TRANSPORT:
            return unit.but(capacity=_capacity(value_of(line)))
        case Key.TYPE if line.target is None:
            return unit.but(types=sum(map(read_types, line.values), unit.types))
        case key if key in _LISTS:
            names = tuple(each.name for text in line.values for each in read_names(text))
            return unit.but(**{_LISTS[key]: getattr(unit, _LISTS[key]) + names})
        case Key.NOTE:
            return unit.but(notes=(*unit.notes, *(unquote(each.text) for each in line.values)))
        case Key.EDITION:
            return unit.but(edition=read_edition(value_of(line)))
        case Key.COMMANDER:
            return unit.but(commands=_yes(value_of(line)))
        case key if key in _TEXTS:
            return unit.but(**{_TEXTS[key]: text_of(line)})
        case key if key in OVERRIDING:
            return unit.but(overrides=(*unit.overrides, *read_overrides(line)))
    return unit


def _number(value: Fragment, what: str) -> int | None:
    if match := _NUMBER.search(value.text):
        return int(match[0].replace(",", ""))
    if is_nothing(value.text) or fold(value.text) in ("x", "x pts", "x points"):
        return None
    if fold(value.text) == "free":
        return 0
    raise bad_value(value, what, "write it in figures")


def _capacity(value: Fragment) -> int | None:
    """Of `10`, `ten models` or `The Rhino can carry 10 models`."""
    spelt = [each for each in numbers(value.text[:200]) if each > 1]
    if spelt and not _NUMBER.search(value.text):
        return spelt[0]
    return _number(value, "a number of passengers")


def _yes(value: Fragment) -> bool:
    answer = fold(value.text)
    if answer not in ("yes", "true", "no", "false"):
        raise bad_value(value, "yes or no", "write 'Commander: yes'")
    return answer in ("yes", "true")
