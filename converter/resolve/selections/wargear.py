"""The entries under a model or unit become items: weapons, powers and equipment.

An entry is known by the profiles that it holds, then by its name, and last by its prose.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from converter.common import limits
from converter.common.names import fold, name_key
from converter.resolve.selections.profiles import (
    Fault,
    UnitDraft,
    as_modes,
    invulnerable_save,
    is_power,
    power_name,
    prose,
    read_gear,
)
from converter.syntax.armoury import Armoury, standard_armoury
from converter.syntax.labels import (
    ends_with,
    first_mentioned,
    is_one_of,
    is_within,
    mentions,
    split_count,
    split_list,
    split_mode,
    tidy,
    without_remarks,
)
from converter.syntax.selections import RawProfile, Selection
from converter.syntax.vocabulary import is_plural
from converter.wh40k import Gear, GearKind, RangeKind
from converter.wh40k.traits import Slot, slot_of


@lru_cache(maxsize=4096)
def is_special(gear: Gear) -> bool:
    """Tell whether it is the kind of gun that a squad has one or two of."""
    return slot_of(gear) is Slot.GUN and any(
        mode.type.name in ("Heavy", "Ordnance")
        or mode.range.kind is RangeKind.TEMPLATE
        or (mode.strength.known and mode.strength.value >= 6)
        or (mode.type.shots.value >= 3 and mode.range.inches >= 24)
        or any("blast" in rule or "torrent" in rule for rule in map(fold, mode.type.rules))
        for mode in gear.modes
        if not mode.is_melee
    )


@lru_cache(maxsize=4096)
def is_ammunition(name: str) -> bool:
    return ends_with(without_remarks(name), "ammunition")


_PREAMBLE = re.compile(
    r".{0,80}(?::|\b(?:upgrade|replace|exchange).{1,40}? (?:to|with|for)) ", re.I
)
_FOR_SQUAD = re.compile(r"^(?:additional|extra|single|an?) | for (?:the )?(?:squad|unit)$", re.I)


def look_up(name: str, draft: UnitDraft) -> Gear | None:
    """Find wargear by its name alone, in the file's own tables and then the standard armoury."""
    return next(filter(None, map(draft.library.armoury.find, _spellings(name))), None)


@lru_cache(maxsize=4096)
def _spellings(name: str) -> tuple[str, ...]:
    plain = _FOR_SQUAD.sub("", without_remarks(name))
    preamble = _PREAMBLE.match(plain)
    return tuple(dict.fromkeys((tidy(name), plain, plain[preamble.end() if preamble else 0 :])))


@lru_cache(maxsize=4096)
def may_be_weapon(name: str) -> bool:
    """Judge a name by its last word, since `Blade of Doom` and `Hammer of Wrath` look alike."""
    last = "".join(without_remarks(name).split()[-1:])
    return mentions(last, "weapon") and not mentions(name, "not_weapon")


# Weapons that have prose in place of values

PLAIN_WEAPON = "close combat weapon"
_SAID_TO_BE = re.compile(
    r"\b(?:is an?|counts? as|treated as|pair of|se trata de) (?P<what>[^.,]{1,40})", re.IGNORECASE
)
_SAID_TO_BE_TWO = re.compile(r"\b(?:has two|a pair of)\b", re.IGNORECASE)
_LEAST_IN_A_LIST = 3


def described_weapons(raw: RawProfile, draft: UnitDraft) -> list[Gear]:
    name, text = tidy(raw.name), prose(raw)
    typed_weapon = mentions(raw.type_name, "prose_weapon")
    if not typed_weapon and mentions(raw.type_name, "ability"):
        return []
    if gear := look_up(name, draft):
        is_pair = is_plural(name) and not is_plural(gear.name) and _SAID_TO_BE_TWO.search(text[:80])
        return [gear.but(count=2) if is_pair else gear] if gear.kind is GearKind.WEAPON else []
    if not (typed_weapon or mentions(name, "weapon")):
        return _counting_as(name, _said_to_be(text), draft)
    if typed_weapon and (parts := [*filter(None, (look_up(e, draft) for e in split_list(name)))]):
        return parts
    if guns := _guns_listed(text, draft):
        return [as_modes(name, guns)]
    like = first_mentioned(text[:300], "counts_as")
    like = like or ("power weapon" if mentions(text, "ignores_armour") and typed_weapon else None)
    if found := _counting_as(name, like or _gun_in(name), draft):
        return found
    if mentions(raw.type_name, "melee") and (gear := standard_armoury().find(PLAIN_WEAPON)):
        message = f"{name} has no values in the file, and counts as a {PLAIN_WEAPON}"
        draft.assume("assumed-weapon", message)
        return [gear.but(name=name)]
    return [Gear(name=name, kind=GearKind.UNKNOWN)] if typed_weapon else []


