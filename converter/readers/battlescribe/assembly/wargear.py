"""Gathers the wargear under an entry, with the signs of how many figures it is meant for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from converter.common import limits
from converter.common.names import fold, name_key
from converter.readers.battlescribe.assembly.abilities import invulnerable_save
from converter.readers.battlescribe.assembly.findings import Findings
from converter.readers.battlescribe.assembly.hands import Hand, hand_of, is_ammunition
from converter.readers.battlescribe.assembly.labels import (
    is_plural,
    is_within,
    split_count,
    split_mode,
    tidy,
)
from converter.readers.battlescribe.assembly.lookup import may_be_weapon
from converter.readers.battlescribe.assembly.profiles import as_modes, kind_of
from converter.readers.battlescribe.assembly.weapons import entry_gear
from converter.readers.battlescribe.assembly.words import is_one_of, mentions
from converter.readers.battlescribe.selection import Selection
from converter.wh40k import Gear, GearKind


@dataclass(frozen=True, slots=True)
class Item:
    gear: Gear
    """Its `count` is for one of `number`."""
    number: int = 1
    entry: str = ""
    """The name of the entry that it came from."""
    heading: str = ""
    """The names of the entries and groups above that."""
    optional: bool = False
    """Whether it was picked from a group or paid for."""
    invulnerable: int | None = None
    has_profile: bool = False
    paid: bool = False

    @property
    def plural(self) -> bool:
        """`Bolters`, where the weapon is a boltgun. Not `Rending claws`, nor `2x Bolters`."""
        several = is_plural(self.entry) or is_plural(self.entry.partition("/")[0])
        return several and self.gear.count == 1 and not is_plural(self.gear.name)


def items_of(
    entries: Sequence[Selection], findings: Findings, heading: str = "", holders: int = 1
) -> list[Item]:
    """Entries that are the same are added up. `holders` is the number of the entry above."""
    totals: dict[tuple[str, str, int], Item] = {}
    for entry in (each for each in entries if each.number > 0):
        for item in _entry_items(entry, findings, heading, holders):
            key = (name_key(item.entry), item.gear.name, item.gear.count)
            earlier = totals.get(key)
            totals[key] = replace(earlier, number=earlier.number + item.number) if earlier else item
    limits.ENTRIES.check(len(totals), findings.span)
    return _with_ammunition(list(totals.values()))


def _entry_items(entry: Selection, findings: Findings, heading: str, holders: int) -> list[Item]:
    name = tidy(entry.name)
    count = split_count(name)[0] or 1
    limits.COPIES.check(count, findings.span)
    # `Four spheres`, numbered 4, are not sixteen.
    number = holders if entry.number == count * holders else entry.number
    heading = f"{heading} / {entry.group or ''}"[-300:]
    below = items_of(entry.children, findings, f"{heading} / {name}", number)
    gear = entry_gear(name, entry.profiles, findings)
    has_profile = any(kind_of(each) == "weapon" for each in entry.profiles)
    if any(each.gear.modes for each in below):
        if not has_profile or mentions(name, "combination"):
            gear, below = _as_heading(name, gear, below, count * number)
        else:
            # `Claw w/ Flamer` names the flamer that it holds.
            inner = {name_key(each.gear.name) for each in below}
            inner -= {name_key(each.name) for each in entry.profiles}
            gear = [each for each in gear if name_key(each.name) not in inner]
    elif not gear and may_be_weapon(name) and not (entry.rules or entry.profiles):
        gear = [Gear(name=split_count(name)[1], kind=GearKind.UNKNOWN, count=count)]
    if not any(each.kind is not GearKind.EQUIPMENT for each in gear):
        gear = _as_equipment(entry, gear, bool(below), findings)
    saves = list(filter(None, map(invulnerable_save, entry.profiles)))
    paid = entry.points > 0
    optional = paid or entry.group is not None
    save = min(saves, default=None)
    own = [Item(each, number, name, heading, optional, save, has_profile, paid) for each in gear]
    return own + [replace(each, optional=each.optional or optional) for each in below]


def _as_heading(
    name: str, gear: list[Gear], below: list[Item], number: int
) -> tuple[list[Gear], list[Item]]:
    """An entry with no profile whose children are the weapons: `Power weapon`, then the sword."""
    lines = [each for each in below if name_key(split_mode(each.entry)[0]) == name_key(name)]
    if len(lines) > 1:
        modes = [each.gear.but(name=split_mode(each.entry)[1] or name) for each in lines]
        joined = replace(lines[0], gear=as_modes(name, modes), entry=name)
        below = [joined, *(each for each in below if each not in lines)]
    if len(below) == 1 and below[0].number * below[0].gear.count < number:
        below = [replace(below[0], gear=below[0].gear.but(count=1), number=number)]
    elif len(below) == 1 and is_plural(name) and is_within(below[0].gear.name, name):
        below = [replace(below[0], entry=name)]
    taken = {hand_of(each.gear) for each in below if not is_ammunition(each.entry)}
    kept = [each for each in gear if each.kind is not GearKind.UNKNOWN]
    return [each for each in kept if not each.modes or hand_of(each) not in taken], below


def _as_equipment(
    entry: Selection, known: list[Gear], holds_more: bool, findings: Findings
) -> list[Gear]:
    """An entry that is no weapon is an item, a special rule, or mere bookkeeping."""
    count, name = split_count(entry.name)
    findings.rules += entry.rules
    if known:
        return known
    is_rule = any(is_within(rule, name) or is_within(name, rule) for rule in entry.rules)
    is_track = any(
        fold(each.cells[0][0]).startswith("remaining") for each in entry.profiles if each.cells
    )
    bare = not (entry.profiles or entry.points)
    if is_track or not name or (is_rule and not entry.profiles) or is_one_of(name, "bookkeeping"):
        return []
    if mentions(name, "bookkeeping") if bare and not holds_more else bare:
        return []
    return [Gear(name=name, kind=GearKind.EQUIPMENT, count=count or 1)]


def _with_ammunition(items: list[Item]) -> list[Item]:
    """A special round bought for a gun is one more mode of that gun."""
    for round_ in [each for each in items if hand_of(each.gear) is Hand.GUN]:
        if not is_ammunition(round_.entry):
            continue
        guns = [
            each
            for each in items
            if hand_of(each.gear) is Hand.GUN
            and not is_ammunition(each.entry)
            and is_within(each.gear.name, f"{round_.heading} {round_.gear.name}")
        ]
        if guns:
            gun = guns[0]
            base, mode = split_mode(round_.gear.name)
            extra = round_.gear.but(name=mode) if mode and is_within(base, gun.gear.name) else None
            loaded = replace(gun, gear=as_modes(gun.gear.name, [gun.gear, extra or round_.gear]))
            items = [loaded if each is gun else each for each in items if each is not round_]
    return items
