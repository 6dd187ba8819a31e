"""Look for a change that would even the sides, by playing it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from converter.analysis.balance.pieces import commanders
from converter.common.names import counted
from converter.engine.attrition import depleted
from converter.rules.game import GameRules
from converter.stargrunt import Force, Formation, Unit

EVEN = 0.06
"""A share this near to a half is even enough."""
_MOST_COPIES = 7
_TENTHS = 10


class Cure(NamedTuple):
    words: str
    forces: tuple[Force, Force]
    """The force that was the stronger comes first."""


class Attempt(NamedTuple):
    change: Cure
    share: float
    """The side that was the stronger won this share of the games."""


def even_out(
    stronger: Force, weaker: Force, rules: GameRules, play: Callable[[Cure], float]
) -> Attempt | None:
    """Return the nearest to even of the changes tried. Each kind is searched by halves."""
    trials: list[Attempt] = []
    for changes in kinds_of_change(stronger, weaker, rules):
        low, high = 0, len(changes) - 1
        while low <= high:
            middle = (low + high) // 2
            trials.append(Attempt(changes[middle], play(changes[middle])))
            if abs(trials[-1].share - 0.5) <= EVEN:
                return trials[-1]
            low, high = (middle + 1, high) if trials[-1].share > 0.5 else (low, middle - 1)
    return min(trials, key=lambda trial: abs(trial.share - 0.5), default=None)


def kinds_of_change(stronger: Force, weaker: Force, rules: GameRules) -> list[list[Cure]]:
    """List the changes of each kind, from the mildest to the strongest."""
    return [
        list(_left_out(stronger, weaker)),
        list(_thinned(stronger, weaker, rules)),
        list(_reinforced(stronger, weaker)),
    ]


def _named(unit: Unit) -> str:
    return f"{unit.title} ({unit.id})" if unit.id else unit.title


def _left_out(stronger: Force, weaker: Force) -> Iterator[Cure]:
    """Leave out units from the end of the list, and commanders last. A squadron goes whole."""
    leaders, units = commanders(stronger.formations), stronger.units
    listed: dict[object, list[int]] = {}
    for index, unit in enumerate(units):
        listed.setdefault((unit.span, unit.source) if unit.span else index, []).append(index)
    order = sorted(listed.values(), key=lambda e: (any(units[i].id in leaders for i in e), -e[0]))
    for count in range(1, len(order)):
        gone = sorted(index for each in order[:count] for index in each)
        kept = tuple(unit for index, unit in enumerate(units) if index not in gone)
        names = ", ".join(_named(units[index]) for index in gone)
        yield Cure(f"leave out of {stronger.name}: {names}", (stronger.but(units=kept), weaker))


def _thinned(stronger: Force, weaker: Force, rules: GameRules) -> Iterator[Cure]:
    last = stronger.units
    for tenths in range(1, _TENTHS - 2):
        units = tuple(
            _smaller(unit, unit.figures * tenths // _TENTHS, rules) for unit in stronger.units
        )
        if units != last:
            words = f"take {tenths} in every {_TENTHS} figures out of each squad of {stronger.name}"
            yield Cure(words, (stronger.but(units=units), weaker))
        last = units


def _smaller(unit: Unit, fewer: int, rules: GameRules) -> Unit:
    """Take away that many of its commonest figures."""
    counts = [figure.count for figure in unit.roster]
    for _ in range(fewer):
        counts[max(range(len(counts)), key=lambda i: not unit.roster[i].leader and counts[i])] -= 1
    return depleted(unit, tuple(counts), rules)


def _reinforced(stronger: Force, weaker: Force) -> Iterator[Cure]:
    """Give the weaker force more of its commonest unit, or of its biggest."""
    armed = [unit for unit in weaker.units if unit.weapons] or weaker.units
    numbers = Counter(unit.name for unit in armed)
    model = max(armed, key=lambda unit: (unit.figures > 1, numbers[unit.name], unit.figures))
    for count in range(1, _MOST_COPIES + 1):
        copies = [model.but(id=f"+{number}", rides_in=None) for number in range(count)]
        formations = _joined(weaker.formations, model.id, tuple(copy.id for copy in copies))
        more = weaker.but(units=(*weaker.units, *copies), formations=formations)
        words = f"give {weaker.name} {counted(count, 'more unit')} like {_named(model)}"
        yield Cure(words, (stronger, more))


def _joined(
    formations: Sequence[Formation], beside: str, ids: tuple[str, ...]
) -> tuple[Formation, ...]:
    return tuple(
        each.but(
            units=each.units + ids * (beside in (*each.units, each.commander)),
            formations=_joined(each.formations, beside, ids),
        )
        for each in formations
    )
