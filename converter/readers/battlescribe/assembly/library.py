"""The profiles of a whole file, for an entry that names one without holding it."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from converter.common.names import name_key
from converter.readers.battlescribe.assembly.labels import split_mode, tidy
from converter.readers.battlescribe.assembly.profiles import kind_of, read_gear
from converter.readers.battlescribe.selection import RawProfile
from converter.syntax.armoury import Armoury, standard_armoury
from converter.wh40k import Gear


class Library:
    """Of several profiles with one name, the first counts. Nothing is read until it is needed."""

    def __init__(self, profiles: Iterable[RawProfile] = (), parent: "Library | None" = None):
        self._source = profiles
        self._parent = parent

    def stat_line(self, name: str) -> RawProfile | None:
        found = self._stat_lines.get(name_key(name))
        return found or (self._parent.stat_line(name) if self._parent else None)

    def stat_lines(self) -> list[RawProfile]:
        return [*self._stat_lines.values(), *(self._parent.stat_lines() if self._parent else ())]

    @cached_property
    def armoury(self) -> Armoury:
        """The file's weapons, then the standard ones."""
        behind = self._parent.armoury if self._parent else standard_armoury()
        return Armoury(_Weapons(self._profiles), parent=behind)

    @cached_property
    def _profiles(self) -> list[RawProfile]:
        return list(self._source)

    @cached_property
    def _stat_lines(self) -> dict[str, RawProfile]:
        lines = [each for each in self._profiles if kind_of(each) == "model"]
        return {name_key(tidy(each.name)): each for each in reversed(lines)}


class _Weapons(Mapping[str, Gear]):
    def __init__(self, profiles: Iterable[RawProfile]) -> None:
        self._lines: dict[str, dict[str, RawProfile]] = {}
        for raw in profiles:
            if kind_of(raw) == "weapon":
                base = split_mode(raw.name)[0]
                self._lines.setdefault(base, {}).setdefault(name_key(raw.name), raw)

    def __getitem__(self, name: str) -> Gear:
        lines = list(self._lines[name].values())
        return (read_gear(lines) or read_gear(lines[:1]))[0]

    def __contains__(self, name: object) -> bool:
        return name in self._lines

    def __iter__(self) -> Iterator[str]:
        return iter(self._lines)

    def __len__(self) -> int:
        return len(self._lines)
