"""The wargear that a model has without choosing it: listed beside it, in prose, or not at all."""

import re
from collections.abc import Sequence

from converter.common.names import name_key
from converter.readers.battlescribe.assembly.abilities import prose
from converter.readers.battlescribe.assembly.figures import Figure
from converter.readers.battlescribe.assembly.findings import EDIT_IT, Findings
from converter.readers.battlescribe.assembly.hands import Hand, hand_of, is_special
from converter.readers.battlescribe.assembly.labels import (
    is_within,
    model_name,
    split_armament,
    split_count,
    split_list,
)
from converter.readers.battlescribe.assembly.profiles import kind_of
from converter.readers.battlescribe.assembly.sharing import rank_and_file
from converter.readers.battlescribe.assembly.wargear import Item
from converter.readers.battlescribe.assembly.weapons import held_gear, look_up
from converter.readers.battlescribe.assembly.words import is_one_of, mentions, standard_wargear
from converter.readers.battlescribe.selection import Selection
from converter.wh40k import Gear, GearKind

_EQUIPPED = re.compile(r"(?:^|\. )[^.]{0,60}? (?:is|are) (?:armed|equipped) with:? ([^.]{1,200})")
_CONDITIONAL = re.compile(r"\b(?:if|while|when|that|which)\b", re.IGNORECASE)
_MOST_GUNS_CARRIED = 2


def listed_gear(
    entry: Selection, chosen: Sequence[Item], squad: bool, findings: Findings
) -> list[Gear]:
    """What the entry of a model or unit gives by itself, less what its choices stand for."""
    gear = held_gear(entry.profiles, findings)
    gear += [each for each in _named_gear(entry, findings) if not _among(each, gear)]
    armament = split_armament(entry.name)[1]
    gear = [_as_named(each, armament) for each in gear]
    gear = [each for each in gear if not _among(each, [item.gear for item in chosen])]
    for item in chosen:
        labels = f"{item.heading} {item.entry}"
        if mentions(labels, "replacement") and item.number >= entry.number and not squad:
            gear = [each for each in gear if not is_within(each.name, labels)]
    guns = [each for each in gear if hand_of(each) is Hand.GUN]
    if squad and (len(guns) > _MOST_GUNS_CARRIED or len(set(map(is_special, guns))) > 1):
        return _without_reference(gear, findings)
    return gear


def assume_missing(figures: Sequence[Figure], unit: str, findings: Findings) -> None:
    """Arm those whom an old file leaves with nothing to shoot."""
    troopers = rank_and_file(figures)
    guns = [g for f in figures if f.leads for g in f.holding(Hand.GUN)]
    for figure in figures:
        if figure.machine or figure.profile.objective_control or figure.profile.initiative is None:
            continue
        names = standard_wargear(f"{unit} {figure.name} {figure.profile.name}")
        usual = list(filter(None, (look_up(name, findings) for name in names)))
        armed = [hand for hand in figure.hands if hand not in (Hand.NONE, Hand.ONE_SHOT)]
        if not names and not armed and figure in troopers:
            usual = guns[:1]
        if armed and (Hand.GUN in armed or Hand.PISTOL in armed or len(armed) > 1):
            continue
        for gear in usual:
            if not figure.holding(hand_of(gear)):
                figure.take(gear)
                message = f"{gear.name} assumed for {figure.profile.name}: the file lists no gun"
                main = hand_of(gear) is Hand.GUN and figure in troopers
                if gear is usual[0]:
                    findings.assume("assumed-wargear", message, EDIT_IT if main else None)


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
