"""Profiles as a file has them become stat lines and weapons, and prose gives up its few numbers.

The library of a file's profiles and the draft of one unit, which every later step needs, are here.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeVar

from converter.common.diagnostics import CommandHint, Diagnostic, InputError, Span, error, warning
from converter.common.names import capitalised, fold, name_key
from converter.resolve.default_wargear import DefaultWargear
from converter.resolve.findings import Findings
from converter.syntax.armoury import Armoury, standard_armoury
from converter.syntax.cells import CellError
from converter.syntax.headings import read_columns, read_stat_line, read_weapon_line
from converter.syntax.labels import mentions, split_mode, tidy
from converter.syntax.selections import Cells, RawProfile
from converter.syntax.vocabulary import capacity_in
from converter.wh40k import CellKind, Gear, GearKind, Mode, Profile, RangeKind, Save
from converter.wh40k.editions import is_our_game
from converter.wh40k.traits import is_unit_type

_Read = TypeVar("_Read")
_POWER_PREFIX = re.compile(r"(?:psychic(?: power)? ?[-:]|\(primaris\)|[0-9] ?[-.):]) ?", re.I)


class Fault(NamedTuple):
    """A fault is a cell that could not be read, and was taken as blank."""

    profile: str
    message: str
    line: int | None


def bad_cells(faults: Iterable[Fault], span: Span, hint: str) -> list[Diagnostic]:
    lines = {f"{each.profile}: {each.message}; taken as blank": each.line for each in faults}
    return [
        warning("bad-cell", text, span.but(line=at or span.line), hint)
        for text, at in lines.items()
    ]


def is_power(raw: RawProfile) -> bool:
    first_heading = raw.cells[0][0] if raw.cells else ""
    by_table = mentions(f"{raw.type_name} {first_heading}", "psychic")
    return by_table or raw.name.lower().startswith("psychic - ")


def power_name(raw: RawProfile) -> str:
    """Give the name of a psychic power without its place in the table of powers."""
    name = tidy(raw.name)
    return name[found.end() :] or name if (found := _POWER_PREFIX.match(name)) else name


def read_model(raw: RawProfile, faults: list[Fault] | None = None) -> Profile:
    profile, messages = _stat_line(tidy(raw.name), raw.cells)
    if faults is not None:
        faults += [Fault(raw.name, each, raw.line) for each in messages]
    if not profile.types and is_unit_type(raw.type_name):
        return profile.but(types=(raw.type_name,))
    return profile


def read_gear(raws: Iterable[RawProfile], faults: list[Fault] | None = None) -> tuple[Gear, ...]:
    """Give the weapons among `raws`, with the lines of each joined as its modes.

    A line that is there twice is read once. Two weapons of one name with other values stay two.
    """
    families: dict[str, list[RawProfile]] = {}
    for raw in {(raw.name, raw.cells): raw for raw in raws if raw.table == "weapon"}.values():
        families.setdefault(name_key(split_mode(_name(raw))[0]), []).append(raw)
    joined = [_joined(tuple(family)) for family in families.values()]
    if faults is not None:
        faults += [fault for _, found in joined for fault in found]
    return tuple(gear for weapons, _ in joined for gear in weapons)


def as_modes(name: str, weapons: Sequence[Gear]) -> Gear:
    """Join several weapons that are really the ways to use one."""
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
    """Read a line, with each bad cell blanked: one must not cost the player the unit."""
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


# Damage tracks

_WOUNDS = re.compile(r"[(\[][0-9]{1,2}(?:[-–+][-+0-9]{0,4}| ?w)[^()\[\]]{0,25}[)\]]", re.IGNORECASE)
_ROW_MARK = re.compile(rf" ?(?:\[[0-9]\]|\([0-9]\)|[0-9])? ?(?:{_WOUNDS.pattern})?$", re.IGNORECASE)
_DIGITS = re.compile(r"[0-9]{1,3}")
_STARS = ("*", "✱")


@lru_cache(maxsize=4096)
def top_rows(*lines: RawProfile) -> Sequence[RawProfile]:
    """Keep only the top row of each damage track among these lines, as models start unhurt."""
    tracks: dict[str, list[tuple[str, RawProfile]]] = {}
    for line in lines:
        name = tidy(line.name)
        end = mark.start() if (mark := _ROW_MARK.search(name)) else len(name)
        tracks.setdefault(name[:end], []).append((name[end:], line))
    tops = []
    for name, rows in tracks.items():
        marks = {mark for mark, _ in rows}
        if len(marks) > 1 or _WOUNDS.search(rows[0][0]):
            top = max(rows, key=lambda row: (not row[0], _height(row[0])))[1]
            tops.append(replace(top, name=name))
        else:
            tops += [line for _, line in rows]
    return tops


def has_star(line: RawProfile) -> bool:
    return any(text in _STARS for _, text in line.cells)


def with_track(line: RawProfile, others: Iterable[RawProfile]) -> RawProfile:
    """Fill each `*` of a stat line from a table of remaining wounds among `others`."""
    starred = [index for index, (_, text) in enumerate(line.cells) if text in _STARS]
    rows = [each for each in others if _is_track(each)]
    if not any(_largest(row.cells[0][1]) for row in rows):
        return line
    top = max(rows, key=lambda row: _largest(row.cells[0][1]))
    # One file names its columns Characteristic 1, 2, 3, and may explain them in a row of its own.
    legend = next((row for row in rows if not _largest(row.cells[0][1])), None)
    headings = [text for _, text in legend.cells] if legend else [each for each, _ in top.cells]
    values = [text for _, text in top.cells[1:]]
    by_meaning = dict(zip(map(_meaning, headings[1:]), values, strict=False))
    if by_meaning.keys() == {None}:
        by_meaning = {_meaning(line.cells[i][0]): v for i, v in zip(starred, values, strict=False)}
    cells = tuple(
        (heading, by_meaning.get(_meaning(heading), text) if index in starred else text)
        for index, (heading, text) in enumerate(line.cells)
    )
    return replace(line, cells=cells)


def _is_track(raw: RawProfile) -> bool:
    if len(raw.cells) < 2 or raw.table:
        return False
    return not {"w", "wounds", "remaining"}.isdisjoint(fold(raw.cells[0][0]).split())


def _meaning(heading: str) -> str | None:
    return read_columns((heading,)).meanings[0]


def _largest(text: str) -> int:
    return max(map(int, _DIGITS.findall(text)), default=0)


def _height(mark: str) -> int:
    """Give a row's place in its track, by its wounds or else by its number."""
    wounds = _WOUNDS.search(mark)
    return _largest(wounds[0]) if wounds else -_largest(mark)


