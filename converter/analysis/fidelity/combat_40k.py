"""Work out exact results of shooting and of close combat in the 2008 edition of 40K."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from math import comb
from typing import Literal, NamedTuple

Area = Literal["none", "blast", "large blast", "template"]

FIGURES_UNDER = {"none": 1, "blast": 2, "large blast": 4, "template": 4}
DRIFT_ALLOWED = {"blast": 2, "large blast": 3}
"""A blast can scatter this many inches and still land on its target."""
_RAPID_FIRE_INCHES = 12
_FACES = range(1, 7)
_IMMOBILISED = 4
_CERTAIN = 1 - 1e-12


class Gun40k(NamedTuple):
    """A gun is one mode of a weapon, in the hands of a firer of some BS."""

    bs: int
    inches: int
    strength: int
    ap: int | None = None
    shots: int = 1
    rapid_fire: bool = False
    area: Area = "none"
    twin_linked: bool = False
    poison: int | None = None
    """It wounds on this roll, whatever the Toughness."""
    rending: bool = False
    melta: bool = False
    ordnance: bool = False
    lance: bool = False
    gauss: bool = False
    """A 6 always wounds, and always glances."""

    def shots_at(self, inches: int) -> int:
        if inches > self.inches:
            return 0
        return 2 if self.rapid_fire and inches <= _RAPID_FIRE_INCHES else self.shots


class Blade(NamedTuple):
    """This is one way in which a model can strike."""

    ws: int
    strength: int
    attacks: int
    ap: int | None = None
    poison: int | None = None
    rending: bool = False

    def against(self, troops: "Troops") -> Gun40k:
        """Give the gun whose shots hit and wound as these blows do."""
        # A 3+ to hit is BS 4, and so on.
        bs = 4 if self.ws > troops.ws else 2 if troops.ws > 2 * self.ws else 3
        return Gun40k(
            bs, 0, self.strength, self.ap, self.attacks, poison=self.poison, rending=self.rending
        )


class Troops(NamedTuple):
    figures: int
    toughness: int
    save: int | None = None
    invulnerable: int | None = None
    wounds: int = 1
    feel_no_pain: bool = False
    ws: int = 3


class Armour(NamedTuple):
    value: int
    open_topped: bool = False


def _at_least(roll: int | None) -> float:
    return 0 if roll is None else min(max(7 - roll, 0), 6) / 6


def hit_chance(gun: Gun40k) -> float:
    if gun.area == "template":
        return 1
    if gun.area == "none":
        chance = min(gun.bs, 5) / 6
        second_try = min(max(gun.bs - 5, 0), 5) / 6
    else:
        near = sum(a + b - gun.bs <= DRIFT_ALLOWED[gun.area] for a, b in product(_FACES, _FACES))
        chance, second_try = 1 / 3 + 2 / 3 * near / 36, 0
    return chance + (1 - chance) * (chance if gun.twin_linked else second_try)


def unsaved_chance(gun: Gun40k, troops: Troops) -> float:
    """Give the chance that one hit wounds, and is not saved."""
    gap = troops.toughness - gun.strength
    wound = _at_least(gun.poison or (None if gap > 3 else min(max(4 + gap, 2), 6)))
    sixes = 1 / 6 if gun.rending else 0
    wound = max(wound, 1 / 6 if gun.rending or gun.gauss else 0)
    if gun.area == "template" and gun.twin_linked:
        wound, sixes = wound * (2 - wound), sixes * (2 - wound)
    return (wound - sixes) * _fails_saves(gun, gun.ap, troops) + sixes * _fails_saves(
        gun, 2, troops
    )


def _fails_saves(gun: Gun40k, ap: int | None, troops: Troops) -> float:
    pierced = ap is not None and troops.save is not None and ap <= troops.save
    saved = max(0 if pierced else _at_least(troops.save), _at_least(troops.invulnerable))
    shrugs = troops.feel_no_pain and ap not in (1, 2) and not _kills_outright(gun, troops)
    return (1 - saved) * (0.5 if shrugs else 1)


def _kills_outright(gun: Gun40k, troops: Troops) -> bool:
    return gun.strength >= 2 * troops.toughness


def _shot(gun: Gun40k, troops: Troops) -> dict[int, float]:
    """Give the chance of each number of wounds lost to one shot."""
    under = min(FIGURES_UNDER[gun.area], troops.figures)
    hit, unsaved = hit_chance(gun), unsaved_chance(gun, troops)
    each = troops.wounds if _kills_outright(gun, troops) else 1
    odds = {
        count * each: hit * comb(under, count) * unsaved**count * (1 - unsaved) ** (under - count)
        for count in range(under + 1)
    }
    odds[0] += 1 - hit
    return odds


@lru_cache(maxsize=65536)
def wounds_a_shot(gun: Gun40k, troops: Troops) -> float:
    return sum(wounds * chance for wounds, chance in _shot(gun, troops).items())


@lru_cache(maxsize=8192)
def expected_wounds(shots: tuple[tuple[Gun40k, int], ...], troops: Troops) -> float:
    """Give the mean wounds from so many shots of each gun, up to all that the target has."""
    most = troops.figures * troops.wounds
    if sum(max(_shot(gun, troops)) * count for gun, count in shots) <= most:
        return sum(wounds_a_shot(gun, troops) * count for gun, count in shots)
    odds = [1.0] + [0.0] * most
    for gun, count in shots:
        shot = _shot(gun, troops).items()
        for _ in range(count):
            after = [0.0] * (most + 1)
            for (lost, before), (more, chance) in product(enumerate(odds), shot):
                after[min(lost + more, most)] += before * chance
            odds = after
            if odds[most] > _CERTAIN:
                return most
    return sum(lost * chance for lost, chance in enumerate(odds))


def _penetration_rolls(gun: Gun40k, inches: int) -> Iterable[tuple[int, bool, float]]:
    """Yield each total that is added to Strength, whether a die showed 6, and its chance."""
    for first, second in product(_FACES, _FACES):
        if gun.melta and 2 * inches <= gun.inches:
            yield first + second, False, 1 / 36
            continue
        roll = max(first, second) if gun.ordnance else first
        extras = (1, 2, 3) if gun.rending and roll == 6 else (0,)
        yield from ((roll + extra, roll == 6, 1 / 36 / len(extras)) for extra in extras)


@lru_cache(maxsize=65536)
def stop_chance(gun: Gun40k, armour: Armour, inches: int) -> float:
    """Give the chance that one shot immobilises or destroys a vehicle."""
    value = min(armour.value, 12) if gun.lance else armour.value
    modifier = (gun.ap == 1) - (gun.ap is None) + armour.open_topped
    stopped = 0.0
    for roll, six, chance in _penetration_rolls(gun, inches):
        total = gun.strength + roll
        if total > value:
            stopped += chance * _at_least(_IMMOBILISED - modifier)
        elif total == value or (six and gun.gauss):
            stopped += chance * _at_least(_IMMOBILISED - modifier + 2)
    return hit_chance(gun) * stopped
