"""The bundled codexes tell what a model carries, and how large its unit is, when a file does not.

Reading a codex takes time, so one is read only if it has a unit or stat line of a fitting name.
"""

import re
from collections.abc import Iterator
from functools import cached_property

from converter.common.names import name_key
from converter.resolve.names import is_leader, likeness
from converter.syntax.labels import word_set
from converter.syntax.source import Context, Source
from converter.syntax.vocabulary import names_a_leader
from converter.wh40k import Gear, Group, Profile, Save, Unit
from converter.wh40k.traits import Role, role_named, slot_of

_TITLE_OR_ROW = re.compile(r"^(\w.*?)(?: {2,}[0-9]+ | \.{3})", re.MULTILINE)
_TROOPS, _SPECIALISTS = 10, 5


class DefaultWargear:
    """This looks models up in the bundled codexes, first in the one most like the `army`."""

    def __init__(self, context: Context | None = None, army: str = "") -> None:
        self._context = context
        self._army = army
        self._units: dict[str, tuple[Unit, ...]] = {}

    def weapons_of(self, profile: Profile, unit: str = "", model: str = "") -> list[Gear]:
        """Give the weapons of the codex's model of the same name and build, if there is one."""
        labels = f"{unit} {model} {profile.name}"

        def fit(pair: tuple[Unit, Group]) -> tuple[object, ...]:
            entry, group = pair
            is_troops = role_named(entry.role) is Role.TROOPS
            shared = len(word_set(entry.name) & word_set(labels) - word_set("squad"))
            leads = is_leader(group.profile) == names_a_leader(f"{model} {profile.name}")
            return leads, shared, likeness(labels, group.profile.name), is_troops, group.count

        for units in self._codexes_naming(labels):
            groups = [(entry, group) for entry in units for group in entry.groups]
            if alike := [each for each in groups if _is_alike(profile, labels, *each)]:
                held = max(alike, key=fit)[1].wargear
                return [each for each in held if slot_of(each).fills_a_hand]
        return []

    def size_of(self, unit: str, role: str | None) -> int:
        """Give the models in the codex's unit of this name, or else the usual number."""
        units = (each for codex in self._codexes_naming(unit) for each in codex)
        usual = _TROOPS if role_named(role) is Role.TROOPS else _SPECIALISTS
        return next((each.models for each in units if _is_called(each, unit)), usual)

    def _codexes_naming(self, labels: str) -> Iterator[tuple[Unit, ...]]:
        words = word_set(labels)
        for source, rows in self._rows:
            if self._context and any(row <= words for row in rows):
                if source.name not in self._units:
                    forces = self._context.read(source).forces
                    self._units[source.name] = tuple(u for each in forces for u in each.units)
                yield self._units[source.name]

    @cached_property
    def _rows(self) -> list[tuple[Source, list[frozenset[str]]]]:
        """Give each codex with the words of each name in it. A bare rank names no model."""
        found = []
        codexes = self._context.codexes() if self._context else ()
        for source in sorted(codexes, key=lambda e: likeness(self._army, e.stem), reverse=True):
            names = _TITLE_OR_ROW.findall(source.data.decode("utf-8"))
            found.append((source, [word_set(each) for each in names if not _is_a_rank(each)]))
        return found


def _is_alike(profile: Profile, labels: str, entry: Unit, group: Group) -> bool:
    """A vehicle must have just that name, since its variants differ only in their guns."""
    known = group.profile
    if profile.is_vehicle or known.is_vehicle:
        is_named = name_key(known.name) == name_key(profile.name) or _is_called(entry, profile.name)
        return is_named and profile.is_vehicle == known.is_vehicle
    name = f"{entry.name} {known.name}" if _is_a_rank(known.name) else known.name
    return word_set(name) <= word_set(labels) and _build(known) == _build(profile)


def _build(profile: Profile) -> tuple[int | None, ...]:
    """Give what tells one army's Warrior from another's, and stays the same between editions."""
    cells = (profile.strength, profile.initiative)
    return *(each.value if each else None for each in cells), (profile.save or Save()).armour


def _is_a_rank(name: str) -> bool:
    return len(word_set(name)) == 1 and names_a_leader(name)


def _is_called(unit: Unit, name: str) -> bool:
    return name_key(name) in map(name_key, (unit.name, *unit.aliases))
