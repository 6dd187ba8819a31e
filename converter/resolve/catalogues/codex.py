"""A catalogue or game system becomes a codex, with one card for each unit at its defaults."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath

from converter.common.diagnostics import CommandHint, Diagnostic, Skipped, note
from converter.common.garbage import no_collection
from converter.common.names import capitalised, name_key
from converter.resolve.catalogues.composition import compose
from converter.resolve.catalogues.defaults import describe, name_of
from converter.resolve.catalogues.discovery import Discovery, FoundEntry, holds_only, members_of
from converter.resolve.catalogues.offerings import Offering
from converter.resolve.catalogues.options import Kits, implied_weapons, unowned_guns, with_options
from converter.resolve.default_wargear import DefaultWargear
from converter.resolve.loadout import Loadout
from converter.resolve.selections.profiles import (
    Fault,
    ProfileIndex,
    UnitDraft,
    bad_cells,
    read_gear,
    refuse_other_game,
)
from converter.resolve.selections.units import NO_WEAPONS, Assembled, assemble
from converter.syntax.catalogue import Catalogue
from converter.syntax.labels import is_sentence, is_within, tidy, word_set
from converter.syntax.source import Context
from converter.wh40k import Force, Gear, Reading, Unit
from converter.wh40k.editions import edition_of
from converter.wh40k.traits import Slot, slot_of


@no_collection()
def resolve_catalogue(catalogue: Catalogue, context: Context) -> Reading:
    game, span = tidy(catalogue.game) or None, catalogue.span
    refuse_other_game(game, catalogue.profiles(), span)
    library, defaults = ProfileIndex(catalogue.profiles()), DefaultWargear(context, catalogue.name)
    discovery = Discovery(catalogue)
    kits = Kits(discovery.contents, library, span)
    codex = CatalogueUnits()
    companions: list[Unit] = []
    diagnostics: list[Diagnostic] = []
    for found in discovery.units():
        draft = UnitDraft(found.choice.entry.definition.span, library, defaults)
        own, others = _build(found, kits, draft)
        if own and codex.lacks(own, is_listed=found.parent is None):
            codex.add(with_options(own, found.choice, kits))
        companions += others.units
        codex.skipped += others.skipped
        # An entry with no stat line is a fault in an army, but usual in a catalogue.
        diagnostics += [each for each in others.errors if each.code == "limit"]
    for unit in companions:
        if codex.lacks(unit, is_listed=False):
            codex.add(unit)
    armoury, faults = _armoury(catalogue, codex.units)
    if not codex.units:
        message = "it holds no units, only what other catalogues draw on"
        hint = CommandHint(
            "convert the catalogue of an army, with this file beside it",
            "drop the catalogue of an army on this page",
        )
        diagnostics.append(note("no-units", message, span, hint))
    force = Force(
        name=tidy(catalogue.name) or PurePath(span.file).stem,
        edition=edition_of(game),
        game_system=game,
        units=tuple(codex.units),
        armoury=armoury,
        skipped=codex.without_cards(discovery.skipped),
        span=span,
    )
    problems = (*catalogue.faults(), *diagnostics, *faults)
    return Reading(forces=(force,), diagnostics=problems, files=catalogue.files)


_LONGEST_NAME = 300


def _build(found: FoundEntry, kits: Kits, draft: UnitDraft) -> tuple[Unit | None, Assembled]:
    """Give an entry's own unit, and whatever else its defaults hold, such as a tank's drones."""
    top = found.choice
    selection = replace(describe(top), name=_title(found), primary_category=found.role)
    if found.is_part:
        draft.mention("part-of-unit", f"the catalogue offers it as part of {found.parent}")
    if found.stand_in:
        draft.assume("assumed-size", f"no size is given: {found.stand_in} is taken")
    composed = compose(top, selection, draft)
    others = assemble(composed, draft.span.file, draft.library, draft.defaults)
    if len(others.units) > 1 and not is_within(others.units[0].name, selection.name):
        reason = holds_only([each.name for each in others.units])
        others.skipped = [Skipped(name=selection.name, reason=reason, span=draft.span)]
        return None, others
    if not others.units:
        return None, others
    unit = others.units.pop(0)
    # As the file has it: marks such as (FW) and [Legends] are all that tells some units apart.
    name = " ".join(selection.name[:_LONGEST_NAME].split()) or unit.name
    if chosen := ", ".join(dict.fromkeys(_assumed_choices(top, kits))):
        draft.assume("assumed-choice", f"no default is given: {chosen} assumed")
    unit = _as_its_options_show(unit, top, kits, draft)
    apart = [name_of(each) for member in members_of(top) for each in member.picks() if each.apart]
    if cards := [each for each in (*apart, *(e.name for e in others.units)) if each != name]:
        message = f"comes with {', '.join(dict.fromkeys(cards))}, on a separate card"
        draft.mention("part-of-unit", message)
    problems = (*draft.problems_of(name), *(each.but(unit=name) for each in unit.diagnostics))
    return unit.but(name=name, notes=(*draft.notes, *unit.notes), diagnostics=problems), others


def _title(found: FoundEntry) -> str:
    """A figure offered by a sentence, or by the name of its gun, goes by its stat line."""
    entry, name = found.choice.entry, name_of(found.choice)
    line = next(iter(entry.profiles("model")), None)
    if line is None or found.parent is None:
        return name
    is_a_gun = any(is_within(name, each.name) for each in entry.profiles("weapon"))
    is_unrelated = not word_set(name) & word_set(line.name)
    return line.name if is_sentence(name) or (is_a_gun and is_unrelated) else name


def _assumed_choices(top: Offering, kits: Kits) -> Iterator[str]:
    """Name the assumed choices that can change a die. A squad's commonest figure is not one."""
    for each in members_of(top):
        if each.assumed and kits.matters(each):
            kit = kits.of(each)
            is_vehicle = kit.profile is not None and kit.profile.is_vehicle
            is_weapon = not kit.profile and any(slot_of(gear) is not Slot.NONE for gear in kit.gear)
            if is_weapon or is_vehicle:
                yield tidy(name_of(each))


