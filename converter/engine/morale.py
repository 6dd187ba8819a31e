"""Test a unit's nerve: reaction tests, confidence and panic."""

from enum import IntEnum, StrEnum
from typing import NamedTuple

from converter.engine.chance import Chance
from converter.rules.game import MoraleRules
from converter.stargrunt import Die, Effect, Fatigue, Motivation, Quality, Unit


class Check(NamedTuple):
    """To pass, `die` must roll higher than `to_beat`."""

    name: str
    die: Die
    to_beat: int

    @property
    def possible(self) -> bool:
        return self.die > self.to_beat

    @property
    def likelihood(self) -> float:
        return max(0, self.die - self.to_beat) / self.die

    def __str__(self) -> str:
        return f"{self.to_beat + 1}+ on {self.die}"


class Nerve(NamedTuple):
    """A unit brings these to any test."""

    quality: Die
    leadership: int
    motivation: Motivation = Motivation.MEDIUM
    fearless: bool = False
    lone: bool = False

    @classmethod
    def of(cls, unit: Unit) -> "Nerve":
        fearless = Effect.FEARLESS in unit.effects
        return cls(unit.quality.die, unit.leadership, unit.motivation, fearless, is_lone(unit))

    def check(self, name: str, threat: int = 0) -> Check:
        return Check(name, self.quality, self.leadership + threat)


def is_lone(unit: Unit) -> bool:
    """Say whether a card is a single figure on foot, who takes markers in place of levels."""
    return unit.vehicle is None and unit.figures == 1


def roll_check(chance: Chance, check: Check) -> int:
    """Roll for a test whose result depends on the score, and say how it went."""
    roll = chance.roll(check.die)
    verdict = "passed" if roll > check.to_beat else "failed"
    chance.say("{} needs {}, and rolls {}: {}.", check.name, check, roll, verdict)
    return roll


def passes(chance: Chance, check: Check) -> bool:
    return roll_check(chance, check) > check.to_beat


class Confidence(IntEnum):
    """Each level's value is the number of levels lost."""

    CONFIDENT = 0
    STEADY = 1
    SHAKEN = 2
    BROKEN = 3
    ROUTED = 4

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    @classmethod
    def best_for(cls, fatigue: Fatigue) -> "Confidence":
        """Return the level at which a unit starts, and above which it cannot be rallied."""
        return _BEST[fatigue]

    def lowered(self, levels: int) -> "Confidence":
        return Confidence(min(self + levels, Confidence.ROUTED))


_BEST = dict(zip(Fatigue, Confidence, strict=False))


class Ordeal(NamedTuple):
    """These things have just happened to a unit, and may call for a confidence test."""

    first_suppression: bool = False
    casualties: int = 0
    survivors: int = 0
    full_strength: int = 0
    leader_lost: bool = False
    bombarded: bool = False
    abandoning: bool = False
    untreated: int = 0
    pinning: bool = False

    def __str__(self) -> str:
        causes = (
            (self.first_suppression, "its first suppression"),
            (self.casualties, f"losing {self.casualties} of {self.casualties + self.survivors}"),
            (self.leader_lost, "its leader's fall"),
            (self.bombarded, "artillery or air attack"),
            (self.abandoning, "leaving its wounded"),
            (self.pinning, "pinning fire"),
        )
        return " and ".join(words for happened, words in causes if happened)


class Shock(StrEnum):
    """Each of these may panic a unit, the first time that it happens."""

    ENEMY_SIGHTED = "enemy-sighted"
    ARMOUR_SIGHTED = "armour-sighted"
    FIRED_ON = "fired-on"
    TERROR = "terror"


COLUMN = {motivation: index for index, motivation in enumerate(Motivation)}
"""Each motivation has this place in a row of the threat table."""


def threat_of(ordeal: Ordeal, motivation: Motivation, rules: MoraleRules) -> int | None:
    """Add every modifier to the highest base threat. Return `None` if no test is called for."""
    column = COLUMN[motivation]
    bombarded = rules.bombarded[column] * ordeal.bombarded
    abandoning = rules.abandoning[column] * ordeal.abandoning
    others = rules.each_untreated[column] * ordeal.untreated + rules.pinning * ordeal.pinning
    events = (
        (ordeal.first_suppression, rules.first_suppression[column]),
        (ordeal.casualties > 0, rules.casualties[column]),
        (_is_heavy(ordeal, rules), rules.heavy_casualties[column]),
        (ordeal.leader_lost, rules.leader_lost[column]),
    )
    if bases := [threat for happened, threat in events if happened and threat != "none"]:
        return max(bases) + bombarded + abandoning + others
    # A house rule's test stands in for its own modifier, when nothing else calls for a test.
    if ordeal.abandoning and (base := rules.abandoning_test[column]) != "none":
        return base + bombarded + others
    if ordeal.bombarded and (base := rules.bombarded_test[column]) != "none":
        return base + abandoning + others
    return None


def _is_heavy(ordeal: Ordeal, rules: MoraleRules) -> bool:
    if not ordeal.casualties:
        return False
    if rules.half_strength_is_heavy:
        return ordeal.casualties >= ordeal.survivors or 2 * ordeal.survivors <= ordeal.full_strength
    return ordeal.casualties > ordeal.survivors


def confidence_test(chance: Chance, nerve: Nerve, threat: int) -> int:
    """Return the levels lost: one for failing, two for at most half the number to beat."""
    if nerve.fearless:
        chance.say("Fearless: it passes the confidence test without a roll.")
        return 0
    check = nerve.check(f"The confidence test at threat {threat}", threat)
    roll = roll_check(chance, check)
    if roll > check.to_beat:
        return 0
    if 2 * roll <= check.to_beat:
        chance.say("That is at most half of {}, and counts twice.", check.to_beat)
        return 2
    return 1


def shocks_for(quality: Quality, rules: MoraleRules) -> tuple[str, ...]:
    return {
        Quality.MILITIA: rules.militia_panic,
        Quality.GREEN: rules.green_panic,
        Quality.REGULAR: rules.regular_panic,
    }.get(quality, ())


def can_panic(nerve: Nerve, shock: Shock, rules: MoraleRules) -> bool:
    """Say whether it must test. After one test, a unit takes no other in the game."""
    return not nerve.fearless and shock in shocks_for(Quality.of(nerve.quality), rules)


def panics(chance: Chance, nerve: Nerve, shock: Shock, rules: MoraleRules) -> bool:
    if not can_panic(nerve, shock, rules):
        chance.say("These troops are not panicked by that: no test.")
        return False
    if passes(chance, nerve.check("The panic test", rules.panic_threat)):
        return False
    chance.say("It panics, and can do nothing until it recovers.")
    return True


class Recovery(StrEnum):
    RECOVERED = "recovered"
    STILL_PANICKED = "still panicked"
    LEVEL_LOST = "loses a level too"
    REMOVED = "removed for good"


def recover_from_panic(chance: Chance, nerve: Nerve, rules: MoraleRules) -> Recovery:
    """Try to end a panic. It takes a whole activation, or one action of a lone figure's."""
    check = nerve.check("The test to end panic", rules.panic_threat)
    roll = roll_check(chance, check)
    if roll > check.to_beat:
        return Recovery.RECOVERED
    if roll == 1 and nerve.lone:
        chance.say("A natural 1 removes a lone figure for good.")
        return Recovery.REMOVED
    if roll == 1:
        chance.say("A natural 1 also costs a confidence level.")
        return Recovery.LEVEL_LOST
    return Recovery.STILL_PANICKED
