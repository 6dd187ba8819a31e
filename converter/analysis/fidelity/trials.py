"""Play every attacker against every target in both games, and rank the results."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby, product
from math import prod
from statistics import StatisticsError, correlation
from typing import NamedTuple

from converter.analysis.fidelity import combat_40k
from converter.analysis.fidelity.combat_40k import Armour, Gun40k, Troops
from converter.analysis.fidelity.compared_units import ComparedUnit
from converter.common.limits import DICE
from converter.common.progress import Progress
from converter.engine.aiming import Situation, aim
from converter.engine.close_combat import fighter, score_hits
from converter.engine.exact import exact
from converter.engine.fire import Volley, shot_odds
from converter.engine.salvos import Salvo, is_close, salvos
from converter.engine.vehicle_fire import Damage, VehicleShot, fire_at_vehicle
from converter.engine.wounds import Hit, strike_figure
from converter.rules.game import GameRules, VehicleRules
from converter.stargrunt import Die, Effect, SaveBonus, Unit

_STOPPED = (Damage.IMMOBILISED, Damage.DISABLED, Damage.DESTROYED)


def _fired_in_40k(
    firer: ComparedUnit, inches: int, worth: Callable[[Gun40k], float]
) -> Counter[Gun40k]:
    """Count the shots of each gun. A figure fires its best, and a vehicle or a mech all of them."""

    def value(gun: Gun40k) -> float:
        return gun.shots_at(inches) * worth(gun)

    fired: Counter[Gun40k] = Counter()
    for weapons, models in firer.arms:
        best = [max(modes, key=value) for modes in weapons]
        for gun in best if firer.card.vehicle else [max(best, key=value)]:
            fired[gun] += models * gun.shots_at(inches)
    return fired


def casualties_in_40k(firer: ComparedUnit, troops: Troops, inches: int) -> float:
    fired = _fired_in_40k(firer, inches, lambda gun: combat_40k.wounds_a_shot(gun, troops))
    return combat_40k.expected_wounds(tuple(fired.items()), troops) / troops.wounds


def slain_in_40k(attacker: ComparedUnit, troops: Troops) -> float:
    """Give the casualties of one round, in which each model strikes with its best weapon."""
    blows: Counter[Gun40k] = Counter()
    for blades, models in attacker.blades:
        guns = (blade.against(troops) for blade in blades)
        best = max(guns, key=lambda gun: combat_40k.wounds_a_shot(gun, troops))
        blows[best] += models * best.shots
    return combat_40k.expected_wounds(tuple(blows.items()), troops) / troops.wounds


def stopped_in_40k(firer: ComparedUnit, armour: Armour, inches: int) -> float:
    def chance(gun: Gun40k) -> float:
        return combat_40k.stop_chance(gun, armour, inches)

    fired = _fired_in_40k(firer, inches, chance)
    return 1 - prod((1 - chance(gun)) ** count for gun, count in fired.items())


class Attacker:
    """A card attacks many targets, so its salvos are found once for each kind of target."""

    def __init__(self, card: Unit, rules: GameRules) -> None:
        self._card, self._rules = card, rules
        self._salvos: dict[tuple[bool, int | None], list[Salvo]] = {}
        self._fighter = fighter(card, (), rules)

    @property
    def within_limit(self) -> bool:
        """Tell whether exact odds can be had for each of its rolls."""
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
        """Give the worth of the best fire actions of one activation. No weapon fires twice."""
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
        """List what it can fire every turn."""
        if (close, size) not in self._salvos:
            self._salvos[close, size] = [
                salvo
                for salvo in salvos(self._card, self._rules, close=close, target_size=size)
                if (weapon := salvo.weapons[0]).firing and not (weapon.one_shot or weapon.psychic)
            ]
        return self._salvos[close, size]


@lru_cache(maxsize=32768)
def _mean_boxes(volley: Volley, armour: Die, save: SaveBonus, figures: int, wounds: int) -> float:
    chances = _hit_chances(volley._replace(hit=Hit(Die.D4)))
    return sum(
        chance * _boxes_filled((volley.hit,) * hits, armour, save, figures, wounds)
        for hits, chance in enumerate(chances)
    )


def _boxes_filled(
    hits: tuple[Hit, ...], armour: Die, save: SaveBonus, figures: int, wounds: int
) -> float:
    filled = _one_figure(hits, armour, save, figures, wounds)
    return figures * sum(boxes * share for boxes, share in enumerate(filled))


@lru_cache(maxsize=65536)
def _one_figure(
    hits: tuple[Hit, ...], armour: Die, save: SaveBonus, figures: int, wounds: int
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
    """Give the chances of no hit, one hit, and so on."""
    odds = shot_odds(volley)
    chances: defaultdict[int, float] = defaultdict(float)
    for (_, hits), weight in odds.weights:
        chances[hits] += weight / odds.total
    return tuple(chances[hits] for hits in range(max(chances) + 1))


@lru_cache(maxsize=8192)
def _stop_chance(shot: VehicleShot, rules: VehicleRules) -> float:
    return float(exact(fire_at_vehicle, shot, rules).mean(lambda result: result.damage in _STOPPED))


INFANTRY_RANGES = (6, 12, 18, 24)
VEHICLE_RANGES = (12, 24, 36)
CONTACT = 0
"""A row of close combat has this range."""
# Weaker guns can scratch few vehicles in either game, and so many noughts would flatter the score.
LEAST_ANTI_TANK_STRENGTH = 5


class Exchange(NamedTuple):
    firer: ComparedUnit
    target: ComparedUnit
    inches: int
    in_40k: float
    in_stargrunt: float


@dataclass(frozen=True)
class Trial:
    rows: Sequence[Exchange]

    @cached_property
    def rank_correlation(self) -> float | None:
        """Give Spearman's, or `None` where one game gives every row the same result."""
        try:
            return correlation(*self.ranks())
        except StatisticsError:
            return None

    def ranks(self) -> tuple[list[float], list[float]]:
        return ranks([row.in_40k for row in self.rows]), ranks([r.in_stargrunt for r in self.rows])

    def by_range(self) -> dict[int, "Trial"]:
        ranges = sorted({row.inches for row in self.rows})
        return {each: Trial([row for row in self.rows if row.inches == each]) for each in ranges}


