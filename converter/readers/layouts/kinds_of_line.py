"""What a line of a unit's entry is, as far as the line itself tells."""

import re

from converter.readers.layouts.page import Text
from converter.readers.layouts.sentences import split_key
from converter.readers.layouts.statements import equipment_statement, is_everyone
from converter.readers.layouts.words import is_name, share_a_word
from converter.syntax.armoury import standard_armoury
from converter.syntax.keys import LISTS, Key, exact_key, targeted_key

SORTED = LISTS | {Key.TYPE, Key.TRANSPORT, Key.POINTS, Key.ROLE}
"""The keys whose values a pasted page words in its own way."""
COUNT = re.compile(r"(?:\d|(?:an?|one|two|three|four|five|six|seven|eight|nine|ten) )", re.I)
_BETWEEN_ITEMS = re.compile(r"(?:[,;]|\band\b|\binstead of\b|^) ?(?:(?:an?|\d\d?x?|two) )?")
_SWAP = re.compile(r"(?:replaces?|swaps?|exchanges?) .+ (?:with|for) ", re.IGNORECASE)
_LONGEST_SETTING, _MOST_ITEMS = 80, 12


def is_setting(text: Text) -> bool:
    """Whether the line is one that only the datasheet language has, such as an override."""
    head, _, value = text.text.partition(":")
    key = exact_key(head.strip()[:40])
    if key is Key.COMMANDER:
        return value.strip().lower() in ("yes", "no")
    if targeted_key(head) or key in (Key.OVERRIDE, Key.ALIAS, Key.NOT_WEAPONS, Key.SKIPPED):
        return bool(value.strip())
    plain = key is Key.NOTE or is_name(value.strip()) or len(value.split()) == 1
    return (
        key not in (None, Key.UNUSED, Key.UNIT, *SORTED) and plain and len(value) < _LONGEST_SETTING
    )


def is_a_bearers_line(text: Text, names: list[str], under: Key | None) -> bool:
    """Of `Sergeant: power fist`."""
    key, head, value = split_key(text.text)
    if not value or targeted_key(head) or key not in (None, Key.COMMANDER):
        return False
    kin = any(share_a_word(head, name) for name in names) and is_name(head.lstrip("0123456789x "))
    if not kin or (under in (Key.OPTIONS, Key.TYPE) and text.bullet):
        return False
    first = re.split(r",| and | instead ", value)[0].strip(" .")
    described = under in (Key.SPECIAL_RULES, Key.TYPE) or not is_name(first) or is_setting(text)
    return is_known_gear(first) or not described or bool(_SWAP.match(value))


def arms_someone(line: str, names: list[str]) -> bool:
    """Of `One model has a flamer`."""
    statement = equipment_statement(line[:200], loosely=True)
    if statement is None or not is_known_gear(statement.what):
        return False
    counted = COUNT.match(f"{statement.who} ") or is_everyone(statement.who)
    return bool(counted) or any(share_a_word(statement.who, each) for each in names)


def is_known_gear(text: str) -> bool:
    items = [each.strip() for each in _BETWEEN_ITEMS.split(text.rstrip(".")) if each.strip()]
    return 0 < len(items) < _MOST_ITEMS and all(map(standard_armoury().find, items))
