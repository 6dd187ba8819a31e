"""Shares out the wargear that a line asks for."""

from collections import Counter
from collections.abc import Callable, Sequence

from converter.common.diagnostics import note, warning
from converter.common.limits import COPIES, FIGURES
from converter.common.names import fold, stems
from converter.readers.armylist.muster import Muster
from converter.readers.armylist.requests import Order
from converter.readers.armylist.swaps import (
    Swap,
    Want,
    amount,
    by_common_sense,
    by_the_codex,
    make,
    offering,
    promote,
)
from converter.readers.datasheet.items import Item
from converter.readers.datasheet.outfit import Rank, same_name, sort_of
from converter.readers.datasheet.wargear import is_large, not_carried, too_many


class Arming:
    def __init__(self, muster: Muster) -> None:
        self._muster = muster
        self._unasked = Counter[str]()
        """What came with an option, as a storm shield with a hammer. Naming it adds no second."""

    def in_turn(self, orders: Sequence[Order]) -> list[Order]:
        """The orders in the turn in which they are best done."""
        # What the unit already has is kept before anything is swapped; `all` takes who is left.
        return sorted(orders, key=lambda each: (each.request.everyone, not self._restates(each)))

    def obey(self, order: Order) -> None:
        ranks = self._ranks(order)
        for item in order.losses:
            if not any(rank.ever_had(item.gear.name) for rank in ranks) and order.gains:
                self._muster.diagnostics.append(
                    not_carried(item.phrase.name, ranks, item.phrase.place.span)
                )
        if not order.gains:
            self._take_away(order, ranks)
        elif order.request.everyone:
            self._arm_everyone(order)
        elif order.bearer:
            self._arm_bearers(order)
        else:
            self._arm_anyone(order)

    def _ranks(self, order: Order) -> list[Rank]:
        name = order.profile.name if order.profile else None
        return [r for r in self._muster.outfit.ranks if r.count and name in (None, r.profile.name)]

    def _restates(self, order: Order) -> bool:
        ranks = self._ranks(order)
        return order.lost_names is None and all(
            any(rank.has(item.gear.name) for rank in ranks) for item in order.gains
        )

    def _take_away(self, order: Order, ranks: list[Rank]) -> None:
        for item in order.losses:
            words = set(stems(item.phrase.name))
            held = [(rank, each.name) for rank in ranks for each in rank.gear]
            lost = [pair for pair in held if same_name(pair[1], item.gear.name)]
            lost = lost or [pair for pair in held if words <= set(stems(pair[1]))]
            for rank, name in lost:
                rank.change((), [name])
            if not lost:
                problem = not_carried(item.phrase.name, ranks, item.phrase.place.span)
                self._muster.diagnostics.append(problem)

    def _arm_everyone(self, order: Order) -> None:
        muster, gear = self._muster, order.gains[0].gear
        bearers = {each.bearer for each in offering(muster, gear) if each.becomes is None}
        for rank in self._ranks(order):
            allowed = not bearers or not bearers.isdisjoint((None, rank.profile.name))
            laden = sort_of(gear) != "other" and rank.was_given(sort_of(gear))
            if (allowed or order.profile) and (is_large(rank.profile) or not laden):
                for _ in range(rank.count if rank.has_all(self._held(order)) else 0):
                    self._arm_one(order, muster.outfit.single_out(rank, 1))

    def _arm_bearers(self, order: Order) -> None:
        ranks, held = self._ranks(order), self._held(order)
        picked = self._muster.outfit.pick(order.models, lambda r: r in ranks and r.has_all(held))
        found = sum(rank.count for rank in picked)
        for rank in picked:
            for _ in range(rank.count):
                self._arm_one(order, self._muster.outfit.single_out(rank, 1))
        if found < order.models:
            name, span = order.gains[0].gear.name, order.request.place.span
            self._muster.diagnostics.append(too_many(name, order.models, found, span))

    def _arm_one(self, order: Order, model: Rank) -> None:
        """Everything in the order, for this model."""
        gains = sorted(order.gains, key=lambda item: not model.has(item.gear.name))
        losses = order.lost_names
        for item in gains:
            wanted = item.counted().count
            if losses is None and not self._is_sold_by(item, wanted):
                had = [each for each in model.gear if same_name(each.name, item.gear.name)]
                model.given += tuple(had)
                wanted -= amount(had, item.gear.name)
            elif any(same_name(each.name, item.gear.name) for each in model.given[-3:]):
                wanted -= amount(model.given, item.gear.name) * (not order.request.extra)
            self._give(order, item, wanted, losses, lambda: [model])
            losses = losses and ()

    def _arm_anyone(self, order: Order) -> None:
        outfit, first = self._muster.outfit, order.gains[0]
        if outfit.models == 1 and len(order.gains) > 1:
            self._arm_one(order, self._ranks(order)[0])
            return
        losses = order.lost_names
        for item in order.gains:
            wanted = item.gear.count * (1 if item.phrase.count is None else item.phrase.count)
            FIGURES.check(wanted, item.phrase.place.span)
            bonus = min(self._unasked[item.gear.name], wanted)
            self._unasked[item.gear.name] -= bonus
            if not bonus and losses is None and not self._is_sold_by(item, wanted):
                bonus = self._keep(item, wanted)
            self._give(order, item, wanted - bonus, losses, lambda: self._free(order, item))  # noqa: B023
            losses = losses and ()
        if (
            wanted == 1 > bonus
            and outfit.models > 1
            and _is_plural(first)
            and len(order.gains) == 1
        ):
            message = f"one figure takes {first.gear.name}"
            hint = f"for more, write '2 {first.phrase.name}' or 'all with {first.phrase.name}'"
            self._muster.diagnostics.append(
                warning("assumed-wargear", message, first.phrase.place.span, hint)
            )

    def _keep(self, item: Item, wanted: int) -> int:
        """Count what the unit has as standard towards what is wanted, and hold on to it."""
        name, kept = item.gear.name, 0
        for rank in self._muster.outfit.pick(
            wanted, lambda r: r.has(name) and not amount(r.given, name)
        ):
            rank.given += (item.gear,)
            kept += rank.count * amount(rank.gear, name)
        if kept >= wanted and offering(self._muster, item.gear):
            hint = "for one more, write 'extra' before it, or 'instead of' after it"
            message = f"it has {name} already"
            self._muster.diagnostics.append(
                note("already-carried", message, item.phrase.place.span, hint)
            )
        return min(kept, wanted)

    def _is_sold_by(self, item: Item, wanted: int) -> bool:
        """Whether an option gives just that many at once, as `2 heavy bolters` in sponsons."""
        several = 2 if wanted == 1 and _is_plural(item) else wanted
        options = offering(self._muster, item.gear)
        return several > 1 and any(amount(each.gear, item.gear.name) == several for each in options)

    def _held(self, order: Order) -> list[str]:
        ranks = self._muster.outfit.ranks
        return [n for n in order.lost_names or () if any(rank.ever_had(n) for rank in ranks)]

    def _free(self, order: Order, item: Item) -> list[Rank]:
        """The models that can take one more: a trooper has only one pair of hands."""
        lone, is_gun = self._muster.outfit.models == 1, sort_of(item.gear) == "gun"
        ranks = [rank for rank in self._ranks(order) if rank.has_all(self._held(order))]
        free = [
            rank
            for rank in ranks
            if not amount(rank.given, item.gear.name) and not (is_gun and rank.was_given("gun"))
        ]
        roomy = [r for r in ranks if lone or is_large(r.profile) or _has_mounts(r)]
        return free or roomy

    def _give(
        self,
        order: Order,
        item: Item,
        wanted: int,
        losses: tuple[str, ...] | None,
        ranks: Callable[[], list[Rank]],
    ) -> None:
        muster, name, span = self._muster, item.gear.name, item.phrase.place.span
        beside = tuple(each.gear.name for each in order.gains if each is not item)
        asked = wanted
        while wanted > 0:
            several = max(wanted, 2 * _is_plural(item)) if self._is_sold_by(item, wanted) else 1
            paired = item.gear.count if not offering(muster, item.gear) else 1
            want = Want(
                item.gear.but(count=paired), span, losses, max(several, item.gear.count), beside
            )
            swap = by_the_codex(muster, want, ranks())
            if swap is None and not order.bearer and not order.request.everyone:
                swap = self._after_promotion(want)
            swap = swap or by_common_sense(muster, want, ranks())
            if swap is None:
                muster.diagnostics.append(too_many(name, asked, asked - wanted, span))
                return
            model = make(muster, swap, want)
            COPIES.check(amount(model.gear, name), span)
            wanted -= max(amount(swap.gains, name), 1)
            if not order.bearer and not order.request.everyone:
                self._unasked.update(e.name for e in swap.gains if not same_name(e.name, name))

    def _after_promotion(self, want: Want) -> Swap | None:
        """`Boyz: power klaw` needs a Nob to carry it."""
        muster = self._muster
        absent = [each.bearer for each in offering(muster, want.gear)]
        for option in muster.unit.options:
            needed = (
                option.becomes and option.becomes in absent and not muster.count(option.becomes)
            )
            if needed and option.becomes != option.bearer:
                model = promote(muster, option, want.span)
                if model:
                    return by_the_codex(muster, want, [model])
        return None


def _has_mounts(rank: Rank) -> bool:
    """A battlesuit carries two guns, so it can be given two."""
    guns = [each for each in rank.gear if sort_of(each) == "gun"]
    given = [each for each in rank.given if sort_of(each) == "gun"]
    return len(guns) > max(len(given), 1) and rank.profile.figures == 1


def _is_plural(item: Item) -> bool:
    typed, name = fold(item.phrase.name), fold(item.gear.name)
    uncounted = item.phrase.count is None
    return uncounted and ("sponson" in typed or (typed.endswith("s") and not name.endswith("s")))
