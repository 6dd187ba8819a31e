"""A 40K unit is put in a few words here: its size, its weapons and what it may choose."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from converter.common.names import counted
from converter.wh40k import Gear, GearKind, Option, Unit


class Choices(NamedTuple):
    """These options differ only in what is taken."""

    rule: str
    """This says who may take one, and in place of what."""
    offers: tuple[str, ...]


def size_range(unit: Unit) -> str:
    """Give `10` or `5-10`. Hangers-on that it starts without, such as drones, do not count."""
    limits = {size.profile: size for size in unit.sizes}
    fielded: Counter[str] = Counter()
    for group in unit.groups:
        fielded[group.profile.name] += group.count
    figures = {group.profile.name: group.profile.figures for group in unit.groups}
    least = most = 0
    for name, count in (+fielded).items():
        least += figures[name] * (limits[name].least if name in limits else count)
        most += figures[name] * (limits[name].most if name in limits else count)
    return f"{least}-{most}" if most > least else str(least)


def gear_names(wargear: Iterable[Gear]) -> list[str]:
    return [_several(each.name, each.count) for each in wargear]


def main_weapons(unit: Unit) -> list[str]:
    """Name its weapons without grenades or equipment, those of the commonest model first."""
    groups = sorted(unit.groups, key=lambda group: -group.count)
    carried = (gear for group in groups for gear in group.wargear if is_weapon(gear))
    return list(dict.fromkeys(gear_names(carried)))


def is_weapon(gear: Gear) -> bool:
    thrown = gear.modes and all(mode.type.name == "Grenade" for mode in gear.modes)
    return gear.kind in (GearKind.WEAPON, GearKind.UNKNOWN) and not thrown


def choices(unit: Unit) -> list[Choices]:
    # Two like lines of a codex are two allowances, so only alternatives are run together.
    runs = groupby(unit.options, key=lambda option: (_rule(option, unit), option.choice))
    return [Choices(rule, tuple(map(_offer, options))) for (rule, _), options in runs]


def _rule(option: Option, unit: Unit) -> str:
    if option.becomes and option.becomes == option.bearer:
        limit = next((size for size in unit.sizes if size.profile == option.bearer), None)
        return f"Add {option.bearer}" + (f", to {limit.most} in all" if limit else "")
    becomes = next((each for each in unit.spare_profiles if each.name == option.becomes), None)
    crew = becomes.figures if becomes else 1
    who = option.bearer or ("Any model" if option.most is None else "model")
    if option.most is not None:
        who = f"{option.most * crew}x {who}" + (f" per {option.per} models" if option.per else "")
    lost = " and ".join(_several(name, count) for name, count in Counter(option.replaces).items())
    if option.becomes:
        verb = "form" if crew > 1 else "become"
        gains = f", swapping {lost} for" if lost else " with" if option.gear else ""
        return f"{who} may {verb} {option.becomes}{gains}"
    return f"{who} may swap {lost} for" if lost else f"{who} may take"


def _offer(option: Option) -> str:
    names = " and ".join(gear_names(option.gear))
    if option.points is None:
        return names
    cost = counted(option.points, "pt") if option.points else "free"
    return f"{names} ({cost})" if names else cost


def _several(name: str, count: int) -> str:
    return name if count == 1 else f"{count}x {name}"
