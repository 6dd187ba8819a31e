"""Looks up the wargear that phrases name."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from converter.common.diagnostics import Diagnostic, warning
from converter.common.limits import COPIES
from converter.syntax.armoury import Armoury
from converter.syntax.phrases import Phrase, labelled
from converter.syntax.rows import NO_PROFILE, tagged_kind
from converter.wh40k import Gear, GearKind

_LONGEST_JOIN = 3


@dataclass(frozen=True, slots=True)
class Item:
    phrase: Phrase
    gear: Gear

    def counted(self) -> Gear:
        """The gear, where the phrase's count is how many each model has."""
        if self.phrase.count is None:
            return self.gear
        COPIES.check(self.phrase.count, self.phrase.place.span)
        return self.gear.but(count=self.gear.count * self.phrase.count)


def look_up(name: str, tag: str, armoury: Armoury) -> Gear:
    """What a name and its tag mean; gear of kind `UNKNOWN` if nothing."""
    kind = tagged_kind(tag)
    gear = None if NO_PROFILE in tag else armoury.find(labelled(name, tag))
    if kind is None:
        return gear or Gear(name=name, kind=GearKind.UNKNOWN)
    if gear and gear.modes and kind in (gear.kind, GearKind.POWER):
        return gear.but(kind=kind)
    return Gear(name=name, kind=kind)


def read_items(phrases: Sequence[Phrase], armoury: Armoury) -> list[Item]:
    """Each phrase looked up, but `lash whip and bonesword` as one if it is a name."""
    items, at = [], 0
    while at < len(phrases):
        phrase, size = _whole_name(phrases[at : at + _LONGEST_JOIN], armoury)
        at += size
        gear = look_up(phrase.name, phrase.tag, armoury)
        if gear.kind is GearKind.UNKNOWN and not phrase.quoted and not phrase.tag:
            gear = _with_shared_noun(phrase, phrases[at : at + _LONGEST_JOIN], armoury) or gear
        items.append(Item(phrase, gear))
    return items


def unknown_weapons(items: Sequence[Item], armoury: Armoury) -> list[Diagnostic]:
    return [
        warning(
            "unknown-weapon",
            f"no profile for '{item.phrase.name}'",
            item.phrase.place.span,
            armoury.hint(item.phrase.name)
            or "add it to a weapon table or, if it is equipment, to a 'Not weapons:' line",
        )
        for item in items
        if item.gear.kind is GearKind.UNKNOWN
    ]


def _whole_name(phrases: Sequence[Phrase], armoury: Armoury) -> tuple[Phrase, int]:
    first = phrases[0]
    if first.quoted:
        return first, 1
    name, best = first.name, (first, 1)
    if first.count is not None and not first.each and armoury.find(first.place.text):
        # `One Shot Rokkit`; but `a pair of claws` loses only its article.
        name = first.place.text
        best = replace(first, name=name, count=None), 1
    for size, later in enumerate(phrases[1:], 2):
        if (
            later.link not in ("AND", "WITH")
            or later.quoted
            or later.place.line != first.place.line
        ):
            break
        place = first.place.through(later.place)
        whole = name + place.text[len(first.place.text) :]
        if armoury.find(whole):
            best = replace(best[0], name=whole, place=place, tag=later.tag), size
    return best


def _with_shared_noun(phrase: Phrase, later: Sequence[Phrase], armoury: Armoury) -> Gear | None:
    """The `frag` of `frag and krak grenades`."""
    for each in later:
        if each.link == "AND" and " " in each.name:
            return armoury.find(f"{phrase.name} {each.name.rpartition(' ')[2]}")
    return None
