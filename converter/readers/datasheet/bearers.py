"""Lines that give something to some of a unit's models: `Sergeant: power fist`, and powers."""

from dataclasses import replace

from converter.common.diagnostics import InputError, warning
from converter.common.names import stems
from converter.readers.datasheet.composition import Member
from converter.readers.datasheet.draft import Draft
from converter.readers.datasheet.wargear import (
    Change,
    apply_changes,
    issue_to_all,
    issue_to_some,
    read_changes,
    too_many,
    wargear_phrases,
)
from converter.resolve.armoury import read_items
from converter.resolve.loadout import Rank
from converter.resolve.names import find_profile, is_leader, means_any_model
from converter.syntax.fields import Field
from converter.syntax.parser import parse
from converter.syntax.phrases import Phrase, read_names, read_phrase
from converter.syntax.text import Fragment
from converter.wh40k import GearKind, Option, Profile

_PSYKERS = frozenset(stems("psyker librarian sorcerer warlock farseer weirdboy broodlord magus"))


def read_bearer(draft: Draft, head: Fragment) -> tuple[Phrase, Profile | None] | None:
    """The models that the words before a colon name, if they name any."""
    try:
        phrase = read_phrase(parse("datasheet", "bearer", head), head)
    except InputError:
        return None
    if head.text in draft.rows:
        return replace(phrase, count=None), draft.rows[head.text]
    counted = phrase.count is not None
    profile = find_profile(phrase.label, draft.rows, loosely=counted or phrase.name.count(" ") < 3)
    whole = means_any_model(phrase.name) or stems(phrase.name) == stems(draft.name)
    return (phrase, profile) if profile or whole else None


def equip_bearer(draft: Draft, line: Field, bearer: Phrase, profile: Profile | None) -> None:
    changes = [each for text in line.values for each in read_changes(draft, wargear_phrases(text))]
    if profile and not draft.outfit.count(profile):
        _equip_absent(draft, changes, bearer, profile)
    elif bearer.count is None:
        issue_to_all(draft, changes, profile)
    else:
        issue_to_some(draft, changes, bearer, profile)


def equip_member(draft: Draft, member: Member) -> None:
    """The wargear after a `with` in the composition, and the price of one more such model."""
    rank, changes = member.rank, read_changes(draft, member.wargear)
    apply_changes(rank, changes, merge=False)
    rank.given += tuple(item.gear for change in changes for item in change.gains)
    prices = [each.points for each in (member.phrase, *member.wargear) if each.points is not None]
    if member.phrase.most is not None and (prices or (rank.gear and not rank.count)):
        name, gear = rank.profile.name, () if rank.count else tuple(rank.gear)
        points = prices[0] if prices else None
        draft.options.append(Option(gear=gear, bearer=name, becomes=name, points=points))


def give_powers(draft: Draft, line: Field) -> None:
    profile = _psyker(draft, line)
    for text in line.values:
        phrases = [replace(each, tag=f"{each.tag} power") for each in read_names(text)]
        powers = [each.gear.but(kind=GearKind.POWER) for each in read_items(phrases, draft.armoury)]
        for rank in draft.outfit.pick(None, lambda rank: rank.profile is profile):
            rank.gear += [each for each in powers if each not in rank.gear]


def _psyker(draft: Draft, line: Field) -> Profile:
    present = [rank.profile for rank in draft.outfit.ranks if rank.count]
    if line.target and (named := read_bearer(draft, line.target)) and named[1] in present:
        return named[1]
    best = max(
        present,
        key=lambda each: (
            not _PSYKERS.isdisjoint(stems(" ".join((each.name, *each.types)))),
            is_leader(each),
            -draft.outfit.count(each),
        ),
    )
    if line.target:
        assumption = f"there is no '{line.target.text}': gave the powers to {best.name}"
        draft.assume(
            "unknown-model", assumption, line.target.span, draft.row_hint(line.target.text)
        )
    return best


def _equip_absent(draft: Draft, changes: list[Change], bearer: Phrase, profile: Profile) -> None:
    """Wargear for a row with no models yet goes into the options that bring one."""
    gains = tuple(item.counted() for change in changes for item in change.gains)
    losses = tuple(name for change in changes for name in change.lost_names)
    places = [at for at, each in enumerate(draft.options) if each.becomes == profile.name]
    for at in places:
        option = draft.options[at]
        if option.bearer == option.becomes:
            rank = Rank(profile, 1, list(option.gear))
            apply_changes(rank, changes)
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
