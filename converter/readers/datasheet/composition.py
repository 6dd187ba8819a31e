"""Who is in a unit, and how many more there may be."""

import re
from dataclasses import dataclass, field, replace

from converter.common.diagnostics import warning
from converter.common.limits import FIGURES
from converter.common.names import closest, counted, fold, stems
from converter.readers.datasheet.draft import Draft
from converter.resolve.loadout import Rank
from converter.resolve.names import find_profile, is_leader, means_any_model
from converter.syntax.parser import parse
from converter.syntax.phrases import Phrase, linked_phrases, without_full_stop
from converter.syntax.text import Fragment, unquote
from converter.wh40k import Profile, SizeLimit

_USUAL_SQUAD = 5
_NUMBER = re.compile(r"[0-9]{1,9}")
_REMARK = re.compile(r"\([^()]*\b(?:with|has|have)\b")
_INCLUDING = re.compile(r"(?:^|,? )\(?(?:including|incl?\.?) ", re.IGNORECASE)
_LONE_TYPES = frozenset({"character", "monstrous", "monster", "vehicle", "hq", "walker"})


@dataclass(slots=True)
class Member:
    """One part of a composition, with the wargear that follows its `with`."""

    phrase: Phrase
    rank: Rank
    wargear: list[Phrase] = field(default_factory=list)


def read_members(draft: Draft, text: Fragment, row: Fragment | None = None) -> list[Member]:
    """The models that a line of composition, or a cell in `row`, names. They join the outfit."""
    text = without_full_stop(text)
    if (among := _INCLUDING.search(text.text)) and '"' not in text.text:
        whole = text.part(0, among.start())
        members = read_members(draft, whole, row) if whole.text else []
        return members + _include(draft, text.part(among.end(), len(text.text.rstrip(")"))))
    phrases = linked_phrases(parse("datasheet", "composition", text), text)
    if row and len(draft.rows) > 1 and not phrases[0].name:
        phrases[0] = replace(phrases[0], name=unquote(row.text))
    return _enrolled(draft, _named_members(draft, phrases, alone=len(phrases) == 1), text)


def _named_members(draft: Draft, phrases: list[Phrase], alone: bool) -> list[Member]:
    members: list[Member] = []
    for phrase, after in zip(phrases, [*phrases[1:], None], strict=True):
        if members and _is_wargear(draft, phrase, after, members[-1]):
            members[-1].wargear.append(phrase)
        else:
            members += _members(draft, phrase, alone)
    return members


def _enrolled(draft: Draft, members: list[Member], text: Fragment) -> list[Member]:
    added = sum(each.rank.count * each.rank.profile.figures for each in members)
    FIGURES.check(draft.outfit.figures + added, text.span)
    FIGURES.check(len(draft.outfit.ranks) + len(members), text.span)
    draft.outfit.ranks += [each.rank for each in members]
    draft.sizes += [_limit(each) for each in members if each.phrase.most is not None]
    return members


def _include(draft: Draft, text: Fragment) -> list[Member]:
    """Those after `including` are among the models counted so far, and not more of them."""
    counted_so_far = [each for each in draft.outfit.ranks if each.count]
    phrases = linked_phrases(parse("datasheet", "composition", text), text)
    members = _named_members(draft, phrases, alone=False)
    for member in members:
        for _ in range(min(member.rank.count, FIGURES.most)):
            if ranks := [each for each in counted_so_far if each.count]:
                row = member.rank.profile
                max(ranks, key=lambda each: (each.profile is row, each.count)).count -= 1
    return _enrolled(draft, members, text)


def read_size_limits(draft: Draft, text: Fragment) -> None:
    text = without_full_stop(text)
    for phrase in linked_phrases(parse("datasheet", "composition", text), text):
        least = phrase.count or 0
        name = row_name(draft, phrase) or _rank_and_file(draft).name
        most = least if phrase.most is None else phrase.most
        draft.sizes.append(SizeLimit(profile=name, least=least, most=most))


def row_name(draft: Draft, phrase: Phrase) -> str | None:
    """The name of the row that the phrase means; `None` for `any model`. Quoted, it is as typed."""
    if phrase.quoted:
        return phrase.name
    if phrase.label not in draft.rows and means_any_model(phrase.name):
        return None
    profile = find_profile(phrase.label, draft.rows, loosely=True)
    return profile.name if profile else phrase.name


