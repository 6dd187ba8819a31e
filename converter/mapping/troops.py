"""Work out the values that every unit has: quality, leadership, motivation and move."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from converter import wh40k
from converter.common.diagnostics import note
from converter.mapping.context import UnitContext, amount, restated
from converter.mapping.special_rules import UnitRules
from converter.mapping.trace import ARTICLE, DEFAULT, SteppedDie, Trace
from converter.rules.conversion import TroopRules
from converter.stargrunt import Die, Motivation, Origin, Quality
from converter.wh40k.traits import Role, Traits, role_named


class Variation(NamedTuple):
    """Varied troops roll a d6 for each of these: a 1 is one worse, and a 6 one better."""

    quality: int = 3
    leadership: int = 3


def _change(roll: int) -> int:
    return (roll == 6) - (roll == 1)


def base_profile(unit: wh40k.Unit, groups: Sequence[wh40k.Group]) -> wh40k.Profile:
    """Find the commonest profile. A tie goes to the lower WS + BS, then the lower Ld."""
    if len(groups) == 1:
        return groups[0].profile
    crew = [group for group in groups if not Traits.of(unit, group.profile).is_gun] or groups
    numbers: Counter[wh40k.Profile] = Counter()
    for group in crew:
        numbers[group.profile] += group.count * group.profile.figures
    return min(
        numbers, key=lambda p: (-numbers[p], amount(p.ws) + amount(p.bs), amount(p.leadership))
    )


def by_both_skills(base: wh40k.Profile, rules: TroopRules) -> SteppedDie:
    ws, bs = amount(base.ws), amount(base.bs)
    why = f"{restated(base.ws, base.bs)}WS {ws} + BS {bs} = {ws + bs}"
    die = Die.D4.shift(rules.quality_from.rung(ws + bs))
    return SteppedDie(die, why, rules.origin(ARTICLE, "quality_from"))


def _by_bs(base: wh40k.Profile, why: str, rules: TroopRules) -> SteppedDie:
    bs, least = amount(base.bs), rules.least_quality_by_bs
    die = Die.D4.shift(rules.quality_from.rung(2 * bs))
    why += f"twice BS {bs} = {2 * bs}" + f", and at least {least}" * (die < least.die)
    origin = rules.origin(DEFAULT, "quality_by", "quality_from", "least_quality_by_bs")
    return SteppedDie(max(die, least.die), restated(base.bs) + why, origin)


def settle_quality(
    types: Traits, armed: bool, roll: int, rules: TroopRules, trace: Trace
) -> Quality:
    """Settle quality from the base profile's `types`, and from whether it has anything to fire."""
    base = types.profile
    if base.ws is None or (amount(base.ws) == 0 and (base.is_vehicle or types.is_gun)):
        steps = _by_bs(base, "no WS, so ", rules)
    elif rules.quality_by == "bs" and armed:
        steps = _by_bs(base, "", rules)
    else:
        steps = by_both_skills(base, rules)
    steps.step(_change(roll), f"varied troops rolled {roll}", DEFAULT)
    quality = Quality.of(steps.die)
    return trace.settle("quality", str(steps), quality, *steps.origins, lost=steps.lost)


def settle_leadership(
    unit: wh40k.Unit, groups: Sequence[wh40k.Group], roll: int, context: UnitContext, trace: Trace
) -> int:
    rules = context.rules.troops
    base = base_profile(unit, groups)
    leader, origins = base, [rules.origin(ARTICLE, "leadership_from")]
    best = max((base, *(g.profile for g in groups)), key=lambda p: amount(p.leadership))
    outstanding = amount(best.leadership) - amount(base.leadership) >= rules.outstanding_leader
    if rules.best_leadership == "all" or role_named(unit.role) is Role.HQ or outstanding:
        leader = best
    ld = amount(leader.leadership)
    why = f"{restated(leader.leadership)}Ld {ld}"
    if leader is not base:
        why += f", the unit's best ({leader.name})"
        origins.append(rules.origin(DEFAULT, "best_leadership", "outstanding_leader"))
    rung = rules.leadership_from.rung(ld)
    value = min(3, max(1, 4 - rung))
    if leader.leadership is None or (ld == 0 and leader.is_vehicle):
        why, value = "no Ld", rules.leadership_without_ld
        origins = [rules.origin(DEFAULT, "leadership_without_ld")]
    elif rung in (0, 4):
        why, origins = f"{why} is beyond the table, so the nearest value", [*origins, DEFAULT]
        message = f"Ld {ld} is beyond the conversion's table, so leadership is {value}"
        context.diagnostics.append(note("leadership-beyond-table", message, unit.span))
    if _change(roll):
        why += f" is {value}, and varied troops rolled {roll}"
        value, origins = min(3, max(1, value - _change(roll))), [*origins, DEFAULT]
    return trace.settle("leadership", why, value, *origins)


def settle_motivation(force: Motivation, special: UnitRules, trace: Trace) -> Motivation:
    for rule in special.shared:
        if rule.motivation:
            return trace.settle("motivation", rule.name, rule.motivation, DEFAULT)
    return trace.settle("motivation", "the force's", force, DEFAULT)


def stated_move(base: wh40k.Profile, special: UnitRules) -> tuple[str, int, Origin] | None:
    """Give the move that a later edition's M or the fastest special rule states, and why."""
    if base.move and base.move.restated:
        return base.move.restated, base.move.value, DEFAULT
    moves = [
        (rule.name, rule.move, rule.origin) for rule in special.shared if rule.move is not None
    ]
    return max(moves, key=lambda each: each[1], default=None)


def settle_troop_move(
    base: wh40k.Profile, special: UnitRules, rules: TroopRules, trace: Trace
) -> int:
    on_foot = ("on foot", rules.move, rules.origin(DEFAULT, "move"))
    return trace.settle("move", *(stated_move(base, special) or on_foot))


def settle_move_die(move: int, trace: Trace) -> Die | None:
    """Settle the combat-move die, which has the same size as the move."""
    return trace.settle(
        "move_die", f'nearest to a move of {move}"', Die.nearest(move) if move else None, DEFAULT
    )
