"""What the datasheets of the 8th edition on leave out of their stat lines."""

import re
from dataclasses import replace

from converter.common.names import name_key, stems
from converter.readers.layouts.entries import Entry
from converter.readers.layouts.page import Row, Table, Text
from converter.readers.layouts.statements import is_everyone, split_sentences
from converter.readers.layouts.tokens import is_value, split_tokens
from converter.readers.layouts.words import share_a_word, unshouted
from converter.syntax.cells import CellError, parse_cell
from converter.syntax.headings import read_columns
from converter.syntax.vocabulary import names_a_sergeant

_SAVE = r"inv(?:ul(?:n(?:erable)?)?)?\.? save"
_LABELLED_SAVE = re.compile(
    rf"^(?:{_SAVE}[*:\s]*+([2-6])\+|([2-6])\+[*\s]*+{_SAVE})[*.]*+$", re.IGNORECASE | re.MULTILINE
)
_STATED_SAVE = re.compile(
    rf"(?:[^:]{{1,40}}: )?([^:,]{{1,50}}?) (?:has|have) an? ([2-6])\+ {_SAVE}\.?", re.IGNORECASE
)
_DAMAGED = re.compile(
    r" ?[(\[](?:\d+\] ?\()?[\d\s+–-]+ wounds? (?:remaining|left)\)", re.IGNORECASE
)
_TRACK = re.compile(r"(?:remaining w(?:ounds)?|wounds remaining)\b(.*)", re.IGNORECASE)
_MEMBER = re.compile(r"\d+(?: ?[-–] ?\d+)?x? (?!to |or )(\D.*)")


def add_invulnerable_saves(entry: Entry) -> None:
    """`Invulnerable save 4+`, or a sentence that says so and sets no condition."""
    lines = [each.text for each in entry.body if isinstance(each, Text) and each.text]
    saves = [("", match[1] or match[2]) for match in _LABELLED_SAVE.finditer("\n".join(lines))]
    for line in lines:
        for sentence in split_sentences(line) if "nvul" in line else []:
            if match := _STATED_SAVE.fullmatch(sentence):
                saves.append(("" if is_everyone(match[1]) else match[1], match[2]))
    for table in entry.tables:
        whole = all(len(row.cells) == len(table.headings) for row in table.rows)
        for row in table.rows if whole and "save" in table.meanings else []:
            rolls = [roll for who, roll in saves if not who or _is_called(row, who, entry)]
            if rolls and not table.cell(row, "invulnerable")[:1].isdigit():
                column = table.column("invulnerable", "Inv")
                row.cells[column] = f"{min(rolls)}+"


def _is_called(row: Row, who: str, entry: Entry) -> bool:
    words = set(stems(who)) - {"the", "a", "an", "each", "every"}
    return words <= set(stems(row.name or entry.title.name))


def keep_undamaged_rows(entry: Entry) -> None:
    """The top row of a damage track stands for the model, and fills the cells marked `*`."""
    for table in entry.tables:
        kept: dict[str, Row] = {}
        for place, row in enumerate(table.rows):
            name, marks = _DAMAGED.subn("", row.name)
            kept.setdefault(name if marks else str(place), replace(row, name=name))
        table.rows = list(kept.values())
        top = _top_of_track([each.text for each in entry.body if isinstance(each, Text)])
        for row in table.rows:
            pairs = zip(table.meanings, row.cells, strict=False)
            row.cells[: len(table.headings)] = [
                top.get(meaning, cell) if cell == "*" else cell for meaning, cell in pairs
            ]


def is_in_damage_track(text: Text) -> bool:
    tokens = split_tokens(text.text)
    return len(tokens) < 7 and bool(re.match(r"\d+[-–+]", tokens[0] if tokens else ""))


def _top_of_track(lines: list[str]) -> dict[str | None, str]:
    for at, line in enumerate(lines):
        if track := _TRACK.match(line):
            tokens = split_tokens(" ".join([track[1], *lines[at + 1 : at + 12]]))
            first = next((place for place, each in enumerate(tokens) if is_value(each)), 0)
            meanings = read_columns(tuple(tokens[:first])).meanings
            return dict(zip(meanings, tokens[first + 1 :], strict=False))
    return {}


def name_rows_after_members(entry: Entry, members: list[str]) -> None:
    """One stat line serves the sergeant and his squad, so each gets a row of it."""
    table = entry.tables[0]
    if not table.is_later_edition and table.rows[0].name:
        return
    wanted = [unshouted(match[1]) for each in members if (match := _MEMBER.fullmatch(each))]
    wanted = [re.sub(r" ?\(.*| with .*", "", each) for each in wanted if not is_everyone(each)]
    rows = [row for each in entry.tables for row in each.rows]
    missing = [name for name in wanted if not any(_is_row_of(row, name) for row in rows)]
    spare = [row for row in rows if not any(_is_row_of(row, name) for name in wanted)]
    for name in missing:
        kin = [
            row for row in rows if share_a_word(row.name, name) and not names_a_sergeant(row.name)
        ]
        table.rows.append(replace(row := (spare or kin or rows)[0], name=name, cells=[*row.cells]))
    if missing and spare:
        for each in entry.tables:
            each.rows = [row for row in each.rows if row is not spare[0]]
        entry.tables = [each for each in entry.tables if each.rows]


def _is_row_of(row: Row, member: str) -> bool:
    same = name_key(row.name) == name_key(member)
    return same or (set(stems(member)) < set(stems(row.name)) and names_a_sergeant(member))


def plainest_weapons(tables: list[Table]) -> tuple[list[str], bool]:
    """The weakest gun and blade in a unit's own tables, and whether there were others."""
    ranks: dict[str, dict[str, tuple[int, int]]] = {"gun": {}, "pistol": {}, "melee": {}}
    for table in tables:
        for row in table.rows:
            words = " ".join(row.cells).lower()
            sort = "melee" if "melee" in words else "pistol" if "pistol" in words else "gun"
            if "grenade" not in words and not row.name.lower().endswith("grenades"):
                rank = (_amount(table.cell(row, "damage")), _amount(table.cell(row, "strength")))
                ranks[sort].setdefault(row.name.partition(" (")[0], rank)
    chosen = [min(each, key=each.__getitem__) for each in ranks.values() if each]
    return list(dict.fromkeys(chosen)), any(len(each) > 1 for each in ranks.values())


def _amount(cell: str) -> int:
    try:
        return parse_cell(cell).value
    except CellError:
        return 0
