"""These passes give an entry's wargear and psychic powers to its models."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from converter.common.diagnostics import Diagnostic, Span, error, reporting, warning
from converter.common.limits import WARGEAR
from converter.common.names import counted, did_you_mean, stems
from converter.resolve.armoury import Item, between_slashes, read_items, unknown_weapons
from converter.resolve.draft import Draft
from converter.resolve.findings import report_unread
from converter.resolve.loadout import Rank
from converter.resolve.names import find_profile, is_leader, means_any_model
from converter.syntax.keys import Key, exact_key
from converter.syntax.phrases import as_changes, bracketed_wargear, one_of_each
from converter.syntax.tree import (
    Alternative,
    Change,
    Counting,
    Grant,
    LabelledLine,
    Link,
    Offer,
    Phrase,
    Unread,
)
from converter.syntax.vocabulary import (
    is_a_mount,
    is_among,
    is_everyone,
    is_plural,
    is_the_rest,
    names_a_sergeant,
)
from converter.wh40k import GearKind, Option, Profile
from converter.wh40k.traits import Slot, slot_of

MOST_GUNS_EACH = 3
_PSYKERS = frozenset(stems("psyker librarian sorcerer warlock farseer weirdboy broodlord magus"))


@dataclass(slots=True)
class Swap:
    """A swap is a change whose names have been looked up."""

    gains: list[Item] = field(default_factory=list)
    losses: list[Item] = field(default_factory=list)

    @property
    def lost_names(self) -> list[str]:
        return [each.gear.name for each in self.losses for _ in range(each.counted().count)]


def issue_common_wargear(draft: Draft) -> None:
    """Give out what is listed for the whole unit, and then what its brackets say of one row."""
    common = [each for each in draft.entry.grants if each.who is None]
    exceptions: list[Grant] = []
    # The unit's lines are one list, so that `8 lasguns` and `2 flamers` may stand apart.
    for counting, grants in groupby(common, key=lambda each: each.counting):
        stated = (each for grant in grants for each in grant.changes)
        kept = (each for each in stated if not _take_as_option(draft, each))
        changes = [_without_asides(draft, each, exceptions) for each in kept]
        with reporting(draft.diagnostics):
            _issue_to_all(draft, look_up_changes(draft, changes), None, counting)
    for grant in exceptions:
        with reporting(draft.diagnostics):
            _equip_bearer(draft, grant)


def _take_as_option(draft: Draft, change: Change) -> bool:
    """Among a pasted squad's wargear, an item that is priced or `(optional)` is only on offer."""
    item = change.gains[0] if len(change.gains) == 1 and draft.is_pasted else None
    if item and item.aside and item.name.lower().endswith("(optional)"):
        item = replace(item, name=item.aside.item, aside=None)
    elif item and item.points and not item.count and draft.loadout.models > 1:
        assumption = f"took {item.name} to be an option, since it has a price"
        draft.guess("assumed-wargear", assumption, item.place.span, "take the price off")
    else:
        return False
    offered = Alternative(Change((item,), change.losses), item.points)
    draft.entry.offers.append(Offer(item.place, alternatives=(offered,)))
    return True


def equip_members(draft: Draft) -> None:
    """Give out what follows a `with` in the composition, and price one more of each member."""
    for member, rank in draft.members:
        with reporting(draft.diagnostics):
            swaps = look_up_changes(draft, as_changes(member.wargear))
            if swaps and draft.is_pasted and 1 < rank.count == draft.loadout.count(rank.profile):
                # On a page, `9 Wardens with boltguns and 2 flamers` counts the squad's flamers.
                each = member.wargear[0].link is Link.ALL_WITH
                counting = Counting.EACH if each else Counting.UNSTATED
                _issue_to_all(draft, swaps, rank.profile, counting)
            else:
                _put_down_guns(draft, swaps, [rank] * draft.is_pasted)
                _apply(rank, swaps, merge=False)
                rank.given += tuple(item.gear for swap in swaps for item in swap.gains)
        prices = [
            each.points for each in (member.models, *member.wargear) if each.points is not None
        ]
        if member.models.most is not None and (prices or (rank.gear and not rank.count)):
            name, gear = rank.profile.name, () if rank.count else tuple(rank.gear)
            points = prices[0] if prices else None
            draft.options.append(Option(gear=gear, bearer=name, becomes=name, points=points))


