"""Turns one line of a list into its units."""

from dataclasses import dataclass, replace
from string import ascii_lowercase

from converter.common.diagnostics import Diagnostic, InputError, error, note, reporting, warning
from converter.common.limits import CHOICES, COPIES
from converter.common.names import counted
from converter.readers.armylist.arming import Arming
from converter.readers.armylist.choices import Choices, Request
from converter.readers.armylist.library import Found, is_collective
from converter.readers.armylist.muster import Muster
from converter.readers.armylist.posted import as_points
from converter.readers.armylist.requests import (
    adds_models,
    bring_models,
    models_implied,
    own_gear,
    read_order,
)
from converter.readers.armylist.splitting import split_unit
from converter.readers.armylist.unit_line import PlacedLine
from converter.resolve.names import is_for_spare_row, subject, target_in, with_exact_target
from converter.syntax.armoury import Armoury
from converter.syntax.tree import Phrase
from converter.wh40k import Force, Gear, Override, SizeLimit, Unit

_LARGEST_MOB = 30


@dataclass(slots=True)
class Recruit:
    """A unit of the list, before it is joined to others."""

    unit: Unit
    callsign: str | None = None
    """As typed, without the number that tells copies apart."""
    attached_to: Phrase | None = None
    rides_in: Phrase | None = None
    follows: bool = False
    """Whether it was split from the unit before it."""


def recruit(
    line: PlacedLine, found: Found, army: Force, typed: Armoury, problems: list[Diagnostic]
) -> list[Recruit]:
    """`typed` is the wargear that the list defines. Raises `InputError` for a wrong number."""
    CHOICES.check(len(line.choices), line.name.place.span)
    line = _with_bracketed_price(line, found.unit, problems)
    copies, size = _copies_and_size(line, found.unit)
    if size is None and 2 < found.unit.figures <= copies and not is_collective(line.record.name):
        message = f"took '{copies}x' to be {copies} units, not {copies} figures"
        hint = f"for one unit, write '{line.record.name} x{copies}'; or give each its size"
        problems.append(warning("assumed-size", message, line.whole.span, hint))
    entry = found.unit if found.codex.is_typed_in_list else _with_profiles(found.unit, typed)
    bound = not found.codex.is_typed_in_list or bool(entry.sizes or entry.options)
    muster, choices = Muster(entry, bound, diagnostics=problems), Choices()
    if line.implied:
        choices.requests.append(Request((line.implied,), line.implied.place, everyone=True))
    for text in line.choices:
        with reporting(problems):
            choices.add(text)
    armoury = Armoury(own_gear(muster), parent=Armoury.joined([typed, found.codex.armoury]))
    _fit_out(muster, choices, armoury, size, line)

    unit = entry.but(
        groups=muster.loadout.groups(),
        points=muster.points if choices.points is None else choices.points,
        edition=entry.edition or found.codex.force.edition,
        aliases=(),
        spare_profiles=(),
        sizes=(),
        options=(),
        commands=False,
        key=None,
        attached_to=None,
        rides_in=None,
        span=line.name.place.span,
    )
    unit = unit.but(overrides=_overrides(unit, found, army, choices.overrides))
    parts = _split(unit, choices, problems)
    problems = [*entry.diagnostics, *(each.but(unit=unit.name) for each in problems)]
    callsign = line.record.callsign or entry.callsign
    return [
        Recruit(
            part.but(
                sizes=_sizes_of_lone_figure(part, entry),
                callsign=callsign and callsign + _suffix(copy, copies, at, len(parts)),
                commands=choices.commands and copy == at == 0,
                diagnostics=tuple(dict.fromkeys(problems)),
            ),
            callsign,
            choices.attached_to,
            choices.rides_in,
            follows=at > 0,
        )
        for copy in range(copies)
        for at, part in enumerate(parts)
    ]


def _sizes_of_lone_figure(unit: Unit, entry: Unit) -> tuple[SizeLimit, ...]:
    """Keep the codex's limit for a single figure, as it tells a squad of one from a character."""
    if unit.figures != 1 or unit.groups[0].profile.is_vehicle:
        return ()
    name = unit.groups[0].profile.name
    return tuple(each for each in entry.sizes if each.profile == name and each.most > 1)


