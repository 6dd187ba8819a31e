"""An army list becomes a force here: each of its units, with their copies, parts and vehicles."""

from collections import Counter
from dataclasses import dataclass, field, replace
from string import ascii_lowercase

from converter.common.diagnostics import Diagnostic, InputError, Skipped, error, warning
from converter.common.limits import CHOICES, COPIES, LISTED_FIGURES, LISTED_UNITS
from converter.common.names import counted
from converter.resolve.findings import report_unread
from converter.resolve.lists.codexes import Codex, FoundUnit, Library, Shelved
from converter.resolve.lists.fielding import Fielded, Purchase
from converter.resolve.lists.gathering import (
    Account,
    Gathered,
    choose_library,
    find_unit,
    gather_units,
    last_price,
)
from converter.resolve.lists.purchases import carry_out, models_added, models_implied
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
    Measure,
    Phrase,
    Tie,
    Unread,
)
from converter.syntax.vocabulary import LARGEST_MOB, copies_may_be_figures, is_collective, is_plural
from converter.wh40k import Force, Group, Override, SizeLimit, Unit
from converter.wh40k.traits import Slot, slot_of

_SMALLEST_PRICE = 10
_UNSTATED = (Measure.BRACKETED, Measure.AFTER_NAME, Measure.APART)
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
    line, found, shorthand = gathered.line, gathered.found, gathered.shorthand
    if found is None or shorthand is None:
        raise gathered.fault or AssertionError
    fielded = shorthand.fielded
    CHOICES.check(len(line.choices), line.name.place.span)
    fielded.notes += gathered.findings.notes
    fielded.diagnostics += gathered.findings.diagnostics
    choices = SortedChoices(line, shorthand)
    for choice in line.choices:
        choices.add(choice)
    if below := gathered.ride and gathered.ride.found:
        # Army Builder names a transport among the squad's choices, and again on its own line.
        again = [e for e in choices.others if below in library.matches(e.name.name)]
        choices.others = [each for each in choices.others if each.choices or each not in again]
    numbers = _read_numbers(line, fielded, choices, len(choices.others) + bool(below))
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
        points=_points(line, fielded, numbers, sum(each.points or 0 for each in beside)),
        edition=entry.edition or found.codex.force.edition,
        formation=line.formation,
        span=line.name.place.span,
        **{name: Unit.model_fields[name].default for name in _OF_A_CODEX},
    )
    own = [each.says for each in line.choices if isinstance(each.says, Override)]
    unit = unit.but(overrides=_overrides(unit, found, listing, own))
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


# What a line's numbers count


@dataclass(slots=True)
class _Numbers:
    copies: int = 1
    size: int | None = None
    callsign: str | None = None
    parts: Amount | None = None
    prices: list[Amount] = field(default_factory=list)


def _read_numbers(
    line: ListedUnit, fielded: Fielded, choices: SortedChoices, rides: int
) -> _Numbers:
    name, orders, most = line.name, choices.orders, fielded.size_range()[1]
    numbers, times = _stated_numbers(line, fielded, rides + models_added(fielded, orders))
    if name.count and name.count > max(most, LARGEST_MOB) and fielded.unit.points:
        numbers.prices.append(Amount(name.count, Measure.POINTS, line.place))  # 100 Librarian
    elif name.count is not None:
        _count_before_name(numbers, line, fielded, orders, has_copies=times is not None)
    elif times and times.measure is Measure.TIMES and numbers.size is None:
        _times_before_name(numbers, times, line, fielded)
    elif numbers.size and _are_copies(numbers, line, fielded, has_orders=bool(orders)):
        numbers.copies, numbers.size = numbers.copies * numbers.size, None
    if choices.copies > numbers.copies == 1:
        numbers.copies, hint = choices.copies, f"write '{choices.copies} units of' before its name"
        message = f"took x{numbers.copies} to be that many units, each with its vehicle"
        fielded.guess("assumed-size", message, line.place.span, hint)
    team = fielded.rank_and_file().figures
    if numbers.size and (line.is_posted or name.count) and numbers.size * team <= most:
        numbers.size *= team  # A poster counts guns, and not their crew.
    COPIES.check(numbers.copies, line.place.span)
    if 0 in (numbers.copies, numbers.size):
        hint = "give at least 1, or start the line with # to leave it out"
        place = next((each.place for each in line.amounts if each.value == 0), line.place)
        raise InputError(error("no-figures", "it has no figures", place.span, hint))
    return numbers