def ranks(values: Sequence[float]) -> list[float]:
    """Rank from 0 for the least towards 1. Equal values share the middle of their places."""
    places: dict[float, float] = {}
    below = 0
    for value, equals in groupby(sorted(values)):
        count = sum(1 for _ in equals)
        places[value] = (below + count / 2) / len(values)
        below += count
    return [places[value] for value in values]


def in_stargrunt(row: Exchange, firer: Attacker, target: Unit) -> float:
    """Give a row's result with these cards in place of its own."""
    if troops := row.target.troops:
        if row.inches == CONTACT:
            return _tidy(firer.slays(target, troops))
        return _tidy(firer.casualties(target, troops, row.inches))
    return _tidy(firer.stops(target, row.inches))


def rows_of(
    firer: ComparedUnit, targets: Iterable[ComparedUnit], rules: GameRules
) -> Iterator[Exchange]:
    """Pair it with each target at the ranges that it reaches in 40K. Like targets share work."""
    guns = [gun for weapons, _ in firer.arms for modes in weapons for gun in modes]
    anti_tank = [gun for gun in guns if gun.strength >= LEAST_ANTI_TANK_STRENGTH]
    card = Attacker(firer.card, rules)
    at_troops, at_vehicles = _reached(INFANTRY_RANGES, guns), _reached(VEHICLE_RANGES, anti_tank)
    at_troops += [CONTACT] * bool(firer.blades)
    known: dict[Hashable, list[tuple[int, float, float]]] = {}
    for target in targets if card.within_limit else ():
        key = (target.troops, target.armour, _as_a_target(target.card))
        if key not in known:
            rows = (
                Exchange(firer, target, inches, _tidy(_in_40k(firer, target, inches)), 0)
                for inches in (at_troops if target.troops else at_vehicles)
            )
            known[key] = [(r.inches, r.in_40k, in_stargrunt(r, card, target.card)) for r in rows]
        yield from (Exchange(firer, target, *each) for each in known[key])


def _reached(ranges: Sequence[int], guns: Sequence[Gun40k]) -> list[int]:
    return [inches for inches in ranges if any(gun.inches >= inches for gun in guns)]


def run_trials(
    compared_units: Sequence[ComparedUnit],
    rules: GameRules,
    progress: Progress | None = None,
) -> tuple[Trial, Trial, Trial]:
    """Give the trials of fire at infantry, of fire at vehicles and of close combat."""
    targets = [each for each in compared_units if each.troops or each.armour]
    rows: list[Exchange] = []
    for done, firer in enumerate(compared_units, start=1):
        rows += rows_of(firer, targets, rules)
        if progress:
            progress(done, len(compared_units))
    return (
        Trial([row for row in rows if row.target.troops and row.inches != CONTACT]),
        Trial([row for row in rows if row.target.armour]),
        Trial([row for row in rows if row.inches == CONTACT]),
    )


def _in_40k(firer: ComparedUnit, target: ComparedUnit, inches: int) -> float:
    if target.troops and inches == CONTACT:
        return slain_in_40k(firer, target.troops)
    if target.troops:
        return casualties_in_40k(firer, target.troops, inches)
    return stopped_in_40k(firer, target.armour, inches) if target.armour else 0


def _as_a_target(card: Unit) -> Hashable:
    hull = card.vehicle and card.vehicle.but(capacity=0, driver=False, gunners=0)
    guard = card.melee and card.melee.quality
    return card.armour, card.save, hull, guard, card.effects & {Effect.STEALTH, Effect.CLOAKED}


def _tidy(value: float) -> float:
    """Rounding error must not break a tie."""
    return round(value, 9)
