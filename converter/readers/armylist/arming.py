"""Shares out the wargear that a line asks for."""

from collections import Counter
from collections.abc import Sequence

from converter.common.diagnostics import Span, note, reporting, warning
from converter.common.limits import COPIES, FIGURES
from converter.common.names import stems
from converter.readers.armylist.intent import comes_in_sets, in_turn, is_a_pair, is_plural, ranks_of
from converter.readers.armylist.muster import Muster
from converter.readers.armylist.requests import Order
from converter.readers.armylist.swaps import (
    Swap,
    Want,
    after_promotion,
    by_common_sense,
    by_the_codex,
    make,
    offering,
)
from converter.resolve.armoury import Item
from converter.resolve.loadout import Rank, amount
from converter.resolve.names import same_name
from converter.resolve.wargear import not_carried, too_many
from converter.wh40k.traits import Slot, slot_of


class Arming:
    def __init__(self, muster: Muster) -> None:
        self._muster = muster
        self._unasked = Counter[str]()
        """What came with an option, as a storm shield with a hammer. Naming it adds no second."""
        self._doubts: list[tuple[Rank, Swap, Span]] = []

    def obey_all(self, orders: Sequence[Order]) -> None:
        for order in in_turn(self._muster, orders):
            with reporting(self._muster.diagnostics):
                self._obey(order)
        for model, swap, span in self._doubts:
            if all(model.has_spare(name) for name in swap.or_else):
                name, other = swap.gains[0].name, " and ".join(swap.or_else)
                message = f"took {name} to replace {' and '.join(swap.losses) or 'nothing'}"
                hint = f"the codex also allows '{name} instead of {other}'"
                self._muster.diagnostics.append(warning("assumed-wargear", message, span, hint))

    def _obey(self, order: Order) -> None:
        ranks = ranks_of(self._muster, order)
        if not order.gains:
            self._take_away(order, ranks)
            return
        self._muster.diagnostics += [
            not_carried(item.phrase.name, ranks, item.phrase.place.span)
            for item in order.losses
            if not any(rank.ever_had(item.gear.name) for rank in ranks)
        ]
        if order.request.everyone:
            self._arm_everyone(order)
        elif order.bearer or sum(rank.count for rank in ranks) == 1:
            self._arm_bearers(order)
        else:
            self._arm_anyone(order)

    def _able(self, order: Order) -> list[Rank]:
        """The order's models that still have what it gives up."""
        ranks = ranks_of(self._muster, order)
        lost = [name for name in order.lost_names or () if any(r.ever_had(name) for r in ranks)]
        return [rank for rank in ranks if rank.has_all(lost)]

    def _take_away(self, order: Order, ranks: list[Rank]) -> None:
        for item in order.losses:
            words = set(stems(item.phrase.name))
            held = [(rank, each.name) for rank in ranks for each in rank.gear]
            lost = [pair for pair in held if same_name(pair[1], item.gear.name)]
            lost = lost or [pair for pair in held if words and words <= set(stems(pair[1]))]
            for rank, name in lost:
                rank.change((), [name])
            if not lost:
                problem = not_carried(item.phrase.name, ranks, item.phrase.place.span)
                self._muster.diagnostics.append(problem)

    def _arm_everyone(self, order: Order) -> None:
        gear = order.gains[0].gear
        bearers = {each.bearer for each in offering(self._muster, gear) if each.becomes is None}
        ranks = self._able(order)
        allowed = [each for each in ranks if not bearers.isdisjoint((None, each.profile.name))]
        for rank in allowed or ranks:
            laden = slot_of(gear).fills_a_hand and rank.was_given(slot_of(gear))
            if not laden or _has_room(rank):
                self._arm_rank(order, rank)

    def _arm_bearers(self, order: Order) -> None:
        able = self._able(order)
        picked = self._muster.loadout.pick(order.models, lambda rank: rank in able)
        if (found := sum(rank.count for rank in picked)) < order.models:
            name, span = order.gains[0].gear.name, order.request.place.span
            self._muster.diagnostics.append(too_many(name, order.models, found, span))
        for rank in picked:
            self._arm_rank(order, rank)

    def _arm_rank(self, order: Order, rank: Rank) -> None:
        """Everything in the order, for each of these models."""
        for _ in range(rank.count):
            model, losses = self._muster.loadout.single_out(rank, 1), order.lost_names
            for item in sorted(order.gains, key=lambda each: not model.has(each.gear.name)):
                asked = 2 if is_a_pair(order, item) else item.counted().count
                wanted = self._still_wanted(order, item, asked, [model])
                self._give(order, item, wanted, losses, model)
                losses = losses and ()
            self._muster.loadout.rejoin(model)

    def _arm_anyone(self, order: Order) -> None:
        losses = order.lost_names
        for item in order.gains:
            count, span = item.phrase.count, item.phrase.place.span
            asked = item.gear.count * (1 if count is None else count)
            FIGURES.check(asked, span)
            wanted = self._still_wanted(order, item, asked, ranks_of(self._muster, order))
            if wanted == 1 and is_plural(item) and not comes_in_sets(self._muster, item, wanted):
                name = item.phrase.name
                hint = f"for more, write '2 {name}' or 'all with {name}'"
                message = f"just one model takes {item.gear.name}"
                self._muster.diagnostics.append(warning("assumed-wargear", message, span, hint))
            self._give(order, item, wanted, losses, None)
            losses = losses and ()

    def _still_wanted(self, order: Order, item: Item, wanted: int, ranks: list[Rank]) -> int:
        """Less what came with another choice, or else what the models have as standard."""
        name = item.gear.name
        came_along = self._unasked[name] > 0 and any(each.has_spare(name) for each in ranks)
        if not came_along and (
            order.lost_names is not None or comes_in_sets(self._muster, item, wanted)
        ):
            return wanted
        kept = 0
        for rank in self._muster.loadout.pick(wanted, lambda r: r in ranks and r.has_spare(name)):
            each = min(amount(rank.gear, name) - amount(rank.given, name), wanted)
            rank.given += (item.gear.but(count=each),)
            kept += rank.count * each
        self._unasked[name] -= kept * came_along
        alone = len(order.gains) == 1 and not order.bearer and not came_along
        if kept >= wanted > 0 and alone and offering(self._muster, item.gear):
            hint = "for one more, write 'extra' before it, or 'instead of' after it"
            problem = note(
                "already-carried", f"it has {name} already", item.phrase.place.span, hint
            )
            self._muster.diagnostics.append(problem)
        return max(wanted - kept, 0)

    def _free(self, order: Order, item: Item) -> list[Rank]:
        """The models that can take one more: a trooper has only one pair of hands."""
        ranks, is_gun = self._able(order), slot_of(item.gear) == Slot.GUN
        free = [
            rank
            for rank in ranks
            if not amount(rank.given, item.gear.name) and not (is_gun and rank.was_given(Slot.GUN))
        ]
        return free or [rank for rank in ranks if _has_room(rank)]

    def _give(
        self,
        order: Order,
        item: Item,
        asked: int,
        losses: tuple[str, ...] | None,
        model: Rank | None,
    ) -> None:
        """To this model or, with none, to whoever suits."""
        muster, name, span = self._muster, item.gear.name, item.phrase.place.span
        beside = tuple(each.gear.name for each in order.gains if each is not item)
        wanted = asked
        while wanted > 0:
            several = (
                max(wanted, 2) if comes_in_sets(self._muster, item, wanted) else item.gear.count
            )
            want = Want(item.gear, span, losses, several, beside)
            ranks = [model] if model else self._free(order, item)
            swap = by_the_codex(muster, want, ranks)
            swap = swap or (None if model else after_promotion(muster, want))
            swap = swap or by_common_sense(muster, want, ranks)
            if swap is None:
                muster.diagnostics.append(too_many(name, asked, asked - wanted, span))
                return
            armed = make(muster, swap, want)
            COPIES.check(amount(armed.gear, name), span)
            if model is None:
                muster.loadout.rejoin(armed)
            self._doubts += [(armed, swap, span)] if swap.or_else else []
            wanted -= max(amount(swap.gains, name), 1)
            self._unasked.update(
                {e.name: e.count for e in swap.gains if not same_name(e.name, name)}
            )


def _has_room(rank: Rank) -> bool:
    """A vehicle can be given several guns, and so can a battlesuit that carries two."""
    guns = sum(each.count for each in rank.gear if slot_of(each) == Slot.GUN)
    given = sum(each.count for each in rank.given if slot_of(each) == Slot.GUN)
    return rank.is_large or (guns > max(given, 1) and rank.profile.figures == 1)
