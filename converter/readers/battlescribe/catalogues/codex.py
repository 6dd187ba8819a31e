"""Keeps one card for a unit that a file writes out in several places."""

from collections.abc import Sequence

from converter.common.diagnostics import Skipped
from converter.common.names import name_key
from converter.readers.battlescribe.assembly.labels import is_within, tidy
from converter.wh40k import Unit


class Codex:
    def __init__(self) -> None:
        self.units: list[Unit] = []
        self.skipped: list[Skipped] = []
        self._by_name: dict[str, list[Unit]] = {}
        self._by_figures: dict[object, Unit] = {}

    def add(self, unit: Unit, is_listed: bool) -> None:
        """A listed unit is dropped only if it is an exact copy of another."""
        namesakes = self._by_name.get(_key(unit.name), [])
        figures = _figures(unit)
        twin = self._by_figures.get(figures)
        if is_listed:
            if any(each.name == unit.name and _figures(each) == figures for each in namesakes):
                return
        elif any(_profile_names(each) & _profile_names(unit) for each in namesakes):
            return
        elif twin and is_within(twin.name, unit.name):
            reason = f"its card would be the same as that of {twin.name}"
            self.skipped.append(Skipped(name=unit.name, reason=reason, span=unit.span))
            return
        self.units.append(unit)
        self._by_name.setdefault(_key(unit.name), []).append(unit)
        self._by_figures.setdefault(figures, unit)

    def without_cards(self, others: Sequence[Skipped]) -> tuple[Skipped, ...]:
        """Each name once, and none that got a card by another way."""
        first: dict[str, Skipped] = {}
        for each in (*others, *self.skipped):
            if _key(each.name) not in self._by_name:
                first.setdefault(each.name, each)
        return tuple(first.values())


def _key(name: str) -> str:
    return name_key(tidy(name))


def _figures(unit: Unit) -> object:
    return frozenset((each.profile, each.count, frozenset(each.wargear)) for each in unit.groups)


def _profile_names(unit: Unit) -> set[str]:
    """A formation's copy of a squad may be larger, or have a leader more."""
    return {name_key(each.profile.name) for each in unit.groups}
