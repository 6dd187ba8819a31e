"""What a list has when it is posted on a forum: headings by role, prices and a total."""

import re
from dataclasses import replace

from converter.common.names import name_key
from converter.syntax.text import Fragment
from converter.syntax.vocabulary import load_words, role_meant

_POINTS = r"\ ?(?:points?|pts?)\.?"
_SUM = re.compile(rf"[0-9][0-9,/]{{0,11}}+(?:{_POINTS})?", re.IGNORECASE)
_TOTALS = ("", "total", "totalpoint", "pointtotal", "grandtotal", "armytotal", "subtotal")
_LONGEST_HEADING = 50
# A small number in these places is something else: `Boyz [2]`, `move = 12`.
_PRICE = re.compile(
    rf"""\ (?:[-–—]\ ?([1-9][0-9]{{1,3}}) | \[([1-9][0-9]{{1,3}})(?:{_POINTS})?\]
           | =\ ?([1-9][0-9]{{2,3}}|[0-9]{{1,4}}(?={_POINTS}))(?:{_POINTS})?)$""",
    re.IGNORECASE | re.VERBOSE,
)


def is_heading_or_total(text: str) -> bool:
    """Of `Troops:`, `++ HQ (130 pts) ++` and `Total: 1500 points`."""
    if len(text) > _LONGEST_HEADING or '"' in text:
        return False
    words = _SUM.sub("", text)
    counted = text[0].isdigit() and "point" not in name_key(text)
    return name_key(words) in _TOTALS or (_is_heading(words) and not counted)


def without_heading(line: Fragment) -> Fragment:
    """The unit of `Troops: Tactical Squad x10`."""
    head, colon, rest = line.text.partition(":")
    headed = colon and rest.strip() and '"' not in head and _is_heading(head[:40])
    return line.part(len(head) + 1) if headed else line


def split_price(line: Fragment) -> tuple[Fragment, Fragment | None]:
    """The line without a price such as `- 130` or `[65]`, and that price as a choice."""
    found = _PRICE.search(line.text, max(len(line.text) - 20, 0))
    if found is None:
        return line, None
    return line.part(0, found.start()), as_points(
        line.part(found.start()), found[found.lastindex or 0]
    )


def is_price(text: str) -> bool:
    return _SUM.fullmatch(text.strip("()-–— ")) is not None


def as_points(place: Fragment, number: int | str) -> Fragment:
    return replace(place, text=f"{number} points")


def _is_heading(text: str) -> bool:
    others = load_words("list-words")["headings"]
    return role_meant(text) is not None or name_key(text) in map(name_key, others)
