"""A weapon's Type cell: `Heavy 2, Blast`, `Ordnance 1/Blast`, `Assault 2 or Heavy 3`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import cast

from converter.common.names import distinct, fold
from converter.readers.cells.phrases import (
    described_rules,
    is_a_name,
    is_prose,
    split_phrases,
    usual_rule,
    without_prose,
)
from converter.readers.cells.spelling import spellings, tidy, unaccented
from converter.readers.cells.syntax import CellError
from converter.readers.cells.values import parse_cell
from converter.readers.word_lists import load_words
from converter.wh40k import BLANK, Cell, WeaponType
from converter.wh40k.cells import TypeName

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
    """One type, or one for each alternative. Whatever is not the type itself is a rule."""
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
