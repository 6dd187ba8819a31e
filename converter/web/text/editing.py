"""Changes to a list's text. Each touches only the lines that it must."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from converter.syntax.fields import Field
from converter.syntax.keys import Key
from converter.syntax.text import comment_start, indent_of, quote_text
from converter.web.text.outline import Outline, Section, UnitEntry
from converter.writers.unit_lines import UnitLine, print_unit_line


class Edit(NamedTuple):
    text: str
    line: int = 0
    """Where the line that it concerns now stands."""


def splice(outline: Outline, after: int, removed: int, added: Sequence[str]) -> Edit:
    """Below line `after`, take out so many lines and put others in."""
    lines = [*outline.lines[:after], *added, *outline.lines[after + removed :]]
    return Edit("\n".join(lines) + "\n", after + len(added))


def rewrite(outline: Outline, number: int, code: str) -> Edit:
    """New words for a line, which keeps its indent and its comment. No words take it out."""
    old = outline.lines[number - 1]
    comment = old[len(old[: comment_start(old)].rstrip()) :].rstrip()
    new = indent_of(old) + (code + comment if code else comment.lstrip())
    return splice(outline, number - 1, 1, [new] if new.strip() else [])


def rewrite_unit(outline: Outline, entry: UnitEntry, record: UnitLine) -> Edit:
    return rewrite(outline, entry.number, print_unit_line(replace(record, indent="", comment="")))


def rewrite_field(outline: Outline, line: Field, value: str) -> Edit:
    return rewrite(outline, line.head.line.number, f"{line.head.text}: {value}" if value else "")


def add_setting(outline: Outline, line: str) -> Edit:
    return splice(outline, outline.end_of_settings(), 0, [line])


def set_setting(outline: Outline, key: Key, value: str) -> Edit:
    """An empty value takes the setting out."""
    if lines := [*outline.fields(key)]:
        # Of several, the first name counts, and the last of anything else.
        return rewrite_field(outline, lines[0 if key is Key.ARMY else -1], value)
    if not value:
        return splice(outline, 0, 0, [])
    return add_setting(outline, f"{key}: {value}")


def add_unit(outline: Outline, section: Section, record: UnitLine) -> Edit:
    after = outline.end_of(section)
    line = print_unit_line(replace(record, indent=_indent_in(section)))
    is_first = after and not section.units and not section.heading
    return splice(outline, after, 0, ["", line] if is_first else [line])


def add_section(outline: Outline, key: Key) -> Edit:
    """Units that are in no formation yet go into the first."""
    names = {each.name for each in outline.sections}
    name = next(f"{key} {n}" for n in range(1, len(names) + 2) if f"{key} {n}" not in names)
    heading = f"{key}: {quote_text(name)}"
    if len(outline.sections) == 1 and outline.units:
        return splice(outline, outline.start_of(outline.units[0]) - 1, 0, [heading])
    return splice(outline, outline.end_of(outline.sections[-1]), 0, ["", heading])


def move_to(outline: Outline, entry: UnitEntry, section: Section, after: int) -> Edit:
    """The unit, with the comments above it, goes below line `after`."""
    start, end = outline.start_of(entry) - 1, entry.number
    block = outline.lines[start:end]
    if section is not outline.section_of(entry):
        block = [_indent_in(section) + line.lstrip() for line in block]
    lines = [*outline.lines[:start], *outline.lines[end:]]
    after = after - len(block) if after >= end else min(after, start)
    lines[after:after] = block
    return Edit("\n".join(lines) + "\n", after + len(block))


def step(outline: Outline, entry: UnitEntry, *, up: bool) -> tuple[Section, int] | None:
    """Where a unit goes when it moves one place, which may be into the next platoon."""
    section = outline.section_of(entry)
    place = section.units.index(entry)
    if up and place:
        return section, outline.start_of(section.units[place - 1]) - 1
    if not up and place + 1 < len(section.units):
        return section, section.units[place + 1].number
    shown = shown_sections(outline)
    index = shown.index(section) + (-1 if up else 1)
    if not 0 <= index < len(shown):
        return None
    return shown[index], outline.end_of(shown[index]) if up else shown[index].number


def shown_sections(outline: Outline) -> list[Section]:
    first, *others = outline.sections
    return outline.sections if first.units or not others else others


def _indent_in(section: Section) -> str:
    if section.units:
        return indent_of(section.units[-1].text)
    return indent_of(section.heading.head.line.text) + "  " if section.heading else ""
