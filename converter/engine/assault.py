"""Play a close assault through, from the test to charge to the last round of combat."""

from enum import StrEnum

from converter.engine.aiming import Situation, shots
from converter.engine.chance import Chance
from converter.engine.choice import worth
from converter.engine.close_combat import Ending, Fighter, end_round, fighter, strike
from converter.engine.combatant import Combatant
from converter.engine.morale import Nerve, Shock, confidence_test, passes
from converter.engine.turn import Order, combat_move, forbidden, reaction_for
from converter.engine.under_fire import fill_boxes, take_fire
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


class NoFight(StrEnum):
    BALKED = "no charge"
    FELL_SHORT = "charge falls short"


def assault(
    chance: Chance, attacker: Combatant, defender: Combatant, distance: float, in_cover: bool
) -> tuple[Ending | NoFight, float]:
    """How it ends, and the inches that the attacker has gone. `in_cover` is the defender's."""
    rules = attacker.rules
    check = reaction_for(Order.CHARGE, attacker.nerve, attacker.condition(), rules)
    die = charge_die(attacker.unit)
    if die is None or (check and not passes(chance, check)):
        return NoFight.BALKED, 0
    attacker.in_position = False
    if not _stands(chance, attacker, defender):
        defender.abandon_wounded(chance)
        return Ending.DEFENDER_FALLS_BACK, min(distance, combat_move(chance, die, rules))
    moved = combat_move(chance, die, rules)
    if moved < distance:
        chance.say('It falls short of {:g}", and the defender may fire.', distance)
        _free_fire(chance, attacker, defender, distance - moved)
        return NoFight.FELL_SHORT, moved
    for number in range(1, rules.close_combat.most_rounds + 1):
        chance.say("Round {}.", number)
        ending = _round(chance, attacker, defender, number == 1, in_cover or defender.in_position)
        if ending is not Ending.FIGHT_ON:
            return ending, distance
        if defender.unit.melee is None:
            break
    return Ending.ATTACKER_FALLS_BACK, distance


def _stands(chance: Chance, attacker: Combatant, defender: Combatant) -> bool:
    if defender.unit.melee is None:
        return True
    if causes_terror(attacker.unit):
        defender.shock(chance, Shock.TERROR)
    threat = stand_threat(attacker.unit, defender.unit, attacker.rules.close_combat)
    chance.say("{} must test to stand.", defender.unit.title)
    lost = confidence_test(chance, defender.nerve, threat)
    defender.lose_confidence(chance, lost)
    return not lost


def _free_fire(chance: Chance, attacker: Combatant, defender: Combatant, distance: float) -> None:
    rules = defender.rules
    if forbidden(Order.FIRE, defender.condition()._replace(suppression=0, fired_on=True)):
        return
    open_to = shots(defender.unit, attacker.unit, Situation(distance), rules)
    if open_to and fires_at_charge(chance, defender.nerve, defender.suppression):
        shot = max(open_to, key=lambda each: worth(each, attacker.unit, rules))
        chance.say("It fires {}.", shot.salvo.label)
        take_fire(chance, defender.unit, shot, attacker)


def _round(
    chance: Chance, attacker: Combatant, defender: Combatant, first: bool, in_cover: bool
) -> Ending:
    charger = fighter_of(attacker, charging=first)
    charged = fighter_of(defender, in_cover=first and in_cover)
    dealt, defenders = strike(chance, charger, charged)
    taken, attackers = strike(chance, charged, charger)
    sides = []
    for side, toll, squad in ((attacker, taken, attackers), (defender, dealt, defenders)):
        if side.unit.vehicle:
            fill_boxes(side, toll.casualties)
        else:
            # Power armour may have put some of the fallen back on their feet.
            fallen = side.bleed(chance, squad).casualties
            toll = toll._replace(casualties=fallen, finished=not side.figures)
        sides.append((side.unit.title, fighter_of(side).nerve, toll))
    ending, lost = end_round(chance, (sides[0], sides[1]), attacker.rules.close_combat)
    if lost:
        loser = attacker if ending is Ending.ATTACKER_FALLS_BACK else defender
        loser.lose_confidence(chance, lost)
        loser.abandon_wounded(chance)
    return ending


def fighter_of(side: Combatant, *, charging: bool = False, in_cover: bool = False) -> Fighter:
    made = fighter(
        side.unit,
        side.squad,
        side.rules,
        confidence=side.confidence,
        charging=charging,
        in_cover=in_cover,
        boxes_filled=side.boxes_filled,
    )
    return made._replace(nerve=made.nerve._replace(leadership=side.nerve.leadership))
