"""Tells an army list from other text."""

import re

from converter.common.diagnostics import InputError
from converter.readers.armylist.division import COUNTED, LIST_KEYS, MARKER, Division, divide
from converter.readers.armylist.rules import take_house_rules
from converter.syntax.fields import Field
from converter.syntax.keys import Key
from converter.syntax.text import fragments, split_lines
from converter.syntax.vocabulary import load_words

_OF_A_DATASHEET = (Key.WARGEAR, Key.COMPOSITION, Key.OPTIONS, Key.SPECIAL_RULES, Key.TYPE)
_FRAME = re.compile(r"^[ \t]*+(army|codex|platoon|company)[ \t]*+:", re.I | re.M)
_STATS = re.compile(
    r"(?<![^\W\d])(?:WS|BS|Sv|Ld|AP|HA|OC|Toughness|Strength|Alcance)(?![^\W\d])|\bRange\W++S\b",
    re.I,
)
_VALUES = re.compile(r"(?:(?<!\S)[0-9]\S{0,3}+\s++){2}[0-9]|(?:[,;][0-9]{1,3}+){3}")
_COLUMNS = re.compile(r"(?:unit|name|squad)(?: name)?[,;\t]", re.IGNORECASE)
_NAME_LIKE = re.compile(r"[\w'’\"“][^|\t=<>{};]{1,200}")
_LONGEST_PLAIN_LIST = 60
_LONGEST_NAME = 7


def looks_like_army_list(text: str) -> bool:
    """Whether the text names units, as against describing them with stat lines."""
    page, house_rules = take_house_rules(split_lines(text), "")
    if house_rules or MARKER.search(text):
        return True
    frames = {each.lower() for each in _FRAME.findall(text)}
    has_stats = _STATS.search(text) is not None
    if not frames and (has_stats or is_an_export(text)):
        return False
    try:
        division = divide(fragments(page, ""))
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
    if frames or any(COUNTED.match(each) for each in lines):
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
        return any(COUNTED.match(each.text) for each in leading)
    marked = any(COUNTED.match(each.text) or ":" in each.text for each in lines)
    return marked or (frames != {"codex"} and (not division.has_models or len(frames) > 1))


def _is_name_like(text: str) -> bool:
    name = re.split(r'[:,"]| with ', text, maxsplit=1)[0]
    return (
        bool(_NAME_LIKE.match(text)) and len(name.split()) <= _LONGEST_NAME and name.isprintable()
    )


def is_an_export(text: str) -> bool:
    """Whether the text is a roster that an army builder has written out for people to read."""
    marks = tuple(load_words("list-words")["export_marks"])
    return any(line.lstrip().startswith(marks) for line in text.splitlines())
