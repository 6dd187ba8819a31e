"""What one unit's turn of fire does to a target, in each game."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import product
from math import prod

from converter.analysis.fidelity import shooting_40k
from converter.analysis.fidelity.entrants import Entrant
from converter.analysis.fidelity.shooting_40k import Armour, Gun, Troops
from converter.common.limits import DICE
from converter.engine.aiming import Situation, aim
from converter.engine.exact import exact
from converter.engine.fire import Volley, shot_odds
from converter.engine.salvos import Salvo, is_close, salvos
from converter.engine.vehicle_fire import Damage, VehicleShot, fire_at_vehicle
from converter.engine.wounds import Hit, strike_figure
from converter.rules.game import GameRules, VehicleRules
from converter.stargrunt import Die, Save, Unit

_STOPPED = (Damage.IMMOBILISED, Damage.DISABLED, Damage.DESTROYED)


def _fired_in_40k(firer: Entrant, inches: int, worth: Callable[[Gun], float]) -> Counter[Gun]:
    """Shots by gun. A figure fires its best weapon, and a vehicle or a mech all that it has."""

    def value(gun: Gun) -> float:
        return gun.shots_at(inches) * worth(gun)

    fired: Counter[Gun] = Counter()
    for weapons, models in firer.arms:
        best = [max(modes, key=value) for modes in weapons]
        for gun in best if firer.card.vehicle else [max(best, key=value)]:
            fired[gun] += models * gun.shots_at(inches)
    return fired


def casualties_in_40k(firer: Entrant, troops: Troops, inches: int) -> float:
    fired = _fired_in_40k(firer, inches, lambda gun: shooting_40k.wounds_a_shot(gun, troops))
    return shooting_40k.expected_wounds(tuple(fired.items()), troops) / troops.wounds


def stopped_in_40k(firer: Entrant, armour: Armour, inches: int) -> float:
    def chance(gun: Gun) -> float:
        return shooting_40k.stop_chance(gun, armour, inches)

    fired = _fired_in_40k(firer, inches, chance)
    return 1 - prod((1 - chance(gun)) ** count for gun, count in fired.items())


class Firer:
    """A card that fires at many targets. Its salvos are found once for each kind of target."""

    def __init__(self, card: Unit, rules: GameRules) -> None:
        self._card, self._rules = card, rules
        self._salvos: dict[tuple[bool, int | None], list[Salvo]] = {}

    @property
    def within_limit(self) -> bool:
        """Whether exact odds can be had for each of its rolls."""
        return all(len(each.dice) <= DICE.most for each in self._regular(True, None))

    def casualties(self, target: Unit, troops: Troops, inches: int) -> float:
        """As in 40K, every figure of the target counts as its commonest kind."""
        squad = (target.armour or Die.D4, target.save, troops.figures, troops.wounds)

        def boxes(roll: Volley | VehicleShot) -> float:
            return _mean_boxes(roll, *squad) if isinstance(roll, Volley) else 0

        return min(sum(self._actions(target, inches, boxes)) / troops.wounds, troops.figures)

    def stops(self, target: Unit, inches: int) -> float:
        def chance(roll: Volley | VehicleShot) -> float:
            return _stop_chance(roll, self._rules.vehicles) if isinstance(roll, VehicleShot) else 0

        return 1 - prod(1 - each for each in self._actions(target, inches, chance))

    def _actions(
        self, target: Unit, inches: int, worth: Callable[[Volley | VehicleShot], float]
    ) -> list[float]:
        """The worth of the best fire actions of one activation, in which no weapon fires twice."""
        card, rules, situation = self._card, self._rules, Situation(inches)
        ready = self._regular(is_close(card, inches, rules), target.size)
        shots = (aim(salvo, target, situation, rules) for salvo in ready)
        open_to = [(worth(shot.roll), shot.salvo) for shot in shots if shot]
        fired: set[str] = set()
        chosen: list[float] = []
        for value, salvo in sorted(open_to, key=lambda each: -each[0]):
            names = {weapon.name for weapon in salvo.weapons}
            if fired.isdisjoint(names):
                fired |= names
                chosen += [value] * salvo.mounts
        return chosen[: rules.command.actions + (card.vehicle.gunners if card.vehicle else 0)]

    def _regular(self, close: bool, size: int | None) -> list[Salvo]:
        """What it can fire every turn."""
        if (close, size) not in self._salvos:
            self._salvos[close, size] = [
                salvo
                for salvo in salvos(self._card, self._rules, close=close, target_size=size)
                if (weapon := salvo.weapons[0]).firing and not (weapon.one_shot or weapon.psychic)
            ]
        return self._salvos[close, size]


@lru_cache(maxsize=32768)
def _mean_boxes(volley: Volley, armour: Die, save: Save, figures: int, wounds: int) -> float:
    """Follows one figure, on which each hit falls by chance. A horde costs no more than a team."""
    blows = exact(strike_figure, volley.hit, armour, save)
    struck = [(int(blow), weight / blows.total / figures) for blow, weight in blows.weights]
    filled, total = [1.0] + [0.0] * wounds, 0.0
    for chance in _hit_chances(volley._replace(hit=Hit(Die.D4))):
        total += chance * sum(boxes * share for boxes, share in enumerate(filled))
        before = filled.copy()
        for (boxes, share), (more, odds) in product(enumerate(before), struck):
            filled[boxes] -= share * odds
            filled[min(boxes + more, wounds)] += share * odds
    return total * figures


@lru_cache(maxsize=8192)
def _hit_chances(volley: Volley) -> tuple[float, ...]:
    """Of no hit, one hit, and so on."""
    odds = shot_odds(volley)
    chances: defaultdict[int, float] = defaultdict(float)
    for (_, hits), weight in odds.weights:
        chances[hits] += weight / odds.total
    return tuple(chances[hits] for hits in range(max(chances) + 1))


@lru_cache(maxsize=8192)
def _stop_chance(shot: VehicleShot, rules: VehicleRules) -> float:
    return float(exact(fire_at_vehicle, shot, rules).mean(lambda result: result.damage in _STOPPED))
