"""One entry at its defaults becomes a unit, with its options and a note for each assumption."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from converter.common.diagnostics import Diagnostic, Skipped, note, warning
from converter.common.names import capitalised
from converter.readers.battlescribe.assembly.findings import EDIT_IT
from converter.readers.battlescribe.assembly.hands import Hand, hand_of
from converter.readers.battlescribe.assembly.labels import is_within, tidy, word_set
from converter.readers.battlescribe.assembly.library import Library
from converter.readers.battlescribe.assembly.units import assemble
from converter.readers.battlescribe.catalogues.choices import Choice
from converter.readers.battlescribe.catalogues.composition import compose
from converter.readers.battlescribe.catalogues.describing import describe, name_of
from converter.readers.battlescribe.catalogues.discovery import Found, holds_only
from converter.readers.battlescribe.catalogues.implied import implied_weapons, unowned_guns
from converter.readers.battlescribe.catalogues.kits import Kits
from converter.readers.battlescribe.catalogues.options import with_options
from converter.readers.battlescribe.catalogues.separation import members_of
from converter.readers.battlescribe.catalogues.wording import is_sentence
from converter.wh40k import Gear, Unit

_LONGEST_NAME = 300


@dataclass(frozen=True, slots=True)
class Built:
    own: Unit | None
    companions: Sequence[Unit]
    """Other units that its defaults hold, such as a tank's drones."""
    skipped: Sequence[Skipped]
    errors: Sequence[Diagnostic]


def build(found: Found, library: Library, kits: Kits) -> Built:
    top = found.choice
    span = top.index.span(top.entry.definition)
    selection = replace(describe(top), name=_title(found), primary_category=found.role)
    composed = compose(top, selection, found.role)
    assembled = assemble(composed.selection, span.file, library)
    units, skipped = assembled.units, assembled.skipped
    # An entry with no stat line is a fault in an army, but usual in a catalogue.
    errors = [each for each in assembled.errors if each.code == "limit"]
    if len(units) > 1 and not is_within(units[0].name, selection.name):
        reason = holds_only([each.name for each in units])
        return Built(None, units, [Skipped(name=selection.name, reason=reason, span=span)], errors)
    if not units:
        return Built(None, (), skipped, errors)
    # As the file has it: marks such as (FW) and [Legends] are all that tells some units apart.
    name = " ".join(selection.name[:_LONGEST_NAME].split()) or units[0].name
    unit, implied = _armed(units[0].but(name=name), top, kits)
    assumptions = [*found.assumptions, *_assumptions(top, kits, composed.assumed, implied)]
    for bearer, gun in list(unowned_guns(unit, top, kits)):
        unit = _disarmed(unit, bearer, gun)
        assumptions.append(note("assumed-bearer", f"by his options, {bearer} has no {gun.name}"))
    apart = [name_of(each) for member in members_of(top) for each in member.picks() if each.apart]
    if others := [each for each in (*apart, *(e.name for e in units[1:])) if each != name]:
        message = f"comes with {', '.join(dict.fromkeys(others))}, on a separate card"
        assumptions.append(note("part-of-unit", message))
    unit = _without_note(unit, "no-wargear") if implied else unit
    return Built(_noted(with_options(unit, top, kits), assumptions), units[1:], skipped, errors)


def _assumptions(top: Choice, kits: Kits, size: str | None, implied: str) -> Iterator[Diagnostic]:
    if size:
        yield warning("assumed-size", size, hint=EDIT_IT)
    if chosen := ", ".join(dict.fromkeys(_assumed_choices(top, kits))):
        yield note("assumed-choice", f"no default is given: {chosen} assumed")
    if implied:
        yield note("assumed-wargear", f"{implied} assumed from the unit's options")


def _title(found: Found) -> str:
    """A figure offered by a sentence, or by the name of its gun, goes by its stat line."""
    entry, name = found.choice.entry, name_of(found.choice)
    line = next(entry.profiles("model"), None)
    if line is None or found.parent is None:
        return name
    is_a_gun = any(is_within(name, each.name) for each in entry.profiles("weapon"))
    is_unrelated = not word_set(name) & word_set(line.name)
    return line.name if is_sentence(name) or (is_a_gun and is_unrelated) else name


def _assumed_choices(top: Choice, kits: Kits) -> Iterator[str]:
    """Those that can change a die. The commonest figure of a squad goes without saying."""
    for each in members_of(top):
        if each.assumed and kits.matters(each):
            kit = kits.of(each)
            is_vehicle = kit.profile is not None and kit.profile.is_vehicle
            is_weapon = not kit.profile and any(hand_of(gear) is not Hand.NONE for gear in kit.gear)
            if is_weapon or is_vehicle:
                yield tidy(name_of(each))


def _armed(unit: Unit, top: Choice, kits: Kits) -> tuple[Unit, str]:
    groups = unit.groups
    names: dict[str, None] = {}
    for bearer, gear in implied_weapons(unit, top, kits):
        lacking = [
            each.profile.name == bearer and hand_of(gear) not in map(hand_of, each.wargear)
            for each in groups
        ]
        groups = tuple(
            each.but(wargear=(*each.wargear, gear)) if lacks else each
            for each, lacks in zip(groups, lacking, strict=True)
        )
        if any(lacking):
            names[gear.name] = None
    return unit.but(groups=groups), ", ".join(names)


def _disarmed(unit: Unit, bearer: str, gun: Gear) -> Unit:
    groups = (
        each.but(wargear=tuple(gear for gear in each.wargear if gear != gun))
        if each.profile.name == bearer
        else each
        for each in unit.groups
    )
    return unit.but(groups=tuple(groups))


def _without_note(unit: Unit, code: str) -> Unit:
    said = {each.message.lower() for each in unit.diagnostics if each.code == code}
    return unit.but(
        notes=tuple(each for each in unit.notes if each.lower() not in said),
        diagnostics=tuple(each for each in unit.diagnostics if each.code != code),
    )


def _noted(unit: Unit, assumptions: list[Diagnostic]) -> Unit:
    notes = tuple(capitalised(each.message) for each in assumptions)
    problems = (*(each.but(span=unit.span) for each in assumptions), *unit.diagnostics)
    diagnostics = tuple(each.but(unit=unit.name) for each in problems)
    return unit.but(notes=notes + unit.notes, diagnostics=diagnostics)
