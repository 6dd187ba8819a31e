"""Sort what a group of models carries, and total it over a unit."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from converter import wh40k
from converter.mapping.context import Bearer, UnitContext
from converter.mapping.weapons import convert_gear
from converter.stargrunt import Category, Equipment, Weapon


@dataclass
class Carried:
    """This is one weapon of one model, in all its modes."""

    gear: wh40k.Gear
    modes: tuple[Weapon, ...]

    @property
    def main(self) -> Weapon | None:
        """Give the mode that decides what its bearer fires, if it can be fired every turn."""
        usable = (m for m in self.modes if m.category is not Category.MELEE and not m.one_shot)
        return max(usable, key=preference, default=None)


@dataclass
class Kit:
    """A kit is one model's wargear, sorted into weapons and equipment."""

    weapons: list[Carried] = field(default_factory=list)
    equipment: list[Equipment] = field(default_factory=list)

    @property
    def fired(self) -> Carried | None:
        """Choose the one weapon that the figure fires."""
        choices = [(preference(main), each) for each in self.weapons if (main := each.main)]
        return max(choices, key=lambda choice: choice[0])[1] if choices else None

    @property
    def spare_guns(self) -> tuple[str, ...]:
        """Name what else it could fire in a volley. A heavy weapon keeps its bearer out of that."""
        fired = self.fired
        if fired is None or (fired.main and fired.main.category is Category.HEAVY):
            return ()
        others = (each for each in self.weapons if each.main and not each.main.psychic)
        return tuple(each.gear.name for each in others if each.gear.name != fired.gear.name)


def preference(weapon: Weapon) -> tuple[float, ...]:
    """Order a figure's weapons. A power needs a test first, so any real weapon comes before."""
    special = weapon.category is not Category.SMALL_ARM
    power = weapon.firepower_die or weapon.firepower or 0
    return (not weapon.psychic, special, not weapon.close_only, power, weapon.impact)


def kit_of(group: wh40k.Group, context: UnitContext) -> Kit:
    kit = Kit()
    bearer = Bearer.of(group.profile)
    for gear in group.wargear:
        modes = convert_gear(gear, bearer, context)
        if any(not (mode.one_shot or mode.thrown) for mode in modes):
            kit.weapons.append(Carried(gear, modes))
        elif gear.kind is not wh40k.GearKind.POWER or modes:
            unknown = gear.kind is wh40k.GearKind.UNKNOWN
            item = Equipment(name=gear.name, count=gear.count, modes=modes, unknown=unknown)
            kit.equipment.append(item)
    return kit


def total_weapons(weapons: Iterable[tuple[Weapon, ...]]) -> tuple[Weapon, ...]:
    """Add up like weapons: small arms first, the commonest at the top, and melee last."""
    totals: dict[Any, tuple[Weapon, ...]] = {}
    for modes in weapons:
        key = tuple(map(_likeness, modes))
        totals[key] = tuple(map(_added, totals[key], modes)) if key in totals else modes
    order = list(Category)
    ranked = sorted(totals.values(), key=lambda m: (order.index(m[0].category), -m[0].firing))
    return tuple(mode for modes in ranked for mode in modes)


def total_equipment(items: Iterable[Equipment]) -> tuple[Equipment, ...]:
    totals: dict[str, Equipment] = {}
    for item in items:
        earlier = totals.get(item.name.casefold())
        merged = earlier.but(count=earlier.count + item.count) if earlier else item
        totals[item.name.casefold()] = merged
    return tuple(
        item.but(modes=tuple(mode.but(count=item.count) for mode in item.modes))
        for item in totals.values()
    )


def _likeness(weapon: Weapon) -> tuple[object, ...]:
    dice = (
        weapon.firepower,
        weapon.firepower_die,
        weapon.impact,
        weapon.impact_vs_armour,
        weapon.ap,
        weapon.harms_armour,
    )
    carriage = (weapon.crew, weapon.set_up, weapon.encumbers, weapon.close_only, weapon.max_range)
    return (
        weapon.label.casefold(),
        weapon.category,
        weapon.further_dice,
        weapon.blast_dice,
        weapon.effects,
        dice,
        carriage,
    )


def _added(first: Weapon, second: Weapon) -> Weapon:
    return first.but(
        count=first.count + second.count,
        firing=first.firing + second.firing,
        bearers=tuple(dict.fromkeys(first.bearers + second.bearers)),
    )
