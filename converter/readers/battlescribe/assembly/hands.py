"""The place that a piece of wargear takes on a figure, which decides what it may replace."""

from enum import Enum, auto
from functools import lru_cache

from converter.common.names import fold
from converter.readers.battlescribe.assembly.labels import without_remarks
from converter.readers.battlescribe.assembly.words import ends_with
from converter.wh40k import Gear, GearKind, RangeKind


class Hand(Enum):
    GUN = auto()
    PISTOL = auto()
    MELEE = auto()
    ONE_SHOT = auto()
    NONE = auto()  # grenades, equipment and powers


def hand_of(gear: Gear) -> Hand:
    if gear.kind is not GearKind.WEAPON or not gear.modes:
        return Hand.NONE
    # Strings, because a whole `Gear` takes longer to hash than to judge.
    modes = tuple((mode.is_melee, (mode.type.name, *mode.type.rules)) for mode in gear.modes)
    return _hand(gear.name, modes)


@lru_cache(maxsize=4096)
def _hand(name: str, modes: tuple[tuple[bool, tuple[str, ...]], ...]) -> Hand:
    if ends_with(name, "grenade") or all(_has(types, "grenade") for _, types in modes):
        return Hand.NONE
    shooting = [types for is_melee, types in modes if not is_melee]
    if not shooting:
        return Hand.MELEE
    if all(_has(types, "one use", "one shot") for types in shooting):
        return Hand.ONE_SHOT
    return Hand.PISTOL if all(_has(types, "pistol") for types in shooting) else Hand.GUN


def is_special(gear: Gear) -> bool:
    """Whether it is the kind of gun that a squad has one or two of."""
    return hand_of(gear) is Hand.GUN and any(
        mode.type.name in ("Heavy", "Ordnance")
        or mode.range.kind is RangeKind.TEMPLATE
        or (mode.strength.known and mode.strength.value >= 6)
        or (mode.type.shots.value >= 3 and mode.range.inches >= 24)
        or _has(mode.type.rules, "blast", "torrent")
        for mode in gear.modes
        if not mode.is_melee
    )


def is_ammunition(name: str) -> bool:
    return ends_with(without_remarks(name), "ammunition")


def _has(types: tuple[str, ...], *rules: str) -> bool:
    text = fold(" ".join(types))
    return any(rule in text for rule in rules)
