"""The names in rosters and catalogues are read here: their counts, modes, lists, swaps and words.

The structure of a name is parsed by grammars/labels.lark, and the words that are looked for in it
are in grammars/rosters.toml. A catalogue repeats its names many times, so most results are cached.
"""

import re
from collections.abc import Container
from difflib import SequenceMatcher
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from converter.common.names import name_key, phrase, stems
from converter.syntax.parser import branches, parser, token, tokens
from converter.syntax.text import plain_characters
from converter.syntax.vocabulary import load_words, numbers

_LONGEST = 300
_MARKS = re.compile(
    r"[➤►▶†]|(?<!\w)\*|\*(?!\w)|\[(?:legends?|index|fw|forge world)\]|\(fw\)", re.IGNORECASE
)
_MODE = re.compile(r"(.+?)(?: ?\((.+)\)| [-–—] ?(.+)|[-–—] (.+)|, (.+)| (<? ?[0-9]+\".*))")
_REMARK = re.compile(r" ?(?:\([^()]*\)|\[[^\[\]]*\])")
# The numbers in `Two handed axe` and `30 "Longshot"` count nothing.
_COUNTABLE = re.compile(r"(?!hand)(?:[^\W\d]|')", re.IGNORECASE)
_LIST = ("COMMA", "AND", "WITH")
_OFFERING = re.compile(r"\b(?:to|take|add|an?)\b|:")
_SIZE = re.compile(
    r"""\((\d{1,2})(?:\s?[-–]\s?\d{1,2})?\)
      | \b(\d{1,2})(?:\s?[-–]\s?\d{1,2})?[-\s](?:models?|man|men|figures?|strong)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_MUST = re.compile(r"\bmust (?:select|choose|take|buy|pick) (?:between |from )?(\w{1,20})")


@lru_cache(maxsize=16384)
def tidy(name: str) -> str:
    """Take off the marks and spaces by which an editor sorts and flags its entries."""
    return " ".join(_MARKS.sub("", plain_characters(name[:_LONGEST])).split())


@lru_cache(maxsize=16384)
def without_remarks(name: str) -> str:
    return _REMARK.sub("", tidy(name)).strip() or tidy(name)


@lru_cache(maxsize=16384)
def split_mode(name: str) -> tuple[str, str]:
    """Give the weapon and the mode of `Plasma gun - supercharge` or `Plasma gun (supercharge)`."""
    found = _MODE.fullmatch(tidy(name))
    if not found:
        return tidy(name), ""
    base, mode = found[1], next(each for each in found.groups()[1:] if each)
    return re.sub(r" [0-9]$", "", base), mode.strip()


# Counts, lists and swaps


class _Thing(NamedTuple):
    """This is one stretch of a label between joining words."""

    links: tuple[str, ...]
    """These are the tokens between it and the thing before."""
    start: int
    end: int
    number: int | None = None
    count_start: int = 0
    count_end: int = 0


@cache
def _keywords() -> re.Pattern[str]:
    """Match any count or joining word of the grammar. Most names have none, and need no parse."""
    plain = ("PIECE", "BRACKETED", "SPACE")
    terminals = (each for each in parser("labels", "label").terminals if each.name not in plain)
    return re.compile(rf",|(?<![^\s)])(?:{'|'.join(e.pattern.to_regexp() for e in terminals)})")


@lru_cache(maxsize=16384)
def _things(label: str) -> tuple[_Thing, ...]:
    if not _keywords().search(label):
        return (_Thing((), 0, len(label)),) if label else ()
    tree = parser("labels", "label").parse(label)
    things: list[_Thing] = []
    for node in branches(tree):
        words = tokens(node)
        start, end = words[0].start_pos or 0, words[-1].end_pos or 0
        last = things[-1].end if things else 0
        links = tuple(each.type for each in tokens(tree) if last <= (each.start_pos or 0) < start)
        thing = _Thing(links, start, end)
        amount = token(node, "COUNT", "PAIR") if words[1:] and _COUNTABLE.match(words[1]) else None
        if amount and amount.type == "COUNT" and numbers(amount) == [1] and amount[0] != "1":
            amount = None  # `One` and `A` start sentences, and say nothing of the wargear.
        if amount := amount or token(node, "COUNT_AFTER"):
            stated = numbers(amount) if amount.type != "PAIR" else []
            count = stated[0] if stated else 2
            thing = _Thing(links, start, end, count, amount.start_pos or 0, amount.end_pos or 0)
        things.append(thing)
    return tuple(things)


def _divided(label: str, links: Container[str]) -> list[str]:
    """Divide a label at some kinds of joining word, and leave the others in the parts."""
    places: list[list[int]] = []
    for thing in _things(label):
        if any(each in links for each in thing.links):
            places.append([thing.start, thing.end])
        elif places:
            places[-1][1] = thing.end
        else:
            places.append([0, thing.end])
    return [label[start:end] for start, end in places]


@lru_cache(maxsize=16384)
def split_count(name: str) -> tuple[int | None, str]:
    """Give the 2 and the rest of `2x Heavy Flamers`, `Two Heavy Flamers` or `Heavy Flamers x2`."""
    name = tidy(name)
    for thing in _things(name):
        if thing.number is not None and (thing.count_start == 0 or thing.count_end == len(name)):
            return thing.number or None, (
                name[: thing.count_start] + name[thing.count_end :]
            ).strip()
    return None, name


def split_list(name: str) -> list[str]:
    """Give the two things in `Bolt pistol and chainsword`."""
    return _divided(tidy(name), _LIST)


@lru_cache(maxsize=16384)
def split_armament(name: str) -> tuple[str, str]:
    """Give the model and what it carries, from `Veteran w/ Shotgun`."""
    label = split_count(name)[1]
    things = _things(label)
    for before, thing in pairwise(things):
        if "WITH" in thing.links:
            return label[: before.end], label[thing.start :]
    return label, ""


@lru_cache(maxsize=16384)
def model_name(name: str) -> str:
    return without_remarks(split_armament(name)[0])


@lru_cache(maxsize=16384)
def things_in(name: str) -> tuple[str, ...]:
    """Give the keys of `upgrade` and `cinder gun`, from `Upgrade to 2 cinder guns (free)`."""
    parts = _divided(without_remarks(name), (*_LIST, "FOR"))
    names = (e for part in parts for e in _OFFERING.split(part.lower().replace("twin-linked", "")))
    return tuple(filter(None, (name_key(split_count(each)[1]) for each in names)))


class Replacement(NamedTuple):
    bearer: str
    """These are the words before the verb."""
    replaced: tuple[str, ...]
    together: bool
    """All are given up at once, rather than any one."""


@lru_cache(maxsize=16384)
def replacement_in(name: str) -> Replacement | None:
    """Read a heading such as `One Warden may replace his rifle and pistol with:`."""
    if not _keywords().search(name[:_LONGEST]):
        return None
    # A colon or a bracket ends what is given up, just as `with` does.
    label = re.sub(r"[:()]", " with ", tidy(name)) + " "
    things = _things(label)
    first = next((at for at, each in enumerate(things) if "REPLACES" in each.links), None)
    if first is None:
        return None
    names: list[str] = []
    together = True
    for thing in things[first:]:
        links = thing.links[thing.links.index("REPLACES") :] if not names else thing.links
        if "WITH" in links or "FOR" in links:
            break
        text = label[thing.start : thing.end]
        together &= "OR" not in links and "/" not in text
        for part in text.lower().split("/"):
            names.append(" ".join(w for w in part.split() if not is_one_of(w, "possessive")))
    bearer = label[: things[first - 1].end] if first else ""
    return Replacement(bearer, tuple(filter(None, names)), together)


def size_in_name(name: str) -> int | None:
    """Give the size in `10 Wardens`, `Wardens x5`, `Wardens (5-10)` or `Wardens (5 models)`."""
    found = _SIZE.search(name[:_LONGEST])
    return split_count(name)[0] or (found and int(found[found.lastindex or 0])) or None


def required_in(name: str) -> int:
    """Give the 3 of `The pilot must select three systems`."""
    found = _MUST.search(name[:_LONGEST].lower())
    return [*numbers(found[1]), 1][0] if found else 0


# Words


@lru_cache(maxsize=16384)
def word_set(name: str) -> frozenset[str]:
    return frozenset(stems(name))


@lru_cache(maxsize=16384)
def is_within(part: str, whole: str) -> bool:
    """Tell whether `whole` has every word of `part`, allowing for spacing and a slip of a key."""
    short, long = name_key(part), name_key(whole)
    if not short or not long:
        return False
    if word_set(part) <= word_set(whole) or (len(short) > 5 and short in long):
        return True
    return abs(len(short) - len(long)) < 3 and SequenceMatcher(None, short, long).ratio() > 0.85


@lru_cache(maxsize=32768)
def mentions(text: str | None, kind: str) -> bool:
    """Tell whether `text` has a word or phrase of the list that rosters.toml calls `kind`."""
    return first_mentioned(text or "", kind) is not None


def first_mentioned(text: str, kind: str) -> str | None:
    spaced = phrase(text)
    wanted = next(filter(spaced.__contains__, _phrases(kind)), None)
    return wanted and _phrases(kind)[wanted]


def ends_with(text: str, kind: str) -> bool:
    return phrase(text).endswith(tuple(_phrases(kind)))


def is_one_of(text: str, kind: str) -> bool:
    return phrase(text) in _phrases(kind)


@cache
def _phrases(kind: str) -> dict[str, str]:
    return {phrase(word): word for word in load_words("rosters")[kind]}


def is_additional(name: str) -> bool:
    return mentions(name, "more") or mentions(name, "adding")


def is_sentence(name: str) -> bool:
    return mentions(name.partition("(")[0], "sentence")


def names_a_squad(name: str) -> bool:
    return mentions(name, "body_of_troops") and not (is_sentence(name) or mentions(name, "size"))


def names_a_formation(role: str | None) -> bool:
    return mentions(role, "formation")
