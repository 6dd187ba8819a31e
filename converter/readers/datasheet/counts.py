"""Whether a number in a list of wargear is for each model or for the whole unit."""

from collections.abc import Sequence
from dataclasses import replace

from converter.common.names import stems
from converter.resolve.armoury import Item
from converter.resolve.loadout import Rank, sort_of
from converter.wh40k import Profile

MOST_GUNS_EACH = 3


def is_a_tally(items: Sequence[Item], ranks: Sequence[Rank]) -> bool:
    """No trooper has eight guns: `boltgun x8, flamer x2` counts the squad's."""
    guns = [each.phrase for each in items if sort_of(each.gear) == "gun"]
    most = max((gun.count or 0 for gun in guns if gun.each), default=0)
    troopers = not any(is_large(rank.profile) for rank in ranks)
    return troopers and MOST_GUNS_EACH < most <= sum(rank.count for rank in ranks)


def for_the_unit(item: Item) -> Item:
    return replace(item, phrase=replace(item.phrase, each=False))


def is_shared(item: Item, ranks: Sequence[Rank]) -> bool:
    """Whether `2 flamers` is two in the unit, not two for each model."""
    phrase, models = item.phrase, sum(rank.count for rank in ranks)
    first_word = phrase.place.text.split()[0].lower()
    if phrase.count in (None, models) or phrase.each or first_word in ("a", "an") or models < 2:
        return False
    if first_word == "two" and sort_of(item.gear) in ("melee", "pistol"):
        return False
    return not all(is_large(rank.profile) for rank in ranks)


def for_each(item: Item, ranks: Sequence[Rank]) -> Item:
    """Ten boltguns among ten men is one each."""
    models = sum(rank.count for rank in ranks)
    one_each = item.phrase.count == models and not item.phrase.each
    if one_each and not all(is_large(rank.profile) for rank in ranks):
        return replace(item, phrase=replace(item.phrase, count=None))
    return item


def is_large(profile: Profile) -> bool:
    toughness = profile.toughness.value if profile.toughness else 0
    return profile.is_vehicle or toughness > 5 or "monstrous" in stems(" ".join(profile.types))
