"""Profiles as a file has them become stat lines and weapons."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, TypeVar

from converter.common.names import name_key
from converter.readers.battlescribe.assembly.labels import split_mode, tidy
from converter.readers.battlescribe.assembly.words import is_one_of, mentions
from converter.readers.battlescribe.selection import RawProfile
from converter.syntax.cells import CellError
from converter.syntax.headings import read_stat_line, read_weapon_line, table_kind
from converter.wh40k import CellKind, Gear, GearKind, Mode, Profile, RangeKind

Cells = tuple[tuple[str, str], ...]
_Read = TypeVar("_Read")
_POWER_PREFIX = re.compile(r"(?:psychic(?: power)? ?[-:]|\(primaris\)|[0-9] ?[-.):]) ?", re.I)


class Fault(NamedTuple):
    """A cell that could not be read, and was taken as blank."""

    profile: str
    message: str
    line: int | None


def kind_of(raw: RawProfile) -> Literal["model", "weapon"] | None:
    return _kind_of_table(raw.cells)


@lru_cache(maxsize=4096)
def _kind_of_table(cells: Cells) -> Literal["model", "weapon"] | None:
    return table_kind([heading for heading, _ in cells]) if len(cells) > 2 else None


def is_power(raw: RawProfile) -> bool:
    first_heading = raw.cells[0][0] if raw.cells else ""
    by_table = mentions(f"{raw.type_name} {first_heading}", "psychic")
    return by_table or raw.name.lower().startswith("psychic - ")


def power_name(raw: RawProfile) -> str:
    """Without its place in the table of powers."""
    name = tidy(raw.name)
    return name[found.end() :] or name if (found := _POWER_PREFIX.match(name)) else name


def read_model(raw: RawProfile, faults: list[Fault] | None = None) -> Profile:
    profile, messages = _stat_line(tidy(raw.name), raw.cells)
    if faults is not None:
        faults += [Fault(raw.name, each, raw.line) for each in messages]
    if not profile.types and is_one_of(raw.type_name, "unit_type"):
        return profile.but(types=(raw.type_name,))
    return profile


def read_gear(raws: Iterable[RawProfile], faults: list[Fault] | None = None) -> tuple[Gear, ...]:
    """The weapons among `raws`, with the lines of each joined as its modes.

    A line that is there twice is read once. Two weapons of one name with other values stay two.
    """
    families: dict[str, list[RawProfile]] = {}
    for raw in {(raw.name, raw.cells): raw for raw in raws if kind_of(raw) == "weapon"}.values():
        families.setdefault(name_key(split_mode(_name(raw))[0]), []).append(raw)
    joined = [_joined(tuple(family)) for family in families.values()]
    if faults is not None:
        faults += [fault for _, found in joined for fault in found]
    return tuple(gear for weapons, _ in joined for gear in weapons)


def as_modes(name: str, weapons: Sequence[Gear]) -> Gear:
    """Several weapons that are really the ways to use one."""
    modes: dict[str, Mode] = {}
    for gear in weapons:
        label = "" if name_key(gear.name) == name_key(name) else gear.name
        for mode in gear.modes:
            mode_name = " ".join(filter(None, (label, mode.name)))
            key = name_key(mode_name) or f"{mode.is_melee}"
            modes.setdefault(key, mode.but(name=mode_name))
    return weapons[0].but(name=name, modes=_all_named(list(modes.values())))


def _name(raw: RawProfile) -> str:
    return power_name(raw) if is_power(raw) else tidy(raw.name)


@lru_cache(maxsize=4096)
def _joined(family: tuple[RawProfile, ...]) -> tuple[list[Gear], list[Fault]]:
    faults: list[Fault] = []
    base = split_mode(_name(family[0]))[0]
    kind = GearKind.POWER if is_power(family[0]) else GearKind.WEAPON
    versions: list[dict[tuple[str, bool], Mode]] = []
    for raw in family:
        lone = len(family) == 1
        modes, messages = _weapon_line("" if lone else split_mode(_name(raw))[1], raw.cells)
        faults += [Fault(raw.name, each, raw.line) for each in messages]
        if lone:
            return [Gear(name=_name(raw) or "Weapon", kind=kind, modes=modes)], faults
        for mode in filter(_says_something, modes):
            key = (name_key(mode.name), mode.is_melee)
            if not any(each.get(key) == mode for each in versions):
                if not versions or key in versions[-1]:
                    versions.append({})
                versions[-1][key] = mode
    named = (_all_named(list(each.values())) for each in versions)
    return [Gear(name=base, kind=kind, modes=each) for each in named], faults


def _says_something(mode: Mode) -> bool:
    """Some files head a weapon's lines with one that only tells the reader to choose."""
    return mode.strength.kind is not CellKind.BLANK or mode.range.kind is not RangeKind.BLANK


def _all_named(modes: list[Mode]) -> tuple[Mode, ...]:
    if len(modes) == 1:
        return (modes[0].but(name=""),)
    mixed = len({mode.is_melee for mode in modes}) > 1
    plain = {True: "melee", False: "ranged"} if mixed else {True: "standard", False: "standard"}
    return tuple(mode if mode.name else mode.but(name=plain[mode.is_melee]) for mode in modes)


@lru_cache(maxsize=4096)
def _stat_line(name: str, cells: Cells) -> tuple[Profile, tuple[str, ...]]:
    return _leniently(read_stat_line, name, cells)


@lru_cache(maxsize=4096)
def _weapon_line(name: str, cells: Cells) -> tuple[tuple[Mode, ...], tuple[str, ...]]:
    return _leniently(read_weapon_line, name, cells)


def _leniently(
    read: Callable[[str, Cells], _Read], name: str, cells: Cells
) -> tuple[_Read, tuple[str, ...]]:
    """One bad cell must not cost the player the unit."""
    messages: list[str] = []
    for _ in cells:
        try:
            return read(name, cells), tuple(messages)
        except CellError as problem:
            messages.append(problem.message)
            cells = tuple(
                (heading, "-" if index == problem.index else text)
                for index, (heading, text) in enumerate(cells)
            )
    return read(name, cells), tuple(messages)
