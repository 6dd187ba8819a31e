"""These passes decide who is in a unit, and how many more there may be."""

import re
from dataclasses import replace
from itertools import takewhile

from converter.common.diagnostics import InputError, error
from converter.common.limits import FIGURES
from converter.common.names import closest, counted, fold, name_key, stems
from converter.resolve.draft import Draft
from converter.resolve.loadout import Rank
from converter.resolve.names import find_profile, is_leader, means_any_model
from converter.syntax.phrases import bracketed_wargear
from converter.syntax.tree import Link, Member, Phrase
from converter.syntax.vocabulary import is_everyone, is_plural, names_a_leader, numbers
from converter.wh40k import Profile, SizeLimit
from converter.wh40k.traits import Role, UnitType, keywords_in, role_named, types_in

_USUAL_SQUAD = 5
_NUMBER = re.compile(r"[0-9]{1,9}")
_LONE_TYPES = frozenset({UnitType.CHARACTER, UnitType.MONSTER, UnitType.VEHICLE, UnitType.WALKER})


def label_stat_lines(draft: Draft) -> None:
    """Know each stat line by its label, and give it the types that are stated for it."""
    for row in draft.entry.stat_lines:
        if row.ends_in_value:
            message = (
                f"took the {row.place.text.split()[-1]} as a part of the name '{row.place.text}'"
            )
            hint = "if it is, put the name in double quotes; if not, the row has a cell too many"
            draft.warn("number-in-name", message, row.place.span, hint)
        if row.empty:
            assumption = f"nothing stands under {', '.join(row.empty)}, which counts as -"
            draft.guess("empty-cell", assumption, row.place.span, "fill it in, or write - for none")
        elif row.profile.toughness and not row.profile.save and not row.profile.is_vehicle:
            assumption = f"no save is given for {row.profile.name}: assumed none"
            draft.warn("assumed-save", assumption, row.place.span, "add a column headed Sv")
        if draft.rows.setdefault(row.label, row.profile) != row.profile:
            message = f"a second stat line for '{row.label}' was not used"
            draft.warn("repeated-row", message, row.place.span, "give it another name")
    if not draft.rows and not draft.entry.is_spoilt:
        hint = "put a line of headings such as 'WS BS S T W I A Ld Sv' and a row below its name"
        raise InputError(error("no-stat-line", "it has no stat line", draft.entry.place.span, hint))
    for who, types in draft.entry.model_types if draft.rows else ():
        if profile := find_profile(who.label, draft.rows):
            label = next(label for label, each in draft.rows.items() if each is profile)
            draft.rows[label] = profile.but(types=profile.types + types)
        else:
            message = f"no stat line for '{who.name}'"
            draft.warn("unknown-model", message, who.place.span, draft.row_hint(who.name))


def count_models(draft: Draft) -> None:
    """Field the models of the composition, or assume some if there is none."""
    entry, loadout = draft.entry, draft.loadout
    counted_before: list[Rank] = []
    members = _without_stray_wargear(draft, entry.members or entry.size_in_title)
    members = _at_first_size(draft, members)
    for size in (each.models.place for each in members if each in entry.size_in_title):
        number = re.fullmatch(r"\((\d+)\)", size.text)
        if number and (entry.points is None or int(number[1]) < _USUAL_SQUAD):
            assumption = f"took the {size.text} after its name to be its size"
            draft.guess(
                "assumed-size", assumption, size.span, "write 'models' or 'points' after it"
            )
    for stated in _with_common_wargear(members) if draft.is_pasted else members:
        for member, rank in _with_ranks(draft, stated):
            span = member.models.place.span
            FIGURES.check(rank.count, span)
            if member.included:
                _take_from(counted_before, rank)
            else:
                counted_before.append(rank)
            FIGURES.check(loadout.figures + rank.count * rank.profile.figures, span)
            FIGURES.check(len(loadout.ranks) + 1, span)
            loadout.ranks.append(rank)
            draft.members.append((member, rank))
            if (most := member.models.most) is not None:
                limit = SizeLimit(
                    profile=rank.profile.name, least=rank.count, most=most or rank.count
                )
                draft.sizes.append(limit)
    if not draft.members:
        _assume_models(draft)
    if not loadout.models:
        hint = "give it at least one in its composition"
        raise InputError(error("no-figures", "it has no models", entry.place.span, hint))


