"""Makes the tables of weapons: each unit's options, and the armoury."""

from collections.abc import Iterable

from converter.common.names import fold, name_key
from converter.stargrunt import Category, Force, Weapon
from converter.writers.chapters.chapter import Chapter
from converter.writers.content.card import shortened, title_of
from converter.writers.content.tables import Row, Table, head, striped
from converter.writers.content.weapons import HEADINGS, WIDTHS, is_ranged, weapon_row
from converter.writers.roles import by_role

_CATEGORIES = {
    Category.SMALL_ARM: "Small arms",
    Category.SUPPORT: "Support weapons",
    Category.HEAVY: "Heavy weapons",
    Category.MELEE: "Close combat weapons",
}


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
