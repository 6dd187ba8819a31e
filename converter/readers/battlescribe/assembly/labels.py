"""What authors pack into a name: counts, modes, lists and remarks."""

import re
from difflib import SequenceMatcher
from functools import lru_cache

from converter.common.names import fold, name_key, stems
from converter.syntax.text import plain_characters
from converter.syntax.vocabulary import load_words

_LONGEST = 300
_MARKS = re.compile(
    r"[➤►▶†]|(?<!\w)\*|\*(?!\w)|\[(?:legends?|index|fw|forge world)\]|\(fw\)", re.IGNORECASE
)
_NUMBER_WORDS = {
    **{word: value for word, value in load_words("numbers").items() if 2 <= value <= 10},
    **dict.fromkeys(("dual", "pair of", "a pair of", "dos"), 2),
}
_COUNT_BEFORE = re.compile(
    rf"(?:([0-9]{{1,4}}) ?[x×]|([0-9]{{1,2}})|({'|'.join(_NUMBER_WORDS)})) (?=[^\W\d]|')(?!hand)",
    re.IGNORECASE,
)
_COUNT_AFTER = re.compile(r" \(?(?:[x×] ?([0-9]{1,4})|([0-9]{1,4})[x×]|(pair))\)?$", re.IGNORECASE)
_MODE = re.compile(r"(.+?)(?: ?\((.+)\)| [-–—] ?(.+)|[-–—] (.+)|, (.+)| (<? ?[0-9]+\".*))")
_JOINT = re.compile(r", (?:and )?| (?:and|&|\+|with|y|con) | w/ ?", re.IGNORECASE)
_ARMED_WITH = re.compile(r" (?:w/ ?|with |con )", re.IGNORECASE)
_REMARK = re.compile(r" ?(?:\([^()]*\)|\[[^\[\]]*\])")


@lru_cache(maxsize=16384)
def tidy(name: str) -> str:
    """Without the marks and spaces by which an editor sorts and flags its entries."""
    return " ".join(_MARKS.sub("", plain_characters(name[:_LONGEST])).split())


@lru_cache(maxsize=16384)
def split_count(name: str) -> tuple[int | None, str]:
    """Of `2x Heavy Flamers`, `Two Heavy Flamers` or `Heavy Flamers x2`: 2 and the rest."""
    name = tidy(name)
    if found := _COUNT_BEFORE.match(name):
        digits = found[1] or found[2]
        count = int(digits) if digits else _NUMBER_WORDS.get(found[3].lower(), 2)
        return count or None, name[found.end() :]
    if found := _COUNT_AFTER.search(name):
        return int(found[1] or found[2] or 2) or None, name[: found.start()]
    return None, name


@lru_cache(maxsize=16384)
def split_mode(name: str) -> tuple[str, str]:
    """Of `Plasma gun - supercharge` or `Plasma gun (supercharge)`: the weapon and the mode."""
    found = _MODE.fullmatch(tidy(name))
    if not found:
        return tidy(name), ""
    base, mode = found[1], next(each for each in found.groups()[1:] if each)
    return re.sub(r" [0-9]$", "", base), mode.strip()


def split_list(name: str) -> list[str]:
    """`Bolt pistol and chainsword` is two things."""
    return [each for each in _JOINT.split(tidy(name)) if each]


def split_armament(name: str) -> tuple[str, str]:
    """Of `Veteran w/ Shotgun`: the model and what it carries."""
    model, *rest = _ARMED_WITH.split(split_count(name)[1], maxsplit=1)
    return model, "".join(rest)


@lru_cache(maxsize=16384)
def without_remarks(name: str) -> str:
    return _REMARK.sub("", tidy(name)).strip() or tidy(name)


@lru_cache(maxsize=16384)
def model_name(name: str) -> str:
    return without_remarks(split_armament(name)[0])


@lru_cache(maxsize=16384)
def is_plural(name: str) -> bool:
    last = "".join(fold(without_remarks(name)).split()[-1:])
    return last.endswith(("s", "z", "men")) and not last.endswith(("ss", "us", "is"))


@lru_cache(maxsize=16384)
def word_set(name: str) -> frozenset[str]:
    return frozenset(stems(name))


@lru_cache(maxsize=16384)
def is_within(part: str, whole: str) -> bool:
    """Whether `whole` has every word of `part`, allowing for spacing and a slip of the keys."""
    short, long = name_key(part), name_key(whole)
    if not short or not long:
        return False
    if word_set(part) <= word_set(whole) or (len(short) > 5 and short in long):
        return True
    return abs(len(short) - len(long)) < 3 and SequenceMatcher(None, short, long).ratio() > 0.85
