"""A rule set is built from named rule sets and TOML files, each laid over the last."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, ValidationError

from converter.common.bundled import MISSIONS, RULE_SETS
from converter.common.diagnostics import Diagnostic, InputError, Span, error
from converter.common.names import did_you_mean, name_key
from converter.rules.missions import Mission
from converter.rules.ruleset import RuleSet, RulesFile
from converter.rules.special import SpecialRule, bundled_rule
from converter.stargrunt import Origin

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails

_FORMAT = 1
_HEADER_KEYS = ("description", "include", "format")
_KEY = r"""[\w-]++|"[^"]*+"|'[^']*+'"""
_DOTTED = rf"(?:{_KEY})(?:\s*+\.\s*+(?:{_KEY}))*+"
_KEYS = re.compile(rf"\s*+(?:\[++\s*+(?P<heading>{_DOTTED})\s*+\]|(?P<keys>{_DOTTED})\s*+=)")
_REASONS = {
    "int": "it must be a whole number, with no quotes or units",
    "float": "it must be a number, with no quotes or units",
    "finite": "it must be a number",
    "bool": "it must be true or false",
    "string": 'it must be words in "straight quotes"',
    "tuple": "it must be a list in square brackets",
    "frozen": "it must be a list in square brackets",
    "dict": "it must be a table",
    "model": "it must be a table",
    "missing": "it has too few values",
}
"""These reword pydantic's errors, by the first word of their type."""
Settings = dict[str, Any]


def named_rule_sets() -> dict[str, str]:
    """Give each bundled rule set's name and description."""
    names = sorted(path.stem for path in RULE_SETS.glob("*.toml"))
    return {name: _parse(named_file(name)).get("description", "") for name in names}


def named_file(name: str, span: Span | None = None) -> RulesFile:
    paths = {name_key(path.stem): path for path in sorted(RULE_SETS.glob("*.toml"))}
    if path := paths.get(name_key(name)):
        return RulesFile(path.stem, path.read_text(encoding="utf-8"), is_bundled=True)
    names = [path.stem for path in paths.values()]
    hint = did_you_mean(name, names) or f"the rule sets are {', '.join(names)}"
    raise InputError(error("unknown-rules", f"no rule set or file is called {name}", span, hint))


def build_rules(files: Iterable[RulesFile]) -> RuleSet:
    """Build the rules, or raise `InputError` with every problem of the first faulty file."""
    rules = RuleSet.model_construct()
    for file in files:
        rules = _laid_over(rules, file)
    return rules


@lru_cache(maxsize=64)
def _laid_over(rules: RuleSet, file: RulesFile) -> RuleSet:
    return _apply(rules, file).but(files=(*rules.files, file))


def _apply(rules: RuleSet, file: RulesFile) -> RuleSet:
    settings = _parse(file)
    for name in _included(settings, file):
        rules = _apply(rules, named_file(name, _place(file, ["include"])))
    problems: list[Diagnostic] = []
    tables = [name for name in RuleSet.model_fields if name != "files"]
    for key, table in settings.items():
        if key in _HEADER_KEYS:
            continue
        if key not in tables:
            problems.append(_unknown_key(file, [key], [*tables, *_HEADER_KEYS]))
        elif not isinstance(table, dict):
            problems.append(_bad_value(file, [key], f"it must be a table, written [{key}]"))
        elif key == "special_rules":
            rules = rules.but(special_rules=_special_rules(rules, table, file, problems))
        else:
            rules = rules.but(**{key: _changed(getattr(rules, key), table, file, [key], problems)})
    if problems:
        raise InputError(*problems)
    return rules


def _parse(file: RulesFile) -> Settings:
    try:
        settings = tomllib.loads(file.text)
    except (ValueError, RecursionError) as failure:
        place = re.search(r" \(at line (\d+), column (\d+)\)", str(failure))
        last = file.text.rstrip().count("\n") + 1
        span = _line(file, int(place[1]), int(place[2])) if place else _line(file, last, 1)
        reason = str(failure).split(" (at ")[0].lower()
        hint = 'each line is [table] or key = value, with words in "straight quotes"'
        raise InputError(error("bad-rules", f"this is not TOML: {reason}", span, hint)) from None
    if settings.get("format", _FORMAT) not in (_FORMAT, str(_FORMAT)):
        raise InputError(_bad_value(file, ["format"], f"this release reads format {_FORMAT}"))
    return settings


def _included(settings: Settings, file: RulesFile) -> list[str]:
    names = settings.get("include", [])
    names = [names] if isinstance(names, str) else names
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise InputError(_bad_value(file, ["include"], "it must be a list of rule sets' names"))
    # Later ones win, so only the last mention of each counts.
    return list({name_key(name): name for name in reversed(names)}.values())[::-1]


