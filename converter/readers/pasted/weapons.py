"""A weapon's name is told from its modes and keywords, in a table or in a line of its own."""

import re
from contextlib import suppress
from functools import cache

from converter.common.names import fold
from converter.readers.pasted.page import (
    Item,
    PastedRow,
    PastedTable,
    Text,
    is_name,
    says_something,
    split_key,
    unshouted,
)
from converter.syntax.cells import CellError, parse_range
from converter.syntax.keys import Key, key_of
from converter.syntax.vocabulary import is_among, load_words

# The rows of a table

_KEYWORDS = re.compile(r"\[(?!\d+\])([^\[\]]*)\]?")
_DASHED_MODE = re.compile(r"(.+?) [-–—] (.+)")
_CHOOSE = re.compile(r" (?:When attacking|Before selecting|Each time|This weapon|When you) .*")


def name_weapon_rows(
    table: PastedTable, rows: list[tuple[list[Text], PastedRow]], below: list[Text]
) -> None:
    """Fill the table. Each row comes with the lines above it that have no values."""
    table.rows = [row for _, row in rows]
    above: PastedRow | None = None
    weapon = ""
    described = "rules" in table.meanings
    for loose, row in rows:
        if loose and above and loose[0].text.startswith("[") and row.name:
            _add_keywords(table, above, loose.pop(0).text.strip("[]"))
        # The name may stand on the line above, or be wrapped with its keywords.
        while loose and _is_unfinished(row.name):
            row.start = loose.pop()
            row.name = f"{row.start.text} {row.name}".strip()
        heads = [each for each in loose if _names_a_weapon(each.text)]
        if not (row.start.bullet or row.name.startswith("(") or _is_a_mode(row.name)):
            weapon = ""
        elif heads:
            weapon = unshouted(_CHOOSE.sub("", heads[-1].text).strip(": "))
            del loose[loose.index(heads[-1]) :]
        if above and described and _add_description(table, above, loose):
            loose = []
        table.unread += loose
        _take_keywords(table, row, bare=not described)
        row.name = unshouted(row.name.strip(" :-–—➤"))
        if dashed := _DASHED_MODE.fullmatch(row.name):
            row.name, row.mode = dashed[1], dashed[2].lower()
        elif weapon:
            row.name, row.mode = weapon, row.name.strip("()").lower()
        above = row
    for text in below:
        _add_keywords(table, table.rows[-1], text.text.strip("[]"))


def _is_unfinished(name: str) -> bool:
    opening, closing = name.find("["), name.find("]")
    only_keywords = _without_bare_keywords(f"Pistol {name}")[0] == "Pistol"
    return only_keywords or opening == 0 or (closing >= 0 > opening)


def _names_a_weapon(text: str) -> bool:
    name = _CHOOSE.sub("", text)
    return is_name(name) and name[0].isupper() and not name.endswith(".")


def _is_a_mode(name: str) -> bool:
    first, _, rest = fold(name).partition(" ")
    return is_among(first, "modes") and (not rest or rest.endswith(("missile", "shell", "round")))


def _take_keywords(table: PastedTable, row: PastedRow, bare: bool = False) -> None:
    """Move `[HEAVY]` from the name to its column and, if `bare`, keywords without brackets too."""
    if bracketed := _KEYWORDS.search(row.name):
        row.name = _KEYWORDS.sub("", row.name).strip()
        _add_keywords(table, row, bracketed[1])
    elif bare and "skill" in table.meanings:
        row.name, keywords = _without_bare_keywords(row.name)
        _add_keywords(table, row, ", ".join(keywords))


def _without_bare_keywords(name: str) -> tuple[str, list[str]]:
    keywords: list[str] = []
    name = name[:200]
    while True:
        *words, last = name.split() or [""]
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


@cache
def _bare_keywords() -> re.Pattern[str]:
    choices = "|".join(load_words("layout-words")["weapon_keywords"])
    return re.compile(rf",? (?:{choices})$", re.IGNORECASE)


def _add_keywords(table: PastedTable, row: PastedRow, keywords: str) -> None:
    if keywords and len(row.cells) == len(table.headings):
        column = table.column("rules", "Keywords")
        names = (unshouted(each.strip().upper()) for each in keywords.split(","))
        row.cells[column] = ", ".join(filter(None, [row.cells[column].strip("-"), *names]))


def _add_description(table: PastedTable, row: PastedRow, lines: list[Text]) -> bool:
    """Carry on a row's last cell with the lines below it, if it has begun to describe a rule."""
    column = table.meanings.index("rules")
    goes_on = len(row.cells) == len(table.headings) and bool(row.cells[column].strip("-"))
    if goes_on:
        row.cells[column] = " ".join([row.cells[column], *(each.text for each in lines)])
    return goes_on


# A weapon in a line: `Ash rifle: Range 24", S4, AP5, Rapid Fire`

