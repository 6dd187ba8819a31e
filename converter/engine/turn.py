"""The turn decides whose go it is, and a unit's condition what it may do with its actions."""

from enum import StrEnum
from typing import NamedTuple

from converter.engine.chance import Chance
from converter.engine.morale import Check, Confidence, Nerve
from converter.rules.game import GameRules
from converter.stargrunt import Die


def first_side(chance: Chance, units: tuple[int, int]) -> int:
    """Pick the side that opens a turn: the one with fewer units, or either by lot."""
    if units[0] == units[1]:
        return chance.pick((1, 1))
    return units.index(min(units))


def may_pass(waiting: int, enemy_waiting: int) -> bool:
    """Tell whether a side may pass, as it may while it has fewer units yet to activate."""
    return waiting < enemy_waiting


class Order(StrEnum):
    ADVANCE = "advance"  # or leave cover
    FIRE = "fire"
    CHARGE = "charge"
    GO_IN_POSITION = "go in position"
    REORGANISE = "reorganise"
    OBSERVE = "observe"
    COMMUNICATE = "communicate"
    REMOVE_SUPPRESSION = "remove suppression"
    LEAVE_SHELTER = "leave shelter"  # dismount, or use a weapon on an outside mount
    END_PANIC = "end panic"


class Condition(NamedTuple):
    confidence: Confidence = Confidence.CONFIDENT
    suppression: int = 0
    panicked: bool = False
    in_cover: bool = False
    sheltered: bool = False
    """It is inside a vehicle or a building."""
    fired_on: bool = False


WHILE_SUPPRESSED = (Order.OBSERVE, Order.COMMUNICATE, Order.REMOVE_SUPPRESSION)
_BARRED = {
    Confidence.BROKEN: (Order.ADVANCE, Order.CHARGE),
    Confidence.ROUTED: (Order.ADVANCE, Order.CHARGE, Order.FIRE, Order.GO_IN_POSITION),
}


def forbidden(order: Order, condition: Condition) -> str | None:
    """Say why a unit cannot take an order, if it cannot. It can always defend against a charge."""
    if condition.panicked:
        return None if order is Order.END_PANIC else "panicked"
    if condition.suppression and not _allowed_suppressed(order, condition):
        return "suppressed"
    if order in _BARRED.get(condition.confidence, ()):
        return str(condition.confidence)
    if order is Order.FIRE and condition.confidence is Confidence.BROKEN and not condition.fired_on:
        return "broken, and has not been fired on"
    return None


def _allowed_suppressed(order: Order, condition: Condition) -> bool:
    if condition.sheltered:
        return order is not Order.LEAVE_SHELTER
    return order in WHILE_SUPPRESSED or (order is Order.REORGANISE and condition.in_cover)


def reaction_for(
    order: Order, nerve: Nerve, condition: Condition, rules: GameRules
) -> Check | None:
    """Return the test that an allowed order needs. If it fails, the order waits for a turn."""
    morale = rules.morale
    if order is Order.REMOVE_SUPPRESSION:
        return nerve.check("Removing a suppression marker")
    if order is Order.GO_IN_POSITION:
        threat = morale.position_in_cover if condition.in_cover else morale.position_in_open
        return nerve.check("Going in position", threat)
    if order is Order.CHARGE:
        return nerve.check("The charge", rules.close_combat.charge_threat[condition.confidence])
    if order is Order.ADVANCE and condition.confidence is Confidence.SHAKEN:
        return nerve.check("Advancing while shaken", morale.shaken_advance)
    return None


def suppressed(markers: int, rules: GameRules) -> int:
    """Count the markers on a unit after it takes one more."""
    return min(markers + 1, rules.morale.most_suppression)


def combat_move(chance: Chance, move_die: Die, rules: GameRules) -> int:
    roll = chance.roll(move_die)
    inches = roll * rules.command.combat_move
    chance.say('The combat move: {} rolls {}, for {}".', move_die, roll, inches)
    return inches
