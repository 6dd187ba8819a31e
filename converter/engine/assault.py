"""Play a close assault through, from the test to charge to the last round of combat."""

from enum import StrEnum

from converter.engine.aiming import Shot, Situation, shots, worth
from converter.engine.chance import Chance
from converter.engine.close_combat import Ending, Fighter, end_round, fighter, strike
from converter.engine.combatant import Combatant
from converter.engine.morale import Confidence, Nerve, Shock, confidence_test, passes
from converter.engine.turn import Order, combat_move, forbidden, reaction_for
from converter.engine.under_fire import take_hits
from converter.rules.game import CloseCombatRules, GameRules
from converter.stargrunt import Die, Effect, Unit


def causes_terror(unit: Unit) -> bool:
    return Effect.TERROR in unit.effects or any(
        Effect.TERROR in weapon.effects for weapon in unit.weapons if weapon.count
    )


CHARGE_MOVES = 2
"""A charge has a combat move for each of its actions."""


def weight(unit: Unit, rules: CloseCombatRules) -> int:
    """Return what a unit counts for in the odds of a charge."""
    if unit.vehicle:
        return rules.mech_weight
    return sum(
        figure.count * (rules.power_armour_weight if figure.power_armour else 1)
        for figure in unit.roster
    )


def stand_threat(attacker: Unit, defender: Unit, rules: CloseCombatRules) -> int:
    """Return the threat of the defender's confidence test. If that fails, it falls back."""
    odds = weight(attacker, rules) // max(1, weight(defender, rules))
    return max(rules.least_threat, odds) * (rules.terror if causes_terror(attacker) else 1)


def longest_charge(unit: Unit, rules: GameRules) -> int:
    die = charge_die(unit)
    return CHARGE_MOVES * die * rules.command.combat_move if die else 0


def charge_die(unit: Unit) -> Die | None:
    return unit.encumbered_move_die if unit.encumbered else unit.move_die


def retreat(unit: Unit, rules: CloseCombatRules) -> int:
    """Return how many inches a unit falls back."""
    return max(rules.least_retreat, unit.move) if unit.move else 0


class NoFight(StrEnum):
    BALKED = "no charge"
    """It costs one action. The other remains, but not for a charge."""
    STOPPED = "fire stops the charge"
    FELL_SHORT = "charge falls short"


def assault(
    chance: Chance, attacker: Combatant, defender: Combatant, distance: float, in_cover: bool
) -> tuple[Ending | NoFight, float]:
    """Return how it ends, and the inches that the attacker went. `in_cover` is the defender's."""
    rules = attacker.rules
    check = reaction_for(Order.CHARGE, attacker.nerve, attacker.condition(), rules)
    die = charge_die(attacker.unit)
    if die is None or (check and not passes(chance, check)):
        return NoFight.BALKED, 0
    attacker.in_position = False
    if not _stands(chance, attacker, defender):
        chance.say('It falls back {}".', retreat(defender.unit, rules.close_combat))
        defender.abandon_wounded(chance)
        return Ending.DEFENDER_FALLS_BACK, distance
    moved = combat_move(chance, die, rules)
    if moved < distance:
        chance.say('It falls short of {:g}", and the defender may fire.', distance)
        if not _survives_fire(chance, attacker, defender, distance - moved):
            return NoFight.STOPPED, 0
        moved += combat_move(chance, die, rules)
    if moved < distance:
        chance.say("It is still short, and may go on next turn.")
        return NoFight.FELL_SHORT, moved
    return _fight(chance, attacker, defender, in_cover or defender.in_position), distance


