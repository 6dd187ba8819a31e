"""A table's headings tell what kind it is, and how each of its rows is read, in any edition."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple, TypeVar

from converter.common.names import distinct, fold
from converter.syntax.cells import CellError, parse_cell, parse_range, parse_save
from converter.syntax.vocabulary import load_words
from converter.syntax.weapon_types import (
    parse_types,
    rule_names,
    split_unit_types,
    with_type_from_shots,
)
from converter.wh40k import Cell, CellKind, Mode, Profile, Range, Save, WeaponType

TableKind = Literal["model", "weapon"]

_TROOP_COLUMNS = frozenset(
    {"ws", "bs", "strength", "wounds", "initiative", "attacks", "leadership", "save", "move"}
)
_SIDE_WHEN_AFTER_FRONT = ("s", "sav")


class Columns(NamedTuple):
    kind: TableKind | None
    meanings: tuple[str | None, ...]
    """Each heading has its key in headings.toml, or `None` if it is unknown or a repeat."""


def is_heading(text: str) -> bool:
    return _key(text) in _headings()


def table_kind(headings: Sequence[str]) -> TableKind | None:
    return read_columns(tuple(headings)).kind


@lru_cache(maxsize=1024)
def read_columns(headings: tuple[str, ...]) -> Columns:
    keys = [_key(each) for each in headings]
    readings = []
    for kind, dialect in _dialects():
        meanings = _meanings(keys, dialect)
        fits = _foreign().isdisjoint(keys) and _is_complete(kind, set(meanings))
        readings.append(Columns(kind if fits else None, meanings))
    return max(readings, key=lambda each: (each.kind is not None, -each.meanings.count(None)))


def _meanings(keys: list[str], dialect: dict[str, str]) -> tuple[str | None, ...]:
    meanings: list[str | None] = []
    for key in keys:
        meaning = dialect.get(key)
        if key in _SIDE_WHEN_AFTER_FRONT and meanings[-1:] == ["front"]:
            meaning = "side"
        repeated = meaning in meanings and meaning not in ("rules", "other", "types")
        meanings.append(None if repeated else meaning)
    return tuple(meanings)


def _is_complete(kind: TableKind, has: set[str | None]) -> bool:
    if kind == "weapon":
        strength = bool(has & {"strength", "ranged_strength"})
        others = has & {"range", "ap", "type", "damage"}
        return (strength and len(others) > 1) or {"strength_modifier", "ap"} <= has
    if {"front", "rear"} <= has or ("armour_value" in has and has & {"hull_points", "bs"}):
        return True
    # Move and Initiative with no save is the stat line of the fantasy and skirmish games.
    fantasy = {"move", "initiative"} <= has and "save" not in has
    return "toughness" in has and len(has & _TROOP_COLUMNS) >= 3 and not fantasy


@lru_cache(maxsize=4096)
def _key(heading: str) -> str:
    """Brackets do not count in `Weapon Skill (WS)` or `Weapon(s)`."""
    bare = re.sub(r"(?<=\w) ?\([A-Za-z]{1,3}\)$", "", heading[:60])
    return fold(bare).replace(" ", "")


@cache
def _dialects() -> list[tuple[TableKind, dict[str, str]]]:
    words = load_words("headings")
    return [
        (
            dialect["kind"],
            {
                _key(spelling): meaning
                for columns in (words["common"], dialect["columns"])
                for meaning, spellings in columns.items()
                for spelling in spellings
            },
        )
        for dialect in words["dialects"]
    ]


@cache
def _headings() -> frozenset[str]:
    return frozenset(key for _, dialect in _dialects() for key in dialect)


@cache
def _foreign() -> frozenset[str]:
    return frozenset(map(_key, load_words("headings")["foreign"]))


Cells = Sequence[tuple[str, str]]
_Parsed = TypeVar("_Parsed")

_CHARACTERISTICS = (
    "ws", "bs", "strength", "toughness", "wounds", "initiative", "attacks", "leadership",
    "front", "side", "rear", "hull_points", "move", "objective_control",
)  # fmt: skip


class _Row:
    """A row finds its cells by what their headings mean."""

    def __init__(self, cells: Cells) -> None:
        self._cells = cells
        self._meanings = read_columns(tuple(heading for heading, _ in cells)).meanings

    def has(self, meaning: str) -> bool:
        return meaning in self._meanings

    def texts(self, *meanings: str) -> list[str]:
        pairs = zip(self._meanings, self._cells, strict=True)
        return [text for meaning, (_, text) in pairs if meaning in meanings]

    def read(self, meaning: str, parse: Callable[[str], _Parsed]) -> _Parsed | None:
        if not self.has(meaning):
            return None
        index = self._meanings.index(meaning)
        heading, text = self._cells[index]
        try:
            return parse(text)
        except CellError as problem:
            raise CellError(f"{problem.message}, under {heading}", problem.hint, index) from None


def read_stat_line(name: str, cells: Cells) -> Profile:
    """Columns that are no part of a profile, such as points or capacity, are passed over."""
    row = _Row(cells)
    values: dict[str, Any] = {each: row.read(each, parse_cell) for each in _CHARACTERISTICS}
    types = [each for text in row.texts("types") for each in split_unit_types(text)]
    if row.has("armour_value") and not row.has("front"):
        values["front"], values["side"], values["rear"] = row.read("armour_value", _facings) or ()
        if not row.has("bs"):
            types.append("Immobile")
    save = row.read("save", parse_save)
    if (extra := row.read("invulnerable", parse_save)) and extra != Save():
        save = (save or Save()).but(invulnerable=extra.invulnerable or extra.armour)
    return Profile(name=name, save=save, types=distinct(types), **values)


def read_weapon_line(mode_name: str, cells: Cells) -> tuple[Mode, ...]:
    """Give one mode, or one for each type of `Assault 2 or Heavy 3`."""
    row = _Row(cells)
    heresy = row.has("ranged_strength") or row.has("strength_modifier")
    later = row.has("damage") and not heresy
    # With an Attacks column, Heavy and Rapid Fire 1 are keywords like any other.
    by_keywords = row.has("attacks") and (later or row.has("skill"))
    texts = row.texts("rules", "type") if by_keywords else row.texts("rules")
    rules = [each for text in texts for each in rule_names(text, later)]
    reach = row.read("range", parse_range) or Range()
    if reach.text.startswith("G"):
        rules.append("Barrage")
    strength = _strength(row)
    if strength.kind is CellKind.ROLL:  # the older books print the roll to wound here
        rules.append(f"Poisoned ({strength.value}+)")
        strength = parse_cell("X")
    mode = Mode(
        name=mode_name,
        range=reach if row.has("range") or not _is_melee_table(row) else parse_range("Melee"),
        strength=strength,
        ap=row.read("ap", parse_cell) or Cell(),
        attacks=row.read("attacks", parse_cell) if by_keywords else None,
        skill=row.read("skill", parse_cell),
        damage=row.read("damage", parse_cell) if later else None,
    )
    types = (None if by_keywords else row.read("type", parse_types)) or (WeaponType(),)
    if not types[0].name and any(text.strip().lower() == "bomb" for text in row.texts("range")):
        types = (types[0].but(name="Bomb"),)
    modes = []
    for each in types:
        typed = mode.but(type=each.but(rules=distinct([*each.rules, *rules])))
        if len(types) > 1:
            typed = typed.but(name=f"{mode_name} {each.but(rules=()).text}".strip())
        shots = row.read("shots", parse_cell)
        if shots is None and not by_keywords:
            shots = row.read("attacks", parse_cell)
        modes.append(typed if shots is None else with_type_from_shots(typed, shots))
    return tuple(modes)


def _is_melee_table(row: _Row) -> bool:
    return row.has("strength_modifier") or row.has("attacks")


def _strength(row: _Row) -> Cell:
    for meaning in ("strength", "ranged_strength", "strength_modifier"):
        if cell := row.read(meaning, parse_cell):
            lowers = cell.kind is CellKind.NUMBER and cell.value < 0
            return parse_cell(f"User{cell.value}") if lowers else cell
    return Cell()


def _facings(text: str) -> tuple[Cell, ...]:
    """Read `14` as all round, and `12/11/10` as front, side and rear."""
    parts = text.split("/")
    return tuple(map(parse_cell, parts if len(parts) == 3 else [text] * 3))
