"""A table of units that gives each one's weapon profile in the same row."""

from dataclasses import replace

from converter.common.names import name_key
from converter.readers.tables.sheet import Block, Heading, Record, read_headings

_READ_ELSEWHERE = "Weapon profile"


def with_weapons_apart(block: Block) -> list[Block]:
    """The units, then a weapon table for each run of columns such as `Weapon Range S AP Type`."""
    if block.kind != "model":
        return [block]
    headings, tables = list(block.headings), []
    for at, heading in enumerate(block.headings[:-1]):
        opens = heading.key == "Wargear" and name_key(block.headings[at + 1].text) == "range"
        if opens and (table := _weapon_table(block, at)):
            tables.append(table)
            for place in range(at + 1, at + len(table.headings)):
                headings[place] = Heading(headings[place].text, None, _READ_ELSEWHERE)
    return [replace(block, headings=headings), *tables]


def _weapon_table(block: Block, start: int) -> Block | None:
    texts = ["Weapon"]
    for heading in block.headings[start + 1 :]:
        if heading.key or heading.text in texts:
            break
        texts.append(heading.text)
    table = read_headings(Record(tuple(texts), block.line))
    if table is None or table.kind != "weapon":
        return None
    # Units that share a weapon repeat its row.
    rows = {each.cells[start : start + len(texts)]: each.line for each in reversed(block.records)}
    records = (Record(cells, line) for cells, line in reversed(rows.items()))
    table.records = [each for each in records if table.is_a_profile(each)]
    return table