def limit_sizes(draft: Draft) -> None:
    """Add the limits that are stated apart from the present size."""
    for phrase in draft.entry.size_limits:
        least = phrase.count or 0
        name = row_name(draft, phrase) or _rank_and_file(draft).name
        most = least if phrase.most is None else phrase.most
        draft.sizes.append(SizeLimit(profile=name, least=least, most=most))


def row_name(draft: Draft, phrase: Phrase) -> str | None:
    """Name the row that a phrase means, or none for `any model`. A quoted name stands as typed."""
    if phrase.quoted:
        return phrase.name
    if phrase.label not in draft.rows and means_any_model(phrase.name):
        return None
    profile = find_profile(phrase.label, draft.rows, loosely=True)
    if profile is None and is_everyone(phrase.name, draft.name):
        return None
    return profile.name if profile else phrase.name


def _without_stray_wargear(draft: Draft, stated: list[Member]) -> list[Member]:
    """In `a Nob with a klaw, 2 bombs`, the bombs are wargear because no row has that name."""
    members: list[Member] = []
    for each in stated:
        armed = each.may_be_wargear and members[-1].wargear
        if armed and not find_profile(each.models.label, draft.rows):
            wargear = (*members[-1].wargear, each.models, *each.wargear)
            members[-1] = replace(members[-1], wargear=wargear)
        else:
            members += _with_escorts(draft, _with_bracketed_wargear(draft, each))
    return members


def _at_first_size(draft: Draft, members: list[Member]) -> list[Member]:
    """Take the first of `5 or 10 models`, and of `4 Wardens and a Sergeant or 9 Wardens and...`."""
    kept: list[Member] = []
    for at, each in enumerate(members):
        phrase, bare = each.models, list(takewhile(lambda e: not e.models.name, reversed(kept)))
        is_a_size = phrase.link is Link.OR and phrase.count
        if is_a_size and bare:
            least = replace(phrase, count=bare[-1].models.count, link=bare[-1].models.link)
            kept[-len(bare) :] = [replace(each, models=replace(least, most=phrase.count))]
            kept += members[at + 1 :]
        elif not is_a_size or each.wargear or not any(_are_alike(each, e) for e in kept):
            kept.append(each)
            continue
        assumption = "several sizes are given: took the first"
        draft.guess("assumed-size", assumption, phrase.place.span, "give one, or a range like 5-10")
        return kept if kept[1:] else [replace(kept[0], alone=True)]
    return kept


def _are_alike(one: Member, other: Member) -> bool:
    return name_key(one.models.name) == name_key(other.models.name)


def _with_bracketed_wargear(draft: Draft, member: Member) -> Member:
    """In `4 Wardens (boltgun)` the brackets hold wargear, because the armoury knows all of it."""
    models, listed = bracketed_wargear(member.models)
    is_known = listed and all(draft.armoury.find(each.label) for each in listed)
    if not is_known or find_profile(member.models.label, draft.rows):
        return member
    return replace(member, models=models, wargear=(*listed, *member.wargear))


def _with_escorts(draft: Draft, member: Member) -> list[Member]:
    """In `9 Wardens with a Sergeant`, the Sergeant is a model because a row has that name."""
    for at, phrase in enumerate(member.wargear):
        is_a_name = not (phrase.quoted or phrase.tag or draft.armoury.find(phrase.label))
        if is_a_name and (row := find_profile(phrase.label, draft.rows)) and is_leader(row):
            leader = Member(replace(phrase, link=Link.NONE), member.wargear[at + 1 :])
            return [replace(member, wargear=member.wargear[:at], alone=False), leader]
    return [member]


