"""A document becomes forces, and each entry a unit, by one ordered list of passes."""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import TYPE_CHECKING

from converter.common.diagnostics import (
    Diagnostic,
    InputError,
    Skipped,
    errors_in,
    line_number,
)
from converter.common.limits import LISTED_UNITS
from converter.resolve import composition, pages, wargear
from converter.resolve.armoury import entry_armoury, hidden_profiles, section_armoury, weapons_in
from converter.resolve.draft import Draft
from converter.resolve.findings import report_unread
from converter.resolve.lists.codexes import Codex, Shelved
from converter.resolve.names import with_exact_target
from converter.resolve.options import offer_options
from converter.resolve.references import resolve_references
from converter.syntax.armoury import standard_armoury
from converter.syntax.fields import Field, describe_unit
from converter.syntax.source import Context, Source
from converter.syntax.tree import ArmyList, Document, Section, Setting, Unread
from converter.wh40k import Force, Reading, Unit

if TYPE_CHECKING:
    from converter.resolve.lists.gathering import Account


def resolve(
    document: Document, context: Context, accounts: "list[Account] | None" = None
) -> Reading:
    """Give every force that a document describes, and every problem that is no one unit's.

    The account of each army list in it joins `accounts`.
    """
    problems = list(document.diagnostics)
    if document.export:
        from converter.resolve.exports.army import resolve_export

        return _reading(document, [resolve_export(document.export, context, problems)], problems)
    if lists := [each for each in document.sections if isinstance(each, ArmyList)]:
        shelved = Shelved(Source(document.file, b""), context, diagnostics=problems)
        forces = _resolve_lists(lists, shelved, [] if accounts is None else accounts)
        return _reading(document, forces, problems).but(files=tuple(shelved.files))
    return resolve_datasheets(document)


def resolve_datasheets(document: Document) -> Reading:
    """Give the forces of a datasheet, a paste or a spreadsheet, which draw on no other file."""
    problems = list(document.diagnostics)
    forces = [resolve_section(each, problems, document.is_pasted) for each in document.sections]
    return _reading(document, forces, problems)


def _reading(document: Document, forces: list[Force], problems: list[Diagnostic]) -> Reading:
    unread = [*document.unread, *_unaccounted(document, forces, problems)]
    problems += report_unread(unread, standard_armoury())
    diagnostics = tuple(dict.fromkeys(sorted(problems, key=line_number)))
    return Reading(forces=tuple(forces), diagnostics=diagnostics)


def _resolve_lists(
    lists: list[ArmyList], shelved: Shelved, accounts: "list[Account]"
) -> list[Force]:
    from converter.resolve.lists.army import resolve_army, with_common_edition
    from converter.resolve.pictures import opened_pictures

    armies, problems = [], shelved.diagnostics
    for each in lists:
        army, account = resolve_army(each, typed_codexes(each, problems), shelved, problems)
        pictures = opened_pictures(each.pictures, shelved.source, shelved.context.shelf, problems)
        army = army.but(pictures=tuple(pictures))
        armies.append(with_common_edition(with_settings(army, each.settings)))
        accounts.append(account)
        LISTED_UNITS.check(sum(len(army.units) for army in armies), shelved.source.span)
    return armies


def typed_codexes(listing: ArmyList, problems: list[Diagnostic]) -> list[Codex]:
    """Give the datasheets that stand in a list itself."""
    codexes: list[Codex] = []
    for document in listing.datasheets:
        reading = resolve_datasheets(document)
        problems += reading.diagnostics
        typed = zip(reading.forces, map(section_armoury, document.sections), strict=True)
        codexes += (Codex(*each, is_typed_in_list=True) for each in typed)
    return codexes


def resolve_section(section: Section, problems: list[Diagnostic], is_pasted: bool = False) -> Force:
    """Give a section's force. Its problems, and those of units with no card, join `problems`."""
    armoury = section_armoury(section)
    problems += [*section.diagnostics, *report_unread(section.unread, armoury)]
    units, skipped = [], list(section.skipped)
    drafts = (Draft(each, entry_armoury(each, armoury)) for each in section.entries)
    for draft in pages.gather_units(section.entries, armoury) if is_pasted else drafts:
        if unit := _resolve_entry(draft):
            units.append(unit)
        else:
            reason = errors_in(draft.diagnostics)[0].message
            skipped.append(Skipped(name=draft.name, reason=reason, span=draft.entry.place.span))
            problems += draft.problems_of(draft.name)
    problems += hidden_profiles(section)
    weapons = dict.fromkeys((label, gear) for label, gear, _ in weapons_in(section.weapons))
    force = Force(
        name=section.name,
        kind=section.kind,
        units=resolve_references(units),
        armoury=tuple(gear for _, gear in weapons),
        overrides=tuple(section.overrides),
        skipped=tuple(skipped),
        span=section.span,
    )
    return with_settings(force, section.settings)


