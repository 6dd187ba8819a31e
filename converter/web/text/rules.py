"""Changes the rule sets and the house rules in a list's text."""

from collections.abc import Sequence

from converter.syntax.keys import Key
from converter.web.text import editing
from converter.web.text.outline import Outline
from converter.writers.language.rules import house_rules_lines


def with_rule_sets(text: str, names: Sequence[str]) -> str:
    """Name just these rule sets, on the first `Rules:` line if there is one."""
    for line in reversed([*Outline(text).fields(Key.RULES)][1:]):
        text = editing.rewrite_field(Outline(text), line, "").text
    return editing.set_setting(Outline(text), Key.RULES, ", ".join(names)).text


def with_house_rules(text: str, toml: str) -> str:
    """Replace the list's last house rules. New ones go below its units, and none take them out."""
    outline = Outline(text)
    lines = house_rules_lines(toml) if toml.strip() else []
    if block := outline.house_rules:
        start, length = block.line - 1, block.length
        if not lines and start and not outline.lines[start - 1].strip():
            start, length = start - 1, length + 1
        return editing.splice(outline, start, length, lines).text
    return editing.splice(outline, outline.end_of_list(), 0, ["", *lines]).text if lines else text
