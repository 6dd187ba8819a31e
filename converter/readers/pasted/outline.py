"""A page is cut into one statement to a line, and then at its titles into a block for each unit."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from converter.common.names import name_key
from converter.readers.pasted.page import (
    Item,
    PastedTable,
    Text,
    is_name,
    is_unit_type,
    says_something,
    split_key,
    unshouted,
)
from converter.syntax.armoury import standard_armoury
from converter.syntax.fields import split_size
from converter.syntax.keys import LISTS, Key, exact_key, key_of
from converter.syntax.parser import pattern
from converter.syntax.phrases import Verb, price, read_statement
from converter.syntax.vocabulary import is_among, names_a_sergeant, numbers, role_in, share_a_word
from converter.syntax.weapon_types import split_phrases

WORDED = LISTS | {Key.TYPE, Key.ROLE, Key.POINTS, Key.TRANSPORT}
"""A pasted page words the values of these keys in its own way."""

# One statement to a line

_BEFORE_COLON = re.compile(r"(?<!\S)((?:[A-Za-z/]++ ){0,2}[A-Za-z/]++) ?:")
_CAPITALS = re.compile(r"((?:[A-Z]{2,}+[ \t]++){1,3})(?=\S)")
_DASHED_KEY = re.compile(
    r"([A-Za-z/ ]{4,24}?)(?: [-–—=]|[-–—=] |\t|\s?\|| (?=\d+(?:-\d+)?(?: models)?$))\s*+(?=\S)"
)
_BARE_KEY = re.compile(r"(Wargear|(?:Unit )?[Cc]omposition|Special [Rr]ules|Unit [Tt]ype) (?=\w)")
_UNFINISHED = re.compile(
    r"(?:[,;]|\b(?:and|or|of|with|a|an|at|the|to|is|are|for|its|his|their|may|can|by|[a-z]+-))$"
)
_BULLETS = re.compile(r"\s*+[•●▪■]\s*+")
_ALL_MODELS = re.compile(r"^keywords\W{1,4}all models:", re.IGNORECASE)
_REFERENCE = re.compile(r" ?\((?:see |pg|p\.|page|core rules|power rating)[^()]*+\)", re.IGNORECASE)
_OPENER = re.compile(
    r"the following (?:special )?(?:(?P<rules>rules|abilities)|wargear|weapons|equipment):?|", re.I
)
_RUN_ON = WORDED | {Key.UNUSED}
_FULL_LINE = 45


def one_statement_each(items: list[Item]) -> list[Item]:
    """Join wrapped lines, and cut at its keys a line that runs on."""
    result: list[Item] = []
    for item in items:
        for part in _parts(item) if isinstance(item, Text) else [item]:
            above = result[-1] if result else None
            if isinstance(above, Text) and isinstance(part, Text) and _is_wrapped(above, part):
                start = re.sub(r"(?<=[a-z])- $", "", f"{above.text} ")
                wrapped = (*above.wrapped, part.line.number)
                result[-1] = replace(above, text=start + part.text, wrapped=wrapped)
            else:
                result.append(part)
    return [
        each.saying(_REFERENCE.sub("", each.text)) if isinstance(each, Text) else each
        for each in result
    ]


def opened_key(text: Text) -> Key | None:
    """Give the key that a line such as `Wardens have the following rules:` stands for."""
    ends = text.text.lower().endswith((":", "with", "rules", "wargear"))
    said = read_statement(text.place) if ends else None
    opener = _OPENER.fullmatch(said.rest.text) if said else None
    if said is None or opener is None or (said.who.count or 1) > 1:
        return None
    if not opener[0] and not all(is_among(each, "everyone") for each in said.who.name.split()):
        return None
    arms = said.verb not in (Verb.CONSISTS, Verb.LED_BY)
    return Key.SPECIAL_RULES if opener["rules"] else Key.WARGEAR if arms else Key.COMPOSITION


def is_a_heading_of_prose(text: str) -> bool:
    return is_among(text, "passed_over") or is_among(text, "never_on_a_card")


def _parts(text: Text) -> list[Text]:
    line = _ALL_MODELS.sub("Keywords:", text.text.strip(" \t|"))
    if text.heading:
        return [text.saying(line)]
    line = _with_colon(line)
    cuts = [0, *filter(None, (_key_start(line, each) for each in _BEFORE_COLON.finditer(line)))]
    parts = []
    for start, end in zip(cuts, [*cuts[1:], None], strict=True):
        first, *items = _BULLETS.split(line[start:end].strip(" \t|"))
        parts.append(text.plainly(first) if start else text.saying(first))
        parts += [replace(text.plainly(each), bullet=True) for each in items]
    return parts


def _key_start(line: str, match: re.Match[str]) -> int:
    """Find where a key that ends at this colon starts. It must be capitalised, unlike prose."""
    words = match[1].split()
    for skipped in range(len(words)):
        spelling = " ".join(words[skipped:])
        start = match.end(1) - len(spelling)
        key = exact_key(spelling) or (key_of(spelling) if " " in spelling else None)
        if key in _RUN_ON and spelling[0].isupper():
            # `Heavy Weapons Team:` ends in a key, but is all one label.
            before = line[max(start - 12, 0) : start]
            after_number = any(map(str.isdigit, before)) and spelling != "Team"
            after_list = line.find(":", 0, start) >= 0
            is_apart = after_list or after_number or " " in spelling or before.endswith(". ")
            return start if is_apart and not before.lower().endswith(("& ", " and ")) else 0
    return 0


def _with_colon(line: str) -> str:
    """Give a colon to `KEYWORDS Infantry`, `Wargear - boltgun` and a key in a table's cell."""
    whole = line.partition(":")[0]
    if exact_key(whole[:40]) or is_a_heading_of_prose(whole):
        return line
    words = capitals[1].split() if (capitals := _CAPITALS.match(line)) else []
    for count in range(len(words), 0, -1):
        head, rest = " ".join(words[:count]), line.split(None, count)[-1]
        shouted = rest.isupper() and words[count - 1] != "KEYWORDS"
        if exact_key(head) in _RUN_ON and len(head) > 5 and not shouted:
            return f"{head}: {rest}"
    bare = _BARE_KEY.match(line)
    if bare and ":" not in line and not split_key(line)[0] and all(map(is_name, line.split(","))):
        return f"{bare[1]}: {line[bare.end() :]}"
    dashed = _DASHED_KEY.match(line)
    if dashed and exact_key(dashed[1]) in _RUN_ON and not re.search(r"\d ?(?:pts|points)$", line):
        return f"{dashed[1]}: {line[dashed.end() :]}"
    return line