def _counting_as(name: str, like: str | None, draft: UnitDraft) -> list[Gear]:
    gear = standard_armoury().find(like) if like else None
    if gear is None:
        return []
    draft.assume("assumed-weapon", f"{name} counts as a {gear.name.lower()}")
    return [gear.but(name=name)]


def _said_to_be(text: str) -> str | None:
    """Find the weapon that a relic is said to be, as in `Widowmaker is a relic blade`."""
    claims = (each["what"] for each in _SAID_TO_BE.finditer(text[:600]))
    return next(filter(None, (first_mentioned(each, "counts_as") for each in claims)), None)


def _gun_in(name: str) -> str | None:
    """Find the standard gun that ends a name: a `Witchfinder boltgun` is a boltgun."""
    is_one_weapon = may_be_weapon(name) and not split_count(name)[0]
    words = without_remarks(name).split()[-4:] if is_one_weapon else []
    for start in range(1, len(words)):
        gear = standard_armoury().find(" ".join(words[start:]))
        if gear and slot_of(gear) in (Slot.GUN, Slot.PISTOL) and is_within(gear.name, name):
            return gear.name
    return None


def _guns_listed(text: str, draft: UnitDraft) -> list[Gear]:
    """Give the guns in prose such as `Fires as one of: lascannon, multi-melta or flamer`."""
    listed = text[:400].partition(": ")[2].partition(".")[0].replace(" or ", ", ")
    found = [look_up(each.strip(","), draft) for each in split_list(listed)]
    guns = [each for each in found if each and slot_of(each) is Slot.GUN]
    return guns if len(guns) == len(found) >= _LEAST_IN_A_LIST else []


# What one entry gives its bearer

_LONGEST_RULE = 30  # past this, it is a sentence
_TWIN_LINKED = re.compile(r"\b(?:twin[- ]?linked|tl)\b", re.IGNORECASE)


def held_gear(raws: Sequence[RawProfile], draft: UnitDraft) -> list[Gear]:
    """Give the weapons and powers among an entry's profiles."""
    weapons, faults = _held_weapons(tuple(raws))
    draft.faults += faults
    gear, known = list(weapons), {name_key(split_mode(each.name)[0]) for each in weapons}
    for raw in raws:
        if raw.table or name_key(split_mode(raw.name)[0]) in known:
            continue
        if is_power(raw):
            gear.append(Gear(name=power_name(raw), kind=GearKind.POWER))
        else:
            gear += described_weapons(raw, draft)
    return gear


@lru_cache(maxsize=4096)
def _held_weapons(raws: tuple[RawProfile, ...]) -> tuple[list[Gear], list[Fault]]:
    """A line that is given twice is two weapons."""
    faults: list[Fault] = []
    copies = Counter((raw.name, raw.cells) for raw in raws if raw.table == "weapon")
    counts = {name_key(split_mode(name)[0]): count for (name, _), count in copies.items()}
    gear = read_gear(raws, faults)
    return [_as_known(e, counts.get(name_key(split_mode(e.name)[0]), 1)) for e in gear], faults


def _as_known(gear: Gear, copies: int) -> Gear:
    """Take a count out of a weapon's name, and make it a psychic power if it is known as one."""
    count, name = split_count(gear.name)
    # `Dual cannon` and `Pair of claws` have one line for both.
    if count and not mentions(gear.name, "pair"):
        gear = gear.but(name=name, count=count)
    first = gear.modes[0]
    # From the 10th edition, Psychic is a keyword of ordinary weapons.
    is_typed_so = not first.is_melee and any(
        mentions(rule, "psychic") for rule in first.type.rules if len(rule) < _LONGEST_RULE
    )
    known = standard_armoury().find(gear.name) if first.damage is None else None
    if (first.damage is None and is_typed_so) or (known and known.kind is GearKind.POWER):
        gear = gear.but(kind=GearKind.POWER)
    return gear if copies == 1 else gear.but(count=gear.count * copies)


def entry_gear(name: str, raws: Sequence[RawProfile], draft: UnitDraft) -> list[Gear]:
    """Give what one of an entry of wargear brings, or nothing if it is not known."""
    held = held_gear(raws, draft)
    powers = [each for each in held if each.kind is GearKind.POWER]
    weapons = [each for each in held if each.kind is not GearKind.POWER]
    if powers and not weapons:
        return powers
    count, rest = split_count(name)
    whole = any(_is_all_of(each, rest) for each in weapons) or (
        not weapons and look_up(rest, draft) is not None
    )
    if whole or mentions(rest, "combination") or len(split_list(name)) < 2:
        found = _one_weapon(rest, weapons, draft)
        return [_with_count(each, count) for each in found] + powers
    return _listed_weapons(split_list(name), weapons, draft) + powers


