"""Works out the counters that a force can use."""

from collections import Counter as Tally
from math import ceil
from typing import NamedTuple

from converter.engine.morale import Nerve, Shock, can_panic
from converter.rules.game import GameRules
from converter.stargrunt import Die, Force, Unit
from converter.writers.chapters.order import in_order
from converter.writers.content.card import confidence_levels
from converter.writers.content.tables import safe

# A unit is at one level at a time, and few forces fight on with more than half of them this low.
_LOW_LEVELS = ("Shaken", "Broken", "Routed")
_SUPPRESSION_FOR_EACH_UNIT = 2
_FIGURES_TO_A_WOUNDED = 5


class Counter(NamedTuple):
    mark: str
    caption: str
    die: Die | None = None
    """A unit's own counter shows its quality."""


def counters_of(force: Force, rules: GameRules) -> list[Counter]:
    """Give a counter for each unit, and then only the markers that these units can take."""
    counters = [
        Counter(safe(unit.id)[:4] or str(number), f"Ld {unit.leadership}", unit.quality.die)
        for number, unit in enumerate((force.units[index] for index in in_order(force)), 1)
    ]
    on_foot = [unit for unit in force.units if unit.vehicle is None]
    # A figure in power armour is treated at once, so it never lies wounded.
    figures = sum(each.count for unit in on_foot for each in unit.roster if not each.power_armour)
    levels = Tally(level for unit in force.units for level in confidence_levels(unit))
    suppression = min(_SUPPRESSION_FOR_EACH_UNIT, rules.morale.most_suppression)
    supply = [
        *(
            (level[:2].upper(), level, ceil(count / 2) if level in _LOW_LEVELS else count)
            for level, count in levels.items()
        ),
        ("!", "Panic", sum(_takes_panic(unit, rules) for unit in force.units)),
        ("IP", "In position", len(on_foot)),
        ("W", "Wounded", ceil(figures / _FIGURES_TO_A_WOUNDED)),
        ("S", "Suppressed", max(suppression * len(force.units), rules.morale.most_suppression)),
    ]
    for mark, caption, count in supply:
        counters += [Counter(mark, caption)] * count
    return counters


def _takes_panic(unit: Unit, rules: GameRules) -> bool:
    nerve = Nerve.of(unit)
    alone = nerve.lone and not nerve.fearless
    return alone or any(can_panic(nerve, shock, rules.morale) for shock in Shock)