def _is_wrapped(above: Text, below: Text) -> bool:
    if not (above.text and below.text) or above.heading or below.heading:
        return False
    if below.text == "OR" or above.text.endswith(" OR"):
        return True
    if below.bullet or below.text.isdigit():
        return not below.bullet and above.text.endswith(" models")
    if len(above.text) > 2000 or below.bold or above.line is below.line or split_key(below.text)[0]:
        return False
    if _UNFINISHED.search(above.text[-20:]):
        return True
    if above.bullet and is_among(above.text.rpartition(" ")[2], "unfinished"):
        return True
    open_bracket = above.text.count("(") > above.text.count(")")
    full = len(above.text) >= _FULL_LINE and above.text[-1] not in ".!?"
    return open_bracket or (full and below.text[0].islower())


# Titles

_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_LEAD_IN = re.compile(r"^(?:\d-\d|\d\+|\d+\.|(?:new unit|homebrew|datasheet|subject|re) ?:) ", re.I)
_PADDING = re.compile(r"(?:[.·…_=~*-] ?){2,}+|[…|\t]|\(?\b(?i:page|pg)\.? ?\d+\)?")
_BEFORE_A_TABLE = (Key.ROLE, Key.POINTS, Key.TYPE, Key.EDITION, Key.UNUSED)
_FURTHEST = 40
_MOST_SMALL_WORDS = 16  # A line with more is a paragraph, even if some are in brackets.


class Title(NamedTuple):
    name: str = ""
    points: int | None = None
    is_priced: bool = False
    """It has a price, though that may be for one model, or a draft's `X pts`."""
    role: str | None = None
    size: str = ""


