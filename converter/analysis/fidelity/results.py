"""What one unit's turn of fire does to a target, in each game."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import product
from math import prod

from converter.analysis.fidelity import shooting_40k
from converter.analysis.fidelity.entrants import Entrant
from converter.analysis.fidelity.shooting_40k import Armour, Gun, Troops
from converter.common.limits import DICE
from converter.engine.aiming import Shot, Situation, shots
from converter.engine.exact import exact
from converter.engine.fire import Volley, shot_odds
from converter.engine.salvos import salvos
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


def casualties_in_stargrunt(
    firer: Unit, target: Unit, troops: Troops, inches: int, rules: GameRules
) -> float:
    """As in 40K, every figure of the target counts as its commonest kind."""

    def boxes(shot: Shot) -> float:
        if not isinstance(shot.roll, Volley):
            return 0
        return _mean_boxes(
            shot.roll, target.armour or Die.D4, target.save, troops.figures, troops.wounds
        )

    return min(sum(_actions(firer, target, inches, rules, boxes)) / troops.wounds, troops.figures)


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


def stopped_in_stargrunt(firer: Unit, target: Unit, inches: int, rules: GameRules) -> float:
    def chance(shot: Shot) -> float:
        return _stop_chance(shot.roll, rules.vehicles) if isinstance(shot.roll, VehicleShot) else 0

    return 1 - prod(1 - each for each in _actions(firer, target, inches, rules, chance))


@lru_cache(maxsize=8192)
def _stop_chance(shot: VehicleShot, rules: VehicleRules) -> float:
    return float(exact(fire_at_vehicle, shot, rules).mean(lambda result: result.damage in _STOPPED))


def _actions(
    firer: Unit, target: Unit, inches: int, rules: GameRules, worth: Callable[[Shot], float]
) -> list[float]:
    """The worth of the best fire actions of one activation, in which no weapon fires twice."""
    open_to = [(worth(shot), shot.salvo) for shot in _regular_shots(firer, target, inches, rules)]
    fired: set[str] = set()
    chosen: list[float] = []
    for value, salvo in sorted(open_to, key=lambda each: -each[0]):
        names = {weapon.name for weapon in salvo.weapons}
        if fired.isdisjoint(names):
            fired |= names
            chosen += [value] * salvo.mounts
    return chosen[: rules.command.actions + (firer.vehicle.gunners if firer.vehicle else 0)]


def _regular_shots(firer: Unit, target: Unit, inches: int, rules: GameRules) -> Iterator[Shot]:
    for shot in shots(firer, target, Situation(inches), rules):
        weapon = shot.salvo.weapons[0]
        if weapon.firing and not (weapon.one_shot or weapon.psychic):
            yield shot


def can_be_worked_out(firer: Unit, rules: GameRules) -> bool:
    """Whether each of its rolls is within the limit of dice."""
    return all(len(each.dice) <= DICE.most for each in salvos(firer, rules, close=True))
