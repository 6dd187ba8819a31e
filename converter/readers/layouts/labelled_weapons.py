"""Weapons written out in a line: `Ash rifle: Range 24", S4, AP5, Rapid Fire`."""

import re

from converter.readers.layouts.page import Item, Row, Table, Text
from converter.readers.layouts.tokens import fits
from converter.readers.layouts.weapon_rows import take_keywords
from converter.readers.layouts.words import is_name
from converter.syntax.keys import key_of

_GAP = r"\.?[:= ]{0,3}+"
_END = r"(?![^\s,;|/).]|\.\d)"
_DICE = r"\d{0,2}d\d(?:\+\d)?|\d{1,2}"
_DISTANCE = r'(?:\d{1,3}+"?-)?\d{1,3}+'
_LABELLED = {
    "Range": rf"\b(?:(?:range|rng|r){_GAP}({_DISTANCE} ?(?:\"|cm)?|template|melee|-)"
    rf"|({_DISTANCE}\"|(?:flamer? )?template|melee)(?: range\b)?)",
    "S": rf"\b(?:strength|str|s){_GAP}({_DICE}|user(?: ?[+x] ?\d)?|[+x] ?\d|(?-i:[XD])){_END}",
    "AP": rf"\bap{_GAP}(-?\d|[-–—]|none){_END}",
    # The D of `Heavy D6` is a die, and no label.
    "D": rf"\b(?:damage|dmg|d(?=[:= ])|(?<!vy |lt |ol |re |de )d){_GAP}({_DICE}){_END}",
    "A": rf"\b(?:attacks|a){_GAP}({_DICE}){_END}",
    "BS": rf"\b[bw]s{_GAP}(\d\+|n/a){_END}",
}
_PATTERNS = {heading: re.compile(each, re.IGNORECASE) for heading, each in _LABELLED.items()}
_LABEL_LINE = re.compile(
    r"(?:range|rng|strength|str|s|ap|type|damage|dmg|d|attacks|a|bs|ws) ?[:=] ?\S.{0,80}", re.I
)
_TYPE_LABEL = re.compile(r"\b(?:type|special rules?|special|abilities|notes?) ?[:=]", re.I)
_TYPE_WORD = re.compile(r"\b(?:assault|heavy|rapid fire|pistol|ordnance|grenade) (?:\d|d\d)", re.I)
# With its inch mark and its type, a weapon's line can be read with no labels or headings.
_UNLABELLED = re.compile(
    rf"(.{{1,60}}?)[\s|]++({_DISTANCE}\"|template)[\s|]++(\d\d?|X|D)[\s|]++([-\d])[\s|]++"
    r"((?:assault|heavy|rapid fire|pistol|ordnance|salvo)\b[^|]*)",
    re.IGNORECASE,
)
_TRIM = " \t,;:|/-–—()."


def with_labelled_weapons(items: list[Item]) -> list[Item]:
    result: list[Item] = []
    at = 0
    while at < len(items):
        item = items[at]
        text, end = _joined(items, at)
        table = _weapon(item.plainly(text)) if isinstance(item, Text) else None
        if table and not table.rows[0].name:
            table.rows[0].name = _name_above(result)
        if table and table.rows[0].name and isinstance(item, Text):
            key, colon, name = table.rows[0].name.rpartition(":")
            if colon:
                result.append(item.saying(f"{key}:"))
            table.rows[0].name = name.strip()
            take_keywords(table, table.rows[0])
            result.append(table)
            at = end
        else:
            result.append(item)
            at += 1
    return result


def is_labelled_weapon(text: Text) -> bool:
    return _weapon(text) is not None


def _joined(items: list[Item], at: int) -> tuple[str, int]:
    """The line, with those below it if each gives one more value."""
    lines: list[str] = []
    for item in items[at : at + 8]:
        if not (isinstance(item, Text) and _LABEL_LINE.fullmatch(item.text)):
            break
        lines.append(item.text)
    first = items[at]
    if len(lines) > 2 and lines[0].lower().startswith("r"):
        return ", ".join(lines), at + len(lines)
    return first.text if isinstance(first, Text) else "", at + 1


def _weapon(line: Text) -> Table | None:
    text = line.text
    if len(text) < 300 and (plain := _UNLABELLED.fullmatch(text)) and is_name(plain[1]):
        row = Row(plain[1].strip(_TRIM), list(plain.groups()[1:]), line.line)
        return Table("weapon", ["Range", "S", "AP", "Type"], line.line, [row], labelled=True)
    if len(text) > 300 or not (piercing := _PATTERNS["AP"].search(text)):
        return None
    found = {each: match for each, pattern in _PATTERNS.items() if (match := pattern.search(text))}
    if "S" not in found:
        return None
    if "BS" not in found:
        found.pop("A", None)
    if "D" in found and found["D"].start() < piercing.start():
        del found["D"]
    cells = {each: match[match.lastindex or 0] for each, match in found.items()}
    if "Range" not in cells and not cells["S"][0].isdigit():
        cells = {"Range": "Melee"} | cells
    start = min(match.start() for match in found.values())
    if early_type := _TYPE_WORD.search(text, 1, start):
        start = early_type.start()
    name = text[:start].strip(_TRIM)
    name += ")" * (name.count("(") > name.count(")"))
    if not fits("range", cells.get("Range", "?")) or (name and not is_name(name)):
        return None
    cells["Keywords" if "BS" in cells else "Type"] = _the_rest(text, start, list(found.values()))
    row = Row(name, list(cells.values()), line.line)
    return Table("weapon", list(cells), line.line, [row], labelled=True)


def _the_rest(text: str, start: int, taken: list[re.Match[str]]) -> str:
    for match in taken:
        text = text[: match.start()] + ",".ljust(len(match[0])) + text[match.end() :]
    rest = _TYPE_LABEL.sub(",", text[start:]).replace("|", ",")
    if rest.count(")") > rest.count("("):
        rest = rest.rpartition(")")[0]
    parts = (each.strip(" \t;:/-–—[].") for each in rest.split(","))
    return ", ".join(filter(None, parts)) or "-"


def _name_above(result: list[Item]) -> str:
    """Takes the name off the page, if the line above is one."""
    for at in range(len(result) - 1, max(len(result) - 3, -1), -1):
        above = result[at]
        if isinstance(above, Text) and not above.text:
            continue
        if isinstance(above, Text) and is_name(above.text) and not key_of(above.text.strip(":")):
            del result[at:]
            return above.text.strip(": ")
        break
    return ""