_GAP = r"\.?[:= ]{0,3}+"
_END = r"(?![^\s,;|/).]|\.\d)"
_DICE = r"\d{0,2}d\d(?:\+\d)?|\d{1,2}"
_DISTANCE = r'(?:\d{1,3}+"?-)?\d{1,3}+'
_LABELLED = {
    "Range": rf"\b(?:(?:range|rng|r){_GAP}({_DISTANCE} ?(?:\"|cm)?|template|melee|-)"
    rf"|({_DISTANCE}\"|(?:flamer? )?template|melee(?!:))(?: range\b)?)",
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
_WITH_BRACKETS = re.compile(r"(?<=[:,;])([^:,;()]+?) ?\([^()]*+\)")
_TRIM = " \t,;:|/-–—()."


def with_weapons(items: list[Item]) -> list[Item]:
    """Make a table of each weapon in a line, and name a weapon after the caption over its table."""
    result: list[Item] = []
    at = 0
    while at < len(items):
        item, lines = items[at], _one_value_each(items[at : at + 8])
        at += len(lines) or 1
        if isinstance(item, PastedTable):
            if item.kind == "weapon":
                _take_caption(item, result)
            result.append(item)
            continue
        if not lines and (listed := _among_other_wargear(item)):
            result += listed
            continue
        table = labelled_weapon(item.plainly(", ".join(each.text for each in lines or [item])))
        if table:
            table.numbers = {each.line.number for each in (item, *lines)}
            _take_caption(table, result)
        if not table or not table.rows[0].name:
            result += lines or [item]
            continue
        key, colon, name = table.rows[0].name.rpartition(":")
        table.rows[0].name = name.strip()
        _take_keywords(table, table.rows[0])
        result += [item.saying(f"{key}: {table.rows[0].name}"), table] if colon else [table]
    return result


def _among_other_wargear(line: Text) -> list[Item]:
    """Take each profile out of `Wargear: ash gun (18", S3, AP5, Assault 2), knife`."""
    tables: list[Item] = []

    def without_profile(item: re.Match[str]) -> str:
        table = labelled_weapon(line.plainly(re.sub(r"^\s*(?:(?:and|an?) )+", "", item[0])))
        tables.extend([table] if table else [])
        return item[1] if table else item[0]

    is_a_list = "AP" in line.text and split_key(line.text)[0] is Key.WARGEAR
    text = _WITH_BRACKETS.sub(without_profile, line.text) if is_a_list else ""
    return [line.saying(text), *tables] if tables else []


def _one_value_each(items: list[Item]) -> list[Text]:
    """Give the first lines, if they are `Range: 24"`, `Strength: 4` and so on."""
    lines: list[Text] = []
    for item in items:
        if not (isinstance(item, Text) and _LABEL_LINE.fullmatch(item.text)):
            break
        lines.append(item)
    return lines if len(lines) > 2 and lines[0].text[0] in "rR" else []


def _take_caption(table: PastedTable, page: list[Item]) -> None:
    """The line above names a lone row with no name, or the weapon whose modes the rows are."""
    at = next((at for at in range(len(page))[:-4:-1] if says_something(page[at])), None)
    caption = None if at is None else page[at]
    name = caption.text.strip(": ") if isinstance(caption, Text) else ""
    if not isinstance(caption, Text) or not is_name(name) or key_of(name):
        return
    modes = all(is_among(row.name.partition(" ")[0], "modes") for row in table.rows)
    if len(table.rows) > 1 and modes and not name.lower().endswith("s"):
        for row in table.rows:
            row.name, row.mode = unshouted(name), row.name.lower()
    elif len(table.rows) == 1 and not table.rows[0].name:
        table.rows[0].name = name
    else:
        return
    table.numbers |= caption.numbers
    del page[at:]


def labelled_weapon(line: Text) -> PastedTable | None:
    """Read a line that gives a weapon's profile, and perhaps its name, as a table of one row."""
    name, cells = _weapon_cells(line.text) if len(line.text) < 300 else ("", {})
    if not cells or (name and not is_name(name)):
        return None
    with suppress(CellError):
        parse_range(cells.get("Range", "?"))
        row = PastedRow(name, list(cells.values()), line)
        return PastedTable("weapon", list(cells), line, [row], is_labelled=True)
    return None


def _weapon_cells(text: str) -> tuple[str, dict[str, str]]:
    if (plain := _UNLABELLED.fullmatch(text)) and is_name(plain[1]):
        headings = ("Range", "S", "AP", "Type")
        return plain[1].strip(_TRIM), dict(zip(headings, plain.groups()[1:], strict=True))
    if not (_PATTERNS["AP"].search(text) and _PATTERNS["S"].search(text)):
        return "", {}
    found = {each: match for each, pattern in _PATTERNS.items() if (match := pattern.search(text))}
    if "BS" not in found:
        found.pop("A", None)
    if "D" in found and found["D"].start() < found["AP"].start():
        del found["D"]
    cells = {each: match[match.lastindex or 0] for each, match in found.items()}
    fights = "BS" in found and found["BS"][0][0] in "wW"
    if "Range" not in cells and (fights or not cells["S"][0].isdigit()):
        cells = {"Range": "Melee"} | cells
    start = min(match.start() for match in found.values())
    if early_type := _TYPE_WORD.search(text, 1, start):
        start = early_type.start()
    name = text[:start].strip(_TRIM)
    name += ")" * (name.count("(") > name.count(")"))
    cells["Keywords" if "BS" in cells else "Type"] = _the_rest(text, start, list(found.values()))
    return (name, cells) if "Range" in cells else ("", {})


def _the_rest(text: str, start: int, taken: list[re.Match[str]]) -> str:
    for match in taken:
        text = text[: match.start()] + ",".ljust(len(match[0])) + text[match.end() :]
    rest = _TYPE_LABEL.sub(",", text[start:]).replace("|", ",")
    if rest.count(")") > rest.count("("):
        rest = rest.rpartition(")")[0]
    parts = (each.strip(" \t;:/-–—[].") for each in rest.split(","))
    return ", ".join(filter(None, parts)) or "-"
