"""The entries of old catalogues are reshaped, so that each figure stands in the tree as a model.

A squad that has stat lines and no figures gets the size that its words state, or else a usual one.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from converter.common.diagnostics import InputError
from converter.common.names import fold, name_key, phrase, stems
from converter.resolve.catalogues.defaults import has_armour_values
from converter.resolve.catalogues.offerings import NO_LIMIT, Offering, bounds, points_each
from converter.resolve.names import most_alike
from converter.resolve.selections.profiles import UnitDraft
from converter.resolve.selections.structure import stat_lines
from converter.syntax.labels import (
    is_additional,
    is_within,
    mentions,
    names_a_squad,
    size_in_name,
)
from converter.syntax.phrases import read_composition
from converter.syntax.selections import RawProfile, Selection, descend
from converter.syntax.text import Fragment, Line
from converter.syntax.tree import Phrase
from converter.syntax.vocabulary import is_plural, names_a_leader
from converter.wh40k.traits import Role, role_named


def compose(unit: Offering, selection: Selection, draft: UnitDraft) -> Selection:
    """Give the selection of a unit at its defaults, with an entry for each kind of figure."""
    selection = _unwrapped(selection)
    selection = replace(selection, children=tuple(map(_divided, selection.children)))
    if selection.kind == "model" and not is_plural(selection.name):
        selection = _without_repeated_lines(selection)
    every_line = stat_lines(selection)
    children = tuple(_named_in_full(each, every_line) for each in selection.children)
    selection = replace(selection, children=children)
    below = [each for child in selection.children for each in descend(child)]
    named = {name_key(line.name) for each in below for line in stat_lines(each)}
    lines = list({e.name: e for e in every_line if name_key(e.name) not in named}.values())
    if any(_is_bare_figure(each, lines) for each in below):
        # Beside such figures, an upgrade with a stat line is one more, and no promotion for all.
        typed = (replace(e, kind="model") if stat_lines(e) else e for e in selection.children)
        return replace(selection, children=tuple(typed))
    if not lines:
        return selection
    present = sum(each.number for each in below if stat_lines(each))
    counts = None
    if not (any(map(has_armour_values, lines)) or _is_one_model(selection, lines)):
        counts = _head_count(unit, lines, present, selection.primary_category, draft)
    if counts is None or counts == [1]:
        # A hero is one model, and his weapons are not for the drones or servants who come with him.
        is_hero = counts or _is_hero(selection, every_line, present)
        return replace(selection, kind="model") if is_hero else selection
    figures = [
        Selection(line.name, "model", count, (line,), line=selection.line)
        for line, count in zip(lines, counts, strict=True)
        if count
    ]
    others = tuple(each for each in selection.profiles if each not in every_line)
    children = (*figures, *selection.children)
    return replace(selection, kind="unit", profiles=others, children=children)


def _unwrapped(selection: Selection) -> Selection:
    """What is typed `unit` and is still in the tree is part of this unit."""
    children = tuple(map(_unwrapped, selection.children))
    children = tuple(
        replace(each, kind="model" if stat_lines(each) else "upgrade")
        if each.kind == "unit"
        else each
        for each in children
    )
    return replace(selection, children=children) if children else selection


def _divided(team: Selection) -> Selection:
    """Divide an entry that lists a stat line, and a weapon, once for each figure that has it."""
    lines = Counter(map(_anywhere, stat_lines(team)))
    if (
        len(lines) < 2
        or len(set(lines.values())) < len(lines)
        or any(map(has_armour_values, lines))
    ):
        return team
    weapons = Counter(_anywhere(each) for each in team.profiles if each.table == "weapon")
    kits = {count: [e for e in weapons if weapons[e] == count] for count in lines.values()}
    figures = [
        Selection(line.name, "model", count * team.number, (line, *kits[count]))
        for line, count in lines.items()
    ]
    given = {each for figure in figures for each in figure.profiles}
    others = tuple(each for each in team.profiles if _anywhere(each) not in given)
    return replace(team, kind="upgrade", profiles=others, children=(*figures, *team.children))


def _named_in_full(entry: Selection, lines: Sequence[RawProfile]) -> Selection:
    """Three of `Mite`, beside the one stat line `Mite Bases`, are those figures."""
    is_bare = entry.kind != "model" and entry.number > 1 and not entry.profiles
    if is_bare and len(lines) == 1 and is_within(entry.name, lines[0].name):
        return replace(entry, name=lines[0].name)
    return entry


def _anywhere(profile: RawProfile) -> RawProfile:
    """Give a profile without its line, so that copies in different places are equal."""
    return replace(profile, line=None)


def _without_repeated_lines(model: Selection) -> Selection:
    """One model's stat line, linked twice, is not two models."""
    profiles = {
        _anywhere(each) if each.table == "model" else place: each
        for place, each in enumerate(model.profiles)
    }
    return replace(model, profiles=tuple(profiles.values()))


def _is_hero(selection: Selection, lines: Sequence[RawProfile], companions: int) -> bool:
    if len(lines) > 1 or names_a_squad(selection.name):
        return False
    return (
        is_within(lines[0].name, selection.name) if companions else not has_armour_values(lines[0])
    )


