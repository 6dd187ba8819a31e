"""Cells of words are parsed here: a weapon's type and rules, and a model's unit types."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import takewhile
from typing import cast

from lark import Token

from converter.common.names import distinct, fold
from converter.syntax.cells import (
    CellError,
    is_blank,
    mean,
    parse_cell,
    parse_range,
    respell,
    spellings,
    syntax,
    tidy,
    unaccented,
    usual_name,
)
from converter.syntax.parser import Node, branches
from converter.syntax.vocabulary import load_words
from converter.wh40k import BLANK, Cell, CellKind, Mode, RangeKind, WeaponType
from converter.wh40k.cells import TypeName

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
    """Give the parts between commas, where a comma inside brackets does not count."""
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
    """Give the rules that a Keywords, Abilities or Notes cell names or describes, without its
    prose.
    """
    names: list[str] = []
    for sentence in _SENTENCE_END.split(text):
        phrases = [without_prose(each) for each in split_phrases(tidy(sentence).strip("[]"))]
        # What follows a comma in a sentence is more of that sentence.
        for phrase in takewhile(lambda each: not is_prose(each), phrases):
            if is_a_name(phrase):
                names += described_rules(phrase, later) or [usual_rule(phrase)]
    return distinct([*names, *described_rules(text, later)])


def described_rules(text: str, later: bool = False) -> tuple[str, ...]:
    """Give the rules that prose amounts to: a weapon that hits automatically is a Torrent."""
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
    """Close brackets, and leave out those that have no partner or are nested too deep."""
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


SEE_CODEX = "See codex"
"""Stands for the sentences in a Type cell, which are the publisher's and are not copied."""

_AMOUNT = r"(?:\d{0,2}d\d{1,3}|\d{1,3})"
_SHOTS = re.compile(
    rf" ?(?:\((\d{{1,3}})\)|({_AMOUNT}(?: ?\+ ?{_AMOUNT}(?! ?[a-z]))?(?:/\d{{1,3}})*|[xn*]|\d?a)"
    r'(?:(?<=d\d)"|(?![\w"]))\**)',
    re.IGNORECASE,
)
_SLASH = re.compile(r"(?<![\d])/(?![^(]*\))|/(?!\d)(?![^(]*\))|(?<=\w\w)\. (?![^(]*\))")
_SLASH_BLAST = re.compile(r"(?<=[\de])/(?=blast$)", re.IGNORECASE)
_BRACKETED_LIST = re.compile(r"([^()]*)\(([^()]*[,;][^()]*)\)")
_STAR_FOR_SHOTS = re.compile(r"(?:(?<=avy)|(?<=ult)) \*+$", re.IGNORECASE)
_OR = re.compile(r" (?:or|o) ", re.IGNORECASE)
_BARRAGE = re.compile(r" ?(barrage)\b", re.IGNORECASE)
_TIMES = re.compile(r"^\dx ")


@dataclass(slots=True)
class _Draft:
    name: TypeName = ""
    shots: Cell = BLANK
    rules: list[str] = field(default_factory=list)


@lru_cache(maxsize=4096)
def parse_types(text: str) -> tuple[WeaponType, ...]:
    """Give one type, or one for each alternative. Whatever is not the type itself is a rule."""
    text = tidy(text)
    drafts, rules = [_Draft()], []
    prose = False
    for phrase in split_phrases(re.sub(r"\bn/a\b", "-", text, flags=re.IGNORECASE)):
        short = without_prose(phrase)
        prose |= short != phrase
        for piece in _pieces(short):
            for rule in _take_types(piece, drafts):
                if is_prose(rule) and rule != SEE_CODEX:
                    prose = True
                elif is_a_name(rule) and not (prose and rule.islower()):
                    rules.append(usual_rule(rule))
    if prose:
        rules += [*described_rules(text), SEE_CODEX]
    return tuple(
        WeaponType(name=each.name, shots=each.shots, rules=distinct([*each.rules, *rules]))
        for each in drafts
    )


def _pieces(phrase: str) -> Iterator[str]:
    """`Heavy 1/AA`, `Heavy 1 (Blast, Pinning)` and `Twin-linked Heavy 2` are several each."""
    for part in _SLASH.split(_SLASH_BLAST.sub(" ", phrase)):
        listed = _BRACKETED_LIST.fullmatch(part.strip())
        for piece in [listed[1], *split_phrases(listed[2])] if listed else [part]:
            piece = _unbracketed(_STAR_FOR_SHOTS.sub(" X", piece).strip("*. ")).strip("*./ ")
            words = [each.strip() for each in _run_on().split(piece)]
            heads = [_head(each) for each in words[::2] if each]
            several = len(words) > 3 or not words[0]
            apart = several and all(head and not head[1] for head in heads)
            yield from filter(None, words) if apart else [piece]


