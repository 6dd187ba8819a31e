"""Reads a player's file of overrides, whose lines are `NAME: key = value, ...`."""

from converter.common.diagnostics import InputError, error, reporting
from converter.common.names import fold
from converter.syntax.choices import pieces_of, read_override
from converter.syntax.fields import (
    OVERRIDING,
    SETTINGS,
    read_field,
    read_overrides,
    read_setting,
    split,
)
from converter.syntax.keys import Key
from converter.syntax.phrases import without_full_stop
from converter.syntax.source import Source, decode
from converter.syntax.text import Fragment, fragments, split_lines
from converter.syntax.tree import OverrideFile, OverrideLine

_EVERYONE = ("all", "all units", "every unit", "everyone")
_EXAMPLE = "write it like: Tactical Squad: quality = veteran"


def read_override_file(source: Source) -> OverrideFile:
    file = OverrideFile()
    for line in fragments(split_lines(decode(source)), source.name):
        with reporting(file.diagnostics):
            if any(map(str.isalnum, line.text)):
                _read_line(file, line)
    return file


def _read_line(file: OverrideFile, line: Fragment) -> None:
    parts = split(line)
    keyed = read_field(parts)
    if keyed and keyed.key in OVERRIDING and keyed.target is None:
        file.lines.append(OverrideLine(tuple(read_overrides(keyed))))
    elif keyed and keyed.key in SETTINGS and keyed.target is None:
        file.settings.append(read_setting(keyed))
    elif parts.value is None or not parts.value.text:
        raise InputError(error("syntax", "this line sets nothing", line.span, _EXAMPLE))
    else:
        target = keyed.target if keyed and keyed.key is Key.OVERRIDE else None
        subject, pieces = target or parts.head, pieces_of(without_full_stop(parts.value))
        overrides = tuple(each for piece in pieces for each in read_override(piece))
        is_for_all = fold(subject.text) in _EVERYONE
        file.lines.append(OverrideLine(overrides, None if is_for_all else subject, bool(target)))