def _with_common_wargear(members: list[Member]) -> list[Member]:
    """In `a Sergeant and 4 Wardens, each armed with a boltgun`, the Sergeant has one too."""
    common: tuple[Phrase, ...] = ()
    armed = []
    for each in reversed(members):
        if each.wargear:
            common = each.wargear if each.wargear[0].link is Link.ALL_WITH else ()
        armed.append(replace(each, wargear=each.wargear or common))
    return armed[::-1]


def _take_from(ranks: list[Rank], included: Rank) -> None:
    """Models after `including` are among those counted so far, and not more of them."""
    for _ in range(included.count):
        if filled := [each for each in ranks if each.count]:
            max(filled, key=lambda each: (each.profile is included.profile, each.count)).count -= 1


def _with_ranks(draft: Draft, member: Member) -> list[tuple[Member, Rank]]:
    """Give the member with its models. A bare number is two members if the unit has a leader."""
    phrase = _counted_name(draft, member)
    count = 1 if phrase.count is None else phrase.count
    first = _rank_and_file(draft)
    profile = find_profile(phrase.label, draft.rows)
    whole = is_everyone(phrase.name, draft.name)
    # With only a leader's row left, `9 Wardens, 1 Sergeant` has lost the row of its Wardens.
    is_lost = is_leader(first) and count > 1 and not (member.alone or is_everyone(phrase.name))
    if profile is None and whole and not is_lost:
        # A page may offer its leader as an upgrade.
        offers = draft.entry.offers if draft.is_pasted else []
        others = [first, *(find_profile(e.becomes.label, draft.rows) for e in offers if e.becomes)]
        leaders = [each for each in draft.rows.values() if each not in others and is_leader(each)]
        if member.alone and leaders and count > 1:
            troops = replace(phrase, count=count - 1, most=phrase.most and phrase.most - 1)
            leader = replace(phrase, most=None, points=None)
            return [
                (Member(troops, member.wargear), Rank(first, count - 1)),
                (Member(leader, member.wargear), Rank(leaders[0], 1)),
            ]
        profile = first
    if phrase.link is Link.OR:
        count, phrase = 0, replace(phrase, count=0, most=phrase.most or count)
    profile = profile or _stand_in(draft, phrase, member.alone)
    return [(replace(member, models=phrase), Rank(profile, count))]


def _counted_name(draft: Draft, member: Member) -> Phrase:
    """Complete what a member leaves out: the row of its cell, or its number."""
    phrase, span = member.models, member.models.place.span
    if member.row and len(draft.rows) > 1 and not phrase.name:
        phrase = replace(phrase, name=member.row)
    if phrase.label not in draft.rows and not phrase.quoted:
        phrase = replace(phrase, name=re.sub(r"(?<=\w) models?$", "", phrase.name))
    # Neither `Wardens, 1 Sergeant` nor `a few Wardens` says how many.
    is_vague = phrase.place.text.lower().startswith("a ") or not (phrase.count or member.alone)
    are_several = is_vague and phrase.count in (None, 1) and is_plural(phrase.name)
    are_several &= not phrase.quoted
    if (member.is_uncounted or are_several) and not names_a_leader(phrase.name):
        assumption = f"no number is given for {phrase.name}: assumed 1"
        draft.guess("assumed-size", assumption, span, "give its number, or 0 to leave it out")
    is_the_body = find_profile(phrase.label, draft.rows) is _rank_and_file(draft)
    if phrase.place.text.lower().startswith("up to") and (is_the_body or member.alone):
        phrase = replace(phrase, count=phrase.most, most=None)
        assumption = f"took '{phrase.place.text}' as {phrase.count}"
        draft.guess("assumed-size", assumption, span, "give one number, or a range like 5-10")
    if member.groups != 1 and phrase.count:
        phrase = replace(phrase, count=phrase.count * member.groups)
        assumption = f"took '{phrase.place.text}' as one unit of {phrase.count}"
        hint = "give one unit's size, and field several of it in an army list"
        draft.guess("assumed-size", assumption, span, hint)
    if member.alone and phrase.count is None and not phrase.quoted:
        return _with_guessed_count(draft, phrase)
    return phrase


