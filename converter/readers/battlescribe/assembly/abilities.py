"""The few numbers that files keep in prose: invulnerable saves and transport capacity."""

import re
from collections.abc import Iterable
from functools import lru_cache

from converter.readers.battlescribe.assembly.profiles import is_power, kind_of
from converter.readers.battlescribe.selection import RawProfile
from converter.syntax.headings import read_columns
from converter.syntax.vocabulary import load_words
from converter.wh40k import Profile, Save

_ROLL = re.compile(r"\b([2-6])\+")
_SAVE = re.compile(r"\b([2-6])\+\+? invulnerable|invulnerable save of ([2-6])\+", re.IGNORECASE)
_CONDITION = re.compile(
    r"\b(?:while|whilst|if|when|until|once|within|friendly|may|can|instead|choose|select|"
    r"each time|melee|close combat|fight phase|psychic|enemy)\b",
    re.IGNORECASE,
)
_CAPACITY = re.compile(r"(?:capacity of|can (?:transport|carry)(?: up to)?) ([0-9]{1,3})\b", re.I)
_LEADING_NUMBER = re.compile(r"\W{0,3}([0-9]{1,3})\b")


def prose(raw: RawProfile) -> str:
    return " ".join(text for _, text in raw.cells)[:2000]


def invulnerable_save(raw: RawProfile) -> int | None:
    """The save that an ability or item always gives. One with a condition is passed over."""
    if kind_of(raw) or is_power(raw):
        return None
    return _invulnerable_save(raw.name, prose(raw))


@lru_cache(maxsize=4096)
def _invulnerable_save(name: str, text: str) -> int | None:
    if "nvulnerable" not in name + text:
        return None
    for sentence in text.split(". ")[:3]:
        found = _SAVE.search(sentence)
        # What follows a comma refines the save, as in `increasing to 4+ in melee`.
        end = sentence.find(",", found.end()) if found else -1
        if _CONDITION.search(sentence if end < 0 else sentence[:end]):
            if found or "following" in sentence:
                return None
        elif found:
            return int(found[1] or found[2])
    roll = _ROLL.search(f"{name} {text[:4]}") if "nvulnerable" in name else None
    return int(roll[1]) if roll else None


def with_invulnerable(profile: Profile, roll: int | None) -> Profile:
    save = profile.save
    if roll is None or profile.is_vehicle or (save and (save.invulnerable or 7) <= roll):
        return profile
    return profile.but(save=(save or Save()).but(invulnerable=roll))


def capacity(raws: Iterable[RawProfile]) -> int | None:
    for raw in raws:
        meanings = read_columns(tuple(heading for heading, _ in raw.cells)).meanings
        for meaning, (heading, text) in zip(meanings, raw.cells, strict=True):
            if meaning == "capacity" or "capacity" in heading.lower():
                found = _LEADING_NUMBER.match(text) or _CAPACITY.search(text)
                first_word = text.lower().partition(" ")[0].rstrip(".")
                if seats := int(found[1]) if found else load_words("numbers").get(first_word):
                    return seats
        if "transport" in f"{raw.name} {raw.type_name}".lower() and (
            found := _CAPACITY.search(prose(raw))
        ):
            return int(found[1]) or None
    return None
