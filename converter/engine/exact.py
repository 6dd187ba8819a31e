"""Work out the exact odds of any procedure, by playing it for every way that its dice can fall."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import lcm, prod
from typing import Any, Generic, TypeVar

from converter.common.limits import DICE, STATES
from converter.engine.chance import FULL_SUCCESS, Arguments, Chance, Item, Marked, Pool, Result
from converter.stargrunt import Die

Outcome = TypeVar("Outcome", bound=Hashable)
Other = TypeVar("Other", bound=Hashable)


@dataclass(frozen=True, slots=True)
class Odds(Generic[Outcome]):
    """Each outcome happens in `weight` of `total` equally likely ways."""

    weights: tuple[tuple[Outcome, int], ...]
    total: int

    @staticmethod
    def certain(outcome: Other) -> "Odds[Other]":
        return Odds(((outcome, 1),), 1)

    @staticmethod
    def of_ways(ways: Iterable[tuple[Other, int, int]]) -> "Odds[Other]":
        """Gather an `(outcome, numerator, denominator)` for every way that things can go."""
        listed = list(ways)
        denominators = {denominator for _, _, denominator in listed}
        total = lcm(*denominators)
        scale = {denominator: total // denominator for denominator in denominators}
        weights: defaultdict[Other, int] = defaultdict(int)
        for outcome, numerator, denominator in listed:
            weights[outcome] += numerator * scale[denominator]
        return Odds(tuple(weights.items()), total)

    def map(self, measure: Callable[[Outcome], Other]) -> "Odds[Other]":
        weights: defaultdict[Other, int] = defaultdict(int)
        for outcome, weight in self.weights:
            weights[measure(outcome)] += weight
        return Odds(tuple(weights.items()), self.total)

    def then(self, follow: "Callable[[Outcome], Odds[Other]]") -> "Odds[Other]":
        """Return the odds after a second stage that depends on this one."""
        stages = [(follow(outcome), weight) for outcome, weight in self.weights]
        total = lcm(*{stage.total for stage, _ in stages})
        weights: defaultdict[Other, int] = defaultdict(int)
        for stage, weight in stages:
            scale = weight * (total // stage.total)
            for outcome, share in stage.weights:
                weights[outcome] += scale * share
        return Odds(tuple(weights.items()), self.total * total)

    def chance(self, outcome: Outcome) -> Fraction:
        return self.mean(lambda each: each == outcome)

    def mean(self, measure: Callable[[Outcome], int]) -> Fraction:
        """Return the mean of a count or, of a yes-or-no question, the chance of yes."""
        return Fraction(sum(measure(each) * weight for each, weight in self.weights), self.total)

    def chances(self) -> dict[Outcome, Fraction]:
        return {outcome: Fraction(weight, self.total) for outcome, weight in self.weights}


def exact(
    procedure: Callable[[Chance, *Arguments], Result], *arguments: *Arguments
) -> Odds[Result]:
    """Return the distribution of a procedure's results."""
    return _explore(procedure, arguments)


def exact_fold(
    procedure: Callable[[Chance, Result, Item], Result], state: Result, items: tuple[Item, ...]
) -> Odds[Result]:
    """Return the distribution of what `Chance.fold` would give."""
    return _fold(procedure, state, items)


@lru_cache(maxsize=32768)
def _explore(procedure: Callable[..., Any], arguments: tuple[Any, ...]) -> Odds[Any]:
    return Odds.of_ways(_Explorer().ways(procedure, arguments))


@lru_cache(maxsize=1024)
def _fold(procedure: Callable[..., Any], state: Hashable, items: tuple[Any, ...]) -> Odds[Any]:
    # Five hits are four hits and one more, so a volley's every count shares one chain.
    if not items:
        return Odds.certain(state)
    before = _fold(procedure, state, items[:-1])
    STATES.check(len(before.weights) * len(items))
    return before.then(lambda each: _explore(procedure, (each, items[-1])))