@lru_cache(maxsize=4096)
def read_title(text: str) -> Title:
    """Take apart a line such as `0-1 ASH WARDENS (Troops) ..... 75 pts`."""
    points, role = None, None
    text = pattern("POWER_RATING", "BASE_SIZE").sub("", _LEAD_IN.sub("", text[:300]))
    if cost := pattern("PRICE").search(text):
        is_for_one = re.search(r"(?i)/|\s(?:per|a|each)\b", cost[0])
        points = None if is_for_one else price(cost[0])
        before, after = text[: cost.start()], text[cost.end() :]
        # One word after the name and its price is the first model's name.
        is_a_row = is_name(before) and after.strip().isalpha() and not role_in(after)
        text = before if is_a_row else f"{before} {after}"
        if not before.strip() and after.startswith(" for "):  # 70 points for 5 models, and so on
            return Title("", points, True, size=split_size(after)[1])
    text, count = split_size(text.rstrip(" -–—:,"))
    text = text.rstrip(" ,([") if text.count("(") > text.count(")") else text
    for aside in _BRACKETED.findall(text):
        role = role or role_in(aside)
        if role_in(aside) or not aside.strip():
            text = text.replace(f"({aside})", "").replace(f"[{aside}]", "")
    text = " ".join(_PADDING.sub(" ", text).split()).strip(" :,.-–—")
    parts = re.split(r" [-–—] |: |, ", text)
    if len(parts) > 1 and (stated := role_in(parts[0]) or role_in(parts[-1])):
        role, text = stated, " ".join(parts[1:] if role_in(parts[0]) else parts[:-1])
    return Title(unshouted(text), points, cost is not None, role, count)


def _is_title(text: Text) -> bool:
    if ":" in text.text and split_key(text.text)[0]:
        return False
    if not text.text or sum(map(str.islower, text.text.split())) > _MOST_SMALL_WORDS:
        return False
    title = read_title(text.text)
    name, marked = title.name, text.heading or text.bold or title.is_priced
    if not is_name(name) or ":" in name or is_among(name, "captions") or role_in(name):
        return False
    if split_key(name)[0] or is_a_heading_of_prose(name) or (is_unit_type(name) and not marked):
        return False
    return bool(marked) or (not text.text.endswith(",") and standard_armoury().find(name) is None)


def _title_above(items: list[Item], table_at: int, table: PastedTable) -> int | None:
    """Find the line that names the table's unit, among those straight above it."""
    nearest: tuple[int, Text] | None = None
    for at in range(table_at - 1, max(table_at - _FURTHEST, -1), -1):
        text = items[at]
        if isinstance(text, PastedTable) or _ends_a_row(items, at):
            break
        key = split_key(text.text)[0] if ":" in text.text else None
        if key is Key.UNIT:
            return at
        is_listed = text.bullet and at > 0 and says_something(items[at - 1])
        if key not in (None, *_BEFORE_A_TABLE) or (is_listed and text.line != table.start.line):
            break
        if key or not _is_title(text):
            continue
        if _is_sure(text, table, nearest and nearest[1]):
            return at
        nearest = nearest or (at, text)
        if text.heading:
            break
    return nearest and nearest[0]


def _ends_a_row(items: list[Item], at: int) -> bool:
    """Tell whether the item is what was left of a line that began with a stat line."""
    text, above = items[at], items[max(at - 1, 0)]
    return (
        isinstance(above, PastedTable)
        and isinstance(text, Text)
        and above.start.line is text.line
        and above.is_labelled
    )


def _is_sure(text: Text, table: PastedTable, nearer: Text | None) -> bool:
    """Tell whether the line is the title, even though a nearer one could be."""
    title = read_title(text.text)
    if share_a_word(title.name, (row.name for row in table.rows)) and not text.italic:
        return True
    if nearer is None:
        return bool(text.heading or text.bold or title.is_priced)
    names_the_row = not table.rows[0].name and share_a_word(title.name, [nearer.text])
    adjacent = nearer.line.number - text.line.number == 1
    return nearer.italic or names_the_row or (adjacent and title.is_priced)


def _title_far_above(items: list[Item], start: int, at: int, table: PastedTable) -> int | None:
    """The weapons or the keys may come between the name and the stat line."""
    below = {name_key(each.text) for each in items[at + 1 : at + 6] if isinstance(each, Text)}
    for place, text in enumerate(items[start:at], start):
        if isinstance(text, Text) and split_key(text.text)[0] is Key.UNIT and ":" in text.text:
            return place
        if not isinstance(text, Text) or text.bullet or not _is_title(text):
            continue
        is_apart = not says_something(items[place - 1]) and not text.text[0].isdigit()
        if is_apart and share_a_word(text.text, (row.name for row in table.rows)):
            return place
        if not start or (text.text.isupper() and name_key(text.text) in below):
            return place
    return None


# Blocks


