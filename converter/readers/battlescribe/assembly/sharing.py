"""Decides which figures carry an item, where a file gives it to a group of them.

Files count in two ways: `20x Gauss Flayer` is twenty, but `1x Bolters` is one each.
"""

from collections import Counter
from collections.abc import Sequence

from converter.common import limits
from converter.readers.battlescribe.assembly.abilities import with_invulnerable
from converter.readers.battlescribe.assembly.figures import Figure
from converter.readers.battlescribe.assembly.findings import EDIT_IT, Findings
from converter.readers.battlescribe.assembly.hands import Hand, hand_of, is_special
from converter.readers.battlescribe.assembly.keywords import is_later
from converter.readers.battlescribe.assembly.labels import is_within
from converter.readers.battlescribe.assembly.wargear import Item
from converter.readers.battlescribe.assembly.words import mentions, phrase, standard_wargear
from converter.wh40k import GearKind


def share(items: Sequence[Item], figures: Sequence[Figure], findings: Findings) -> None:
    limits.SHARES.check(len(items) * len(figures), findings.span)
    bearers: dict[tuple[object, ...], Sequence[Figure]] = {}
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
            entry not in bearers
            and item.number == 1
            and _is_for_all(item, items, figures, findings)
        ):
            bearers[hand] = give_to_all(item, figures)
        else:
            few = bearers.get(entry) or _in_order(item, figures)[: item.number]
            bearers[entry] = bearers[hand] = few
            for figure in few:
                _make_room(figure, item)
                _give(figure, item)


def _deal(item: Item, items: Sequence[Item], figures: Sequence[Figure], findings: Findings) -> None:
    """There is at least one each."""
    each, odd = divmod(item.number, len(figures))
    for index, figure in enumerate(_in_order(item, figures) if odd else figures):
        given = _as_pair(item, items, figure, findings) if item.number == len(figures) else item
        _give(figure, given, each + (index < odd))


def give_to_all(item: Item, figures: Sequence[Figure]) -> list[Figure]:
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
    return takers


def rank_and_file(figures: Sequence[Figure]) -> list[Figure]:
    """The most numerous kind of figure."""
    followers = [each for each in figures if not each.leads] or figures
    commonest = Counter(each.profile.name for each in followers).most_common(1)[0][0]
    return [each for each in followers if each.profile.name == commonest]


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


def _is_for_all(
    item: Item, items: Sequence[Item], figures: Sequence[Figure], findings: Findings
) -> bool:
    """Whether an item numbered 1 is one for each figure."""
    hand, troopers = hand_of(item.gear), rank_and_file(figures)
    labels = f"{item.heading} {item.entry}"
    if item.plural or mentions(labels, "whole_squad") or all(f.has(item.gear) for f in troopers):
        return True
    if hand is Hand.NONE:
        return _is_common_equipment(item)
    if all(each.machine for each in figures):
        return not item.optional or not any(each.holding(hand) for each in figures)
    if hand is Hand.ONE_SHOT or mentions(labels, "one_figure"):
        return False
    if any(each.holding(hand) for each in troopers):
        return False
    if not item.optional or any(each.has(item.gear) for each in figures):
        return True
    others = (each for each in items if each.entry != item.entry and each.paid <= item.paid)
    rivals = any(each.optional and hand_of(each.gear) is hand for each in others)
    trooper = troopers[0]
    if hand is Hand.GUN and is_special(item.gear):
        # Only a sidearm is listed, so this is what the squad is there to carry.
        unarmed = not (trooper.holding(Hand.PISTOL) or is_later(trooper.profile))
        bare = unarmed and standard_wargear(trooper.name)
        for_all = not (rivals or bare or trooper.holding(Hand.MELEE))
    else:
        for_all = hand is Hand.GUN or not (trooper.holding(Hand.GUN) or rivals)
    if hand is Hand.GUN and is_special(item.gear):
        bearers = "every figure" if for_all else "one figure"
        findings.assume("assumed-bearer", f"{item.gear.name} taken as for {bearers}", EDIT_IT)
    return for_all


def _is_common_equipment(item: Item) -> bool:
    if mentions(item.entry, "one_figure") or mentions(item.entry, "one_a_squad"):
        return False
    return item.gear.kind is not GearKind.POWER


def _in_order(item: Item, figures: Sequence[Figure]) -> list[Figure]:
    """The likeliest bearers first."""
    hand, troopers = hand_of(item.gear), set(rank_and_file(figures))
    labels = phrase(f"{item.heading} {item.entry}")
    personal = hand in (Hand.MELEE, Hand.PISTOL) or item.gear.kind is GearKind.POWER
    senior = (personal and item.number == 1) or mentions(labels, "leader")

    def unlikeliness(figure: Figure) -> tuple[bool | int, ...]:
        special = any(map(is_special, figure.holding(Hand.GUN)))
        gun = (
            (figure.machine or figure.is_gun) and hand is Hand.GUN and not figure.holding(Hand.GUN)
        )
        in_role = figure not in troopers if senior else figure in troopers
        named = figure not in troopers and phrase(figure.name) in labels
        return (
            not (gun or named),
            figure.has(item.gear) or (special and hand is Hand.GUN),
            not in_role,
            figure.leads != senior,
            len(figure.wargear),
        )

    return sorted(figures, key=unlikeliness)


def _make_room(figure: Figure, item: Item) -> None:
    """A weapon for a few of the squad takes the place of the one that the rest have."""
    hand = hand_of(item.gear)
    held = figure.holding(hand) if hand in (Hand.GUN, Hand.PISTOL, Hand.MELEE) else []
    # From the 8th edition on, each model's own entry already shows what it gave up.
    later = any(mode.damage is not None for mode in item.gear.modes)
    if held and not (later or figure.machine or mentions(item.entry, "more")):
        named = [each for each in held if is_within(each.name, item.heading)]
        figure.drop((named or held)[-1])


def _as_pair(item: Item, items: Sequence[Item], figure: Figure, findings: Findings) -> Item:
    """On a vehicle, one entry for `Heavy bolters` or for sponsons is a gun on each side."""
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
