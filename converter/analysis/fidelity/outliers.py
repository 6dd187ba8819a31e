"""The units that gained or lost most in the conversion, and an override for each."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Literal, NamedTuple

from converter.analysis.fidelity.entrants import Entrant
from converter.analysis.fidelity.trials import Row, Trial, in_stargrunt
from converter.mapping.forces import convert_force
from converter.rules.ruleset import RuleSet
from converter.stargrunt import Category, Die, Quality, Unit, Weapon
from converter.wh40k import Override

Role = Literal["firer", "target"]
_MOST_OF_A_KIND = 3
_LEAST_SHIFT = 0.03
# Enough rows to choose between overrides, however many codexes are in the trial.
_ROWS_TRIED = 48


class Outlier(NamedTuple):
    name: str
    role: Role
    shift: float
    """How far up the ranking it moved, on average, as a share of all rows. A gain is positive."""
    override: str | None
    """The line to add to its datasheet, where one brings it closer."""
    shift_after: float


def outliers(trial: Trial, rules: RuleSet) -> list[Outlier]:
    """For firers and then targets: the greatest gains, then the greatest losses."""
    in_40k, in_game = trial.ranks()
    ladder = sorted(row.in_stargrunt for row in trial.rows)
    found = []
    roles: tuple[tuple[Role, int], ...] = (("firer", 1), ("target", -1))
    for role, sign in roles:
        rows: defaultdict[Entrant, list[int]] = defaultdict(list)
        for index, row in enumerate(trial.rows):
            rows[getattr(row, role)].append(index)
        shifts = {e: sign * fmean(in_game[i] - in_40k[i] for i in own) for e, own in rows.items()}
        ranked = sorted(shifts, key=lambda entrant: -shifts[entrant])
        gains = [each for each in ranked if shifts[each] >= _LEAST_SHIFT][:_MOST_OF_A_KIND]
        losses = [each for each in ranked[::-1] if shifts[each] <= -_LEAST_SHIFT][:_MOST_OF_A_KIND]
        for entrant in (*gains, *losses):
            own = [(trial.rows[index], in_40k[index]) for index in rows[entrant]]
            found.append(_remedied(entrant, role, shifts[entrant], own, ladder, rules))
    return found


def _remedied(
    entrant: Entrant,
    role: Role,
    shift: float,
    rows: Sequence[tuple[Row, float]],
    ladder: Sequence[float],
    rules: RuleSet,
) -> Outlier:
    """Tries each small override on the real conversion, with the rest of the ranking held still."""

    def shift_of(card: Unit, among: Sequence[tuple[Row, float]]) -> float:
        gaps = []
        for row, rank in among:
            cards = (card, row.target.card) if role == "firer" else (row.firer.card, card)
            result = in_stargrunt(row, *cards, rules.game)
            place = (bisect_left(ladder, result) + bisect_right(ladder, result)) / 2
            gaps.append(place / len(ladder) - rank)
        return fmean(gaps) * (1 if role == "firer" else -1)

    # An odd stride does not fall in step with the ranges, and so samples all of them.
    sample = rows[:: len(rows) // _ROWS_TRIED * 2 + 1 if len(rows) > _ROWS_TRIED else 1]
    steps = (-1, -2) if shift > 0 else (1, 2)
    candidates = _as_firer if role == "firer" else _as_target
    at_vehicles = rows[0][0].target.armour is not None
    tried = {
        override: _overridden(entrant, override, rules)
        for step in steps
        for override in candidates(entrant.card, step, at_vehicles)
    }
    best = min(tried, key=lambda each: abs(shift_of(tried[each], sample)), default=None)
    if best and abs(after := shift_of(tried[best], rows)) < abs(shift) - 1e-6:
        line = f"Override{f' {best.target}' if best.target else ''}: {best.key} = {best.value}"
        return Outlier(entrant.name, role, shift, line, after)
    return Outlier(entrant.name, role, shift, None, shift)


def _overridden(entrant: Entrant, override: Override, rules: RuleSet) -> Unit:
    (unit,) = entrant.force.units
    changed = unit.but(overrides=(*unit.overrides, override))
    return convert_force(entrant.force.but(units=(changed,)), rules)[0].units[0]


def _as_firer(card: Unit, step: int, at_vehicles: bool) -> Iterator[Override]:
    if card.firepower_die and not at_vehicles:
        yield Override(key="firepower die", value=str(card.firepower_die.shift(step)))
    fired = [each for each in card.weapons if each.firing and not (each.one_shot or each.psychic)]
    for weapon in fired[:4]:
        yield from _for_weapon(weapon, step, at_vehicles)
    yield Override(key="quality", value=Quality.of(card.quality.die.shift(step)))


def _for_weapon(weapon: Weapon, step: int, at_vehicles: bool) -> Iterator[Override]:
    values: dict[str, object] = {}
    if not at_vehicles:
        values["impact"] = weapon.impact.shift(step)
    elif weapon.impact_vs_armour:
        impact = weapon.impact_vs_armour
        doubled = impact._replace(multiplier=impact.multiplier + step)
        at_the_top = step > 0 and impact.die is Die.D12
        values["impact vs armour"] = doubled if at_the_top else impact.shift(step)
    if weapon.firepower_die and weapon.category is not Category.SMALL_ARM:
        values["firepower die"] = weapon.firepower_die.shift(step)
    if weapon.close_only == (step > 0):
        values["close only"] = "no" if weapon.close_only else "yes"
    for key, value in values.items():
        yield Override(key=key, value=str(value), target=weapon.label)


def _as_target(card: Unit, step: int, at_vehicles: bool) -> Iterator[Override]:
    if card.vehicle:
        classes = card.vehicle.armour_class
        front = min(max(classes.front + step, 0), 5)
        value = f"{front}/{min(classes.side, front)}/{min(classes.rear, front)}"
        yield Override(key="armour class", value=value)
    elif card.armour:
        yield Override(key="armour", value=str(card.armour.shift(step)))
