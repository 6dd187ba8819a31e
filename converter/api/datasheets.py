"""Replace a list's own datasheets from a newer roster, and add them when it is saved."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from converter.api.choices import is_wargear
from converter.api.editing import Edit, Planned
from converter.api.files import Files
from converter.api.lists import Listing, ListMember, Lists, Ties
from converter.api.outline import ListLine, ListText, Outline, Text
from converter.common.names import name_key
from converter.resolve.names import subject
from converter.syntax.keys import Key
from converter.syntax.text import SIGNATURE, indent_of
from converter.wh40k import Force, Unit
from converter.writers.army_list import write_army_list
from converter.writers.datasheet import write_datasheet
from converter.writers.settings import skipped_lines
from converter.writers.unit_lines import UnitLine

Callsigns = Mapping[str, str]
"""This gives the id of each unit that came from a roster, and the callsign that it had there."""


def roster_units(listing: Listing[Text]) -> Callsigns:
    """Take every unit that has a datasheet in the list to be a roster's."""
    own = (each for each in listing.members if each.has_own_datasheet)
    return {each.id: (each.unit and each.unit.callsign) or "" for each in own}


def updated(listing: Listing[Text], roster: Force, known: Callsigns) -> tuple[Text, Callsigns]:
    """Bring a list into line with a newer roster, and keep what the player added to it.

    Units that are in both keep their identity, and so their callsigns, overrides, ties and places.
    """
    own = [each for each in listing.members if each.has_own_datasheet]
    squads: dict[str, list[ListMember]] = {}
    for each in (each for each in own if each.id.partition(".")[0] in known or each.id in known):
        squads.setdefault(each.id.partition(".")[0] if each.part else each.id, []).append(each)
    pairs = _pairs({key: parts[0] for key, parts in squads.items()}, roster.units, known)
    added = [each for each in own if not any(each in parts for parts in squads.values())]
    units = [
        _with_overrides_of(squads[pairs[at]][0], unit) if at in pairs else unit
        for at, unit in enumerate(roster.units)
    ]
    units = [
        each.but(formation=()) for each in (*units, *filter(None, (e.datasheet for e in added)))
    ]
    written = write_army_list(roster.but(units=tuple(units), rules=(), overrides=()))
    fresh = Lists(Files({})).open(ListText(text=written))
    edit = Edit(listing)
    for key in squads.keys() - pairs.values():
        for each in squads[key]:
            edit.remove(each.id)
    ids: list[str] = []
    for at, new in enumerate(fresh.members[: len(roster.units)]):
        parts = squads.get(pairs.get(at, ""), [])
        for each in parts:
            was = known.get(each.id) if len(parts) == 1 else None
            _replan(edit, each.id, _merged(listing, each, fresh, new, was), new)
        ids.append(parts[0].id if parts else _plan_new(edit, fresh.record(new), new, ids))
    for each, new in zip(added, fresh.members[len(roster.units) :], strict=False):
        name = fresh.record(new)
        _replan(edit, each.id, replace(listing.record(each), name=name.name, which=name.which), new)
    by_fresh_id = dict(zip((each.id for each in fresh.members), ids, strict=False))
    for fresh_id, identity in by_fresh_id.items():
        theirs = (by_fresh_id.get(each or "") for each in fresh.ties.get(fresh_id, Ties()))
        ties = zip(edit.units[identity].ties, theirs, strict=True)
        edit.units[identity].ties = Ties(*(kept or stated for kept, stated in ties))
    _replace_datasheets(edit, _datasheet_lines(fresh), skipped_lines(roster))
    text = _with_house_rules_of(listing, edit.finished())
    if roster.edition and roster.edition != listing.force.edition:
        text = Outline(text).with_setting(Key.EDITION, roster.edition)
    return text, {e: unit.callsign or "" for e, unit in zip(ids, roster.units, strict=False)}


def _pairs(old: Mapping[str, ListMember], new: Sequence[Unit], known: Callsigns) -> dict[int, str]:
    """Pair the roster's units with the list's of the same name, the most alike first."""

    def likeness(at: int, key: str) -> tuple[object, ...]:
        was, now = old[key].datasheet or new[at], new[at]
        gear = [Counter(each.name for each in unit.held).keys() for unit in (was, now)]
        is_called_so = bool(now.callsign) and now.callsign == known.get(key)
        difference = abs(was.figures - now.figures)
        return is_called_so, was.groups == now.groups, -len(gear[0] ^ gear[1]), -difference

    candidates = [
        (at, key)
        for at, unit in enumerate(new)
        for key, member in old.items()
        if member.unit and name_key(member.unit.name) == name_key(unit.name)
    ]
    pairs: dict[int, str] = {}
    for at, key in sorted(candidates, key=lambda each: likeness(*each), reverse=True):
        if at not in pairs and key not in pairs.values():
            pairs[at] = key
    return pairs


def _with_overrides_of(old: ListMember, unit: Unit) -> Unit:
    """Carry over the overrides that the player typed into a unit's datasheet."""
    typed = old.datasheet.overrides if old.datasheet else ()
    return unit.but(overrides=tuple({subject(e): e for e in (*unit.overrides, *typed)}.values()))


