"""A save, in free text: `3+`, `2+/5++`, `2+ (5+)`, `4+ Invulnerable`."""

from dataclasses import dataclass, field
from functools import lru_cache

from lark import Token

from converter.readers.cells.spelling import is_blank, tidy, unaccented
from converter.readers.cells.syntax import LONGEST_CELL, syntax, unreadable
from converter.readers.grammar import tokens
from converter.readers.word_lists import load_words
from converter.wh40k import Save

_BEST, _WORST = 2, 6


@dataclass(slots=True)
class _Part:
    """One of the saves in a cell, with the words beside it."""

    roll: str = ""
    words: set[str] = field(default_factory=set)


@lru_cache(maxsize=1024)
def parse_save(text: str) -> Save:
    """Of two saves the second is invulnerable, unless its words say that it is neither."""
    text = tidy(text)
    if is_blank(text):
        return Save()
    tree = syntax(unaccented(text), "save") if len(text) <= LONGEST_CELL else None
    parts = _parts(tokens(tree)) if tree else []
    if tree is None or not _is_a_save(parts):
        raise unreadable(text, "a save", "3+, 2+/5++ or -")
    words = load_words("cell-words")["save"]
    armour: list[int] = []
    invulnerable: list[int] = []
    for place, part in enumerate(parts):
        pluses = part.roll.count("+")
        if not part.roll or pluses > 2 or part.words.intersection(words["other"]):
            continue
        if 0 < (roll := int(part.roll[0])) <= _WORST:
            second = place > 0 and not part.words & {"armour", "armor"}
            special = second or pluses == 2 or part.words.intersection(words["invulnerable"])
            (invulnerable if special else armour).append(max(roll, _BEST))
    return Save(armour=min(armour, default=None), invulnerable=min(invulnerable, default=None))


def _parts(tokens: list[Token]) -> list[_Part]:
    parts = [_Part()]
    for token in tokens:
        last = parts[-1]
        if token.type == "SAVE_ROLL":
            if last.roll:
                parts.append(_Part())
            parts[-1].roll = token.value
        elif token.type == "SAVE_WORD":
            last.words.add(token.value)
        elif token in "/,;" or (token in "([" and token.start_pos and _opens_a_save(token, tokens)):
            parts.append(_Part())
    return parts


def _opens_a_save(bracket: Token, tokens: list[Token]) -> bool:
    """True of `2+ (5+)`, but not of `4+ (invulnerable)`."""
    return any(
        each.type == "SAVE_ROLL" and (each.start_pos or 0) > (bracket.start_pos or 0)
        for each in tokens
    )


def _is_a_save(parts: list[_Part]) -> bool:
    rolls = [part.roll for part in parts if part.roll]
    if any(roll[1:2].isdigit() or roll[0] in "89" for roll in rolls):
        return False
    unknown = load_words("cell-words")["save"]["unknown"]
    return bool(rolls) or all(part.words.issubset(unknown) for part in parts)
