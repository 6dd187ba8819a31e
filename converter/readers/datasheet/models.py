"""Which row of a unit's table a name means."""

from collections.abc import Callable, Mapping

from converter.common.names import name_key, stems
from converter.readers.leaders import names_a_leader
from converter.wh40k import Profile, Unit

_ANY_MODEL = frozenset({"", "model", "figure", "man", "all", "everyone", "unit", "squad", "member"})
_WHOLE_UNIT = frozenset({"entire", "whole", "other"})


def means_any_model(name: str) -> bool:
    return "".join(word for word in stems(name) if word not in _WHOLE_UNIT) in _ANY_MODEL


def is_leader(profile: Profile) -> bool:
    return names_a_leader(" ".join((profile.name, *profile.types)))


def find_profile(name: str, rows: Mapping[str, Profile], loosely: bool = False) -> Profile | None:
    """The row that has this label, or whose name has all these words, as `Sergeant` does.

    `loosely` also lets `Tactical Marines` mean Space Marine, by its last word.
    """
    if name in rows:
        return rows[name]
    key, words = name_key(name), ["sergeant" if each == "sgt" else each for each in stems(name)]
    if not words:
        return None
    named = [(stems(label), profile) for label, profile in rows.items()]
    tests: list[Callable[[list[str]], bool]] = [
        lambda row: "".join(row) == key,
        lambda row: row[-1:] == words[-1:] and set(words) <= set(row),
        lambda row: set(words) <= set(row),
    ]
    if loosely:
        tests.append(lambda row: row[-1:] == words[-1:])
    for test in tests:
        if found := [pair for pair in named if test(pair[0])]:
            return min(found, key=lambda pair: len(pair[0]))[1]
    return None


def rows_of(unit: Unit) -> dict[str, Profile]:
    """Its stat lines by name, those that it does not field included."""
    rows: dict[str, Profile] = {}
    for profile in unit.profiles:
        rows.setdefault(profile.name, profile)
    return rows
