"""Who carries what."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from converter.common.diagnostics import Diagnostic, Span, error, note, warning
from converter.common.limits import WARGEAR
from converter.common.names import counted, did_you_mean
from converter.readers.datasheet.counts import for_each, for_the_unit, is_a_tally, is_shared
from converter.readers.datasheet.draft import Draft
from converter.resolve.armoury import Item, read_items, unknown_weapons
from converter.resolve.loadout import Rank, sort_of
from converter.syntax.parser import parse
from converter.syntax.phrases import Phrase, linked_phrases, without_full_stop
from converter.syntax.text import Fragment, is_nothing
from converter.wh40k import Gear, Profile


@dataclass(slots=True)
class Change:
    """`power fist and plasma pistol instead of chainsword`."""

    gains: list[Item] = field(default_factory=list)
    losses: list[Item] = field(default_factory=list)

    @property
    def lost_names(self) -> list[str]:
        return [each.gear.name for each in self.losses for _ in range(each.counted().count)]


def wargear_phrases(text: Fragment) -> list[Phrase]:
    text = without_full_stop(text)
    if is_nothing(text.text):
        return []
    tree = parse("datasheet", "wargear", text)
    phrases = linked_phrases(tree, text)
    return as_swap(phrases) if tree.data == "exchange" else phrases


def as_swap(phrases: list[Phrase]) -> list[Phrase]:
    """`replaces A with B` as `B instead of A`."""
    turn = next(at for at, each in enumerate(phrases) if each.link in ("WITH", "FOR"))
    lost = [replace(phrases[0], link="INSTEAD"), *phrases[1:turn]]
    return [replace(phrases[turn], link=""), *phrases[turn + 1 :], *lost]


def read_changes(draft: Draft, phrases: Sequence[Phrase]) -> list[Change]:
    changes: list[Change] = []
    losing = False
    if phrases:
        WARGEAR.check(len(phrases), phrases[0].place.span)
    for item in read_items(phrases, draft.armoury):
        link = item.phrase.link
        if link == "OR" and changes and changes[-1].gains and not losing:
            kept = changes[-1].gains[-1].gear.name
            assumption = f"{kept} or {item.gear.name}: took the first"
            draft.assume("assumed-wargear", assumption, item.phrase.place.span, "name just one")
            continue
        if not changes or link in ("COMMA", "SEMICOLON") or item.phrase.negated:
            changes.append(Change())
            losing = item.phrase.negated
        losing |= link == "INSTEAD"
        (changes[-1].losses if losing else changes[-1].gains).append(item)
    draft.diagnostics += unknown_weapons([i for each in changes for i in each.gains], draft.armoury)
    return changes


def issue_to_all(draft: Draft, changes: list[Change], profile: Profile | None = None) -> None:
    """A `Wargear:` line, or one that names a row but no number of its models."""

    def fits(rank: Rank) -> bool:
        return profile is None or rank.profile is profile

    ranks = draft.outfit.pick(None, fits)
    if is_a_tally([item for change in changes for item in change.gains], ranks):
        changes = [Change(list(map(for_the_unit, each.gains)), each.losses) for each in changes]
    gains = [item for change in changes for item in change.gains]
    WARGEAR.check(len(gains), draft.span)
    # `1x Boltgun, 1x Bolt pistol` is one model's kit.
    one_kit = all(each.phrase.count == 1 for each in gains) and not any(r.gear for r in ranks)
    shared = [] if one_kit else [each for each in gains if is_shared(each, ranks)]
    everyone = [
        Change([for_each(item, ranks) for item in change.gains if item not in shared], lost)
        for change in changes
        for lost in [[] if any(item in shared for item in change.gains) else change.losses]
    ]
    _check_losses(draft, ranks, changes)
    for rank in ranks:
        apply_changes(rank, everyone)
    # The rarest go first, to the rank and file, so that the leader is left with the common gun.
    dealt = [(item, change) for change in changes for item in change.gains if item in shared]
    for item, change in sorted(dealt, key=lambda pair: pair[0].phrase.count or 0):
        _share_out(draft, item, change.lost_names, fits)


def issue_to_some(
    draft: Draft, changes: list[Change], bearer: Phrase, profile: Profile | None
) -> None:
    """`2 Space Marines: flamer instead of boltgun`."""
    ranks = [each for each in draft.outfit.ranks if profile is None or each.profile is profile]
    _check_losses(draft, ranks, changes)
    lost = [name for change in changes for name in change.lost_names]
    lost = [name for name in lost if any(rank.ever_had(name) for rank in ranks)]
    gains = [item.gear for change in changes for item in change.gains]
    wanted = bearer.count or 0

    def fits(rank: Rank) -> bool:
        repeats = bool(gains) and all(each in rank.given for each in gains)
        return rank in ranks and rank.has_all(lost) and not repeats

    picked = draft.outfit.pick(wanted, fits)
    for rank in picked:
        apply_changes(rank, changes)
        rank.given += tuple(gains)
    found = sum(rank.count for rank in picked)
    if found < wanted:
        name = gains[0].name if gains else "this"
        draft.diagnostics.append(too_many(name, wanted, found, bearer.place.span))


def apply_changes(rank: Rank, changes: Sequence[Change], merge: bool = True) -> None:
    """Naming what a model already has does not give it a second one."""
    held = list(rank.gear)
    for change in changes:
        gains = [each.counted() for each in change.gains]
        if change.losses:
            rank.change(gains, change.lost_names)
            continue
        for gear in gains:
            had = next((each for each in held if each.but(count=gear.count) == gear), None)
            if had and gear.count > had.count:
                rank.change([gear.but(count=gear.count - had.count)], ())
            elif not had and merge:
                rank.change([gear], ())
            elif not had:
                rank.gear.append(gear)


def too_many(name: str, wanted: int, found: int, span: Span) -> Diagnostic:
    message = f"more weapons than bearers: {wanted:,} x {name} for {counted(found, 'free model')}"
    hint = "give fewer weapons, or make the unit bigger"
    return error("too-many-weapons", message, span, hint)


def not_carried(name: str, ranks: Sequence[Rank], span: Span) -> Diagnostic:
    carried = list(dict.fromkeys(each.name for rank in ranks for each in rank.gear))
    hint = did_you_mean(name, carried) or f"it has: {', '.join(carried) or 'nothing'}"
    return warning("not-carried", f"there is no '{name}' to give up", span, hint)


def _check_losses(draft: Draft, ranks: Sequence[Rank], changes: Sequence[Change]) -> None:
    for item in (item for change in changes for item in change.losses):
        gained = any(each.gear == item.gear for change in changes for each in change.gains)
        # Where an earlier line took the last of them, the fault is one of numbers.
        if not gained and not any(rank.ever_had(item.gear.name) for rank in ranks):
            draft.diagnostics.append(not_carried(item.phrase.name, ranks, item.phrase.place.span))


def _share_out(draft: Draft, item: Item, lost: list[str], fits: Callable[[Rank], bool]) -> None:
    wanted, is_gun = item.phrase.count or 0, sort_of(item.gear) == "gun"

    def is_free(rank: Rank) -> bool:
        laden = rank.was_given("gun") if is_gun else item.gear in rank.given
        return fits(rank) and not laden

    picked = draft.outfit.pick(wanted, is_free)
    replaced: list[Gear] = []
    for rank in picked:
        guns = [each for each in rank.gear if is_gun and not lost and sort_of(each) == "gun"]
        replaced += guns[:1]
        rank.change([item.gear], lost or [each.name for each in guns[:1]])
        rank.given += (item.gear,)
    span = item.phrase.place.span
    if replaced:
        message = f"took {item.gear.name} to be in place of {replaced[0].name}"
        hint = "if every model has that many, write 'each' after it"
        draft.diagnostics.append(note("assumed-wargear", message, span, hint))
    if (found := sum(rank.count for rank in picked)) < wanted:
        draft.diagnostics.append(too_many(item.gear.name, wanted, found, span))
