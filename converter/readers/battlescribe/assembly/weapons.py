"""What one entry gives its bearer, by its name and the profiles that it holds."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from converter.common.names import name_key
from converter.readers.battlescribe.assembly.descriptions import PLAIN_WEAPON, described_weapons
from converter.readers.battlescribe.assembly.findings import Findings
from converter.readers.battlescribe.assembly.hands import Hand, hand_of
from converter.readers.battlescribe.assembly.labels import (
    is_plural,
    is_within,
    split_count,
    split_list,
    split_mode,
)
from converter.readers.battlescribe.assembly.lookup import look_up, may_be_weapon
from converter.readers.battlescribe.assembly.profiles import (
    as_modes,
    is_power,
    kind_of,
    power_name,
    read_gear,
)
from converter.readers.battlescribe.assembly.words import mentions
from converter.readers.battlescribe.selection import RawProfile
from converter.syntax.armoury import Armoury, standard_armoury
from converter.wh40k import Gear, GearKind

_LONGEST_RULE = 30  # past this, it is a sentence
_TWIN_LINKED = re.compile(r"\b(?:twin[- ]?linked|tl)\b", re.IGNORECASE)


def held_gear(raws: Sequence[RawProfile], findings: Findings) -> list[Gear]:
    """The weapons and powers among an entry's profiles. A line given twice is two weapons."""
    copies = Counter((raw.name, raw.cells) for raw in raws if kind_of(raw) == "weapon")
    counts = {name_key(split_mode(name)[0]): count for (name, _), count in copies.items()}
    gear = [
        _as_known(each, counts.get(name_key(split_mode(each.name)[0]), 1))
        for each in read_gear(raws, findings.faults)
    ]
    known = {name_key(split_mode(each.name)[0]) for each in gear}
    for raw in raws:
        if kind_of(raw) or name_key(split_mode(raw.name)[0]) in known:
            continue
        if is_power(raw):
            gear.append(Gear(name=power_name(raw), kind=GearKind.POWER))
        else:
            gear += described_weapons(raw, findings)
    return gear


def _as_known(gear: Gear, copies: int) -> Gear:
    """With a count in its name taken out, and as a psychic power if it is known to be one."""
    count, name = split_count(gear.name)
    # `Dual cannon` and `Pair of claws` have one line for both.
    if count and not mentions(gear.name, "pair"):
        gear = gear.but(name=name, count=count)
    first = gear.modes[0]
    # From the 10th edition, Psychic is a keyword of ordinary weapons.
    is_typed_so = not first.is_melee and any(
        mentions(rule, "psychic") for rule in first.type.rules if len(rule) < _LONGEST_RULE
    )
    if first.damage is None and (is_typed_so or _is_known_power(gear.name)):
        gear = gear.but(kind=GearKind.POWER)
    return gear if copies == 1 else gear.but(count=gear.count * copies)


@lru_cache(maxsize=4096)
def _is_known_power(name: str) -> bool:
    known = standard_armoury().find(name)
    return known is not None and known.kind is GearKind.POWER


def entry_gear(name: str, raws: Sequence[RawProfile], findings: Findings) -> list[Gear]:
    """For an entry of wargear. Each `count` is for one of the entry. Empty if nothing is known."""
    held = held_gear(raws, findings)
    powers = [each for each in held if each.kind is GearKind.POWER]
    weapons = [each for each in held if each.kind is not GearKind.POWER]
    if powers and not weapons:
        return powers
    count, rest = split_count(name)
    whole = any(_is_all_of(each, rest) for each in weapons) or (
        not weapons and look_up(rest, findings) is not None
    )
    if whole or mentions(rest, "combination") or len(split_list(name)) < 2:
        found = _one_weapon(rest, weapons, findings)
        return [_counted(each, count) for each in found] + powers
    return _listed_weapons(split_list(name), weapons, findings) + powers


