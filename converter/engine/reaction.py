"""One die against a number: the shape of every reaction, morale and command test."""

from typing import NamedTuple

from converter.engine.chance import Chance
from converter.stargrunt import Die, Effect, Motivation, Unit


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
    """What a unit brings to a test."""

    quality: Die
    leadership: int
    motivation: Motivation = Motivation.MEDIUM
    fearless: bool = False

    @classmethod
    def of(cls, unit: Unit) -> "Nerve":
        fearless = Effect.FEARLESS in unit.effects
        return cls(unit.quality.die, unit.leadership, unit.motivation, fearless)

    def check(self, name: str, threat: int = 0) -> Check:
        return Check(name, self.quality, self.leadership + threat)


def roll_check(chance: Chance, check: Check) -> int:
    """Roll for a test whose result depends on the score, and say how it went."""
    roll = chance.roll(check.die)
    verdict = "passed" if roll > check.to_beat else "failed"
    chance.say("{} needs {}, and rolls {}: {}.", check.name, check, roll, verdict)
    return roll


def passes(chance: Chance, check: Check) -> bool:
    return roll_check(chance, check) > check.to_beat
