"""The units that gained or lost most in the conversion, and an override for each."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Literal, NamedTuple

from converter.analysis.fidelity.entrants import Entrant
from converter.analysis.fidelity.remedies import (
    Remedy,
    for_attacker,
    for_defender,
    for_firer,
    for_target,
)
from converter.analysis.fidelity.results import Firer
from converter.analysis.fidelity.trials import CONTACT, Row, Trial, in_stargrunt
from converter.mapping.forces import convert_force
from converter.rules.ruleset import RuleSet
from converter.stargrunt import Unit

Role = Literal["firer", "target"]
_MOST_OF_A_KIND = 3
_LEAST_SHIFT = 0.03
# Enough rows to choose between overrides, however many codexes are in the trial.
_ROWS_IN_HEATS, _ROWS_IN_FINAL = 16, 80
_FINALISTS = 4
_COST_OF_A_KEY = 0.02
_LEAST_GAIN = 0.005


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

    firers = {row.firer: Firer(row.firer.card, rules.game) for row, _ in rows}

    def shift_of(card: Unit, among: Sequence[tuple[Row, float]]) -> float:
        gaps, changed = [], Firer(card, rules.game)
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
        candidates = (for_attacker if role == "firer" else for_defender)(entrant.card, shift < 0)
    elif role == "firer":
        candidates = for_firer(entrant.card, shift < 0, at_vehicles)
    else:
        candidates = for_target(entrant.card, shift < 0)
    remedies = {str(each): each for each in candidates}
    cards = {line: _overridden(entrant, each, rules) for line, each in remedies.items()}
    tried = {line: card for line, card in cards.items() if Firer(card, rules.game).within_limit}

    def best(lines: Iterable[str], rows_tried: int) -> list[str]:
        # An odd stride does not fall in step with the ranges, and so samples all of them.
        sample = rows[:: len(rows) // rows_tried | 1]
        misses = {line: abs(shift_of(tried[line], sample)) for line in lines}
        return sorted(misses, key=lambda e: misses[e] + _COST_OF_A_KEY * len(remedies[e].values))

    # Samples rank them, but only all of the rows can say that one helps.
    for line in best(best(tried, _ROWS_IN_HEATS)[:_FINALISTS], _ROWS_IN_FINAL):
        if abs(after := shift_of(tried[line], rows)) < abs(shift) - _LEAST_GAIN:
            return Outlier(entrant.name, role, shift, line, after)
    return Outlier(entrant.name, role, shift, None, shift)


def _overridden(entrant: Entrant, remedy: Remedy, rules: RuleSet) -> Unit:
    (unit,) = entrant.force.units
    changed = unit.but(overrides=(*unit.overrides, *remedy.overrides), options=())
    return convert_force(entrant.force.but(units=(changed,)), rules)[0].units[0]
