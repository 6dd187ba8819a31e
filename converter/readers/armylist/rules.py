"""Reads the rules that a list plays by: its `Rules:` lines, and its house rules in TOML."""

import re
from dataclasses import replace

from converter.common.bundled import RULE_SETS
from converter.common.diagnostics import Span
from converter.common.names import closest, name_key
from converter.syntax.fields import Field
from converter.syntax.text import Line, is_nothing, unquote
from converter.wh40k import StatedRules

HOUSE_RULES = "House rules"
END_OF_HOUSE_RULES = "End of house rules"
OPENING = re.compile(r"\s*+house rules?\s*+:\s*+(?:#.*)?", re.IGNORECASE)
CLOSING = re.compile(r"\s*+end (?:of )?house rules?[.\s]*+(?:#.*)?", re.IGNORECASE)


def take_house_rules(page: list[Line], file: str) -> tuple[list[Line], list[StatedRules]]:
    """Return the page with each block of house rules made a comment, and the blocks themselves."""
    rest, blocks = list(page), []
    start = None
    for at, line in enumerate(page):
        if start is None and OPENING.fullmatch(line.text):
            start = at
        elif start is not None and CLOSING.fullmatch(line.text):
            text = "".join(f"{each.text}\n" for each in page[start + 1 : at])
            span = Span(file=file, line=page[start].number)
            blocks.append(StatedRules(name=HOUSE_RULES, text=text, span=span))
            rest[start : at + 1] = [replace(each, text="#") for each in page[start : at + 1]]
            start = None
    return rest, blocks


def rule_sets_in(line: Field) -> list[StatedRules]:
    """Return the rule sets that a `Rules:` line names, each with its place."""
    parts = (
        value.part(*match.span())
        for value in line.values
        for match in re.finditer(r"[^,;]+", value.text)
    )
    return [
        StatedRules(name=unquote(each.text), span=each.span)
        for each in parts
        if not is_nothing(each.text)
    ]


def names_rule_sets(line: Field, *, below_a_unit: bool) -> bool:
    """Tell the list's own `Rules:` from a unit's special rules, which go by the same word."""
    if name_key(line.head.text) != name_key("Rules"):
        return False
    known = [path.stem for path in RULE_SETS.glob("*.toml")]
    return not below_a_unit or any(closest(each.name, known, 0.85) for each in rule_sets_in(line))
