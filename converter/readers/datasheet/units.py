"""Reads one entry as a unit."""

import re

from converter.common.diagnostics import (
    Diagnostic,
    InputError,
    Skipped,
    error,
    errors_in,
    line_number,
    reporting,
    warning,
)
from converter.readers.datasheet.asides import Exceptions, without_asides
from converter.readers.datasheet.bearers import equip_bearer, equip_member, give_powers, read_bearer
from converter.readers.datasheet.composition import (
    Member,
    assume_members,
    read_members,
    read_size_limits,
)
from converter.readers.datasheet.draft import Draft
from converter.readers.datasheet.options import OptionReader, sentences
from converter.readers.datasheet.outline import Entry
from converter.readers.datasheet.stat_tables import read_rows, set_types
from converter.readers.datasheet.strays import as_note, unknown_key, unused_line
from converter.readers.datasheet.wargear import issue_to_all, read_changes, wargear_phrases
from converter.resolve.names import with_exact_target
from converter.syntax.armoury import Armoury
from converter.syntax.fields import Field, apply_detail, read_title
from converter.syntax.keys import Key
from converter.syntax.text import Fragment, is_quoted, unquote
from converter.wh40k import Override, Unit

_TITLE_SIZE = re.compile(r" \(([0-9]{1,3}(?:-[0-9]{1,3})?) (?:models|figures|men)\)", re.I)


class UnreadableUnit(Exception):
    """The entry gives no card."""

    def __init__(self, skipped: Skipped, diagnostics: list[Diagnostic]) -> None:
        super().__init__(skipped.reason)
        self.skipped = skipped
        self.diagnostics = [each.but(unit=skipped.name) for each in diagnostics]


def read_unit(entry: Entry, armoury: Armoury, lenient: bool) -> Unit:
    """Raises `UnreadableUnit` if its stat lines or its composition cannot be read."""
    place = entry.title or entry.models[0].header.place
    draft = Draft(entry.title.text if entry.title else "", place.span, armoury)
    points = None
    if entry.title:
        with reporting([]):  # a title that is not a name and a price is all name
            draft.name, points = read_title(entry.title)
    fields = read_rows(draft, entry) + entry.fields
    fields += _size_in_title(draft, entry.title, fields)
    draft.name = draft.name or next(iter(draft.rows), "Unnamed unit")
    fatal = bool(errors_in(draft.diagnostics))
    draft.diagnostics += [unused_line(each, lenient) for each in entry.strays]

    unit = Unit(
        name=draft.name, groups=(), points=points, role=entry.role, formation=entry.formation
    )
    fields = [_adopted(draft, each) for each in fields]
    for line in fields:
        with reporting(draft.diagnostics):
            unit = apply_detail(unit, line)
            set_types(draft, line)
    if not fatal:
        members, fatal = _read_composition(draft, fields, (*unit.types, unit.role or ""))
    if fatal:
        _check_wargear(draft, fields)
        reason = errors_in(draft.diagnostics)[0].message
        skipped = Skipped(name=draft.name, reason=reason, span=draft.span)
        raise UnreadableUnit(skipped, draft.diagnostics)

    _equip(draft, fields, members, lenient)
    groups = draft.outfit.groups()
    fielded = {id(rank.profile) for rank in draft.outfit.ranks if rank.count}
    problems = sorted(draft.diagnostics, key=line_number)
    fielding = unit.but(groups=groups)
    return fielding.but(
        overrides=_aimed(fielding, fields),
        spare_profiles=tuple(each for each in draft.rows.values() if id(each) not in fielded),
        sizes=tuple(draft.sizes),
        options=tuple(draft.options),
        notes=(*unit.notes, *dict.fromkeys(draft.notes)),
        span=draft.span,
        diagnostics=tuple(each.but(unit=unit.name) for each in dict.fromkeys(problems)),
    )


def _size_in_title(draft: Draft, title: Fragment | None, fields: list[Field]) -> list[Field]:
    """`Wardens (10 models)` stands for a composition, where the entry has no other."""
    size = _TITLE_SIZE.search(title.text) if title and not title.text.startswith('"') else None
    if not (title and size) or any(each.key is Key.COMPOSITION for each in fields):
        return []
    draft.name = draft.name.replace(size[0], "")
    return [Field(Key.COMPOSITION, title, [title.part(*size.span(1))])]