@cache
def _run_on() -> re.Pattern[str]:
    rules = "|".join(map(re.escape, load_words("cell-words")["run_on"]["rules"]))
    return re.compile(rf"(?<!\S)({rules})(?!\S)", re.IGNORECASE)


def _take_types(piece: str, drafts: list[_Draft]) -> list[str]:
    """Move the types that `piece` starts with into `drafts`, and give what is left."""
    heads = [_head(each) for each in _OR.split(piece)]
    if len(heads) > 1 and all(heads) and not drafts[0].name:
        drafts[:] = [head[0] for head in heads if head]
        return [head[1] for head in heads if head]
    head = _head(piece)
    if head is None or (drafts[0].name and head[0].shots is BLANK):
        return [piece]
    if drafts[0].name:
        drafts.append(head[0])
    else:
        drafts[0] = head[0]
    return [head[1]]


def _head(piece: str) -> tuple[_Draft, str] | None:
    pattern, usual = spellings("weapon_types")
    several = _TIMES.match(piece)
    word = pattern.match(unaccented(piece), several.end() if several else 0)
    if word is None:
        return None
    draft, rest = _Draft(cast("TypeName", usual[word[0]])), piece[word.end() :]
    if barrage := _BARRAGE.match(rest):
        draft.rules.append("Barrage")
        rest = rest[barrage.end() :]
    if shots := _SHOTS.match(rest):
        draft.shots, rest = _shots(shots[1] or shots[2]), rest[shots.end() :]
    elif _is_a_rule(draft.name, rest):
        return None
    if draft.name == "Ordnance" and fold(rest) == "blast":
        rest = "Large Blast"  # the older editions' name for it
    if several:
        draft.rules.append(several[0].strip())
    return draft, _unbracketed(rest.lstrip("*.+-: ").rstrip("*. "))


def _unbracketed(rule: str) -> str:
    return rule[1:-1].strip() if re.fullmatch(r"\([^(),;/]*\)", rule) else rule


def _is_a_rule(name: TypeName, rest: str) -> bool:
    """`Assault Grenades` and `Heavy Beam` only start like types."""
    words = fold(rest).split()
    return (
        bool(words)
        and rest.lstrip()[0].isalpha()
        and name in ("Assault", "Heavy", "Bomb")
        and (words[-1] not in ("blast", "template"))
    )


def _shots(text: str) -> Cell:
    try:
        return parse_cell("X" if text[-1] in "aA*" else text)
    except CellError:
        return parse_cell("X")


_TYPES_AMONG_RULES: tuple[TypeName, ...] = ("Pistol", "Ordnance", "Heavy", "Assault")
_LONG_RANGE, _HEAVY_STRENGTH = 36, 5


def with_type_from_shots(mode: Mode, shots: Cell) -> Mode:
    """Give the mode with the type that the same weapon has in the editions that print one."""
    if mode.is_melee or shots.kind is CellKind.BLANK:
        return mode
    if mode.type.name:
        unstated = mode.type.shots.kind is CellKind.BLANK and mode.type.name != "Rapid Fire"
        return mode.but(type=mode.type.but(shots=shots)) if unstated else mode
    first_words = {rule: fold(rule.partition("(")[0]).title() for rule in mode.type.rules}
    name = next((each for each in _TYPES_AMONG_RULES if each in first_words.values()), None)
    name = name or _unnamed_type(mode, shots)
    rules = tuple(rule for rule, word in first_words.items() if word not in _TYPES_AMONG_RULES)
    if "Template" in first_words.values() and mode.range.kind is RangeKind.BLANK:
        mode = mode.but(range=parse_range("Template"))
    stated = Cell() if name == "Rapid Fire" else shots
    return mode.but(type=WeaponType(name=name, shots=stated, rules=rules))


def _unnamed_type(mode: Mode, shots: Cell) -> TypeName:
    strong = mode.strength.known and mode.strength.value >= _HEAVY_STRENGTH
    if strong and mode.range.inches >= _LONG_RANGE:
        return "Heavy"
    return "Rapid Fire" if shots.value == 2 else "Assault"