def assume_members(draft: Draft, kinds: tuple[str, ...]) -> None:
    """Make up a unit whose entry gives no composition."""
    first = _rank_and_file(draft)
    words = set(stems(" ".join((*kinds, *first.types))))
    wounds = first.wounds.value if first.wounds else 1
    lone = first.is_vehicle or wounds > 1 or is_leader(first) or not words.isdisjoint(_LONE_TYPES)
    others = [each for each in draft.rows.values() if each is not first]
    count = 1 if lone else max(_USUAL_SQUAD - len(others), 1)
    draft.outfit.ranks = [Rank(first, count), *(Rank(each, 1) for each in others)]
    FIGURES.check(draft.outfit.figures, draft.span)
    if others or not (lone and (first.is_vehicle or wounds > 2 or words & _LONE_TYPES)):
        assumption = f"no size is given: assumed {counted(draft.outfit.figures, 'figure')}"
        draft.assume("assumed-size", assumption, draft.span, f"add 'Composition: 10 {first.name}'")


def _is_wargear(draft: Draft, phrase: Phrase, after: Phrase | None, member: Member) -> bool:
    if phrase.link in ("WITH", "INSTEAD"):
        return True
    if not member.wargear or phrase.link == "SEMICOLON":
        return False
    leads = (phrase.count is not None and not phrase.each) or bool(after and after.link == "WITH")
    return not (leads and find_profile(phrase.label, draft.rows))


def _members(draft: Draft, phrase: Phrase, alone: bool) -> list[Member]:
    if _REMARK.search(phrase.name) and not phrase.quoted and phrase.label not in draft.rows:
        message = "the words in brackets were not used"
        hint = "give wargear on a line of its own, such as '2 models: flamer instead of lasgun'"
        draft.diagnostics.append(warning("unread-wargear", message, phrase.place.span, hint))
    if alone and phrase.count is None and not phrase.quoted:
        phrase = _with_guessed_count(draft, phrase)
    count = 1 if phrase.count is None else phrase.count
    first = _rank_and_file(draft)
    profile = find_profile(phrase.label, draft.rows)
    whole = means_any_model(phrase.name) or set(stems(phrase.name)) <= set(stems(draft.name))
    if profile is None and whole:
        leaders = [each for each in draft.rows.values() if each is not first and is_leader(each)]
        if alone and leaders and count > 1:
            # `10` is the whole squad, its sergeant included.
            most = phrase.most and phrase.most - 1
            rest = Member(replace(phrase, count=count - 1, most=most), Rank(first, count - 1))
            return [rest, Member(replace(phrase, most=None, points=None), Rank(leaders[0], 1))]
        profile = first
    if phrase.link == "OR":
        count, phrase = 0, replace(phrase, count=0, most=phrase.most or count)
    return [Member(phrase, Rank(profile or _stand_in(draft, phrase, alone), count))]


def _with_guessed_count(draft: Draft, phrase: Phrase) -> Phrase:
    """`approx 5`, `5+` or `Space Marines`: a composition that does not start with a number."""
    profile = find_profile(phrase.label, draft.rows)
    if profile and fold(profile.name).endswith(fold(phrase.name)):
        return phrase
    if profile is None and fold(phrase.name) == fold(draft.name):
        return phrase
    number = None if profile else _NUMBER.search(phrase.name)
    count = int(number[0]) if number else _USUAL_SQUAD if profile and not is_leader(profile) else 1
    assumption = f"took '{phrase.name}' as {counted(count, 'model')}"
    hint = "start it with a number, as in '5 Space Marines'"
    draft.assume("assumed-size", assumption, phrase.place.span, hint)
    return replace(phrase, count=count, name=phrase.name if profile else "")


def _stand_in(draft: Draft, phrase: Phrase, alone: bool) -> Profile:
    """A stat line for a name that no row quite has."""
    if profile := find_profile(phrase.label, draft.rows, loosely=True):
        return profile
    if alone and len(draft.rows) == 1 and not draft.outfit.ranks:
        return _rank_and_file(draft)
    near = closest(phrase.name, draft.rows, cutoff=0.8)
    profile = draft.rows[near] if near else _rank_and_file(draft)
    assumption = f"no stat line for '{phrase.name}': used that of {profile.name}"
    draft.assume("unknown-model", assumption, phrase.place.span, draft.row_hint(phrase.name))
    if not near:
        FIGURES.check(len(draft.rows), phrase.place.span)
        profile = draft.rows[phrase.label] = profile.but(name=phrase.name)
    return profile


def _rank_and_file(draft: Draft) -> Profile:
    rows = list(draft.rows.values())
    return next((each for each in rows if not is_leader(each)), rows[0])


def _limit(member: Member) -> SizeLimit:
    name, least = member.rank.profile.name, member.rank.count
    return SizeLimit(profile=name, least=least, most=member.phrase.most or least)