@dataclass(slots=True)
class Block:
    """A block is one unit's part of the page or, with no title and no table, text between units."""

    heading: Text | None = None
    title: Title = field(default_factory=Title)
    tables: list[PastedTable] = field(default_factory=list)
    above: list[Item] = field(default_factory=list)
    below: list[Item] = field(default_factory=list)
    role: str | None = None
    """This role heads the part of the page that it stands in."""
    may_be_a_model: bool = False

    @property
    def names(self) -> list[str]:
        return [self.title.name, *(row.name for table in self.tables for row in table.rows)]


def split_blocks(items: list[Item]) -> list[Block]:
    blocks = [Block()]
    start = 0
    for at, table in enumerate(items):
        if isinstance(table, PastedTable) and table.kind == "model":
            title_at = _title_above(items, at, table)
            if title_at is None:
                title_at = _title_far_above(items, start, at, table)
            title_at = at if title_at is None else title_at
            _add_lines(blocks, items[start:title_at])
            _add_table(blocks, table, items[title_at:at])
            start = at + 1
    _add_lines(blocks, items[start:])
    return blocks


def _add_table(blocks: list[Block], table: PastedTable, above: list[Item]) -> None:
    """`above` runs from the table's title, if it has one."""
    current, first = blocks[-1], table.rows[0]
    heading = above.pop(0) if above else None
    if isinstance(heading, Text) and _is_its_leaders_row(current, heading, table):
        first.name, heading = heading.text, None
    if not isinstance(heading, Text):
        heading, between = None, list(filter(says_something, current.below))
        if current.heading and current.tables and not between:
            current.tables.append(table)
            return
        if all(isinstance(each, Text) and is_among(each.text, "captions") for each in between):
            # On a summary page, `Vehicles` heads the table below, and is no type of the one above.
            current.below = [each.plainly("") for each in between if isinstance(each, Text)]
    key, _, value = split_key(heading.text if heading else "")
    title = read_title(value if key is Key.UNIT else heading.text if heading else "")
    nearer = [each for each in above if isinstance(each, Text) and _is_title(each)]
    if not first.name and nearer and not nearer[-1].italic:
        first.name = read_title(nearer[-1].text).name
        table.numbers |= nearer[-1].numbers
        above.remove(nearer[-1])
    block = Block(heading, title, [table], above, role=_take_role(current) or current.role)
    block.may_be_a_model = heading is None or not (first.name or _ranks_with(heading, current))
    if heading is None and len(blocks) == 1:  # These are the first unit's lines.
        block.above, current.below = current.below, []
    blocks.append(block)


def _is_its_leaders_row(block: Block, name: Text, table: PastedTable) -> bool:
    """Tell `Sergeant WS4 BS4 ...` straight below such a line of his troops."""
    is_next = bool(block.heading and block.tables) and not block.below
    is_bare = name.line is table.start.line and read_title(name.text).name == name.text
    return is_next and is_bare and table.is_labelled and names_a_sergeant(name.text)


def _ranks_with(text: Text, block: Block) -> bool:
    """Tell whether the line is a heading at least as high as the block's title."""
    return block.heading is not None and 0 < text.heading <= block.heading.heading


def _take_role(block: Block) -> str | None:
    """Take off the block's last line, if that is a role for the units below it."""
    said = [at for at, each in enumerate(block.below) if says_something(each)]
    last = block.below[said[-1]] if said else None
    if not isinstance(last, Text) or last.bullet or (block.tables and is_unit_type(last.text)):
        return None
    role = role_in(last.text) if len(last.text) < 30 else None
    if role is None or (block.tables and len(said) == 1):
        return None
    block.below[said[-1]] = last.plainly("")
    return role


_OF_ONE_UNIT = LISTS | {Key.TYPE, Key.TRANSPORT}
_LINES_AHEAD = 12


@dataclass(slots=True)
class _KeysSoFar:
    """These are the keys that a block has had, which tell whether a name starts another unit."""

    marks: set[str] = field(default_factory=set)
    last: Key | None = None
    is_listing: bool = False
    """The lines below the last key are still its own."""
    listed: int = 0

    def add(self, text: Text) -> None:
        self.listed += 1
        if mark := _mark_of(text):
            self.last, self.listed = mark[0], 0
            self.is_listing = bool(opened_key(text) or (mark[1] and not split_key(text.text)[2]))
            self.marks.add(mark[1])

    def has(self, text: Text, keys: Collection[Key]) -> bool:
        """Tell whether the line has one of these keys for the second time."""
        mark = _mark_of(text)
        return bool(mark and mark[1] and mark[1] in self.marks and mark[0] in keys)


