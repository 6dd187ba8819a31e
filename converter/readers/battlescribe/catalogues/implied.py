"""Weapons that a catalogue never hands out, but that its options show a figure to have."""

from collections.abc import Iterator

from converter.common.names import name_key
from converter.readers.battlescribe.assembly.hands import Hand, hand_of
from converter.readers.battlescribe.catalogues.bearers import Bearers
from converter.readers.battlescribe.catalogues.bounds import bounds
from converter.readers.battlescribe.catalogues.choices import Choice
from converter.readers.battlescribe.catalogues.conditions import is_hidden
from converter.readers.battlescribe.catalogues.kits import Kits
from converter.readers.battlescribe.catalogues.separation import members_of
from converter.readers.battlescribe.catalogues.wording import replacement_in
from converter.syntax.vocabulary import names_a_leader
from converter.wh40k import Gear, Unit

_ORDER = (Hand.GUN, Hand.PISTOL, Hand.MELEE)


def implied_weapons(unit: Unit, top: Choice, kits: Kits) -> Iterator[tuple[str, Gear]]:
    """Each with the name of its bearers: whoever `may replace his rifle` has one."""
    bearers = Bearers(unit, top)
    full: dict[str, set[Hand]] = {}
    for group in (each for member in members_of(top) for each in _groups(member)):
        first = next(group.offers(), None)
        if first is None or group.size:
            continue
        bearer = bearers.name_for(first) or bearers.commonest
        hands = full.setdefault(bearer, set(map(hand_of, bearers.wargear(bearer))))
        can_shoot = Hand.GUN in hands or Hand.PISTOL in hands
        for gear in _named(group, kits) or (() if can_shoot else _free(group, kits)):
            if hand_of(gear) not in (*hands, Hand.NONE, Hand.ONE_SHOT):
                hands.add(hand_of(gear))
                yield bearer, gear


def unowned_guns(unit: Unit, top: Choice, kits: Kits) -> Iterator[tuple[str, Gear]]:
    """The squad's rifle, of a leader who `may replace his pistol and/or blade` and nothing else."""
    bearers = Bearers(unit, top)
    squads_own = {name_key(each.name) for each in top.entry.profiles("weapon")}
    swapped: dict[str, set[Hand]] = {}
    for group in (each for member in members_of(top) for each in _groups(member)):
        first = next(group.offers(), None)
        if first and (bearer := bearers.name_for(first)) and names_a_leader(bearer):
            swapped.setdefault(bearer, set()).update(map(hand_of, _named(group, kits)))
    for bearer, hands in swapped.items():
        for gear in bearers.wargear(bearer) if hands == {Hand.PISTOL, Hand.MELEE} else ():
            if hand_of(gear) is Hand.GUN and name_key(gear.name) in squads_own:
                yield bearer, gear


def _groups(choice: Choice) -> Iterator[Choice]:
    for each in choice.taken:
        if each.is_group:
            yield each
            yield from _groups(each)


def _named(group: Choice, kits: Kits) -> list[Gear]:
    replacement = replacement_in(group.entry.name)
    names = replacement.replaced if replacement else ()
    return [gear for name in names if (gear := kits.named(name))]


def _free(group: Choice, kits: Kits) -> list[Gear]:
    """Of a short list in which the other weapons have a price, those with none are standard."""
    most = bounds(group).most
    offers = [each for each in group.slots if not each.is_group and not is_hidden(each)]
    if most > len(offers):
        return []
    every = [kits.of(each) for each in offers if kits.matters(each)]
    free = [each for each in every if not each.points and not each.profile]
    if len(free) == len(every):
        return []
    weapons = [gear for each in free for gear in each.gear if hand_of(gear) in _ORDER]
    return sorted(weapons, key=lambda each: _ORDER.index(hand_of(each)))[:most]
