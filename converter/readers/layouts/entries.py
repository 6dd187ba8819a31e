"""Dividing a page into the entries of its units."""

import re
from dataclasses import dataclass, field

from converter.common.names import name_key
from converter.readers.layouts.page import Item, Table, Text
from converter.readers.layouts.sentences import split_key
from converter.readers.layouts.titles import Title, is_title, read_title, title_above
from converter.readers.layouts.weapon_rows import name_modes
from converter.readers.layouts.words import is_among, is_unit_type, share_a_word, unshouted
from converter.syntax.keys import Key
from converter.syntax.vocabulary import names_a_sergeant, role_in

_OUTSIDE_UNITS = (Key.CODEX, Key.ARMY)


@dataclass(slots=True)
class Entry:
    """One unit's part of the page. With no tables, it is text between units."""

    heading: Text | None = None
    title: Title = field(default_factory=lambda: Title(""))
    tables: list[Table] = field(default_factory=list)
    body: list[Item] = field(default_factory=list)
    part: str | None = None
    """The role that heads this part of the page."""

    @property
    def names(self) -> list[str]:
        return [row.name for table in self.tables for row in table.rows if row.name]


def split_entries(items: list[Item]) -> list[Entry]:
    entries = [Entry()]
    start = 0
    for at, item in enumerate(items):
        if not isinstance(item, Table):
            continue
        if item.kind == "weapon":
            name_modes(item, _caption(items, at))
            continue
        title_at = title_above(items, at)
        if title_at is None:
            title_at = _title_far_above(items, start, at, is_first=not entries[-1].tables)
        _add(entries, items[start : at if title_at is None else title_at])
        _add_table(entries, item, items[at if title_at is None else title_at : at])
        start = at + 1
    _add(entries, items[start:])
    return entries


def _add_table(entries: list[Entry], table: Table, above: list[Item]) -> None:
    """`above` runs from the table's title, if it has one."""
    current = entries[-1]
    heading = above[0] if above and isinstance(above[0], Text) else None
    key, _, value = split_key(heading.text if heading else "")
    title = read_title(value if key is Key.UNIT else heading.text if heading else "")
    for row in table.rows:
        row.name = unshouted(row.name)
    first = table.rows[0]
    nearer = [each for each in above[1:] if isinstance(each, Text) and is_title(each)]
    if not first.name and nearer and not nearer[-1].italic:
        first.name = read_title(nearer[-1].text).name
        above = [each for each in above if each is not nearer[-1]]
    if current.tables and _belongs_to(current, table, title, heading):
        first.name = first.name or title.name
        current.tables.append(table)
        current.body += above[1:]
        return
    entry = Entry(heading, title, [table], above[1:])
    earlier = next((each for each in reversed(entries) if each.tables), None)
    entry.part = _role_heading(current) or (earlier.part if earlier else None)
    if heading is None and len(entries) == 1:  # the first unit's lines, and no title
        entry.body, current.body = current.body + entry.body, []
    entries.append(entry)


def _role_heading(entry: Entry) -> str | None:
    """Takes off the entry's last line, if that is a role, for the units below it."""
    said = [at for at, each in enumerate(entry.body) if _says_something(each)]
    last = entry.body[said[-1]] if said else None
    if not isinstance(last, Text) or last.bullet or (entry.tables and is_unit_type(last.text)):
        return None
    role = role_in(last.text) if len(last.text) < 30 else None
    if role and (not entry.tables or len(said) > 1):
        del entry.body[said[-1]]
        return role
    return None


def _belongs_to(entry: Entry, table: Table, title: Title, heading: Text | None) -> bool:
    """Whether a second stat table is more of the same unit."""
    between = [each for each in entry.body if _says_something(each)]
    if heading is None:
        name = table.rows[0].name
        return (not between and entry.heading is not None) or (
            bool(name) and _is_member(entry, name, between)
        )
    if title.points and not title.each and not names_a_sergeant(title.name):
        return False
    if table.rows[0].name or (
        heading.heading and entry.heading and heading.heading <= entry.heading.heading
    ):
        return False
    named_rows = entry.tables[-1].rows[0].name
    if not between and named_rows and entry.heading and not (heading.bold and entry.heading.bold):
        return True
    return _is_member(entry, title.name, between)


def _is_member(entry: Entry, name: str, between: list[Item]) -> bool:
    counted = re.compile(rf"\b(?:\d+|an?|one) {re.escape(name)}", re.IGNORECASE)
    mentioned = any(isinstance(each, Text) and counted.search(each.text) for each in between)
    kin = any(share_a_word(name, each) for each in [entry.title.name, *entry.names])
    return (names_a_sergeant(name) and (kin or not between or len(name.split()) == 1)) or (
        mentioned and not any(isinstance(each, Table) for each in between) and len(between) < 3
    )


def _add(entries: list[Entry], items: list[Item]) -> None:
    for item in items:
        if isinstance(item, Text) and _ends(entries[-1], item):
            entries.append(Entry())
        entries[-1].body.append(item)


def _ends(entry: Entry, text: Text) -> bool:
    if not entry.tables:
        return False
    key = split_key(text.text)[0]
    if key in _OUTSIDE_UNITS and ":" in text.text:
        return True
    level = entry.heading.heading if entry.heading else 0
    if not (text.heading and level):
        return False
    is_part = key or is_among(text.text, "captions") or is_among(text.text, "passed_over")
    return text.heading < level or (text.heading == level and not is_part)


def _title_far_above(items: list[Item], start: int, at: int, is_first: bool) -> int | None:
    """The weapons or the keys may come between the name and the stat line."""
    below = {name_key(each.text) for each in items[at + 1 : at + 6] if isinstance(each, Text)}
    for place in range(start, at):
        text = items[place]
        if not isinstance(text, Text) or text.bullet or not is_title(text):
            continue
        table, starts_a_part = items[at], not _says_something(items[place - 1])
        rows = table.rows if isinstance(table, Table) and starts_a_part else []
        if any(share_a_word(text.text, row.name) for row in rows) and not text.text[0].isdigit():
            return place
        if is_first or (text.text.isupper() and name_key(text.text) in below):
            return place
    return None


def _caption(items: list[Item], at: int) -> str:
    above = [each for each in items[max(at - 3, 0) : at] if _says_something(each)]
    return above[-1].text.strip(": ") if above and isinstance(above[-1], Text) else ""


def _says_something(item: Item) -> bool:
    return isinstance(item, Table) or bool(item.text)
