"""Weapons that a catalogue never hands out, but that its options show a figure to have."""

from collections.abc import Iterator

from converter.common.names import name_key
from converter.readers.battlescribe.assembly.hands import Hand, hand_of
from converter.readers.battlescribe.catalogues.bearers import Bearers
from converter.readers.battlescribe.catalogues.bounds import bounds
from converter.readers.battlescribe.catalogues.choices import Choice
from converter.readers.battlescribe.catalogues.conditions import is_hidden, points_each
from converter.readers.battlescribe.catalogues.kits import Kits
from converter.readers.battlescribe.catalogues.separation import members_of
from converter.readers.battlescribe.catalogues.wording import replacement_in
from converter.wh40k import Gear, Unit


def implied_weapons(unit: Unit, top: Choice, kits: Kits) -> Iterator[tuple[str, Gear]]:
    """Each with the name of its bearers: whoever `may replace his rifle` has one."""
    bearers = Bearers(unit, top)
    for member in members_of(top):
        for group in _groups(member):
            first = next(group.offers(), None)
            if first is None or group.size:
                continue
            bearer = bearers.name_for(first) or bearers.commonest
            hands = {hand_of(each) for each in bearers.wargear(bearer)} - {Hand.NONE}
            named = _named(group, kits)
            for gear in named or (() if hands - {Hand.MELEE} else _free(group, kits)):
                if hand_of(gear) not in (*hands, Hand.NONE, Hand.ONE_SHOT):
                    hands.add(hand_of(gear))
                    yield bearer, gear


def _groups(choice: Choice) -> Iterator[Choice]:
    for each in choice.taken:
        if each.is_group:
            yield each
            yield from _groups(each)


def _named(group: Choice, kits: Kits) -> list[Gear]:
    replacement = replacement_in(group.entry.name)
    return (
        [gear for name in replacement.replaced if (gear := kits.named(name))] if replacement else []
    )


def _free(group: Choice, kits: Kits) -> list[Gear]:
    """Where some weapons have a price, those that have none are the standard issue."""
    offers = [each for each in group.slots if not each.is_group and not is_hidden(each)]
    free = [each for each in offers if not points_each(each) and kits.matters(each)]
    owner = group.owner
    is_priced = len(free) < len(offers) or (owner is not None and points_each(owner) > 0)
    most = bounds(group).most if bounds(group).most <= len(offers) else bool(group.entry.default_id)
    if not is_priced:
        return []
    gear = [g for each in free if not kits.of(each).profile for g in kits.of(each).gear]
    weapons = {name_key(each.name): each for each in gear if hand_of(each) is not Hand.NONE}
    order = [Hand.GUN, Hand.PISTOL, Hand.MELEE, Hand.ONE_SHOT]
    return sorted(weapons.values(), key=lambda e: order.index(hand_of(e)))[:most]
