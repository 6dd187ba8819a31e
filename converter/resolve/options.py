"""This pass turns a codex's offers into the options that an army list may choose."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from converter.common.diagnostics import InputError, Severity
from converter.common.limits import OPTIONS
from converter.resolve.armoury import between_slashes, read_items, unknown_weapons
from converter.resolve.composition import row_name
from converter.resolve.draft import Draft
from converter.resolve.names import find_profile
from converter.syntax.tree import Alternative, Change, Link, Offer, Phrase
from converter.wh40k import Gear, Option, SizeLimit


def offer_options(draft: Draft) -> None:
    """Add an option for each alternative, and number each set of alternatives."""
    tagged = {each.choice for each in draft.entry.offers}
    free_numbers = (each for each in count(1) if each not in tagged)
    before = len(draft.diagnostics)
    for offer in draft.entry.offers:
        try:
            options = _options(draft, _as_promotion(draft, offer))
            if offer.more is not None and _raise_size_limit(draft, offer, options[0]):
                options = [each for each in options if each.points is not None or each.gear]
        except InputError as fault:
            message = f"this option was not used: {fault.diagnostic.message}"
            draft.warn("bad-option", message, offer.place.span, fault.diagnostic.hint)
            continue
        choice = offer.choice
        if choice is None:
            choice = next(free_numbers) if len(options) > 1 and offer.exclusive else 0
        draft.options += [each.but(choice=choice) for each in options]
    if draft.is_pasted:
        # A name that is not found stays in the option, and the card is right without it.
        draft.diagnostics[before:] = [
            each if each.code == "bad-option" else each.but(severity=Severity.NOTE)
            for each in draft.diagnostics[before:]
        ]


def _as_promotion(draft: Draft, offer: Offer) -> Offer:
    """In `One may upgrade to Ridemaster`, what is taken is a stat line and no wargear."""
    gains = [each for option in offer.alternatives for each in option.change.gains]
    if len(gains) != 1 or offer.becomes or offer.replaces or not draft.is_pasted:
        return offer
    if draft.armoury.find(gains[0].label) or gains[0].label not in draft.rows:
        return offer
    bare = replace(offer.alternatives[0], change=Change())
    return replace(offer, becomes=gains[0], alternatives=(bare,))


def _raise_size_limit(draft: Draft, offer: Offer, option: Option) -> bool:
    """Allow the further models that an offer counts, and say whether its row was found."""
    row = next((each for each in draft.rows.values() if each.name == option.becomes), None)
    if row and all(each.profile != row.name for each in draft.sizes):
        least = draft.loadout.count(row)
        draft.sizes.append(SizeLimit(profile=row.name, least=least, most=least + (offer.more or 0)))
    return row is not None


def _options(draft: Draft, offer: Offer) -> list[Option]:
    common = _common_part(draft, offer)
    given_up = [_names(draft, each) for each in offer.replaces] or [()]
    OPTIONS.check(len(draft.options) + len(given_up) * len(offer.alternatives), offer.place.span)
    options = []
    for alternative in (one for each in offer.alternatives for one in _one_by_one(draft, each)):
        gear, price = _gear(draft, alternative.change.gains), alternative.points
        lost = _names(draft, alternative.change.losses)
        points = offer.points if price is None else price + (offer.points or 0)
        options += [common.but(gear=gear, replaces=each + lost, points=points) for each in given_up]
    return options


def _one_by_one(draft: Draft, offered: Alternative) -> list[Alternative]:
    """Make an alternative of each weapon in `Flamer/Meltagun`."""
    parts = [e for phrase in offered.change.gains for e in between_slashes(phrase, draft.armoury)]
    is_a_choice = all(each.link is Link.OR for each in parts[1:]) and parts[1:]
    sets = [(each,) for each in parts] if is_a_choice else [tuple(parts)]
    return [replace(offered, change=Change(each, offered.change.losses)) for each in sets]


def _common_part(draft: Draft, offer: Offer) -> Option:
    who = offer.who
    bearer = _row(draft, who) if who else None
    becomes = _row(draft, offer.becomes) if offer.becomes else None
    if offer.more is not None and becomes is None:
        becomes = max(draft.loadout.ranks, key=lambda each: each.count).profile.name
    most = None if who is None else who.count if who.most is None else who.most
    if offer.forms and most:
        team = find_profile(becomes or "", draft.rows)
        most = max(most // (team.figures if team else 2), 1)
    return Option(
        bearer=becomes if offer.extra else bearer, becomes=becomes, most=most, per=offer.per
    )


def _gear(draft: Draft, phrases: Sequence[Phrase]) -> tuple[Gear, ...]:
    items = read_items(phrases, draft.armoury)
    untagged = [each for each in items if not each.phrase.tag]
    draft.diagnostics += unknown_weapons(untagged, draft.armoury)
    return tuple(each.counted() for each in items)


def _names(draft: Draft, phrases: Sequence[Phrase]) -> tuple[str, ...]:
    return tuple(
        each.phrase.name if each.phrase.quoted else each.gear.name
        for each in read_items(phrases, draft.armoury)
        for _ in range(each.counted().count // each.gear.count)
    )


def _row(draft: Draft, phrase: Phrase) -> str | None:
    name = row_name(draft, phrase)
    if name and not phrase.quoted and all(each.name != name for each in draft.rows.values()):
        message = f"no stat line for '{name}'"
        draft.warn("unknown-model", message, phrase.place.span, draft.row_hint(name))
    return name
