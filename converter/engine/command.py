"""Commanders communicate, transfer actions and rally, and fallen leaders are replaced."""

from typing import NamedTuple

from converter.engine.chance import Chance
from converter.engine.morale import Check, Confidence, Nerve, passes
from converter.rules.game import CommandRules
from converter.stargrunt import Die, Fatigue

BEST_LEADERSHIP, WORST_LEADERSHIP = 1, 3


class Contact(NamedTuple):
    """A message goes from a commander to a subordinate in these circumstances."""

    sender: Nerve
    receiver: Nerve
    distance: float = float("inf")
    in_sight: bool = True
    levels_skipped: int = 0
    fought: bool = False
    """The sender is a character who fought this turn."""


def communication(link: Contact, rules: CommandRules) -> Check | None:
    """Return the roll for a message, or `None` where the two are close enough to need none."""
    return None if link.distance <= rules.radius else _call(link, rules)


def _call(link: Contact, rules: CommandRules, steps: int = 0, penalty: int = 0) -> Check:
    steps += rules.skipped_level * link.levels_skipped + rules.fighting_commander * link.fought
    worse = max(link.sender.leadership, link.receiver.leadership)
    return Check("The communication", link.sender.quality.shift(-steps), worse + penalty)


def transfer_check(link: Contact, rules: CommandRules) -> Check | None:
    if link.in_sight or not rules.transfer_needs_sight:
        return communication(link, rules)
    return _call(link, rules, penalty=rules.out_of_sight * (link.distance > rules.radius))


def gets_through(chance: Chance, check: Check | None) -> bool:
    if check is None:
        chance.say("They are close enough to need no communication roll.")
        return True
    return chance.step(passes, check)


def transfer(chance: Chance, link: Contact, rules: CommandRules) -> bool:
    """Spend a commander's action, and say whether the subordinate gains a whole activation."""
    return gets_through(chance, transfer_check(link, rules))


def rally_checks(link: Contact, rules: CommandRules) -> tuple[Check | None, Check]:
    """Return the officer's communication, and then the unit's own roll."""
    call = communication(link, rules) and _call(link, rules, steps=rules.distant_rally)
    return call, link.receiver.check("The rally", link.sender.leadership)


def rally(
    chance: Chance, link: Contact, confidence: Confidence, fatigue: Fatigue, rules: CommandRules
) -> Confidence:
    """Try to rally a unit, and return its confidence afterwards."""
    if confidence <= Confidence.best_for(fatigue):
        chance.say("{} troops cannot be rallied above {}.", fatigue.capitalize(), confidence)
        return confidence
    call, answer = rally_checks(link, rules)
    if gets_through(chance, call) and chance.step(passes, answer):
        return Confidence(confidence - 1)
    return confidence


def next_leader(chance: Chance, leadership: int, rules: CommandRules) -> int:
    """Roll for the leadership of the one who takes over."""
    roll = chance.roll(Die.D6)
    leadership += (roll in rules.worse_leader) - (roll in rules.better_leader)
    leadership = min(WORST_LEADERSHIP, max(BEST_LEADERSHIP, leadership))
    chance.say("The d6 for the next leader rolls {}: leadership {}.", roll, leadership)
    return leadership
