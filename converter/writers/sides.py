"""Tells apart the forces of one document: by their IDs, their marks and their colours."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, product
from string import ascii_uppercase
from typing import NamedTuple

from converter.stargrunt import Force, Formation
from converter.writers.content.tables import safe

_USUAL = ("#23313f", "#e3b23c", "#7d2b2b", "#9cc3e6")
# Black ink reads better than white on a colour that is lighter than this, out of 255.
_LIGHT = 140
_CLEARLY_LIGHT, _CLEARLY_DARK = 185, 95
_LEAST_CONTRAST = 60
_LONGEST_MARK = 3


class Colours(NamedTuple):
    """These are a force's accent and the colours that can be read on it and beside it."""

    accent: str
    ink: str
    tint: str
    deep: str

    @classmethod
    def of(cls, accent: str | None) -> "Colours":
        accent = (accent or _USUAL[0]).lower()
        light = grey_of(accent) > _LIGHT
        tint = _mixed(accent, 255, 0.65 if light else 0.86)
        return cls(
            accent, "#000" if light else "#fff", tint, _mixed(accent, 0, 0.7 if light else 0.35)
        )

    @property
    def name(self) -> str:
        return f"accent-{self.accent[1:]}"


def grey_of(colour: str) -> float:
    """Say how light a mono printer makes a colour, from 0 to 255."""
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.299 * red + 0.587 * green + 0.114 * blue


def _mixed(colour: str, grey: int, share: float) -> str:
    return "#" + bytes(round(c + (grey - c) * share) for c in bytes.fromhex(colour[1:])).hex()


def accents_of(forces: Sequence[Force]) -> list[str]:
    """Give each force its accent, made lighter or darker if it is as grey as the last army's."""
    accents: list[str] = []
    armies: list[str] = []
    for force in forces:
        accent = force.accent or _USUAL[len(armies) % len(_USUAL) if force.kind == "army" else 0]
        if force.kind == "army":
            own, last = grey_of(accent), grey_of(armies[-1]) if armies else None
            if last is not None and abs(own - last) < _LEAST_CONTRAST:
                wanted = max(_CLEARLY_LIGHT, last + _LEAST_CONTRAST + 1)
                if last > _LIGHT:
                    wanted = min(_CLEARLY_DARK, last - _LEAST_CONTRAST - 1)
                end = 255 if wanted > own else 0
                accent = _mixed(accent, end, (wanted - own) / (end - own))
            armies.append(accent)
        accents.append(accent)
    return accents


def marks_of(forces: Sequence[Force]) -> list[str]:
    """Give each force the initials that its counters carry. Like ones are numbered."""
    marks: list[str] = []
    for force in forces:
        words = [each for each in safe(force.name).upper().split() if each[0].isalnum()]
        words = [each for each in words if each not in ("THE", "OF")] or ["ARMY"]
        initials = "".join(each[0] for each in words) if len(words) > 1 else words[0]
        mark = initials[:_LONGEST_MARK]
        marks.append(f"{mark}{len(marks) + 1}" if mark in marks else mark)
    return marks


def with_distinct_ids(forces: Sequence[Force]) -> tuple[Force, ...]:
    """Give a later force other letters wherever an earlier one has the same."""
    used: set[str] = set()
    result = []
    for force in forces:
        own = dict.fromkeys(_letters(unit.id) for unit in force.units if unit.id)
        free = (each for each in _all_letters() if each not in used and each not in own)
        letters = {each: next(free) if each in used else each for each in own}
        used |= set(letters.values())
        ids = {
            u.id: letters[_letters(u.id)] + u.id[len(_letters(u.id)) :] for u in force.units if u.id
        }
        result.append(_renamed(force, ids) if any(a != b for a, b in ids.items()) else force)
    return tuple(result)


def _letters(name: str) -> str:
    return re.sub(r"\d+$", "", name)


def _all_letters() -> Iterator[str]:
    # I and O read as digits, and H and X have meanings of their own.
    letters = [each for each in ascii_uppercase if each not in "HIOX"]
    return ("".join(each) for length in count(1) for each in product(letters, repeat=length))


def _renamed(force: Force, ids: Mapping[str, str]) -> Force:
    def formation(old: Formation) -> Formation:
        return old.but(
            commander=ids.get(old.commander or ""),
            units=tuple(ids.get(each, each) for each in old.units),
            formations=tuple(map(formation, old.formations)),
        )

    units = tuple(
        unit.but(
            id=ids.get(unit.id, ""),
            attached_to=ids.get(unit.attached_to or ""),
            rides_in=ids.get(unit.rides_in or ""),
        )
        for unit in force.units
    )
    return force.but(units=units, formations=tuple(map(formation, force.formations)))
