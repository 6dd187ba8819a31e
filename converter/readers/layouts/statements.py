"""Sentences that state what a key would: `Every model is equipped with: bolt rifle`."""

import re
from typing import NamedTuple

from converter.common.names import fold
from converter.readers.layouts.words import is_among, is_name, share_a_word
from converter.syntax.keys import Key

_SENTENCE_END = re.compile(
    r"(?<=[^\s.]{2}[.!])(?<!Sgt\.)(?<!\bMk\.)(?<!\bNo\.)\s++(?=[A-Z\d])"
    r"|(?<=Sgt\.) (?=(?:They|The|This|Each|Every|All|It|He|One) )"
)
_EQUIPPED = re.compile(
    r"(?P<who>[^:.]{0,80}?) ?\b(?:(?:is|are|comes?) )?(?:each |all |also |additionally )?"
    r"(?:armed|equipped) with\b:? *(?P<what>.*)",
    re.IGNORECASE,
)
_CARRIES = re.compile(
    r"(?P<who>[^:.]{1,60}?) (?:each |all |also )?(?:carry|carries|wields?|has|have) (?P<what>.*)",
    re.I,
)
_REPLACES = re.compile(
    r"(?P<who>[^:.]{1,60}?) (?:replaces?|swaps?|exchanges?) (?:(?:his|her|its|their|the) )?"
    r"(?P<lost>[^.]{1,80}?) (?:with|for) (?P<what>[^.]*+)",
    re.IGNORECASE,
)
_CONSISTS = re.compile(
    r"(?P<who>[^:.,]{1,60}?) (?:consists? of|contains|comprises(?: of)?|is (?:composed|made up) of)"
    r":? (?P<what>(?:\d|an? |one|t[wehr]|f[oi]|s[ie]|eight|nine|between).*)",
    re.IGNORECASE,
)
_SINGLE = re.compile(r"(?P<who>[^:.,]{1,60}?) is a single (?:\w+ )?model\b(?P<what>.*)", re.I)
_SIZE = re.compile(
    r"(?P<who>(?:\d{1,3}(?:-\d{1,3})?x?|three|four|five|six|eight|ten|twenty) (?P<name>[^,:]+?))"
    r"(?:(?:,? (?:(?:all |each )?(?:armed|equipped) )?with|,(?! \d)) (?P<what>.+)|)",
    re.IGNORECASE,
)
_CAPACITY = re.compile(
    r"(?:transport capacity of|(?:can|may) (?:transport|carry)(?: up to)?) (\d{1,3}|[a-z]+)\b", re.I
)
_OPENER = re.compile(
    r"\bfollowing (?:special )?(?:(?P<rules>rules|abilities)|wargear|weapons|equipment):?$", re.I
)
_LONGEST_SENTENCE = 600
_CONDITIONAL = re.compile(r"\b(?:if|when|while|may|can|could|that|which|who|be|not|enemy)\b", re.I)


class Statement(NamedTuple):
    who: str
    what: str


def split_sentences(text: str) -> list[str]:
    return [each.strip() for each in _SENTENCE_END.split(text) if each.strip()]


def opened_key(text: str) -> Key | None:
    """The list that follows `Wardens have the following rules:`."""
    opener = _OPENER.search(text[-60:])
    if opener and not _CONDITIONAL.search(text):
        return Key.SPECIAL_RULES if opener["rules"] else Key.WARGEAR
    equipped = equipment_statement(text)
    return Key.WARGEAR if equipped and not equipped.what and is_everyone(equipped.who) else None


def stated_keys(sentence: str, names: list[str]) -> list[Key]:
    """The keys that a sentence about this unit stands for."""
    if len(sentence) > _LONGEST_SENTENCE:
        return []
    keys = []
    if (found := composition_statement(sentence)) and _is_about(found.who, names):
        keys.append(Key.COMPOSITION)
    if (found := equipment_statement(sentence)) and found.what and _is_about(found.who, names):
        keys.append(Key.WARGEAR)
    carries = _CAPACITY.search(sentence) and re.search(r"\bmodels\b", sentence)
    if carries and _is_about(" ".join(sentence.split()[:2]), names):
        keys.append(Key.TRANSPORT)
    return keys


def composition_statement(sentence: str) -> Statement | None:
    if single := _SINGLE.match(sentence):
        return Statement(single["who"], "1")
    match = _CONSISTS.match(sentence)
    return Statement(match["who"], match["what"]) if match else None


def size_statement(line: str, names: list[str]) -> Statement | None:
    """`Five models with boltguns`: how many there are, and what they carry."""
    match = _SIZE.fullmatch(line[:200].rstrip("."))
    if not match or not is_name(match["name"]) or _REPLACES.match(line):
        return None
    known = is_everyone(match["name"]) or any(share_a_word(match["name"], each) for each in names)
    return Statement(match["who"], match["what"] or "") if known else None


def equipment_statement(sentence: str, loosely: bool = False) -> Statement | None:
    """`loosely` is for a line under Wargear, where `has` can mean nothing else."""
    if single := _SINGLE.match(sentence):
        sentence = f"It {single['what'].strip(' ,')}"
    elif loosely and (swap := _REPLACES.match(sentence)):
        sentence = f"{swap['who']} has {swap['what']} instead of {swap['lost']}"
    match = _EQUIPPED.match(sentence) or (_CARRIES.match(sentence) if loosely else None)
    if match is None or _CONDITIONAL.search(match["who"]) or "(" in match["who"]:
        return None
    who = match["who"]
    if "," in who and not _CONSISTS.match(sentence):
        return None
    # Of `consists of 5 Wardens, each armed with...`, it is all of them.
    return Statement("" if _CONSISTS.match(sentence) else who, match["what"])


def capacity(text: str) -> str | None:
    match = _CAPACITY.search(text)
    return match[1] if match else None


def is_everyone(who: str) -> bool:
    return all(is_among(word, "everyone") for word in fold(who).split())


def _is_about(who: str, names: list[str]) -> bool:
    if _CONDITIONAL.search(who) or len(who.split()) > 8:
        return False
    determined = re.match(r"(?i)(?:the|every|each|\d+) [A-Z]|every other model", who)
    return is_everyone(who) or bool(determined) or any(share_a_word(who, each) for each in names)
