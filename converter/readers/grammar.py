"""The bundled grammars, each loaded on first use, and the parts of the trees that they give."""

from functools import cache

from lark import Lark, Token, Tree

from converter.common.bundled import GRAMMARS

Node = Tree[Token]
_FIRST_PARSERS: dict[str, Lark] = {}


@cache
def parser(grammar: str, *rules: str) -> Lark:
    """A parser for some rules. A grammar's file is read for the first, and shared by the rest."""
    if first := _FIRST_PARSERS.get(grammar):
        return Lark(first.grammar, parser="lalr", start=list(rules))
    path = str(GRAMMARS / f"{grammar}.lark")
    return _FIRST_PARSERS.setdefault(grammar, Lark.open(path, parser="lalr", start=list(rules)))


def tokens(node: Node, *types: str) -> list[Token]:
    """The node's own tokens: those of the given types, or all."""
    return [
        each
        for each in node.children
        if isinstance(each, str) and (not types or each.type in types)
    ]


def token(node: Node, *types: str) -> Token | None:
    return next(iter(tokens(node, *types)), None)


def branches(node: Node, *rules: str) -> list[Node]:
    """The node's own subtrees: those of the given rules, or all."""
    return [
        each
        for each in node.children
        if not isinstance(each, str) and (not rules or each.data in rules)
    ]
