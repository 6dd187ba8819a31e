"""Telling names from prose, and the words of layout-words.toml."""

import re
from functools import cache

from converter.common.names import name_key, stems
from converter.syntax.cells import is_listed
from converter.syntax.keys import Key, key_of
from converter.syntax.vocabulary import load_words
from converter.syntax.weapon_types import split_unit_types

_MOST_WORDS = 8
_ASIDE = re.compile(r"\s?\([^()]*\)")
_NOT_DISTINCTIVE = frozenset({"the", "of", "and", "with", "a", "in"})


def is_among(text: str, which: str) -> bool:
    return len(text) < 60 and name_key(text) in _keys(which)


def starts_with(text: str, which: str) -> bool:
    return any(word in _keys(which) for word in stems(text[:60])[:1])


def key_spelt(text: str) -> Key | None:
    return key_of(text) or _other_keys().get(name_key(text))


def is_keyed(text: str) -> bool:
    head, colon, _ = text.partition(":")
    return key_spelt(head.strip()[:40]) is not None and bool(colon or len(head) > 6)


def is_unit_type(text: str) -> bool:
    types = split_unit_types(text) if len(text) < 80 else ()
    return bool(types) and all(is_listed(each, "unit_types") for each in types) and is_name(text)


def is_name(text: str) -> bool:
    """Whether `text` could be the name of a unit, a weapon or a rule, rather than a sentence."""
    if not 0 < len(text) < 200:
        return False
    bare = _ASIDE.sub("", text).strip()
    words = bare.split()
    if not words or len(words) > _MOST_WORDS or not any(each.isalpha() for each in bare):
        return False
    # A name may be a sentence, if it is in capitals: `It Will Not Die`.
    lower = [word for word in words if word[0].islower()]
    sentence = bare.endswith("?") or (bare.endswith((".", "!")) and len(lower) > 2)
    return (
        not sentence
        and len(lower) < 6
        and not any(is_among(each, "sentence_words") for each in lower)
    )


def share_a_word(first: str, second: str) -> bool:
    return bool(set(stems(first[:200])).intersection(stems(second[:200])) - _NOT_DISTINCTIVE)


def unshouted(text: str) -> str:
    """`ASH WARDENS` is `Ash Wardens`. Codes such as `XV8` keep their capitals."""
    if not text.isupper() or len(text) < 3:
        return text
    words = [
        word if any(map(str.isdigit, word)) else word.lower() for word in text.split()
    ]  # fmt: skip
    return " ".join(
        word
        if place and word in _NOT_DISTINCTIVE
        else re.sub(r"[^\W\d]", lambda letter: letter[0].upper(), word, count=1)
        for place, word in enumerate(words)
    )


@cache
def _keys(which: str) -> frozenset[str]:
    return frozenset(map(name_key, load_words("layout-words")[which]))


@cache
def _other_keys() -> dict[str, Key]:
    keys: dict[str, list[str]] = load_words("layout-words")["keys"]
    return {name_key(each): Key(key) for key, spellings in keys.items() for each in spellings}
