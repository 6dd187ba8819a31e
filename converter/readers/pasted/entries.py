"""A block's tables and lines are read into the tree, and its prose is set aside as unread."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from converter.common.diagnostics import Diagnostic, InputError, reporting
from converter.common.limits import ENTRY_LINES, FIGURES
from converter.common.names import distinct, name_key
from converter.readers.pasted.grids import is_figure, looks_like_values, split_tokens
from converter.readers.pasted.outline import (
    WORDED,
    Block,
    is_a_heading_of_prose,
    opened_key,
    read_title,
)
from converter.readers.pasted.page import (
    PastedRow,
    PastedTable,
    Text,
    is_name,
    is_unit_type,
    says_something,
    split_key,
    unshouted,
)
from converter.syntax.cells import is_blank
from converter.syntax.fields import (
    OF_THE_FORCE,
    Field,
    beside_the_point,
    describe_force,
    describe_unit,
    fields_in_cells,
    names_a_faction,
    read_field,
    read_size,
    split,
)
from converter.syntax.headings import read_columns
from converter.syntax.keys import LISTS, Key, exact_key, targeted_key
from converter.syntax.parser import pattern
from converter.syntax.phrases import (
    Statement,
    Verb,
    as_changes,
    invulnerable_save,
    is_offer,
    is_option,
    price,
    read_clauses,
    read_composition,
    read_models,
    read_names,
    read_offer,
    read_statement,
    read_wargear,
)
from converter.syntax.rows import Header, header_of, model_row, unknown_columns, weapon_row
from converter.syntax.text import Fragment, comment_start
from converter.syntax.tree import (
    Change,
    Entry,
    Grant,
    Passage,
    Phrase,
    Powers,
    Section,
    Unread,
    WeaponTable,
)
from converter.syntax.vocabulary import (
    capacity_in,
    is_a_mount,
    is_among,
    is_everyone,
    is_plural,
    is_the_rest,
    names_a_sergeant,
    numbers,
    role_in,
    share_a_word,
)
from converter.syntax.weapon_types import split_unit_types

HEADINGS_HINT = "put its headings on the line above it, such as WS BS S T W I A Ld Sv"
_LIST_HINT = "write it as a list, such as Wargear: boltgun, frag grenades"
_LONGEST_SETTING, _LONGEST_SENTENCE = 80, 600


def unread(text: Text, part: str = "") -> Unread:
    """Set aside a line of the part so headed. It is prose unless it has a stat line's values."""
    if looks_like_values(text.text):
        message = "this looks like a stat line, but it was not used"
        return Unread(text.place, "unused-stat-line", message, HEADINGS_HINT)
    return beside_the_point(part, text.place)


def setting_in(text: Text) -> Field | None:
    """Read a line that only the datasheet language has, such as an override."""
    head, colon, value = (each.strip() for each in text.text.partition(":"))
    key = exact_key(head[:40]) if colon else None
    if key is Key.COMMANDER:
        fits = value.lower() in ("yes", "no")
    elif (colon and targeted_key(head)) or key in (Key.OVERRIDE, Key.ALIAS, Key.NOT_WEAPONS):
        fits = bool(value)
    else:
        plain = key in (Key.NOTE, Key.SKIPPED) or is_name(value) or len(value.split()) == 1
        fits = key not in (None, Key.UNUSED, Key.UNIT, *WORDED) and plain
        fits &= len(value) < _LONGEST_SETTING or key is Key.SKIPPED
    return read_field(split(text.place.part(0, comment_start(text.text)))) if fits else None


# Tables

_DAMAGED = re.compile(r" ?[(\[](?:\d+\] ?\()?[\d\s+–-]+ wounds? (?:remaining|left)\)", re.I)
_TRACK = re.compile(r"(?:remaining w(?:ounds)?|wounds remaining)\b(.*)", re.IGNORECASE)


def weapon_table(table: PastedTable, section: Section) -> WeaponTable:
    """Read a table of weapons. Its faults are the force's, since any unit may use it."""
    header = _header(table, section)
    weapons = WeaponTable(is_own=header.is_own, of_powers=header.of_powers)
    for row in table.rows:
        line = row.start.place
        with reporting(section.diagnostics):
            cells = [line.reworded(each) for each in row.cells]
            weapons.rows.append(weapon_row(line, line.reworded(row.name), cells, header, row.mode))
    return weapons


