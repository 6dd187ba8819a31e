"""Stat tables and weapon tables are lined up as a codex prints them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from converter.common.terminal import printable
from converter.syntax.headings import table_kind
from converter.syntax.keys import targeted_key
from converter.syntax.rows import MODEL, NO_COLUMN, NO_PROFILE, is_value
from converter.syntax.text import quote, quoted
from converter.wh40k import Cell, Gear, GearKind, Mode, Profile, Save

_CHARACTERISTICS = {
    "M": "move", "WS": "ws", "BS": "bs", "S": "strength", "T": "toughness", "Front": "front",
    "Side": "side", "Rear": "rear", "W": "wounds", "I": "initiative", "A": "attacks",
    "Ld": "leadership", "Sv": "save", "HP": "hull_points", "OC": "objective_control",
}  # fmt: skip
_PLAIN_WORDS = re.compile(r"-|[^\W\d_][^|#]*")
_PLAIN_CELL = re.compile(r'(?!["“])[^|#]*')


def tagged(name: str, *tags: object) -> str:
    """Write a name with its tag, as in `Chainsword [2]` and `Smite [power, no profile]`."""
    tag = ", ".join(str(each) for each in tags if each)
    return f"{name} [{tag}]" if tag else name


def stat_tables(rows: Sequence[tuple[Profile, int]]) -> list[str]:
    """Give one table for each run of rows that have the same columns.

    The numbers are their tags.
    """
    lines = []
    for headings, run in groupby(rows, key=lambda row: tuple(_stat_cells(row[0]))):
        cells = [
            [tagged(_row_name(profile.name), number), *_stat_cells(profile).values()]
            for profile, number in run
        ]
        spaced = table_kind(headings) == "model" and all(_are_values(row[1:]) for row in cells)
        lines += _aligned([["" if spaced else MODEL, *headings], *cells], spaced, numeric=True)
    return lines


def weapon_table(label: str, weapons: Sequence[tuple[Gear, int]]) -> list[str]:
    modes = [mode for gear, _ in weapons for mode in gear.modes]
    columns = [_weapon_cells(mode) for mode in modes or [Mode()]]
    headings = [key for key in columns[0] if any(each[key] != NO_COLUMN for each in columns)]
    rows = [
        [_weapon_name(gear, mode, number), *(_weapon_cells(mode)[key] for key in headings)]
        for gear, number in weapons
        for mode in gear.modes or [Mode()]
    ]
    spaced = all(_are_values(row[1:-1]) and _is_plain_type(row[-1]) for row in rows)
    if modes and all(mode.attacks for mode in modes):
        headings[-1] = "Keywords"
    return _aligned([[label, *headings], *rows], spaced, numeric=False) if weapons else []


def _stat_cells(profile: Profile) -> Mapping[str, str]:
    values: dict[str, Cell | Save | None] = {
        heading: getattr(profile, field) for heading, field in _CHARACTERISTICS.items()
    }
    return {key: each.text for key, each in values.items() if each is not None} or {"Type": "-"}


def _weapon_cells(mode: Mode) -> Mapping[str, str]:
    values = {
        "Range": mode.range,
        "A": mode.attacks,
        "BS/WS": mode.skill,
        "S": mode.strength,
        "AP": mode.ap,
        "D": mode.damage,
        "Type": mode.type,
    }
    return {
        key: NO_COLUMN if each is None else printable(each.text) for key, each in values.items()
    }


def _weapon_name(gear: Gear, mode: Mode, number: int) -> str:
    name = f"{_row_name(gear.name)} ({quote(mode.name)})" if mode.name else _row_name(gear.name)
    kind = "" if gear.kind is GearKind.WEAPON else gear.kind
    return tagged(name, number, kind, "" if gear.modes else NO_PROFILE)


def _row_name(name: str) -> str:
    """A name whose last word could be taken for a cell is quoted."""
    doubtful = any(map(is_value, name.split()[-1:])) or targeted_key(name)
    return quoted(name) if doubtful else quote(name)


def _are_values(cells: Iterable[str]) -> bool:
    return all(" " not in each and is_value(each) and each[0] not in '("/' for each in cells)


def _is_plain_type(text: str) -> bool:
    first = text.split()[0]
    is_word = first in ("-", "Melee") or not (is_value(first) or first.lower().startswith("inv"))
    return _PLAIN_WORDS.fullmatch(text) is not None and is_word


def _aligned(rows: list[list[str]], spaced: bool, numeric: bool) -> list[str]:
    """Put spaces between the columns or, where a cell has spaces of its own, bars."""
    if not spaced:
        rows = [
            [row[0], *(each if _PLAIN_CELL.fullmatch(each) else quoted(each) for each in row[1:])]
            for row in rows
        ]
    widths = [min(max(map(len, column)), 40) for column in zip(*rows, strict=True)]
    return [
        ("  " if spaced else " | ")
        .join(
            cell.rjust(width) if numeric and at else cell.ljust(width)
            for at, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        .rstrip()
        for row in rows
    ]
