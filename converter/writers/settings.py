"""Writes the lines of the form `Key: value`, which datasheets and army lists share."""

import re
import tomllib
from collections.abc import Iterable
from itertools import groupby

from converter.resolve.names import with_exact_target
from converter.syntax.choices import ends_in_price
from converter.syntax.keys import END_OF_HOUSE_RULES, ENDS_RULES, HOUSE_RULES, Key
from converter.syntax.text import plain_characters, quote, quote_text, quoted
from converter.wh40k import Force, Override, Posting, StatedRules, Unit

_WIDTH = 100
_PLAIN_SETTING = re.compile(r"[^\W_](?:[^\W_]|[/+-]|\.(?=[0-9])| (?=[^\W_]))*")


def field(key: str, value: object) -> list[str]:
    """Give the line, or none if there is no value."""
    if value is None:
        return []
    return [f"{key}: {quote_text(value) if isinstance(value, str) else value}"]


def listed(key: str, names: Iterable[str]) -> list[str]:
    """List names that are already quoted, with the key again wherever a line gets long."""
    lines: list[str] = []
    for name in names:
        if lines and len(lines[-1]) + len(name) < _WIDTH:
            lines[-1] += f", {name}"
        else:
            lines.append(f"{key}: {name}")
    return lines


def tagged(name: str, *tags: object) -> str:
    """Write a name with its tag, as in `Chainsword [2]` and `Smite [power, no profile]`."""
    tag = ", ".join(str(each) for each in tags if each)
    return f"{name} [{tag}]" if tag else name


def force_settings(force: Force) -> list[str]:
    return [
        *field(Key.ARMY if force.kind == "army" else Key.CODEX, force.name),
        *field(Key.EDITION, force.edition),
        *field(Key.GAME, force.game_system),
        *field(Key.VARY, force.vary_seed),
        *([f"{Key.ACCENT}: {force.accent}"] if force.accent else []),
        *map(override_line, force.overrides),
    ]


def skipped_lines(force: Force) -> list[str]:
    return [
        f"{Key.SKIPPED}: {quote(each.name)}: {quote_text(each.reason)}" for each in force.skipped
    ]


def override_line(override: Override, unit: Unit | None = None) -> str:
    spell = quoted if unit and with_exact_target(override, unit) != override else quote
    target = "" if override.target is None else f" {spell(override.target)}"
    return f"{Key.OVERRIDE}{target}: {setting(override)}"


def setting(override: Override) -> str:
    """Write `key = value`, with the value in quotes if it would read as a unit's price."""
    key, value = (
        each if _PLAIN_SETTING.fullmatch(each) and not each.endswith("-") else quoted(each)
        for each in (override.key, override.value)
    )
    return f"{key} = {quoted(override.value) if ends_in_price(f'{key} = {value}') else value}"


def formation_lines(before: tuple[Posting, ...], after: tuple[Posting, ...]) -> list[str]:
    """Give the headings that lead from one unit's place in the army to the next one's."""
    old, new = ({each.level: each.name for each in place} for place in (before, after))
    lines = []
    if old.get("company") != new.get("company"):
        lines += field(Key.COMPANY, new.get("company")) or [f"{Key.COMPANY}: none"]
        old.pop("platoon", None)
    if old.get("platoon") != new.get("platoon"):
        lines += field(Key.PLATOON, new.get("platoon")) or [f"{Key.PLATOON}: none"]
    return lines


def paragraphs(blocks: Iterable[list[str]]) -> str:
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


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