def _stands(chance: Chance, attacker: Combatant, defender: Combatant) -> bool:
    if defender.unit.melee is None:
        return True
    if defender.confidence >= Confidence.BROKEN:
        chance.say("{} is {}, and does not stand.", defender.unit.title, defender.confidence)
        defender.confidence = Confidence.ROUTED
        return False
    if causes_terror(attacker.unit):
        defender.shock(chance, Shock.TERROR)
    threat = stand_threat(attacker.unit, defender.unit, attacker.rules.close_combat)
    chance.say("{} must test to stand.", defender.unit.title)
    lost = confidence_test(chance, defender.nerve, threat)
    defender.lose_confidence(chance, lost)
    return not lost


def shot_at_charge(defender: Combatant, attacker: Unit, distance: float) -> Shot | None:
    """Return the defender's best fire action at a charge that is still `distance` away."""
    rules = defender.rules
    condition = defender.condition()._replace(suppression=0, fired_on=True)
    if defender.systems_out or forbidden(Order.FIRE, condition):
        return None
    open_to = shots(defender.unit, attacker, Situation(distance), rules)
    return max(open_to, key=lambda each: worth(each, attacker, rules), default=None)


def pinning_markers(defender: Combatant) -> int:
    """Count the markers that hinder its fire at a charge. Those of a vehicle or mech do not."""
    return 0 if defender.unit.vehicle else defender.suppression


def fires_at_charge(chance: Chance, defender: Nerve, markers: int, rules: CloseCombatRules) -> bool:
    """Say whether the defender takes its free fire at a charge that fell short."""
    if not markers:
        return True
    if not rules.suppressed_fire:
        chance.say("It is suppressed, and cannot.")
        return False
    return passes(chance, defender.check("Firing while suppressed", markers))


def charges_on(chance: Chance, attacker: Nerve, casualties: int) -> bool:
    """Say whether a charge goes on through fire. Only casualties call for a test."""
    return not casualties or passes(chance, attacker.check("Charging on", casualties))


def _survives_fire(
    chance: Chance, attacker: Combatant, defender: Combatant, distance: float
) -> bool:
    shot = shot_at_charge(defender, attacker.unit, distance)
    markers, rules = pinning_markers(defender), defender.rules.close_combat
    if shot is None or not fires_at_charge(chance, defender.nerve, markers, rules):
        return True
    chance.say("It fires {}. Fire at a charge does not suppress.", shot.salvo.label)
    nerve, before = attacker.nerve, attacker.casualties
    take_hits(chance, shot, attacker, suppresses=False)
    if not attacker.figures or attacker.immobilised:
        return False
    if charges_on(chance, nerve, attacker.casualties - before):
        return True
    chance.say("It goes back to where it started, or to the nearest cover.")
    attacker.suppress(chance)
    return False


def _fight(chance: Chance, attacker: Combatant, defender: Combatant, in_cover: bool) -> Ending:
    fallen = [0, 0]
    for number in range(1, attacker.rules.close_combat.most_rounds + 1):
        chance.say("Round {}.", number)
        ending = _round(chance, attacker, defender, number == 1, in_cover, fallen)
        if ending is not Ending.FIGHT_ON:
            return ending
        if defender.unit.melee is None:
            break
    return Ending.ATTACKER_FALLS_BACK


def _round(
    chance: Chance,
    attacker: Combatant,
    defender: Combatant,
    first: bool,
    in_cover: bool,
    fallen: list[int],
) -> Ending:
    """Fight a round. Each side tests on its running total of casualties, kept in `fallen`."""
    charger = fighter_of(attacker, charging=first)
    charged = fighter_of(defender, in_cover=first and in_cover)
    dealt, defenders = strike(chance, charger, charged)
    taken, attackers = strike(chance, charged, charger)
    sides = []
    struck = ((attacker, taken, attackers), (defender, dealt, defenders))
    for index, (side, toll, squad) in enumerate(struck):
        if side.unit.vehicle:
            side.fill_boxes(toll.casualties)
            fallen[index] += toll.casualties
        else:
            # Power armour may have put some of the fallen back on their feet.
            fallen[index] += side.bleed(chance, squad).casualties
        toll = toll._replace(casualties=fallen[index], finished=not side.figures)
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
