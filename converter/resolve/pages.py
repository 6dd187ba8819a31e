"""These steps complete what a pasted page leaves to its reader's good sense.

A page does not say where one unit ends, and the front of a card does not say who carries what.
"""

from collections.abc import Iterator
from dataclasses import fields, replace

from converter.common.diagnostics import errors_in
from converter.common.names import capitalised, distinct, name_key, stems
from converter.resolve.armoury import entry_armoury, weapons_in
from converter.resolve.draft import Draft
from converter.resolve.names import find_profile, is_leader
from converter.syntax.armoury import Armoury
from converter.syntax.text import Fragment
from converter.syntax.tree import Entry, Member, Phrase, StatLine, Unread
from converter.syntax.vocabulary import (
    is_everyone,
    is_plural,
    names_a_leader,
    names_a_sergeant,
    numbers,
    share_a_word,
)
from converter.wh40k import Gear, Save
from converter.wh40k.traits import Slot, slot_of

_FEWEST_ROWS_IN_A_SUMMARY = 4
_MOST_WEAPONS_OF_ITS_OWN = 3


def gather_units(entries: list[Entry], armoury: Armoury) -> Iterator[Draft]:
    """Join a Sergeant's block to the squad above it, and divide a summary table into its rows."""
    drafts: list[Draft] = []
    for entry in entries:
        if drafts and _is_part_of(drafts[-1].entry, entry):
            drafts[-1].joined += entry.stat_lines
            _join(drafts[-1].entry, entry)
        else:
            drafts.append(Draft(entry, armoury, is_pasted=True))
    for draft in drafts:
        for each in _one_for_each_row(draft) if _is_a_summary(draft) else [draft]:
            each.armoury = entry_armoury(each.entry, armoury)
            yield each


def _is_part_of(unit: Entry, block: Entry) -> bool:
    rows = {each.label: each.profile for each in unit.stat_lines}
    if not rows or not block.may_be_a_model or block.formation != unit.formation:
        return False
    if not block.stat_lines:
        # Its title is a model of the unit, or its composition is the one that the unit lacks.
        is_its = find_profile(block.name, rows) or (not unit.members and _counts_a_row(block, unit))
        return bool(is_its) and not block.is_spoilt
    name = block.stat_lines[0].label
    if name in rows:
        return False
    if block.members or block.size_in_title:
        return _counts_a_row(block, unit) or (
            names_a_sergeant(name) and not _is_described(unit) and block.points is None
        )
    if _counts_a_row(unit, block):
        return True
    if is_plural(name):
        return False  # Nobz are a unit, where a Nob leads one.
    if names_a_sergeant(name):
        is_kin = share_a_word(name, [unit.name, *rows]) or len(name.split()) == 1
        return is_kin or not _is_described(unit)
    # Under a title that is no model's name, blocks with nothing between them are one unit's.
    has_a_title = unit.name and unit.name not in rows
    return bool(has_a_title) and not _is_described(unit) and block.points is None


def _counts_a_row(counter: Entry, other: Entry) -> bool:
    """Tell whether one entry's composition names a model that only the other has a row for."""
    theirs, its = ({e.label: e.profile for e in each.stat_lines} for each in (other, counter))
    labels = (each.models.label for each in counter.members)
    return any(
        (found := find_profile(each, its | theirs)) and found not in its.values() for each in labels
    )


def _is_described(entry: Entry) -> bool:
    return bool(entry.members or entry.grants or entry.labelled_lines or entry.special_rules)


def _join(unit: Entry, block: Entry) -> None:
    """Where each block has lines of its own, its wargear and types are for its own model."""
    if block.members and not block.stat_lines:
        block.unread.append(Unread(block.place, hint="if it names a model, give its stat line"))
    elif not block.stat_lines or (_is_described(unit) and not block.members):
        name = block.stat_lines[0].label if block.stat_lines else block.name
        if block.grants and block.stat_lines and len(unit.stat_lines) == 1:
            _confine_wargear(unit, unit.stat_lines[0].label)
        _confine_wargear(block, name)
        block.model_types += [(Phrase(name, block.place), tuple(block.types))] * bool(block.types)
        block.types, block.points = [], None
    for name in (each.name for each in fields(Entry) if each.name != "name"):
        own, more = getattr(unit, name), getattr(block, name)
        if isinstance(own, list):
            own += more
        elif isinstance(own, set):
            own |= more
        elif own is None or own is False:
            setattr(unit, name, more)


def _confine_wargear(entry: Entry, label: str) -> None:
    who = Phrase(label, entry.place.reworded(label))
    entry.grants = [replace(each, who=each.who or who) for each in entry.grants]


