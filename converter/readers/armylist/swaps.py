"""Gives one model one piece of wargear, in place of the right thing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from converter.common.diagnostics import Span
from converter.readers.armylist.muster import Muster
from converter.resolve.loadout import Rank, amount
from converter.resolve.names import is_leader, same_name
from converter.wh40k import Gear, GearKind, Option
from converter.wh40k.traits import Slot, slot_of


@dataclass(frozen=True, slots=True)
class Want:
    gear: Gear
    span: Span
    losses: tuple[str, ...] | None = None
    """What the list says it replaces; `None` leaves that to the codex."""
    several: int = 1
    """How many one model might take at once, as with a pair of sponsons."""
    beside: tuple[str, ...] = ()
    """The other things asked for in the same breath."""


@dataclass(frozen=True, slots=True)
class Swap:
    rank: Rank
    option: Option | None
    gains: tuple[Gear, ...]
    losses: tuple[str, ...]
    or_else: tuple[str, ...] = ()
    """What the codex would just as well let it replace."""


def offering(muster: Muster, gear: Gear) -> list[Option]:
    """The codex's options that give this. A power sword is on offer where a power weapon is."""
    options = [o for o in muster.unit.options if o.becomes is None or o.becomes != o.bearer]
    return [each for each in options if amount(each.gear, gear.name)] or [
        each.but(gear=(gear.but(count=each.gear[0].count),))
        for each in options
        if gear.modes and [other.modes for other in each.gear] == [gear.modes]
    ]


def by_the_codex(muster: Muster, want: Want, ranks: Sequence[Rank]) -> Swap | None:
    """The best of the ways in which the codex lets one of these models take it."""
    ways = [
        _swap(rank, option, want)
        for option in offering(muster, want.gear)
        for rank in ranks
        if option.bearer in (None, rank.profile.name)
        and (option.becomes is None or _can_become(muster, rank, option))
    ]
    ways = [way for way in ways if all(way.rank.has_spare(name) for name in way.losses)]
    scored = [(_drawbacks(muster, way, want), way) for way in ways]
    if not scored:
        return None
    least = min(score for score, _ in scored)
    best, *others = (way for score, way in scored if score == least)
    rivals = (way.losses for way in others if way.rank is best.rank and way.losses != best.losses)
    return replace(best, or_else=next(filter(None, rivals), ()))


def by_common_sense(muster: Muster, want: Want, ranks: Sequence[Rank]) -> Swap | None:
    """Where the codex has no such option: a gun for a gun, a sword for a sword."""
    if not ranks:
        return None
    # A close combat weapon or a pistol is most often a leader's.
    for_leader = slot_of(want.gear) in (Slot.MELEE, Slot.PISTOL)
    rank = muster.loadout.likeliest(ranks, slot_of(want.gear), for_leader)[0]
    losses = rank.like_for_like(want.gear) if want.losses is None else want.losses
    return Swap(rank, None, (want.gear,), losses)


def make(muster: Muster, swap: Swap, want: Want) -> Rank:
    """Carry out the swap on one model, and give that model."""
    option = swap.option
    if option and not muster.allows(option):
        muster.not_allowed("option-not-allowed", _limit_in_words(muster, option, want), want.span)
    elif option and option.replaces and not (swap.losses or option.becomes):
        message = f"{want.gear.name} is added, where the codex has it replace {option.replaces[0]}"
        muster.not_allowed("option-not-allowed", message, want.span)
    rank = muster.loadout.single_out(swap.rank, 1)
    if option:
        muster.pay(option)
        _become(muster, rank, option)
    elif muster.is_bound and want.gear.kind is not GearKind.UNKNOWN:
        done = f"it replaces {' and '.join(swap.losses)}" if swap.losses else "it is added"
        message = f"the codex does not offer {want.gear.name} to {rank.profile.name}: {done}"
        hint = "to choose what it replaces, write 'instead of' after it, or 'extra' before it"
        muster.not_allowed("option-not-allowed", message, want.span, None if want.losses else hint)
    rank.change(swap.gains, swap.losses)
    rank.given += tuple(each for each in swap.gains if same_name(each.name, want.gear.name))
    return rank


def promote(muster: Muster, option: Option, span: Span) -> Rank | None:
    """Make one model a Nob, or two a weapon team."""
    ranks = [
        rank
        for rank in muster.loadout.ranks
        if option.bearer in (None, rank.profile.name) and _can_become(muster, rank, option)
    ]
    if not ranks:
        return None
    rank = min(ranks, key=lambda each: (len(each.given), -each.count))
    want = Want(Gear(name=option.becomes or ""), span)
    return make(muster, Swap(rank, option, option.gear, option.replaces), want)


def after_promotion(muster: Muster, want: Want) -> Swap | None:
    """`Boyz: power klaw` needs a Nob to carry it."""
    bearers = {each.bearer for each in offering(muster, want.gear)}
    for option in muster.unit.options:
        row = option.becomes
        needed = row and row in bearers and row != option.bearer and not muster.count(row)
        if needed and (model := promote(muster, option, want.span)):
            return by_the_codex(muster, want, [model])
    return None


def _swap(rank: Rank, option: Option, want: Want) -> Swap:
    losses = option.replaces if want.losses is None else want.losses
    held = tuple(name for name in losses if rank.has(name))
    if losses and not held:
        held = rank.like_for_like(want.gear)
        # An earlier choice took its place: a shield or a second claw needs the gun's hand.
        needs_hand = want.gear.kind is GearKind.EQUIPMENT or rank.has(want.gear.name)
        if not held and needs_hand and any(map(rank.ever_had, losses)):
            guns = (e.name for e in rank.gear if slot_of(e) == Slot.GUN and rank.has_spare(e.name))
            held = tuple(guns)[:1]
    return Swap(rank, option, option.gear, held)


def _drawbacks(muster: Muster, swap: Swap, want: Want) -> tuple[int, ...]:
    """What speaks against a swap, the weightiest first."""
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
        not muster.allows(option),
        not rank.has_all(option.replaces),
        len(unasked),
        -len(option.gear),
        option.becomes is not None,
        rank.was_given(slot_of(want.gear)),
        is_leader(rank.profile) != (slot_of(want.gear) in (Slot.MELEE, Slot.PISTOL)),
        len(rank.given),
    )


def _crew(muster: Muster, rank: Rank, option: Option) -> int:
    """How many of the rank's models make one of the new kind."""
    return max(muster.rows[option.becomes or ""].figures // rank.profile.figures, 1)


def _can_become(muster: Muster, rank: Rank, option: Option) -> bool:
    if option.becomes not in muster.rows or option.becomes == rank.profile.name or not rank.count:
        return False
    free = [
        each for each in muster.loadout.ranks if each.profile == rank.profile and not each.given
    ]
    return _crew(muster, rank, option) == 1 or (rank in free and sum(r.count for r in free) > 1)


def _become(muster: Muster, rank: Rank, option: Option) -> None:
    if option.becomes is None:
        return
    if _crew(muster, rank, option) > 1:
        (loader,) = muster.loadout.pick(
            1, lambda each: each is not rank and each.profile == rank.profile and not each.given
        )
        loader.count = 0
    rank.profile = muster.rows[option.becomes]


def _limit_in_words(muster: Muster, option: Option, want: Want) -> str:
    alone = (
        not option.choice or sum(each.choice == option.choice for each in muster.unit.options) < 2
    )
    what = want.gear.name if alone else f"of {want.gear.name} and its alternatives"
    every = f" for every {option.per} models" if option.per else ""
    return f"the codex allows only {option.most} {what}{every}"
