"""A force is handicapped by degrees, using only the figures that the players already have."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest
from math import ceil, inf, log
from typing import NamedTuple

from converter import wh40k
from converter.analysis.balance.pieces import commanders
from converter.common.names import counted
from converter.mapping.overrides import key_of
from converter.stargrunt import Fatigue, Force, Kind, Motivation

_THINNEST, _FEWEST = 0.6, 4
"""A squad keeps this share of its models, and at least this many."""
_THINNING_POWER = 0.3
"""A squad keeps its best weapons and its activation, so it loses less value than models."""
_KEENER_ENEMY, _TIRED = 0.05, 0.12
"""These are roughly the costs to a force of which some units are vehicles or fearless."""
_DELAYS = ((0.34, 2, 0.08), (0.5, 3, 0.2))
"""Each is a share of the units, the turn from which they arrive, and roughly what that costs."""


class Handicap(NamedTuple):
    """A handicap is every change that is made against one side."""

    cost: float = 0
    """It is thought to lose this much, as the logarithm of a ratio of values."""
    models: tuple[int, ...] = ()
    """Each unit of its list keeps this many models. With none given, the list is whole."""
    enemy_motivation: Motivation | None = None
    fatigue: Fatigue | None = None
    late: tuple[float, int] | None = None
    """This share of its units arrives from this turn."""
    left_out: int = 0
    """This many of its units, or of a squadron's vehicles, are left out whole."""
    side: int = 0

    @property
    def place(self) -> float:
        """Give its cost to the first side, which is below zero if it falls on the second."""
        return -self.cost if self.side else self.cost


def usual_state(force: Force) -> tuple[Motivation, Fatigue]:
    """Give the motivation and the fatigue that most of its units have."""
    return Counter((unit.motivation, unit.fatigue) for unit in force.units).most_common(1)[0][0]


def handicaps(source: wh40k.Force, force: Force, enemy: Force | None) -> Iterator[Handicap]:
    """Yield the handicaps with no unit left out, then those with one, and so on.

    With no `enemy` there is no mission to adjust, and only figures are taken away.
    """
    mild = [Handicap()]
    keener = dict(pairwise(Motivation)).get(usual_state(enemy)[0]) if enemy else None
    if keener:
        mild.append(Handicap(_KEENER_ENEMY, enemy_motivation=keener))
    if enemy and usual_state(force)[1] is Fatigue.FRESH:
        mild.append(mild[-1]._replace(cost=mild[-1].cost + _TIRED, fatigue=Fatigue.TIRED))
    shelf = _Shelf(source, force)

    def with_only(models: tuple[int, ...], handicap: Handicap) -> Handicap:
        return handicap._replace(cost=handicap.cost + shelf.cost(models), models=models)

    stages = list(shelf.leaving_out())
    for left_out, (models, following) in enumerate(zip_longest(stages, stages[1:])):
        # Thinning, lateness and the mild handicaps bridge the steps between whole units.
        limit = shelf.cost(following) if following else inf
        thinner = (each for each in shelf.thinning(models) if shelf.cost(each) < limit)
        steps = [with_only(models, each) for each in mild]
        steps += [with_only(each, mild[-1]) for each in thinner]
        steps += [
            steps[-1]._replace(cost=steps[-1].cost + cost, late=(share, turn))
            for share, turn, cost in _DELAYS
            if enemy and share * sum(map(bool, models)) >= 1
        ]
        yield from (each._replace(left_out=left_out) for each in steps if each.cost)