def _stated_numbers(
    line: ListedUnit, fielded: Fielded, others: int
) -> tuple[_Numbers, Amount | None]:
    """Sort the numbers that follow a name, and give any `2x` before it.

    `others` counts the vehicles and drones on its line.
    """
    amounts = [*line.amounts, *(e.says for e in line.choices if isinstance(e.says, Amount))]
    name, (least, most) = line.name, fielded.size_range()
    stated = {kind: [each for each in amounts if each.measure is kind] for kind in Measure}
    numbers = _Numbers(parts=[None, *stated[Measure.PARTS]][-1], prices=stated[Measure.POINTS])
    sizes = stated[Measure.FIGURES] + [
        replace(each, value=most if least == most else max(each.value - others, 1))
        for each in stated[Measure.MODELS]
    ]
    times = next(iter(stated[Measure.TIMES] + stated[Measure.COPIES]), None)
    is_counted = bool(name.count or (times and _are_figures(times, name.name, fielded.unit)))
    for each in (each for each in amounts if each.measure in _UNSTATED):
        is_open = all(
            e.value < least <= each.value and e not in amounts[: amounts.index(each)] for e in sizes
        )
        if _is_a_size(each, line, fielded, is_open=is_open, is_counted=is_counted):
            sizes.append(each)
        elif each.measure is Measure.AFTER_NAME and each.value < _SMALLEST_PRICE:
            numbers.callsign = name.place.through(each.place).text
        else:
            numbers.prices.append(each)
    if len({each.value for each in sizes}) > 1:
        fewer, size, *more = sorted(sizes, key=lambda each: each.value)
        if times or name.count or more or fewer.value >= least:
            raise InputError(error("syntax", "a second size", sizes[1].place.span, "give just one"))
        sizes, times = [size], replace(fewer, measure=Measure.COPIES)  # Boyz (20) x2
    numbers.copies, numbers.size = times.value if times else 1, sizes[0].value if sizes else None
    return numbers, times


def _is_a_size(
    number: Amount, line: ListedUnit, fielded: Fielded, *, is_open: bool, is_counted: bool
) -> bool:
    """Tell the size of `Boyz (20)`, `Wraiths 3` or `Boyz - 20` from a price or an ordinal."""
    value, unit, most = number.value, fielded.unit, fielded.size_range()[1]
    if not is_open or value > max(most, LARGEST_MOB) or value >= (unit.points or 0) > most:
        return False
    if number.measure is Measure.BRACKETED:
        return True
    if is_counted or not (number in line.amounts or number is line.choices[0].says):
        return False
    if number.measure is Measure.AFTER_NAME and value < _SMALLEST_PRICE:
        return is_plural(line.name.name) or 1 < unit.figures <= value
    if number.measure is Measure.APART and value >= _SMALLEST_PRICE:
        if value > most and fielded.is_bound:
            return False
        message, hint = f"took {value} to be its figures", f"write x{value} or '{value} points'"
        record = fielded.remark if 2 * value < (unit.points or 0) else fielded.guess
        record("assumed-size", message, number.place.span, hint)
    return True


def _are_copies(numbers: _Numbers, line: ListedUnit, fielded: Fielded, *, has_orders: bool) -> bool:
    """Tell whether the number of `Rhino x2`, or of a posted `Veterans x2 - 310`, counts units."""
    size, (least, most) = numbers.size or 0, fielded.size_range()
    is_priced = any(each.measure is not Measure.POINTS for each in numbers.prices)
    is_posted = line.is_loose or is_priced or len(line.used) > 1
    if most == 1 and fielded.is_vehicle:
        return is_posted or not has_orders
    if not (is_posted and size > 1 and (2 * size < least or most == 1)):
        return False
    hint = f"write '{size} units of' before its name or, for figures, 'x{size}:' after it"
    fielded.guess("assumed-size", f"took x{size} to be {size} units", line.place.span, hint)
    return True


def _are_figures(times: Amount, name: str, unit: Unit) -> bool:
    """`10x Boyz` is ten figures, because a mob has no more to start with. `2x Boyz` is two mobs."""
    is_enough = 2 < unit.figures <= times.value
    return times.measure is Measure.TIMES and is_enough and not is_collective(name)


