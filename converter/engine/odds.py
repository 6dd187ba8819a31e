"""An exact distribution, in whole-number weights."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import Generic, TypeVar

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
        """From `(outcome, numerator, denominator)` for every way that things can go."""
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
        """The odds after a second stage that depends on this one."""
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
        """The mean of a count or, of a yes-or-no question, the chance of yes."""
        return Fraction(sum(measure(each) * weight for each, weight in self.weights), self.total)

    def chances(self) -> dict[Outcome, Fraction]:
        return {outcome: Fraction(weight, self.total) for outcome, weight in self.weights}
