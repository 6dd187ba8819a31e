"""What to take where a group must be filled and the catalogue names no default."""

from collections.abc import Iterable, Sequence

from converter.readers.battlescribe.assembly.labels import is_within, word_set
from converter.readers.battlescribe.catalogues.bounds import room
from converter.readers.battlescribe.catalogues.choices import Choice
from converter.readers.battlescribe.catalogues.conditions import is_hidden, points_each
from converter.readers.battlescribe.catalogues.contents import Contents


def plainest_figures(offers: Iterable[Choice], within: Choice) -> list[Choice]:
    """The rank and file first: what there may be most of, or what the unit is named after."""
    unit = word_set((within.owner or within).entry.name)
    return sorted(
        offers,
        key=lambda each: (
            is_hidden(each),
            -room(each, within) - each.number,
            not each.number,
            not word_set(each.entry.name) <= unit,
            cost(each),
        ),
    )


def plainest_wargear(
    offers: Sequence[Choice], group: Choice, least: int, contents: Contents
) -> list[Choice]:
    """What is free, then weapons, then the cheapest, then the commonest in the catalogue.

    Where several must be taken and no weapon is free, as for a battlesuit, weapons come first.
    """
    weapons = [each for each in offers if contents.has_weapons(each.entry)]
    must_buy = least > 1 and all(map(cost, weapons))
    return sorted(
        offers,
        key=lambda each: (
            contents.has_figures(each.entry),
            cost(each) > 0 and not must_buy,
            # Authors name a group after the standard weapon: `Replace boltgun with`.
            not is_within(each.entry.name, group.entry.name),
            not contents.has_weapons(each.entry),
            cost(each),
            -contents.times_offered(each.entry.name),
        ),
    )


def cost(offer: Choice) -> float:
    return max(points_each(offer), 0)
