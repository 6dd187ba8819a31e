"""Finds units by their names, their models, their wargear and their rules."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from converter.common.names import closest, name_key, stems
from converter.wh40k import Force, Unit

_LEAST_PREFIX = 3


class SearchResult(NamedTuple):
    force: Force
    unit: Unit
    reason: str
    """This tells where the words were found, as in `may take Lascannon`, unless in its name."""


def search(forces: Sequence[Force], words: str) -> list[SearchResult]:
    """Find each unit with a name that holds all of the words. Units called so come first."""
    hits = []
    for force in forces:
        for unit in force.units:
            reasons = (reason for reason, name in _names(unit) if _holds(name, words))
            if (reason := next(reasons, None)) is not None:
                hits.append(SearchResult(force, unit, reason))
    return sorted(hits, key=lambda hit: bool(hit.reason))


def the_unit_meant(hits: Sequence[SearchResult], words: str) -> SearchResult | None:
    """Give the one unit that is called exactly that, or else the only one that fits at all."""
    key = name_key(words)
    exact = [hit for hit in hits if key in map(name_key, (hit.unit.name, *hit.unit.aliases))]
    candidates = exact or hits
    return candidates[0] if len(candidates) == 1 and not candidates[0].reason else None


def suggestion(forces: Sequence[Force], words: str, others: Iterable[str] = ()) -> str | None:
    """Give the name that `words` are most likely a slip for."""
    names = [name for force in forces for unit in force.units for _, name in _names(unit)]
    whole = closest(words, [*others, *dict.fromkeys(names)])
    return whole or closest(words, dict.fromkeys(word for name in names for word in name.split()))


def _names(unit: Unit) -> Iterator[tuple[str, str]]:
    yield from (("", name) for name in (unit.name, *unit.aliases))
    for profile in unit.profiles:
        yield f"model {profile.name}", profile.name
    for group in unit.groups:
        yield from ((f"has {gear.name}", gear.name) for gear in group.wargear)
    for option in unit.options:
        yield from ((f"may take {gear.name}", gear.name) for gear in option.gear)
    yield from ((f"rule {rule}", rule) for rule in unit.special_rules)
    yield from ((f"type {name}", name) for name in unit.types)
    if unit.role:
        yield f"role {unit.role}", unit.role


def _holds(name: str, words: str) -> bool:
    """`termi` finds Terminators, and `melta gun` a meltagun; `rail` does not find a grail."""
    have, wanted = stems(name), stems(words)
    run_together = ("".join(have[start:]) for start in range(len(have)))
    if len(key := name_key(words)) >= _LEAST_PREFIX and any(
        each.startswith(key) for each in run_together
    ):
        return True
    return bool(wanted) and all(word in have for word in wanted)