def _aimed(unit: Unit, fields: list[Field]) -> tuple[Override, ...]:
    """`Override Sergeant:` is for the Space Marine Sergeant. A quoted name stands as it is."""
    exact = {unquote(f.target.text) for f in fields if f.target and is_quoted(f.target.text)}
    return tuple(
        each if each.target in exact else with_exact_target(each, unit) for each in unit.overrides
    )


def _adopted(draft: Draft, line: Field) -> Field:
    """`Stubborn: they never flinch`, in a list of special rules, is the name of one."""
    if line.key is None and line.under and not read_bearer(draft, line.head):
        return Field(line.under, line.head, [line.head])
    return line


def _read_composition(
    draft: Draft, fields: list[Field], kinds: tuple[str, ...]
) -> tuple[list[Member], bool]:
    """The members, and whether a fault leaves the unit's size unknown."""
    members: list[Member] = []
    faults: list[Diagnostic] = []
    for line in (each for each in fields if each.key is Key.COMPOSITION):
        for text in line.values:
            with reporting(faults):
                members += read_members(draft, text, line.target)
    if not members and not faults:
        with reporting(faults):
            assume_members(draft, kinds)
    if not faults and not draft.outfit.models:
        hint = "give it at least one in its composition"
        faults.append(error("no-figures", "it has no models", draft.span, hint))
    draft.diagnostics[:0] = faults
    return members, bool(faults)


def _equip(draft: Draft, fields: list[Field], members: list[Member], lenient: bool) -> None:
    def values(key: Key) -> list[Fragment]:
        return [text for line in fields if line.key is key for text in line.values]

    _issue_wargear(draft, values(Key.WARGEAR))
    for member in members:
        with reporting(draft.diagnostics):
            equip_member(draft, member)
    for text in values(Key.SIZE_LIMITS):
        with reporting(draft.diagnostics):
            read_size_limits(draft, text)
    _read_options(draft, values(Key.OPTIONS), lenient)
    for line in fields:
        with reporting(draft.diagnostics):
            if line.key is Key.POWERS:
                give_powers(draft, line)
            elif line.key is None:
                _read_bearer_line(draft, line, lenient)


def _issue_wargear(draft: Draft, lines: list[Fragment]) -> None:
    changes = []
    exceptions: Exceptions = []
    for text in lines:
        with reporting(draft.diagnostics):
            phrases, more = without_asides(draft, wargear_phrases(text))
            changes += read_changes(draft, phrases)
            exceptions += more
    with reporting(draft.diagnostics):
        issue_to_all(draft, changes)
        for row, phrases in exceptions:
            issue_to_all(draft, read_changes(draft, phrases), row)


def _read_options(draft: Draft, lines: list[Fragment], lenient: bool) -> None:
    reader = OptionReader(draft, lines)
    for sentence in sentences(lines):
        before = len(draft.diagnostics)
        try:
            reader.read(sentence)
        except InputError as fault:
            # The card shows the unit without its options, so it is right all the same.
            message = f"this option was not used: {fault.diagnostic.message}"
            problem = warning("bad-option", message, fault.diagnostic.span, fault.diagnostic.hint)
            draft.diagnostics.append(problem)
        if lenient:
            draft.diagnostics[before:] = map(as_note, draft.diagnostics[before:])


def _read_bearer_line(draft: Draft, line: Field, lenient: bool) -> None:
    if bearer := read_bearer(draft, line.head):
        equip_bearer(draft, line, *bearer)
    else:
        draft.diagnostics.append(_unknown_label(draft, line, lenient))


def _unknown_label(draft: Draft, line: Field, lenient: bool) -> Diagnostic:
    """A line of weapons that is not used matters, even on a pasted page."""
    names_gear = False
    with reporting([]):
        phrases = [each for text in line.values[:1] for each in wargear_phrases(text)]
        names_gear = any(draft.armoury.find(each.label) for each in phrases)
    hint = "start it with 'Wargear:', or with who has it, as in '1 model:'" if names_gear else None
    return unknown_key(line.head, lenient and not names_gear, list(draft.rows), hint)


def _check_wargear(draft: Draft, fields: list[Field]) -> None:
    """A unit that gives no card still has its other faults reported in the same run."""
    for line in fields:
        if line.key is Key.WARGEAR or (line.key is None and read_bearer(draft, line.head)):
            for text in line.values:
                with reporting(draft.diagnostics):
                    read_changes(draft, wargear_phrases(text))