def _is_a_summary(draft: Draft) -> bool:
    """A codex's last page has one table for every model, and says nothing of any squad."""
    entry, names = draft.entry, [each.label for each in draft.entry.stat_lines]
    is_sized = any(not each.row for each in entry.members) or entry.size_in_title
    is_one = is_sized or entry.grants or draft.joined
    if is_one or len(names) < 2 or (entry.name and entry.points and not entry.members):
        return False
    are_vehicles = all(each.profile.is_vehicle for each in entry.stat_lines)
    is_long = len(names) >= _FEWEST_ROWS_IN_A_SUMMARY or are_vehicles
    if entry.members:  # Each row has its own number, as in a table of a whole army.
        is_led = any(map(names_a_leader, names)) and not is_long
        return not (is_led or any(share_a_word(each, [entry.name]) for each in names))
    if not entry.name:
        return is_long or not any(map(names_a_sergeant, names[1:]))
    return is_long and 2 * sum(share_a_word(each, [entry.name]) for each in names) < len(names)


def _one_for_each_row(whole: Draft) -> list[Draft]:
    entry, drafts = whole.entry, []
    for row in entry.stat_lines:
        lines = [each for each in entry.labelled_lines if each.head.text == row.place.text]
        entry.labelled_lines = [each for each in entry.labelled_lines if each not in lines]
        own = Entry(row.place, row.label, [row], labelled_lines=lines, formation=entry.formation)
        own.role, own.overrides, own.edition = entry.role, entry.overrides, entry.edition
        own.members = [replace(e, alone=True) for e in entry.members if e.row == row.place.text]
        own.types, own.special_rules = entry.types, entry.special_rules
        drafts.append(Draft(own, whole.armoury, is_pasted=True))
    first = drafts[0]
    first.entry.unread = entry.unread
    first.entry.labelled_lines += entry.labelled_lines
    assumption = f"took each of the table's {len(drafts)} rows to be a unit"
    hint = "if they are one, put its name above the table and 'Composition:' below it"
    first.guess("assumed-units", assumption, entry.place.span, hint)
    for fault in entry.diagnostics:
        if fault.unit and errors_in([fault]):  # A faulty row costs no other its card.
            faulty = Entry(entry.place, fault.unit, is_spoilt=True, diagnostics=[fault])
            drafts.append(Draft(faulty, whole.armoury, is_pasted=True))
        else:
            first.entry.diagnostics.append(fault)
    return drafts


def name_stat_lines(draft: Draft) -> None:
    """Where one stat line serves a squad and its sergeant, give each of them a row of it."""
    entry, rows = draft.entry, list(draft.entry.stat_lines)
    if not (draft.is_pasted and rows):
        return
    first = rows[0].profile
    is_later = first.move is not None and first.initiative is None and first.front is None
    named = (each.models for each in entry.members if not each.may_be_wargear)
    wanted = [each.name.partition(" (")[0] for each in named if each.count is not None]
    wanted = [each.removesuffix(" models") for each in wanted if not is_everyone(each)]
    wanted = [each for each in wanted if not any(_is_row_of(row, each) for row in rows)]
    if not is_later:
        # An older book prints a line for each model, so only the title's own can be shared.
        kin = (
            each for each in wanted if share_a_word(each, [entry.name]) or names_a_sergeant(each)
        )
        wanted = list(kin) if rows[0].label == entry.name and len(rows) == 1 else []
    used = [row for row in rows if any(_is_row_of(row, m.models.name) for m in entry.members)]
    spare = [row for row in rows if row not in used][:1]
    for name in distinct(wanted):
        alike = [r for r in rows if share_a_word(name, [r.label]) and not is_leader(r.profile)]
        row = (spare or alike or rows)[0]
        entry.stat_lines.append(replace(row, label=name, profile=row.profile.but(name=name)))
        if len(rows) > 1 and not share_a_word(name, [row.label]):
            assumption = f"no stat line for '{name}': used that of {row.label}"
            draft.guess("unknown-model", assumption, row.place.span, "give it a row of its own")
    if wanted and spare:
        entry.stat_lines.remove(spare[0])


def _is_row_of(row: StatLine, member: str) -> bool:
    same = name_key(row.label) == name_key(member)
    return same or (set(stems(member)) < set(stems(row.label)) and names_a_sergeant(member))


def give_invulnerable_saves(draft: Draft) -> None:
    """Add each save that is stated apart to the stat lines that have none."""
    for who, roll in sorted(draft.entry.invulnerable_saves, key=lambda each: each[1]):
        named = who and find_profile(who.label, draft.rows, loosely=True)
        if who and not named and not is_everyone(who.name, draft.name):
            message = f"no stat line for '{who.name}', so its save was not used"
            draft.warn("unknown-model", message, who.place.span, draft.row_hint(who.name))
            continue
        for label, profile in draft.rows.items():
            if named in (None, profile) and not (profile.save and profile.save.invulnerable):
                draft.rows[label] = profile.but(
                    save=(profile.save or Save()).but(invulnerable=roll)
                )


