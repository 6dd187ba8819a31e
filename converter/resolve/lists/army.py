"""An army list becomes a force here: each of its units, with their copies, parts and vehicles."""

from collections import Counter
from dataclasses import replace
from string import ascii_lowercase

from converter.common.diagnostics import Diagnostic, InputError, Skipped, error, warning
from converter.common.limits import CHOICES, LISTED_FIGURES, LISTED_UNITS
from converter.common.names import counted
from converter.resolve.findings import report_unread
from converter.resolve.lists.codexes import Codex, FoundUnit, Library, Shelved
from converter.resolve.lists.fielding import Fielded
from converter.resolve.lists.gathering import (
    Account,
    Gathered,
    choose_library,
    find_unit,
    gather_units,
)
from converter.resolve.lists.numbers import LineNumbers
from converter.resolve.lists.purchases import carry_out
from converter.resolve.lists.shorthand import SortedChoices
from converter.resolve.names import (
    is_for_spare_row,
    is_leader,
    subject,
    target_in,
    with_exact_target,
)
from converter.resolve.references import Reference, Referrer, join_units
from converter.syntax.armoury import standard_armoury
from converter.syntax.tree import (
    Amount,
    ArmyList,
    ListedUnit,
    Phrase,
    Tie,
    Unread,
)
from converter.wh40k import Force, Group, Override, SizeLimit, Unit
from converter.wh40k.traits import Slot, slot_of

_OF_A_CODEX = (
    *("aliases", "spare_profiles", "sizes", "options"),
    *("commands", "key", "attached_to", "rides_in"),
)


def resolve_army(
    listing: ArmyList, own: list[Codex], shelved: Shelved, problems: list[Diagnostic]
) -> tuple[Force, Account]:
    """Give a list's force. `own` are its datasheets. Problems of no one unit join `problems`."""
    library, titles = choose_library(listing, own, shelved)
    for title in titles:
        shelved.remark("title", "took this line to be the list's title", title.place.span)
    lines = [each for each in listing.units if each not in titles]
    units: dict[Gathered, list[Referrer]] = {}
    unread, skipped, figures, cards = list(listing.unread), list(listing.skipped), 0, 0
    gathered = gather_units(lines, library, shelved.in_doubt)
    for each in gathered:
        if each.is_remark:
            hint = "if it is no unit, start it with #"
            unread.append(Unread(each.line.place, hint=hint, is_prose=True))
            continue
        if not each.line.name.name:
            message = "no unit stands straight above this line, so it was not used"
            unread.append(Unread(each.line.place, message=message, hint="put it below its unit"))
            continue
        try:
            units[each] = field_line(each, library, listing)
        except InputError as fault:
            problem, name = fault.diagnostic, each.line.name.name
            skipped.append(Skipped(name=name, reason=problem.message, span=problem.span))
            # Where a codex is missing, that is the one fault.
            if not (shelved.has_failed and problem.code == "unknown-unit"):
                problems += [*fault.diagnostics[1:], problem.but(unit=name)]
            continue
        figures, cards = (
            figures + sum(e.unit.figures for e in units[each]),
            cards + len(units[each]),
        )
        LISTED_FIGURES.check(figures, each.line.place.span)
        LISTED_UNITS.check(cards, each.line.place.span)
    problems += [*listing.diagnostics, *report_unread(unread, standard_armoury())]
    if not units and not skipped:
        hint = "add a line for each unit, such as 'Tactical Squad x10: flamer'"
        problems.append(warning("no-units", "the list has no units", listing.span, hint))
    for each, passengers in units.items():
        for referrer in passengers if each.ride in units else ():
            among = units[each.ride] if each.ride else []
            referrer.rides_in = referrer.rides_in or Reference("", None, among=among)
    force = Force(
        name=listing.name,
        kind="army",
        units=join_units([each for referrers in units.values() for each in referrers]),
        armoury=tuple(gear for each in own for gear in each.force.armoury),
        overrides=tuple(listing.overrides),
        rules=tuple(listing.rules),
        skipped=tuple(skipped),
        span=listing.span,
    )
    return force, Account(library, [each for each in gathered if not each.is_remark])