def _as_its_options_show(unit: Unit, top: Offering, kits: Kits, draft: UnitDraft) -> Unit:
    """Give figures the weapons that their options imply, and take away any that they rule out."""
    loadout = Loadout.of(unit.groups)
    implied: dict[str, None] = {}
    for bearer, gear in implied_weapons(unit, top, kits):
        for rank in loadout.ranks:
            if rank.profile.name == bearer and not rank.holding(slot_of(gear)):
                rank.take(gear)
                implied[gear.name] = None
    if implied:
        draft.assume("assumed-wargear", f"{', '.join(implied)} assumed from the unit's options")
        notes = tuple(each for each in unit.notes if each != capitalised(NO_WEAPONS))
        problems = tuple(each for each in unit.diagnostics if each.code != "no-wargear")
        unit = unit.but(groups=loadout.groups(), notes=notes, diagnostics=problems)
    for bearer, gun in unowned_guns(unit, top, kits):
        draft.assume("assumed-bearer", f"by his options, {bearer} has no {gun.name}")
        for rank in (each for each in loadout.ranks if each.profile.name == bearer):
            rank.change((), [gun.name])
    return unit.but(groups=loadout.groups())


class CatalogueUnits:
    """A codex keeps one card for a unit that its file writes out in several places."""

    def __init__(self) -> None:
        self.units: list[Unit] = []
        self.skipped: list[Skipped] = []
        self._by_name: dict[str, list[Unit]] = {}
        self._by_figures: dict[object, Unit] = {}

    def lacks(self, unit: Unit, is_listed: bool) -> bool:
        """Tell whether a unit repeats no other. Only an exact copy repeats one that is listed."""
        namesakes, figures = self._by_name.get(_key(unit.name), []), _figures(unit)
        if is_listed:
            return not any(e.name == unit.name and _figures(e) == figures for e in namesakes)
        if any(_profile_names(each) & _profile_names(unit) for each in namesakes):
            return False
        if (twin := self._by_figures.get(figures)) and is_within(twin.name, unit.name):
            reason = f"its card would be the same as that of {twin.name}"
            self.skipped.append(Skipped(name=unit.name, reason=reason, span=unit.span))
            return False
        return True

    def add(self, unit: Unit) -> None:
        self.units.append(unit)
        self._by_name.setdefault(_key(unit.name), []).append(unit)
        self._by_figures.setdefault(_figures(unit), unit)

    def without_cards(self, others: Sequence[Skipped]) -> tuple[Skipped, ...]:
        """Give each skipped name once, and none that got a card by another way."""
        first: dict[str, Skipped] = {}
        for each in (*others, *self.skipped):
            if _key(each.name) not in self._by_name:
                first.setdefault(each.name, each)
        return tuple(first.values())


def _key(name: str) -> str:
    return name_key(tidy(name))


def _figures(unit: Unit) -> object:
    return frozenset((each.profile, each.count, frozenset(each.wargear)) for each in unit.groups)


def _profile_names(unit: Unit) -> set[str]:
    """Name its stat lines, which a formation's copy of a squad shares though it is larger."""
    return {name_key(each.profile.name) for each in unit.groups}


def _armoury(
    catalogue: Catalogue, units: Iterable[Unit]
) -> tuple[tuple[Gear, ...], list[Diagnostic]]:
    """Give every weapon that it defines or links to, and a warning for each unreadable cell."""
    faults: list[Fault] = []
    weapons: dict[object, Gear] = {}
    for family in catalogue.weapon_families():
        for gear in read_gear(family, faults):
            weapons.setdefault((name_key(gear.name), gear.modes), gear)
    names = {name_key(each.name) for each in weapons.values()}
    for gear in (each for unit in units for each in unit.held_or_offered):
        if gear.modes and name_key(gear.name) not in names:
            names.add(name_key(gear.name))
            weapons[gear.name] = gear.but(count=1)
    hint = CommandHint(
        "if you use that weapon, convert with -o army.40k and mend it there",
        "if you use that weapon, choose its dice on the card to correct them",
    )
    return tuple(weapons.values()), bad_cells(faults, catalogue.span, hint)
