"""The steps that lead up to a close combat."""

from converter.engine.chance import Chance
from converter.engine.reaction import Nerve, passes
from converter.rules.game import CloseCombatRules, GameRules
from converter.stargrunt import Die, Effect, Unit


def causes_terror(unit: Unit) -> bool:
    return Effect.TERROR in unit.effects or any(
        Effect.TERROR in weapon.effects for weapon in unit.weapons if weapon.count
    )


def weight(unit: Unit, rules: CloseCombatRules) -> int:
    """What a unit counts for in the odds of a charge."""
    if unit.vehicle:
        return rules.mech_weight
    return sum(
        figure.count * (rules.power_armour_weight if figure.power_armour else 1)
        for figure in unit.roster
    )


def stand_threat(attacker: Unit, defender: Unit, rules: CloseCombatRules) -> int:
    """The threat of the defender's confidence test. If that fails, it falls back."""
    odds = weight(attacker, rules) // max(1, weight(defender, rules))
    return max(rules.least_threat, odds) * (rules.terror if causes_terror(attacker) else 1)


def longest_charge(unit: Unit, rules: GameRules) -> int:
    die = charge_die(unit)
    return die * rules.command.combat_move if die else 0


def charge_die(unit: Unit) -> Die | None:
    return unit.encumbered_move_die if unit.encumbered else unit.move_die


def fires_at_charge(chance: Chance, defender: Nerve, suppression: int) -> bool:
    """Whether the defender takes its free fire at a charge that fell short."""
    if not suppression:
        return True
    return passes(chance, defender.check("Firing while suppressed", suppression))