def with_common_edition(army: Force) -> Force:
    """The army takes its units' edition if they agree, and otherwise each keeps its own."""
    editions = {each.edition for each in army.units if each.edition}
    edition = army.edition or (editions.pop() if len(editions) == 1 else None)
    units = (each.but(edition=None) if each.edition == edition else each for each in army.units)
    return army.but(edition=edition, units=tuple(units))


def field_line(gathered: Gathered, library: Library, listing: ArmyList) -> list[Referrer]:
    """Give the units of one line. This raises `InputError` if it names none, or a wrong number."""
    line, fielded = gathered.line, gathered.fielded
    if fielded is None:
        raise gathered.fault or AssertionError
    CHOICES.check(len(line.choices), line.name.place.span)
    fielded.notes += gathered.findings.notes
    fielded.diagnostics += gathered.findings.diagnostics
    choices = SortedChoices(line, fielded)
    for choice in line.choices:
        choices.add(choice)
    if below := gathered.ride and gathered.ride.found:
        # Army Builder names a transport among the squad's choices, and again on its own line.
        again = [e for e in choices.others if below in library.matches(e.name.name)]
        choices.others = [each for each in choices.others if each.choices or each not in again]
    numbers = LineNumbers(choices, len(choices.others) + bool(below))
    gathered.orders = carry_out(fielded, line, choices.orders, numbers.size, numbers.copies)

    def vehicle(other: ListedUnit) -> list[Referrer]:
        gathered.vehicles.append(found := find_unit(other, library, {}))
        return field_line(found, library, listing)

    others = [(other, vehicle(other)) for other in choices.others]
    ride = next((other for other, units in others if units[0].unit.capacity), None)
    LISTED_UNITS.check(numbers.copies * sum(len(each) for _, each in others), line.place.span)
    beside = [
        e.unit for other, units in others for e in units if other.place.line == line.place.line
    ]
    if line.is_loose and (named := choices.ties.get(Tie.RIDES_IN)):
        beside += [each.unit for each in library.matches(named.name)[:1]]
    entry = fielded.unit
    unit = entry.but(
        groups=fielded.loadout.groups(),
        points=numbers.points(sum(each.points or 0 for each in beside)),
        edition=entry.edition or fielded.found.codex.force.edition,
        formation=line.formation,
        span=line.name.place.span,
        **{name: Unit.model_fields[name].default for name in _OF_A_CODEX},
    )
    own = [each.says for each in line.choices if isinstance(each.says, Override)]
    unit = unit.but(overrides=_overrides(unit, fielded.found, listing, own))
    parts, copies = _split(unit, numbers.parts, fielded), numbers.copies
    if len(parts) > 1:
        wanted = numbers.parts.part if numbers.parts else None
        gathered.parts = [(n, len(parts)) for n in range(1, len(parts) + 1) if wanted in (None, n)]
        parts = [parts[number - 1] for number, _ in gathered.parts]
    gathered.size, gathered.points = numbers.size, unit.points
    callsign = line.callsign or numbers.callsign or entry.callsign
    commands = any(each.tie is Tie.COMMANDS for each in line.choices)

    def reference(name: Phrase | None, other: ListedUnit | None = None) -> Reference | None:
        if other:
            return Reference("", None, add=lambda: vehicle(other)[0], among=[])
        if name is None:
            return None
        which = int(name.tag) if name.tag.isdecimal() else None
        bare = ListedUnit(name.place, replace(name, tag="", count=None), formation=line.formation)
        is_known = not name.quoted and library.matches(name.name)
        add = (lambda: vehicle(bare)[0]) if is_known else None
        return Reference(name.name, name.place.span, which, add, is_loose=line.is_loose)

    referrers = []
    for copy in range(copies):
        for at, part in enumerate(parts):
            part = part.but(
                sizes=_sizes_of_lone_figure(part, entry),
                callsign=callsign and callsign + _suffix(copy, copies, at, len(parts)),
                commands=commands and copy == at == 0,
            )
            host = reference(choices.ties.get(Tie.ATTACHED_TO))
            rides_in = reference(choices.ties.get(Tie.RIDES_IN), ride)
            referrers.append(Referrer(fielded.added_to(part), host, rides_in, callsign, at > 0))
        referrers += [e for other, _ in others if other is not ride for e in vehicle(other)]
    return referrers


