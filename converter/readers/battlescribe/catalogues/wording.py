"""What an author's names and prose say: sizes, leaders, and what an option replaces."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from converter.common.names import fold, name_key, stems
from converter.readers.battlescribe.assembly.labels import split_count, without_remarks
from converter.readers.battlescribe.catalogues.choices import Choice
from converter.syntax.vocabulary import load_words

_SIZE_IN_NAME = re.compile(
    r"""^(\d{1,2})x?\s+[a-z] | \bx\s?(\d{1,2})\)?$ | \((\d{1,2})(?:\s?[-–]\s?\d{1,2})?\)
      | \b(\d{1,2})(?:\s?[-–]\s?\d{1,2})?[-\s](?:models?|man|men|figures?|strong)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_COMPOSITION = re.compile(
    r"(?:composition|consists? of|number ?/ ?squad|(?:squad|unit) size)\W{0,5}([^.]{1,160})",
    re.IGNORECASE,
)
_NEXT_ITEM = re.compile(r"[,;\n•+]|\band\b(?! \d)|\band (?=\d)|\bplus\b|\bled by\b")
_AMOUNT = re.compile(r"\b(\d{1,2})x?\b(?: ?(?:-|–|to|and) ?\d{1,2}\b)?")
_BOTH = re.compile(r"\band ?/ ?or\b|\band or\b|\band\b|\bor\b|[&,/]")
_JOINTS = re.compile(r"\b(?:with|to|for|and|take|add|an?)\b|\bw/|[,&:]")
_MUST = re.compile(r"\bmust (?:select|choose|take|buy|pick) (?:between |from )?([a-z]+|[1-9]\b)")
_LONGEST = 300


class Replacement(NamedTuple):
    bearer: str
    """The words before the verb."""
    replaced: tuple[str, ...]
    together: bool
    """Whether all are given up at once, rather than any one."""


@cache
def _words(kind: str) -> frozenset[str]:
    return frozenset(map(name_key, load_words("catalogue-words")[kind]))


@lru_cache(maxsize=16384)
def has_word(name: str, kind: str) -> bool:
    """Whether the name has a word from that list in catalogue-words.toml."""
    return not _words(kind).isdisjoint(stems(name))


def is_additional(name: str) -> bool:
    return has_word(name, "additional")


def is_sentence(name: str) -> bool:
    return has_word(name.partition("(")[0], "sentence")


def names_a_squad(name: str) -> bool:
    return has_word(name, "squad") and not (is_sentence(name) or has_word(name, "size"))


def names_a_formation(role: str | None) -> bool:
    return has_word(role or "", "formation")


def required_in(name: str) -> int:
    """Of `The pilot must select three systems`, 3."""
    found = _MUST.search(name[:_LONGEST].lower())
    if not found:
        return 0
    return int(found[1]) if found[1].isdigit() else load_words("numbers").get(found[1], 1)


@lru_cache(maxsize=16384)
def things_in(name: str) -> tuple[str, ...]:
    """Of `Upgrade to 2 cinder guns (free)`, the keys of `upgrade` and `cinder gun`."""
    parts = _JOINTS.split(without_remarks(name).lower().replace("twin-linked", ""))
    return tuple(filter(None, (name_key(split_count(each)[1]) for each in parts)))


def size_in_name(name: str) -> int | None:
    """Of `10 Wardens`, `Wardens (5 models)` or `Wardens x5`."""
    found = _SIZE_IN_NAME.search(name[:_LONGEST])
    return (int(found[found.lastindex or 0]) or None) if found else None


def composition_in(prose: str) -> list[tuple[int, str]]:
    """Of `consists of a Sergeant and four to nine Wardens`: (1, sergeant), (4, wardens)."""
    found = _COMPOSITION.search(prose)
    text = re.sub(r"\ban?\b", "1", found[1].lower()) if found else ""
    for word, value in load_words("numbers").items():
        text = re.sub(rf"\b{word}\b", str(value), text)
    items = _NEXT_ITEM.split(_AMOUNT.sub(r"\1", text))
    amounts = [(amount, item) for item in items if (amount := _AMOUNT.search(item))]
    return [(int(amount[1]), item[amount.end() :].strip()) for amount, item in amounts]


def replacement_of(offer: Choice) -> Replacement | None:
    """By its own name, or that of a group that it is in."""
    names = (each.entry.name for each in (offer, *offer.groups()))
    return next(filter(None, map(replacement_in, names)), None)


@lru_cache(maxsize=16384)
def replacement_in(name: str) -> Replacement | None:
    """Of `One Warden may replace his rifle and pistol with:`."""
    words = name[:_LONGEST].split()
    verb = next((at for at, word in enumerate(words) if has_word(word, "replace")), None)
    if verb is None:
        return None
    rest = re.split(r"\b(?:with|for|by)\b|\bw/|[:(]", " ".join(words[verb + 1 :]).lower())[0]
    names = [
        " ".join(word for word in part.split() if name_key(word) not in _words("possessive"))
        for part in _BOTH.split(rest)
    ]
    together = "or" not in fold(rest).split() and "/" not in rest
    return Replacement(" ".join(words[:verb]), tuple(filter(None, names)), together)
