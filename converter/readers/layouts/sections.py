"""Sorting the lines of a unit's entry under the keys of a datasheet, and setting prose aside."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from converter.common.names import name_key
from converter.readers.layouts.entries import Entry
from converter.readers.layouts.kinds_of_line import (
    COUNT,
    SORTED,
    arms_someone,
    is_a_bearers_line,
    is_known_gear,
    is_setting,
)
from converter.readers.layouts.options import is_an_offer
from converter.readers.layouts.page import Table, Text
from converter.readers.layouts.sentences import split_key
from converter.readers.layouts.statements import (
    Statement,
    opened_key,
    size_statement,
    split_sentences,
    stated_keys,
)
from converter.readers.layouts.titles import read_title
from converter.readers.layouts.tokens import looks_like_values
from converter.readers.layouts.words import is_among, is_name, is_unit_type
from converter.syntax.keys import LISTS, Key
from converter.syntax.vocabulary import role_in


@dataclass(slots=True)
class Sections:
    under: defaultdict[Key, list[Text]] = field(default_factory=lambda: defaultdict(list))
    verbatim: list[Text] = field(default_factory=list)
    """Lines that are in the datasheet language already."""
    weapons: list[Table] = field(default_factory=list)
    prose: list[Text] = field(default_factory=list)


def sort_sections(entry: Entry) -> Sections:
    sorter = _Sorter(entry)
    for item in entry.body:
        if isinstance(item, Table):
            sorter.add_weapons(item)
        else:
            sorter.add(item)
    return sorter.sections


class _Sorter:
    def __init__(self, entry: Entry) -> None:
        self.entry, self.sections = entry, Sections()
        self.open: Key | None = None
        self.listing = False
        """Whether the open key had nothing after it, so that the lines below are its own."""
        self.items = 0
        self.level = 0
        """The open key's level, if it was a heading."""
        self.gap = False
        self.last: Text | None = None

    def add_weapons(self, table: Table) -> None:
        self.sections.weapons.append(table)
        listed = self.listing and not (self.gap and self.items)
        if table.labelled and self.open is Key.WARGEAR and listed:
            name = Text(table.rows[0].name, table.line)
            self._keep(Key.WARGEAR, name)
        elif self.open is not Key.WARGEAR or not self.items:
            self.open = None

    def add(self, text: Text) -> None:
        if text.divider and self.items:
            self.open = None
        if text.text:
            self._sort(text)
        self.gap = not text.text

    def _sort(self, text: Text) -> None:
        key, head, value = split_key(text.text)
        if text.heading and self.open is Key.UNUSED:
            self.open = None
        if is_among(text.text, "captions") and not (key or is_unit_type(text.text)):
            self.open = None if self.items else self.open
        elif is_among(head, "passed_over") and not role_in(text.text):
            self._open(Key.UNUSED, text.plainly(""))
            self.sections.prose.append(text)
        elif is_a_bearers_line(text, self.entry.names, self.open):
            self._keep(Key.WARGEAR, text)
        elif is_setting(text):
            self.sections.verbatim.append(text)
            self.open = None
        elif key in SORTED and not (text.bullet and self.open in LISTS and not value):
            self._open(key, text.plainly(value))
            self.level = text.heading
        elif key is Key.UNUSED:
            self._open(Key.UNUSED, text.plainly(""))
        elif value and is_among(head, "rule_groups"):
            self._keep(Key.SPECIAL_RULES, text.plainly(value))
        elif not value and (opened := opened_key(text.text)):
            self._open(opened, text.plainly(""))
        elif self.open is Key.OPTIONS and self._carries_on(text):
            self._keep(Key.OPTIONS, text)
        elif not self._take_sentences(text):
            self._sort_unkeyed(text)

    def _sort_unkeyed(self, text: Text) -> None:
        title = read_title(text.text)
        if self.open not in (None, Key.UNUSED) and self._carries_on(text):
            self._keep(self.open, text)
        elif not title.name and title.points:
            self._keep(Key.POINTS, text)
        elif self.open is Key.UNUSED:
            self.sections.prose.append(text)
        elif size := size_statement(text.text, [self.entry.title.name, *self.entry.names]):
            self._take_size(text, size)
        elif arms_someone(text.text, self.entry.names):
            self._keep(Key.WARGEAR, text)
        elif is_known_gear(text.text.partition(":")[2]):
            self.sections.verbatim.append(text)  # for the datasheet reader to query its label
        elif is_unit_type(text.text) and not text.heading:
            self._keep(Key.TYPE, text)
        elif role_in(text.text) and len(text.text) < 60:
            self._keep(Key.ROLE, text)
        elif is_known_gear(text.text) and not self._is_caption(text):
            self._keep(Key.WARGEAR, text)
        else:
            self.sections.prose.append(text)
            if text.heading or self.open is not Key.SPECIAL_RULES:
                self.open = None

    def _take_size(self, text: Text, size: Statement) -> None:
        if self.sections.under.get(Key.COMPOSITION):
            self.sections.prose.append(text)
            return
        self._keep(Key.COMPOSITION, text.plainly(size.who))
        if size.what:
            self._keep(Key.WARGEAR, text.plainly(size.what))

    def _open(self, key: Key, value: Text) -> None:
        self.open, self.listing, self.items = key, not value.text, 0
        if value.text:
            self._keep(key, value)

    def _keep(self, key: Key, text: Text) -> None:
        self.sections.under[key].append(text)
        if key is self.open:
            self.items, self.last = self.items + 1, text

    def _take_sentences(self, text: Text) -> bool:
        """Keep the sentences that say what the unit is or has. Whether there were any."""
        names = [self.entry.title.name, *self.entry.names]
        taken = False
        for sentence in split_sentences(text.text):
            for key in stated_keys(sentence, names):
                told = key is Key.COMPOSITION and self.sections.under.get(key)
                if not told and (self.open is not Key.UNUSED or key is Key.WARGEAR):
                    self._keep(key, text.plainly(sentence))
                    taken = True
        if taken and self.open not in (Key.COMPOSITION, Key.WARGEAR):
            self.open = None
        return taken

    def _carries_on(self, text: Text) -> bool:
        """Whether the line is one more item of the open list."""
        if text.heading:
            return self.open is Key.SPECIAL_RULES and 0 < self.level < text.heading
        if looks_like_values(text.text):
            return False
        if self.open is Key.TYPE and self.listing and (text.bullet or ":" in text.text):
            return is_name(text.text)
        if self.open is Key.COMPOSITION:
            return bool(COUNT.match(text.text)) or name_key(text.text) in map(
                name_key, self.entry.names
            )
        if self.open is Key.OPTIONS:
            short = is_name(read_title(text.text).name) and not self.gap and not text.bold
            offered = is_an_offer(text.text[:100]) and not (text.bold and self.gap)
            return bool(text.bullet or short or offered)
        if self.open not in LISTS:
            return self.listing and not self.items
        return self._is_an_item(text)

    def _is_an_item(self, text: Text) -> bool:
        head = re.split(r":| [-–—] |,|;|\. ", text.text)[0]
        captions = text.text == f"{head}:" and (self.open is Key.WARGEAR or self.gap)
        if not is_name(head) or "|" in head or (captions and not text.bullet):
            return False
        if text.bullet or not self.items or (self.listing and not self.gap):
            return True
        if self.open is Key.WARGEAR:
            return is_known_gear(text.text)
        described = ":" in text.text[: len(head) + 1] and len(text.text) > len(head) + 30
        alike = self.listing and self.last is not None and text.bold and self.last.bold
        return described or alike

    def _is_caption(self, text: Text) -> bool:
        """A weapon's name over its table or its description does not give it to the unit."""
        marked = text.heading or text.text.endswith(":")
        return bool(marked) or self.open is Key.SPECIAL_RULES