def count_joined_models(draft: Draft) -> None:
    """A block that joined the unit is one model of it, unless the page says how it comes in."""
    entry = draft.entry
    named = [*(each.models for each in entry.members), *(each.becomes for each in entry.offers)]
    stated = [find_profile(each.label, draft.rows, loosely=True) for each in named if each]
    for row in (each for each in draft.joined if each.label in draft.rows):
        if draft.rows[row.label] in stated:
            continue
        assumption = f"took {row.label} to be a model of {draft.name}, and no unit of its own"
        hint = f"name it in the composition, or put 'Composition: 1 {row.label}' below it"
        draft.guess("assumed-units", assumption, row.place.span, hint)
        is_a_total = not any(stated) and len(entry.members) == 1
        if entry.members and not (is_a_total and is_leader(row.profile)):
            models = Phrase(row.label, row.place, count=1)
            entry.members.append(Member(models, included=is_a_total))


def arm_the_unarmed(draft: Draft) -> None:
    """Give wargear to the models that a page has left with none."""
    entry = draft.entry
    ranks = [each for each in draft.loadout.ranks if each.count and draft.is_pasted]
    bare = [each for each in ranks if not each.gear and not each.lost]
    armed = [each for each in ranks if each.gear]
    if bare and not (armed or entry.grants):
        kit, is_a_choice = _plainest_weapons(draft)
        listed = ", ".join(each.name for each in kit)
        assumption = f"the text does not say who carries what, so every model has: {listed}"
        hint = "add a line such as: Every model is equipped with: bolt rifle; bolt pistol"
        if is_a_choice:
            draft.guess("assumed-wargear", assumption, entry.place.span, hint)
        elif kit:
            draft.remark("assumed-wargear", assumption, entry.place.span, hint)
            draft.notes.append(capitalised(assumption))
        for rank in bare:
            rank.gear = list(kit)
        return
    for rank in bare if armed else ():
        model = max(armed, key=lambda each: each.count)
        # `4 Wardens and a Sergeant armed with boltguns` arms them all.
        said = (each.wargear for each, its in draft.members[-1:] if its is model and its.count == 1)
        is_for_all = any(each[0].name.endswith("s") for each in said if each)
        hint = f"add a line such as '{rank.profile.name}: boltgun'"
        if is_for_all or (is_leader(rank.profile) and not is_leader(model.profile)):
            rank.gear = list(model.gear)
            assumption = f"gave {rank.profile.name} the same wargear as {model.profile.name}"
        else:
            assumption = f"no wargear is given for {rank.profile.name}: assumed none"
        draft.guess("assumed-wargear", assumption, entry.place.span, hint)


def _plainest_weapons(draft: Draft) -> tuple[list[Gear], bool]:
    """Give the weakest gun, pistol and blade in the unit's own tables, and tell if it has more."""
    tables = [
        table
        for table in draft.entry.weapons
        if len(table.rows) <= _MOST_WEAPONS_OF_ITS_OWN
        or any(mode.damage for row in table.rows for mode in row.modes)
    ]
    by_slot: dict[Slot, list[Gear]] = {Slot.GUN: [], Slot.PISTOL: [], Slot.MELEE: []}
    for _, gear, _ in weapons_in(tables):
        by_slot.get(slot_of(gear), []).append(gear)

    def might(gear: Gear) -> tuple[int, int]:
        mode = gear.modes[0]
        return mode.damage.value if mode.damage else 0, mode.strength.value

    kit = [min(each, key=might) for each in by_slot.values() if each]
    return kit, any(len(each) > 1 for each in by_slot.values())


def pass_over_restated_size(draft: Draft) -> None:
    """After `1 Sergeant and 9 Wardens.`, the words `Fixed at 10 models` leave nothing out."""
    entry = draft.entry
    lines = {each.models.place.line.number for each in entry.members}

    def restates(text: Fragment) -> bool:
        is_a_size = stems(text.text)[-1:] == ["model"] and numbers(text.text) == [
            draft.loadout.models
        ]
        return is_a_size and text.line.number in lines

    entry.unread = [each for each in entry.unread if not (each.is_prose and restates(each.place))]


def report_spare_rows(draft: Draft) -> None:
    """On a page, a stat line that neither the composition nor an option brings in is a slip."""
    wanted = {name for each in draft.options for name in (each.becomes, each.bearer)}
    wanted |= {each.profile for each in draft.sizes}
    wanted |= {each.profile.name for each in draft.loadout.ranks}
    for row in draft.entry.stat_lines if draft.is_pasted and draft.members else ():
        if row.profile.name not in wanted:
            message = f"the composition has no {row.label}, so this stat line was not used"
            hint = f"add '1 {row.label}' to the composition, or '0-1 {row.label}'"
            draft.warn("unused-stat-line", message, row.place.span, hint)
