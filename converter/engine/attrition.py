"""Work out what a unit still rolls as its figures fall."""

from itertools import accumulate
from math import ceil
from typing import NamedTuple

from converter.rules.game import GameRules
from converter.stargrunt import Category, Die, Figure, Melee, Unit, Weapon


class FirepowerStep(NamedTuple):
    """With from `fewest` to `most` figures firing small arms, the squad rolls `die`."""

    most: int
    fewest: int
    die: Die


def firepower_track(unit: Unit, rules: GameRules, *, close: bool) -> tuple[FirepowerStep, ...]:
    """List the dice from full strength down. Where small arms differ, each counts as average."""
    each = _firepower_by_weapon(unit, close=close)
    firers = sum(figure.count for figure in unit.roster if figure.fires in each)
    steps: list[FirepowerStep] = []
    for left in range(firers, 0, -1):
        die = _firepower_die(unit, left / firers, rules, close=close)
        if steps and steps[-1].die is die:
            steps[-1] = steps[-1]._replace(fewest=left)
        elif die:
            steps.append(FirepowerStep(left, left, die))
    return tuple(steps)


class MeleeStep(NamedTuple):
    """With from `fewest` to `most` figures that have no special weapon, the squad rolls `dice`."""

    most: int
    fewest: int
    dice: tuple[Die, ...]


def melee_track(unit: Unit, rules: GameRules) -> tuple[MeleeStep, ...]:
    """List the melee dice from full strength down. The leader is taken to fall last."""
    if unit.melee is None:
        return ()
    ranks = sorted(unit.roster, key=lambda each: (not each.leader, each.count))
    values = [e.melee_value for e in ranks if not e.special_melee for _ in range(e.count)]
    sums = list(accumulate(values))
    steps = [MeleeStep(len(sums), len(sums), unit.melee.dice)] if unit.melee.dice else []
    for left in range(len(sums) - 1 if steps and sums and sums[-1] else 0, 0, -1):
        dice = rules.melee_dice(round(unit.melee.value * sums[left - 1] / sums[-1], 6))
        if steps[-1].dice == dice:
            steps[-1] = steps[-1]._replace(fewest=left)
        else:
            steps.append(MeleeStep(left, left, dice))
    return tuple(steps)


def depleted(unit: Unit, counts: tuple[int, ...], rules: GameRules) -> Unit:
    """Return the unit with only `counts` left of each line of its roster."""
    roster = tuple(each.but(count=left) for each, left in zip(unit.roster, counts, strict=True))
    if roster == unit.roster:
        return unit
    share = sum(counts) / unit.figures

    def carried(weapon: Weapon) -> Weapon:
        if not weapon.firing:
            return weapon.but(count=ceil(weapon.count * share))
        left = min(weapon.firing, sum(each.count for each in roster if each.fires == weapon.name))
        return weapon.but(count=left, firing=left)

    def share_left(*, close: bool) -> float:
        each = _firepower_by_weapon(unit, close=close)
        full = sum(each.get(figure.fires, 0) * figure.count for figure in unit.roster)
        left = sum(each.get(figure.fires, 0) * figure.count for figure in roster)
        return left / full if full else 0

    near, far = share_left(close=True), share_left(close=False)
    return unit.but(
        roster=roster,
        weapons=tuple(map(carried, unit.weapons)),
        firepower=round(unit.firepower * near, 6),
        firepower_die=_firepower_die(unit, near, rules, close=True),
        far_firepower=round(unit.far_firepower * far, 6),
        far_firepower_die=_firepower_die(unit, far, rules, close=False),
        melee=unit.melee and _melee_left(unit.melee, unit.roster, roster, rules),
    )


def _firepower_by_weapon(unit: Unit, *, close: bool) -> dict[str | None, float]:
    """Give the firepower of each small arm. A weapon with a heavier mode is fired in that."""
    fired = [each for each in unit.weapons if each.firing and not each.one_shot]
    heavier = {each.name for each in fired if each.category in (Category.SUPPORT, Category.HEAVY)}
    return {
        weapon.name: weapon.firepower
        for weapon in fired
        if weapon.firepower and weapon.name not in heavier and (close or not weapon.close_only)
    }


def _firepower_die(unit: Unit, share: float, rules: GameRules, *, close: bool) -> Die | None:
    """Give the die for a share of the firepower. An overridden die falls by the same steps."""
    total = unit.firepower if close else unit.far_firepower
    printed = unit.firepower_die if close else unit.far_firepower_die
    # Rounded, or 3/5 of 10 would be just over 6 and buy a d8.
    full, left = rules.firepower_die(total), rules.firepower_die(round(total * share, 6))
    if printed and full and left:
        return printed.shift((left - full) // 2)
    return None


def _melee_left(
    melee: Melee, before: tuple[Figure, ...], after: tuple[Figure, ...], rules: GameRules
) -> Melee:
    def share(special: bool, worth: bool) -> float:
        full, left = (
            sum(
                figure.count * (figure.melee_value if worth else 1)
                for figure in roster
                if figure.special_melee == special
            )
            for roster in (before, after)
        )
        return left / full if full else 0

    value = round(melee.value * share(special=False, worth=True), 6)
    specials = share(special=True, worth=False)
    everyone = sum(each.count for each in after) / sum(each.count for each in before)
    return melee.but(
        value=value,
        dice=rules.melee_dice(value),
        specials=tuple(each.but(count=round(each.count * specials)) for each in melee.specials),
        against_vehicles=tuple(
            each.but(count=round(each.count * everyone)) for each in melee.against_vehicles
        ),
    )
