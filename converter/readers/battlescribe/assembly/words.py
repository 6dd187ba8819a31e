"""Looks in names for the words of grammars/rosters.toml."""

from collections.abc import Sequence
from functools import cache, lru_cache

from converter.common.names import name_key, phrase
from converter.syntax.vocabulary import load_words


def mentions(text: str | None, kind: str) -> bool:
    """Whether `text` has a word or phrase of the list called `kind`."""
    return first_mentioned(text or "", kind) is not None


@lru_cache(maxsize=16384)
def first_mentioned(text: str, kind: str) -> str | None:
    spaced = phrase(text)
    return next((word for word, wanted in _phrases(kind) if wanted in spaced), None)


def ends_with(text: str, kind: str) -> bool:
    return any(phrase(text).endswith(wanted) for _, wanted in _phrases(kind))


def is_one_of(text: str, kind: str) -> bool:
    return name_key(text) in _keys(kind)


def usual_size(squad: str) -> int:
    """The figures in a squad of this name and role, when a file does not count them."""
    sizes: dict[str, int] = load_words("rosters")["usual_size"]
    named = (size for words, size in sizes.items() if phrase(words) in phrase(squad))
    return next(named, sizes["other"])


def standard_wargear(model: str, rules: Sequence[str] = ()) -> list[str]:
    """The weapons that a model of this name has when a file does not list them."""
    for kit in load_words("rosters")["standard_wargear"]:
        named = any(phrase(each) in phrase(model) for each in kit.get("models", ()))
        if named or any(phrase(each) in map(phrase, rules) for each in kit.get("rules", ())):
            return list(kit["weapons"])
    return []


def standard_armament(vehicle: str) -> list[str]:
    """The guns of a vehicle of just this name, when a file lists none."""
    hulls: dict[str, list[str]] = load_words("rosters")["standard_armament"]
    return next((guns for name, guns in hulls.items() if name_key(name) == name_key(vehicle)), [])


@cache
def _phrases(kind: str) -> list[tuple[str, str]]:
    return [(word, phrase(word)) for word in load_words("rosters")["words"][kind]]


@cache
def _keys(kind: str) -> frozenset[str]:
    return frozenset(name_key(word) for word, _ in _phrases(kind))
