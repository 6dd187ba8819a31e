"""A typed name is matched here to a stat line, or to the weapon or figure of an override."""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache

from converter.common.names import fold, name_key, stems
from converter.syntax.armoury import standard_armoury
from converter.syntax.labels import model_name, word_set
from converter.syntax.vocabulary import names_a_leader
from converter.wh40k import BLANK, Override, Profile, Unit

_ANY_MODEL = frozenset({"", "model", "figure", "man", "all", "everyone", "unit", "squad", "member"})
_WHOLE_UNIT = frozenset({"entire", "whole", "other"})
_RANKS = {"sgt": "sergeant", "sarge": "sergeant"}
_MOST_INITIALS = 7


def means_any_model(name: str) -> bool:
    return "".join(word for word in stems(name) if word not in _WHOLE_UNIT) in _ANY_MODEL


def is_leader(profile: Profile, name: str = "") -> bool:
    """Tell a leader by his types, and by the name that the source gives him or his stat line."""
    return names_a_leader(" ".join((name or profile.name, *profile.types)))


def likeness(text: str, name: str) -> tuple[int, int]:
    """Rate a name by the words that it shares with some text, and then by its shortness."""
    return len(word_set(name) & word_set(text)), -len(word_set(name))


def most_alike(text: str, names: Iterable[str]) -> str | None:
    """Give the name that shares most words with some text, if any shares one."""
    best = max(names, key=lambda name: likeness(text, name), default=None)
    return best if best is not None and likeness(text, best)[0] else None


def best_profile(entry: str, profiles: Sequence[Profile]) -> int:
    """Give the place of the stat line most like a roster's entry, which must have one of them.

    A sergeant's is for a sergeant only, and a weapon team's for a team.
    """
    model = model_name(entry)

    def fit(at: int) -> tuple[float, ...]:
        profile = profiles[at]
        words, own = word_set(profile.name), word_set(model)
        return (
            name_key(profile.name) == name_key(entry),
            name_key(profile.name) == name_key(model),
            names_a_leader(profile.name) == names_a_leader(model),
            (profile.figures > 1) == ("team" in own),
            len(words & own) / (len(words | own) or 1),
            len(words & word_set(entry)),
            -((profile.wounds or BLANK).value or math.inf),
        )

    return max(range(len(profiles)), key=fit)


def find_profile(name: str, rows: Mapping[str, Profile], loosely: bool = False) -> Profile | None:
    """Find the row that has this label, or whose name has all these words, as `Sergeant` does.

    `loosely` also lets `Tactical Marines` mean Space Marine, by its last word.
    """
    if name in rows:
        return rows[name]
    key, words = name_key(name), [_RANKS.get(each, each) for each in stems(name)]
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
    """Give its stat lines by name, those that it does not field included."""
    rows: dict[str, Profile] = {}
    for profile in unit.profiles:
        rows.setdefault(profile.name, profile)
    return rows


def subject(override: Override) -> tuple[str, str]:
    """Give a key that is equal for two overrides that set the same thing."""
    return name_key(override.key), name_key(override.target or "")


def weapon_target(name: str, weapons: Iterable[str]) -> str | None:
    """Give `Boltgun` for `bolters`, and `Missile launcher (krak)` for its plural."""
    known = list(weapons)
    weapon, bracket, mode = name.partition(" (")
    for typed, rest in ((name, ""), (weapon, bracket + mode)):
        if typed in known:
            return name
        if found := next((each for each in known if same_name(each, typed)), None):
            return found + rest
    return None


def target_in(unit: Unit, name: str, exactly: bool = False) -> str | None:
    """Give the unit's own name for it. Unless `exactly`, `Sergeant` finds any sergeant."""
    rows = rows_of(unit.but(spare_profiles=()))
    profile = find_profile(name, rows)
    if profile and name_key(profile.name) == name_key(name):
        return profile.name
    weapon = weapon_target(name, (each.name for each in unit.held))
    return weapon or (profile.name if profile and not exactly else None)


def is_for_spare_row(override: Override, unit: Unit) -> bool:
    """Tell whether it is for a kind of figure that only an option would bring into the unit."""
    spare = {name_key(each.name) for each in unit.spare_profiles}
    fielded = {name_key(each.profile.name) for each in unit.groups}
    return name_key(override.target or "") in spare - fielded


def with_exact_target(override: Override, unit: Unit) -> Override:
    """A target that the unit lacks is left as typed, for the conversion to report."""
    target = target_in(unit, override.target) if override.target else None
    return override.but(target=target) if target else override


def same_name(one: str, other: str) -> bool:
    """Tell whether two names mean the same wargear, as `Bolters` and `Boltgun` do."""
    return one == other or _usual_key(one) == _usual_key(other)


@lru_cache(maxsize=4096)
def _usual_key(name: str) -> str:
    gear = standard_armoury().find(name)
    return name_key(gear.name if gear else name) or name


def shortens(typed: Sequence[str], name: Sequence[str], *, whole: bool = False) -> bool:
    """Tell whether words are short for some of a name's in a row: `res orb`, `LR Demolisher`.

    A word that lacks only a letter or two is a slip, and no short form.
    """

    def fits(words: Sequence[str], rest: Sequence[str]) -> bool:
        if not words or not rest:
            return not words and not (whole and rest)
        word, size = words[0], len(words[0])
        is_start = word == rest[0] or (2 < size < len(rest[0]) - 2 and rest[0].startswith(word))
        is_initials = (
            len(typed) > 1
            and max(map(len, typed)) > 2
            and word == "".join(each[0] for each in rest[:size])
        )
        return (is_start and fits(words[1:], rest[1:])) or (
            is_initials and fits(words[1:], rest[size:])
        )

    return bool(typed) and any(fits(typed, name[at:]) for at in range(1 if whole else len(name)))


def are_initials(typed: str, name: str, *, loosely: bool = False) -> bool:
    """Tell whether `CCS` stands for a name. `loosely` lets `TLLC` be a twin-linked lascannon."""
    letters, words = typed.replace(".", "").replace("-", ""), fold(name).split()
    if not (letters.isalpha() and letters.isascii() and 1 < len(letters) < _MOST_INITIALS):
        return False
    if letters[-1] == "s" and letters[:-1].isupper():
        letters = letters[:-1]
    if not loosely:
        return len(letters) > 1 and letters.lower() == "".join(each[0] for each in words)
    pattern = "".join(f"{word[0]}{''.join(f'{e}?' for e in word[1:20])}" for word in words[:6])
    return letters.isupper() and re.fullmatch(pattern, letters.lower()) is not None
