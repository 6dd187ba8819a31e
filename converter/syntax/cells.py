"""Characteristics, ranges and saves are parsed here, by cells.lark. A bad one is a `CellError`."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import cache, lru_cache

from lark import Token, UnexpectedInput

from converter.common.names import name_key
from converter.syntax.parser import Node, branches, parser, tokens
from converter.syntax.vocabulary import load_words
from converter.wh40k import BLANK, Cell, CellKind, Range, RangeKind, Save

_MARKS = str.maketrans(
    dict.fromkeys("“”„″ʺ", '"')
    | dict.fromkeys("‘’′´", "'")
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("†‡¹²³", "*")
    | {"×": "x"}
)


def tidy(text: str) -> str:
    """Give one line with single spaces, and typewriter quotes and dashes."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_MARKS))
    return " ".join(text.replace("''", '"').split())


def unaccented(text: str) -> str:
    """Give text in lower case without accents, letter for letter, so that positions are kept."""
    if text.isascii():
        return text.lower()
    return "".join(unicodedata.normalize("NFD", each.lower())[0] for each in text)


def respell(text: str, table: str) -> str:
    """Replace each spelling in a table of cell-words.toml by the usual one."""
    pattern, usual = spellings(table)
    return pattern.sub(lambda match: usual.get(match[0].lower(), match[0]), text)


@cache
def spellings(table: str) -> tuple[re.Pattern[str], dict[str, str]]:
    """Give a pattern for any spelling in the table, as a whole word, and what each stands for."""
    words: dict[str, list[str]] = load_words("cell-words")[table]
    usual = {each: word for word, others in words.items() for each in others}
    choices = "|".join(map(re.escape, sorted(usual, key=len, reverse=True)))
    return re.compile(rf"(?<![^\W\d])(?:{choices})(?![^\W\d])", re.IGNORECASE), usual


def usual_name(name: str, table: str) -> str:
    """Give the usual form of a whole name, or the name itself if the table lacks it."""
    return _names(table).get(name_key(name), name)


@cache
def _names(table: str) -> dict[str, str]:
    words: dict[str, list[str]] = load_words("cell-words")[table]
    return {name_key(each): word for word, others in words.items() for each in (word, *others)}


def is_blank(text: str) -> bool:
    return text.lower() in load_words("cell-words")["blank"]


def is_listed(name: str, table: str) -> bool:
    return name_key(name) in _names(table)


def is_known_start(word: str, table: str) -> bool:
    """Tell whether a name in the table starts with `word`."""
    key = name_key(word)
    return len(key) > 2 and any(each.startswith(key) for each in _names(table))


LONGEST_CELL = 200


class CellError(ValueError):
    """A cell cannot be read. `index` is its place in the line."""

    def __init__(self, message: str, hint: str | None = None, index: int = 0) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.index = index


def syntax(text: str, start: str) -> Node | None:
    """Give the tree of `text` by one rule of cells.lark, if it fits."""
    try:
        return parser("cells", "value", "range", "save", "phrases").parse(text, start=start)
    except UnexpectedInput:
        return None


def unreadable(text: str, what: str, examples: str) -> CellError:
    shown = text if len(text) <= 30 else text[:27] + "..."
    return CellError(f"cannot read '{shown}' as {what}", f"write it like {examples}")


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
    """Give the mean of `2d6+1`, rounded down."""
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


# Metric editions print 12" as 30 cm.
_CENTIMETRES_IN_AN_INCH = 2.5
_RANGE_REMARK = re.compile(r"(?<=.)\([^()]*\)|\*|/ ?-$|^- ?/|\.$")
_INCHES = re.compile(r'\d ?"')
# Of `18" Beam`: a word of its own beside a distance.
_DESCRIPTION = re.compile(r"(?<!\S)(?!template|hellstorm|unlimited)[a-z]{4,}(?!\S)")
_TWO_NUMBERS = re.compile(r"(?<=\d) +(?=\d)")
# In order of precedence: `12" + Template` is a template, and `Melee/12"` can shoot.
_RANGE_WORDS = {
    "hellstorm": RangeKind.TEMPLATE,
    "template": RangeKind.TEMPLATE,
    "unlimited": RangeKind.UNLIMITED,
}
_WORDS_WITHOUT_DISTANCE = {"melee": RangeKind.MELEE, "special": RangeKind.BLANK}


@lru_cache(maxsize=4096)
def parse_range(text: str) -> Range:
    """A guessed range keeps its `G`. One that is no distance, such as `Self`, is blank."""
    text = tidy(text)
    plain = _plain_range(text) if len(text) <= LONGEST_CELL else "?"
    if is_blank(text) or is_blank(plain):
        return Range()
    tree = syntax(plain, "range")
    if tree is None:
        raise unreadable(text, "a range", '24", 12"-48", Template or Melee')
    reaches = [tokens(node) for node in branches(tree)]
    words = {reach[0].value for reach in reaches if reach[0].type == "RANGE_WORD"}
    distances = [reach[0].value for reach in reaches if reach[0].type != "RANGE_WORD"]
    for word, kind in (
        _RANGE_WORDS if distances else _RANGE_WORDS | _WORDS_WITHOUT_DISTANCE
    ).items():
        if word in words:
            return Range(text=word.capitalize(), kind=kind)
    if any("cm" in reach for reach in reaches):
        distances = [str(round(_length(each) / _CENTIMETRES_IN_AN_INCH)) for each in distances]
    inches = round(max(map(_length, distances)))
    if inches == 0:
        return Range()
    written = ("G" if tokens(tree) else "") + "-".join(f'{each.upper()}"' for each in distances)
    return Range(text=written, kind=RangeKind.INCHES, inches=inches)


def _plain_range(text: str) -> str:
    words = respell(_RANGE_REMARK.sub("", unaccented(text)).replace("'", '"'), "range")
    if _INCHES.search(words):
        words = _DESCRIPTION.sub("", words)
    return _TWO_NUMBERS.sub("-", words).replace(" ", "")


def _length(distance: str) -> float:
    return mean(distance) if "d" in distance else float(distance)


_BEST, _WORST = 2, 6


@dataclass(slots=True)
class _Part:
    """This is one of the saves in a cell, with the words beside it."""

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
    """Tell the bracket of `2+ (5+)` from that of `4+ (invulnerable)`."""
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
