"""What a line's requests mean for its unit: who each is for, and which comes first."""

from collections.abc import Sequence
from dataclasses import replace

from converter.common.diagnostics import warning
from converter.common.names import fold
from converter.readers.armylist.muster import Muster
from converter.readers.armylist.requests import Order, is_extra
from converter.readers.armylist.swaps import offering
from converter.resolve.armoury import Item
from converter.resolve.loadout import Rank, amount
from converter.wh40k.traits import Slot, slot_of


def in_turn(muster: Muster, orders: Sequence[Order]) -> list[Order]:
    meant = (_with_plural_for_all(muster, each) for each in orders)
    return sorted(meant, key=lambda each: _turn(muster, each))


def ranks_of(muster: Muster, order: Order) -> list[Rank]:
    """Whom the order may be for. Drones and other additions take only what is offered to them."""
    ranks = [each for each in muster.loadout.ranks if each.count]
    if order.profile:
        return [each for each in ranks if each.profile.name == order.profile.name]
    named = {each.profile.name for each in muster.unit.groups}
    named |= {e.bearer or "" for item in order.gains for e in offering(muster, item.gear)}
    own = [r for r in ranks if r.profile.name in named or not is_extra(muster, r.profile)]
    return own if own and order.gains else ranks


def is_plural(item: Item) -> bool:
    typed, name = fold(item.phrase.name), fold(item.gear.name)
    uncounted = item.phrase.count is None
    return uncounted and ("sponson" in typed or (typed.endswith("s") and not name.endswith("s")))


def is_a_pair(order: Order, item: Item) -> bool:
    """Of the `lightning claws` of one model."""
    alone = order.models == 1 and not order.request.everyone
    return alone and is_plural(item) and slot_of(item.gear) == Slot.MELEE


def comes_in_sets(muster: Muster, item: Item, wanted: int) -> bool:
    """Whether an option gives just that many at once, as `2 heavy bolters` in sponsons."""
    several = 2 if wanted == 1 and is_plural(item) else wanted
    options = offering(muster, item.gear)
    return several > 1 and any(amount(each.gear, item.gear.name) == several for each in options)


def _with_plural_for_all(muster: Muster, order: Order) -> Order:
    """`Termagants: devourers` is for the whole brood, where the codex lets all take them."""
    if order.bearer or order.request.everyone or muster.loadout.models < 2:
        return order
    if not order.gains or not all(map(is_plural, order.gains)):
        return order
    item = order.gains[0]
    if not _is_for_anyone(muster, item) or comes_in_sets(muster, item, 1):
        return order
    message = f"every model that can takes {item.gear.name}"
    hint = f"write 'all with {item.phrase.name}', or a number before it"
    span = item.phrase.place.span
    muster.diagnostics.append(warning("assumed-wargear", message, span, hint))
    return replace(order, request=replace(order.request, everyone=True))


def _is_for_anyone(muster: Muster, item: Item) -> bool:
    bearers = (None, muster.rank_and_file().name)
    options = offering(muster, item.gear)
    return any(each.most is None and each.bearer in bearers for each in options)


def _turn(muster: Muster, order: Order) -> tuple[bool, bool, bool, int, bool]:
    """What the unit has is kept first, then come whole kits; `all` takes who is left.

    What only a few may take goes before what anyone may, so that it finds a trooper free.
    """
    ranks = ranks_of(muster, order)
    restates = order.lost_names is None and all(
        any(rank.has(item.gear.name) for rank in ranks) for item in order.gains
    )
    options = offering(muster, order.gains[0].gear) if order.gains else []
    kit = min((len(each.gear) for each in options), default=1)
    is_squad = muster.loadout.models > 1
    common = is_squad and any(_is_for_anyone(muster, each) for each in order.gains[:1])
    # The `8 boltguns` of a squad are with whoever is left too, its sergeant among them.
    one_gun = all(sum(e.count for e in r.gear if slot_of(e) == Slot.GUN) < 2 for r in ranks)
    the_rest = restates and is_squad and one_gun and not (order.bearer or options)
    return order.request.everyone and is_squad, the_rest, not restates, -kit, common
