"""The wargear that a model has without choosing it: listed beside it, or named in prose."""

import re
from collections.abc import Sequence

from converter.common.names import name_key
from converter.readers.battlescribe.assembly.abilities import prose
from converter.readers.battlescribe.assembly.figures import Figure
from converter.readers.battlescribe.assembly.findings import Findings
from converter.readers.battlescribe.assembly.hands import Hand, hand_of, is_ammunition, is_special
from converter.readers.battlescribe.assembly.keywords import is_later
from converter.readers.battlescribe.assembly.labels import (
    is_within,
    model_name,
    split_armament,
    split_count,
    split_list,
)
from converter.readers.battlescribe.assembly.lookup import look_up
from converter.readers.battlescribe.assembly.profiles import as_modes, kind_of
from converter.readers.battlescribe.assembly.wargear import Item
from converter.readers.battlescribe.assembly.weapons import held_gear
from converter.readers.battlescribe.assembly.words import is_one_of, mentions
from converter.readers.battlescribe.selection import Selection
from converter.syntax.armoury import standard_armoury
from converter.wh40k import Gear, GearKind

_EQUIPPED = re.compile(r"(?:^|\. )[^.]{0,60}? (?:is|are) (?:armed|equipped) with:? ([^.]{1,200})")
_CONDITIONAL = re.compile(r"\b(?:if|while|when|that|which)\b", re.IGNORECASE)
_MOST_GUNS_CARRIED = 2


def listed_gear(
    entry: Selection,
    chosen: Sequence[Item],
    squad: bool,
    findings: Findings,
    bearers: Sequence[Figure] = (),
) -> list[Gear]:
    """What the entry of a model or unit gives each bearer, less what its choices stand for."""
    gear = held_gear(entry.profiles, findings)
    known = [*gear, *(each.gear for each in chosen)]
    gear += [each for each in _named_gear(entry, findings) if not _among(each, known)]
    armament = split_armament(entry.name)[1]
    gear = _with_shots_joined(entry, [_as_named(each, armament) for each in gear])
    machine = any(each.machine for each in bearers[:1])
    if len(bearers) > entry.number and not (squad or machine):
        # `Gun Drones` lists the carbine twice, as it does the drone.
        gear = [each.but(count=max(each.count * entry.number // len(bearers), 1)) for each in gear]
    # A vehicle can buy a second of what it has, but then the choice brings its own profile.
    taken = [each.gear for each in chosen if not (machine and _is_a_second(each))]
    taken += [each for figure in bearers for each in figure.wargear if hand_of(each) is Hand.GUN]
    gear = [each for each in gear if not _among(each, taken)]
    if not machine:
        gear = list(map(unloaded, gear))
    if not bearers:
        return gear
    if not squad:
        everyones = [each for each in chosen if each.number >= len(bearers)]
        return [each for each in gear if not _is_given_up(each, everyones, bearers[0])]
    guns = [each for each in gear if hand_of(each) is Hand.GUN]
    if len(guns) > _MOST_GUNS_CARRIED or len(set(map(is_special, guns))) > 1:
        return _without_reference(gear, findings)
    return gear


def _is_a_second(item: Item) -> bool:
    is_mounted_apart = item.number * item.gear.count > 1 or mentions(item.entry, "mounting")
    return item.has_profile and (item.optional or is_mounted_apart)


def _is_given_up(gear: Gear, chosen: Sequence[Item], figure: Figure) -> bool:
    """For a choice that says so, or as a trooper puts down his rifle for another gun."""
    labels = [f"{each.heading} {each.entry}" for each in chosen]
    if any(mentions(each, "replacement") and is_within(gear.name, each) for each in labels):
        return True
    wounds = figure.profile.wounds
    mounted = figure.machine or (wounds and wounds.value > 1) or "twin" in gear.name.lower()
    if mounted or is_later(figure.profile) or hand_of(gear) is not Hand.GUN or is_special(gear):
        return False
    picked = (each.gear for each in chosen if each.optional and not mentions(each.entry, "more"))
    return any(hand_of(each) is Hand.GUN and each.modes[0].strength.known for each in picked)


def unloaded(gear: Gear) -> Gear:
    """Special rounds for a trooper's gun are not further guns."""
    is_round = hand_of(gear) is Hand.GUN and is_ammunition(gear.name)
    return Gear(name=gear.name, kind=GearKind.EQUIPMENT) if is_round else gear


def _named_gear(entry: Selection, findings: Findings) -> list[Gear]:
    """Wargear that is only named: in the entry's own name, as a rule, or in a line of prose."""
    names = split_list(split_armament(entry.name)[1])
    for raw in entry.profiles:
        if kind_of(raw) == "model":
            texts = [text for heading, text in raw.cells if is_one_of(heading, "prose_wargear")]
        elif is_one_of(raw.name, "prose_wargear"):
            texts = [prose(raw)]
        else:
            found = _EQUIPPED.match(prose(raw))
            texts = [found[1]] if found and not _CONDITIONAL.search(found[0]) else []
        for text in texts:
            names += [each for line in re.split(r"[;.\n]", text) for each in split_list(line)]
    gear = []
    for name in names:
        count, rest = split_count(name)
        if known := look_up(rest, findings):
            gear.append(known.but(count=count) if count else known)
    armoury = findings.library.armoury
    by_rule = (armoury.find(rule) for rule in entry.rules if mentions(rule, "weapon"))
    return gear + [each for each in by_rule if each and each.kind is GearKind.WEAPON]


def _as_named(gear: Gear, armament: str) -> Gear:
    """`Drone w/ 2x Pulse carbine` holds the profile once."""
    for count, name in map(split_count, split_list(armament)):
        if count and is_within(gear.name, name):
            return gear.but(count=count)
    return gear


def _with_shots_joined(entry: Selection, gear: list[Gear]) -> list[Gear]:
    """A unit that is named for its gun may list only the kinds of shot: `Airburst`."""
    if standard_armoury().find(model_name(entry.name)) is None:
        return gear
    shots = [each for each in gear if is_special(each) and not mentions(each.name, "weapon")]
    if len(shots) < 2:
        return gear
    return [as_modes(model_name(entry.name), shots), *(each for each in gear if each not in shots)]


def _without_reference(gear: list[Gear], findings: Findings) -> list[Gear]:
    """The unit lists the profile of each weapon that it may take: it has the plainest of them."""
    kept: dict[Hand, Gear] = {}
    for each in sorted(
        gear, key=lambda each: max((m.strength.value for m in each.modes), default=0)
    ):
        if not is_special(each):
            kept.setdefault(hand_of(each), each)
    carried = [e for e in gear if hand_of(e) is Hand.NONE or kept.get(hand_of(e)) is e]
    left = ", ".join(model_name(each.name) for each in gear if each not in carried)
    findings.assume("reference-profiles", f"listed, but taken as not carried: {left}")
    return carried


def _among(gear: Gear, others: Sequence[Gear]) -> bool:
    key = name_key(gear.name).removeprefix("twinlinked")
    return any(key == name_key(each.name).removeprefix("twinlinked") for each in others)
