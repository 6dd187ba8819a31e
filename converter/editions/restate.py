"""Restates a force of a later edition on the 2008 scale."""

from converter.common.diagnostics import Diagnostic
from converter.rules.editions import EditionRules
from converter.wh40k import Force


def restate(force: Force, rules: EditionRules) -> tuple[Force, list[Diagnostic]]:
    return force, []
