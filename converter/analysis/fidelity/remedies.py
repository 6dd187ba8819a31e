"""The overrides that might make a unit `stronger`, or weaker. The mildest come first."""

from collections.abc import Iterator
from typing import NamedTuple

from converter.mapping.trace import shown
from converter.stargrunt import Category, Die, Impact, Quality, Unit, Vehicle, Weapon
from converter.wh40k import Override

_WEAPONS_TRIED = 4
_MOST_MULTIPLIER, _MOST_CLASS, _MOST_GUNNERS, _MOST_MELEE = 4, 5, 40, 24
# A support weapon rolls a die for each bearer, and a mob's handful of dice would be no remedy.
_MOST_PROMOTED = 6

Values = dict[str, object]


class Remedy(NamedTuple):
    """One line of overrides, for a weapon or else for the unit."""

    values: Values
    weapon: str | None = None

    @property
    def overrides(self) -> tuple[Override, ...]:
        pairs = self.values.items()
        return tuple(
            Override(key=key, value=shown(each), target=self.weapon) for key, each in pairs
        )

    def __str__(self) -> str:
        pairs = ", ".join(f"{key} = {shown(value)}" for key, value in self.values.items())
        return f"Override{f' {self.weapon}' if self.weapon else ''}: {pairs}"


def for_firer(card: Unit, stronger: bool, at_vehicles: bool) -> Iterator[Remedy]:
    guns = [
        w
        for w in card.weapons
        if w.category is not Category.MELEE and not (w.one_shot or w.psychic)
    ]
    guns = sorted(guns, key=lambda weapon: not weapon.firing)[:_WEAPONS_TRIED]
    for step in _steps(stronger):
        if card.firepower_die and not at_vehicles:
            yield Remedy({"firepower die": card.firepower_die.shift(step)})
        for weapon in guns:
            yield from (
                Remedy(each, weapon.label) for each in _for_weapon(weapon, step, at_vehicles)
            )
        yield Remedy({"quality": Quality.of(card.quality.die.shift(step))})
        if card.vehicle and not card.vehicle.creature and len(guns) > 1:
            yield Remedy({"gunners": min(max(card.vehicle.gunners + step, 0), _MOST_GUNNERS)})


def for_target(card: Unit, stronger: bool) -> Iterator[Remedy]:
    for step in _steps(stronger):
        if card.vehicle:
            yield from map(Remedy, _for_hull(card.vehicle, step))
        elif card.armour:
            yield Remedy({"armour": card.armour.shift(step)})
            multiplier = min(max(card.save.multiplier + step, 1), _MOST_MULTIPLIER)
            yield Remedy({"armour multiplier": multiplier})
            # A whole multiple can overshoot, and the die then takes some of it back.
            nearest = min(max(card.save.multiplier + (1 if stronger else -1), 1), _MOST_MULTIPLIER)
            yield Remedy({"armour": card.armour.shift(-step), "armour multiplier": nearest})


def for_attacker(card: Unit, stronger: bool) -> Iterator[Remedy]:
    for step in _steps(stronger):
        if melee := card.melee:
            yield Remedy({"damage": melee.damage.shift(step)})
            value = max((each.melee_value for each in card.roster), default=2)
            yield Remedy({"melee": min(max(value + step, 0.5), _MOST_MELEE)})
            yield Remedy({"melee quality": melee.quality.shift(step)})


def for_defender(card: Unit, stronger: bool) -> Iterator[Remedy]:
    for step in _steps(stronger):
        if card.melee and card.armour:
            yield Remedy({"melee quality": card.melee.quality.shift(step)})
            yield Remedy({"armour": card.armour.shift(step)})


def _steps(stronger: bool) -> tuple[int, ...]:
    return (1, 2, 3) if stronger else (-1, -2, -3)


def _for_hull(vehicle: Vehicle, step: int) -> Iterator[Values]:
    """No armour class may be above the size. A smaller target is harder to hit from afar."""
    classes = vehicle.armour_class
    front = min(max(classes.front + step, 0), _MOST_CLASS)
    value = f"{front}/{min(classes.side, front)}/{min(classes.rear, front)}"
    yield {"armour class": value} | ({"size": front} if front > vehicle.size else {})
    yield {"size": min(max(vehicle.size - step, classes.best, 1), _MOST_CLASS)}


def _for_weapon(weapon: Weapon, step: int, at_vehicles: bool) -> Iterator[Values]:
    harder: Values = {"impact": weapon.impact.shift(step)}
    if at_vehicles:
        harder = {
            "impact vs armour": _harder(weapon.impact_vs_armour or Impact(weapon.impact), step)
        }
    yield harder
    if weapon.firepower_die:
        yield {"firepower die": weapon.firepower_die.shift(step)}
        yield {"firepower die": weapon.firepower_die.shift(step)} | harder
    elif weapon.firepower:
        yield {"firepower": min(max(weapon.firepower + step, 0.5), 120)}
    if step > 0 and weapon.close_only and not weapon.max_range:
        yield {"close only": "no"}
    if step > 0 and weapon.category is Category.SMALL_ARM and weapon.count <= _MOST_PROMOTED:
        yield {"category": Category.SUPPORT} | harder


def _harder(impact: Impact, step: int) -> Impact:
    """Past d12, a step is one more on the multiplier."""
    if (step > 0 and impact.die is Die.D12) or 0 < -step < impact.multiplier:
        return impact._replace(multiplier=min(impact.multiplier + step, 10))
    return impact.shift(step)
