"""A field is a key and its value, such as `Wargear: boltgun`, in a datasheet, a paste or a cell.

Every reader hands its fields to `describe_unit` and `describe_force`, which parse them into
the tree.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from converter.common.diagnostics import (
    Diagnostic,
    InputError,
    Skipped,
    error,
    reporting,
    warning,
)
from converter.common.limits import ENTRY_LINES
from converter.common.names import did_you_mean, fold
from converter.syntax.keys import LISTS, Key, exact_key, key_of, targeted_key
from converter.syntax.parser import branches, landmarks, parse, stretch, token, tokens
from converter.syntax.phrases import (
    counting_in,
    option_sentences,
    price,
    read_clauses,
    read_composition,
    read_grant,
    read_models,
    read_name,
    read_names,
    read_offer,
    read_size_limits,
    read_wargear,
    split_remark,
    without_full_stop,
)
from converter.syntax.rows import Header, KeyedCells
from converter.syntax.text import Fragment, is_nothing, is_quoted, unquote
from converter.syntax.tree import (
    Change,
    Counting,
    Entry,
    LabelledLine,
    Member,
    Phrase,
    Powers,
    Section,
    Setting,
    StatLine,
    Unread,
)
from converter.syntax.vocabulary import is_among, numbers, usual_role
from converter.syntax.weapon_types import split_unit_types
from converter.wh40k import Override, Posting
from converter.wh40k.editions import edition_named


@dataclass(slots=True)
class Field:
    """A field holds its line and those that carry it on. `Sergeant: power fist` has no key."""

    key: Key | None
    head: Fragment
    values: list[Fragment]
    target: Fragment | None = None
    under: Key | None = None
    """This is the key of the list that a field with no key stands in."""

    @property
    def numbers(self) -> set[int]:
        """These are the numbers of its lines."""
        return {each.line.number for each in (self.head, *self.values)}


@dataclass(frozen=True, slots=True)
class Split:
    """A split is one line, cut at its colon if it has one."""

    whole: Fragment
    body: Fragment
    """This is the line without its bullet."""
    head: Fragment
    value: Fragment | None

    @property
    def values(self) -> list[Fragment]:
        return [self.value] if self.value and self.value.text else []


def split(line: Fragment) -> Split:
    if line.text.lstrip("-*•●▪·➤>– \t")[:1] in ("", ":"):
        return Split(line, line, line, None)
    tree = parse("page", "line", line)
    label, colon = token(tree, "LABEL"), token(tree, "COLON")
    assert label is not None
    value = line.part(colon.end_pos or 0) if colon else None
    return Split(line, line.part(label.start_pos or 0), stretch(line, label), value)


def read_field(line: Split) -> Field | None:
    """Read the line as a field, if it starts with a key."""
    if line.value is None:
        key = exact_key(line.head.text) if line.head.text[-1].isalpha() else None
        is_heading = key in LISTS and len(line.head.text) > 6 and line.body == line.whole
        return Field(key, line.head, []) if is_heading else None
    if targeted := targeted_key(line.head.text):
        return Field(targeted[0], line.head, line.values, line.head.part(targeted[1]))
    key = key_of(line.head.text)
    return Field(key, line.head, line.values) if key else None


OVERRIDING = (Key.OVERRIDE, Key.QUALITY, Key.MOTIVATION, Key.FATIGUE, Key.LEADERS)
SETTINGS = (*OVERRIDING, Key.EDITION, Key.GAME, Key.VARY, Key.ACCENT)
OF_THE_FORCE = (Key.GAME, Key.VARY, Key.ACCENT, Key.SKIPPED, Key.ALIAS, Key.NOT_WEAPONS)

_LISTS_OF_A_UNIT = (*LISTS, Key.SIZE_LIMITS, Key.ALSO_CALLED, Key.NOTE, Key.TYPE)
_KEY_FOR_IT = "if it belongs on the card, put a key before it, such as Wargear: or Composition:"

_HEX = re.compile(r"#?([0-9a-f]{6}|[0-9a-f]{3})")
_COLOURS = {
    "red": "#b01e1e", "orange": "#c85a10", "yellow": "#b08a00", "green": "#2c6e2f",
    "teal": "#14706e", "blue": "#1f4e9c", "purple": "#63308f", "pink": "#b83a7a",
    "brown": "#6e4523", "grey": "#555555", "gray": "#555555", "black": "#000000",
}  # fmt: skip
_SWITCHES = ("close only",)


def value_of(line: Field) -> Fragment:
    """Give the one value of a field."""
    if not line.values:
        message = f"there is nothing after '{line.head.text}:'"
        raise InputError(error("syntax", message, line.head.span, "give a value, or take it out"))
    return line.values[0]


def text_of(line: Field) -> str:
    value_of(line)
    return " ".join(unquote(each.text) for each in line.values)


def bad_value(value: Fragment, what: str, hint: str) -> InputError:
    return InputError(error("bad-value", f"'{value.text[:40]}' is not {what}", value.span, hint))


def read_setting(line: Field) -> Setting:
    """Read a line whose key is among `SETTINGS`, but not among `OVERRIDING`."""
    match line.key:
        case Key.EDITION:
            return Setting("edition", read_edition(value_of(line)))
        case Key.VARY:
            return Setting("vary_seed", _read_seed(value_of(line)))
        case Key.ACCENT:
            return Setting("accent", _read_colour(value_of(line)))
    return Setting("game_system", text_of(line))


def read_edition(value: Fragment) -> str:
    try:
        return edition_named(value.text)
    except InputError as fault:
        raise InputError(fault.diagnostic.but(span=value.span)) from None


def read_overrides(line: Field) -> list[Override]:
    """Read the overrides of a line whose key is one of `OVERRIDING`."""
    first = value_of(line)
    if line.key and line.key is not Key.OVERRIDE:
        value = unquote(without_full_stop(first).text)
        return [Override(key=line.key.value.lower(), value=value, span=first.span)]
    target, values = unquote(line.target.text) if line.target else None, line.values
    if target is None and (named := re.match(r'([^:=,"]++):(?=[^:=,]++=)', first.text)):
        target, values = named[1].strip(), [first.part(named.end()), *values[1:]]
    return [each for value in values for each in read_settings(value, target)]


def read_settings(text: Fragment, target: str | None) -> list[Override]:
    """Read a list such as `quality = veteran, armour d8`."""
    text = without_full_stop(text)
    overrides = []
    for setting in branches(parse("datasheet", "overrides", text), "setting"):
        key, *given = (read_name(each, text) for each in branches(setting, "name"))
        place = key.place.through(given[0].place) if given else key.place
        if given:
            name, value = key.name, given[0].name
        elif fold(key.name) in _SWITCHES:
            name, value = key.name, "yes"
        else:
            name, _, value = key.name.rpartition(" ")
        if not name:
            message = f"'{value[:40]}' needs both a key and a value"
            raise InputError(error("syntax", message, place.span, "write it like: quality = elite"))
        overrides.append(Override(key=name, value=value, target=target, span=place.span))
    return overrides


def start_force(sections: list[Section], line: Field) -> None:
    """Name the force below a `Codex:` or `Army:` line. One of each together are one army."""
    section, is_an_army = sections[-1], line.key is Key.ARMY
    is_named = section.span.line is not None
    is_empty = not (section.entries or section.weapons or section.skipped)
    is_paired = is_named and is_empty and (section.kind == "army") != is_an_army
    if section.entries or (is_named and not is_paired):
        sections.append(section := Section.called_after(line.head.file))
    if is_an_army or not is_paired:
        section.name = unquote(line.values[0].text) if line.values else section.name
        section.kind, section.span = "army" if is_an_army else "codex", line.head.span


def enter_formation(formation: tuple[Posting, ...], line: Field) -> tuple[Posting, ...]:
    """Give the formation in which the units below a `Company:` or `Platoon:` line stand."""
    level: Literal["company", "platoon"] = "company" if line.key is Key.COMPANY else "platoon"
    outer = tuple(each for each in formation if each.level == "company" != level)
    if line.values and is_nothing(line.values[0].text):
        return outer
    name = unquote(line.values[0].text) if line.values else level.capitalize()
    return (*outer, Posting(level=level, name=name))


def _read_seed(value: Fragment) -> int | None:
    if fold(value.text) in ("no", "none", "off"):
        return None
    match = re.fullmatch(r"(?:seed\s+)?(-?[0-9]{1,30})", value.text, re.IGNORECASE)
    if not match:
        hint = "write any whole number: the same one gives the same troops"
        raise bad_value(value, "a seed", hint)
    return int(match[1])


def _read_colour(value: Fragment) -> str:
    text = unquote(value.text).lower()
    if text in _COLOURS:
        return _COLOURS[text]
    match = _HEX.fullmatch(text)
    if not match:
        hint = did_you_mean(text, _COLOURS) or "write it like #aa2222, or red"
        raise bad_value(value, "a colour", hint)
    return "#" + (match[1] if len(match[1]) == 6 else "".join(2 * each for each in match[1]))


_LED_NUMBER = re.compile(r"(?:\.\s?\.|…)\s?([0-9]{1,9})$")
_NUMBER = re.compile(r"-?[0-9]{1,9}(?:,[0-9]{3})?(?![0-9])")


def read_title(title: Fragment) -> tuple[str, int | None]:
    """Read a title as a name and its points."""
    tree = parse("datasheet", "title", title)
    words, points = tokens(tree, "TITLE_WORD", "QUOTED"), price(token(tree, "COST"))
    if len(words) > 1 and points is None and (led := _LED_NUMBER.search(title.text)):
        words, points = words[:-1], int(led[1])
    text = stretch(title, words[0], words[-1]).text
    if is_quoted(text):
        return unquote(text), points
    return " ".join(text.split()).rstrip(" -–—:,") or text, points


def split_size(title: str) -> tuple[str, str]:
    """Divide `10x Wardens` or `Wardens (5-10 models)` into the name and the size, if it has one."""
    size = next(landmarks(title, "TITLE_SIZE"), None) or re.search(r"\d+ models", title)
    if size is None:
        return title, ""
    name = " ".join(f"{title[: size.start()]} {title[size.end() :]}".split())
    words = re.sub(r" (?:per|in a) \w+", "", size[0])
    return name, words.strip("xX, " if words.endswith(")") else "xX,( ")


def read_size(size: Fragment) -> list[Member]:
    """Read a size that `split_size` gave. Its place keeps the brackets, which may hold a price."""
    members = read_composition(size.reworded(size.text.strip("()"))) if size.text else []
    return [replace(each, models=replace(each.models, place=size)) for each in members]


def read_types(text: Fragment) -> tuple[str, ...]:
    return tuple(
        name
        for each in read_names(text)
        for name in ((each.name,) if each.quoted else split_unit_types(each.name))
    )


def names_a_faction(key: str) -> bool:
    """A faction's keywords say nothing of a model's type: Grey Knights are no walkers."""
    return key.lower().startswith("faction")


def fields_in_cells(
    entry: Entry, header: Header, row: StatLine, cells: KeyedCells, is_counted: bool
) -> list[Field]:
    """Give what the cells beside a stat line say. `is_counted` means that a composition follows."""
    is_for_the_unit = any(
        each.key is Key.POINTS and fold(each.heading.text).endswith(("squad", "unit"))
        for each in header.columns
    )
    # With a composition or other rows, a Points cell is for one model of many.
    is_priced = entry.points is not None or len(entry.stat_lines) > 1
    is_priced |= is_counted and not is_for_the_unit
    fields = []
    for key, cell in (each for each in cells if each[1].text.strip("-–— ")):
        if key is Key.WARGEAR:
            fields.append(Field(None, row.place, [cell]))
        elif key is Key.COMPOSITION:
            fields += [] if is_counted else [Field(key, row.place, [cell], target=row.place)]
        elif key is not Key.POINTS or not is_priced:
            fields.append(Field(key, row.place, [cell]))
    return fields


def describe_unit(entry: Entry, line: Field) -> None:
    """Add what one field says to a unit's entry. A fault in it becomes the entry's diagnostic."""
    entry.used |= line.numbers
    ENTRY_LINES.check(max(len(entry.used), len(line.values)), entry.place.span)
    if line.key is None:
        entry.labelled_lines.append(_labelled_line(line))
    elif line.key is Key.OPTIONS:
        _add_offers(entry, line.values)
    elif line.key is Key.UNUSED:
        entry.unread += [beside_the_point(line.head.text, each) for each in line.values]
    elif line.key in _LISTS_OF_A_UNIT:
        for text in line.values:
            try:
                _add_list(entry, line, text)
            except InputError as fault:
                entry.diagnostics.append(fault.diagnostic)
                entry.is_spoilt |= line.key is Key.COMPOSITION
    else:
        with reporting(entry.diagnostics):
            _add_fact(entry, line)


def _add_list(entry: Entry, line: Field, text: Fragment) -> None:
    match line.key:
        case Key.COMPOSITION:
            text, remark = split_remark(text)
            row = unquote(line.target.text) if line.target else None
            entry.members += read_composition(text, row)
            entry.grants += [read_grant(remark)] if remark else []
        case Key.SIZE_LIMITS:
            entry.size_limits += read_size_limits(text)
        case Key.WARGEAR:
            for clause in read_clauses(text):
                if clause.text.lower().startswith(("may ", "can ")):
                    _add_offers(entry, [clause])
                else:
                    entry.grants.append(read_grant(clause))
        case Key.SPECIAL_RULES:
            entry.special_rules += read_names(text)
        case Key.POWERS:
            entry.powers.append(Powers(tuple(read_names(text)), _target_of(line)))
        case Key.ALSO_CALLED:
            entry.aliases += [each.name for each in read_names(text)]
        case Key.NOTE:
            entry.notes.append(unquote(text.text))
        case Key.TYPE if who := _target_of(line):
            entry.model_types.append((who, read_types(text)))
        case Key.TYPE if not names_a_faction(line.head.text):
            entry.types += read_types(text)


def _add_fact(entry: Entry, line: Field) -> None:
    match line.key:
        case Key.ROLE:
            role = text_of(line)
            entry.role = role if is_quoted(line.values[0].text) else usual_role(role) or role
        case Key.POINTS:
            entry.points = _number(value_of(line), "a number of points")
        case Key.TRANSPORT:
            entry.capacity = _capacity(value_of(line))
        case Key.EDITION:
            entry.edition = read_edition(value_of(line))
        case Key.COMMANDER:
            entry.commands = _yes(value_of(line))
        case Key.CALLSIGN:
            entry.callsign = text_of(line)
        case Key.KEY:
            entry.key = text_of(line)
        case Key.ATTACHED_TO:
            entry.attached_to = text_of(line)
        case Key.RIDES_IN:
            entry.rides_in = text_of(line)
        case key if key in OVERRIDING:
            entry.overrides += read_overrides(line)
            if line.target and is_quoted(line.target.text):
                entry.quoted_targets.add(unquote(line.target.text))
        case _:
            entry.unread.append(Unread(line.head, hint="put it above the first unit"))


def _target_of(line: Field) -> Phrase | None:
    return next(iter(read_names(line.target)), None) if line.target else None


def _labelled_line(line: Field) -> LabelledLine:
    who, faults, changes = None, list[Diagnostic](), list[Change]()
    with suppress(InputError):
        who = read_models(line.head) if line.head.text[0] == '"' or fold(line.head.text) else None
    with reporting(faults):
        changes = [each for text in line.values for each in read_wargear(text)]
    fault = next(iter(faults), None)
    counting = Counting.UNSTATED
    if line.head.text.lower().startswith(("the ", "each ", "every ")):
        counting = counting_in(line.head.text, line.head.text, changes)
    return LabelledLine(line.head, who, tuple(changes), fault, line.under, counting)


def _add_offers(entry: Entry, lines: list[Fragment]) -> None:
    for sentence in option_sentences(lines):
        try:
            entry.offers.append(read_offer(sentence))
        except InputError as fault:
            # The card shows the unit without its options, so it is right all the same.
            problem = fault.diagnostic
            message = f"this option was not used: {problem.message}"
            entry.diagnostics.append(warning("bad-option", message, problem.span, problem.hint))


def beside_the_point(key: str, text: Fragment) -> Unread:
    """Set aside what stands under a key that no card has, such as `Crew` or `Stratagems`."""
    is_aside = is_among(key, "never_on_a_card")
    return Unread(
        text, message="this text was not used", hint=_KEY_FOR_IT, is_prose=True, is_aside=is_aside
    )


def describe_force(section: Section, line: Field) -> None:
    """Add what one field says to a force. A fault in it becomes the section's diagnostic."""
    section.used |= line.numbers
    with reporting(section.diagnostics):
        if line.key in OVERRIDING:
            section.overrides += read_overrides(line)
        elif line.key in SETTINGS:
            section.settings.append(read_setting(line))
        elif line.key is Key.ALIAS:
            for text in line.values:
                section.aliases |= _read_aliases(text)
        elif line.key is Key.NOT_WEAPONS:
            section.equipment += [each.name for text in line.values for each in read_names(text)]
        elif line.key is Key.SKIPPED:
            section.skipped.append(read_skipped(line))
        elif line.key is Key.UNUSED:
            section.unread += [beside_the_point(line.head.text, each) for each in line.values]
        elif line.key is None:
            head = line.head.text[:40]
            message = f"'{head}' is not a key that can stand here, so the line was not used"
            hint = did_you_mean(line.head.text, Key) or "start a comment with #"
            section.unread.append(Unread(line.head, "unknown-key", message, hint))
        elif line.key is not Key.DATASHEETS:
            message = f"'{line.head.text[:40]}' belongs to a unit, so the line was not used"
            hint = "put it below the unit's stat table"
            section.unread.append(Unread(line.head, message=message, hint=hint))


