"""A choice as a roster would store it: with its name, profiles and categories after modifiers."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from converter.common.names import fold
from converter.readers.battlescribe.catalogues.choices import Choice
from converter.readers.battlescribe.catalogues.conditions import (
    applying,
    find_scope,
    matches,
    points_each,
)
from converter.readers.battlescribe.catalogues.entries import Information
from converter.readers.battlescribe.catalogues.modifiers import Modifier, changed_text
from converter.readers.battlescribe.catalogues.references import held_information
from converter.readers.battlescribe.documents import line_of
from converter.readers.battlescribe.selection import RawProfile, Selection

Change = tuple[Modifier, int]
_PATH_WORDS = frozenset({"self", "entries", "forces", "recursive", ""})


def describe(choice: Choice) -> Selection:
    """One of `choice`, with all that is taken under it except other units."""
    return _Describer(choice).selection(choice, 1)


def name_of(choice: Choice) -> str:
    own = [each for each in choice.entry.modifiers if each.field == "name" and _is_own(each)]
    return _text(choice.entry.name, "name", applying(own, choice))


def role_of(choice: Choice) -> str | None:
    own = [each for each in choice.entry.modifiers if each.field == "category" and _is_own(each)]
    return _categories(choice, list(applying(own, choice)))[1]


class _Describer:
    def __init__(self, top: Choice) -> None:
        # By the choice that they change and, for its profiles, the name of their type.
        self._changes: dict[tuple[Choice, str | None], list[Change]] = {}
        for choice in top.tree():
            wanted = [
                each
                for each in choice.entry.modifiers
                if each.affects or each.field in ("name", "category")
            ]
            for modifier, times in applying(wanted, choice):
                for target in _targets(modifier, choice):
                    self._changes.setdefault(target, []).append((modifier, times))

    def selection(self, choice: Choice, number: int) -> Selection:
        entry = choice.entry
        changes = self._changes.get((choice, None), [])
        profiles: list[RawProfile] = []
        rules: list[str] = []
        for each in held_information(choice):
            own = list(applying(each.modifiers, choice)) if each.modifiers else []
            if each.profile and self._changes:
                own += self._changes.get((choice, fold(each.profile.type_name)), [])
            if _text("true" if each.hidden else "", "hidden", own) == "true":
                continue
            if each.profile:
                profiles.append(_profile(each, each.profile, own))
            else:
                rules.append(_text(each.name, "name", own))
        categories, primary = _categories(choice, changes)
        picks = [each for each in choice.picks() if not each.apart]
        return Selection(
            name=_text(entry.name, "name", changes),
            kind="upgrade" if entry.kind == "group" else entry.kind,
            number=number,
            profiles=tuple(profiles),
            rules=tuple(rules),
            categories=categories,
            primary_category=primary,
            points=points_each(choice) * number,
            children=tuple(self.selection(each, number * each.number) for each in picks),
            group=next((each.entry.name for each in choice.groups()), None),
            line=line_of(entry.definition),
        )


def _is_own(modifier: Modifier) -> bool:
    return not modifier.affects and modifier.scope in ("", "self")


def _targets(modifier: Modifier, owner: Choice) -> Iterator[tuple[Choice, str | None]]:
    """What a path such as `self.entries.recursive.profiles.Unit` reaches."""
    start = find_scope(owner, modifier.scope or "self")
    if start is None:
        return
    path, has_profiles, type_name = f".{modifier.affects}".partition(".profiles.")
    steps = path.split(".")
    reached = [start] if "self" in steps or "entries" not in steps else []
    if "entries" in steps:
        reached += [*start.tree()][1:] if "recursive" in steps else start.picks()
    start.index.spend(len(reached) / 10)
    for each in reached:
        if all(step in _PATH_WORDS or matches(each, step) for step in steps):
            yield each, fold(type_name) if has_profiles else None


def _text(text: str, field: str, changes: Iterable[Change]) -> str:
    for modifier, times in changes:
        if modifier.field == field:
            text = changed_text(text, modifier, times)
    return text


def _profile(source: Information, profile: RawProfile, changes: list[Change]) -> RawProfile:
    if not changes:
        return profile
    cells = tuple(
        (heading, _text(text, column, changes))
        for column, (heading, text) in zip(source.columns, profile.cells, strict=True)
    )
    return replace(profile, name=_text(profile.name, "name", changes), cells=cells)


def _categories(choice: Choice, changes: list[Change]) -> tuple[tuple[str, ...], str | None]:
    ids = dict.fromkeys(choice.entry.categories)
    primary = choice.entry.primary_category
    for modifier, _ in changes:
        if modifier.field != "category":
            continue
        if modifier.kind in ("add", "set-primary"):
            ids[modifier.value] = None
        if modifier.kind == "remove":
            ids.pop(modifier.value, None)
        if modifier.kind == "set-primary":
            primary = modifier.value
        elif modifier.kind != "add" and primary == modifier.value:
            primary = None
    names = choice.index.names
    known = tuple(names[each] for each in ids if names.get(each))
    return known, (names.get(primary) or None) if primary else None
