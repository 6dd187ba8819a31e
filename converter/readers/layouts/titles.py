"""Finding a unit's name among the lines above its stat table."""

import re
from dataclasses import dataclass

from converter.readers.layouts.page import Item, Table, Text
from converter.readers.layouts.sentences import split_key
from converter.readers.layouts.words import is_among, is_name, is_unit_type, share_a_word, unshouted
from converter.syntax.armoury import standard_armoury
from converter.syntax.keys import Key
from converter.syntax.vocabulary import role_in

_PRICE = re.compile(
    r"""[(\[]?(?: (?:cost|points|pts)\ ?:\ ?(\d{1,5})(?:\ ?(?:points|pts))?
                | \b(\d{1,5}|x)\ ?(?:points?|pts?|puntos)\b\.? )
        (?P<each>\ ?(?:/|per\ |a\ )\ ?\w+|\ each)?[)\]]?
      | (?:\.{3}|…)\ ?(\d{1,5})$""",
    re.IGNORECASE | re.VERBOSE,
)
_POWER = re.compile(
    r"[(\[]?\b(?:\d+ ?(?:PL|power)|(?:PL|power(?: rating| level)?):? ?\d+)\b[)\]]?", re.I
)
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_SIZE = re.compile(
    r"^(\d{1,3}) ?x (?=\w)| x ?(\d{1,3})$|\b(\d{1,3}(?:-\d{1,3})?) (?:models?|figures?|men)\b,?",
    re.IGNORECASE,
)
_BASE_SIZE = re.compile(r"\d ?mm")
_LEAD_IN = re.compile(r"^(?:\d-\d|\d\+|\d+\.|(?:new unit|homebrew|datasheet|subject|re) ?:) ", re.I)
_PADDING = re.compile(r"(?:[.·…_=~*-] ?){2,}+|[…|\t]|\(?\b(?i:page|pg)\.? ?\d+\)?")
_BEFORE_A_TABLE = (Key.ROLE, Key.POINTS, Key.TYPE, Key.EDITION, Key.UNUSED)
_FURTHEST = 40


@dataclass(slots=True)
class Title:
    name: str
    points: str = ""
    each: bool = False
    """Whether the points are for one model."""
    role: str | None = None
    size: str = ""


def read_title(text: str) -> Title:
    """`0-1 ASH WARDENS (Troops) ..... 75 pts`, taken apart."""
    title = Title("")
    text = _POWER.sub("", _LEAD_IN.sub("", text[:300]))
    if price := _PRICE.search(text):
        amount = price[1] or price[2] or price[4]
        title.points, title.each = amount * amount.isdigit(), bool(price["each"])
        before, after = text[: price.start()], text[price.end() :]
        # What follows the name and its price is the first model's name, or a remark.
        text = (
            before
            if is_name(before) and after.strip().isalpha() and not role_in(after)
            else f"{before} {after}"
        )
    if size := _SIZE.search(text.rstrip(" -–—:,")):
        title.size = size[size.lastindex or 0]
        text = text[: size.start()] + text[size.end() :]
    text = text.rstrip(" ,([") if text.count("(") > text.count(")") else text
    for aside in _BRACKETED.findall(text):
        title.role = title.role or role_in(aside)
        if role_in(aside) or _BASE_SIZE.search(aside) or not aside.strip():
            text = text.replace(f"({aside})", "").replace(f"[{aside}]", "")
    text = " ".join(_PADDING.sub(" ", text).split()).strip(" :,.-–—")
    parts = re.split(r" [-–—] |: |, ", text)
    if len(parts) > 1 and (role := role_in(parts[0]) or role_in(parts[-1])):
        title.role, text = role, " ".join(parts[1:] if role_in(parts[0]) else parts[:-1])
    title.name = unshouted(text)
    return title


def title_above(items: list[Item], table_at: int) -> int | None:
    """The index of the line that names the table's unit."""
    table = items[table_at]
    assert isinstance(table, Table)
    nearest: int | None = None
    for at in range(table_at - 1, max(table_at - _FURTHEST, -1), -1):
        text = items[at]
        if isinstance(text, Table):
            break
        key = split_key(text.text)[0] if ":" in text.text else None
        if key is Key.UNIT:
            return at
        if key in _BEFORE_A_TABLE:
            continue
        if key or (text.bullet and text.line is not table.line):
            break
        if not is_title(text):
            continue
        if _is_sure(text, table, items[nearest] if nearest is not None else None):
            return at
        if nearest is None:
            nearest = at
        if text.heading:
            break
    return nearest


def is_title(text: Text) -> bool:
    name = read_title(text.text).name
    if not is_name(name) or ":" in name or is_among(name, "captions") or role_in(name):
        return False
    marked = text.heading or text.bold or _PRICE.search(text.text[:300])
    if split_key(name)[0] or is_among(name, "passed_over") or (is_unit_type(name) and not marked):
        return False
    return bool(marked) or (not text.text.endswith(",") and standard_armoury().find(name) is None)


def _is_sure(text: Text, table: Table, nearer: Item | None) -> bool:
    """Whether the line is the title, even though a nearer one could be."""
    title = read_title(text.text)
    if any(share_a_word(title.name, row.name) for row in table.rows) and not text.italic:
        return True
    marked = bool(text.heading or text.bold or title.points)
    if not isinstance(nearer, Text):
        return marked
    if nearer.italic:
        return True
    unnamed = not table.rows[0].name
    adjacent = nearer.line.number - text.line.number == 1
    names_the_row = unnamed and share_a_word(title.name, nearer.text)
    return names_the_row or (adjacent and bool(title.points))