def _fit_out(
    muster: Muster, choices: Choices, armoury: Armoury, size: int | None, line: PlacedLine
) -> None:
    orders = [read_order(muster, each, armoury) for each in choices.requests]
    if size is not None:
        size += sum(e.models for e in orders if e.follows_plus and not adds_models(muster, e))
        # Drones come on top of the number given, unless the codex leaves no room for that.
        added = sum(adds_models(muster, each) for each in orders)
        least, most = muster.size_range()
        muster.resize(
            size - added if size > most >= size - added >= least else size, line.size.span
        )
    elif muster.loadout.models == 1:
        models, span = models_implied(muster, orders), line.name.place.span
        if 1 < models <= muster.size_range()[1] // muster.loadout.figures:
            muster.resize(models * muster.loadout.figures, span)
            message, hint = f"took it as {models} models, to carry its guns", "give its size"
            muster.diagnostics.append(warning("assumed-size", message, span, hint))
    for order in orders:
        with reporting(muster.diagnostics):
            bring_models(muster, order)
    Arming(muster).obey_all(orders)


def _with_bracketed_price(line: PlacedLine, unit: Unit, problems: list[Diagnostic]) -> PlacedLine:
    """`Tactical Squad (10)` is a size, and `Tactical Squad (90)` a price."""
    number = line.record.size or 0
    if line.size.text != f"({number})" or number <= max(_LARGEST_MOB, 2 * unit.figures):
        return line
    if number <= sum(each.most for each in unit.sizes):
        return line
    message, hint = f"took {number} to be its points", f"for that many figures, write x{number}"
    problems.append(note("assumed-size", message, line.size.span, hint))
    choices = (*line.choices, as_points(line.size, number))
    return replace(line, record=replace(line.record, size=None), choices=choices)


def _copies_and_size(line: PlacedLine, unit: Unit) -> tuple[int, int | None]:
    record = line.record
    copies, size = record.copies, record.size
    lone = unit.figures == 1 and not any(each.most > 1 for each in unit.sizes)
    vehicle = unit.groups[0].profile.is_vehicle
    if size and lone and vehicle and record.count is None and not line.choices:
        copies, size = copies * size, None  # Rhinos come in no squadron
    elif record.count is not None:
        if size is not None or lone or vehicle or is_collective(record.name):
            copies = record.count
        else:
            size = record.count
    COPIES.check(copies, line.whole.span)
    if 0 in (copies, size):
        hint = "give at least 1, or start the line with # to leave it out"
        raise InputError(error("no-figures", "it has no figures", line.size.span, hint))
    return copies, size


def _with_profiles(unit: Unit, typed: Armoury) -> Unit:
    """A weapon table in the list stands before the codex's own."""
    if not typed.names():
        return unit

    def profiled(gear: tuple[Gear, ...]) -> tuple[Gear, ...]:
        found = ((each, typed.find(each.name)) for each in gear)
        return tuple(new.but(count=old.count) if new else old for old, new in found)

    return unit.but(
        groups=tuple(each.but(wargear=profiled(each.wargear)) for each in unit.groups),
        options=tuple(each.but(gear=profiled(each.gear)) for each in unit.options),
    )


def _overrides(unit: Unit, found: Found, army: Force, own: list[Override]) -> tuple[Override, ...]:
    """The codex's, then the unit's, then the line's. The list's word is the last."""

    def applies(override: Override) -> bool:
        return override.target is None or target_in(unit, override.target) is not None

    own = [with_exact_target(each, unit) for each in own]
    by_army = set(map(subject, army.overrides))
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


def _split(unit: Unit, choices: Choices, problems: list[Diagnostic]) -> list[Unit]:
    if choices.split_at is None or choices.parts == 1:
        return [unit]
    models = unit.models
    if not 0 < choices.parts <= min(models, len(ascii_lowercase)):
        message = f"{counted(models, 'model')} cannot be split in {choices.parts}"
        hint = "split it into fewer parts, or make it bigger"
        problems.append(warning("bad-split", message, choices.split_at.span, hint))
        return [unit]
    return split_unit(unit, choices.parts)


def _suffix(copy: int, copies: int, part: int, parts: int) -> str:
    """`Lantern 2`, `Lantern 2a`."""
    if copies > 1:
        return f" {copy + 1}{ascii_lowercase[part] if parts > 1 else ''}"
    return f" {part + 1}" if parts > 1 else ""