def _with_guessed_count(draft: Draft, phrase: Phrase) -> Phrase:
    """Count a composition that starts with no number: `approx 5`, `5+` or `Space Marines`."""
    profile = find_profile(phrase.label, draft.rows)
    if profile and fold(profile.name).endswith(fold(phrase.name)):
        return phrase
    if profile is None and fold(phrase.name) == fold(draft.name):
        return phrase
    number = None if profile else _NUMBER.search(phrase.name)
    count = int(number[0]) if number else _USUAL_SQUAD if profile and not is_leader(profile) else 1
    assumption = f"took '{phrase.name}' as {counted(count, 'model')}"
    hint = "start it with a number, as in '5 Space Marines'"
    draft.guess("assumed-size", assumption, phrase.place.span, hint)
    return replace(phrase, count=count, name=phrase.name if profile else "")


def _stand_in(draft: Draft, phrase: Phrase, alone: bool) -> Profile:
    """Find a stat line for a name that no row quite has."""
    span = phrase.place.span
    only_row = alone and len(draft.rows) == 1 and not draft.loadout.ranks
    profile = find_profile(phrase.label, draft.rows, loosely=True)
    if profile := profile or (_rank_and_file(draft) if only_row else None):
        if _says_more(draft, phrase, profile):
            assumption = f"took '{phrase.name}' to mean {profile.name} alone"
            hint = "give each kind of model with its number, as in '9 Wardens, 1 Sergeant'"
            draft.guess("assumed-size", assumption, span, hint)
        return profile
    near = closest(phrase.name, draft.rows, cutoff=0.8)
    profile = draft.rows[near] if near else _rank_and_file(draft)
    assumption = f"no stat line for '{phrase.name}': used that of {profile.name}"
    draft.guess("unknown-model", assumption, span, draft.row_hint(phrase.name))
    if not near:
        FIGURES.check(len(draft.rows), span)
        profile = draft.rows[phrase.label] = profile.but(name=phrase.name)
    return profile


def _says_more(draft: Draft, phrase: Phrase, profile: Profile) -> bool:
    """Tell whether the words that its row does not explain hold a number or name another row."""
    spare = [word for word in stems(phrase.name) if word not in stems(profile.name)]
    others = (stems(each.name)[-1:] for each in draft.rows.values() if each is not profile)
    return bool(numbers(" ".join(spare))) or any(word in spare for last in others for word in last)


def _assume_models(draft: Draft) -> None:
    entry, first = draft.entry, _rank_and_file(draft)
    written = (*entry.types, *first.types)
    typed_lone = role_named(entry.role) is Role.HQ or not _LONE_TYPES.isdisjoint(
        types_in(written) | keywords_in(written)
    )
    wounds = first.wounds.value if first.wounds else 1
    lone = first.is_vehicle or wounds > 1 or is_leader(first) or typed_lone
    others = [each for each in draft.rows.values() if each is not first]
    # A High Marshal below a Marshal is a better one, and no companion.
    is_grade = lone and not first.is_vehicle
    fielded = [each for each in others if not (is_grade and _is_a_grade_of(first, each))]
    count = 1 if lone else max(_USUAL_SQUAD - len(fielded), 1)
    draft.loadout.ranks = [Rank(first, count), *(Rank(each, 1) for each in fielded)]
    FIGURES.check(draft.loadout.figures, entry.place.span)
    if others or not (lone and (first.is_vehicle or wounds > 2 or typed_lone)):
        assumption = f"no size is given: assumed {counted(draft.loadout.figures, 'figure')}"
        hint = f"add 'Composition: 10 {first.name}'"
        draft.guess("assumed-size", assumption, entry.place.span, hint)


def _is_a_grade_of(first: Profile, other: Profile) -> bool:
    title = stems(other.name.partition("(")[0])[-1:]
    return title == stems(first.name)[-1:] or "upgrade" in stems(other.name)


def _rank_and_file(draft: Draft) -> Profile:
    rows = list(draft.rows.values())
    return next((each for each in rows if not is_leader(each)), rows[0])