def with_settings(force: Force, settings: Iterable[Setting]) -> Force:
    return force.but(**{each.name: each.value for each in settings})


def _adopt_labels(draft: Draft) -> None:
    """In a list of special rules, `Stubborn: they never flinch` is the name of one."""
    for line in draft.entry.labelled_lines:
        if line.under and not wargear.names_models(draft, line):
            describe_unit(draft.entry, Field(line.under, line.head, [line.head]))


PASSES: tuple[Callable[[Draft], None], ...] = (
    pages.name_stat_lines,
    composition.label_stat_lines,
    pages.give_invulnerable_saves,
    _adopt_labels,
    pages.count_joined_models,
    composition.count_models,
    pages.pass_over_restated_size,
    wargear.issue_common_wargear,
    wargear.equip_members,
    composition.limit_sizes,
    offer_options,
    wargear.equip_bearers,
    pages.arm_the_unarmed,
    wargear.give_powers,
    pages.report_spare_rows,
)


def _resolve_entry(draft: Draft) -> Unit | None:
    """Give the entry's unit, or none if a fault leaves its stat lines or its size unknown."""
    # The copies of a unit share one entry, so a fault in resolving it is not marked there.
    entry, is_spoilt = draft.entry, draft.entry.is_spoilt
    try:
        for step in PASSES:
            step(draft)
            if is_spoilt := entry.is_spoilt:
                break
    except InputError as fault:
        is_spoilt = True
        draft.diagnostics.append(fault.diagnostic)
    draft.diagnostics[:0] = entry.diagnostics
    draft.diagnostics += report_unread(entry.unread, draft.armoury)
    if not is_spoilt:
        return _unit(draft)
    # It gives no card, but its other faults are reported in the same run.
    lines = [each for each in entry.labelled_lines if wargear.names_models(draft, each)]
    draft.diagnostics += [each.fault for each in lines if each.fault]
    changes = [*(each.changes for each in entry.grants), *(each.changes for each in lines)]
    wargear.look_up_changes(draft, chain(*changes))
    return None


def _unit(draft: Draft) -> Unit:
    entry = draft.entry
    fielded = {id(rank.profile) for rank in draft.loadout.ranks if rank.count}
    rules = sorted(entry.special_rules, key=lambda each: each.place.line.number)
    unit = Unit(
        name=draft.name,
        groups=draft.loadout.groups(),
        aliases=tuple(entry.aliases),
        callsign=entry.callsign,
        role=entry.role,
        points=entry.points,
        types=tuple(entry.types),
        special_rules=tuple(each.name for each in rules),
        capacity=entry.capacity,
        edition=entry.edition,
        spare_profiles=tuple(each for each in draft.rows.values() if id(each) not in fielded),
        sizes=tuple(draft.sizes),
        options=tuple(draft.options),
        formation=entry.formation,
        commands=entry.commands,
        key=entry.key,
        attached_to=entry.attached_to,
        rides_in=entry.rides_in,
        notes=(*entry.notes, *dict.fromkeys(draft.notes)),
        span=entry.place.span,
        diagnostics=draft.problems_of(draft.name),
    )
    overrides = (
        each if each.target in entry.quoted_targets else with_exact_target(each, unit)
        for each in entry.overrides
    )
    return unit.but(overrides=tuple(overrides))


def _unaccounted(
    document: Document, forces: list[Force], problems: list[Diagnostic]
) -> list[Unread]:
    """Find the lines that the reader neither used nor reported, so that none is lost in silence."""
    entries = [each for section in document.sections for each in section.entries]
    parts = document.parts
    tables = chain(
        *(each.weapons for each in document.sections), *(each.weapons for each in entries)
    )
    places = [
        *(each.place for part in parts for each in part.unread),
        *(entry.place for entry in entries),
        *(row.place for entry in entries for row in entry.stat_lines),
        *(row.place for table in tables for row in table.rows),
    ]
    said = (*problems, *(each for force in forces for u in force.units for each in u.diagnostics))
    known = {each.line.number for each in places} | set(map(line_number, said))
    known = known.union(*(part.used for part in parts))
    return [
        Unread(line, is_prose=document.is_pasted)
        for line in document.lines
        if line.line.number not in known and any(map(str.isalnum, line.text))
    ]
