"""Makes the pages of a codex's booklet: its contents, its units' options and its armoury."""

from collections.abc import Iterable, Mapping

from converter.common.names import counted, fold, name_key
from converter.stargrunt import Category, Force, Weapon
from converter.writers.browsing import by_role
from converter.writers.chapters import Chapter
from converter.writers.content.card import shortened, title_of
from converter.writers.content.tables import Row, Run, Table, head, row, safe, striped, strong
from converter.writers.content.weapons import HEADINGS, WIDTHS, is_ranged, weapon_row

Entry = tuple[str, str]
"""A line of the contents has its words and its anchor."""
_CATEGORIES = {
    Category.SMALL_ARM: "Small arms",
    Category.SUPPORT: "Support weapons",
    Category.HEAVY: "Heavy weapons",
    Category.MELEE: "Close combat weapons",
}


def contents(
    force: Force, sections: Mapping[str, list[Entry]], pages: Mapping[str, int]
) -> Chapter:
    tables = tuple(
        Table(
            "contents",
            head(shortened(title, 60), "Page"),
            striped(
                row((Run(safe(words), link=anchor),), strong(str(pages.get(anchor, 0))))
                for words, anchor in entries
            ),
            (88, 12),
        )
        for title, entries in sections.items()
    )
    remark = f"Contents · {counted(len(force.units), 'unit')} for Stargrunt II"
    return Chapter(force.name, tables, remark, columns=2)


def options(force: Force) -> Chapter:
    """Units that are offered the same weapons share a table."""
    takers: dict[tuple[Row, ...], dict[str, None]] = {}
    for indexes in by_role(force.units).values():
        for unit in (force.units[index] for index in indexes):
            takers.setdefault(_weapon_rows(unit.options), {})[title_of(unit)] = None
    tables = tuple(
        Table("weapons", head(shortened(", ".join(names), 600), *HEADINGS), rows, WIDTHS)
        for rows, names in takers.items()
        if rows
    )
    remark = "The weapons that each unit may take, converted for it"
    return Chapter("Options", tables, remark, columns=2, smallest=8)


def armoury(force: Force) -> Chapter:
    """List the source's own weapons, and the standard ones that fire alike in anyone's hands."""
    known = {name_key(weapon.label) for weapon in force.armoury}
    weapons = list(force.armoury)
    for unit in sorted(force.units, key=lambda unit: unit.vehicle is not None):
        for weapon in filter(is_ranged, (*unit.weapons, *unit.options)):
            if name_key(weapon.label) not in known and not weapon.overridden:
                known.add(name_key(weapon.label))
                weapons.append(weapon.but(crew=1, set_up=False))
    weapons.sort(key=lambda weapon: fold(weapon.name))
    tables = (
        Table("weapons", head(title, *HEADINGS), rows, WIDTHS)
        for category, title in _CATEGORIES.items()
        if (rows := _weapon_rows(each for each in weapons if each.category is category))
    )
    remark = "Impact is on infantry. Of a close combat weapon, it is the damage die"
    return Chapter("Armoury", tuple(tables), remark, columns=2, smallest=8)


def _weapon_rows(weapons: Iterable[Weapon]) -> tuple[Row, ...]:
    return striped(dict.fromkeys(weapon_row(weapon) for weapon in weapons))