def _is_one_model(selection: Selection, lines: Sequence[RawProfile]) -> bool:
    """Later editions give one model several lines, as it takes wounds."""
    return selection.kind == "model" and not names_a_squad(selection.name) and (
        len(lines) > 1 or name_key(lines[0].name) != name_key(selection.name)
        or fold(lines[0].name) == fold(selection.name)
    )  # fmt: skip


def _is_bare_figure(selection: Selection, lines: Sequence[RawProfile]) -> bool:
    if stat_lines(selection):
        return False
    is_named = any(name_key(each.name) == name_key(selection.name) for each in lines)
    starts = tuple(f"{phrase(each.name)}{link} " for each in lines for link in ("w", "with"))
    is_armed = phrase(selection.name).startswith(starts)
    return selection.kind == "model" or is_named or is_armed


_USUAL_SIZES = (20, 10, 5, 3, 2, 1)
_SPECIALISTS = 5
_COMPOSITION = re.compile(
    r"(?:composition|consists? of|number ?/ ?squad|(?:squad|unit) size)(?: of)?"
    r"\W{0,5}([^.]{1,160})",
    re.IGNORECASE,
)
_NEXT_LINE = re.compile(r"[\s,]*+[\n•:][\s•]*")


def _head_count(
    unit: Offering, lines: Sequence[RawProfile], present: int, role: str | None, draft: UnitDraft
) -> list[int] | None:
    """Give how many there are of each line, beside those `present`. `None` is one of each."""
    if stated := _stated(unit, lines):
        return stated
    trooper = next((each for each in lines if not names_a_leader(each.name)), lines[0])
    name, is_guess = unit.entry.name, True
    if name_key(name) != name_key(trooper.name) and (size := size_in_name(name)):
        is_guess = False
    elif offer := _additional_offer(unit, trooper.name):
        size = _size_by_price(unit, offer)
        is_guess = not points_each(unit) or size * points_each(offer) != points_each(unit)
    elif present or not _stands_for_several(name, lines, role):
        return None
    else:
        # Three lasguns that must be taken mean three bearers.
        size = max([1, *(each.size for each in unit.taken)])
        is_team = mentions(trooper.name, "team")
        if size == 1 or not is_team:
            usual = draft.defaults.size_of(name, None if is_team or size > 1 else role)
            size = max(size, usual)
    if is_guess:
        draft.assume("assumed-size", f"the catalogue gives no size: {size} assumed")
    others = present + len(lines) - 1
    return [max(size - others, 1) if each is trooper else 1 for each in lines]


def _stated(unit: Offering, lines: Sequence[RawProfile]) -> list[int] | None:
    """Count by prose such as `consists of a Sergeant and four to nine Wardens`."""
    counts = dict.fromkeys((each.name for each in lines), 0)
    for prose in _prose(unit):
        for models in _composition_in(prose):
            only = lines[0].name if len(lines) == 1 and not any(counts.values()) else None
            if name := most_alike(models.name, counts) or only:
                counts[name] += models.count or 0
        if any(counts.values()):
            return list(counts.values())
    return None


def _composition_in(prose: str) -> list[Phrase]:
    found = _COMPOSITION.search(prose)
    text = _NEXT_LINE.sub(", ", found[1].strip()) if found else ""
    try:
        members = read_composition(Fragment.of(Line(text, 0, text), "")) if text else []
    except InputError:
        return []  # The size is then guessed, with a warning.
    return [each.models for each in members if not each.may_be_wargear]


def _prose(unit: Offering) -> Iterator[str]:
    yield from unit.entry.definition.prose
    for each in unit.entry.information:
        if each.profile and each.table != "weapon":
            yield from (f"{each.name} {heading}: {text}" for heading, text in each.profile.cells)


def _size_by_price(unit: Offering, offer: Offering) -> int:
    """Give the largest usual size that the unit's price buys at the price of one more figure."""
    most, each = bounds(offer).most, points_each(offer)
    affordable = points_each(unit) / each if each > 0 and points_each(unit) > 0 else _SPECIALISTS
    plausible = min(affordable, max(most, _SPECIALISTS) if most < NO_LIMIT else affordable)
    return next((size for size in _USUAL_SIZES if size <= plausible), 1)


def _stands_for_several(name: str, lines: Sequence[RawProfile], role: str | None) -> bool:
    if any(fold(each.name) == fold(name) for each in lines) and len(lines) == 1:
        wounds = [text for heading, text in lines[0].cells if heading == "W"]
        return wounds == ["1"] and is_plural(name) and role_named(role) is not Role.HQ
    has_leader = len(lines) > 1 and any(names_a_leader(each.name) for each in lines)
    several = is_plural(name) and any(name_key(each.name) == name_key(name) for each in lines)
    return names_a_squad(name) or several or (has_leader and role_named(role) is not Role.HQ)


def _additional_offer(unit: Offering, line_name: str) -> Offering | None:
    """Find the entry by which the squad grows, such as `Up to 5 additional Wardens`."""
    for each in unit.offers():
        name = each.entry.name
        is_figure = each.entry.kind == "model" or most_alike(name, [line_name])
        if is_additional(name) and (is_figure or "model" in stems(name)):
            return each
    return None
