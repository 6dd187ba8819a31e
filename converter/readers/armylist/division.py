"""Tells a list's own lines from the datasheets typed among them, and a list from other text."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from converter.common.diagnostics import InputError
from converter.readers.armylist.posted import is_an_export, is_heading_or_total, without_heading
from converter.readers.armylist.unit_line import setting_in
from converter.readers.datasheet.headers import Header, read_header
from converter.readers.datasheet.keys import Key, exact_key
from converter.readers.datasheet.lines import Fragment, Line, split_lines
from converter.readers.datasheet.rows import looks_like_row
from converter.readers.datasheet.settings import SETTINGS
from converter.readers.datasheet.statements import Field, fragments, split

LIST_KEYS = (Key.ARMY, Key.CODEX, Key.COMPANY, Key.PLATOON, Key.SKIPPED, *SETTINGS)

_DEFINING = (Key.ALIAS, Key.NOT_WEAPONS)
_OF_A_DATASHEET = (Key.WARGEAR, Key.COMPOSITION, Key.OPTIONS, Key.SPECIAL_RULES, Key.TYPE)
_MARKER = re.compile(r"^[ \t]*+datasheets?[ \t]*+:[ \t\r]*+(?:#.*)?$", re.I | re.M)
_FRAME = re.compile(r"^[ \t]*+(army|codex|platoon|company)[ \t]*+:", re.I | re.M)
_STATS = re.compile(
    r"(?<![^\W\d])(?:WS|BS|Sv|Ld|AP|HA|OC|Toughness|Strength|Alcance)(?![^\W\d])|\bRange\W++S\b",
    re.I,
)
_COUNTED = re.compile(r"[0-9]{1,9} ?[x×] ?[^\W\d]|[^:,|]{1,80}? [x×] ?[0-9]{1,9}(?![^\s:,])", re.I)
_VALUES = re.compile(r"(?:(?<!\S)[0-9]\S{0,3}+\s++){2}[0-9]|(?:[,;][0-9]{1,3}+){3}")
_COLUMNS = re.compile(r"(?:unit|name|squad)(?: name)?[,;\t]", re.IGNORECASE)
_NAME_LIKE = re.compile(r"[\w'’\"“][^|\t=<>{};]{1,200}")
_LONGEST_PLAIN_LIST = 60
_LONGEST_NAME = 7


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
    marker = next((at for at, each in enumerate(lines) if _MARKER.match(each.text)), None)
    if marker is not None:
        division.marker, division.below_marker = lines[marker].line, lines[marker + 1 :]
        lines = lines[:marker]
    headers = [read_header(each) if each.text else None for each in lines]
    titles = _titles(lines, headers)
    weapons: Header | None = None
    in_entry = False
    for at, line in enumerate(lines):
        keyed = setting_in(split(line)) if line.text else None
        key, header = keyed.key if keyed else None, headers[at]
        if header:
            weapons = header if header.kind == "weapon" else None
        if at in titles or key is Key.UNIT or (header and not weapons):
            in_entry = division.has_models = True
        elif key in (Key.ARMY, Key.CODEX, Key.COMPANY, Key.PLATOON) or (
            not key and at and not lines[at - 1].text and _COUNTED.match(line.text)
        ):
            in_entry = False
        is_row = weapons and not key and line.text and looks_like_row(line, weapons)
        if in_entry or header or is_row or key in _DEFINING or not line.text:
            division.sheets.append(line)
        elif any(each.isalnum() for each in line.text) and not is_heading_or_total(line.text):
            weapons, body = None, split(line).body
            unit = without_heading(body)
            division.own.append(keyed if keyed and unit == body else unit)
    return division


def looks_like_army_list(text: str) -> bool:
    """Whether the text names units, as against describing them with stat lines."""
    if _MARKER.search(text):
        return True
    frames = {each.lower() for each in _FRAME.findall(text)}
    has_stats = _STATS.search(text) is not None
    if not frames and (has_stats or is_an_export(text)):
        return False
    try:
        division = divide(fragments(split_lines(text), ""))
    except InputError:
        return False
    has_stats |= division.has_models
    lines = [each.text for each in division.unit_lines]
    keys = {each.key for each in division.own if isinstance(each, Field)}
    if not lines:
        return (
            not has_stats and bool(frames) and keys.issubset(LIST_KEYS) and Key.SKIPPED not in keys
        )
    if not keys.isdisjoint(_OF_A_DATASHEET) and (has_stats or frames <= {"codex"}):
        return False
    if has_stats:
        return _is_list_with_tables(division, frames)
    if not frames and (any(map(_VALUES.search, lines)) or _COLUMNS.match(lines[0])):
        return False  # another game's stat line, or a spreadsheet
    if frames or any(_COUNTED.match(each) for each in lines):
        return 2 * sum(map(_is_name_like, lines)) >= len(lines)
    prose = any(each.endswith(".") and ":" not in each and each.count(" ") > 4 for each in lines)
    return len(lines) <= _LONGEST_PLAIN_LIST and all(map(_is_name_like, lines)) and not prose


def _is_list_with_tables(division: Division, frames: set[str]) -> bool:
    lines = division.unit_lines
    names = [each.text.partition(":")[0].partition('"')[0] for each in lines]
    if any(map(_STATS.search, names)) or not all(_is_name_like(each.text) for each in lines):
        return False
    first_sheet = next((each.line.number for each in division.sheets if each.text), None)
    leading = [each for each in lines if first_sheet is None or each.line.number < first_sheet]
    if division.has_models and frames == {"codex"}:
        return any(_COUNTED.match(each.text) for each in leading)
    marked = any(_COUNTED.match(each.text) or ":" in each.text for each in lines)
    return marked or (frames != {"codex"} and (not division.has_models or len(frames) > 1))


def _is_name_like(text: str) -> bool:
    name = re.split(r'[:,"]| with ', text, maxsplit=1)[0]
    return (
        bool(_NAME_LIKE.match(text)) and len(name.split()) <= _LONGEST_NAME and name.isprintable()
    )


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
