"""The bundled grammars are loaded on first use, and each rule parses one fragment of a line."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

import lark
from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from converter.common.bundled import GRAMMARS
from converter.common.cache import made_ahead
from converter.common.diagnostics import InputError, error
from converter.syntax import vocabulary
from converter.syntax.text import Fragment

Node = Tree[Token]
_FIRST_PARSERS: dict[str, Lark] = {}


@cache
def parser(grammar: str, *rules: str) -> Lark:
    """Give a parser for some rules."""
    return made_ahead(
        "-".join((grammar, *rules)),
        lambda: _new_parser(grammar, rules),
        save=lambda made, file: made.save(file, exclude_options=("import_paths",)),
        load=Lark.load,
        sources=[*sorted(GRAMMARS.iterdir()), lark.__file__, __file__, vocabulary.__file__],
    )


def _new_parser(grammar: str, rules: tuple[str, ...]) -> Lark:
    """A grammar's file is read for the first parser, and shared by the rest."""
    if first := _FIRST_PARSERS.get(grammar):
        return Lark(first.grammar, parser="lalr", start=list(rules))
    path = str(GRAMMARS / f"{grammar}.lark")
    first = Lark.open(path, parser="lalr", start=list(rules), import_paths=[_number_words])
    return _FIRST_PARSERS.setdefault(grammar, first)


def _number_words(_base: object, name: str) -> tuple[str, str]:
    """Serve numbers.toml as a grammar. lark asks its other loaders after an `OSError`."""
    if name != "numbers.lark":
        raise FileNotFoundError(name)
    return name, f"_NUMBER_WORD: /{vocabulary.number_pattern()}/i\n"


def tokens(node: Node, *types: str) -> list[Token]:
    """Give the node's own tokens: those of the given types, or all."""
    return [
        each
        for each in node.children
        if isinstance(each, str) and (not types or each.type in types)
    ]


def token(node: Node, *types: str) -> Token | None:
    return next(iter(tokens(node, *types)), None)


def branches(node: Node, *rules: str) -> list[Node]:
    """Give the node's own subtrees: those of the given rules, or all."""
    return [
        each
        for each in node.children
        if not isinstance(each, str) and (not rules or each.data in rules)
    ]


_EXAMPLES = {
    "names": "Fearless, Fleet",
    "wargear": "boltgun, 2 flamers, power fist instead of chainsword",
    "composition": "9 Space Marines, 1 Sergeant",
    "option": "1 Space Marine may replace boltgun with flamer (5 points) or meltagun (10 points)",
    "offers": "flamer (5 points) or meltagun (10 points)",
    "overrides": "quality = veteran, armour = d8",
    "choice": "2 flamers, Sergeant with power fist, in Rhino",
    "unit": '2x Infantry Squad x10 "Lantern": plasma gun, 2 flamers',
}


@lru_cache(maxsize=4096)
def _tree_or_fault(grammar: str, rule: str, text: str) -> Node | tuple[int, int]:
    try:
        return parser(grammar, rule).parse(text)
    except UnexpectedCharacters as fault:
        return fault.pos_in_stream or 0, 1
    except UnexpectedToken as fault:
        if fault.token.type == "$END":
            return len(text), 0
        start = fault.token.start_pos or 0
        return start, len(text[start : fault.token.end_pos].split()[0])


def parse(grammar: str, rule: str, fragment: Fragment) -> Node:
    """Give the tree of `fragment`, or raise `InputError` with a caret at the first wrong word."""
    result = _tree_or_fault(grammar, rule, fragment.text)
    if not isinstance(result, tuple):
        return result
    start, length = result
    place = fragment.part(start, start + length) if length else fragment.part(max(start - 1, 0))
    example = _EXAMPLES.get(rule)
    hint = f"write it like: {example}" if example else "put an awkward name in double quotes"
    if not length:
        message = "the line stops short"
    elif place.text in ("(", "[", '"'):
        message, hint = f"this {place.text} is never closed", "close it or take it out"
    else:
        message = f"did not expect '{place.text[:40]}' here"
    raise InputError(error("syntax", message, place.span, hint))


def stretch(fragment: Fragment, first: Token, last: Token | None = None) -> Fragment:
    """Give the part of `fragment` from one token to another."""
    return fragment.part(first.start_pos or 0, (last or first).end_pos)


@cache
def pattern(*terminals: str) -> re.Pattern[str]:
    """Give a pattern for any of these landmarks of datasheet.lark. `lastgroup` tells which."""
    found = map(parser("datasheet", "landmark").get_terminal, terminals)
    return re.compile("|".join(f"(?P<{each.name}>{each.pattern.to_regexp()})" for each in found))


def landmarks(text: str, *terminals: str) -> Iterator[re.Match[str]]:
    """Find these landmarks outside quotes and brackets, and never in the middle of a word."""
    return (each for each in _outside_asides(terminals).finditer(text) if each.lastgroup)


@cache
def _outside_asides(terminals: tuple[str, ...]) -> re.Pattern[str]:
    wanted = rf"(?:(?<![\w'-])|(?!\w))(?:{pattern(*terminals).pattern})"
    return re.compile(rf'{wanted}|(?<!\S)"(?:[^"\\]|\\.)*+"|\([^()]*+\)')
