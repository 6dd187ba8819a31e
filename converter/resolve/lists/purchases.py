"""A listed unit's choices are carried out here: who is in it, and who takes which wargear."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from converter.common.diagnostics import Span, reporting
from converter.common.limits import COPIES, FIGURES
from converter.common.names import fold, stems
from converter.resolve.armoury import Item
from converter.resolve.lists.fielding import Fielded
from converter.resolve.loadout import Rank, amount
from converter.resolve.names import is_leader, same_name
from converter.resolve.wargear import not_carried, too_many
from converter.syntax.tree import Choice, ListedUnit, Phrase
from converter.wh40k import Gear, GearKind, Option, Profile
from converter.wh40k.traits import Slot, slot_of

_PLUS = re.compile(r"(?:\+|^[^:,]*\s(?:and|&|plus))\s*$")


@dataclass(frozen=True, slots=True)
class Purchase:
    """A purchase is a choice of wargear or models, with its names looked up."""

    choice: Choice
    bearer: Phrase | None
    profile: Profile | None
    gains: tuple[Item, ...]
    losses: tuple[Item, ...]
    everyone: bool
    is_extra: bool = False
    """It is more than the models have, and not a naming of what they do."""
    is_added: bool = False
    """It replaces nothing."""

    @property
    def span(self) -> Span:
        return self.choice.place.span

    @property
    def lost_names(self) -> tuple[str, ...] | None:
        """Name what it gives up. `None` leaves that to the codex."""
        if self.is_added:
            return ()
        names = tuple(each.gear.name for each in self.losses for _ in range(each.phrase.count or 1))
        return names or None

    @property
    def models(self) -> int:
        count = self.bearer.count if self.bearer else None
        return 1 if count is None else count

    @property
    def follows_plus(self) -> bool:
        """Tell the Nob of `Boyz x19 + Nob`, who is not one of the nineteen."""
        place = self.bearer.place if self.bearer and self.profile else None
        return place is not None and bool(_PLUS.search(place.line.text[: place.start]))


def carry_out(
    fielded: Fielded, line: ListedUnit, orders: list[Purchase], size: int | None, copies: int
) -> list[Purchase]:
    """Give the unit its size, then the models that the orders name, and then their wargear.

    Return the orders for wargear as they were understood.
    """
    span = line.name.place.span
    if copies > 1:
        orders = [_for_each_copy(fielded, each) for each in orders]
    size, orders = _with_troopers_counted(fielded, orders, size)
    if size is not None:
        figures = _without_additions(fielded, orders, size, line.is_posted or bool(line.name.count))
        fielded.resize(figures, _size_span(line, size))
    elif fielded.loadout.models == 1:
        models = models_implied(fielded, orders)
        if 1 < models <= fielded.most // fielded.loadout.figures:
            fielded.resize(models * fielded.loadout.figures, span)
            message = f"took it as {models} models, to carry its guns"
            fielded.guess("assumed-size", message, span, "give its size")
    for order in orders:
        with reporting(fielded.diagnostics):
            _bring_models(fielded, order)
    _forget_usual_powers(fielded, orders)
    meant = [_as_meant(fielded, each, orders, line, size is not None) for each in orders]
    _Arming(fielded).obey_all(meant)
    return meant


# Who is in it


def _size_span(line: ListedUnit, size: int) -> Span:
    return next((each for each in line.amounts if each.value == size), line.name).place.span


def _with_troopers_counted(
    fielded: Fielded, orders: list[Purchase], size: int | None
) -> tuple[int | None, list[Purchase]]:
    """Take the unit's size from a choice such as `10 Marines` or `5 more Marines`."""
    trooper, least, most = fielded.trooper, fielded.least, fielded.most
    counted = [each for each in orders if each.bearer and each.bearer.count]
    counts = [each for each in counted if each.profile == trooper]
    if fielded.is_posted and size is None and not counts:
        counts = [each for each in counted if each.profile is None]  # 5 w/ shotguns, 4 w/ knives
    is_alone = sum(each.profile is not None for each in orders) == 1  # Tactical Squad + 5 Marines
    extra = (each for each in counts if each.choice.is_extra or (each.follows_plus and is_alone))
    if more := [each for each in extra if not each.gains]:
        size = (size or fielded.loadout.figures) + sum(e.models for e in more) * trooper.figures
        return size, [each for each in orders if each not in more]
    total = sum(each.models for each in counts) * trooper.figures
    others = fielded.loadout.figures - fielded.count(trooper.name) * trooper.figures
    if size is None and counts and (total >= least or not all(each.gains for each in counts)):
        named = {each.profile.name for each in orders if each.profile and not each.follows_plus}
        is_led = any(g.profile.name in named for g in fielded.unit.groups if g.profile != trooper)
        fits = others and total + others <= most
        adds = fits and (total < least or (is_led and total % 5 != 0))
        promoted = [e for e in counted if e.profile and fielded.promotions(e.profile)]
        size = total + others * bool(adds) + sum(e.models for e in promoted if not e.follows_plus)
        is_plain = size % 5 == 0 or any(each.follows_plus for each in orders)
        if fits and total >= least and not is_plain:
            message = f"took it as {size} figures in all"
            fielded.guess("assumed-size", message, counts[0].span, "give its size, as in x10")
    if size is None or total > size:
        return size, orders

    def without_count(order: Purchase) -> Purchase:
        """`10 Marines with flamer` counts the squad, and not those who have a flamer."""
        is_all = order.models * trooper.figures == size and order.models > 1
        return replace(order, bearer=None, profile=None) if order in counts and is_all else order

    return size, [without_count(each) for each in orders if each.gains or each not in counts]


