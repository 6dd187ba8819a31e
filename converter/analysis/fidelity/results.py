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
from converter.engine.close_combat import fighter, score_hits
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


def slain_in_40k(attacker: Entrant, troops: Troops) -> float:
    """Give the casualties of one round, in which each model strikes with its best weapon."""
    blows: Counter[Gun] = Counter()
    for blades, models in attacker.blades:
        guns = (blade.against(troops) for blade in blades)
        best = max(guns, key=lambda gun: shooting_40k.wounds_a_shot(gun, troops))
        blows[best] += models * best.shots
    return shooting_40k.expected_wounds(tuple(blows.items()), troops) / troops.wounds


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
        self._fighter = fighter(card, (), rules)

    @property
    def within_limit(self) -> bool:
        """Whether exact odds can be had for each of its rolls."""
        melee = 1 + len(self._fighter.dice) + len(self._fighter.specials)
        return max(melee, *(len(each.dice) for each in self._regular(True, None)), 0) <= DICE.most

    def casualties(self, target: Unit, troops: Troops, inches: int) -> float:
        """As in 40K, every figure of the target counts as its commonest kind."""
        squad = (target.armour or Die.D4, target.save, troops.figures, troops.wounds)

        def boxes(roll: Volley | VehicleShot) -> float:
            return _mean_boxes(roll, *squad) if isinstance(roll, Volley) else 0

        return min(sum(self._actions(target, inches, boxes)) / troops.wounds, troops.figures)

    def slays(self, target: Unit, troops: Troops) -> float:
        """Give the casualties of its blows in one round of close combat."""
        squad = (target.armour or Die.D4, target.save, troops.figures, troops.wounds)
        rolls = exact(score_hits, self._fighter, (target.melee.quality if target.melee else Die.D4))
        boxes = sum(w / rolls.total * _boxes_filled(hits, *squad) for (_, hits), w in rolls.weights)
        return boxes / troops.wounds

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
    chances = _hit_chances(volley._replace(hit=Hit(Die.D4)))
    return sum(
        chance * _boxes_filled((volley.hit,) * hits, armour, save, figures, wounds)
        for hits, chance in enumerate(chances)
    )


def _boxes_filled(
    hits: tuple[Hit, ...], armour: Die, save: Save, figures: int, wounds: int
) -> float:
    filled = _one_figure(hits, armour, save, figures, wounds)
    return figures * sum(boxes * share for boxes, share in enumerate(filled))


@lru_cache(maxsize=65536)
def _one_figure(
    hits: tuple[Hit, ...], armour: Die, save: Save, figures: int, wounds: int
) -> tuple[float, ...]:
    """Give the chance of each count of boxes on one figure, so that a horde costs no more."""
    if not hits:
        return (1.0,) + (0.0,) * wounds
    before = _one_figure(hits[:-1], armour, save, figures, wounds)
    blows = exact(strike_figure, hits[-1], armour, save)
    filled = list(before)
    for (boxes, share), (more, weight) in product(enumerate(before), blows.weights):
        moved = share * weight / blows.total / figures
        filled[boxes] -= moved
        filled[min(boxes + more, wounds)] += moved
    return tuple(filled)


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
