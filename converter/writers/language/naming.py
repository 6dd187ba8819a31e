"""Each piece of wargear gets a name by which the reader finds just that piece again."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeVar

from converter.common.names import name_key
from converter.resolve.armoury import force_armoury, look_up
from converter.syntax.armoury import Armoury, standard_armoury
from converter.syntax.rows import NO_PROFILE
from converter.syntax.text import quote, quoted
from converter.syntax.tree import labelled
from converter.wh40k import Gear, GearKind, Profile, Unit
from converter.writers.language.tables import tagged

_Named = TypeVar("_Named", Gear, Profile)


def numbered(things: Iterable[_Named]) -> list[tuple[_Named, int]]:
    """Give each its tag: 0 for the first of a name, then 2, 3 and so on."""
    seen = Counter[str]()
    pairs = []
    for each in things:
        seen[each.name] += 1
        pairs.append((each, seen[each.name] if seen[each.name] > 1 else 0))
    return pairs


class ForceNames:
    """These weapons and this equipment are written once for the whole force."""

    def __init__(self, weapons: Sequence[Gear], units: Sequence[Unit]) -> None:
        self.weapons = numbered(each.but(count=1) for each in weapons)
        self.numbers = dict(reversed(self.weapons))
        known = force_armoury(_by_label(self.weapons), {}, standard_armoury())
        equipment = {
            name_key(each.name): each
            for unit in units
            for each in _wargear(unit)
            if each.kind is GearKind.EQUIPMENT and not each.modes and not known.find(each.name)
        }
        self.equipment = [each.name for each in equipment.values()]
        declared = {each.name: each for each in equipment.values()}
        self.armoury = force_armoury(declared | _by_label(self.weapons), {}, standard_armoury())


class UnitNames:
    def __init__(self, unit: Unit, force: ForceNames) -> None:
        self._force = force
        self.own: list[tuple[Gear, int]] = []
        """These weapons need a table in the unit's entry."""
        wargear = list(dict.fromkeys(_wargear(unit)))
        # A weapon of its own may hide another by plural or alias, which then needs a row too.
        while True:
            self._armoury = Armoury(_by_label(self.own), parent=force.armoury)
            self._tags = {each: self._tag(each) for each in wargear}
            listed = [gear for gear, _ in self.own]
            lost = [each for each in wargear if self._tags[each] is None and each not in listed]
            if not lost:
                break
            self.own = numbered([*listed, *lost])

    def wargear(self, gear: Gear) -> str:
        times = f" x{gear.count}" if gear.count != 1 else ""
        return tagged(quote(gear.name), self._tags[gear.but(count=1)]) + times

    def offered(self, gear: Sequence[Gear]) -> str:
        """Write `a and b` for an option.

        What is known to be unknown says so, and draws no warning.
        """
        names = self._apart([each.name for each in gear])
        parts = []
        for name, each in zip(names, gear, strict=True):
            tag = self._tags[each.but(count=1)] or (each.kind is GearKind.UNKNOWN and each.kind)
            parts.append(tagged(name, tag) + (f" x{each.count}" if each.count != 1 else ""))
        return " and ".join(parts) or "nothing"

    def replaced(self, names: Sequence[str]) -> str:
        found = (look_up(name, "", self._armoury) for name in names)
        exact = [
            each.name == name and each.count == 1 and each.kind is not GearKind.UNKNOWN
            for each, name in zip(found, names, strict=True)
        ]
        pairs = zip(names, self._apart(names), exact, strict=True)
        return " and ".join(plain if same else quoted(name) for name, plain, same in pairs)

    def _apart(self, names: Sequence[str]) -> list[str]:
        """Give the names, quoted where two or three together would name something else."""
        runs = (names[at : at + size] for size in (2, 3) for at in range(len(names) - size + 1))
        clash = any(self._armoury.find(" and ".join(run)) for run in runs)
        return [quoted(each) if clash else quote(each) for each in names]

    def _tag(self, gear: Gear) -> str | None:
        number = dict(self.own).get(gear) or self._force.numbers.get(gear)
        tags = ["", str(number or "")]
        tags += [] if gear.modes else [gear.kind.value, f"{gear.kind}, {NO_PROFILE}"]
        return next((tag for tag in tags if look_up(gear.name, tag, self._armoury) == gear), None)


def _wargear(unit: Unit) -> list[Gear]:
    return [each if each.count == 1 else each.but(count=1) for each in unit.held_or_offered]


def _by_label(weapons: Iterable[tuple[Gear, int]]) -> dict[str, Gear]:
    return {labelled(gear.name, str(number or "")): gear for gear, number in weapons}