def _count_before_name(
    numbers: _Numbers, line: ListedUnit, fielded: Fielded, orders: list[Purchase], has_copies: bool
) -> None:
    """Decide what the number counts in `12 Boyz`, `2 Rhinos` and `2 Infantry Squads`."""
    count, name = line.name.count or 0, line.name.name
    (least, most), team = fielded.size_range(), fielded.rank_and_file().figures
    span, hint = line.place.span, f"write '{count} units of' before its name, or x{count} after it"
    if has_copies and numbers.size is None:
        numbers.size = count
    elif numbers.size is not None:
        numbers.copies = count
        if numbers.size < least <= count:
            numbers.copies, numbers.size = numbers.size, count  # 10 Boyz x2
            fielded.guess(
                "assumed-size", f"took it as {numbers.copies} units of {count}", span, hint
            )
    elif team > 1 and fielded.row_named(line.name) == fielded.rank_and_file():
        numbers.size = count  # 3 Heavy Weapon Teams
    elif is_collective(name) and not is_plural(name) and 2 < least <= count <= most:
        numbers.size = count
        fielded.guess("assumed-size", f"took it as one unit of {count}", span, hint)
    elif fielded.is_vehicle and count <= most and _is_one_squadron(count, fielded, orders):
        numbers.size = count
    elif most == 1 or fielded.is_vehicle or is_collective(name):
        numbers.copies = count
    elif count > 1 or least == 1 or team > 1:
        numbers.size = count


def _is_one_squadron(count: int, fielded: Fielded, orders: list[Purchase]) -> bool:
    """Tell wargear that is counted for all the vehicles: `2 Speeders (1 MM, 1 Typhoon)`."""
    named = [each.bearer or each.gains[0].phrase for each in orders if each.bearer or each.gains]
    is_shared_out = len(named) > 1 and sum(each.count or count for each in named) == count
    return is_shared_out or models_implied(fielded, orders) > 1


def _times_before_name(
    numbers: _Numbers, times: Amount, line: ListedUnit, fielded: Fielded
) -> None:
    count, unit, span, name = times.value, fielded.unit, times.place.span, line.name.name
    is_in_doubt = (
        max(unit.figures, 2) <= count <= fielded.size_range()[1] and not fielded.is_vehicle
    )
    price = max([last_price(line), *(each.value for each in numbers.prices)])
    is_too_cheap = unit.figures > 1 and 0 < 4 * price < 3 * count * (unit.points or 0)
    as_units = f"for that many units, write '{count} units of {name}'"
    is_sure = _are_figures(times, name, unit) or (is_in_doubt and is_too_cheap and count > 2)
    if is_sure or (is_in_doubt and (price or line.is_loose) and not is_collective(name)):
        numbers.copies, numbers.size = 1, count
        record = fielded.remark if is_sure or is_plural(name) else fielded.guess
        record("assumed-size", f"took '{count}x' to be {count} figures", span, as_units)
    elif is_in_doubt and copies_may_be_figures(count, name):
        hint = f"write '{count} units of {name}' or, for one unit, '{name} x{count}'"
        fielded.guess("assumed-size", f"took '{count}x' to be {count} units", span, hint)


def _points(line: ListedUnit, fielded: Fielded, numbers: _Numbers, beside: int) -> int | None:
    """Give the price that the list states for one such unit, or else the sum of the codex's.

    `beside` is the cost of the transport on its line.
    """
    usual = fielded.points or fielded.unit.points or 0
    of_choices = [p.points for e in line.choices for p in e.phrases if p.points is not None]
    # A small number is an option's price, unless it says `points` and stands alone.
    stated = [e.value for e in numbers.prices if e.measure is Measure.POINTS or 2 * e.value > usual]
    stated += [each for each in of_choices[-1:] if 5 * each >= 4 * (usual + beside) > 0]
    if not stated or max(stated) + sum(of_choices) == fielded.points:
        return fielded.points
    total = max(stated)
    if total == fielded.unit.points and len(line.used) > 1:
        return fielded.points  # The lines below it have their own prices.
    # It may be for all the copies, and for their transports too.
    if usual and 4 * total > 3 * numbers.copies * usual > 3 * usual:
        total //= numbers.copies
    total -= beside if total > max(usual + beside // 2, beside) else 0
    may_grow = numbers.size is None and fielded.unit.figures == fielded.loadout.figures > 2
    if may_grow and 2 * total > 3 * usual > 0 and fielded.size_range()[1] > fielded.unit.figures:
        message = f"no size is given: took {fielded.unit.figures} figures, though it costs {total}"
        fielded.guess("assumed-size", message, line.place.span, "give its size, as in x10")
    return total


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
