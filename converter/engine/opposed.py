"""Fire and close combat share these: open shifts, degrees of success, hits and impact."""

from enum import IntEnum
from functools import cache

from converter.engine.chance import FULL_SUCCESS, Chance
from converter.stargrunt import Die, Impact


class Success(IntEnum):
    """This is how an opposed roll of several dice went. Its value is a `Pool.higher`."""

    NONE = 0
    MINOR = 1
    MAJOR = FULL_SUCCESS


class Blow(IntEnum):
    """A blow is the result of impact against armour. Its value is the wound boxes that it fills."""

    STOPPED = 0
    WOUND = 1
    KILL = 2


@cache
def open_shift(die: Die, opposing: Die, steps: int) -> tuple[Die, Die]:
    """Shift `die`; the steps that it cannot take move `opposing` the other way."""
    return die.shift(steps), opposing.shift(-die.overflow(steps))


def count_hits(chance: Chance, total: int, divisor: Die) -> int:
    """Divide the dice's total by a die's size. What is left over is a chance of one more."""
    hits, left = divmod(total, divisor)
    chance.say(
        "The dice total {0}. {0} / {1} is {2}, with {3} over.", total, divisor.value, hits, left
    )
    return hits + (left > 0 and chance.step(_extra_hit, left, divisor))


def _extra_hit(chance: Chance, left: int, die: Die) -> bool:
    roll = chance.roll(die)
    verdict = "one more hit" if roll <= left else "no more hits"
    chance.say("{} rolls {}, needing {} or less: {}.", die, roll, left, verdict)
    return roll <= left


def penetrate(chance: Chance, impact: Impact, armour: Impact, double_kills: bool) -> Blow:
    """Higher than the armour roll wounds, and more than double kills."""
    force = chance.roll(impact.die) * impact.multiplier
    resistance = chance.roll(armour.die) * armour.multiplier
    if force > 2 * resistance or (double_kills and force == 2 * resistance):
        blow, verdict = Blow.KILL, "double" if force == 2 * resistance else "more than double"
    elif force > resistance:
        blow, verdict = Blow.WOUND, "higher"
    else:
        blow, verdict = Blow.STOPPED, "not higher"
    chance.say(
        "  Impact {} scores {}, armour {} scores {}: {}.",
        impact,
        force,
        armour,
        resistance,
        verdict,
    )
    return blow
