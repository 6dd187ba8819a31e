"""A unit's best shot at a target. A thousand games ask for the same few, so they are remembered."""

from collections.abc import Hashable, Sequence
from math import ceil
from typing import NamedTuple

from converter.engine.aiming import Shot, Situation, aim
from converter.engine.choice import Worth, worth
from converter.engine.combatant import Combatant
from converter.engine.ranges import Cover
from converter.engine.salvos import Salvo, is_close, salvos
from converter.rules.game import GameRules
from converter.stargrunt import Unit

# What a shot is worth, in hits that get through infantry armour.
_VEHICLE_WORTH = 4
_SUPPRESSION_WORTH = {0: 0.6, 1: 0.3}
_MORE_SUPPRESSION_WORTH = 0.1


class Gun:
    """A salvo, and the shots that it has taken."""

    def __init__(self, salvo: Salvo, rules: GameRules) -> None:
        self.salvo, self._rules = salvo, rules
        self.names = tuple(dict.fromkeys(weapon.name for weapon in salvo.weapons))
        self.one_shot, self.set_up = salvo.weapons[0].one_shot, salvo.weapons[0].set_up
        self._shots: dict[Hashable, tuple[Shot, Worth] | None] = {}

    def at(
        self, target: Combatant, gap: float, cover: Cover, rapid_fire: bool = False
    ) -> tuple[Shot, Worth] | None:
        reach = self.salvo.reach
        if not reach.covers(gap):
            return None
        band = ceil(gap / reach.inches)
        key = (target.muster, target.figures == 1, band, target.in_position, rapid_fire, cover)
        if key not in self._shots:
            situation = Situation(gap, cover, target.in_position, rapid_fire)
            shot = aim(self.salvo, target.unit, situation, self._rules)
            self._shots[key] = (shot, worth(shot, target.unit, self._rules)) if shot else None
        return self._shots[key]


class Choice(NamedTuple):
    value: float
    gun: Gun
    shot: Shot


class Battery:
    """All the guns of a unit. It serves for every strength at which the unit fires alike."""

    def __init__(self, unit: Unit, rules: GameRules) -> None:
        self._unit, self._rules = unit, rules
        self._guns: dict[tuple[bool, int | None], tuple[Gun, ...]] = {}
        self.choices: dict[Hashable, dict[Hashable, Choice | None]] = {}
        """The answers of `choose`: by what the firer has used, and then by the target."""

    def choose(
        self,
        target: Combatant,
        gap: float,
        cover: Cover,
        used: tuple[Sequence[str], bool, frozenset[str]],
    ) -> Choice | None:
        """`used` is the weapons just fired, whether it moved, and its spent one-shot weapons."""
        vehicle = target.unit.vehicle
        pinning = _SUPPRESSION_WORTH.get(target.suppression, _MORE_SUPPRESSION_WORTH)
        best, most = None, 0.0
        for gun in self._at(is_close(self._unit, gap, self._rules), target.unit.size):
            if _is_ready(gun, *used) and (found := gun.at(target, gap, cover)):
                shot, (harm, suppress) = found
                value = harm * _VEHICLE_WORTH if vehicle else harm + suppress * pinning
                if value > most:
                    best, most = Choice(value, gun, shot), value
        return best

    def _at(self, close: bool, size: int | None) -> tuple[Gun, ...]:
        if (close, size) not in self._guns:
            found = salvos(self._unit, self._rules, close=close, target_size=size)
            self._guns[close, size] = tuple(Gun(salvo, self._rules) for salvo in found)
        return self._guns[close, size]


def fire_of(unit: Unit, rules: GameRules) -> Hashable:
    """Equal for two strengths of one card that fire alike."""
    return tuple(
        (salvo.label, salvo.dice, salvo.mounts)
        for close in (True, False)
        for salvo in salvos(unit, rules, close=close)
    )


def _is_ready(gun: Gun, fired: Sequence[str], moved: bool, spent: frozenset[str]) -> bool:
    return (
        not (moved and gun.set_up)
        and not (gun.one_shot and gun.salvo.label in spent)
        and max(map(fired.count, gun.names)) < gun.salvo.mounts
    )