def _special_rules(
    rules: RuleSet, table: Settings, file: RulesFile, problems: list[Diagnostic]
) -> tuple[SpecialRule, ...]:
    own = {name_key(rule.name): rule for rule in rules.special_rules}
    for name, entry in table.items():
        path = ["special_rules", name]
        entry = {"text": entry} if isinstance(entry, str) else entry
        if not isinstance(entry, dict):
            problems.append(_bad_value(file, path, "it must be a line of text, or a table"))
            continue
        known = bundled_rule(name_key(name)) or SpecialRule(name=name)
        rule = own.get(name_key(known.name), known).but(origin=Origin.RULES)
        own[name_key(known.name)] = _changed(rule, entry, file, path, problems)
    return tuple(own.values())


def _changed(
    table: BaseModel,
    changes: Settings,
    file: RulesFile,
    path: list[str],
    problems: list[Diagnostic],
) -> Any:
    try:
        return type(table).model_validate(_merged(table, changes))
    except ValidationError as failure:
        for each in failure.errors():
            keys = [key for key in each["loc"] if isinstance(key, str)]
            if each["type"] == "extra_forbidden":
                problems.append(_unknown_key(file, path + keys, _keys_of(table, keys[:-1])))
            else:
                reason = _reason(each)
                problems.append(_bad_value(file, path + keys, reason))
        return table


def _reason(fault: "ErrorDetails") -> str:
    context = fault.get("ctx", {})
    bounds = {"ge": "at least", "le": "at most", "gt": "more than", "lt": "less than"}
    if bound := next((each for each in bounds if each in context), None):
        return f"it must be {bounds[bound]} {context[bound]}"
    if "expected" in context:
        return f"it must be {context['expected']}"
    if "error" in context:
        return str(context["error"])
    for length, words in (("min_length", "at least"), ("max_length", "at most")):
        if length in context:
            return f"its length must be {words} {context[length]}"
    return _REASONS.get(fault["type"].partition("_")[0], "it cannot have that value")


def _merged(table: BaseModel, changes: Settings) -> Settings:
    merged = {name: getattr(table, name) for name in type(table).model_fields}
    for key, value in changes.items():
        nested = isinstance(value, dict) and isinstance(merged.get(key), BaseModel)
        merged[key] = _merged(merged[key], value) if nested else value
    return merged


def _keys_of(table: Any, path: Sequence[str]) -> list[str]:
    for key in path:
        table = getattr(table, key, None)
    return list(getattr(type(table), "model_fields", ()))


def _unknown_key(file: RulesFile, path: list[str], keys: list[str]) -> Diagnostic:
    hint = did_you_mean(path[-1], keys) or _other_table(path[-1])
    hint = hint or f"the keys here are {', '.join(keys)}"
    return error("unknown-setting", f"{'.'.join(path)} is not a setting", _place(file, path), hint)


def _other_table(key: str) -> str | None:
    homes = (name for name, table in RuleSet() if key in _keys_of(table, ()))
    return next((f"put it under [{name}]" for name in homes), None)


def _bad_value(file: RulesFile, path: list[str], reason: str) -> Diagnostic:
    return error("bad-setting", f"{'.'.join(path)}: {reason}", _place(file, path))


def _place(file: RulesFile, path: list[str]) -> Span:
    """Find the line that sets a path of keys, or as much of it as any does.

    tomllib keeps no positions, so this follows the tables' headings and the keys below them.
    """
    table: list[str] = []
    best, found = 0, _line(file, 1, 1)
    for number, line in enumerate(file.text.split("\n"), 1):
        if not (match := _KEYS.match(line)):
            continue
        keys = [each.strip("\"'") for each in re.findall(_KEY, match["heading"] or match["keys"])]
        table = keys if match["heading"] else table
        whole = keys if match["heading"] else [*table, *keys]
        shared = min(len(whole), len(path))
        if shared > best and whole[:shared] == path[:shared]:
            # The rest of the path may be in a table within the line.
            last = next(key for key in reversed([*keys[-1:], *path]) if key in line)
            best, found = (
                shared,
                _line(file, number, line.find(last) + 1).but(length=len(last) or 1),
            )
    return found


def _line(file: RulesFile, line: int, column: int) -> Span:
    text = file.text.split("\n")[line - 1].rstrip("\r")
    return Span(file=file.name, line=line, column=column, text=text)


def read_mission(file: RulesFile) -> Mission:
    """Read a mission's file, or raise `InputError` with every problem in it."""
    settings = {key: each for key, each in _parse(file).items() if key != "format"}
    try:
        mission = Mission.model_validate(settings)
    except ValidationError as failure:
        problems = []
        for each in failure.errors():
            keys = [key for key in each["loc"] if isinstance(key, str) and key != "[key]"]
            reasons = {
                "missing": "it is missing",
                "extra_forbidden": "missions have no such key",
                "string_too_short": "it is empty",
            }
            reason = each["msg"].removeprefix("Value error, ").replace("Input", "it")
            problems.append(
                _bad_value(file, keys or ["mission"], reasons.get(each["type"], reason))
            )
        raise InputError(*problems) from None
    for name in mission.rules:
        named_file(name, _place(file, ["rules"]))
    return mission


@lru_cache(maxsize=16)
def bundled_mission(name: str) -> Mission:
    return read_mission(RulesFile(name, (MISSIONS / f"{name}.toml").read_text(encoding="utf-8")))
