"""The bundled codexes tell what a model carries, and how large its unit is, when a file does not.

Reading a codex takes time, so one is read only if it has a unit or a stat line of a fitting name.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from converter.common.names import name_key
from converter.resolve.names import is_leader, likeness
from converter.syntax.labels import model_name, word_set
from converter.syntax.source import Context, Source
from converter.syntax.vocabulary import names_a_leader
from converter.wh40k import Gear, Group, Profile, Save, Unit
from converter.wh40k.traits import Role, role_named, slot_of

_TITLE = re.compile(r"^(\w.*?) \.{3}", re.MULTILINE)
_ROW = re.compile(r"^(\w.*?) {2,}+[0-9]+ ", re.MULTILINE)
_TROOPS, _SPECIALISTS = 10, 5


class DefaultWargear:
    """This looks models up in the bundled codexes, first in the one most like the `army`."""

    def __init__(self, context: Context | None = None, army: str = "") -> None:
        self._context = context
        self._army = army

    def weapons_of(self, profile: Profile, unit: str = "", model: str = "") -> list[Gear]:
        """Give the weapons of the codex's model of the same name and build, if there is one."""
        labels = f"{unit} {model} {profile.name}"

        def fit(pair: tuple[Unit, Group]) -> tuple[object, ...]:
            entry, group = pair
            leads = is_leader(group.profile) == names_a_leader(f"{model} {profile.name}")
            shared = len(word_set(entry.name) & word_set(labels) - word_set("squad"))
            is_troops = role_named(entry.role) is Role.TROOPS
            return leads, shared, likeness(labels, group.profile.name), is_troops, group.count

        for codex in self._codexes:
            if alike := list(codex.models_like(profile, unit, model)):
                held = max(alike, key=fit)[1].wargear
                return [each for each in held if slot_of(each).fills_a_hand]
        return []

    def size_of(self, unit: str, role: str | None) -> int:
        """Give the models in the codex's unit of this name, or else the usual number."""
        units = (each for codex in self._codexes for each in codex.units_called(unit))
        usual = _TROOPS if role_named(role) is Role.TROOPS else _SPECIALISTS
        return next((each.models for each in units), usual)

    @cached_property
    def _codexes(self) -> list["_Codex"]:
        if not self._context:
            return []
        sources = self._context.codexes()
        likeliest = sorted(sources, key=lambda each: likeness(self._army, each.stem), reverse=True)
        return [_Codex(each, self._context) for each in likeliest]


@dataclass
class _Codex:
    source: Source
    context: Context

    def units_called(self, name: str) -> list[Unit]:
        key = name_key(model_name(name))
        is_there = key in map(name_key, _names(_TITLE, self.source))
        return [each for each in self._units if name_key(each.name) == key] if is_there else []

    def models_like(self, profile: Profile, unit: str, model: str) -> Iterator[tuple[Unit, Group]]:
        """Give its models of the same build that have the model's name, or its unit's."""
        rows = [each for each in _names(_ROW, self.source) if self._is_named(each, profile, model)]
        entries = self.units_called(profile.name if profile.is_vehicle else unit)
        for entry in self._units if rows else entries:
            for group in entry.groups:
                known = group.profile
                shares_a_word = word_set(known.name) & word_set(f"{model} {profile.name}")
                is_named = known.name in rows or (shares_a_word and entry in entries)
                if is_named and _build(known) == _build(profile):
                    yield entry, group

    def _is_named(self, row: str, profile: Profile, model: str) -> bool:
        """Tell whether a stat line's name is the model's, or a telling part of it.

        A vehicle's variants differ only in their guns, and one word such as Warrior says little.
        """
        words = word_set(row)
        if profile.is_vehicle:
            return words == word_set(profile.name)
        if len(words) > 1:
            return words <= word_set(f"{model} {profile.name}")
        own = (word_set(each) - word_set(self.source.stem) for each in (model, profile.name))
        return words in own and not names_a_leader(row)

    @cached_property
    def _units(self) -> list[Unit]:
        return [unit for force in self.context.read(self.source).forces for unit in force.units]


@cache
def _names(pattern: re.Pattern[str], codex: Source) -> list[str]:
    return pattern.findall(codex.data.decode("utf-8"))


def _build(profile: Profile) -> tuple[int | None, ...]:
    """Give what tells one army's Warrior from another's, and stays the same between editions."""
    if profile.is_vehicle:
        return ()
    cells = (profile.strength, profile.initiative)
    return *(each.value if each else None for each in cells), (profile.save or Save()).armour
