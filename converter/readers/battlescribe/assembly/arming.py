"""Gives the figures of an entry its wargear and saves."""

from collections.abc import Sequence
from dataclasses import replace

from converter.common.names import phrase
from converter.readers.battlescribe.assembly.abilities import (
    invulnerable_save,
    prose,
    with_invulnerable,
)
from converter.readers.battlescribe.assembly.figures import Figure, rank_and_file
from converter.readers.battlescribe.assembly.findings import Findings
from converter.readers.battlescribe.assembly.hands import Hand, hand_of, is_special
from converter.readers.battlescribe.assembly.labels import is_within
from converter.readers.battlescribe.assembly.sharing import give_to_all, share
from converter.readers.battlescribe.assembly.standard import listed_gear, unloaded
from converter.readers.battlescribe.assembly.structure import Part
from converter.readers.battlescribe.assembly.wargear import Item, items_of
from converter.readers.battlescribe.selection import RawProfile
from converter.wh40k import GearKind


def arm(
    part: Part, own: list[Figure], below: list[Figure], is_inner: bool, findings: Findings
) -> None:
    """An entry that is one model arms that model; one that holds models arms them all."""
    if own:
        one = len(own) == 1 or any(each.profile.is_vehicle for each in own)
        is_model = one or is_inner or part.entry.kind == "model"
    else:
        is_model = part.entry.kind == "model" and _is_building(below)
    bearers = own if own and is_model else own + below
    if bearers:
        _hand_out(part, bearers, own, is_model, findings)
        _apply_saves(part, bearers)


def _hand_out(
    part: Part, bearers: list[Figure], own: list[Figure], is_model: bool, findings: Findings
) -> None:
    chosen = items_of(part.wargear, findings, holders=part.entry.number)
    guns = [each for each in bearers if each.profile.is_vehicle]
    crew = [each for each in bearers if not each.profile.is_vehicle] if guns else []
    if is_model and guns:
        bearers = guns[:1] if part.entry.number == 1 and _is_building(guns) else guns
    squad = not is_model and len(bearers) > 1 and not all(each.machine for each in bearers)
    troops = [each for each in bearers if not (each.is_gun or _is_attached(each, own))] or bearers
    for gear in listed_gear(part.entry, chosen, squad, findings, bearers):
        if not is_model and is_special(gear) and is_within(gear.name, part.entry.name):
            # A gun that holds its crew.
            chosen.append(Item(gear, part.count, gear.name, heading="one"))
        elif squad and gear.kind is GearKind.POWER:
            # The squad casts it once, and not once for each figure.
            rank_and_file(bearers)[0].take(gear)
        elif squad:
            give_to_all(Item(gear), troops, findings)
        else:
            for figure in crew if crew and hand_of(gear) is Hand.PISTOL else bearers:
                figure.take(gear)
    if not bearers[0].machine:
        chosen = [replace(each, gear=unloaded(each.gear)) for each in chosen]
    share(chosen, bearers, findings)


def _is_building(figures: Sequence[Figure]) -> bool:
    """One model that is made of several kinds of hull, and has each of its guns once."""
    hulls = {each.profile for each in figures}
    return len(hulls) > 1 and all(each.is_vehicle for each in hulls)


def _is_attached(figure: Figure, own: Sequence[Figure]) -> bool:
    """An officer who joins a squad that has a leader already, and brings his own pistol."""
    is_led = bool(own) and own[-1].leads
    return is_led and bool(figure.holding(Hand.PISTOL)) and figure not in own


def _apply_saves(part: Part, figures: Sequence[Figure]) -> None:
    """An ability that names some of the models is theirs alone."""
    abilities = [*part.entry.profiles, *(RawProfile(each, "", ()) for each in part.entry.rules)]
    for ability in abilities:
        if roll := invulnerable_save(ability):
            subject = prose(ability).partition("nvulnerable")[0]
            text = phrase(f"{ability.name.partition('nvulnerable')[2]} {subject}")
            named = [each for each in figures if phrase(each.name) in text]
            for figure in named or figures:
                figure.profile = with_invulnerable(figure.profile, roll)