def _merged(
    listing: Listing[Text],
    old: ListMember,
    fresh: Listing[ListText],
    new: ListMember,
    callsign: str | None,
) -> UnitLine:
    """Give a unit's line, with the roster's size and wargear if its models have changed there."""
    was, now = listing.record(old), fresh.record(new)
    is_same = old.datasheet and new.datasheet and old.datasheet.groups == new.datasheet.groups
    kept = [each for each in was.choices if is_same or not is_wargear(each)]
    return replace(
        now,
        size=was.size if is_same else now.size,
        callsign=now.callsign if (was.callsign or "") == callsign else was.callsign,
        choices=(*(each for each in now.choices if each not in kept), *kept),
    )


def _replan(edit: Edit[Text], identity: str, record: UnitLine, new: ListMember) -> None:
    planned, is_same = edit.units[identity], record == edit.record(identity)
    planned.record = None if is_same else record
    planned.unit = new.unit and new.unit.but(callsign=record.callsign)
    planned.is_checked = False


def _plan_new(edit: Edit[Text], record: UnitLine, new: ListMember, before: Sequence[str]) -> str:
    """Put a unit below the one that the roster has above it."""
    planned = Planned(edit.new_id(), None, record, new.unit, indent="", is_checked=False)
    units = [each for each in edit.pieces if isinstance(each, Planned)]
    if neighbour := edit.units[before[-1]] if before else next(iter(units), None):
        line = edit.listing.lines[neighbour.member.line - 1].text if neighbour.member else ""
        planned.indent = neighbour.indent or indent_of(line)
    at = (
        edit.pieces.index(neighbour) + bool(before)
        if neighbour
        else edit.end_of(edit.listing.sections[-1])
    )
    edit.pieces.insert(at, planned)
    edit.units[planned.id] = planned
    return planned.id


def _datasheet_lines(outline: Outline[Text]) -> list[str]:
    marker = outline.tree.marker
    return (
        [e.text for e in outline.lines[marker.line.number - 1 : outline.last_line]]
        if marker
        else []
    )


def _replace_datasheets(
    edit: Edit[Text], lines: Sequence[str], skipped: Sequence[str] | None
) -> None:
    listing, marker = edit.listing, edit.listing.tree.marker
    numbers = {each.line.number for each in listing.tree.sheets if each.text}
    numbers |= set(range(marker.line.number, listing.last_line + 1) if marker else ())
    if skipped is not None:
        numbers |= {each.head.line.number for each in listing.fields(Key.SKIPPED)}
    gone = {listing.lines[number - 1] for number in numbers}
    later = set(listing.lines[listing.last_line :])
    kept = [each for each in edit.pieces if each not in gone and each not in later]
    while kept and isinstance(kept[-1], ListLine) and not kept[-1].text.strip():
        kept.pop()
    added = (ListLine(e) for block in (skipped, lines) if block for e in ("", *block))
    edit.pieces = [*kept, *added, *listing.lines[listing.last_line :]]


def _with_house_rules_of(listing: Listing[Text], text: Text) -> Text:
    """Put back house rules that stood among the datasheets."""
    rules = listing.house_rules
    return Outline(text).with_house_rules(rules.text) if rules else text


def without_datasheets(listing: Listing[Text], names: Collection[str]) -> Text:
    """Take out the list's own datasheets of those names, so that a codex's are used instead."""
    gone = set(map(name_key, names))
    left = [
        _part_of(codex, [each for each in codex.units if name_key(each.name) not in gone])
        for codex in listing.own_datasheets
    ]
    edit = Edit(listing)
    _replace_datasheets(edit, _written([each for each in left if each.units]), None)
    return _with_house_rules_of(listing, edit.printed())


def with_datasheets(listing: Listing[Text]) -> str:
    """Give the list's text, with the datasheets that it takes from files in place of them."""
    fielded = [unit for force in listing.reading.forces for unit in force.units]
    names, text, sheets = {unit.name for unit in fielded}, listing.source, []
    for name in listing.codex_names:
        if file := listing.files.called(name):
            text = Outline(text).without_codex(name, listing.files.contents)
            for codex in listing.files.read(file).forces:
                sheets.append(_part_of(codex, [e for e in codex.units if e.name in names], fielded))
    if not (lines := _written([each for each in sheets if each.units or each.armoury])):
        return text.text
    signature = "" if text.text.startswith(SIGNATURE) else f"{SIGNATURE}\n"
    return signature + text.text + "\n".join(["", *lines[bool(listing.tree.marker) :], ""])


def with_text_as_datasheets(text: Text, datasheets: str) -> Text:
    """Put a pasted page into a list as it is, so that the player can mend it there."""
    return Outline(text).edited(
        {}, len(text.lines), ["", f"{Key.DATASHEETS}:", "", *datasheets.strip().splitlines()]
    )


def _written(codexes: Sequence[Force]) -> list[str]:
    lines = write_datasheet(codexes).removeprefix(f"{SIGNATURE}\n").splitlines()
    return [f"{Key.DATASHEETS}:", *lines] if codexes else []


def _part_of(codex: Force, units: Sequence[Unit], fielded: Iterable[Unit] = ()) -> Force:
    """Keep some of a codex's units, with their options and the weapons that are in use."""
    carried = {name_key(gear.name) for unit in (*fielded, *units) for gear in unit.held_or_offered}
    armoury = tuple(gear for gear in codex.armoury if name_key(gear.name) in carried)
    return codex.but(kind="codex", units=tuple(units), armoury=armoury, skipped=())
