"""The sections of the sheet, in order."""

from converter.rules.game import GameRules
from converter.writers.reference import combat, morale
from converter.writers.reference.wording import Section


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