def _add_lines(blocks: list[Block], items: list[Item]) -> None:
    """Add the lines below a table to its block, as far as a higher heading or another title."""
    keys = _KeysSoFar()
    for at, text in enumerate(items):
        block = blocks[-1]
        if not isinstance(text, Text) or not text.text:
            block.below.append(text)
            keys.is_listing &= not keys.listed
            continue
        follows_gap = at > 0 and not says_something(items[at - 1])
        later = items[at + 1 : at + _LINES_AHEAD]
        if _could_head_a_unit(text, block) and _heads_a_unit(text, block, later, keys, follows_gap):
            blocks.append(Block(text, read_title(text.text), role=_take_role(block) or block.role))
            blocks[-1].may_be_a_model = not _ranks_with(text, block)
            keys = _KeysSoFar()
            continue
        # After a break, a second `Wargear:` is another unit's, whose title was not understood.
        is_apart = follows_gap or (keys.listed and not keys.is_listing)
        if _ends(block, text) or (is_apart and keys.has(text, (Key.COMPOSITION, Key.WARGEAR))):
            blocks.append(Block(role=block.role))
            keys.marks = set()
        blocks[-1].below.append(text)
        keys.add(text)


@lru_cache(maxsize=64)
def _mark_of(text: Text) -> tuple[Key, str] | None:
    """Give the key that a line has or stands for, with a mark by which to know it again."""
    key, head, _ = split_key(text.text)
    if key is None and not (key := opened_key(text)):
        said = read_statement(text.place) if len(text.text) < 600 else None
        keys = {Verb.CONSISTS: Key.COMPOSITION, Verb.ARMED: Key.WARGEAR}
        key, head = keys.get(said.verb) if said else None, ""
    return (key, key if key is Key.COMPOSITION and head else name_key(head)) if key else None


def _could_head_a_unit(text: Text, block: Block) -> bool:
    """A size, a list of weapons, a motto or the unit's own name again is no other unit's title."""
    if text.bullet or text.italic or not _is_title(text) or opened_key(text):
        return False
    title = read_title(text.text)
    words = title.name.split()
    is_a_motto = len(words) > 3 and sum(each.islower() for each in words) * 2 > len(words)
    is_a_size = (title.size or numbers(title.name)) and share_a_word(title.name, block.names)
    return not (
        is_a_motto
        or is_a_size
        or name_key(title.name) == name_key(block.title.name)
        or any(map(standard_armoury().find, split_phrases(title.name)))
    )


def _heads_a_unit(
    text: Text, block: Block, later: list[Item], so_far: _KeysSoFar, follows_gap: bool
) -> bool:
    """Tell whether a name with no stat table below it is a unit's title all the same."""
    said = takewhile(lambda e: isinstance(e, Text) and not e.heading, filter(says_something, later))
    lines = [each for each in said if isinstance(each, Text)]
    keys = [mark[0] for mark in map(_mark_of, lines) if mark and mark[0] in _OF_ONE_UNIT]
    repeats = [so_far.has(each, _OF_ONE_UNIT) for each in lines]
    is_priced, is_apart = read_title(text.text).is_priced, text.heading or text.bold or follows_gap
    if not block.heading and not block.tables:
        return bool(keys) and (is_priced or Key.COMPOSITION in keys)
    if (so_far.is_listing and not text.heading) or (so_far.last is Key.OPTIONS and not is_apart):
        return any(repeats[:1]) or (is_priced and so_far.last in (Key.SPECIAL_RULES, Key.TYPE))
    is_described = so_far.last is Key.SPECIAL_RULES and not any(map(_mark_of, lines[:1]))
    is_a_part = block.heading is not None and 0 < block.heading.heading < text.heading
    is_a_row = name_key(text.text) in map(name_key, block.names)
    has_keys = keys and is_apart and not is_described and (is_a_row or not is_a_part)
    return is_priced or any(repeats) or bool(has_keys)


def _ends(block: Block, text: Text) -> bool:
    if not (block.tables or block.heading):
        return False
    key = split_key(text.text)[0]
    if key in (Key.CODEX, Key.ARMY, Key.COMPANY, Key.PLATOON) and ":" in text.text:
        return True
    is_a_part = key or is_among(text.text, "captions") or is_a_heading_of_prose(text.text)
    is_higher = block.heading is not None and 0 < text.heading < block.heading.heading
    return is_higher or (_ranks_with(text, block) and not is_a_part)