def equip_bearers(draft: Draft) -> None:
    """Give out what is listed for some of the models, as in `Sergeant: power fist`."""
    grants = [each for each in draft.entry.grants if each.who]
    for line in draft.entry.labelled_lines:
        if line.who and names_models(draft, line):
            draft.diagnostics += [line.fault] if line.fault else []
            grants.append(_labelled_grant(draft, line, line.who))
        elif not line.under:
            draft.diagnostics += report_unread([_unknown_label(draft, line)], draft.armoury)
    has_a_rest = any(_is_for_the_rest(draft, each) for each in grants)

    def turn(grant: Grant) -> int:
        """The rest are known once the others are armed, but swaps need what the rest are given."""
        if draft.is_pasted and grant.counting is Counting.TOTAL:
            return 3
        swaps = has_a_rest and any(each.losses for each in grant.changes)
        return 1 if _is_for_the_rest(draft, grant) else 2 * swaps

    for grant in sorted(grants, key=turn):
        with reporting(draft.diagnostics):
            _equip_bearer(draft, grant)


def _labelled_grant(draft: Draft, line: LabelledLine, who: Phrase) -> Grant:
    if is_among(who.name, "specialists") and not _row_of(draft, who):
        return Grant(one_of_each(line.changes), who, Counting.TOTAL)
    return Grant(line.changes, who, line.counting, may_replace=draft.is_pasted)


def give_powers(draft: Draft) -> None:
    """Give psychic powers to the model that is named for them, or else to the likeliest psyker."""
    for powers in draft.entry.powers:
        profile = _psyker(draft, powers.who)
        phrases = [replace(each, tag=f"{each.tag} power") for each in powers.names]
        gear = [each.gear.but(kind=GearKind.POWER) for each in read_items(phrases, draft.armoury)]
        for rank in (each for each in draft.loadout.ranks if each.profile is profile):
            rank.gear += [each for each in gear if each not in rank.gear]


def names_models(draft: Draft, line: LabelledLine) -> bool:
    """Tell whether the words before a colon name a row, or the unit as a whole."""
    who = line.who
    return who is not None and (_row_of(draft, who) is not None or _is_whole_unit(draft, who))


def look_up_changes(
    draft: Draft, changes: Iterable[Change], bearer: Profile | None = None
) -> list[Swap]:
    """Look up each name, with a warning for one that is not found or is one of two."""
    swaps: list[Swap] = []
    for change in changes:
        phrases = [e for phrase in change.gains for e in between_slashes(phrase, draft.armoury)]
        if len(phrases) == len(change.gains) + 1 and phrases[-1].link is Link.COMMA:
            place, hint = phrases[-1].place, "write 'and' between them, or name just one"
            draft.guess("assumed-wargear", f"took '{place.text}' to mean both", place.span, hint)
        gains = [_in_sponsons(draft, each) for each in read_items(phrases, draft.armoury)]
        lost = [e if e.name else _given_up(draft, e, gains, bearer) for e in change.losses]
        swap = Swap(losses=read_items(lost, draft.armoury))
        for item in gains:
            earlier = swap.gains or (swaps[-1].gains if swaps else [])
            if item.phrase.link is Link.OR and earlier:
                assumption = f"{earlier[-1].gear.name} or {item.gear.name}: took the first"
                draft.guess("assumed-wargear", assumption, item.phrase.place.span, "name just one")
            else:
                swap.gains.append(item)
        swaps.append(swap)
    draft.diagnostics += unknown_weapons([i for each in swaps for i in each.gains], draft.armoury)
    return swaps


def _in_sponsons(draft: Draft, item: Item) -> Item:
    """A page's `sponson heavy bolters` are two."""
    phrase = item.phrase
    label = phrase.place.line.original.partition(":")[0][:40]
    is_named = "sponson" in f"{label} {phrase.name}".lower() and is_plural(phrase.name)
    if not (draft.is_pasted and is_named) or phrase.count or item.gear.count > 1:
        return item
    hint = "put their number before them"
    draft.guess("assumed-wargear", f"took '{phrase.name}' to be two", phrase.place.span, hint)
    return Item(replace(phrase, count=2, each=True), item.gear)


