"""Telling a pasted page from a datasheet, which must go to its reader untouched."""

import re

from converter.common.diagnostics import Severity
from converter.readers.layouts.labelled_weapons import is_labelled_weapon
from converter.readers.layouts.labels import has_labelled_stats
from converter.readers.layouts.page import Text
from converter.readers.layouts.statements import stated_keys
from converter.readers.layouts.tags import TAG
from converter.readers.layouts.words import is_name
from converter.syntax.text import Line, comment_start
from converter.wh40k import Reading

_QUOTED = re.compile(r'(?<![^\s(|])"(?:[^"\\\n]|\\.)*+"')
_ANYWHERE = re.compile(
    r"""^[ \t]*+(?: \{\| | ==+\ ?\w | \|?\ ?:?--+:?\ ?\| | ``` | >\ ?\w | [•●▪■◦➤│]
                  | (?:WS|BS|M|Range)[ \t]*+$ | (?:ranged|melee)\ weapons[ \t]++range
                  | [-\d][\d"+ \t|/-]{12,}+$ | invulnerable\ save
                  | (?:unit\ )?(?:composition|type):?[ \t]++(?:unit\ type|wargear)
                  | no\.?[ \t]++name )
      | (?<![a-z])(?:WS|BS)\ ?[-._/,]++\ ?(?:BS|S|Front)(?![a-z])
      | \b(?:Sv|Save|OC)[ \t]++\d
      | \b(?:every|each|this)\ model\ is\ (?:armed|equipped)\ with""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_MARK = rf"(?:{TAG.pattern}|\*\*|''')"
# Markup elsewhere may be part of a name, which stays as typed.
_MARKED_TITLE = re.compile(rf"^[ \t]*+{_MARK}", re.IGNORECASE | re.MULTILINE)
_MARKED_STRUCTURE = re.compile(
    rf"[<\[]/?t[rdh]\b|\[\*\]|{_MARK}(?:WS|BS)\b|\b(?:Sv|Save|Rear){_MARK}"
    rf"|{_MARK}(?:unit |special )?(?:composition|wargear|weapons|rules|type|options|squad|size)"
    rf"(?::|{_MARK})",
    re.IGNORECASE,
)
_WRAPPED = re.compile(
    r"^(?!.*\b(?:Sv|Save|Sav|Front|F|FAV?)\b).*\bWS[ \t]++BS\b", re.IGNORECASE | re.MULTILINE
)
_TITLE = re.compile(r"^#+ [A-Z].*\n\s*+.*\b(?:WS|BS|T)[ \t|]++(?:BS|S|Front|Sv)\b", re.MULTILINE)
_HEADED = re.compile(r"\s*+(?:(?:#|//).*+\n\s*+)*+(?:codex|army) ?:", re.IGNORECASE)
_ROW_OR_OPTION = re.compile(r"(?i) may |\d\s++[-\d]|\b(?:BS|AP|Sv)\b")
_FIRST_WORD_KEYS = re.compile(r"(?i)(?:wargear|composition|special|options?|type|role|override)\b")


def is_pasted(lines: list[Line], file: str) -> bool:
    """Prose or a marked title does not make a paste of a file named or headed as a datasheet."""
    lines = [line for line in lines if line.text.strip()]
    whole = "\n".join(line.text for line in lines)
    texts = [line.text[: comment_start(line.text)].rstrip() for line in lines]
    page = _QUOTED.sub("Name", "\n".join(texts))
    if _ANYWHERE.search(page) or _MARKED_STRUCTURE.search(page) or _WRAPPED.search(page):
        return True
    if has_labelled_stats(page):
        return True
    if any("AP" in text and is_labelled_weapon(Text(text, lines[0])) for text in page.split("\n")):
        return True
    named, headed = file.lower().endswith(".40k"), _HEADED.match(whole) is not None
    if named or (headed and not any(map(_is_a_paragraph, page.split("\n")))):
        return False
    return (
        bool(_TITLE.search(whole) or _MARKED_TITLE.search(page))
        or any(map(_is_prose, page.split("\n")))
        or not _is_keyed(page)
    )


def _is_a_paragraph(line: str) -> bool:
    return line.endswith(".") and _is_prose(line)


def _is_prose(line: str) -> bool:
    line = line.strip()
    head, colon, value = line.partition(":")
    if colon and is_name(head):
        return value.endswith(".") and not all(map(is_name, re.split(",| and ", value.strip())))
    if _FIRST_WORD_KEYS.match(line) or _ROW_OR_OPTION.search(line):
        return False
    return (len(line.split()) > 4 and not is_name(line)) or bool(stated_keys(line, []))


def _is_keyed(page: str) -> bool:
    return re.search(r"(?im)^[ \t]*+(?:unit )?(?:composition|wargear) ?:", page) is not None


def has_profiles(reading: Reading) -> bool:
    """Whether any table was found, even one whose rows are all faulty."""
    faulty = any(
        each.severity is Severity.ERROR and each.code != "no-stat-line"
        for each in reading.diagnostics
    )
    return faulty or any(force.units or force.armoury for force in reading.forces)
