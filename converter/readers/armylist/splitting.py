"""Makes several units of one: combat squads, or a mob too big for one card."""

from collections import Counter

from converter.resolve.names import is_leader
from converter.wh40k import Group, Unit
from converter.wh40k.traits import Slot, slot_of


def split_unit(unit: Unit, parts: int) -> list[Unit]:
    """Parts as equal as may be, with the leaders and the special weapons each dealt in turn."""
    usual = max(unit.groups, key=lambda each: each.count)
    shares = [Counter[int]() for _ in range(parts)]
    figures, dealt = [0] * parts, [Counter[str]() for _ in range(parts)]
    most = -(-unit.figures // parts)
    for at, group in sorted(enumerate(unit.groups), key=lambda pair: pair[1] is usual):
        sort = _sort(group, usual)
        for _ in range(group.count):
            part = min(
                range(parts),
                key=lambda each: (
                    figures[each] >= most,
                    dealt[each][sort],
                    figures[each] * (not sort),
                ),
            )
            shares[part][at] += 1
            dealt[part][sort] += bool(sort)
            figures[part] += group.profile.figures
    units = []
    for at, share in enumerate(shares):
        groups = tuple(unit.groups[each].but(count=share[each]) for each in sorted(share))
        before, after = sum(figures[:at]), sum(figures[: at + 1])
        points = unit.points and (
            unit.points * after // unit.figures - unit.points * before // unit.figures
        )
        units.append(unit.but(groups=groups, points=points))
    return [each for each in units if each.groups]


def _sort(group: Group, usual: Group) -> str:
    if group is usual:
        return ""
    if group.profile != usual.profile and is_leader(group.profile):
        return "leader"
    guns = [
        each for each in group.wargear if slot_of(each) == Slot.GUN and each not in usual.wargear
    ]
    return "gunner" if guns else "other"