def _header(table: PastedTable, part: Passage) -> Header:
    line = table.start.place
    header = header_of(table.kind, table.label, list(map(line.reworded, table.headings)), line)
    part.used |= table.numbers
    part.unread += [*unknown_columns(header), *map(unread, table.unread)]
    return header


def _undamaged(block: Block, entry: Entry) -> None:
    """The top row of a damage track stands for the model, and fills the cells marked `*`."""
    lines = [each for each in block.below if isinstance(each, Text)]
    at = next((at for at, each in enumerate(lines) if _TRACK.match(each.text)), len(lines))
    track = list(takewhile(lambda each: len(each.text.split()) < 7, lines[at + 1 : at + 40]))
    track = lines[at : at + 1] + list(takewhile(_is_in_a_track, track))
    tokens = split_tokens(_TRACK.sub(r"\1", " ".join(each.text for each in track)))
    first = next((place for place, each in enumerate(tokens) if is_figure(each)), 0)
    meanings = read_columns(tuple(tokens[:first])).meanings
    top = dict(zip(meanings, tokens[first + 1 :], strict=False))
    block.below = [each for each in block.below if each not in track]
    entry.used |= {each.line.number for each in track}
    for table in block.tables:
        kept: dict[str | int, PastedRow] = {}
        for place, row in enumerate(table.rows):
            row.name, marks = _DAMAGED.subn("", row.name)
            kept.setdefault(row.name if marks else place, row)
            for column, meaning in enumerate(table.meanings[: len(row.cells)]):
                if row.cells[column] == "*":
                    row.cells[column] = top.get(meaning, "*")
        table.rows = list(kept.values())


def _is_in_a_track(text: Text) -> bool:
    return all(is_figure(each) or len(each) < 3 for each in split_tokens(text.text))


# A unit's lines

_AFTER_MEMBERS = re.compile(r" [-–—] epic hero\.?$| ?\(unique\)|\*+", re.IGNORECASE)
_RUN_ON_MEMBER = re.compile(r"(?<=[a-z]s) (?=\d+ [A-Z])")
_FINITE = re.compile(r"\b(?:is|are|comes?|has|have|carry|carries|gets?|wields?|replaces?|swaps?)\b")
_LABEL_END = re.compile(r"(?::(?: |$)| [-–—] )(?![^()]*\))")
_FURTHER_LABEL = re.compile(r"[;,.] (?=[^,;:.()]{1,40}: [^:]*+(?::[^:]*+){0,9}$)")
_DESCRIPTION = re.compile(r":|\. | [-–—] ")
_LONG_ASIDE = re.compile(r" ?\((?:[^()\s]++ ){2}[^()]*+\)")


def read_entry(block: Block, section: Section, is_gear: Callable[[str], bool]) -> Entry:
    """Read a unit's block. `is_gear` knows the names of wargear, which tell a list from prose."""
    start = block.heading or block.tables[0].rows[0].start
    title = block.title
    entry = Entry(start.place, title.name, points=title.points, may_be_a_model=block.may_be_a_model)
    entry.used |= start.numbers
    ENTRY_LINES.check(sum(map(says_something, (*block.above, *block.below))), entry.place.span)
    _undamaged(block, entry)
    lines = _Lines(entry, section, block, is_gear)
    for item in (*block.above, *block.below):
        if isinstance(item, PastedTable):
            lines.add_weapons(item)
        else:
            lines.add(item)
    lines.finish()
    entry.role = title.role or entry.role or block.role
    entry.size_in_title = read_size(start.place.reworded(title.size)) or entry.size_in_title
    is_counted = bool(entry.members)
    for line in [each for table in block.tables for each in _stat_table(table, entry, is_counted)]:
        describe_unit(entry, line)
    if sum(not (each.included or each.may_be_wargear) for each in entry.members) > 1:
        entry.members = [replace(each, alone=False) for each in entry.members]
    return entry


