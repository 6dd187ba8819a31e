"""One model takes one piece of wargear here, in place of the right thing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from converter.common.diagnostics import Span
from converter.resolve.fielding import Fielded
from converter.resolve.loadout import Rank, amount
from converter.resolve.names import is_leader, same_name
from converter.wh40k import Gear, GearKind, Option
from converter.wh40k.traits import Slot, slot_of


@dataclass(frozen=True, slots=True)
class Want:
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
class Way:
    """A way is one model's means of taking what is wanted."""

    rank: Rank
    option: Option | None
    gains: tuple[Gear, ...]
    losses: tuple[str, ...]
    or_else: tuple[str, ...] = ()
    """The codex would just as well let it replace these."""


def by_the_codex(fielded: Fielded, want: Want, ranks: Sequence[Rank]) -> Way | None:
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


def by_common_sense(fielded: Fielded, want: Want, ranks: Sequence[Rank]) -> Way | None:
    """Where the codex has no such option, a gun replaces a gun and a sword a sword."""
    if not ranks:
        return None
    # A close combat weapon or a pistol is most often a leader's.
    for_leader = slot_of(want.gear) in (Slot.MELEE, Slot.PISTOL)
    rank = fielded.loadout.likeliest(ranks, slot_of(want.gear), for_leader)[0]
    losses = rank.like_for_like(want.gear) if want.losses is None else want.losses
    return Way(rank, None, (want.gear,), losses)


def take(fielded: Fielded, swap: Way, want: Want) -> Rank:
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


def promote(fielded: Fielded, option: Option, span: Span) -> Rank | None:
    """Make one model a Nob, or two a weapon team."""
    ranks = [
        rank
        for rank in fielded.loadout.ranks
        if option.bearer in (None, rank.profile.name) and _can_become(fielded, rank, option)
    ]
    if not ranks:
        return None
    rank = min(ranks, key=lambda each: (len(each.given), -each.count))
    want = Want(Gear(name=option.becomes or ""), span)
    return take(fielded, Way(rank, option, option.gear, option.replaces), want)


def after_promotion(fielded: Fielded, want: Want) -> Way | None:
    """`Boyz: power klaw` needs a Nob to carry it."""
    bearers = {each.bearer for each in fielded.offering(want.gear)}
    for option in fielded.unit.options:
        row = option.becomes
        needed = row and row in bearers and row != option.bearer and not fielded.count(row)
        if needed and (model := promote(fielded, option, want.span)):
            return by_the_codex(fielded, want, [model])
    return None


def _swap(rank: Rank, option: Option, want: Want) -> Way:
    losses = option.replaces if want.losses is None else want.losses
    held = tuple(name for name in losses if rank.has(name))
    if losses and not held:
        held = rank.like_for_like(want.gear)
        # An earlier choice took its place: a shield or a second claw needs the gun's hand.
        needs_hand = want.gear.kind is GearKind.EQUIPMENT or rank.has(want.gear.name)
        if not held and needs_hand and any(map(rank.ever_had, losses)):
            guns = (e.name for e in rank.gear if slot_of(e) == Slot.GUN and rank.has_spare(e.name))
            held = tuple(guns)[:1]
    return Way(rank, option, option.gear, held)


def _drawbacks(fielded: Fielded, swap: Way, want: Want) -> tuple[int, ...]:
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


def _limit_in_words(fielded: Fielded, option: Option, want: Want) -> str:
    alone = (
        not option.choice or sum(each.choice == option.choice for each in fielded.unit.options) < 2
    )
    what = want.gear.name if alone else f"of {want.gear.name} and its alternatives"
    every = f" for every {option.per} models" if option.per else ""
    return f"the codex allows only {option.most} {what}{every}"