class _Explorer(Chance):
    """It replays a procedure, taking the next branch of its last open choice each time."""

    __slots__ = ("_choices", "_depth", "_taken")

    def __init__(self) -> None:
        self._choices: list[Odds[Any]] = []
        self._taken: list[int] = []
        self._depth = 0

    def ways(
        self, procedure: Callable[..., Result], arguments: tuple[Any, ...]
    ) -> Iterator[tuple[Result, int, int]]:
        choices, taken = self._choices, self._taken
        while True:
            self._depth = 0
            result = procedure(self, *arguments)
            numerator = denominator = 1
            for choice, branch in zip(choices, taken, strict=True):
                numerator *= choice.weights[branch][1]
                denominator *= choice.total
            yield result, numerator, denominator
            while taken and taken[-1] == len(choices[-1].weights) - 1:
                del choices[-1], taken[-1]
            if not taken:
                return
            taken[-1] += 1

    def _choose(self, odds_of: Callable[..., Odds[Result]], *arguments: object) -> Result:
        depth = self._depth
        self._depth += 1
        if depth == len(self._choices):
            self._choices.append(odds_of(*arguments))
            self._taken.append(0)
        choice: Odds[Result] = self._choices[depth]
        return choice.weights[self._taken[depth]][0]

    def roll(self, die: Die) -> int:
        return self._choose(_roll, die)

    def pick(self, counts: tuple[int, ...]) -> int:
        return self._choose(_pick, counts)

    def pool(self, dice: tuple[Die, ...], against: Die, marked: Marked = ()) -> Pool:
        return self._choose(_pool, dice, against, marked)

    def step(
        self, procedure: Callable[[Chance, *Arguments], Result], *arguments: *Arguments
    ) -> Result:
        result: Result = self._choose(_explore, procedure, arguments)
        return result

    def fold(
        self,
        procedure: Callable[[Chance, Result, Item], Result],
        state: Result,
        items: tuple[Item, ...],
    ) -> Result:
        result: Result = self._choose(_fold, procedure, state, items)
        return result

    def say(self, template: str, *values: object) -> None:
        """No one listens."""


def _roll(die: Die) -> Odds[int]:
    return Odds(tuple((face, 1) for face in range(1, die + 1)), int(die))


def _pick(counts: tuple[int, ...]) -> Odds[int]:
    return Odds(tuple((index, count) for index, count in enumerate(counts) if count), sum(counts))


@lru_cache(maxsize=1024)
def _pool(dice: tuple[Die, ...], against: Die, marked: Marked) -> Odds[Pool]:
    """Convolve the dice. The ways to reach each total are the `width`-bit digits of one integer,
    so that adding a die is a single multiplication."""
    rolled = [(die, ()) for die in dice] + [(die, (mark,)) for die, mark in marked]
    DICE.check(len(rolled))
    total = against * prod(die for die, _ in rolled)
    width = total.bit_length()
    up_to = [0]
    for face in range(1, max(Die) + 1):
        up_to.append(up_to[-1] + (1 << face * width))

    digits: defaultdict[tuple[int, tuple[int, ...]], int] = defaultdict(int)
    for to_beat in range(1, against + 1):
        states: dict[tuple[int, tuple[int, ...]], int] = {(0, ()): 1}
        for die, mark in rolled:
            low = up_to[min(die, to_beat)]
            after: defaultdict[tuple[int, tuple[int, ...]], int] = defaultdict(int)
            for (higher, marks), ways in states.items():
                after[higher, marks] += ways * low
                if die > to_beat:
                    more = tuple(sorted(marks + mark, reverse=True))
                    after[min(higher + 1, FULL_SUCCESS), more] += ways * (up_to[die] - low)
            states = after
        for state, ways in states.items():
            digits[state] += ways

    mask = (1 << width) - 1
    weights = (
        (Pool(higher, score, marks), weight)
        for (higher, marks), ways in digits.items()
        for score in range(ways.bit_length() // width + 1)
        if (weight := (ways >> score * width) & mask)
    )
    return Odds(tuple(weights), total)
