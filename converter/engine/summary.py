"""The quick-reference sheet, in words and tables, for whichever rules are on."""

from converter.engine import summary_combat as combat
from converter.engine import summary_morale as morale
from converter.engine.wording import Line, Section, Table
from converter.rules.game import GameRules

__all__ = ["Line", "Section", "Table", "summary"]


def summary(rules: GameRules) -> tuple[Section, ...]:
    """In the order of play. It fills two pages."""
    sections = (
        morale.dice_and_turn(rules),
        combat.fire_at_infantry(rules),
        combat.wounds(rules),
        combat.fire_at_vehicles(rules),
        combat.crews(rules),
        morale.confidence(rules),
        morale.reactions(rules),
        morale.suppression(rules),
        morale.panic(rules),
        morale.command(rules),
        combat.close_combat(rules),
    )
    return (*sections, combat.accidents(rules)) if rules.accidents.enabled else sections