def _one_weapon(name: str, held: list[Gear], draft: UnitDraft) -> list[Gear]:
    """Give the wargear of an entry that names one thing, whatever profiles it holds."""
    guns = [each for each in held if slot_of(each) in (Slot.GUN, Slot.PISTOL, Slot.ONE_SHOT)]
    if mentions(name, "combination") and guns:
        known = look_up(name, draft) if len(guns) == len(guns[0].modes) == 1 else None
        if known and len(known.modes) > 1 and guns[0].modes[0].damage is None:
            return [known, *(each for each in held if each not in guns)]
        if len(guns) > 1:
            names = (each.name.rpartition(": ")[2].replace(f" ({name})", "") for each in guns)
            barrels = [gun.but(name=its) for gun, its in zip(guns, names, strict=True)]
            return [as_modes(name, barrels), *(each for each in held if each not in guns)]
    named = [each for each in held if _is_named(each, name)]
    if not named:
        known = look_up(name, draft)
        # A suit of armour or a bike brings its guns; a weapon's lines are its modes.
        apart = is_plural(name) or any(standard_armoury().find(each.name) for each in guns)
        are_pistols = is_plural(name) and all(slot_of(each) is Slot.PISTOL for each in guns)
        is_one = known.modes if known else (may_be_weapon(name) and not are_pistols) or not apart
        if len(guns) > 1 and is_one:
            held = [as_modes(name, guns), *(each for each in held if each not in guns)]
        elif _are_ways_to_strike(held, name):
            held = [as_modes(name, held)]
        elif known and slot_of(known) not in map(slot_of, held):
            held = [known, *held]
        elif known and [name_key(each.name) for each in held] == [name_key(PLAIN_WEAPON)]:
            held = [held[0].but(name=known.name)]
        return [_linked(each, name) for each in held] if len(held) == 1 else held
    if len(named) > 1 and "/" in name:
        return held
    main = max(named, key=lambda each: len(each.name))
    alike = [each for each in held if each is not main and slot_of(each) is slot_of(main)]
    others = [each for each in held if each is not main and each not in alike]
    if slot_of(main) is Slot.NONE:
        others += alike
    elif slot_of(main) is not Slot.MELEE and alike:
        main = as_modes(main.name, [main, *alike])
    return [_linked(main, name), *others]


def _are_ways_to_strike(held: Sequence[Gear], entry: str) -> bool:
    """Tell the lines of one close combat weapon, such as `Chop` and `Sweep`, from two weapons."""
    if len(held) < 2 or is_plural(entry) or mentions(entry, "bookkeeping"):
        return False
    return all(slot_of(e) is Slot.MELEE and not standard_armoury().find(e.name) for e in held)


def _listed_weapons(parts: list[str], held: list[Gear], draft: UnitDraft) -> list[Gear]:
    """Give the wargear of an entry that names several things, and holds the profiles of some."""
    gear, spare, missing = [], list(held), []
    for part in parts:
        count, name = split_count(part)
        if found := next((each for each in spare if _is_named(each, name)), None):
            spare.remove(found)
            gear.append(_with_count(_linked(found, name), count))
        else:
            missing.append((count, name))
    for count, name in missing:
        known = look_up(name, draft)
        same = next((e for e in spare if known and slot_of(e) is slot_of(known)), None)
        if same:
            spare.remove(same)
        if found := same or known:
            gear.append(_with_count(found, count))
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
    """Make a weapon twin-linked if its entry is: many files give the single one's profile."""
    if not _TWIN_LINKED.search(entry) or "twin" in gear.name.lower() or slot_of(gear) is Slot.NONE:
        return gear
    linked = Armoury([gear]).find(f"twin-linked {gear.name}") or gear
    return linked.but(name=f"Twin-linked {gear.name}")


def _with_count(gear: Gear, count: int | None) -> Gear:
    if count and split_count(gear.name)[0] == count and gear.modes:
        return gear  # `Dual cannon` is the profile's own name, so the line is for both
    return gear.but(count=count) if count else gear


# Items


class GearEntry(NamedTuple):
    """An item is wargear with the signs of how many figures it is meant for."""

    gear: Gear
    """Its `count` is for one of `number`."""
    number: int = 1
    entry: str = ""
    """This names the entry that it came from."""
    heading: str = ""
    """These are the names of the entries and groups above that."""
    optional: bool = False
    """It was picked from a group or paid for."""
    invulnerable: int | None = None
    has_profile: bool = False
    paid: bool = False
    bundle: str = ""
    """This names the entry that brings it together with others, for the same figures."""

    @property
    def labels(self) -> str:
        return f"{self.heading} {self.entry}"

    @property
    def plural(self) -> bool:
        """Tell `Bolters`, where the weapon is a boltgun, from `Rending claws` and `2x Bolters`."""
        several = is_plural(self.entry) or is_plural(self.entry.partition("/")[0])
        return several and self.gear.count == 1 and not is_plural(self.gear.name)


