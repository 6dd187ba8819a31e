"""Writes the lines of an army list that say which rules it plays by."""

import tomllib
from collections.abc import Iterable
from itertools import groupby

from converter.syntax.keys import END_OF_HOUSE_RULES, ENDS_RULES, HOUSE_RULES, Key
from converter.syntax.text import plain_characters
from converter.wh40k import StatedRules


def rules_lines(rules: Iterable[StatedRules]) -> list[str]:
    """Keep their order, since later rules win."""
    lines: list[str] = []
    for are_named, run in groupby(rules, key=lambda each: each.text is None):
        if are_named:
            lines.append(f"{Key.RULES}: {', '.join(each.name for each in run)}")
        else:
            lines += [line for each in run for line in house_rules_lines((each.text or "").strip())]
    return lines


def house_rules_lines(toml: str) -> list[str]:
    # Reading a list straightens its curly quotes, which would end a TOML string early.
    if _is_toml(toml) and not _is_toml(plain_characters(toml)):
        toml = "".join(c if plain_characters(c) == c else f"\\u{ord(c):04x}" for c in toml)
    lines = [f"# {line}" if ENDS_RULES.fullmatch(line) else line for line in toml.split("\n")]
    return [f"{HOUSE_RULES}:", *lines, END_OF_HOUSE_RULES]


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except (ValueError, RecursionError):
        return False
    return True