def _without_additions(
    fielded: Fielded, orders: list[Purchase], size: int, is_counted: bool
) -> int:
    """Drones come on top of the number given, unless the codex leaves no room for that."""
    least, most = fielded.least, fielded.most
    for order in orders:
        is_other = order.profile not in (None, fielded.trooper)
        if is_other and order.follows_plus and size != most and not models_added(fielded, [order]):
            size += (order.profile and fielded.count(order.profile.name)) or order.models
    if is_counted and size == fielded.limit(fielded.trooper.name).least < least:
        size = least  # `10 Gretchin` leaves out the Runtherd that they must have.
    added = models_added(fielded, orders)
    return size - added if size > most >= size - added >= least else size


def models_added(fielded: Fielded, orders: Sequence[Purchase]) -> int:
    """Count the figures, such as drones, that join the unit and take no trooper's place."""
    return sum(
        each.models * row.figures
        for each in orders
        if (row := each.profile)
        and fielded.is_addition(row)
        and not (fielded.count(row.name) or fielded.promotions(row))
    )


def models_implied(fielded: Fielded, orders: Sequence[Purchase]) -> int:
    """`Big Gunz: 3 lobbas` is three models, where one has just one gun to swap."""
    gear = fielded.loadout.ranks[0].gear
    items = [item for order in orders if not order.bearer for item in order.gains]
    wanted, mounts = 0, set[str]()
    for item in (each for each in items if slot_of(each.gear) == Slot.GUN):
        options = fielded.offering(item.gear)
        if all(each.replaces for each in options) and (options or amount(gear, item.gear.name)):
            wanted += item.phrase.count or 1
            mounts |= {name for each in options for name in each.replaces} or {item.gear.name}
    each = sum(amount(gear, name) for name in mounts)
    return -(-wanted // each) if each else 1


def _bring_models(fielded: Fielded, order: Purchase) -> None:
    """See that the unit has the models that the order names."""
    profile, span = order.profile, order.span
    if profile is None:
        return
    FIGURES.check(order.models, span)
    present = fielded.count(profile.name)
    lacking = (
        fielded.loadout.models if order.everyone and not order.gains else order.models
    ) - present
    promotions = sorted(
        fielded.promotions(profile),
        key=lambda e: (-sum(amount(e.gear, item.gear.name) for item in order.gains), len(e.gear)),
    )
    if lacking <= 0 or (order.gains and present and not promotions):
        return
    if not promotions and (present or fielded.is_addition(profile)):
        fielded.add(profile, lacking, span)
        most = fielded.limit(profile.name).most
        if fielded.is_bound and 0 < most < fielded.count(profile.name):
            fielded.not_allowed("size-not-allowed", f"the codex allows {most} {profile.name}", span)
        return
    if not promotions:
        base = fielded.trooper.name
        promotions = [Option(bearer=base, becomes=profile.name)]
        if fielded.is_bound:
            message = f"the codex has no option for {profile.name}: it replaces {base}"
            fielded.not_allowed("option-not-allowed", message, span)
    for _ in range(lacking):
        if not _promote(fielded, promotions[0], span):
            fielded.add(profile, 1, span)


def _forget_usual_powers(fielded: Fielded, orders: Sequence[Purchase]) -> None:
    """A psyker knows the powers that the list names, in place of those that the codex gives."""
    named = [
        item.gear.name
        for order in orders
        for item in order.gains
        if item.gear.kind is GearKind.POWER and order.lost_names is None
    ]
    for rank in fielded.loadout.ranks if named else ():
        rank.gear = [e for e in rank.gear if e.kind is not GearKind.POWER or e.name in named]


# Whom an order is for


def _for_each_copy(fielded: Fielded, order: Purchase) -> Purchase:
    """In `2 squads, each with a flamer` it is each squad that has one."""
    is_scarce = order.gains and not _is_for_anyone(fielded, order.gains[0].gear)
    is_each = order.choice.place.text.lower().startswith("each")
    return replace(order, everyone=False) if is_scarce and is_each else order


def _as_meant(
    fielded: Fielded, order: Purchase, orders: Sequence[Purchase], line: ListedUnit, is_sized: bool
) -> Purchase:
    """Decide whether wargear with no bearer is for one model or for each, and how many of it."""
    if order.everyone or not order.gains:
        return order
    item, span = order.gains[0], order.gains[0].phrase.place.span
    name, typed, count = item.gear.name, item.phrase.name, item.phrase.count
    if order.bearer:
        # Of `19 Boyz with shootas`, two may have big shootas instead.
        is_all = order.profile and 1 < order.models == fielded.count(order.profile.name)
        is_common = fielded.is_posted and _is_for_anyone(fielded, item.gear)
        return replace(order, everyone=bool(is_all and is_common))
    if (
        item.gear.kind is GearKind.EQUIPMENT
        and fielded.is_posted
        and not fielded.offering(item.gear)
    ):
        return _for_a_bearer(fielded, order)
    if not _is_for_anyone(fielded, item.gear) or item.gear.kind is GearKind.POWER:
        return order
    mounts = min(_mounts(fielded, each) for each in fielded.offering(item.gear))
    has_rival = _has_rival(fielded, order, orders)
    in_sets = _comes_in_sets(fielded, item, count or 1)
    is_gun = slot_of(item.gear) is Slot.GUN
    if mounts == 2 and is_gun and _is_plural(item) and not (in_sets or has_rival):
        fielded.guess(
            "assumed-wargear", f"took '{typed}' as two on a model", span, "give the number"
        )
        order = replace(
            order, gains=(replace(item, phrase=replace(item.phrase, count=2)), *order.gains[1:])
        )
    if fielded.count(fielded.trooper.name) < 2:
        return order
    is_posted = line.is_loose or order.choice.place.line != line.place.line
    is_plain = count is None and order.lost_names is None
    # Each model of a squadron or a team of suits has its own kit, and lists give just one's.
    is_squadron = fielded.least == 1
    is_casual = fielded.is_posted or bool(line.name.count)
    is_free = is_squadron or item.gear.kind is GearKind.EQUIPMENT or ":" not in line.place.text
    is_posted |= fielded.is_posted and is_free
    is_first = order is next(each for each in orders if each.gains)
    is_common = is_squadron or is_first or slot_of(item.gear) is Slot.NONE
    is_many = fold(name).endswith("s") and (
        is_posted or line.name.count or ":" not in line.place.text
    )
    if (
        (all(map(_is_plural, order.gains)) and (is_posted or not in_sets))
        or (is_plain and is_many)
        or (is_posted and is_plain and is_common and not has_rival)
        or (is_posted and is_squadron and count == 2 and (in_sets or mounts == 2))
    ):
        hint = f"write 'all with {typed}', or how many the unit has in all: '1 {typed}'"
        is_kept = any(rank.has(name) for rank in fielded.loadout.ranks)
        is_clear = is_casual and (is_many or is_kept or _is_plural(item))
        record = fielded.remark if is_clear else fielded.guess
        record("assumed-wargear", f"every model that can takes {name}", span, hint)
        return replace(order, everyone=True)
    is_new = not any(rank.has(name) for rank in fielded.loadout.ranks) or is_squadron
    if is_plain and is_sized and is_new and not (_is_plural(item) or has_rival):
        hint = f"write '1 {typed}' or 'all with {typed}'"
        fielded.guess("assumed-wargear", f"just one model takes {name}", span, hint)
    return order


def _for_a_bearer(fielded: Fielded, order: Purchase) -> Purchase:
    """Equipment of an older codex is a leader's or, where there is none, every model's."""
    item = order.gains[0]
    if item.phrase.count or fielded.loadout.models == 1 or fielded.has_or_offers(item.gear):
        return order
    leader = next((e.profile for e in fielded.loadout.ranks if e.count == 1 and e.leads), None)
    is_for_all = leader is None or _is_plural(item)
    who = leader.name if leader and not is_for_all else "every model"
    hint = "say who has it, as in 'Sergeant with' or 'all with'"
    fielded.guess("assumed-wargear", f"{who} takes {item.gear.name}", order.span, hint)
    if is_for_all:
        return replace(order, everyone=True)
    return replace(order, bearer=replace(item.phrase, name=who), profile=leader)


def _mounts(fielded: Fielded, option: Option) -> int:
    """Count how many times one model can take an option. One that replaces nothing gives 0."""
    gear = fielded.loadout.ranks[0].gear
    return min((amount(gear, e) // option.replaces.count(e) for e in option.replaces), default=0)


def _has_rival(fielded: Fielded, order: Purchase, orders: Sequence[Purchase]) -> bool:
    """Tell whether another order needs the same hand or mount: `grotzooka, skorcha`."""

    def places(other: Purchase) -> set[tuple[str, ...]]:
        options = fielded.offering(other.gains[0].gear)
        return {each.replaces for each in options if each.most is None}

    own = places(order)
    others = (e for e in orders if e is not order and e.gains and not e.bearer)
    if len(own) != 1 or own == {()} or not any(places(each) == own for each in others):
        return False
    options = fielded.offering(order.gains[0].gear)
    return _is_plural(order.gains[0]) or _mounts(fielded, options[0]) < 2


def _is_for_anyone(fielded: Fielded, gear: Gear) -> bool:
    bearers = (None, fielded.trooper.name)
    return any(each.most is None and each.bearer in bearers for each in fielded.offering(gear))


def _ranks_of(fielded: Fielded, order: Purchase) -> list[Rank]:
    """Give whom the order may be for. Drones and the like take only what is offered to them."""
    ranks = [each for each in fielded.loadout.ranks if each.count]
    if order.profile:
        return [each for each in ranks if each.profile.name == order.profile.name]
    named = {each.profile.name for each in fielded.unit.groups}
    named |= {e.bearer or "" for item in order.gains for e in fielded.offering(item.gear)}
    own = [r for r in ranks if r.profile.name in named or not fielded.is_addition(r.profile)]
    return own if own and order.gains else ranks


def _is_plural(item: Item) -> bool:
    typed, name = fold(item.phrase.name), fold(item.gear.name)
    ends_in_s = typed.endswith("s") and not name.endswith("s") and not item.phrase.name.isupper()
    return item.phrase.count is None and ("sponson" in typed or ends_in_s)


def _is_a_pair(order: Purchase, item: Item) -> bool:
    """Tell the `lightning claws` of one model."""
    alone = order.models == 1 and not order.everyone
    return alone and _is_plural(item) and slot_of(item.gear) == Slot.MELEE


def _comes_in_sets(fielded: Fielded, item: Item, wanted: int) -> bool:
    """Tell whether an option gives just that many at once, as `2 heavy bolters` in sponsons."""
    several = 2 if wanted == 1 and _is_plural(item) else wanted
    options = fielded.offering(item.gear)
    return several > 1 and any(amount(each.gear, item.gear.name) == several for each in options)


def _turn(fielded: Fielded, order: Purchase) -> tuple[bool, bool, bool, int, bool]:
    """What the unit has is kept first, then come whole kits, and `all` takes who is left.

    What only a few may take goes before what anyone may, so that it finds a trooper free.
    """
    ranks = _ranks_of(fielded, order)
    restates = order.lost_names is None and all(
        any(rank.has(item.gear.name) for rank in ranks) for item in order.gains
    )
    options = fielded.offering(order.gains[0].gear) if order.gains else []
    kit = min((len(each.gear) for each in options), default=1)
    is_squad = fielded.loadout.models > 1
    common = is_squad and any(_is_for_anyone(fielded, each.gear) for each in order.gains[:1])
    # The `8 boltguns` of a squad are with whoever is left too, its sergeant among them.
    one_gun = all(sum(e.count for e in r.gear if slot_of(e) == Slot.GUN) < 2 for r in ranks)
    the_rest = restates and is_squad and one_gun and not (order.bearer or options)
    return order.everyone and is_squad, the_rest, not restates, -kit, common


# Sharing the wargear out


class _Arming:
    def __init__(self, fielded: Fielded) -> None:
        self._unit = fielded
        self._unasked = Counter[str]()
        """These came with an option, as a shield does with a hammer. Naming one adds no second."""
        self._swaps: list[tuple[Rank, _Way, Span]] = []
        self._displaced: set[str] = set()
        """Another choice needs the mount that has this, so naming it asks for it elsewhere."""

    def obey_all(self, orders: Sequence[Purchase]) -> None:
        unit = self._unit
        for item in (item for each in orders for item in each.gains):
            lost = {option.replaces for option in unit.offering(item.gear)}
            if len(lost) == 1 and unit.unit.groups[0].profile.is_vehicle:
                self._displaced |= {
                    name for name in lost.pop() if amount(unit.unit.held, name) == 1
                }
        for order in sorted(orders, key=lambda each: _turn(self._unit, each)):
            with reporting(self._unit.diagnostics):
                self._obey(order)
        for model, swap, span in self._swaps:
            guns = [each.name for each in swap.gains if slot_of(each) is Slot.GUN]
            if unit.is_posted and guns[1:] and any(self._unasked[each] > 0 for each in guns):
                message, hint = f"took it to have {' and '.join(guns)}", "name all of its weapons"
                unit.guess("assumed-wargear", message, span, hint)
            if swap.or_else and all(model.has_spare(name) for name in swap.or_else):
                name, other = swap.gains[0].name, " and ".join(swap.or_else)
                message = f"took {name} to replace {' and '.join(swap.losses) or 'nothing'}"
                hint = f"the codex also allows '{name} instead of {other}'"
                self._unit.guess("assumed-wargear", message, span, hint)

    def _obey(self, order: Purchase) -> None:
        ranks = _ranks_of(self._unit, order)
        if not order.gains:
            self._take_away(order, ranks)
            return
        self._unit.diagnostics += [
            not_carried(item.phrase.name, ranks, item.phrase.place.span)
            for item in order.losses
            if not any(rank.ever_had(item.gear.name) for rank in ranks)
        ]
        if order.everyone:
            self._arm_everyone(order)
        elif order.bearer or sum(rank.count for rank in ranks) == 1:
            self._arm_bearers(order)
        else:
            self._arm_anyone(order)

    def _able(self, order: Purchase) -> list[Rank]:
        """Give the order's models that still have what it gives up."""
        ranks = _ranks_of(self._unit, order)
        lost = [name for name in order.lost_names or () if any(r.ever_had(name) for r in ranks)]
        return [rank for rank in ranks if rank.has_all(lost)]

    def _take_away(self, order: Purchase, ranks: list[Rank]) -> None:
        for item in order.losses:
            words = set(stems(item.phrase.name))
            held = [(rank, each.name) for rank in ranks for each in rank.gear]
            lost = [pair for pair in held if same_name(pair[1], item.gear.name)]
            lost = lost or [pair for pair in held if words and words <= set(stems(pair[1]))]
            for rank, name in lost:
                rank.change((), [name])
            if not lost:
                problem = not_carried(item.phrase.name, ranks, item.phrase.place.span)
                self._unit.diagnostics.append(problem)

    def _arm_everyone(self, order: Purchase) -> None:
        gear = order.gains[0].gear
        bearers = {each.bearer for each in self._unit.offering(gear) if each.becomes is None}
        ranks = self._able(order)
        allowed = [each for each in ranks if not bearers.isdisjoint((None, each.profile.name))]
        slot, ranks = slot_of(gear), allowed or ranks
        free = [e for e in ranks if not (slot.fills_a_hand and e.was_given(slot)) or _has_room(e)]
        for rank in free or [each for each in ranks if not each.has(gear.name)]:
            self._arm_rank(order, rank)

    def _arm_bearers(self, order: Purchase) -> None:
        able = self._able(order)
        picked = self._unit.loadout.pick(order.models, lambda rank: rank in able)
        if (found := sum(rank.count for rank in picked)) < order.models:
            name, span = order.gains[0].gear.name, order.span
            self._unit.diagnostics.append(too_many(name, order.models, found, span))
        for rank in picked:
            self._arm_rank(order, rank)

    def _arm_rank(self, order: Purchase, rank: Rank) -> None:
        """Give everything in the order to each of these models."""
        for _ in range(rank.count):
            model, losses = self._unit.loadout.single_out(rank, 1), order.lost_names
            for item in sorted(order.gains, key=lambda each: not model.has(each.gear.name)):
                asked = 2 if _is_a_pair(order, item) else item.counted().count
                wanted = self._still_wanted(order, item, asked, [model])
                self._give(order, item, wanted, losses, model)
                losses = losses and ()
            self._unit.loadout.rejoin(model)

    def _arm_anyone(self, order: Purchase) -> None:
        losses = order.lost_names
        for item in order.gains:
            count, span = item.phrase.count, item.phrase.place.span
            asked = item.gear.count * (1 if count is None else count)
            FIGURES.check(asked, span)
            wanted = self._still_wanted(order, item, asked, _ranks_of(self._unit, order))
            options = self._unit.offering(item.gear)
            is_single = self._unit.is_posted and all(
                (each.most == 1 and not each.per) or self._unit.count(each.bearer or "") == 1
                for each in options
            )
            in_sets = _comes_in_sets(self._unit, item, wanted)
            if wanted == 1 and _is_plural(item) and not (in_sets or (options and is_single)):
                name = item.phrase.name
                hint = f"for more, write '2 {name}' or 'all with {name}'"
                message = f"just one model takes {item.gear.name}"
                self._unit.guess("assumed-wargear", message, span, hint)
            self._give(order, item, wanted, losses, None)
            losses = losses and ()

    def _still_wanted(self, order: Purchase, item: Item, wanted: int, ranks: list[Rank]) -> int:
        """Take off what came with another choice, or else what the models have as standard."""
        name = item.gear.name
        came_along = self._unasked[name] > 0 and any(each.has_spare(name) for each in ranks)
        is_displaced = name in self._displaced and bool(self._unit.offering(item.gear))
        is_new = is_displaced or order.is_extra or order.losses
        if not came_along and (is_new or _comes_in_sets(self._unit, item, wanted)):
            return wanted
        kept = 0
        for rank in self._unit.loadout.pick(wanted, lambda r: r in ranks and r.has_spare(name)):
            each = min(amount(rank.gear, name) - amount(rank.given, name), wanted)
            rank.given += (item.gear.but(count=each),)
            kept += rank.count * each
        self._unasked[name] -= kept * came_along
        alone = len(order.gains) == 1 and not order.bearer and not came_along
        if kept >= wanted > 0 and alone and self._unit.offering(item.gear):
            hint = "for one more, write 'extra' before it, or 'instead of' after it"
            self._unit.remark(
                "already-carried", f"it has {name} already", item.phrase.place.span, hint
            )
        return max(wanted - kept, 0)

    def _free(self, order: Purchase, item: Item) -> list[Rank]:
        """Give the models that can take one more: a trooper has only one pair of hands."""
        ranks, is_gun = self._able(order), slot_of(item.gear) == Slot.GUN
        free = [
            rank
            for rank in ranks
            if not amount(rank.given, item.gear.name) and not (is_gun and rank.was_given(Slot.GUN))
        ]
        return free or [rank for rank in ranks if _has_room(rank)]

    def _give(
        self,
        order: Purchase,
        item: Item,
        asked: int,
        losses: tuple[str, ...] | None,
        model: Rank | None,
    ) -> None:
        """Give it to this model or, with none, to whoever suits."""
        fielded, name, span = self._unit, item.gear.name, item.phrase.place.span
        beside = tuple(each.gear.name for each in order.gains if each is not item)
        wanted = asked
        while wanted > 0:
            several = (
                max(wanted, 2) if _comes_in_sets(self._unit, item, wanted) else item.gear.count
            )
            want = _Want(item.gear, span, losses, several, beside, tuple(stems(item.phrase.name)))
            ranks = [model] if model else self._free(order, item)
            swap = _by_the_codex(fielded, want, ranks)
            swap = swap or (None if model else _after_promotion(fielded, want))
            swap = swap or _by_common_sense(fielded, want, ranks)
            if swap is None:
                fielded.diagnostics.append(too_many(name, asked, asked - wanted, span))
                return
            armed = _take(fielded, swap, want)
            COPIES.check(amount(armed.gear, name), span)
            if model is None:
                fielded.loadout.rejoin(armed)
            self._swaps.append((armed, swap, span))
            wanted -= max(amount(swap.gains, name), 1)
            self._unasked.update(
                {e.name: e.count for e in swap.gains if not same_name(e.name, name)}
            )


def _has_room(rank: Rank) -> bool:
    """A vehicle can be given several guns, and so can a battlesuit that carries two."""
    guns = sum(each.count for each in rank.gear if slot_of(each) == Slot.GUN)
    given = sum(each.count for each in rank.given if slot_of(each) == Slot.GUN)
    return rank.is_large or (guns > max(given, 1) and rank.profile.figures == 1)


@dataclass(frozen=True, slots=True)
class _Want:
    """A want is one piece of wargear that a list asks for."""

    gear: Gear
    span: Span
    losses: tuple[str, ...] | None = None
    """The list says that it replaces these. `None` leaves that to the codex."""
    several: int = 1
    """One model might take this many at once, as with a pair of sponsons."""
    beside: tuple[str, ...] = ()
    """These were asked for in the same breath."""
    words: tuple[str, ...] = ()
    """It was asked for in these words, which may say where it is mounted."""


@dataclass(frozen=True, slots=True)
class _Way:
    """A way is one model's means of taking what is wanted."""

    rank: Rank
    option: Option | None
    gains: tuple[Gear, ...]
    losses: tuple[str, ...]
    or_else: tuple[str, ...] = ()
    """The codex would just as well let it replace these."""


def _by_the_codex(fielded: Fielded, want: _Want, ranks: Sequence[Rank]) -> _Way | None:
    """Give the best of the ways in which the codex lets one of these models take it."""
    ways = [
        _swap(rank, option, want)
        for option in fielded.offering(want.gear)
        for rank in ranks
        if option.bearer in (None, rank.profile.name)
        and (option.becomes is None or _can_become(fielded, rank, option))
    ]
    ways = [way for way in ways if all(way.rank.has_spare(name) for name in way.losses)]
    scored = [(_drawbacks(fielded, way, want), way) for way in ways]
    if not scored:
        return None
    least = min(score for score, _ in scored)
    best, *others = (way for score, way in scored if score == least)
    if "hull" in want.words or "turret" in want.words:
        # A codex lists a turret's gun before a hull's.
        return [best, *others][-1 if "hull" in want.words else 0]
    if fielded.is_posted and fielded.unit.capacity and others and others[-1].losses:
        best, *others = reversed([best, *others])  # A poster's transport keeps its turret gun.
    rivals = (way.losses for way in others if way.rank is best.rank and way.losses != best.losses)
    return replace(best, or_else=next(filter(None, rivals), ()))


def _by_common_sense(fielded: Fielded, want: _Want, ranks: Sequence[Rank]) -> _Way | None:
    """Where the codex has no such option, a gun replaces a gun and a sword a sword."""
    if not ranks:
        return None
    # A close combat weapon or a pistol is most often a leader's.
    for_leader = slot_of(want.gear) in (Slot.MELEE, Slot.PISTOL)
    rank = fielded.loadout.likeliest(ranks, slot_of(want.gear), for_leader)[0]
    losses = rank.like_for_like(want.gear) if want.losses is None else want.losses
    return _Way(rank, None, (want.gear,), losses)


def _take(fielded: Fielded, swap: _Way, want: _Want) -> Rank:
    """Carry out the swap on one model, and give that model."""
    option = swap.option
    # Posted lists are often for an older codex, whose equipment was another.
    is_harmless = want.gear.kind is GearKind.EQUIPMENT and fielded.is_posted
    if option and not fielded.allows(option):
        fielded.not_allowed("option-not-allowed", _limit_in_words(fielded, option, want), want.span)
    elif option and option.replaces and not (swap.losses or option.becomes):
        message = f"{want.gear.name} is added, where the codex has it replace {option.replaces[0]}"
        fielded.not_allowed("option-not-allowed", message, want.span)
    rank = fielded.loadout.single_out(swap.rank, 1)
    if option:
        fielded.pay(option)
        _become(fielded, rank, option)
    elif fielded.is_bound and want.gear.kind is not GearKind.UNKNOWN and not is_harmless:
        done = f"it replaces {' and '.join(swap.losses)}" if swap.losses else "it is added"
        message = f"the codex does not offer {want.gear.name} to {rank.profile.name}: {done}"
        hint = "to choose what it replaces, write 'instead of' after it, or 'extra' before it"
        fielded.not_allowed("option-not-allowed", message, want.span, None if want.losses else hint)
    rank.change(swap.gains, swap.losses)
    rank.given += tuple(each for each in swap.gains if same_name(each.name, want.gear.name))
    return rank


def _promote(fielded: Fielded, option: Option, span: Span) -> Rank | None:
    """Make one model a Nob, or two a weapon team."""
    ranks = [
        rank
        for rank in fielded.loadout.ranks
        if option.bearer in (None, rank.profile.name) and _can_become(fielded, rank, option)
    ]
    if not ranks:
        return None
    rank = min(ranks, key=lambda each: (len(each.given), -each.count))
    want = _Want(Gear(name=option.becomes or ""), span)
    return _take(fielded, _Way(rank, option, option.gear, option.replaces), want)


def _after_promotion(fielded: Fielded, want: _Want) -> _Way | None:
    """`Boyz: power klaw` needs a Nob to carry it."""
    bearers = {each.bearer for each in fielded.offering(want.gear)}
    for option in fielded.unit.options:
        row = option.becomes
        needed = row and row in bearers and row != option.bearer and not fielded.count(row)
        if needed and (model := _promote(fielded, option, want.span)):
            return _by_the_codex(fielded, want, [model])
    return None


def _swap(rank: Rank, option: Option, want: _Want) -> _Way:
    losses = option.replaces if want.losses is None else want.losses
    held = tuple(name for name in losses if rank.has(name))
    if losses and not held:
        held = rank.like_for_like(want.gear)
        # An earlier choice took its place: a shield or a second claw needs the gun's hand.
        needs_hand = want.gear.kind is GearKind.EQUIPMENT or rank.has(want.gear.name)
        if not held and needs_hand and any(map(rank.ever_had, losses)):
            guns = (e.name for e in rank.gear if slot_of(e) == Slot.GUN and rank.has_spare(e.name))
            held = tuple(guns)[:1]
    return _Way(rank, option, option.gear, held)


def _drawbacks(fielded: Fielded, swap: _Way, want: _Want) -> tuple[int, ...]:
    """Give what speaks against a swap, the weightiest first."""
    option, rank = swap.option, swap.rank
    assert option is not None
    asked = (want.gear.name, *want.beside)
    unasked = [each for each in option.gear if not any(same_name(each.name, n) for n in asked)]
    as_told = want.losses is None or all(
        any(same_name(name, other) for other in option.replaces) for name in want.losses
    )
    return (
        not as_told or (want.losses == () and bool(option.replaces)),
        amount(option.gear, want.gear.name) != want.several,
        not fielded.allows(option),
        not rank.has_all(option.replaces),
        len(unasked),
        -len(option.gear),
        option.becomes is not None,
        rank.was_given(slot_of(want.gear)),
        is_leader(rank.profile) != (slot_of(want.gear) in (Slot.MELEE, Slot.PISTOL)),
        len(rank.given),
    )


def _crew(fielded: Fielded, rank: Rank, option: Option) -> int:
    """Count how many of the rank's models make one of the new kind."""
    return max(fielded.rows[option.becomes or ""].figures // rank.profile.figures, 1)


def _can_become(fielded: Fielded, rank: Rank, option: Option) -> bool:
    if option.becomes not in fielded.rows or option.becomes == rank.profile.name or not rank.count:
        return False
    free = [
        each for each in fielded.loadout.ranks if each.profile == rank.profile and not each.given
    ]
    return _crew(fielded, rank, option) == 1 or (rank in free and sum(r.count for r in free) > 1)


def _become(fielded: Fielded, rank: Rank, option: Option) -> None:
    if option.becomes is None:
        return
    if _crew(fielded, rank, option) > 1:
        (loader,) = fielded.loadout.pick(
            1, lambda each: each is not rank and each.profile == rank.profile and not each.given
        )
        loader.count = 0
    rank.profile = fielded.rows[option.becomes]


def _limit_in_words(fielded: Fielded, option: Option, want: _Want) -> str:
    alone = (
        not option.choice or sum(each.choice == option.choice for each in fielded.unit.options) < 2
    )
    what = want.gear.name if alone else f"of {want.gear.name} and its alternatives"
    every = f" for every {option.per} models" if option.per else ""
    return f"the codex allows only {option.most} {what}{every}"