def items_of(
    entries: Sequence[Selection], draft: UnitDraft, heading: str = "", holders: int = 1
) -> list[GearEntry]:
    """Give the items of entries, adding up those alike. `holders` numbers the entry above."""
    totals: dict[tuple[str, str, int], GearEntry] = {}
    for entry in (each for each in entries if each.number > 0):
        for item in _entry_items(entry, draft, heading, holders):
            key = (name_key(item.entry), item.gear.name, item.gear.count)
            earlier = totals.get(key)
            totals[key] = earlier._replace(number=earlier.number + item.number) if earlier else item
    limits.ENTRIES.check(len(totals), draft.span)
    return _with_ammunition(list(totals.values()))


def _entry_items(entry: Selection, draft: UnitDraft, heading: str, holders: int) -> list[GearEntry]:
    name = tidy(entry.name)
    if entry.gear_kind:
        return [GearEntry(Gear(name=name, kind=entry.gear_kind), entry.number, name)]
    count = split_count(name)[0] or 1
    limits.COPIES.check(count, draft.span)
    # `Four spheres`, numbered 4, are not sixteen.
    number = holders if entry.number == count * holders else entry.number
    heading = f"{heading} / {entry.group or ''}"[-300:]
    below = items_of(entry.children, draft, f"{heading} / {name}", number) if entry.children else []
    gear = entry_gear(name, entry.profiles, draft)
    has_profile = any(each.table == "weapon" for each in entry.profiles)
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
        gear = _as_equipment(entry, gear, bool(below), draft)
    saves = list(filter(None, map(invulnerable_save, entry.profiles)))
    paid = entry.points > 0
    optional = paid or entry.group is not None
    save = min(saves, default=None)
    own = [
        GearEntry(each, number, name, heading, optional, save, has_profile, paid) for each in gear
    ]
    # The parts of `Gauntlets/Launcher` are no choices of their own, so they go to the same figures.
    return own + [
        each._replace(
            optional=each.optional or optional,
            bundle=name if is_within(each.entry, name) and not each.optional else each.bundle,
        )
        for each in below
    ]


def _as_heading(
    name: str, gear: list[Gear], below: list[GearEntry], number: int
) -> tuple[list[Gear], list[GearEntry]]:
    """Read an entry whose children are the weapons: `Power weapon`, and under it the sword."""
    lines = [each for each in below if name_key(split_mode(each.entry)[0]) == name_key(name)]
    if len(lines) > 1:
        modes = [each.gear.but(name=split_mode(each.entry)[1] or name) for each in lines]
        joined = lines[0]._replace(gear=as_modes(name, modes), entry=name)
        below = [joined, *(each for each in below if each not in lines)]
    if len(below) == 1 and below[0].number * below[0].gear.count < number:
        below = [below[0]._replace(gear=below[0].gear.but(count=1), number=number)]
    elif len(below) == 1 and is_plural(name) and is_within(below[0].gear.name, name):
        below = [below[0]._replace(entry=name)]
    taken = {slot_of(each.gear) for each in below if not is_ammunition(each.entry)}
    kept = [each for each in gear if each.kind is not GearKind.UNKNOWN]
    return [each for each in kept if not each.modes or slot_of(each) not in taken], below


def _as_equipment(
    entry: Selection, known: list[Gear], holds_more: bool, draft: UnitDraft
) -> list[Gear]:
    """Read an entry that is no weapon as an item, a special rule, or mere bookkeeping."""
    count, name = split_count(entry.name)
    draft.rules += entry.rules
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


def _with_ammunition(items: list[GearEntry]) -> list[GearEntry]:
    """Make each special round that was bought for a gun one more mode of that gun."""
    for round_ in [e for e in items if is_ammunition(e.entry) and slot_of(e.gear) is Slot.GUN]:
        guns = [
            each
            for each in items
            if slot_of(each.gear) is Slot.GUN
            and not is_ammunition(each.entry)
            and is_within(each.gear.name, f"{round_.heading} {round_.gear.name}")
        ]
        if guns:
            gun = guns[0]
            base, mode = split_mode(round_.gear.name)
            extra = round_.gear.but(name=mode) if mode and is_within(base, gun.gear.name) else None
            loaded = gun._replace(gear=as_modes(gun.gear.name, [gun.gear, extra or round_.gear]))
            items = [loaded if each is gun else each for each in items if each is not round_]
    return items