def _stat_table(table: PastedTable, entry: Entry, is_counted: bool) -> list[Field]:
    """Add the table's rows to the entry, and give what their other cells say as fields."""
    header, fields, faults = _header(table, entry), [], len(entry.diagnostics)
    for row in table.rows:
        line, problems = row.start.place, list[Diagnostic]()
        with reporting(problems):
            FIGURES.check(len(entry.stat_lines), line.span)
            cells = [line.reworded(each) for each in row.cells]
            stat_line, keyed = model_row(line, line.reworded(row.name), cells, header, entry.name)
            entry.stat_lines.append(stat_line)
            keyed += [(Key.COMPOSITION, line.reworded(row.count))] * bool(row.count)
            fields += fields_in_cells(entry, header, stat_line, keyed, is_counted)
        entry.diagnostics += [each.but(unit=row.name or None) for each in problems]
    entry.is_spoilt |= len(entry.diagnostics) > faults
    return fields


def _names_in(change: Change) -> list[str]:
    return [each.name for each in change.phrases if each.name]


class _Lines:
    """This sorts each line of a unit under a key, by its own words and by the list that is open."""

    def __init__(
        self, entry: Entry, section: Section, block: Block, is_gear: Callable[[str], bool]
    ) -> None:
        self.entry, self.section, self.names, self.is_gear = entry, section, block.names, is_gear
        texts = (each.text for each in block.below if isinstance(each, Text))
        self.has_a_size = any(split_key(each)[0] is Key.COMPOSITION for each in texts)
        self.rows = [row for table in block.tables for row in table.rows]
        self.open: Key | None = None
        self.opener: Text | None = None
        self.is_listing = False
        """The open key had nothing after it, so that the lines below are its own."""
        self.last: Text | None = None
        """This is the last item of the open list."""
        self.bearer: Text | None = None
        """The open list of wargear is for the models that this names."""
        self.above: Text | PastedTable | None = None
        self.gap = False
        self.options: list[Fragment] = []

    def add_weapons(self, table: PastedTable) -> None:
        self.entry.weapons.append(weapons := weapon_table(table, self.section))
        self.section.weapons += [weapons] * (not weapons.is_own)
        listed = self.is_listing and not (self.gap and self.last)
        if table.is_labelled and self.open is Key.WARGEAR and listed:
            self._keep(Key.WARGEAR, table.start.plainly(table.rows[0].name))
        elif self.open is not Key.WARGEAR or not self.last:
            self.open = None
        self.above = table

    def add(self, text: Text) -> None:
        ends_prose = self.open is Key.UNUSED and (text.heading or (self.gap and self.last))
        if (text.divider and self.last) or (text.text and ends_prose):
            self.open = None
        self.entry.used |= text.numbers if text.line.text.strip() else set()
        if text.text and not self._take_save(text):
            self._sort(text)
        self.gap, self.above = not text.text, text if text.text else self.above

    def finish(self) -> None:
        describe_unit(self.entry, Field(Key.OPTIONS, self.entry.place, self.options))
        self.entry.special_rules = list(distinct(self.entry.special_rules, lambda each: each.name))

    def _sort(self, text: Text) -> None:
        key, head, value = split_key(text.text)
        is_a_type = (self.open is Key.TYPE or not is_plural(text.text)) and is_unit_type(text.text)
        if is_among(text.text, "captions") and not (key or is_a_type):
            self.open = None if self.last else self.open
        elif self._is_a_bearers_line(text):
            self._label(text.plainly(head), text.plainly(value))
        elif key is Key.UNUSED or (is_a_heading_of_prose(head) and not role_in(text.text)):
            self._open(Key.UNUSED, text, value)
        elif setting := setting_in(text):
            self._set(setting)
        elif key in WORDED and not (text.bullet and self.open in LISTS and not value):
            self._open(key, text, value[: comment_start(f"x {value}") - 2])
        elif value and is_among(head, "rule_groups"):
            self._rules(text.plainly(value))
        elif opened := opened_key(text):
            self._open(opened, text, "")
        elif self.open is Key.WARGEAR and text.text == f"{head}:" and self._names_models(head):
            self.bearer, self.last, self.is_listing = text.plainly(head), None, True
        elif self.open is Key.OPTIONS and self._carries_on(text):
            self._keep(Key.OPTIONS, text)
        elif not self._take_paragraph(text):
            self._sort_unkeyed(text)

    def _sort_unkeyed(self, text: Text) -> None:
        title, (head, value) = read_title(text.text), _label_and_rest(text)
        if self.open not in (None, Key.UNUSED) and self._carries_on(text):
            self._keep(self.open, text)
        elif title.is_priced and not title.name:
            self._points(text)
        elif row := self._row_beside(text):
            self._label(text.plainly(row), text)
        elif self.open is Key.UNUSED:
            self._keep(Key.UNUSED, text)
        elif self._lists_gear(value) and (":" in text.text or self._names_models(head.text)):
            self._label(head, value)
        elif is_unit_type(text.text) and not text.heading:
            self._types(text)
        elif role_in(text.text) and len(text.text) < 60:
            self._role(text)
        elif self._lists_gear(text) and not (text.heading or self._is_past_wargear()):
            self._wargear(text)
        elif not self._describes_a_rule(text):
            self.entry.unread.append(unread(text))
            if text.heading or self.open is not Key.SPECIAL_RULES:
                self.open = None

    def _set(self, setting: Field) -> None:
        after_weapons = isinstance(self.above, PastedTable) and setting.key is Key.OVERRIDE
        if setting.key in OF_THE_FORCE or after_weapons:
            describe_force(self.section, setting)
        else:
            describe_unit(self.entry, setting)
        self.open = None

    def _open(self, key: Key, line: Text, value: str) -> None:
        self.open, self.opener, self.is_listing = key, line, not value
        self.last = self.bearer = None
        if value:
            self._keep(key, line.plainly(value))

    def _keep(self, key: Key, text: Text) -> None:
        """Read a text as a value of the open key. Each reader sets aside what it cannot use."""
        self.last = text
        readers: dict[Key, Callable[[Text], None]] = {
            Key.COMPOSITION: self._composition,
            Key.WARGEAR: self._wargear,
            Key.OPTIONS: self._option,
            Key.SPECIAL_RULES: self._rules,
            Key.POWERS: self._rules,
            Key.TYPE: self._types,
            Key.TRANSPORT: self._transport,
            Key.POINTS: self._points,
            Key.ROLE: self._role,
            Key.UNUSED: lambda each: self._take_or_set_aside(each.sentences()),
        }
        readers[key](text)

    # What kind of line it is

    def _carries_on(self, text: Text) -> bool:
        """Tell whether the line is one more item of the open list."""
        if text.heading:
            level = self.opener.heading if self.opener else 0
            return self.open is Key.SPECIAL_RULES and 0 < level < text.heading
        if looks_like_values(text.text):
            return False
        if self.open is Key.TYPE and self.is_listing and (text.bullet or ":" in text.text):
            return is_name(text.text)
        if self.open is Key.COMPOSITION:
            is_a_row = name_key(text.text) in map(name_key, self.names)
            counted = self.is_listing and _is_counted(text.text) and not self._lists_gear(text)
            return is_a_row or counted
        if self.open is Key.OPTIONS:
            short = is_name(read_title(text.text).name) and not self.gap and not text.bold
            offered = is_option(text.place.part(0, 100)) and not (text.bold and self.gap)
            return text.bullet or short or offered
        return self._is_an_item(text) if self.open in LISTS else self.is_listing and not self.last

    def _is_an_item(self, text: Text) -> bool:
        head = re.split(r":| [-–—] |,|;|\. ", text.text)[0]
        captions = text.text == f"{head}:" and (self.open is Key.WARGEAR or self.gap)
        if self.open is Key.WARGEAR and text.bullet and is_offer(text.plainly(head).place):
            return True
        if not is_name(head) or "|" in head or (captions and not text.bullet):
            return False
        if text.bullet or not self.last or (self.is_listing and not self.gap):
            return True
        if self.open is Key.WARGEAR:
            return self._lists_gear(text) and (self.is_listing or not self.gap)
        described = ":" in text.text[: len(head) + 1] and len(text.text) > len(head) + 30
        return described or (self.is_listing and text.bold and self.last.bold)

    def _row_beside(self, text: Text) -> str:
        """Name the row on whose line the text stands, if it is wargear and there are other rows."""
        rows = [each.name for each in self.rows if each.start.line is text.line]
        return rows[0] if len(self.rows) > len(rows) == 1 and self._lists_gear(text) else ""

    def _is_past_wargear(self) -> bool:
        """A weapon's bare name arms no one among rules, after the wargear or below a stray name."""
        last = self.entry.unread[-1].place if self.entry.unread else None
        is_adrift = last and isinstance(self.above, Text) and last.text == self.above.text
        return bool(is_adrift or self.entry.grants) or self.open is Key.SPECIAL_RULES

    def _describes_a_rule(self, text: Text) -> bool:
        """A rule's description may stand below its name, or be wrapped at a capital."""
        last = self.last
        if self.open is not Key.SPECIAL_RULES or last is None or self.above is not last:
            return False
        is_cut = not self.gap and ":" in last.text and last.text[-1] not in ".!"
        is_described = self.is_listing and (is_cut or is_name(last.text))
        return is_described and not looks_like_values(text.text)

    def _is_a_bearers_line(self, text: Text) -> bool:
        """Tell `Sergeant: power fist` from a key, and from a rule and its description."""
        key, head, value = split_key(text.text)
        if not value or targeted_key(head) or key not in (None, Key.COMMANDER):
            return False
        if not self._names_models(head) or (self.open in (Key.OPTIONS, Key.TYPE) and text.bullet):
            return False
        first = text.plainly(re.split(r",| and | instead ", value)[0].strip(" ."))
        described = self.open in (Key.SPECIAL_RULES, Key.TYPE) or not is_name(first.text)
        said = read_statement(text.plainly(value).place)
        swaps = said is not None and said.verb is Verb.REPLACES and not said.who.name
        return self._lists_gear(first) or swaps or not (described or setting_in(text))

    def _names_models(self, words: str) -> bool:
        is_kin = _is_counted(words) and is_everyone(words.partition(" ")[2])
        is_kin |= share_a_word(words, self.names) or name_key(words) in ("other", "therest")
        return is_kin and is_name(words) and not read_statement(self.entry.place.reworded(words))

    def _is_about_it(self, who: str) -> bool:
        is_all = is_everyone(who) or is_the_rest(who) or is_a_mount(who)
        return names_a_sergeant(who) or is_all or share_a_word(who, self.names)

    def _is_a_size(self, text: Text, said: Statement | None) -> bool:
        """Tell whether a sentence with no key is a composition: `Five models with boltguns`."""
        is_more = self.open is Key.COMPOSITION and not self.gap
        is_counted = bool(self.entry.members) or self.has_a_size
        # `Two Wardens have flamers` is said of some of them, where `They come in tens` is not.
        is_told = said and said.verb is not Verb.LED_BY and _FINITE.search(said.opening)
        if (is_counted and (is_told or not is_more)) or (is_told and _is_counted(text.text)):
            return False
        with suppress(InputError):
            members = read_composition(text.place) if numbers(text.text[:60]) else []
            models = [each.models for each in members if not each.may_be_wargear]
            if text.text.isdigit() or not any(each.count for each in models):
                return False
            is_kin = all(is_name(e.name or "Model") and self._is_about_it(e.name) for e in models)
            is_many = any((each.count or 0) > 1 for each in models) or text.text[0].isdigit()
            is_again = said and self.has_a_size and self._is_counted_already(models[0].name)
            return is_kin and (is_many or is_more) and not is_again
        return False

    def _is_counted_already(self, name: str) -> bool:
        """Below `10 Wardens`, the line `2 with flamers` is of the same ten."""
        names = [each.models.name for each in self.entry.members if not self.is_listing]
        return any(not (name and each) or share_a_word(name, [each]) for each in names)

    def _lists_gear(self, text: Text) -> bool:
        if len(text.text) < _LONGEST_SENTENCE and len(text.sentences()) == 1:
            with suppress(InputError):
                phrases = [each for change in read_wargear(text.place) for each in change.phrases]
                return bool(phrases) and all(map(self._is_known, phrases))
        return False

    def _is_known(self, item: Phrase) -> bool:
        return not item.name or self.is_gear(item.name)

    # Sentences

    def _take_paragraph(self, text: Text) -> bool:
        """Read a paragraph that states something of the unit. Say whether it did."""
        if self.open is Key.COMPOSITION and self.is_listing and not read_statement(text.place):
            return False
        sentences = text.sentences()
        said = self._after_bare_wargear(sentences)
        left = [each for sentence in said for each in self._left_of(sentence)]
        if left == sentences:
            return False
        self.open = self.open if self.open in (Key.COMPOSITION, Key.WARGEAR) else None
        self.entry.unread += map(unread, left)
        return True

    def _after_bare_wargear(self, sentences: list[Text]) -> list[Text]:
        """Read the opening of `Lasguns. Two may take flamers.`, and give what follows it."""
        is_late = self.open not in (None, Key.COMPOSITION) or self._is_past_wargear()
        if is_late or len(sentences[0].text) > _LONGEST_SENTENCE:
            return sentences
        clauses = [sentences[0].plainly(each.text) for each in read_clauses(sentences[0].place)]
        rest = clauses[1:] + sentences[1:]
        if not (clauses and rest and self._lists_gear(clauses[0])):
            return sentences
        self._wargear(clauses[0])
        return rest

    def _take_or_set_aside(self, sentences: list[Text]) -> None:
        part = split_key(self.opener.text)[1] if self.opener and self.open is Key.UNUSED else ""
        for sentence in sentences:
            self.entry.unread += [unread(each, part) for each in self._left_of(sentence)]

    def _left_of(self, sentence: Text) -> list[Text]:
        """Read what a sentence says of the unit, and give the parts of it that say nothing."""
        if len(sentence.text) > _LONGEST_SENTENCE:
            return [sentence]
        said, opening = read_statement(sentence.place), " ".join(sentence.text.split()[:2])
        seats = capacity_in(sentence.text, is_prose=True) if "models" in sentence.text else None
        if seats is not None and self._is_about_it(opening):
            self._transport(sentence)
        elif self.open is not Key.UNUSED and self._is_an_option(sentence):
            self.options.append(sentence.place)
        elif said and said.verb is Verb.CONSISTS and self._take_members(sentence, said):
            return []
        elif self._is_a_size(sentence, said):
            if self.open is not Key.COMPOSITION:
                self._open(Key.COMPOSITION, sentence, "")
                self.is_listing = False
            self._members(sentence)
        else:
            clauses = [sentence.plainly(each.text) for each in read_clauses(sentence.place)]
            left = [each for each in clauses if not self._take_clause(each)]
            return [sentence] if left == clauses else left
        return []

    def _is_an_option(self, sentence: Text) -> bool:
        """With no key, an offer must be of more models, of known wargear or at a price."""
        with suppress(InputError):
            if is_offer(sentence.place) and (offer := read_offer([sentence.place])):
                names = [name for each in offer.alternatives for name in _names_in(each.change)]
                is_sure = read_title(sentence.text).is_priced or all(map(self.is_gear, names))
                is_its = offer.who is not None and self._is_about_it(offer.who.name)
                return offer.extra or (is_sure and is_its)
        return False

    def _is_its(self, said: Statement) -> bool:
        """Every word of the subject must be of this unit, unless it is plainly a model's name."""
        is_named = (
            re.match(r"(?:the|every|each|\d+) ", said.opening) and said.who.name[:1].isupper()
        )
        words = (each for each in said.who.name.split() if each != "and")
        return bool(said.rest.text and (is_named or all(map(self._is_about_it, words))))

    def _take_clause(self, clause: Text) -> bool:
        said = read_statement(clause.place)
        if said is None or not self._is_its(said):
            return False
        # What a model has `instead` is wargear, even if its name is not known.
        rest = clause.plainly(said.rest.text.rstrip("."))
        is_a_swap = rest.text.endswith(" instead") and is_name(rest.text)
        is_armed = said.verb is Verb.ARMED and _FINITE.search(said.opening)
        if is_armed or is_a_swap or self._lists_gear(rest):
            self.entry.grants.append(said.grant(self._changes(clause.plainly(said.rest.text))))
            return True
        return said.verb is Verb.LED_BY and self._take_members(clause, said)

    def _take_members(self, text: Text, said: Statement) -> bool:
        """Read `The squad consists of ...`, and say whether it counts models of this unit."""
        models = text.plainly(said.rest.text)
        if not (self._is_its(said) and _is_counted(models.text)) or self._lists_gear(models):
            return False
        if self.entry.members or said.verb is Verb.LED_BY:
            hint = "name every model in one composition, as in '9 Wardens, 1 Sergeant'"
            self.entry.unread.append(Unread(text.place, message="this was not used", hint=hint))
        else:
            self._members(models)
        return True

    def _take_save(self, text: Text) -> bool:
        """Note an invulnerable save that has no condition. Say whether the line is nothing else."""
        above = self.above.text if isinstance(self.above, Text) else ""
        if "inv" not in f"{above}{text.text}".lower() or len(text.text) > _LONGEST_SENTENCE:
            return False
        if roll := invulnerable_save(text.text) or invulnerable_save(f"{above} {text.text}"):
            self.entry.invulnerable_saves.append((None, roll))
            return True
        name, _, description = text.text.rpartition(": ")
        sentences, saves = text.plainly(description).sentences(), []
        for said in filter(None, (read_statement(each.place) for each in sentences)):
            if said.verb is Verb.HAS and (roll := invulnerable_save(said.rest.text)):
                saves.append((None if is_everyone(said.who.name) else said.who, roll))
        self.entry.invulnerable_saves += saves
        return not name and len(saves) == len(sentences)

    # The values of each key

    def _composition(self, text: Text) -> None:
        if pattern("PRICED_SIZE").fullmatch(text.text):
            self._points(text)
            text = text.plainly("" if self.entry.members else text.text.split()[0])
        for first in text.sentences()[:1]:
            said = read_statement(first.place)
            listed = said.rest.text if said and said.verb is Verb.CONSISTS else first.text
            if numbers(listed) or share_a_word(listed, self.names):
                self._members(first.plainly(listed))
            else:
                self.entry.unread.append(unread(first))
        self._take_or_set_aside(text.sentences()[1:])

    def _members(self, text: Text) -> None:
        listed = _AFTER_MEMBERS.sub("", text.text)
        if total := pattern("TOTAL_PRICE").search(listed):
            listed = listed[: total.start()]
            self.entry.points = self.entry.points or price(total[0])
        parts = _RUN_ON_MEMBER.split(listed)
        values = [text.plainly(each).place for each in parts]
        describe_unit(self.entry, Field(Key.COMPOSITION, text.place, values))

    def _wargear(self, text: Text) -> None:
        head, rest = _label_and_rest(text)
        listed, _, last = head.text.rpartition(", ")
        if rest.text and listed and self._is_about_it(last) and not self._is_about_it(listed):
            self._wargear(text.plainly(listed))  # boltguns, Sergeant: plasma pistol
            self._label(text.plainly(last), rest)
            return
        if rest.text and is_name(head.text) and not read_statement(head.place):
            if self._is_about_it(head.text) and not self.is_gear(head.text):
                self._label(head, rest)
                return
            if self.open is None and not read_title(rest.text).name:
                self._points(rest)
            else:
                self.entry.unread.append(unread(rest))  # It describes the item.
            text = head
        if self.bearer and self.open is Key.WARGEAR:
            self._label(self.bearer, text)
            return
        sentences = text.sentences()
        for clause in (each for sentence in sentences for each in read_clauses(sentence.place)):
            said = read_statement(clause)
            if is_offer(clause):
                self.options.append(clause)
            elif said and said.rest.text and said.is_of_wargear:
                self.entry.grants.append(said.grant(self._changes(text.plainly(said.rest.text))))
            elif changes := self._changes(text.plainly(clause.text)):
                grant = self._bracketed(changes) if sentences[1:] else None
                self.entry.grants.append(grant or Grant(changes))

    def _bracketed(self, changes: tuple[Change, ...]) -> Grant | None:
        """In `Pistol, sword (Sergeant). Rifle (Wardens).` each bracket is for its whole list."""
        *others, last = [each for change in changes for each in change.phrases]
        aside = last.aside
        if not (aside and aside.who and self._names_models(aside.who.name)) or aside.instead:
            return None
        bare = last if aside.who.count else replace(last, name=aside.item, aside=None)
        return Grant(as_changes([*others, bare]), replace(aside.who, count=None))

    def _label(self, head: Text, value: Text) -> None:
        if further := _FURTHER_LABEL.search(value.text):
            self._label(head, value.plainly(value.text[: further.start()]))
            self._wargear(value.plainly(value.text[further.end() :]))
            return
        first, *others = value.sentences() or [value]
        describe_unit(self.entry, Field(None, head.place, [first.place]))
        self._take_or_set_aside(others)

    def _changes(self, text: Text) -> tuple[Change, ...]:
        """Read a list of wargear as far as it goes before it runs on into a remark."""
        with suppress(InputError):
            changes = () if is_blank(text.text.rstrip(".")) else read_wargear(text.place)
            if all(is_name(each) for change in changes for each in _names_in(change)):
                return changes
        message = "not all of this could be read as wargear"
        self.entry.unread.append(Unread(text.place, "unread-wargear", message, _LIST_HINT))
        parts = takewhile(self._lists_gear, map(text.plainly, text.text.split(",")))
        return tuple(each for part in parts for each in read_wargear(part.place))

    def _option(self, text: Text) -> None:
        for each in text.sentences():
            leads_on = any(line.text.endswith(":") for line in self.options[-40:])
            is_listed = leads_on and (text.bullet or (is_name(each.text) and each.text[-1] != "."))
            is_priced = read_title(each.text).is_priced or pattern("PLUS").search(each.text)
            if is_option(each.place) or is_priced or is_listed:
                self.options.append(each.place)
            else:
                self._take_or_set_aside([each])

    def _rules(self, text: Text) -> None:
        """Keep the names in a list of rules or powers. What follows a name describes it."""
        first, *others = [text] if self.is_listing or ": " in text.text else text.sentences()
        head = _DESCRIPTION.split(_LONG_ASIDE.sub("", first.text))[0]
        listed: list[Phrase] = []
        with suppress(InputError):
            listed = read_names(text.plainly(head).place)
        kept = takewhile(lambda each: each.quoted or is_name(each.name), listed)
        names = [replace(each, name=unshouted(each.name.removeprefix("and "))) for each in kept]
        rolls = filter(None, (invulnerable_save(each.name) for each in names))
        self.entry.invulnerable_saves += [(None, each) for each in rolls]
        if self.open is Key.POWERS and text is self.last:
            self.entry.powers.append(Powers(tuple(names)))
        else:
            self.entry.special_rules += [e for e in names if not invulnerable_save(e.name)]
        is_whole = len(names) == len(listed) and (names or head.lower().startswith("none"))
        self._take_or_set_aside(others if is_whole else text.sentences())

    def _types(self, text: Text) -> None:
        """After a bar come the keywords of one kind of model."""
        if self.opener and self.open is Key.TYPE and names_a_faction(self.opener.text):
            return
        for part in text.text.split("|"):
            who, _, listed = part.rpartition(":")
            types = tuple(unshouted(each.strip("<> ")) for each in split_unit_types(listed))
            if not who.strip():
                self.entry.types += types
            elif share_a_word(who, self.names):
                with suppress(InputError):
                    self.entry.model_types.append((read_models(text.plainly(who).place), types))
            if not types or (who.strip() and not share_a_word(who, self.names)):
                self.entry.unread.append(unread(text.plainly(part)))

    def _transport(self, text: Text) -> None:
        """A squad's Transport line says what it may ride in, which is no capacity."""
        capacity = capacity_in(text.text)
        if capacity is None:
            self.entry.unread.append(unread(text))
        elif self.entry.capacity is None:
            self.entry.capacity = capacity

    def _points(self, text: Text) -> None:
        title = read_title(f"{text.text} points" if text.text.isdecimal() else text.text)
        if pattern("PRICED_SIZE").fullmatch(text.text):
            title = title._replace(points=numbers(text.text)[-1], is_priced=True)
        if not title.is_priced:
            self.entry.unread.append(unread(text))
        elif self.entry.points is None:
            self.entry.points = title.points
            self.entry.size_in_title = read_size(text.place.reworded(title.size))

    def _role(self, text: Text) -> None:
        self.entry.role = self.entry.role or role_in(text.text) or text.text


def _label_and_rest(text: Text) -> tuple[Text, Text]:
    head, *rest = _LABEL_END.split(text.text, maxsplit=1)
    return text.plainly(head), text.plainly("".join(rest))


def _is_counted(text: str) -> bool:
    first = text.partition(" ")[0]
    return first[:1].isdigit() or first.lower() == "between" or bool(numbers(first))
