"""Looks up the names in a line's requests, and brings in the models that they ask for."""

from dataclasses import dataclass, replace

from converter.common.limits import FIGURES
from converter.common.names import fold, name_key, stems
from converter.readers.armylist.choices import Request
from converter.readers.armylist.muster import Muster
from converter.readers.armylist.swaps import offering, promote
from converter.resolve.armoury import Item, read_items, unknown_weapons
from converter.resolve.loadout import amount
from converter.resolve.names import find_profile, is_leader, means_any_model
from converter.syntax.armoury import Armoury
from converter.syntax.tree import Link, Phrase
from converter.wh40k import Gear, GearKind, Option, Profile
from converter.wh40k.traits import Slot, slot_of


@dataclass(frozen=True, slots=True)
class Order:
    """A request with its names looked up."""

    request: Request
    bearer: Phrase | None
    profile: Profile | None
    gains: tuple[Item, ...]
    losses: tuple[Item, ...]

    @property
    def lost_names(self) -> tuple[str, ...] | None:
        if self.request.extra:
            return ()
        names = tuple(each.gear.name for each in self.losses for _ in range(each.phrase.count or 1))
        return names or None

    @property
    def models(self) -> int:
        count = self.bearer.count if self.bearer else None
        return 1 if count is None else count

    @property
    def follows_plus(self) -> bool:
        """Of the Nob in `Boyz x19 + Nob`, who is not one of the nineteen."""
        place = self.request.place
        return self.profile is not None and place.line.text[: place.start].rstrip().endswith("+")


def read_order(muster: Muster, request: Request, armoury: Armoury) -> Order:
    phrases = list(request.phrases)
    first = phrases[0]
    introduces = len(phrases) > 1 and phrases[1].link in (Link.WITH, Link.COLON)
    profile = _row(muster, first, armoury, introduces) if introduces or len(phrases) == 1 else None
    bearer = None
    if profile or (introduces and (means_any_model(first.name))):
        bearer = phrases.pop(0)
    elif muster.loadout.models > 1 and _counts_for_all(phrases):
        bearer, phrases[0] = replace(first, name="models"), replace(first, count=None)
    items = [_completed(muster, each) for each in read_items(phrases, armoury)]
    turn = next(
        (
            at
            for at, each in enumerate(items)
            if each.phrase.link is Link.INSTEAD or each.phrase.negated
        ),
        len(items),
    )
    muster.diagnostics += unknown_weapons(items[:turn], armoury)
    return Order(request, bearer, profile, tuple(items[:turn]), tuple(items[turn:]))


def adds_models(muster: Muster, order: Order) -> int:
    """How many figures the order adds to the unit, as drones do and a Nob does not."""
    if order.profile is None or muster.count(order.profile.name) or _promotions(muster, order):
        return 0
    return order.models * order.profile.figures if is_extra(muster, order.profile) else 0


def models_implied(muster: Muster, orders: list[Order]) -> int:
    """`Big Gunz: 3 lobbas` is three models, where one has just one gun to swap."""
    gear = muster.loadout.ranks[0].gear
    items = [item for order in orders if not order.bearer for item in order.gains]
    wanted, mounts = 0, set[str]()
    for item in (each for each in items if slot_of(each.gear) == Slot.GUN):
        options = offering(muster, item.gear)
        if all(each.replaces for each in options) and (options or amount(gear, item.gear.name)):
            wanted += item.phrase.count or 1
            mounts |= {name for each in options for name in each.replaces} or {item.gear.name}
    each = sum(amount(gear, name) for name in mounts)
    return -(-wanted // each) if each else 1


def bring_models(muster: Muster, order: Order) -> None:
    """See that the unit has the models that the order names."""
    profile, span = order.profile, order.request.place.span
    if profile is None:
        return
    FIGURES.check(order.models, span)
    lacking = order.models - muster.count(profile.name)
    promotions = _promotions(muster, order)
    if lacking <= 0 or (order.gains and muster.count(profile.name) and not promotions):
        return
    if not promotions and (is_extra(muster, profile) or muster.count(profile.name)):
        muster.add(profile, lacking, span)
        most = muster.limit(profile.name).most
        if muster.is_bound and 0 < most < muster.count(profile.name):
            muster.not_allowed("size-not-allowed", f"the codex allows {most} {profile.name}", span)
        return
    if not promotions:
        base = muster.rank_and_file().name
        promotions = [Option(bearer=base, becomes=profile.name)]
        if muster.is_bound:
            message = f"the codex has no option for {profile.name}: it replaces {base}"
            muster.not_allowed("option-not-allowed", message, span)
    for _ in range(lacking):
        if not promote(muster, promotions[0], span):
            muster.add(profile, 1, span)


def _promotions(muster: Muster, order: Order) -> list[Option]:
    """The options that make a model of the order's row, those with its wargear first."""
    name = order.profile.name if order.profile else None
    options = [each for each in muster.unit.options if each.becomes == name != each.bearer]
    return sorted(
        options,
        key=lambda each: (
            -sum(amount(each.gear, item.gear.name) for item in order.gains),
            len(each.gear),
        ),
    )


def is_extra(muster: Muster, profile: Profile) -> bool:
    sized = any(each.profile == profile.name for each in muster.unit.sizes)
    return sized or any(each.bearer == each.becomes == profile.name for each in muster.unit.options)


def _row(muster: Muster, phrase: Phrase, armoury: Armoury, introduces: bool) -> Profile | None:
    profile = find_profile(phrase.name, muster.rows, loosely=introduces)
    if phrase.negated:
        return None
    if profile and (introduces or name_key(profile.name) == name_key(phrase.name)):
        return profile
    if introduces and fold(phrase.name) in ("leader", "sergeant", "sgt", "squad leader"):
        return next((each for each in muster.rows.values() if is_leader(each)), None)
    return None if armoury.find(phrase.name) else profile


def _counts_for_all(phrases: list[Phrase]) -> bool:
    """Whether the first count is of models, as in `3 thunder hammers and storm shields`."""
    first, *rest = phrases
    plurals = [
        each.link is Link.AND and each.count is None and each.name[-1:] == "s" for each in rest
    ]
    return bool(first.count and plurals) and all(plurals)


def _completed(muster: Muster, item: Item) -> Item:
    """`melta` or `grenades` means the one thing in the unit's entry that has that word."""
    if item.gear.kind is not GearKind.UNKNOWN or item.phrase.quoted:
        return item
    words = set(stems(item.phrase.name))
    fits = {
        each.name: each for each in own_gear(muster) if words and words <= set(stems(each.name))
    }
    return replace(item, gear=next(iter(fits.values()))) if len(fits) == 1 else item


def own_gear(muster: Muster) -> list[Gear]:
    """One of each thing that the unit has or may take."""
    return [each.but(count=1) if each.count != 1 else each for each in muster.unit.held_or_offered]
