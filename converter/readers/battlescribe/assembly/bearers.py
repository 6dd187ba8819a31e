"""Judges whom an item is meant for, where the file does not say."""

from collections.abc import Sequence

from converter.common.names import phrase
from converter.readers.battlescribe.assembly.figures import Figure, rank_and_file
from converter.readers.battlescribe.assembly.findings import EDIT_IT, Findings
from converter.readers.battlescribe.assembly.hands import Hand, hand_of, is_special
from converter.readers.battlescribe.assembly.keywords import is_later
from converter.readers.battlescribe.assembly.wargear import Item
from converter.readers.battlescribe.assembly.words import mentions, standard_wargear
from converter.syntax.vocabulary import names_a_leader
from converter.wh40k import GearKind


def is_for_all(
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
    if not item.optional and _is_leaders_own(item, items, figures):
        findings.assume("assumed-bearer", f"{item.gear.name} taken as for the leader alone")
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


def _is_leaders_own(item: Item, items: Sequence[Item], figures: Sequence[Figure]) -> bool:
    """A lone pistol, listed beside a lone blade for which no trooper has a hand free."""
    troopers = rank_and_file(figures)
    if hand_of(item.gear) is not Hand.PISTOL or len(troopers) == len(figures):
        return False
    lone = (each for each in items if each.number == 1 and not (each.optional or each.plural))
    return any(
        all(trooper.holding(Hand.MELEE) and not trooper.has(blade.gear) for trooper in troopers)
        for blade in lone
        if hand_of(blade.gear) is Hand.MELEE
    )


def _is_common_equipment(item: Item) -> bool:
    if mentions(item.entry, "one_figure") or mentions(item.entry, "one_a_squad"):
        return False
    return item.gear.kind is not GearKind.POWER


def likeliest_first(item: Item, figures: Sequence[Figure]) -> list[Figure]:
    """The likeliest bearers first."""
    hand, troopers = hand_of(item.gear), set(rank_and_file(figures))
    labels = phrase(f"{item.heading} {item.entry}")
    personal = hand in (Hand.MELEE, Hand.PISTOL) or item.gear.kind is GearKind.POWER
    senior = (personal and item.number == 1) or names_a_leader(labels)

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
