"""Reshapes the entries of old files, so that each figure stands in the tree as a model."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from converter.common.names import fold, name_key, stems
from converter.readers.battlescribe.assembly.labels import is_plural, is_within
from converter.readers.battlescribe.assembly.profiles import kind_of
from converter.readers.battlescribe.assembly.structure import descend, stat_lines
from converter.readers.battlescribe.catalogues.choices import Choice
from converter.readers.battlescribe.catalogues.contents import has_armour_values
from converter.readers.battlescribe.catalogues.sizes import head_count
from converter.readers.battlescribe.catalogues.wording import names_a_squad
from converter.readers.battlescribe.selection import RawProfile, Selection


@dataclass(frozen=True, slots=True)
class Composed:
    selection: Selection
    assumed: str | None = None
    """A note for the card, where the size is a guess."""


def compose(unit: Choice, selection: Selection, role: str | None) -> Composed:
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
        return Composed(replace(selection, children=tuple(typed)))
    if not lines:
        return Composed(selection)
    present = sum(each.number for each in below if stat_lines(each))
    if any(map(has_armour_values, lines)) or _is_one_model(selection, lines):
        counts, assumed = None, None
    else:
        counts, assumed = head_count(unit, lines, present, role)
    if counts is None or counts == [1]:
        # A hero is one model, and his weapons are not for the drones or servants who come with him.
        is_hero = counts or _is_hero(selection, every_line, present)
        return Composed(replace(selection, kind="model") if is_hero else selection)
    figures = [
        Selection(line.name, "model", count, (line,), line=selection.line)
        for line, count in zip(lines, counts, strict=True)
        if count
    ]
    others = tuple(each for each in selection.profiles if each not in every_line)
    children = (*figures, *selection.children)
    return Composed(replace(selection, kind="unit", profiles=others, children=children), assumed)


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
    """An entry that lists a stat line, and a weapon, once for each figure that has it."""
    lines = Counter(map(_anywhere, stat_lines(team)))
    if (
        len(lines) < 2
        or len(set(lines.values())) < len(lines)
        or any(map(has_armour_values, lines))
    ):
        return team
    weapons = Counter(_anywhere(each) for each in team.profiles if kind_of(each) == "weapon")
    figures = [
        Selection(line.name, "model", count * team.number, (line, *_counted(weapons, count)))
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
    """Equal for copies on different lines of the file."""
    return replace(profile, line=None)


def _without_repeated_lines(model: Selection) -> Selection:
    """One model's stat line, linked twice, is not two models."""
    profiles = {
        _anywhere(each) if kind_of(each) == "model" else place: each
        for place, each in enumerate(model.profiles)
    }
    return replace(model, profiles=tuple(profiles.values()))


def _counted(weapons: Counter[RawProfile], count: int) -> list[RawProfile]:
    return [each for each, times in weapons.items() if times == count]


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
    is_armed = any(
        stems(selection.name)[: len(words) + 1] in ([*words, "w"], [*words, "with"])
        for words in (stems(each.name) for each in lines)
    )
    return selection.kind == "model" or is_named or is_armed
