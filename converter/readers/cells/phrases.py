"""Lists of names in a cell: unit types, and a weapon's rules among its prose."""

import re
from functools import cache, lru_cache
from itertools import takewhile

from lark import Token

from converter.common.names import distinct, fold
from converter.readers.cells.spelling import is_blank, respell, tidy, usual_name
from converter.readers.cells.syntax import syntax
from converter.readers.cells.values import mean
from converter.readers.grammar import Node, branches
from converter.readers.word_lists import load_words

_DEEPEST_BRACKET = 3
_MOST_WORDS_IN_A_NAME = 5
_SENTENCE_END = re.compile(r"(?<=[\w)+\"]{2})\.(?: |$)|\n")
_ASIDE = re.compile(r" ?\((.*)\)")
_RULE = re.compile(r"(.*?)( ?\(.*| \d.*)?")
_SIZE = r'"?((?:\d?d)?\d{1,2}(?:\+\d)?)"?'
_BLAST = r"(?:(?:small|large|massive|apocalyptic) )?blast"
_SIZED_BLAST = re.compile(
    rf"{_SIZE} {_BLAST}(?: \([^()]*\))?|{_BLAST} \(?{_SIZE}(?:\)|(?<=\"))", re.IGNORECASE
)
_BLASTS = ((10, "Apocalyptic Blast"), (7, "Massive Blast"), (5, "Large Blast"), (0, "Blast"))


def split_phrases(text: str) -> list[str]:
    """The parts between commas, where a comma inside brackets does not count."""
    return [written for node in _phrases(text) if (written := _written(node).strip())]


@lru_cache(maxsize=2048)
def split_unit_types(text: str) -> tuple[str, ...]:
    """`Vehicle (Fast, Open-Topped)` is Vehicle, Fast and Open-topped."""
    text = tidy(text).replace("*", "")
    parts = [] if is_blank(text) else re.split(r"[,;()\[\]/]| - ", text)
    names = (respell(part.strip(" ."), "unit_type_words") for part in parts)
    return distinct(
        usual_name(name, "unit_types") for name in names if fold(name) and not is_prose(name)
    )


@lru_cache(maxsize=4096)
def rule_names(text: str, later: bool = False) -> tuple[str, ...]:
    """The rules that a Keywords, Abilities or Notes cell names or describes. Never its prose."""
    names: list[str] = []
    for sentence in _SENTENCE_END.split(text):
        phrases = [without_prose(each) for each in split_phrases(tidy(sentence).strip("[]"))]
        # What follows a comma in a sentence is more of that sentence.
        for phrase in takewhile(lambda each: not is_prose(each), phrases):
            if is_a_name(phrase):
                names += described_rules(phrase, later) or [usual_rule(phrase)]
    return distinct([*names, *described_rules(text, later)])


def described_rules(text: str, later: bool = False) -> tuple[str, ...]:
    """The rules that prose amounts to: a weapon that hits automatically is a Torrent."""
    text = tidy(text)
    return tuple(
        match.expand(name)
        for name, pattern, only_later in _descriptions()
        if (later or not only_later) and (match := pattern.search(text))
    )


def usual_rule(rule: str) -> str:
    """`Envenenada (4+)` is `Poisoned (4+)`, and `5" Blast` is `Large Blast`."""
    if blast := _SIZED_BLAST.fullmatch(rule):
        inches = mean((blast[1] or blast[2]).lower())
        return next(name for least, name in _BLASTS if inches >= least)
    match = _RULE.fullmatch(rule)
    return usual_name(match[1], "weapon_rules") + (match[2] or "") if match else rule


def is_prose(phrase: str) -> bool:
    words = fold(phrase).split()
    if len(words) > _MOST_WORDS_IN_A_NAME or not _prose_words("words").isdisjoint(words):
        return True
    return bool(words) and words[0] in _prose_words("openers")


def is_a_name(phrase: str) -> bool:
    return not is_blank(phrase) and any(each.isalpha() for each in phrase)


def without_prose(phrase: str) -> str:
    """`Blast (5")` stays whole, but a sentence in brackets goes."""
    return _ASIDE.sub(lambda match: "" if is_prose(match[1]) else match[0], phrase)


def _phrases(text: str) -> list[Node]:
    tree = syntax(_balanced(text), "phrases")
    return branches(tree) if tree else []


def _written(node: Node) -> str:
    text = "".join(each if isinstance(each, Token) else _written(each) for each in node.children)
    return f"({text})" if node.data == "aside" else text


def _balanced(text: str) -> str:
    """Brackets closed, and those without a partner or nested too deep left out."""
    kept, depth = [], 0
    for piece in re.split(r"([()])", text):
        step = {"(": 1, ")": -1}.get(piece, 0)
        if 0 <= depth + step <= _DEEPEST_BRACKET:
            kept.append(piece)
            depth += step
    return "".join(kept) + ")" * depth


@cache
def _prose_words(which: str) -> frozenset[str]:
    return frozenset(load_words("cell-words")["prose"][which])


@cache
def _descriptions() -> list[tuple[str, re.Pattern[str], bool]]:
    return [
        (rule["name"], re.compile(rule["pattern"], re.IGNORECASE), rule.get("later", False))
        for rule in load_words("cell-words")["prose"]["rules"]
    ]
