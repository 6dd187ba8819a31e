"""The lines that datasheets and army lists share: edition, colour, overrides and platoons."""

import re
from typing import Literal

from converter.common.diagnostics import InputError, error
from converter.common.names import did_you_mean, fold
from converter.readers.datasheet.keys import Key
from converter.readers.datasheet.lines import Fragment
from converter.readers.datasheet.phrases import read_name, without_full_stop
from converter.readers.datasheet.quoting import is_nothing, unquote
from converter.readers.datasheet.statements import Field
from converter.readers.datasheet.syntax import parse
from converter.readers.grammar import branches
from converter.wh40k import Force, Formation, Override
from converter.wh40k.editions import edition_named

OVERRIDING = (Key.OVERRIDE, Key.QUALITY, Key.MOTIVATION, Key.FATIGUE, Key.LEADERS)
SETTINGS = (*OVERRIDING, Key.EDITION, Key.GAME, Key.VARY, Key.ACCENT)

_HEX = re.compile(r"#?([0-9a-f]{6}|[0-9a-f]{3})")
_COLOURS = {
    "red": "#b01e1e", "orange": "#c85a10", "yellow": "#b08a00", "green": "#2c6e2f",
    "teal": "#14706e", "blue": "#1f4e9c", "purple": "#63308f", "pink": "#b83a7a",
    "brown": "#6e4523", "grey": "#555555", "gray": "#555555", "black": "#000000",
}  # fmt: skip
_SWITCHES = ("close only",)


def value_of(line: Field) -> Fragment:
    """The one value of a field."""
    if not line.values:
        message = f"there is nothing after '{line.head.text}:'"
        raise InputError(error("syntax", message, line.head.span, "give a value, or take it out"))
    return line.values[0]


def text_of(line: Field) -> str:
    value_of(line)
    return " ".join(unquote(each.text) for each in line.values)


def bad_value(value: Fragment, what: str, hint: str) -> InputError:
    return InputError(error("bad-value", f"'{value.text[:40]}' is not {what}", value.span, hint))


def apply_setting(force: Force, line: Field) -> Force:
    """The force with a line whose key is one of `SETTINGS` applied."""
    match line.key:
        case Key.EDITION:
            return force.but(edition=read_edition(value_of(line)))
        case Key.GAME:
            return force.but(game_system=text_of(line))
        case Key.VARY:
            return force.but(vary_seed=_read_seed(value_of(line)))
        case Key.ACCENT:
            return force.but(accent=_read_colour(value_of(line)))
    return force.but(overrides=(*force.overrides, *read_overrides(line)))


def read_edition(value: Fragment) -> str:
    try:
        return edition_named(value.text)
    except InputError as fault:
        raise InputError(fault.diagnostic.but(span=value.span)) from None


def read_overrides(line: Field) -> list[Override]:
    """The overrides of a line whose key is one of `OVERRIDING`."""
    first = value_of(line)
    if line.key and line.key is not Key.OVERRIDE:
        value = unquote(without_full_stop(first).text)
        return [Override(key=line.key.value.lower(), value=value, span=first.span)]
    target = unquote(line.target.text) if line.target else None
    return [each for value in line.values for each in read_settings(value, target)]


def read_settings(text: Fragment, target: str | None) -> list[Override]:
    """`quality = veteran, armour d8`."""
    text = without_full_stop(text)
    overrides = []
    for setting in branches(parse("datasheet", "overrides", text), "setting"):
        key, *given = (read_name(each, text) for each in branches(setting, "name"))
        place = key.place.through(given[0].place) if given else key.place
        if given:
            name, value = key.name, given[0].name
        elif fold(key.name) in _SWITCHES:
            name, value = key.name, "yes"
        else:
            name, _, value = key.name.rpartition(" ")
        if not name:
            message = f"'{value[:40]}' needs both a key and a value"
            raise InputError(error("syntax", message, place.span, "write it like: quality = elite"))
        overrides.append(Override(key=name, value=value, target=target, span=place.span))
    return overrides


def enter_formation(formation: tuple[Formation, ...], line: Field) -> tuple[Formation, ...]:
    """Where the units below a `Company:` or `Platoon:` line stand."""
    level: Literal["company", "platoon"] = "company" if line.key is Key.COMPANY else "platoon"
    outer = tuple(each for each in formation if each.level == "company" != level)
    if line.values and is_nothing(line.values[0].text):
        return outer
    name = unquote(line.values[0].text) if line.values else level.capitalize()
    return (*outer, Formation(level=level, name=name))


def _read_seed(value: Fragment) -> int | None:
    if fold(value.text) in ("no", "none", "off"):
        return None
    match = re.fullmatch(r"(?:seed\s+)?(-?[0-9]{1,30})", value.text, re.IGNORECASE)
    if not match:
        raise bad_value(
            value, "a seed", "write any whole number: the same one gives the same troops"
        )
    return int(match[1])


def _read_colour(value: Fragment) -> str:
    text = unquote(value.text).lower()
    if text in _COLOURS:
        return _COLOURS[text]
    match = _HEX.fullmatch(text)
    if not match:
        hint = did_you_mean(text, _COLOURS) or "write it like #aa2222, or red"
        raise bad_value(value, "a colour", hint)
    return "#" + (match[1] if len(match[1]) == 6 else "".join(2 * each for each in match[1]))
