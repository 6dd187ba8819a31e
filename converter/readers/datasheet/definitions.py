"""What a file itself says of wargear: its weapon tables, aliases and equipment."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from converter.common.diagnostics import Diagnostic, InputError, error, reporting
from converter.readers.datasheet.statements import Table
from converter.readers.datasheet.strays import unknown_headings
from converter.syntax.armoury import Armoury
from converter.syntax.fields import Field
from converter.syntax.keys import Key
from converter.syntax.phrases import read_names
from converter.syntax.rows import WeaponRow, join_modes, looks_like_row, read_weapon_row
from converter.syntax.text import Fragment, unquote
from converter.wh40k import Gear, GearKind


@dataclass(slots=True)
class Definitions:
    diagnostics: list[Diagnostic]
    aliases: dict[str, str] = field(default_factory=dict)
    equipment: dict[str, Gear] = field(default_factory=dict)
    _tables: dict[int, list[tuple[str, Gear]]] = field(default_factory=dict)

    def declare(self, line: Field) -> None:
        """Take in an `Alias:` or `Not weapons:` line."""
        for text in line.values:
            if line.key is Key.NOT_WEAPONS:
                for each in read_names(text):
                    self.equipment[each.name] = Gear(name=each.name, kind=GearKind.EQUIPMENT)
                continue
            name, equals, _ = text.text.partition("=")
            if not equals or not name.strip():
                hint = "write it like: Alias: Boltgun = bolter, bolt gun"
                raise InputError(error("syntax", "an alias needs a name and an =", text.span, hint))
            for each in read_names(text.part(len(name) + 1)):
                self.aliases[each.name] = unquote(name.strip())

    def weapons(self, tables: Iterable[Table]) -> list[tuple[str, Gear]]:
        """The tables' weapons with their labels. Each table is read, and reported on, once."""
        weapons = []
        for table in tables:
            if id(table) not in self._tables:
                self._tables[id(table)] = self._read(table)
            weapons += self._tables[id(table)]
        return weapons

    def armoury(self, tables: Iterable[Table], parent: Armoury, whole_force: bool) -> Armoury:
        """Where a label is defined twice, the first stands."""
        gear: dict[str, Gear] = {}
        for label, each in self.weapons(tables):
            gear.setdefault(label, each)
        if not whole_force:
            return Armoury(gear, parent=parent) if gear else parent
        return force_armoury(self.equipment | gear, self.aliases, parent)

    def _read(self, table: Table) -> list[tuple[str, Gear]]:
        self.diagnostics += unknown_headings(table.header)
        rows = []
        for line in table.rows:
            with reporting(self.diagnostics):
                is_row = looks_like_row(line, table.header)
                rows.append(read_weapon_row(line, table.header) if is_row else _name_alone(line))
        return join_modes(rows, table.header)


def force_armoury(gear: dict[str, Gear], aliases: dict[str, str], parent: Armoury) -> Armoury:
    """`Heavy bolter (hull)` in a table is a weapon's mode, and in wargear it names that weapon."""
    modes = {
        f"{label} ({mode.name})": label for label in gear for mode in gear[label].modes if mode.name
    }
    return Armoury(gear, modes | aliases, parent)


def _name_alone(line: Fragment) -> WeaponRow:
    return WeaponRow(unquote(line.text.rstrip(":")), "", ())