def _one_weapon(name: str, held: list[Gear], findings: Findings) -> list[Gear]:
    """The entry names one thing, whatever it holds."""
    guns = [each for each in held if hand_of(each) in (Hand.GUN, Hand.PISTOL, Hand.ONE_SHOT)]
    if mentions(name, "combination") and guns:
        known = look_up(name, findings) if len(guns) == len(guns[0].modes) == 1 else None
        if known and len(known.modes) > 1 and guns[0].modes[0].damage is None:
            return [known, *(each for each in held if each not in guns)]
        if len(guns) > 1:
            names = (each.name.rpartition(": ")[2].replace(f" ({name})", "") for each in guns)
            barrels = [gun.but(name=its) for gun, its in zip(guns, names, strict=True)]
            return [as_modes(name, barrels), *(each for each in held if each not in guns)]
    named = [each for each in held if _is_named(each, name)]
    if not named:
        known = look_up(name, findings)
        # A suit of armour or a bike brings its guns; a weapon's lines are its modes.
        apart = is_plural(name) or any(standard_armoury().find(each.name) for each in guns)
        are_pistols = is_plural(name) and all(hand_of(each) is Hand.PISTOL for each in guns)
        is_one = known.modes if known else (may_be_weapon(name) and not are_pistols) or not apart
        if len(guns) > 1 and is_one:
            held = [as_modes(name, guns), *(each for each in held if each not in guns)]
        elif known and hand_of(known) not in map(hand_of, held):
            held = [known, *held]
        elif known and [name_key(each.name) for each in held] == [name_key(PLAIN_WEAPON)]:
            held = [held[0].but(name=known.name)]
        return [_linked(each, name) for each in held] if len(held) == 1 else held
    if len(named) > 1 and "/" in name:
        return held
    main = max(named, key=lambda each: len(each.name))
    alike = [each for each in held if each is not main and hand_of(each) is hand_of(main)]
    others = [each for each in held if each is not main and each not in alike]
    if hand_of(main) is Hand.NONE:
        others += alike
    elif hand_of(main) is not Hand.MELEE and alike:
        main = as_modes(main.name, [main, *alike])
    return [_linked(main, name), *others]


def _listed_weapons(parts: list[str], held: list[Gear], findings: Findings) -> list[Gear]:
    """The entry names several things, and holds the profiles of some."""
    gear, spare, missing = [], list(held), []
    for part in parts:
        count, name = split_count(part)
        if found := next((each for each in spare if _is_named(each, name)), None):
            spare.remove(found)
            gear.append(_counted(_linked(found, name), count))
        else:
            missing.append((count, name))
    for count, name in missing:
        known = look_up(name, findings)
        same = next((e for e in spare if known and hand_of(e) is hand_of(known)), None)
        if same:
            spare.remove(same)
        if found := same or known:
            gear.append(_counted(found, count))
        elif not spare and may_be_weapon(name) and (gear or len(parts) == 2):
            gear.append(Gear(name=name, kind=GearKind.UNKNOWN, count=count or 1))
    return gear + spare


def _is_all_of(gear: Gear, name: str) -> bool:
    is_list_too = len(split_list(gear.name)) > 1
    return is_within(name, gear.name) or (is_list_too and is_within(gear.name, name))


def _is_named(gear: Gear, name: str) -> bool:
    base = split_mode(gear.name)[0]
    return is_within(base, name) or is_within(name, base)


def _linked(gear: Gear, entry: str) -> Gear:
    """Many files give a twin-linked weapon the profile of the single one."""
    if not _TWIN_LINKED.search(entry) or "twin" in gear.name.lower() or hand_of(gear) is Hand.NONE:
        return gear
    linked = Armoury([gear]).find(f"twin-linked {gear.name}") or gear
    return linked.but(name=f"Twin-linked {gear.name}")


def _counted(gear: Gear, count: int | None) -> Gear:
    if count and split_count(gear.name)[0] == count and gear.modes:
        return gear  # `Dual cannon` is the profile's own name, so the line is for both
    return gear.but(count=count) if count else gear