# Its overrides, parts and callsigns


def _overrides(
    unit: Unit, found: FoundUnit, listing: ArmyList, own: list[Override]
) -> tuple[Override, ...]:
    """Give the codex's, then the unit's, and then the line's. The list's word is the last."""

    def applies(override: Override) -> bool:
        return override.target is None or target_in(unit, override.target) is not None

    own = [with_exact_target(each, unit) for each in own]
    by_army = set(map(subject, listing.overrides))
    inherited = [each for each in found.codex.force.overrides if subject(each) not in by_army]
    # A slip in the list's own datasheet is kept, to be reported; an option not taken is no slip.
    kept = [
        each
        for each in unit.overrides
        if applies(each)
        or (found.codex.is_typed_in_list and not is_for_spare_row(each, found.unit))
    ]
    return tuple(
        {subject(each): each for each in (*filter(applies, inherited), *kept, *own)}.values()
    )


def _sizes_of_lone_figure(unit: Unit, entry: Unit) -> tuple[SizeLimit, ...]:
    """Keep the codex's limit for a single figure, as it tells a squad of one from a character."""
    if unit.figures != 1 or unit.groups[0].profile.is_vehicle:
        return ()
    name = unit.groups[0].profile.name
    return tuple(each for each in entry.sizes if each.profile == name and each.most > 1)


def _suffix(copy: int, copies: int, part: int, parts: int) -> str:
    """Give the end of `Lantern 2` or `Lantern 2a`."""
    if copies > 1:
        return f" {copy + 1}{ascii_lowercase[part] if parts > 1 else ''}"
    return f" {part + 1}" if parts > 1 else ""


def _split(unit: Unit, parts: Amount | None, fielded: Fielded) -> list[Unit]:
    if parts is None or parts.value == 1:
        return [unit]
    if not 0 < parts.value <= min(unit.models, len(ascii_lowercase)):
        message = f"{counted(unit.models, 'model')} cannot be split in {parts.value}"
        hint = "split it into fewer parts, or make it bigger"
        fielded.warn("bad-split", message, parts.place.span, hint)
        return [unit]
    if parts.part is not None and not 0 < parts.part <= parts.value:
        message, hint = f"there is no part {parts.part}", f"give one from 1 to {parts.value}"
        raise InputError(error("bad-split", message, parts.place.span, hint))
    return _in_parts(unit, parts.value)


def _in_parts(unit: Unit, parts: int) -> list[Unit]:
    """Give parts as equal as may be, with the leaders and the special weapons dealt in turn."""
    usual = max(unit.groups, key=lambda each: each.count)
    shares = [Counter[int]() for _ in range(parts)]
    figures, dealt = [0] * parts, [Counter[str]() for _ in range(parts)]
    most = -(-unit.figures // parts)
    for at, group in sorted(enumerate(unit.groups), key=lambda pair: pair[1] is usual):
        sort = _sort(group, usual)
        for _ in range(group.count):
            part = min(
                range(parts),
                key=lambda each: (
                    figures[each] >= most,
                    dealt[each][sort],
                    figures[each] * (not sort),
                ),
            )
            shares[part][at] += 1
            dealt[part][sort] += bool(sort)
            figures[part] += group.profile.figures
    units = []
    for at, share in enumerate(shares):
        groups = tuple(unit.groups[each].but(count=share[each]) for each in sorted(share))
        before, after = sum(figures[:at]), sum(figures[: at + 1])
        points = unit.points and (
            unit.points * after // unit.figures - unit.points * before // unit.figures
        )
        units.append(unit.but(groups=groups, points=points))
    return [each for each in units if each.groups]


def _sort(group: Group, usual: Group) -> str:
    if group is usual:
        return ""
    if group.profile != usual.profile and is_leader(group.profile):
        return "leader"
    guns = [
        each for each in group.wargear if slot_of(each) == Slot.GUN and each not in usual.wargear
    ]
    return "gunner" if guns else "other"
