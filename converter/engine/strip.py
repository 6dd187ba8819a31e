"""A card prints the odds of the unit's main weapon, band by band, against what it is for."""

from collections.abc import Sequence
from typing import NamedTuple

from converter.common.limits import DICE
from converter.engine.aiming import Situation, vehicle_shot
from converter.engine.assault import charge_die, longest_charge
from converter.engine.exact import exact
from converter.engine.fire import fire_means
from converter.engine.ranges import BANDS, Band
from converter.engine.salvos import Salvo, is_close, salvos, squad_volley
from converter.engine.turn import combat_move
from converter.engine.vehicle_fire import fire_at_vehicle
from converter.engine.wounds import Figures
from converter.rules.game import GameRules
from converter.stargrunt import ArmourClass, Category, Die, Mobility, Unit, Vehicle

TANK_SIZE, TANK_CLASS, TANK_ARMOUR_VALUE = 3, 2, 12
"""These describe the front of the tank at which an anti-tank weapon is measured."""
# A squad is there for its big guns if more than this share of its figures serve them.
_GUN_CREWS = 1 / 3
_ANY_ARMOUR = 99


class BandOdds(NamedTuple):
    """These are the odds of fire at infantry in one band."""

    band: Band
    dice: tuple[Die, ...]
    """The firer rolls these, the quality die first."""
    suppress: float
    """This is a chance, from 0 to 1."""
    casualties: float


class TankOdds(NamedTuple):
    """These are the chances to hit the tank in one band, and to disable or destroy it."""

    band: Band
    hit: float
    stop: float


class ChargeOdds(NamedTuple):
    """These are the chances that a charge covers a distance in one combat move, and in two."""

    inches: int
    at_once: float
    in_two: float


class Strip(NamedTuple):
    """A strip has odds against infantry or against a tank, and never both."""

    weapon: str | None
    """This names what fires, where that is one weapon and not the squad's volley."""
    bands: tuple[BandOdds, ...] = ()
    at_tank: tuple[TankOdds, ...] = ()


def main_salvo(unit: Unit, open_to: Sequence[Salvo]) -> Salvo | None:
    """Choose what the unit is there to fire, from its salvos at infantry in the first band."""
    lasting = [salvo for salvo in open_to if not salvo.weapons[0].one_shot] or list(open_to)
    if lasting and lasting[0].volley and unit.figures > 1:
        guns = [each for each in lasting if _is_big_gun(each) and each.weapons[0].firing]
        crews = {each.weapons[0].name: each.weapons[0] for each in guns}.values()
        if sum(gun.firing * gun.crew for gun in crews) <= _GUN_CREWS * unit.figures:
            return lasting[0]
        most = max(gun.firing for gun in crews)
        lasting = [each for each in guns if each.weapons[0].firing == most]
    return max(lasting, key=_calibre, default=None)


def is_anti_tank(salvo: Salvo) -> bool:
    """Say whether it is one kind of gun that has the best die against armour, and no blast."""
    weapon, *others = salvo.weapons
    best = weapon.impact_vs_armour is not None and weapon.impact_vs_armour.die is Die.D12
    pierces = (weapon.harms_armour or _ANY_ARMOUR) > TANK_ARMOUR_VALUE + 1
    return best and pierces and not (others or weapon.light or weapon.blast)


def _is_big_gun(salvo: Salvo) -> bool:
    return salvo.weapons[0].category is Category.HEAVY or is_anti_tank(salvo)


def _calibre(salvo: Salvo) -> tuple[int, ...]:
    # A psyker is there for his power, and a tank for its biggest gun.
    strength = (salvo.impact_vs_armour.highest, salvo.weapons[0].blast)
    return bool(salvo.psychic), *strength, salvo.harms_armour or _ANY_ARMOUR, sum(salvo.dice)


def strip(unit: Unit, rules: GameRules, main: Salvo | None = None) -> Strip | None:
    """Work out the odds of the unit's `main_salvo`, which a caller may have found already.

    A unit that cannot fire has none.
    """
    main = main or main_salvo(unit, salvos(unit, rules, close=True))
    if main is None or len(main.dice) > DICE.most:
        return None
    if is_anti_tank(main):
        aimed = salvos(unit, rules, close=True, target_size=TANK_SIZE)
        if same := next((each for each in aimed if each.label == main.label), None):
            return Strip(main.label, at_tank=_at_tank(same, rules))
    far = squad_volley(unit, rules, close=False) if main.volley else None
    if main.volley and (far is None or carries_on(main, far, rules)):
        return Strip(None, _at_infantry(unit, main, far, rules))
    return Strip(main.label, _at_infantry(unit, main, main, rules))


def carries_on(near: Salvo, far: Salvo, rules: GameRules) -> bool:
    """Say whether a squad's volley at long range keeps to the bands of its close one."""
    return near.reach.bands(rules)[:1] == far.reach.bands(rules)[:1]


def _at_infantry(
    unit: Unit, near: Salvo, far: Salvo | None, rules: GameRules
) -> tuple[BandOdds, ...]:
    squad = (Figures.fresh(rules.standard_target.armour, rules.standard_target.figures),)
    found = []
    for band in (far or near).reach.bands(rules):
        salvo = near if far is None or is_close(unit, band.far, rules) else far
        means = fire_means(salvo.at_infantry(band.die, rules), squad)
        found.append(BandOdds(band, salvo.dice, means.suppress, means.casualties))
    return tuple(found)


def _at_tank(salvo: Salvo, rules: GameRules) -> tuple[TankOdds, ...]:
    tank = Vehicle(
        size=TANK_SIZE,
        armour_class=ArmourClass(front=TANK_CLASS, side=0, rear=0),
        armour_value=ArmourClass(front=TANK_ARMOUR_VALUE, side=0, rear=0),
        mobility=Mobility.TRACKED,
    )
    found = []
    for band in salvo.reach.bands(rules):
        shot = vehicle_shot(salvo, tank, Situation(band.far), rules, band.number == 1)
        shot = shot._replace(dice=salvo.dice, range_die=band.die)
        odds = exact(fire_at_vehicle, shot, rules.vehicles)
        hit = odds.mean(lambda result: bool(result.success))
        stop = odds.mean(lambda result: bool(result.boxes))
        found.append(TankOdds(band, float(hit), float(stop)))
    return tuple(found)


def charge_strip(unit: Unit, rules: GameRules) -> tuple[ChargeOdds, ...]:
    """Work out how often a charge is long enough, at as many distances as there are bands."""
    die = charge_die(unit)
    if die is None:
        return ()
    one = exact(combat_move, die, rules)
    two = one.then(lambda first: one.map(lambda second: first + second))
    step = max(1, longest_charge(unit, rules) // (BANDS + 1))

    def odds(inches: int) -> ChargeOdds:
        first, both = (each.mean(lambda moved: moved >= inches) for each in (one, two))
        return ChargeOdds(inches, float(first), float(both))

    return tuple(odds(step * number) for number in range(1, BANDS + 1))
