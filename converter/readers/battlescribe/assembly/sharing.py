"""Decides which figures carry an item, where a file gives it to a group of them.

Files count in two ways: `20x Gauss Flayer` is twenty, but `1x Bolters` is one each.
"""

from collections.abc import Sequence
from dataclasses import replace

from converter.common import limits
from converter.readers.battlescribe.assembly.abilities import with_invulnerable
from converter.readers.battlescribe.assembly.bearers import is_for_all, likeliest_first
from converter.readers.battlescribe.assembly.figures import Figure, rank_and_file
from converter.readers.battlescribe.assembly.findings import Findings
from converter.readers.battlescribe.assembly.hands import Hand, hand_of, is_special
from converter.readers.battlescribe.assembly.labels import is_within
from converter.readers.battlescribe.assembly.wargear import Item
from converter.readers.battlescribe.assembly.words import mentions


def share(items: Sequence[Item], figures: Sequence[Figure], findings: Findings) -> None:
    limits.SHARES.check(len(items) * len(figures), findings.span)
    bearers: dict[tuple[object, ...], Sequence[Figure]] = {}
    items = [_spread(each, figures) for each in items]
    # What everyone has comes first, so that a special weapon finds the gun that it replaces.
    for item in sorted(items, key=lambda each: _turn(each, len(figures))):
        limits.COPIES.check(item.number * item.gear.count // len(figures), findings.span)
        # The things that one entry gives stay together: `Hammer and shield`.
        entry = (item.entry or item.gear.name, item.heading, item.number)
        hand = (*entry, hand_of(item.gear))
        if item.number >= len(figures):
            _deal(item, items, figures, findings)
        elif together := bearers.get(hand):
            for figure in together:
                _give(figure, item)
        elif (
            entry not in bearers and item.number == 1 and is_for_all(item, items, figures, findings)
        ):
            bearers[hand] = give_to_all(item, figures, findings)
        else:
            few = bearers.get(entry) or likeliest_first(item, figures)[: item.number]
            bearers[entry] = bearers[hand] = few
            for figure in few:
                _make_room(figure, item)
                _give(figure, item)


def _spread(item: Item, figures: Sequence[Figure]) -> Item:
    """One entry for `2x Meltagun`, given to a squad, arms two of it."""
    count = item.gear.count
    if item.number > 1 or not 1 < count <= len(figures) or any(each.machine for each in figures):
        return item
    is_a_gun = hand_of(item.gear) is Hand.GUN and not mentions(item.entry, "pair")
    return replace(item, gear=item.gear.but(count=1), number=count) if is_a_gun else item


def _deal(item: Item, items: Sequence[Item], figures: Sequence[Figure], findings: Findings) -> None:
    """There is at least one each."""
    each, odd = divmod(item.number, len(figures))
    for index, figure in enumerate(likeliest_first(item, figures) if odd else figures):
        given = _as_pair(item, items, figure, findings) if item.number == len(figures) else item
        _give(figure, given, each + (index < odd))


def give_to_all(item: Item, figures: Sequence[Figure], findings: Findings) -> list[Figure]:
    """But for those who have chosen something else for that hand. Gives those who took it."""
    hand = hand_of(item.gear)
    troopers = rank_and_file(figures)
    instead = mentions(f"{item.heading} {item.entry}", "replacement")
    # Where the rank and file have that hand full too, the item is an addition.
    additional = all(each.holding(hand) for each in troopers)
    takers = []
    for figure in figures:
        if figure.has(item.gear):
            continue
        if instead and figure in troopers:
            _make_room(figure, item)
        free = hand is Hand.NONE or figure.machine or _has_room(figure, hand, troopers[0])
        if free or (figure in troopers and (additional or instead)):
            _give(figure, item)
            takers.append(figure)
        elif not figure.holding(hand):
            message = f"{figure.profile.name} has both hands full, so no {item.gear.name}"
            findings.assume("assumed-bearer", message)
    return takers


def _turn(item: Item, figures: int) -> tuple[bool, ...]:
    whole = item.number >= figures or item.plural or mentions(item.heading, "whole_squad")
    return not whole, is_special(item.gear) or item.optional, item.paid


def _has_room(figure: Figure, hand: Hand, trooper: Figure) -> bool:
    if figure.holding(hand):
        return False
    if hand is not Hand.GUN or figure.profile.name == trooper.profile.name:
        return True
    blades = sum(each.count for each in figure.holding(Hand.MELEE))
    return blades < 2 or blades <= sum(each.count for each in trooper.holding(Hand.MELEE))


def _make_room(figure: Figure, item: Item) -> None:
    """A weapon for a few of the squad takes the place of the one that the rest have."""
    hand = hand_of(item.gear)
    held = figure.holding(hand) if hand in (Hand.GUN, Hand.PISTOL, Hand.MELEE) else []
    # From the 8th edition on, each model's own entry already shows what it gave up.
    later = any(mode.damage is not None for mode in item.gear.modes)
    is_team = figure.profile.figures > 1
    if held and not (later or is_team or figure.machine or mentions(item.entry, "more")):
        named = [each for each in held if is_within(each.name, item.heading)]
        figure.drop((named or held)[-1])


def _as_pair(item: Item, items: Sequence[Item], figure: Figure, findings: Findings) -> Item:
    """On a vehicle, one entry for `Heavy bolters` or for sponsons is a gun on each side.

    On anyone, `Lightning claws` are one for each hand.
    """
    if item.plural and hand_of(item.gear) is Hand.MELEE and mentions(item.gear.name, "in_pairs"):
        return replace(item, gear=item.gear.but(count=2))
    if not figure.machine or item.gear.count > 1 or hand_of(item.gear) is not Hand.GUN:
        return item
    labels = f"{item.heading} {item.entry}"
    if mentions(labels, "sponson"):
        sides = sum(e.number for e in items if mentions(f"{e.heading} {e.entry}", "sponson"))
        paired = not mentions(labels, "one_side") and sides == item.number
    else:
        one_mount = "twin" in item.entry.lower() or mentions(item.entry, "salvo")
        paired = item.plural and not one_mount and is_within(item.gear.name, item.entry)
    if not paired:
        return item
    findings.assume("assumed-pair", f"{item.entry} taken as two weapons")
    return Item(item.gear.but(count=2), entry=item.entry)


def _give(figure: Figure, item: Item, times: int = 1) -> None:
    figure.take(item.gear if times == 1 else item.gear.but(count=item.gear.count * times))
    figure.profile = with_invulnerable(figure.profile, item.invulnerable)
