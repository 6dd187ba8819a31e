"""The special rules in play, each with its line."""

from converter.common.names import fold, name_key
from converter.stargrunt import Force, Rule
from converter.writers.chapters.chapter import Chapter
from converter.writers.content import remarks
from converter.writers.content.tables import Table, plain, prose


def glossary(force: Force, with_options: bool) -> Chapter:
    rules = remarks.rules_in_play(force.units)
    if with_options:
        offered = (*force.armoury, *(weapon for unit in force.units for weapon in unit.options))
        rules += [rule for weapon in offered for rule in weapon.rules]
    once: dict[tuple[str, str | None], Rule] = {}
    for rule in sorted(rules, key=lambda each: fold(each.name)):
        once.setdefault((name_key(rule.name), rule.text), rule)
    rules = list(once.values())
    tables = (
        prose("glossary", "", (remarks.rule_line(rule) for rule in rules if rule.text)),
        _listed("No effect in Stargrunt", [rule.name for rule in rules if rule.text == ""]),
        _listed(remarks.UNKNOWN_RULES, [rule.name for rule in rules if rule.text is None]),
    )
    remark = "The special rules in play"
    return Chapter("Glossary", tuple(each for each in tables if each.rows), remark, 2, 11, 8)


def _listed(title: str, names: list[str]) -> Table:
    return prose("glossary", title, [plain(", ".join(names))] if names else [])
