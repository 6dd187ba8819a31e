"""Find the units that gained or lost most in the conversion, and an override for each."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import Literal, NamedTuple

from converter.analysis.fidelity.compared_units import ComparedUnit
from converter.analysis.fidelity.trials import CONTACT, Attacker, Exchange, Trial, in_stargrunt
from converter.mapping.forces import convert_force
from converter.mapping.trace import shown
from converter.rules.ruleset import RuleSet
from converter.stargrunt import Category, Die, Impact, Quality, Unit, Vehicle, Weapon
from converter.wh40k import Override

_WEAPONS_TRIED = 4
_MOST_MULTIPLIER, _MOST_CLASS, _MOST_GUNNERS, _MOST_MELEE = 4, 5, 40, 24
# A support weapon rolls a die for each bearer, and a mob's handful of dice would be no remedy.
_MOST_PROMOTED = 6

Values = dict[str, object]


class Remedy(NamedTuple):
    """A remedy is one line of overrides, for a weapon or else for the unit."""

    values: Values
    weapon: str | None = None

    @property
    def overrides(self) -> tuple[Override, ...]:
        pairs = self.values.items()
        return tuple(
            Override(key=key, value=shown(each), target=self.weapon) for key, each in pairs
        )

    def __str__(self) -> str:
        pairs = ", ".join(f"{key} = {shown(value)}" for key, value in self.values.items())
        return f"Override{f' {self.weapon}' if self.weapon else ''}: {pairs}"


def for_firer(card: Unit, stronger: bool, at_vehicles: bool) -> Iterator[Remedy]:
    guns = [
        w
        for w in card.weapons
        if w.category is not Category.MELEE and not (w.one_shot or w.psychic)
    ]
    guns = sorted(guns, key=lambda weapon: not weapon.firing)[:_WEAPONS_TRIED]
    for step in _steps(stronger):
        if card.firepower_die and not at_vehicles:
            yield Remedy({"firepower die": card.firepower_die.shift(step)})
        for weapon in guns:
            yield from (
                Remedy(each, weapon.label) for each in _for_weapon(weapon, step, at_vehicles)
            )
        yield Remedy({"quality": Quality.of(card.quality.die.shift(step))})
        if card.vehicle and not card.vehicle.creature and len(guns) > 1:
            yield Remedy({"gunners": min(max(card.vehicle.gunners + step, 0), _MOST_GUNNERS)})


def for_target(card: Unit, stronger: bool) -> Iterator[Remedy]:
    for step in _steps(stronger):
        if card.vehicle:
            yield from map(Remedy, _for_hull(card.vehicle, step))
        elif card.armour:
            yield Remedy({"armour": card.armour.shift(step)})
            multiplier = min(max(card.save.multiplier + step, 1), _MOST_MULTIPLIER)
            yield Remedy({"armour multiplier": multiplier})
            # A whole multiple can overshoot, and the die then takes some of it back.
            nearest = min(max(card.save.multiplier + (1 if stronger else -1), 1), _MOST_MULTIPLIER)
            yield Remedy({"armour": card.armour.shift(-step), "armour multiplier": nearest})


def for_attacker(card: Unit, stronger: bool) -> Iterator[Remedy]:
    for step in _steps(stronger):
        if melee := card.melee:
            yield Remedy({"damage": melee.damage.shift(step)})
            value = max((each.melee_value for each in card.roster), default=2)
            yield Remedy({"melee": min(max(value + step, 0.5), _MOST_MELEE)})
            yield Remedy({"melee quality": melee.quality.shift(step)})


def for_defender(card: Unit, stronger: bool) -> Iterator[Remedy]:
    for step in _steps(stronger):
        if card.melee and card.armour:
            yield Remedy({"melee quality": card.melee.quality.shift(step)})
            yield Remedy({"armour": card.armour.shift(step)})


def _steps(stronger: bool) -> tuple[int, ...]:
    return (1, 2, 3) if stronger else (-1, -2, -3)


def _for_hull(vehicle: Vehicle, step: int) -> Iterator[Values]:
    """No armour class may be above the size. A smaller target is harder to hit from afar."""
    classes = vehicle.armour_class
    front = min(max(classes.front + step, 0), _MOST_CLASS)
    value = f"{front}/{min(classes.side, front)}/{min(classes.rear, front)}"
    yield {"armour class": value} | ({"size": front} if front > vehicle.size else {})
    yield {"size": min(max(vehicle.size - step, classes.best, 1), _MOST_CLASS)}


def _for_weapon(weapon: Weapon, step: int, at_vehicles: bool) -> Iterator[Values]:
    harder: Values = {"impact": weapon.impact.shift(step)}
    if at_vehicles:
        harder = {
            "impact vs armour": _harder(weapon.impact_vs_armour or Impact(weapon.impact), step)
        }
    yield harder
    if weapon.firepower_die:
        yield {"firepower die": weapon.firepower_die.shift(step)}
        yield {"firepower die": weapon.firepower_die.shift(step)} | harder
    elif weapon.firepower:
        yield {"firepower": min(max(weapon.firepower + step, 0.5), 120)}
    if step > 0 and weapon.close_only and not weapon.max_range:
        yield {"close only": "no"}
    if step > 0 and weapon.category is Category.SMALL_ARM and weapon.count <= _MOST_PROMOTED:
        yield {"category": Category.SUPPORT} | harder


def _harder(impact: Impact, step: int) -> Impact:
    """Past d12, a step is one more on the multiplier."""
    if (step > 0 and impact.die is Die.D12) or 0 < -step < impact.multiplier:
        return impact._replace(multiplier=min(impact.multiplier + step, 10))
    return impact.shift(step)


Side = Literal["firer", "target"]
_MOST_OF_A_KIND = 3
_LEAST_SHIFT = 0.03
# Enough rows to choose between overrides, however many codexes are in the trial.
_ROWS_IN_HEATS, _ROWS_IN_FINAL = 16, 80
_FINALISTS = 4
_COST_OF_A_KEY = 0.02
_LEAST_GAIN = 0.005


class Outlier(NamedTuple):
    name: str
    role: Side
    shift: float
    """It moved this far up the ranking on average, as a share of all rows. A gain is positive."""
    override: str | None
    """This line for its datasheet would bring it closer, where there is one."""
    shift_after: float


def outliers(trial: Trial, rules: RuleSet) -> list[Outlier]:
    """List the greatest gains and then the greatest losses, for attackers and then targets."""
    in_40k, in_game = trial.ranks()
    ladder = sorted(row.in_stargrunt for row in trial.rows)
    found = []
    roles: tuple[tuple[Side, int], ...] = (("firer", 1), ("target", -1))
    for role, sign in roles:
        rows: defaultdict[ComparedUnit, list[int]] = defaultdict(list)
        for index, row in enumerate(trial.rows):
            rows[getattr(row, role)].append(index)
        shifts = {e: sign * fmean(in_game[i] - in_40k[i] for i in own) for e, own in rows.items()}
        ranked = sorted(shifts, key=lambda compared: -shifts[compared])
        gains = [each for each in ranked if shifts[each] >= _LEAST_SHIFT][:_MOST_OF_A_KIND]
        losses = [each for each in ranked[::-1] if shifts[each] <= -_LEAST_SHIFT][:_MOST_OF_A_KIND]
        for compared in (*gains, *losses):
            own = [(trial.rows[index], in_40k[index]) for index in rows[compared]]
            found.append(_remedied(compared, role, shifts[compared], own, ladder, rules))
    return found


def _remedied(
    compared: ComparedUnit,
    role: Side,
    shift: float,
    rows: Sequence[tuple[Exchange, float]],
    ladder: Sequence[float],
    rules: RuleSet,
) -> Outlier:
    """Try each small override on the real conversion, with the rest of the ranking held still."""

    firers = {row.firer: Attacker(row.firer.card, rules.game) for row, _ in rows}

    def shift_of(card: Unit, among: Sequence[tuple[Exchange, float]]) -> float:
        gaps, changed = [], Attacker(card, rules.game)
        for row, rank in among:
            if role == "firer":
                result = in_stargrunt(row, changed, row.target.card)
            else:
                result = in_stargrunt(row, firers[row.firer], card)
            place = (bisect_left(ladder, result) + bisect_right(ladder, result)) / 2
            gaps.append(place / len(ladder) - rank)
        return fmean(gaps) * (1 if role == "firer" else -1)

    at_vehicles = rows[0][0].target.armour is not None
    if rows[0][0].inches == CONTACT:
        candidates = (for_attacker if role == "firer" else for_defender)(compared.card, shift < 0)
    elif role == "firer":
        candidates = for_firer(compared.card, shift < 0, at_vehicles)
    else:
        candidates = for_target(compared.card, shift < 0)
    remedies = {str(each): each for each in candidates}
    cards = {line: _overridden(compared, each, rules) for line, each in remedies.items()}
    tried = {line: card for line, card in cards.items() if Attacker(card, rules.game).within_limit}

    def best(lines: Iterable[str], rows_tried: int) -> list[str]:
        # An odd stride does not fall in step with the ranges, and so samples all of them.
        sample = rows[:: len(rows) // rows_tried | 1]
        misses = {line: abs(shift_of(tried[line], sample)) for line in lines}
        return sorted(misses, key=lambda e: misses[e] + _COST_OF_A_KEY * len(remedies[e].values))

    # Samples rank them, but only all of the rows can say that one helps.
    for line in best(best(tried, _ROWS_IN_HEATS)[:_FINALISTS], _ROWS_IN_FINAL):
        if abs(after := shift_of(tried[line], rows)) < abs(shift) - _LEAST_GAIN:
            return Outlier(compared.name, role, shift, line, after)
    return Outlier(compared.name, role, shift, None, shift)


def _overridden(compared: ComparedUnit, remedy: Remedy, rules: RuleSet) -> Unit:
    (unit,) = compared.force.units
    changed = unit.but(overrides=(*unit.overrides, *remedy.overrides), options=())
    return convert_force(compared.force.but(units=(changed,)), rules)[0].units[0]
