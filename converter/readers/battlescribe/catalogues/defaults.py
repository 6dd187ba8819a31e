"""Takes what a unit must have: its minimums, and the default of each group of choices."""

from collections.abc import Sequence

from converter.readers.battlescribe.catalogues.bounds import bounds, room
from converter.readers.battlescribe.catalogues.choices import Choice
from converter.readers.battlescribe.catalogues.conditions import is_hidden
from converter.readers.battlescribe.catalogues.contents import Contents
from converter.readers.battlescribe.catalogues.preference import (
    cost,
    plainest_figures,
    plainest_wargear,
)
from converter.readers.battlescribe.catalogues.wording import names_a_squad, required_in
from converter.syntax.vocabulary import names_a_leader

# One choice can change the limits of another, so all are looked at again until none moves.
_MOST_ROUNDS = 4
# Against the limit on links, taking an entry is several times the work of offering it.
_COST_OF_TAKING = 4


def take_defaults(choice: Choice, contents: Contents, also: Choice | None = None) -> None:
    """Fill in everything below `choice`, with one of `also` even if it is optional."""
    filler = _Filler(contents, also)
    for _ in range(_MOST_ROUNDS):
        filler.moved = False
        counted_before = choice.index.counts_taken
        filler.fill(choice)
        if not filler.moved or choice.index.counts_taken == counted_before:
            break


class _Filler:
    def __init__(self, contents: Contents, also: Choice | None) -> None:
        self._contents = contents
        self._also = also
        self.moved = False

    def fill(self, choice: Choice) -> None:
        for slot in choice.slots:
            before = _numbers(slot)
            self._take_least(slot)
            self.moved |= before != _numbers(slot)
        for pick in choice.picks():
            pick.apart = pick.apart or self._contents.is_listed_unit(pick.entry)
            if not pick.apart:
                self.fill(pick)

    def _take_least(self, slot: Choice) -> None:
        slot.assumed = False
        if slot.is_group:
            slot.number = int(not is_hidden(slot))
            if slot.number:
                self._fill_group(slot)
        elif slot is self._also:
            slot.number = max(bounds(slot).least, 1)
        elif slot.entry.may_be_required and not is_hidden(slot):
            slot.index.spend(_COST_OF_TAKING)
            least, most, _ = bounds(slot)
            slot.number = max(least, min(slot.entry.default_amount, most))
        else:
            slot.number = 0

    def _fill_group(self, group: Choice) -> None:
        group.index.spend(len(group.slots) / 10)
        for slot in group.slots:
            self._take_least(slot)
        entry = group.entry
        worded = required_in(entry.name) if not entry.constraints else 0
        if not (entry.may_be_required or entry.default_id or worded or group.size):
            return
        least, most, _ = bounds(group)
        self._trim(group, least, most)
        default = _default(group) if group.size < max(least, 1) else None
        if default and not least and most and self._comes_free(default, group):
            least = 1
        if default and group.size < least:
            default.number += min(least - group.size, room(default, group))
        if group.size < max(least, worded):
            self._make_up(group, max(least, worded))

    def _comes_free(self, default: Choice, group: Choice) -> bool:
        """A default with no minimum to call for it. A list inside a larger choice has no say."""
        is_inner = any(each.entry.may_be_required for each in group.groups())
        return not (is_inner or cost(default) or self._contents.has_figures(default.entry))

    def _trim(self, group: Choice, least: int, most: int) -> None:
        """Stated amounts give way to the group's size, as authors copy them along with an entry."""
        picks = list(group.picks())
        figures = [each for each in picks if self._contents.is_figure(each.entry)]
        if figures and least:
            picks, most = plainest_figures(figures, group), least
            picks.sort(key=lambda each: not names_a_leader(each.entry.name))
        elif len(picks) > 1:
            picks.sort(key=lambda each: group.entry.default_id not in each.entry.ids)
        for slot in reversed(picks):
            if (excess := group.size - most) > 0:
                slot.number = max(slot.number - excess, bounds(slot).least)

    def _make_up(self, group: Choice, least: int) -> None:
        offers = [each for each in group.offers() if room(each, group)]
        if 2 * sum(self._contents.is_figure(each.entry) for each in offers) >= len(offers):
            offers, singly = plainest_figures(offers, group), []
        else:
            offers = plainest_wargear(offers, group, least, self._contents)
            # A lone figure has a different thing in each hand; a squad has the same throughout.
            is_for_one = least <= 2 or not group.owner or not _is_squad(group.owner)
            singly = _one_of_each(offers, self._contents) if is_for_one else []
        for each, most in [*((each, 1) for each in singly), *((each, least) for each in offers)]:
            if group.size < least and (more := min(most, least - group.size, room(each, group))):
                each.number += more
                each.assumed = len(offers) > 1


def _numbers(slot: Choice) -> list[tuple[Choice, int]] | int:
    return [(each, each.number) for each in slot.picks()] if slot.is_group else slot.number


def _default(group: Choice) -> Choice | None:
    """A group copied from another unit may still point at the default in that unit."""
    wanted = group.entry.default_id
    offers = list(group.offers()) if wanted else []
    found = next((each for each in offers if wanted in each.entry.ids), None)
    name = group.index.name_of(wanted) if offers and not found else None
    return found or next((each for each in offers if name and each.entry.name == name), None)


def _is_squad(owner: Choice) -> bool:
    return owner.entry.kind != "model" and names_a_squad(owner.entry.name)


def _one_of_each(offers: Sequence[Choice], contents: Contents) -> list[Choice]:
    weapons = [each for each in offers if contents.has_weapons(each.entry)]
    free = [each for each in offers if not cost(each)]
    are_standard = not weapons or any(each in free for each in weapons) or offers[0] not in weapons
    return [each for each in (free if are_standard and free else offers) if not each.number]