def _given_up(draft: Draft, instead: Phrase, gains: list[Item], bearer: Profile | None) -> Phrase:
    """Name what `a sword instead` replaces: the weapon in that hand, or else the first."""
    ranks = [each for each in draft.loadout.ranks if bearer in (None, each.profile)]
    held = [gear.name for each in ranks[:1] for gear in each.gear if slot_of(gear).fills_a_hand]
    if not (held and gains):
        return replace(instead, name="weapon")
    name = (ranks[0].like_for_like(gains[0].gear) or held)[0]
    if len(held) > 1:
        assumption = f"took {gains[0].gear.name} to be in place of {name}"
        hint = f"say what it replaces, as in 'instead of {name}'"
        draft.guess("assumed-wargear", assumption, instead.place.span, hint)
    return replace(instead, name=name)


# Who is meant


def _row_of(draft: Draft, who: Phrase) -> Profile | None:
    if who.place.text in draft.rows:
        return draft.rows[who.place.text]
    if is_among(who.name, "specialists"):
        return find_profile(who.label, draft.rows)
    # `Sergeant's wargear` is a label for the Sergeant.
    owner, _, key = who.label.rpartition(" ")
    loosely = who.count is not None or who.name.count(" ") < 3
    return find_profile(who.label, draft.rows, loosely) or (
        find_profile(owner, draft.rows) if exact_key(key) is Key.WARGEAR else None
    )


def _is_whole_unit(draft: Draft, who: Phrase) -> bool:
    name = who.name
    is_a_label = is_a_mount(name) or is_among(name, "specialists")
    return means_any_model(name) or is_everyone(name, draft.name) or is_the_rest(name) or is_a_label


def _is_a_leader_with_no_row(draft: Draft, who: Phrase) -> bool:
    is_led = any(map(is_leader, draft.rows.values()))
    return names_a_sergeant(who.name) and draft.loadout.models > 1 and not is_led


def _is_for_the_rest(draft: Draft, grant: Grant) -> bool:
    who = grant.who
    return bool(who and who.count is None and who.label not in draft.rows and is_the_rest(who.name))


