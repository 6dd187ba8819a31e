"""Compare, suggest, count and list names, as people type them."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

Named = TypeVar("Named")

_NOT_WORD = re.compile(r"[\W_]+")
_APOSTROPHES = re.compile(r"['’‘`´]")
_PLURAL_ENDINGS = (
    ("men", "man"),
    ("knives", "knife"),
    ("staves", "staff"),
    ("wolves", "wolf"),
    ("ies", "y"),
    ("ie", "y"),
    ("sses", "ss"),
    ("shes", "sh"),
    ("ches", "ch"),
    ("axes", "axe"),
    ("xes", "x"),
    ("ss", "ss"),
    ("s", ""),
    ("z", ""),
)


@lru_cache(maxsize=16384)
def fold(name: str) -> str:
    """Drop case, accents and punctuation, so that `Gets Hot!` is `gets hot`."""
    plain = _APOSTROPHES.sub("", name).casefold()
    if not plain.isascii():
        plain = unicodedata.normalize("NFKD", plain)
        plain = "".join(each for each in plain if not unicodedata.combining(each))
    return _NOT_WORD.sub(" ", plain).strip()


def stems(name: str) -> list[str]:
    """Give the folded words of a name, alike in singular and plural. They are not for display."""
    return list(map(_stem, fold(name).split()))


@lru_cache(maxsize=16384)
def name_key(name: str) -> str:
    """Give one key to names that differ only in case, accents, spacing, punctuation or number."""
    return "".join(stems(name))


@lru_cache(maxsize=16384)
def _stem(word: str) -> str:
    if len(word) > 3 and word[-1] in "nsez":
        for ending, singular in _PLURAL_ENDINGS:
            if word.endswith(ending):
                return word.removesuffix(ending) + singular
    return word


@lru_cache(maxsize=16384)
def phrase(text: str) -> str:
    """Give text in a form in which `phrase(a) in phrase(b)` finds whole words only."""
    return f" {' '.join(stems(text[:2000]))} "


def distinct(things: Iterable[Named], name: Callable[[Named], str] = str) -> tuple[Named, ...]:
    """Keep the first of each name, however it is spelt."""
    by_key: dict[str, Named] = {}
    for thing in things:
        by_key.setdefault(name_key(name(thing)), thing)
    return tuple(by_key.values())


def closest(name: str, candidates: Iterable[str], cutoff: float = 0.7) -> str | None:
    """Give the candidate that `name` is most likely a slip for, if any is near."""
    by_fold = {fold(each): each for each in candidates}
    matches = difflib.get_close_matches(fold(name)[:80], by_fold, n=1, cutoff=cutoff)
    return by_fold[matches[0]] if matches else None


def did_you_mean(name: str, candidates: Iterable[str]) -> str | None:
    """Give a hint for a misspelt name."""
    match = closest(name, candidates)
    return f"did you mean {match}?" if match else None


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """Write a number with its noun, as in `1 figure` and `2 figures`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def capitalised(text: str) -> str:
    """Put the first letter in capitals. Unlike `str.capitalize`, this spares the names in it."""
    return text[:1].upper() + text[1:]


def some_of(names: Iterable[str], most: int = 12) -> str:
    """List names without repeats, as in `a, b and 3 more`."""
    unique = list(dict.fromkeys(names))
    rest = len(unique) - most
    return ", ".join(unique[:most]) + (f" and {rest:,} more" if rest > 0 else "")
