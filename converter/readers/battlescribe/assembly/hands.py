"""The place that a piece of wargear takes on a figure, which decides what it may replace."""

from enum import Enum, auto

from converter.common.names import fold
from converter.readers.battlescribe.assembly.labels import without_remarks
from converter.readers.battlescribe.assembly.words import ends_with, mentions
from converter.wh40k import Gear, GearKind, Mode, RangeKind


class Hand(Enum):
    GUN = auto()
    PISTOL = auto()
    MELEE = auto()
    ONE_SHOT = auto()
    NONE = auto()  # grenades, equipment and powers


def hand_of(gear: Gear) -> Hand:
    if gear.kind is not GearKind.WEAPON or not gear.modes:
        return Hand.NONE
    thrown = mentions("".join(gear.name.split()[-1:]), "grenade")
    if thrown or all(mode.type.name == "Grenade" for mode in gear.modes):
        return Hand.NONE
    shooting = [mode for mode in gear.modes if not mode.is_melee]
    if not shooting:
        return Hand.MELEE
    if all(_has(mode, "one use", "one shot") for mode in shooting):
        return Hand.ONE_SHOT
    return Hand.PISTOL if all(_has(mode, "pistol") for mode in shooting) else Hand.GUN


def is_special(gear: Gear) -> bool:
    """Whether it is the kind of gun that a squad has one or two of."""
    return hand_of(gear) is Hand.GUN and any(
        mode.type.name in ("Heavy", "Ordnance")
        or mode.range.kind is RangeKind.TEMPLATE
        or (mode.strength.known and mode.strength.value >= 6)
        or (mode.type.shots.value >= 3 and mode.range.inches >= 24)
        or _has(mode, "blast", "torrent")
        for mode in gear.modes
        if not mode.is_melee
    )


def is_ammunition(name: str) -> bool:
    return ends_with(without_remarks(name), "ammunition")


def _has(mode: Mode, *rules: str) -> bool:
    text = fold(" ".join((mode.type.name, *mode.type.rules)))
    return any(rule in text for rule in rules)