def _equip_bearer(draft: Draft, grant: Grant) -> None:
    who = grant.who
    assert who is not None
    both = [replace(who, name=each) for each in re.split(r" and (?:the |his |their )?", who.name)]
    if both[1:] and who.label not in draft.rows and all(_row_of(draft, each) for each in both):
        for each in both:
            _equip_bearer(draft, replace(grant, who=each))
        return
    exceptions: list[Grant] = []
    changes = [_without_asides(draft, each, exceptions) for each in grant.changes]
    profile = _row_of(draft, who)
    swaps = look_up_changes(draft, changes, profile)
    if draft.is_pasted:
        grant = _with_number_settled(draft, grant, who, profile)
        who = grant.who or who
    if grant.per:
        who = replace(who, count=(who.count or 1) * (draft.loadout.models // grant.per))
    if grant.may_replace and grant.counting is not Counting.TOTAL and (who.count or profile):
        _put_down_guns(
            draft, swaps, draft.loadout.pick(None, lambda e: profile in (None, e.profile))
        )
    if profile is None and _is_a_leader_with_no_row(draft, who):
        assumption = f"no stat line for '{who.name}': took it to be one of the squad"
        draft.guess("unknown-model", assumption, who.place.span, draft.row_hint(who.name))
        _issue_to_some(draft, swaps, replace(who, count=1), None)
    elif profile is None and not _is_whole_unit(draft, who):
        message = f"no stat line for '{who.name}', so its wargear was not used"
        draft.warn("unknown-model", message, who.place.span, draft.row_hint(who.name))
    elif profile and not draft.loadout.count(profile):
        _equip_absent(draft, swaps, who, profile)
    elif _is_for_the_rest(draft, grant):
        _issue_to_the_rest(draft, swaps, profile)
    elif who.count is None or who.place.text in draft.rows:
        _issue_to_all(draft, swaps, profile, grant.counting)
    else:
        _issue_to_some(draft, swaps, who, profile)
    for exception in exceptions:
        _equip_bearer(draft, exception)


def _put_down_guns(draft: Draft, swaps: list[Swap], ranks: list[Rank]) -> None:
    """In a squad with lasguns, `Two have flamers` means in place of those."""
    ranks = draft.loadout.likeliest(ranks)
    guns = [(swap, e) for swap in swaps for e in swap.gains if slot_of(e.gear) is Slot.GUN]
    if len(guns) != 1 or not ranks or ranks[0].is_large or any(each.losses for each in swaps):
        return
    swap, gun = guns[0]
    for name in () if ranks[0].has(gun.gear.name) else ranks[0].like_for_like(gun.gear):
        swap.losses = read_items([Phrase(name, gun.phrase.place)], draft.armoury)
        hint = f"write 'instead of {name}' after it or, to keep both, 'also has' before it"
        assumption = f"took {gun.gear.name} to be in place of {name}"
        draft.guess("assumed-wargear", assumption, gun.phrase.place.span, hint)


def _with_number_settled(draft: Draft, grant: Grant, who: Phrase, row: Profile | None) -> Grant:
    """`A Warden has a gun` and `The squad has a gun` mean each model, unless they have guns."""
    ranks = [each for each in draft.loadout.ranks if row is None or each.profile is row]
    is_armed = any(slot_of(gear).fills_a_hand for rank in ranks for gear in rank.gear)
    is_any = who.count == 1 and who.place.text.lower().startswith(("a ", "an "))
    is_doubtful = is_any or (grant.counting is Counting.TOTAL and not is_armed)
    if not is_doubtful or sum(each.count for each in ranks) < 2:
        return grant
    assumption = f"took '{who.place.text}' to mean {'one model' if is_armed else 'each model'}"
    draft.guess("assumed-wargear", assumption, who.place.span, "write 'Every model' or 'One model'")
    return grant if is_armed else Grant(grant.changes, replace(who, count=None), Counting.EACH)


def _unknown_label(draft: Draft, line: LabelledLine) -> Unread:
    count, _, rest = line.head.text.partition(" ")
    name, rows = rest if count.isdigit() else line.head.text, list(draft.rows)[:20]
    near = did_you_mean(name, [*Key, *rows, *(row.rpartition(" ")[2] for row in rows)])
    armed = any(draft.armoury.find(each.label) for change in line.changes for each in change.gains)
    hint = "start it with 'Wargear:', or with who has it, as in '1 model:'" if armed else None
    message = f"'{name[:40]}' is not a key or a model of this unit, so the line was not used"
    place = replace(line.head, text=line.head.line.text[line.head.start :].strip())
    is_prose = draft.is_pasted and not (near or armed)
    return Unread(
        place if is_prose else line.head,
        "unknown-key",
        message,
        near or hint or "start a comment with #",
        is_prose,
    )


def _without_asides(draft: Draft, change: Change, exceptions: list[Grant]) -> Change:
    """Keep what everyone has, and add to `exceptions` what brackets say of one row only."""
    common = []
    for phrase in change.gains:
        aside = phrase.aside
        if aside is None or draft.armoury.find(phrase.label):
            common.append(phrase)
            continue
        item, who = replace(phrase, name=aside.item, aside=None), aside.who
        is_some = who and who.count and means_any_model(who.name)
        if aside.count is not None:
            common.append(replace(item, count=aside.count))
        elif aside.counts_as:
            common.append(replace(aside.counts_as, link=phrase.link, count=phrase.count))
        elif who and (is_some or find_profile(who.label, draft.rows)):
            common += [item] * bool(aside.instead)
            swap = Change(aside.instead, (item,)) if aside.instead else Change((item,))
            exceptions.append(Grant((swap,), who))
        elif (fitted := bracketed_wargear(phrase)[1]) and "(with " in phrase.name:
            common += [item, *fitted]
        elif draft.is_pasted and (known := draft.armoury.find(item.label)):
            common.append(item)
            assumption = f"took '{phrase.name}' as {item.name} alone"
            hint = "say what the brackets do on a line of its own, as in 'Sergeant: power sword'"
            record = (
                draft.remark if slot_of(known) is Slot.NONE and "+" in phrase.name else draft.guess
            )
            record("assumed-wargear", assumption, phrase.place.span, hint)
        else:
            common.append(phrase)
    return Change(tuple(common), change.losses)


def _psyker(draft: Draft, who: Phrase | None) -> Profile:
    present = [rank.profile for rank in draft.loadout.ranks if rank.count]
    if who and (named := _row_of(draft, who)) and named in present:
        return named
    best = max(
        present,
        key=lambda each: (
            not _PSYKERS.isdisjoint(stems(" ".join((each.name, *each.types)))),
            is_leader(each),
            -draft.loadout.count(each),
        ),
    )
    if who:
        assumption = f"there is no '{who.name}': gave the powers to {best.name}"
        draft.guess("unknown-model", assumption, who.place.span, draft.row_hint(who.name))
    return best


# Whether a number is for each model or for the unit


def _is_informal(draft: Draft, counting: Counting) -> bool:
    """A list on a page or in a cell may mix what all have with what only one has."""
    return counting is Counting.LIKELY_EACH or (draft.is_pasted and counting is Counting.UNSTATED)


def _is_a_tally(items: Sequence[Item], ranks: Sequence[Rank]) -> bool:
    """No trooper has eight guns, so `boltgun x8, flamer x2` counts the squad's."""
    guns = [each.phrase for each in items if slot_of(each.gear) is Slot.GUN]
    most = max((gun.count or 0 for gun in guns if gun.each), default=0)
    troopers = not any(rank.is_large for rank in ranks)
    return troopers and MOST_GUNS_EACH < most <= sum(rank.count for rank in ranks)


def _is_shared(item: Item, ranks: Sequence[Rank], counting: Counting) -> bool:
    """Tell whether `2 flamers` is two in the unit, and not two for each model."""
    phrase, models = item.phrase, sum(rank.count for rank in ranks)
    if phrase.count in (None, models) or phrase.each or models < 2:
        return False
    if counting in (Counting.EACH, Counting.TOTAL):
        return counting is Counting.TOTAL
    first_word = phrase.place.text.split()[0].lower()
    is_a_pair = _is_a_pair(item, ranks, counting)
    return not (first_word in ("a", "an") or is_a_pair or all(rank.is_large for rank in ranks))


def _is_a_pair(item: Item, ranks: Sequence[Rank], counting: Counting) -> bool:
    """Anyone can hold two pistols or blades, and a battlesuit two guns."""
    is_likely = counting is Counting.LIKELY_EACH and item.phrase.count == 2
    if slot_of(item.gear) in (Slot.MELEE, Slot.PISTOL):
        return is_likely or item.phrase.place.text.lower().startswith("two ")
    return is_likely and all(map(_is_burly, ranks))


def _odd_ones_out(
    draft: Draft, items: Sequence[Item], ranks: Sequence[Rank], counting: Counting
) -> list[Item]:
    """In a squad with `boltguns and a flamer`, one model has the flamer."""
    guns = [each for each in items if slot_of(each.gear) is Slot.GUN]
    uncounted = [each for each in guns if each.phrase.count is None]
    plural = [e for e in uncounted if is_plural(e.phrase.name) and not is_plural(e.gear.name)]
    is_a_squad = sum(rank.count for rank in ranks if not rank.is_large) > 1
    if not (uncounted and is_a_squad) or counting in (Counting.EACH, Counting.TOTAL):
        return []
    is_informal = _is_informal(draft, counting)
    is_added = is_informal and len({each.phrase.place.line.number for each in guns}) > 1

    def is_odd(gun: Phrase) -> bool:
        if gun.place.text.lower().startswith(("a ", "an ")):
            return bool(plural or is_added) and not gun.each
        is_singular = bool(plural) and gun.count is None and not is_plural(gun.name)
        return is_informal and (gun.count == 1 if gun.each else is_singular)

    odd = [each for each in guns if is_odd(each.phrase)]
    for each in odd:
        hint = "if every model has one, write 'each' after it"
        assumption = f"just one model has the {each.gear.name}"
        draft.guess("assumed-wargear", assumption, each.phrase.place.span, hint)
    return odd


def _for_each(item: Item, ranks: Sequence[Rank], counting: Counting) -> Item:
    """Ten boltguns among ten men is one each."""
    one_each = item.phrase.count == sum(rank.count for rank in ranks) and not item.phrase.each
    mounted = counting is not Counting.TOTAL and all(rank.is_large for rank in ranks)
    is_a_pair = counting is Counting.LIKELY_EACH and _is_a_pair(item, ranks, counting)
    if one_each and not (mounted or is_a_pair or counting is Counting.EACH):
        return replace(item, phrase=replace(item.phrase, count=None))
    return item


# Giving it out


def _issue_to_all(
    draft: Draft,
    swaps: list[Swap],
    profile: Profile | None,
    counting: Counting = Counting.UNSTATED,
) -> None:
    """Arm the whole unit, or every model of one row."""

    def fits(rank: Rank) -> bool:
        return profile is None or rank.profile is profile

    ranks = draft.loadout.pick(None, fits)
    if _is_a_tally([item for swap in swaps for item in swap.gains], ranks):
        counting = Counting.TOTAL
        for swap in swaps:
            swap.gains = [replace(i, phrase=replace(i.phrase, each=False)) for i in swap.gains]
    gains = [item for swap in swaps for item in swap.gains]
    WARGEAR.check(len(gains), draft.entry.place.span)
    weapons = [each for each in gains if slot_of(each.gear).fills_a_hand]
    if _is_informal(draft, counting) and len(weapons) == 1 and not any(r.gear for r in ranks):
        counting = Counting.LIKELY_EACH  # With `2 chainswords` alone, the rest would be unarmed.
    # `1x Boltgun, 1x Bolt pistol` is one model's kit.
    one_kit = all(each.phrase.count == 1 for each in gains) and not any(r.gear for r in ranks)
    shared = (
        []
        if one_kit and counting is not Counting.TOTAL
        else [each for each in gains if _is_shared(each, ranks, counting)]
    )
    shared += [each for each in _odd_ones_out(draft, gains, ranks, counting) if each not in shared]
    everyone = [
        Swap(
            [_for_each(item, ranks, counting) for item in swap.gains if item not in shared],
            [] if any(item in shared for item in swap.gains) else swap.losses,
        )
        for swap in swaps
    ]
    _check_losses(draft, ranks, swaps)
    if _is_informal(draft, counting):
        _doubt_second_gun(draft, [each for swap in everyone for each in swap.gains], ranks)
    for rank in ranks:
        _apply(rank, everyone)
    # The rarest go first, to the rank and file, so that the leader is left with the common gun.
    dealt = [(item, swap) for swap in swaps for item in swap.gains if item in shared]
    for item, swap in sorted(dealt, key=lambda pair: pair[0].phrase.count or 0):
        _share_out(draft, item, swap.lost_names, fits)


def _doubt_second_gun(draft: Draft, items: Sequence[Item], ranks: Sequence[Rank]) -> None:
    """`Lasgun, flamer` may list what a squad has between them."""
    guns = [e for e in items if slot_of(e.gear) is Slot.GUN and not e.phrase.each]
    troopers = sum(e.count for e in ranks if not (e.is_large or _is_burly(e)))
    if len(guns) > 1 and troopers > MOST_GUNS_EACH:
        assumption = f"gave every model both {guns[0].gear.name} and {guns[1].gear.name}"
        hint = "put a number before one that only some have, or write 'each' after it"
        draft.guess("assumed-wargear", assumption, guns[1].phrase.place.span, hint)


def _is_burly(rank: Rank) -> bool:
    return rank.profile.wounds is not None and rank.profile.wounds.value > 1


def _share_out(draft: Draft, item: Item, lost: list[str], fits: Callable[[Rank], bool]) -> None:
    wanted = 1 if item.phrase.count is None else item.phrase.count
    is_gun = slot_of(item.gear) is Slot.GUN

    def is_free(rank: Rank) -> bool:
        laden = rank.was_given(Slot.GUN) if is_gun else item.gear in rank.given
        return fits(rank) and not laden

    picked = draft.loadout.pick(wanted, is_free)
    span = item.phrase.place.span
    for rank in picked:
        put_down = rank.like_for_like(item.gear) if is_gun and not lost else ()
        rank.change([item.gear], lost or put_down)
        rank.given += (item.gear,)
        if put_down:
            message = f"took {item.gear.name} to be in place of {put_down[0]}"
            hint = "if every model has that many, write 'each' after it"
            draft.remark("assumed-wargear", message, span, hint)
    if (found := sum(rank.count for rank in picked)) < wanted:
        draft.diagnostics.append(too_many(item.gear.name, wanted, found, span))


def _issue_to_the_rest(draft: Draft, swaps: list[Swap], profile: Profile | None) -> None:
    """Arm the models that no other line has singled out, by their number or by their row."""
    lines = [each for each in draft.entry.labelled_lines if names_models(draft, each)]
    bearers = filter(None, [*(each.who for each in draft.entry.grants), *(e.who for e in lines)])
    named = [_row_of(draft, w) for w in bearers if w.count is None and not is_the_rest(w.name)]
    for rank in draft.loadout.ranks:
        is_meant = rank.profile is profile if profile else rank.profile not in named
        if is_meant and not rank.given:
            _apply(rank, swaps)


def _issue_to_some(
    draft: Draft, swaps: list[Swap], bearer: Phrase, profile: Profile | None
) -> None:
    """Arm a number of models, as in `2 Space Marines: flamer instead of boltgun`."""
    ranks = [each for each in draft.loadout.ranks if profile is None or each.profile is profile]
    _check_losses(draft, ranks, swaps)
    lost = [name for swap in swaps for name in swap.lost_names]
    lost = [name for name in lost if any(rank.ever_had(name) for rank in ranks)]
    gains = [item.gear for swap in swaps for item in swap.gains]
    wanted = bearer.count or 0

    def fits(rank: Rank) -> bool:
        repeats = bool(gains) and all(each in rank.given for each in gains)
        return rank in ranks and rank.has_all(lost) and not repeats

    picked = draft.loadout.pick(wanted, fits)
    for rank in picked:
        _apply(rank, swaps)
        rank.given += tuple(gains)
    found = sum(rank.count for rank in picked)
    if found < wanted:
        name = gains[0].name if gains else "this"
        draft.diagnostics.append(too_many(name, wanted, found, bearer.place.span))


def _apply(rank: Rank, swaps: Sequence[Swap], merge: bool = True) -> None:
    """Naming what a model already has does not give it a second one."""
    held = list(rank.gear)
    for swap in swaps:
        gains = [each.counted() for each in swap.gains]
        if swap.losses:
            rank.change(gains, swap.lost_names)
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


def _check_losses(draft: Draft, ranks: Sequence[Rank], swaps: Sequence[Swap]) -> None:
    for item in (item for swap in swaps for item in swap.losses):
        gained = any(each.gear == item.gear for swap in swaps for each in swap.gains)
        # Where an earlier line took the last of them, the fault is one of numbers.
        if not gained and not any(rank.ever_had(item.gear.name) for rank in ranks):
            draft.diagnostics.append(not_carried(item.phrase.name, ranks, item.phrase.place.span))


def _equip_absent(draft: Draft, swaps: list[Swap], bearer: Phrase, profile: Profile) -> None:
    """Wargear for a row with no models yet goes into the options that bring one."""
    gains = tuple(item.counted() for swap in swaps for item in swap.gains)
    losses = tuple(name for swap in swaps for name in swap.lost_names)
    places = [at for at, each in enumerate(draft.options) if each.becomes == profile.name]
    for at in places:
        option = draft.options[at]
        if option.bearer == option.becomes:
            rank = Rank(profile, 1, list(option.gear))
            _apply(rank, swaps)
            draft.options[at] = option.but(gear=tuple(rank.gear))
        else:
            draft.options[at] = option.but(
                gear=option.gear + gains, replaces=option.replaces + losses
            )
    if places:
        return
    if any(each.profile == profile.name for each in draft.sizes):
        draft.options.append(Option(gear=gains, bearer=profile.name, becomes=profile.name))
    elif bearer.count and gains:
        draft.diagnostics.append(too_many(gains[0].name, bearer.count, 0, bearer.place.span))
    else:
        message = f"the composition has no {profile.name}, so this line was not used"
        hint = f"add '1 {profile.name}' to the composition"
        draft.diagnostics.append(warning("unused-line", message, bearer.place.span, hint))
