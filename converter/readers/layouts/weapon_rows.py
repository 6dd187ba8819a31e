"""The names in a weapon table: their modes, their keywords, and the prose between them."""

import re
from functools import cache
from typing import NamedTuple

from converter.common.names import fold
from converter.readers.layouts.page import Row, Table
from converter.readers.layouts.words import is_among, is_name, starts_with, unshouted
from converter.syntax.vocabulary import load_words

_KEYWORDS = re.compile(r"\[([^\[\]]*)\]?")
_DASHED_MODE = re.compile(r"(.+?) [-–—] (.+)")
_CHOOSE = re.compile(r" (?:When attacking|Before selecting|Each time|This weapon|When you) .*")


class Loose(NamedTuple):
    """A line of the table that has no values."""

    text: str
    bulleted: bool = False


def weapon_rows(table: Table, found: list[Row | Loose]) -> list[Row]:
    """The rows, with modes named `Weapon (mode)` and keywords in a column of their own."""
    table.rows = [each for each in found if isinstance(each, Row)]
    above: Row | None = None
    loose: list[Loose] = []
    weapon = ""
    described = "rules" in table.meanings
    for each in found:
        if isinstance(each, Loose):
            loose.append(each)
            continue
        if loose and above and loose[0].text.startswith("[") and each.name:
            _add_rules(table, above, loose.pop(0).text.strip("[]"))
        _take_name(each, loose)
        heads = [line for line in loose if _is_a_weapon(line.text)]
        if heads and _is_a_mode(each.name):
            weapon = _CHOOSE.sub("", heads[-1].text).strip(": ")
            del loose[loose.index(heads[-1]) :]
        if above and described and table.cell(above, "rules").strip("-"):
            _add_rules(table, above, " ".join(line.text for line in loose), " ")
        take_keywords(table, each, bare=not described)
        weapon = weapon if _is_a_mode(each.name) else ""
        each.name = _mode_name(weapon, each.name)
        above, loose = each, []
    if above and loose:
        _add_rules(table, above, loose[0].text.strip("[]"))
    return table.rows


def name_modes(table: Table, caption: str) -> None:
    """Under `Grenade launcher`, rows for frag and krak are its modes, and no grenades."""
    modes = len(table.rows) > 1 and all(starts_with(row.name, "modes") for row in table.rows)
    if modes and is_name(caption) and not caption.lower().endswith("s"):
        for row in table.rows:
            row.name = _mode_name(caption, row.name)
    elif len(table.rows) == 1 and not table.rows[0].name and is_name(caption):
        table.rows[0].name = caption


def _take_name(row: Row, loose: list[Loose]) -> None:
    """The name may stand on the line above, or be wrapped with its keywords."""
    while loose and _is_unfinished(row.name):
        line = loose.pop()
        row.name = f"{'- ' * line.bulleted}{line.text} {row.name}".strip()


def _is_unfinished(name: str) -> bool:
    opening, closing = name.find("["), name.find("]")
    only_keywords = _without_bare_keywords(f"Pistol {name}")[0] == "Pistol"
    return only_keywords or opening == 0 or (closing >= 0 > opening)


def _is_a_weapon(text: str) -> bool:
    name = _CHOOSE.sub("", text)
    return is_name(name) and name[0].isupper() and not name.endswith(".")


def _is_a_mode(name: str) -> bool:
    return (
        name.startswith(("- ", "("))
        or is_among(name, "modes")
        or (starts_with(name, "modes") and fold(name).endswith(("missile", "shell", "round")))
    )


def _mode_name(weapon: str, name: str) -> str:
    name = unshouted(name.strip(" :-–—➤"))
    if dashed := _DASHED_MODE.fullmatch(name):
        weapon, name = dashed.groups()
    return f"{unshouted(weapon)} ({name.strip('()').lower()})" if weapon else name


def take_keywords(table: Table, row: Row, bare: bool = False) -> None:
    """Move `[HEAVY]` from the name to its column; if `bare`, keywords without brackets too."""
    if bracketed := _KEYWORDS.search(row.name):
        if not bracketed[1].isdigit():
            row.name = _KEYWORDS.sub("", row.name).strip()
            _add_rules(table, row, bracketed[1])
    elif bare and "skill" in table.meanings:
        row.name, keywords = _without_bare_keywords(row.name)
        _add_rules(table, row, ", ".join(keywords))


def _without_bare_keywords(name: str) -> tuple[str, list[str]]:
    keywords: list[str] = []
    while True:
        *words, last = name[:200].split() or [""]
        doubtful = is_among(last, "doubtful_keywords") and words
        apart = last.isupper() != name.isupper() or last.lower() in map(str.lower, words)
        if match := _bare_keywords().search(name):
            keywords.insert(0, match[0].strip(" ,"))
            name = name[: match.start()]
        elif doubtful and (apart or (last == "blast" and (len(words) > 1 or keywords))):
            keywords.insert(0, last)
            name = " ".join(words)
        else:
            return name.strip(" ,"), keywords


def _add_rules(table: Table, row: Row, rules: str, joint: str = ", ") -> None:
    if not rules or len(row.cells) != len(table.headings):
        return
    column = table.column("rules", "Keywords")
    if joint != " ":
        rules = ", ".join(unshouted(each.strip().upper()) for each in rules.split(","))
    row.cells[column] = joint.join(filter(None, [row.cells[column].strip("-"), rules]))


@cache
def _bare_keywords() -> re.Pattern[str]:
    choices = "|".join(load_words("layout-words")["weapon_keywords"])
    return re.compile(rf",? (?:{choices})$", re.IGNORECASE)
