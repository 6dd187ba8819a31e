"""The words that the front end knows are data in `grammars/`, each list loaded on first use."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from converter.common.bundled import GRAMMARS
from converter.common.names import fold, name_key, stems


@cache
def load_words(name: str) -> dict[str, Any]:
    """Give the spellings in `grammars/<name>.toml`."""
    return tomllib.loads((GRAMMARS / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def number_pattern() -> str:
    """Give a pattern for any number that is written out, for the grammars and for `numbers`."""
    longest_first = sorted(load_words("numbers"), key=len, reverse=True)
    return "|".join(each.replace("-", "[- ]") for each in longest_first)


def numbers(text: str) -> list[int]:
    """Give the numbers in a count or a range, in figures or in words. `a` and `an` are one."""
    if text.isascii() and text.isdigit():
        return [int(text)]
    values = {"a": 1, "an": 1, **load_words("numbers")}
    found = re.findall(rf"[0-9]+|(?<![a-z])(?:{number_pattern()}|an?)(?![a-wyz])", text.lower())
    return [
        int(each) if each.isdigit() else values.get(each, values.get(each.replace(" ", "-"), 0))
        for each in found
    ]


def capacity_in(text: str, is_prose: bool = False) -> int | None:
    """Give the seats in `It can carry ten models`. Unless it is prose, `10 models` will do."""
    leads = "capacity of|(?:can|may) (?:transport|carry)(?: up to)?"
    leads += "" if is_prose else r"|^\W{0,3}(?:up to )?"
    found = re.search(rf"(?i)(?:{leads}) ?([0-9]{{1,3}}|{number_pattern()})\b(?!\+| ?p[to])", text)
    return numbers(found[1])[0] if found else None


_LONGEST_NAME = 2000
_SMALLEST_SQUAD = 5
LARGEST_MOB = 30
"""A bare number above this is a price, unless a codex allows that many figures."""


def names_a_sergeant(name: str) -> bool:
    return not _words("sergeants").isdisjoint(stems(name[:_LONGEST_NAME]))


@lru_cache(maxsize=16384)
def names_a_leader(name: str) -> bool:
    """Tell whether the name is a sergeant's or an officer's."""
    return names_a_sergeant(name) or not _words("officers").isdisjoint(stems(name[:_LONGEST_NAME]))


@cache
def _words(rank: str) -> frozenset[str]:
    return frozenset(map(name_key, load_words("leaders")[rank]))


def usual_role(text: str) -> str | None:
    """Give a role's usual spelling, such as `Elites` for `ELITE`."""
    role = role_meant(text)
    return role if role and name_key(role) == name_key(text) else None


def role_meant(text: str) -> str | None:
    """Give the role that a heading means, such as `Troops` for `Battleline`."""
    return _roles().get(name_key(text))


@cache
def _roles() -> dict[str, str]:
    roles: dict[str, list[str]] = load_words("layout-words")["roles"]
    return {name_key(each): role for role, others in roles.items() for each in (role, *others)}


@lru_cache(maxsize=4096)
def role_in(text: str) -> str | None:
    """Give the role that `text` gives: `Troops`, `Elites choice`, `HQ - part of a battery`."""
    first = re.split(r" [-–—] |[/,(]", text[:80].strip("() "))[0]
    return role_meant(re.sub(r"(?i) (?:choice|slot|unit)\.?$", "", first.strip()))


@cache
def list_words(kind: str) -> frozenset[str]:
    """Give the keys of the words of one kind in `list-words.toml`."""
    return frozenset(map(name_key, load_words("list-words")[kind]))


def is_collective(name: str) -> bool:
    """Tell `Infantry Squads`, which names bodies of models, from `Boyz`."""
    return not list_words("collectives").isdisjoint(stems(name)[-1:])


@lru_cache(maxsize=16384)
def is_plural(name: str) -> bool:
    """Go by its last word outside brackets. `Nobz` and `Guardsmen` are plural, `Magus` is not."""
    last = "".join(fold(re.sub(r"(?<=.)(?:\([^()]*\)|\[[^\[\]]*\])", "", name[:300])).split()[-1:])
    return last.endswith(("s", "z", "men")) and not last.endswith(("ss", "us", "is"))


def copies_may_be_figures(copies: int, name: str) -> bool:
    """Tell whether a player could mean figures by such copies as `3x Obliterators`."""
    if is_collective(name):
        return copies >= _SMALLEST_SQUAD
    return copies > 2 or (copies == 2 and is_plural(name))


def usual_codex_name(name: str) -> str:
    """Give `Imperial Guard` for `IG`, and any other name as it is."""
    codexes: dict[str, list[str]] = load_words("list-words")["codexes"]
    key = name_key(name)
    return next((usual for usual, others in codexes.items() if key in map(name_key, others)), name)


@lru_cache(maxsize=16384)
def is_among(text: str, which: str) -> bool:
    """Tell whether the text is in one of the lists of layout-words.toml."""
    return len(text) < 60 and name_key(text) in _layout_words(which)


@cache
def _layout_words(which: str) -> frozenset[str]:
    return frozenset(map(name_key, load_words("layout-words")[which]))


def is_everyone(who: str, unit: str = "") -> bool:
    """Tell whether words such as `all models in the squad` mean the whole of the unit so named."""
    return all(is_among(word, "everyone") or word in stems(unit) for word in stems(who[:200]))


def is_a_mount(who: str) -> bool:
    """Tell a label such as `Left arm` or `Ranged weapon`, which says where wargear is carried."""
    words = who.split()
    return len(words) < 3 and any(is_among(each, "mounts") for each in words)


def is_the_rest(who: str) -> bool:
    """Tell whether words such as `every other model` mean the models that are not singled out."""
    return any(is_among(word, "the_rest") for word in stems(who[:200]))


def share_a_word(name: str, others: Iterable[str]) -> bool:
    """Tell whether a name has a word, other than one like `the`, that any of the others has."""
    words = {each for each in stems(name[:200]) if not is_among(each, "little_words")}
    return any(not words.isdisjoint(stems(each[:200])) for each in others)
