"""Tells a leader by his name, with the words of grammars/leaders.toml."""

from functools import cache, lru_cache

from converter.common.names import name_key, stems
from converter.readers.word_lists import load_words

_LONGEST_NAME = 2000


def names_a_sergeant(name: str) -> bool:
    return not _words("sergeants").isdisjoint(stems(name[:_LONGEST_NAME]))


@lru_cache(maxsize=16384)
def names_a_leader(name: str) -> bool:
    """A sergeant or an officer."""
    return names_a_sergeant(name) or not _words("officers").isdisjoint(stems(name[:_LONGEST_NAME]))


@cache
def _words(rank: str) -> frozenset[str]:
    return frozenset(map(name_key, load_words("leaders")[rank]))
