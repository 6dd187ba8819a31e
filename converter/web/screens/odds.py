"""Lay out a firer's odds on a target by range, as step charts."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from converter import stargrunt
from converter.analysis.actions.fire import odds_by_range, weapon_choices
from converter.analysis.actions.plan import RangeOdds
from converter.engine.aiming import Situation
from converter.engine.ranges import Cover
from converter.engine.vehicle_fire import Facing
from converter.rules.game import GameRules
from converter.web.armies import Army
from converter.web.opponents import Opponent
from converter.web.view import View

_MOST_WEAPONS = 6
WIDTH, HEIGHT = 400, 230
LEFT, RIGHT, TOP, BOTTOM = 42, 388, 10, 190

Series = tuple[RangeOdds, ...]


class Chart(NamedTuple):
    title: str
    paths: list[str]
    across: list[tuple[float, str]]
    """This has each tick's place and label."""
    up: list[tuple[float, str]]


class Duel(NamedTuple):
    sides: list[tuple[str, dict[str, stargrunt.Unit]]]
    """This has each force's name, and its units by their values in the address."""
    firer: str
    target: str
    at_vehicle: bool
    series: list[tuple[str, Series]]
    charts: list[Chart]
    cautions: list[str]


def duel_of(army: Army, opponent: Opponent, view: View) -> Duel | None:
    """Find the chosen units by their identities. A list with no units fields its codexes."""
    other, rules = opponent.army, army.rules.game
    ours = {f"own:{each.reference}": each.unit for each in army.cards or army.codex_cards}
    theirs = {
        f"{opponent.value}:{each.reference}": each.unit for each in other.cards or other.codex_cards
    }
    if not ours:
        return None
    units = ours | theirs
    firer = view["firer"] if view["firer"] in units else _a_squad(ours)
    target = view["target"] if view["target"] in units else _a_squad(theirs or ours)
    cautions = [
        f"The {role} that you chose is no longer there, so this is {units[chosen].title}."
        for role, chosen in (("firer", firer), ("target", target))
        if view[role] != chosen and view[role].partition(":")[0] in ("own", opponent.value)
    ]
    if not other.cards and opponent.value not in opponent.menu["Codexes"]:
        stand_ins = "its codex's" if theirs else "this list's"
        cautions.append(f"{other.force.name} has no units, so {stand_ins} are offered as targets.")
    series = _series(units[firer], units[target], view, rules)
    at_vehicle = units[target].vehicle is not None
    lines = [each for _, each in series]
    if not lines:
        charts = []
    elif at_vehicle:
        charts = [
            _chart("Chance to hit", lines, lambda odds: odds.chance),
            _chart("Chance to knock out or wound", lines, lambda odds: odds.knocked_out),
        ]
    else:
        charts = [
            _chart("Chance to suppress", lines, lambda odds: odds.chance),
            _chart("Average casualties", lines, lambda odds: odds.casualties, "{:g}"),
        ]
    name = opponent.menu["Codexes"].get(opponent.value, other.force.name)
    sides = [(army.force.name, ours), (name, theirs)]
    return Duel(sides, firer, target, at_vehicle, series, charts, cautions)


def _a_squad(units: dict[str, stargrunt.Unit]) -> str:
    return max(units, key=lambda key: min(units[key].figures, 8))


def _series(
    firer: stargrunt.Unit, target: stargrunt.Unit, view: View, rules: GameRules
) -> list[tuple[str, Series]]:
    found: dict[Series, str] = {}
    situation = Situation(
        distance=0,
        cover=view.choice("cover", Cover.OPEN),
        in_position=view["stance"] == "position",
        facing=view.choice("facing", Facing.FRONT),
    )
    for weapon in weapon_choices(firer, target, rules):
        if odds := odds_by_range(firer, target, situation, rules, weapon):
            found.setdefault(odds, odds[0].weapon)
    return [(name, odds) for odds, name in found.items()][:_MOST_WEAPONS]


def _chart(
    title: str,
    series: Sequence[Series],
    measure: Callable[[RangeOdds], float | None],
    label: str = "{:.0%}",
) -> Chart:
    inches = _ticks(max(each[-1].far for each in series), (2, 6, 12, 24, 48, 96, 192))
    highest = max(measure(odds) or 0 for each in series for odds in each)
    values = _ticks(highest, (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10))

    def x(distance: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * distance / inches[-1], 1)

    def y(value: float | None) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value or 0) / values[-1], 1)

    def path(stretches: Series) -> str:
        steps, last = [], None
        for odds in stretches:
            height = y(measure(odds))
            start = f"V{height}" if odds.near == last else f"M{x(odds.near)} {height}"
            steps.append(f"{start}H{x(odds.far)}")
            last = odds.far
        return "".join(steps) + f"V{BOTTOM}"

    across = [(x(each), f'{each:g}"') for each in inches]
    return Chart(title, [*map(path, series)], across, [(y(v), label.format(v)) for v in values])


def _ticks(most: float, steps: Sequence[float]) -> list[float]:
    """Give round numbers from 0 to `most` or just past it."""
    step = next((each for each in steps if most <= 6 * each), math.ceil(most / 6))
    return [round(step * each, 2) for each in range(max(1, math.ceil(most / step - 1e-9)) + 1)]