# Numbers in prose

_ROLL = re.compile(r"\b([2-6])\+")
_SAVE = re.compile(r"\b([2-6])\+\+? invulnerable|invulnerable save of ([2-6])\+", re.IGNORECASE)
_CONDITION = re.compile(
    r"\b(?:while|whilst|if|when|until|once|within|friendly|may|can|instead|choose|select|"
    r"each time|melee|close combat|fight phase|psychic|enemy)\b",
    re.IGNORECASE,
)


def prose(raw: RawProfile) -> str:
    return " ".join(text for _, text in raw.cells)[:2000]


def invulnerable_save(raw: RawProfile) -> int | None:
    """Give the save that an ability or item always gives. One with a condition is passed over."""
    if raw.table or is_power(raw):
        return None
    return _save_in(raw.name, prose(raw))


@lru_cache(maxsize=4096)
def _save_in(name: str, text: str) -> int | None:
    if "nvulnerable" not in name + text:
        return None
    for sentence in text.split(". ")[:3]:
        found = _SAVE.search(sentence)
        # What follows a comma refines the save, as in `increasing to 4+ in melee`.
        end = sentence.find(",", found.end()) if found else -1
        if _CONDITION.search(sentence if end < 0 else sentence[:end]):
            if found or "following" in sentence:
                return None
        elif found:
            return int(found[1] or found[2])
    roll = _ROLL.search(f"{name} {text[:4]}") if "nvulnerable" in name else None
    return int(roll[1]) if roll else None


def with_invulnerable(profile: Profile, roll: int | None) -> Profile:
    save = profile.save
    if roll is None or profile.is_vehicle or (save and (save.invulnerable or 7) <= roll):
        return profile
    return profile.but(save=(save or Save()).but(invulnerable=roll))


