"""Writes an override into the list, on the unit's line or for the whole army, or takes one out."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from converter import InputError, stargrunt
from converter.common.names import name_key
from converter.mapping.overrides import key_of, spoken
from converter.syntax.fields import read_overrides
from converter.syntax.keys import Key
from converter.syntax.text import indent_of, quote, quoted
from converter.web.armies import Army, line_of
from converter.web.text import editing
from converter.web.text.choices import meaning
from converter.web.text.editing import Edit
from converter.web.text.outline import Outline
from converter.wh40k import Override
from converter.writers.unit_lines import UnitLine, print_unit_line


class Subject(NamedTuple):
    """A value of the unit's or, with a `target`, of one of its weapons or figures."""

    key: str
    target: str = ""

    def is_set_by(self, override: Override) -> bool:
        # A weapon's name alone stands for each of its modes.
        names = (self.target, self.target.rpartition(" (")[0] or self.target)
        target = name_key(override.target or "")
        return key_of(override.key) == self.key and target in map(name_key, names)

    def as_choice(self, value: str) -> str:
        return f"{quote(self.target)}: " * bool(self.target) + _setting(spoken(self.key), value)


def set_on_line(outline: Outline, number: int, subject: Subject, value: str) -> Edit:
    """An empty value takes the override out."""
    entry = outline.unit_at(number)
    if not entry or not entry.placed:
        return editing.splice(outline, number, 0, [])
    record = entry.placed.record
    kept = [
        c
        for c in record.choices
        if not (isinstance(o := meaning(c).says, Override) and subject.is_set_by(o))
    ]
    choices = (*kept, subject.as_choice(value)) if value else tuple(kept)
    if choices == record.choices:
        return editing.splice(outline, number, 0, [])
    return editing.rewrite_unit(outline, entry, replace(record, choices=choices))


def set_for_army(outline: Outline, subject: Subject, value: str) -> Edit:
    edit = editing.splice(outline, 0, 0, [])
    for line in reversed([*outline.fields(Key.OVERRIDE)]):
        with suppress(InputError):
            overrides = read_overrides(line)
            kept = [_setting(o.key, o.value) for o in overrides if not subject.is_set_by(o)]
            if len(kept) < len(overrides):
                edit = editing.rewrite_field(Outline(edit.text), line, ", ".join(kept))
    if not value:
        return edit
    head = f"{Key.OVERRIDE} {quote(subject.target)}" if subject.target else Key.OVERRIDE
    return editing.add_setting(
        Outline(edit.text), f"{head}: {_setting(spoken(subject.key), value)}"
    )


def is_implied(army: Army, card: stargrunt.Unit) -> bool:
    """Whether it is a transport that has no line but its passengers' `in Rhino`."""
    entry = army.outline.unit_at(line_of(card))
    return bool(entry and entry.placed and card.span != entry.placed.name.place.span)


def with_own_line(army: Army, card: stargrunt.Unit) -> Edit:
    """The list, with a line for the card.

    Every implied transport of that name gets one, or all the passengers would crowd into the one.
    """
    edit = editing.splice(army.outline, line_of(card), 0, [])
    if not is_implied(army, card):
        return edit
    name = army.source_of(card).name
    alike = {
        each.source: line_of(each)
        for each in army.force.units
        if army.source_of(each).name == name and is_implied(army, each)
    }
    own = 0
    for added, (source, number) in enumerate(sorted(alike.items(), key=lambda pair: pair[1])):
        above = army.outline.lines[number - 1]
        line = print_unit_line(UnitLine(name, indent=indent_of(above)))
        edit = editing.splice(Outline(edit.text), number + added, 0, [line])
        own = edit.line if source == card.source else own
    return Edit(edit.text, own)


def _setting(key: str, value: str) -> str:
    is_plain = all(each.isalnum() or each in "./+-" for each in value)
    return f"{key} = {value if is_plain else quoted(value)}"
