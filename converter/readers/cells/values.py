"""A characteristic: `4`, `4(5)`, `3+`, `D6+1`, `User`, `x2`."""

import re
from functools import lru_cache

from converter.readers.cells.spelling import is_blank, respell, tidy, unaccented
from converter.readers.cells.syntax import LONGEST_CELL, syntax, unreadable
from converter.readers.grammar import Node, branches, tokens
from converter.wh40k import BLANK, Cell, CellKind

_REMARK = re.compile(r"(?<=.)\((?!user)(?=[^()]*[a-z]{3})[^()]*\)|^(?:s|str|ap) ?(?=x?\d)")
_FOOTNOTE = re.compile(r'(?<=[\w+")-])\*+|(?<=\*)\*+|\+/-$|(?<=\d)\.0*$|(?<=\d)\+x$')
_TERM = re.compile(r"([+-]?)(\d*)(?:d(\d+))?")
_WORDS = {
    "user": Cell(text="User", kind=CellKind.USER),
    "variable": Cell(text="X", kind=CellKind.VARIABLE),
    "star": Cell(text="*", kind=CellKind.VARIABLE),
    "special": Cell(text="Special", kind=CellKind.VARIABLE),
    "destroyer": Cell(text="D", kind=CellKind.DESTROYER),
    "blank": BLANK,
}
# The kind of each term that has a number, how it is written, and the number's sign.
_FORMS = {
    "amount": (CellKind.NUMBER, "{}", 1),
    "negative": (CellKind.NUMBER, "-{}", -1),
    "distance": (CellKind.NUMBER, '{}"', 1),
    "at_least": (CellKind.NUMBER, '{}+"', 1),
    "roll": (CellKind.ROLL, "{}+", 1),
    "plus": (CellKind.PLUS, "+{}", 1),
    "minus": (CellKind.PLUS, "User-{}", -1),
    "times": (CellKind.TIMES, "x{}", 1),
}


@lru_cache(maxsize=4096)
def parse_cell(text: str) -> Cell:
    """Of `4(5)` the value is the bracketed one; of `10/7/5`, the first."""
    text = tidy(text)
    if is_blank(text):
        return BLANK
    tree = syntax(_plain(text), "value") if len(text) <= LONGEST_CELL else None
    if tree is None:
        raise unreadable(text, "a value", "4, 4(5), 3+, D6, User, x2 or -")
    first, *others = branches(tree)
    chosen = _term(first)
    written = chosen.text
    for place, node in enumerate(others):
        if node.data != "bracketed":
            written += f"/{_term(node).text}"
            continue
        inner = _term(branches(node)[0])
        written += f"({inner.text})"
        if place == 0:
            chosen = _bracketed(chosen, inner)
    return Cell(text=written, kind=chosen.kind, value=chosen.value)


def mean(amount: str) -> int:
    """The mean of `2d6+1`, rounded down."""
    halves = 0
    for sign, count, sides in _TERM.findall(amount):
        term = int(count or 1) * (int(sides) + 1) if sides else 2 * int(count or 0)
        halves += -term if sign == "-" else term
    return halves // 2


def _plain(text: str) -> str:
    words = respell(_REMARK.sub("", unaccented(text)), "value").replace(" or ", "/")
    if re.search(r"\d \d", words):
        return words  # two numbers, which must not run together into one
    return _FOOTNOTE.sub("", words.replace(" ", "").replace("[", "(").replace("]", ")"))


def _bracketed(outer: Cell, inner: Cell) -> Cell:
    if inner.kind is CellKind.PLUS and outer.known:
        return outer.but(value=outer.value + inner.value)
    if outer.kind is CellKind.ROLL and inner.kind is not CellKind.ROLL:
        return outer
    return outer if inner.kind in (CellKind.BLANK, CellKind.VARIABLE) else inner


def _term(node: Node) -> Cell:
    if node.data in _WORDS:
        return _WORDS[node.data]
    amount = "".join(tokens(next(iter(branches(node)), node)))
    if node.data == "span":
        most = int(tokens(node)[0])
        return Cell(text=f'{amount.upper()}-{most}"', kind=CellKind.NUMBER, value=most)
    kind, form, sign = _FORMS[node.data]
    if kind is CellKind.NUMBER and "d" in amount:
        kind = CellKind.DICE
    return Cell(text=form.format(amount.upper()), kind=kind, value=sign * mean(amount))
