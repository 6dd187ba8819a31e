"""What a table's headings mean, and so what kind of table it is."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from converter.common.names import fold
from converter.readers.word_lists import load_words

TableKind = Literal["model", "weapon"]

_TROOP_COLUMNS = frozenset(
    {"ws", "bs", "strength", "wounds", "initiative", "attacks", "leadership", "save", "move"}
)
_SIDE_WHEN_AFTER_FRONT = ("s", "sav")


class Columns(NamedTuple):
    kind: TableKind | None
    meanings: tuple[str | None, ...]
    """For each heading, its key in headings.toml; `None` if it is unknown or a repeat."""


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
    return fold(heading[:60]).replace(" ", "")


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
