"""Arms those whom an old file leaves with nothing to shoot."""

from collections.abc import Iterable, Sequence

from converter.readers.battlescribe.assembly.figures import Figure, rank_and_file
from converter.readers.battlescribe.assembly.findings import EDIT_IT, Findings
from converter.readers.battlescribe.assembly.hands import Hand, hand_of
from converter.readers.battlescribe.assembly.keywords import is_later
from converter.readers.battlescribe.assembly.labels import word_set
from converter.readers.battlescribe.assembly.lookup import look_up
from converter.readers.battlescribe.assembly.words import (
    mentions,
    standard_armament,
    standard_wargear,
)
from converter.readers.battlescribe.selection import Selection
from converter.syntax.armoury import standard_armoury
from converter.wh40k import Gear, GearKind


def assume_missing(figures: Sequence[Figure], unit: Selection, findings: Findings) -> None:
    troopers = rank_and_file(figures)
    _arm_troops(figures, troopers, unit, findings)
    for hull in (each for each in figures if each.profile.is_vehicle and not _is_armed(each)):
        guns = map(standard_armoury().find, standard_armament(hull.profile.name))
        _assume(hull, [*filter(None, guns)], True, findings)
    if not any(map(_is_armed, figures)):
        findings.assume("no-wargear", "the file lists no weapons for it")


def _arm_troops(
    figures: Sequence[Figure], troopers: Sequence[Figure], unit: Selection, findings: Findings
) -> None:
    kin = (e for e in figures if e.leads and word_set(e.name) & word_set(troopers[0].name))
    leaders_guns = [gun for each in kin for gun in each.holding(Hand.GUN)]
    shooters = {
        each.name for each in figures if each.holding(Hand.GUN) or each.holding(Hand.PISTOL)
    }
    blades = {each.name for each in figures if each.holding(Hand.MELEE)}
    # Whoever leads pistols and blades has no rifle either.
    close_in = all(t.holding(Hand.PISTOL) and t.holding(Hand.MELEE) for t in troopers)
    no_rifles = close_in and not any(each.holding(Hand.GUN) for each in troopers)
    for figure in figures:
        if figure.machine or is_later(figure.profile) or figure.holding(Hand.GUN):
            continue
        labels = f"{unit.name} {figure.name} {figure.profile.name}"
        usual = _known(standard_wargear(labels, unit.rules), findings)
        if usual and no_rifles and figure.leads and not mentions(labels, "mount"):
            usual = [*troopers[0].holding(Hand.PISTOL), *troopers[0].holding(Hand.MELEE)]
        if not usual and figure in troopers and not set(figure.hands) - {Hand.NONE}:
            usual = leaders_guns[:1]
        has_chosen = figure.name in blades or figure not in troopers
        if figure.name in shooters and has_chosen and not mentions(labels, "mount"):
            continue
        melee = figure.holding(Hand.MELEE)
        full = sum(e.count for e in melee) > 1 or any(mentions(e.name, "both_hands") for e in melee)
        given = [each for each in usual if not (full or figure.holding(hand_of(each)))]
        _assume(figure, given, figure in troopers and Hand.GUN in map(hand_of, given), findings)


def _assume(figure: Figure, wargear: Sequence[Gear], sets_dice: bool, findings: Findings) -> None:
    for gear in wargear:
        figure.take(gear)
    if wargear:
        names = " and ".join(each.name for each in wargear)
        message = f"the file leaves out the weapons of {figure.profile.name}: {names} assumed"
        findings.assume("assumed-wargear", message, EDIT_IT if sets_dice else None)


def _known(names: Iterable[str], findings: Findings) -> list[Gear]:
    return [gear for name in names if (gear := look_up(name, findings))]


def _is_armed(figure: Figure) -> bool:
    return any(each.kind is not GearKind.EQUIPMENT for each in figure.wargear)