class _Shelf:
    """A shelf takes models out of a list, and estimates what that costs without converting it."""

    def __init__(self, source: wh40k.Force, force: Force) -> None:
        self._whole = tuple(unit.models for unit in source.units)
        self._units = source.units
        self._cards = [[c for c in force.units if c.source == n] for n in range(len(source.units))]
        self._values = [sum(card.value for card in cards) for cards in self._cards]
        self._is_squadron = [all(card.vehicle for card in cards) for cards in self._cards]
        self._commanders = commanders(force.formations)

    def cost(self, models: Sequence[int]) -> float:
        left = sum(
            value * (kept / whole) ** (1 if squadron else _THINNING_POWER)
            for value, kept, whole, squadron in zip(
                self._values, models, self._whole, self._is_squadron, strict=True
            )
            if value
        )
        return log(sum(self._values) / left)

    def leaving_out(self) -> Iterator[tuple[int, ...]]:
        """Start whole, and work up from the end. Commanders go late, and the first squad stays."""
        fielded = [n for n, cards in enumerate(self._cards) if cards]
        stays = next((n for n in fielded if self._cards[n][0].kind is Kind.SQUAD), fielded[0])
        order = sorted(
            (n for n in reversed(fielded) if n != stays),
            key=lambda n: any(card.id in self._commanders for card in self._cards[n]),
        )
        models = list(self._whole)
        yield self._whole
        for n in (*order, stays):
            while models[n] > (n == stays) and (self._is_squadron[n] or n != stays):
                models[n] = models[n] - 1 if self._is_squadron[n] else 0
                yield tuple(models)

    def thinning(self, start: Sequence[int]) -> Iterator[tuple[int, ...]]:
        """Take one model at a time, always from the squad that has lost the least."""
        models = list(start)
        least = [
            max(_FEWEST, ceil(whole * _THINNEST), len(unit.groups))
            for whole, unit in zip(self._whole, self._units, strict=True)
        ]
        squads = [n for n, is_squadron in enumerate(self._is_squadron) if not is_squadron]
        while spare := [n for n in squads if models[n] > least[n]]:
            models[max(spare, key=lambda n: (models[n] / self._whole[n], models[n], n))] -= 1
            yield tuple(models)


def cut_down(source: wh40k.Force, models: Sequence[int]) -> wh40k.Force:
    """Keep so many models of each unit. The commonest go first."""
    if not models:
        return source
    units = []
    for unit, kept in zip(source.units, models, strict=True):
        counts = [group.count for group in unit.groups]
        for _ in range(unit.models - kept):
            counts[max(reversed(range(len(counts))), key=counts.__getitem__)] -= 1
        groups = tuple(g.but(count=n) for g, n in zip(unit.groups, counts, strict=True) if n)
        if kept == unit.models:
            units.append(unit)
        elif kept:
            points = unit.points and unit.points * kept // unit.models
            units.append(unit.but(groups=groups, points=points))
    return source.but(units=tuple(units))


def in_state(
    source: wh40k.Force, motivation: Motivation | None, fatigue: Fatigue | None
) -> wh40k.Force:
    """Set these as the lines of a list would, so that a unit with a rule of its own keeps that."""
    stated = {key: v for key, v in (("motivation", motivation), ("fatigue", fatigue)) if v}
    kept = (each for each in source.overrides if each.target or key_of(each.key) not in stated)
    added = (wh40k.Override(key=key, value=str(value)) for key, value in stated.items())
    return source.but(overrides=(*kept, *added))


def cuts_in_words(source: wh40k.Force, models: Sequence[int]) -> list[str]:
    """Say what is left out, and what is thinned."""
    gone: Counter[str] = Counter()
    thinned: Counter[str] = Counter()
    for unit, kept in zip(source.units, models or (), strict=False):
        name = f'{unit.name} "{unit.callsign}"' if unit.callsign else unit.name
        if unit.models and not kept:
            gone[name + f" ({counted(unit.models, 'model')})" * (unit.models > 1)] += 1
        elif kept < unit.models:
            thinned[f"{name} from {unit.models} models to {kept}"] += 1
    return [
        f"{verb} {', '.join(f'{n}x ' * (n > 1) + words for words, n in each.items())}"
        for verb, each in (("leaves out", gone), ("thins", thinned))
        if each
    ]