def _read_aliases(text: Fragment) -> dict[str, str]:
    name, equals, _ = text.text.partition("=")
    if not equals or not name.strip():
        hint = "write it like: Alias: Boltgun = bolter, bolt gun"
        raise InputError(error("syntax", "an alias needs a name and an =", text.span, hint))
    return {each.name: unquote(name.strip()) for each in read_names(text.part(len(name) + 1))}


def _number(value: Fragment, what: str) -> int | None:
    if match := _NUMBER.search(value.text):
        return int(match[0].replace(",", ""))
    if is_nothing(value.text) or fold(value.text) in ("x", "x pts", "x points"):
        return None
    if fold(value.text) == "free":
        return 0
    raise bad_value(value, what, "write it in figures")


def _capacity(value: Fragment) -> int | None:
    """Read `10`, `ten models` or `The Rhino can carry 10 models`."""
    spelt = [each for each in numbers(value.text[:200]) if each > 1]
    if spelt and not _NUMBER.search(value.text):
        return spelt[0]
    return _number(value, "a number of passengers")


def _yes(value: Fragment) -> bool:
    answer = fold(value.text)
    if answer not in ("yes", "true", "no", "false"):
        raise bad_value(value, "yes or no", "write 'Commander: yes'")
    return answer in ("yes", "true")


def read_skipped(line: Field) -> Skipped:
    parts = split(value_of(line))
    reason = unquote(parts.value.text) if parts.value else "no reason is given"
    return Skipped(name=unquote(parts.head.text), reason=reason, span=parts.head.span)