def capacity(raws: Iterable[RawProfile]) -> int | None:
    for raw in raws:
        for meaning, (heading, text) in zip(raw.meanings, raw.cells, strict=True):
            is_capacity = meaning == "capacity" or "capacity" in heading.lower()
            if is_capacity and (seats := capacity_in(text)):
                return seats
        is_transport = "transport" in f"{raw.name} {raw.type_name}".lower()
        if is_transport and (seats := capacity_in(prose(raw), is_prose=True)):
            return seats
    return None


# What a unit is put together from


class ProfileIndex:
    """A library finds a file's profiles by name, the first of each, and reads them on demand."""

    def __init__(self, profiles: Iterable[RawProfile] = (), parent: "ProfileIndex | None" = None):
        self._source = profiles
        self._parent = parent

    def stat_line(self, name: str) -> RawProfile | None:
        found = self._stat_lines.get(name_key(name))
        return found or (self._parent.stat_line(name) if self._parent else None)

    def stat_lines(self) -> list[RawProfile]:
        return [*self._stat_lines.values(), *(self._parent.stat_lines() if self._parent else ())]

    @cached_property
    def armoury(self) -> Armoury:
        """Give the file's weapons, with the standard ones behind them."""
        behind = self._parent.armoury if self._parent else standard_armoury()
        return Armoury(_Weapons(self._profiles), parent=behind)

    @cached_property
    def _profiles(self) -> list[RawProfile]:
        return list(self._source)

    @cached_property
    def _stat_lines(self) -> dict[str, RawProfile]:
        lines = [each for each in self._profiles if each.table == "model"]
        return {name_key(tidy(each.name)): each for each in reversed(lines)}


class _Weapons(Mapping[str, Gear]):
    def __init__(self, profiles: Iterable[RawProfile]) -> None:
        self._lines: dict[str, dict[str, RawProfile]] = {}
        for raw in profiles:
            if raw.table == "weapon":
                base = split_mode(raw.name)[0]
                self._lines.setdefault(base, {}).setdefault(name_key(raw.name), raw)

    def __getitem__(self, name: str) -> Gear:
        lines = list(self._lines[name].values())
        return (read_gear(lines) or read_gear(lines[:1]))[0]

    def __contains__(self, name: object) -> bool:
        return name in self._lines

    def __iter__(self) -> Iterator[str]:
        return iter(self._lines)

    def __len__(self) -> int:
        return len(self._lines)


def how_to_edit(condition: str) -> str:
    return CommandHint(
        f"{condition}, convert with -o army.40k, mend that datasheet, and convert it",
        f"{condition}, correct its card, or its datasheet under Text",
    )


EDIT_IT = how_to_edit("if that is wrong")


@dataclass(slots=True)
class UnitDraft(Findings):
    """A draft has what may be drawn on, and what was found, while one unit is put together."""

    span: Span
    library: ProfileIndex
    defaults: DefaultWargear = field(default_factory=DefaultWargear)
    faults: list[Fault] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)

    def assume(self, code: str, assumption: str) -> None:
        self.guess(code, assumption, self.span, EDIT_IT)

    def mention(self, code: str, message: str) -> None:
        """Put on the card something that the player should know, and that is no guess."""
        self.notes.append(capitalised(message))
        self.remark(code, message, self.span)


_VALUE = re.compile(r"[0-9dD+\"*-]{1,5}")


def refuse_other_game(game: str | None, profiles: Iterable[RawProfile], span: Span) -> None:
    """Raise `InputError` if a file has no 40K stat line, and shows that it is another game's."""
    foreign = weapons = False
    for raw in profiles:
        kind = raw.table
        if kind == "model":
            return
        weapons |= kind == "weapon"
        foreign |= kind is None and sum(bool(_VALUE.fullmatch(v)) for _, v in raw.cells) >= 4
    ours = game is None or is_our_game(game)
    if foreign or not (ours or weapons):
        named = f"is for {game}" if game else "is for another game"
        message = f"this file {named}, whose stat lines are not those of Warhammer 40,000"
        hint = "give a file for the 3rd to 11th edition of 40K, or for the Horus Heresy"
        raise InputError(error("other-game", message, span, hint))
