"""Tells a list's own lines from the datasheets typed among them."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from converter.readers.armylist.posted import is_heading_or_total, without_heading
from converter.readers.armylist.rules import names_rule_sets
from converter.readers.armylist.unit_line import setting_in
from converter.syntax.fields import SETTINGS, Field, split
from converter.syntax.keys import Key, exact_key
from converter.syntax.rows import Header, looks_like_row, read_header
from converter.syntax.text import Fragment, Line

LIST_KEYS = (Key.ARMY, Key.CODEX, Key.COMPANY, Key.PLATOON, Key.SKIPPED, Key.RULES, *SETTINGS)

_DEFINING = (Key.ALIAS, Key.NOT_WEAPONS)
MARKER = re.compile(r"^[ \t]*+datasheets?[ \t]*+:[ \t\r]*+(?:#.*)?$", re.I | re.M)
COUNTED = re.compile(r"[0-9]{1,9} ?[x×] ?[^\W\d]|[^:,|]{1,80}? [x×] ?[0-9]{1,9}(?![^\s:,])", re.I)


@dataclass(slots=True)
class Division:
    own: list[Field | Fragment] = field(default_factory=list)
    """The list's settings, and its units' lines."""
    sheets: list[Fragment] = field(default_factory=list)
    marker: Line | None = None
    """The line `Datasheets:`, below which everything is datasheets."""
    below_marker: list[Fragment] = field(default_factory=list)
    has_models: bool = False

    @property
    def unit_lines(self) -> list[Fragment]:
        return [each for each in self.own if isinstance(each, Fragment)]


def armies_in(lines: list[Fragment]) -> list[list[Fragment]]:
    """The lines of each army. Every `Army:` line but the first starts another."""
    heads = (each.text.partition(":") for each in lines)
    starts = [
        at for at, (key, colon, _) in enumerate(heads) if colon and exact_key(key) is Key.ARMY
    ]
    return [lines[start:end] for start, end in pairwise([0, *starts[1:], len(lines)])]


def divide(lines: list[Fragment]) -> Division:
    division = Division()
    marker = next((at for at, each in enumerate(lines) if MARKER.match(each.text)), None)
    if marker is not None:
        division.marker, division.below_marker = lines[marker].line, lines[marker + 1 :]
        lines = lines[:marker]
    headers = [read_header(each) if each.text else None for each in lines]
    titles = _titles(lines, headers)
    weapons: Header | None = None
    in_entry = below_a_unit = False
    for at, line in enumerate(lines):
        keyed = setting_in(split(line)) if line.text else None
        key, header = keyed.key if keyed else None, headers[at]
        if header:
            weapons = header if header.kind == "weapon" else None
        if at in titles or key is Key.UNIT or (header and not weapons):
            in_entry = division.has_models = True
        elif key in (Key.ARMY, Key.CODEX, Key.COMPANY, Key.PLATOON) or (
            not key and at and not lines[at - 1].text and COUNTED.match(line.text)
        ):
            in_entry = False
        is_row = weapons and not key and line.text and looks_like_row(line, weapons)
        if in_entry or header or is_row or key in _DEFINING or not line.text:
            division.sheets.append(line)
        elif any(each.isalnum() for each in line.text) and not is_heading_or_total(line.text):
            weapons, body = None, split(line).body
            unit = without_heading(body)
            if keyed and names_rule_sets(keyed, below_a_unit=below_a_unit):
                keyed.key = Key.RULES
            below_a_unit |= not keyed
            division.own.append(keyed if keyed and unit == body else unit)
    return division


def _titles(lines: list[Fragment], headers: list[Header | None]) -> set[int]:
    """Where the lines are that open an entry: above a stat table, and any keys between."""
    titles = set()
    for at, header in enumerate(headers):
        if header and header.kind == "model" and header.title is None:
            for above in range(at - 1, -1, -1):
                head, colon, _ = lines[above].text.partition(":")
                key = exact_key(head) if colon else None
                if key in (*LIST_KEYS, Key.UNIT) or headers[above] or (head and not key):
                    titles |= set() if key else {above}
                    break
    return titles
