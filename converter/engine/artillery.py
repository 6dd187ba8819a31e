"""A barrage weapon fires indirectly: its shells land on or near a point, and burst there.

At the table a tape says who is under a burst. Here a squad is taken to be spread evenly over a
circle around the aim point, so that the share of it under a burst follows from where a shell falls.
"""

from collections import Counter
from math import acos, cos, pi, sqrt
from typing import NamedTuple

from converter.engine.aiming import Situation, Worth, vehicle_shot
from converter.engine.chance import Chance
from converter.engine.exact import exact
from converter.engine.fire import FireResult
from converter.engine.morale import Check, Nerve, passes, roll_check
from converter.engine.opposed import Success
from converter.engine.ranges import Cover
from converter.engine.salvos import Salvo, salvos
from converter.engine.vehicle_fire import (
    Damage,
    Facing,
    VehicleResult,
    VehicleShot,
    damage_of,
)
from converter.engine.wounds import Hit, Squad, injure, strike_figure
from converter.rules.game import ArtilleryRules, GameRules, VehicleRules
from converter.stargrunt import NO_AP, Die, Effect, Impact, Unit, Weapon

BLAST_MARKERS = (3, 5, 7, 10)
"""These are the sizes of 40K's markers, in the order of `ArtilleryRules.radius`."""
TOP = Facing.SIDE
"""The rulebook gives the top of a vehicle the armour of its sides."""

_Place = tuple[int, int]
"""A figure is known by its group, and by the boxes that it has filled."""


class Observer(NamedTuple):
    """Someone who sees a target that the guns do not."""

    nerve: Nerve
    specialist: bool = False


class Shelling(NamedTuple):
    """These decide where the shells of one action fall, whom they catch, and how hard they hit."""

    first: tuple[Check, ...]
    """A call for fire or a psychic test must be passed before anything is fired."""
    accuracy: Check
    observed: bool
    """The guns cannot see the target, so a miss is multiplied by the roll that failed."""
    shells: int
    radius: int
    figures: int
    blast: Hit | VehicleShot
    rules: ArtilleryRules


class Barrage(NamedTuple):
    """Indirect fire by all of a unit's weapons of one kind. It takes both actions."""

    salvo: Salvo
    roll: Shelling
    lock: None = None
    """Unlike a `Shot`, it is never fired at an aircraft in flight."""

    @property
    def label(self) -> str:
        return f"{self.salvo.label}, indirect"


def burst_radius(weapon: Weapon, rules: ArtilleryRules) -> int:
    return rules.radius[sum(weapon.blast > size for size in BLAST_MARKERS[:-1])]


def fires_indirectly(salvo: Salvo) -> bool:
    weapon, *others = salvo.weapons
    return weapon.lobs and not others


def barrages(
    firer: Unit,
    target: Unit,
    situation: Situation,
    rules: GameRules,
    observer: Observer | None = None,
) -> tuple[Barrage, ...]:
    """Return the indirect fire that reaches a target, which an `observer` alone may see."""
    if situation.distance <= rules.artillery.least_range or situation.in_the_air(target):
        return ()
    return tuple(
        _barrage(firer, salvo, target, situation, rules, observer)
        for salvo in salvos(firer, rules, close=False, target_size=target.size)
        if fires_indirectly(salvo) and salvo.reach.covers(situation.distance)
    )


def _barrage(
    firer: Unit,
    salvo: Salvo,
    target: Unit,
    situation: Situation,
    rules: GameRules,
    observer: Observer | None,
) -> Barrage:
    weapon, table = salvo.weapons[0], rules.artillery
    nerve, specialist = observer or (Nerve.of(firer), True)
    call = nerve.leadership + table.call_threat * (not specialist)
    first = (salvo.psychic, observer and Check("The call for fire", table.call_die, call))
    shelling = Shelling(
        first=tuple(check for check in first if check),
        accuracy=nerve.check("The aim", 0 if specialist else nerve.leadership),
        observed=observer is not None,
        shells=1 if weapon.one_shot else weapon.firing or weapon.count,
        radius=burst_radius(weapon, table),
        figures=target.figures,
        blast=_blast(salvo, target, situation, rules),
        rules=table,
    )
    return Barrage(salvo, shelling)


def _blast(salvo: Salvo, target: Unit, situation: Situation, rules: GameRules) -> Hit | VehicleShot:
    if target.vehicle:
        from_above = situation._replace(facing=TOP, cover=Cover.OPEN)
        shot = vehicle_shot(salvo, target.vehicle, from_above, rules)
        return open_to_the_sky(shot, target, rules.vehicles)
    cover = Cover.OPEN if Effect.IGNORES_COVER in salvo.effects else situation.cover
    steps = shelter(cover, situation.in_position, rules)
    return Hit(salvo.impact, steps, rules.fire.double_kills, salvo.ap or NO_AP)


def shelter(cover: Cover, in_position: bool, rules: GameRules) -> int:
    """Return the steps of open shift on a figure's armour against a burst."""
    return cover.steps(rules) + rules.fire.in_position * in_position


def open_to_the_sky(shot: VehicleShot, target: Unit, rules: VehicleRules) -> VehicleShot:
    """Take away the armour of a vehicle that has no roof."""
    if not (target.vehicle and target.vehicle.open_topped):
        return shot
    return shot._replace(hull=shot.hull._replace(armour=Impact(rules.unarmoured_die)))


def first_shell(chance: Chance, shelling: Shelling) -> int | None:
    """Return how many inches from the aim point it falls, or `None` if nothing is fired."""
    if not all(chance.step(passes, check) for check in shelling.first):
        return None
    roll = roll_check(chance, shelling.accuracy)
    if roll > shelling.accuracy.to_beat:
        return 0
    strayed = chance.roll(shelling.rules.stray)
    inches = strayed * roll if shelling.observed else strayed
    times = f", times the {roll} that failed" * shelling.observed
    chance.say('It strays: {} rolls {}{}, for {}".', shelling.rules.stray, strayed, times, inches)
    return inches


def fall_of_shot(chance: Chance, shelling: Shelling) -> tuple[int, ...]:
    """Return the figures under each burst that catches any, the most first."""
    strayed = chance.step(first_shell, shelling)
    if strayed is None:
        return ()
    caught = _count_caught(chance, shelling, strayed)
    later = ((shelling, strayed),) * (shelling.shells - 1)
    return chance.fold(_add_shell, (caught,) * bool(caught), later)


def _add_shell(
    chance: Chance, so_far: tuple[int, ...], shell: tuple[Shelling, int]
) -> tuple[int, ...]:
    caught = chance.step(_later_shell, *shell)
    return tuple(sorted((*so_far, caught), reverse=True)) if caught else so_far


def _later_shell(chance: Chance, shelling: Shelling, strayed: int) -> int:
    inches, hour = chance.roll(shelling.rules.spread), chance.roll(Die.D12)
    chance.say("The next shell falls {}\" from the first, towards {} o'clock.", inches, hour)
    squared = strayed**2 + inches**2 + 2 * strayed * inches * cos(hour * pi / 6)
    return _count_caught(chance, shelling, round(sqrt(max(0, squared)), 6))


def _count_caught(chance: Chance, shelling: Shelling, offset: float) -> int:
    caught = under_burst(shelling.figures, shelling.radius, offset, shelling.rules.spacing)
    chance.say(
        '  It bursts {:.0f}" from the aim point, and its {}" radius catches {} of {}.',
        *(offset, shelling.radius, caught, shelling.figures),
    )
    return caught


def under_burst(figures: int, radius: int, offset: float, spacing: int) -> int:
    """Count the figures within `radius` of a point `offset` inches from their centre."""
    if figures == 1:
        return int(offset <= radius)
    spread = spacing * sqrt(figures / pi)
    return round(_overlap(spread, radius, offset) / spacing**2)


def _overlap(first: float, second: float, apart: float) -> float:
    """Return the area that two circles of these radii share."""
    if apart >= first + second:
        return 0
    if apart <= abs(first - second):
        return pi * min(first, second) ** 2

    def segment(own: float, other: float) -> float:
        cosine = (apart**2 + own**2 - other**2) / (2 * apart * own)
        return own**2 * (acos(cosine) - cosine * sqrt(1 - cosine**2))

    return segment(first, second) + segment(second, first)


def shell_infantry(chance: Chance, shelling: Shelling, squad: Squad) -> FireResult:
    """Fire a barrage at a squad. Any burst that catches a figure counts as a major success."""
    hit = shelling.blast
    assert isinstance(hit, Hit)
    bursts = chance.step(fall_of_shot, shelling)
    squad = chance.fold(burst, squad, tuple((hit, caught) for caught in bursts))
    return FireResult(Success.MAJOR if bursts else Success.NONE, sum(bursts), squad)


def burst(chance: Chance, squad: Squad, blast: tuple[Hit, int]) -> Squad:
    """Roll one hit against each of so many different figures, chosen at random."""
    hit, caught = blast
    everyone = tuple(
        (index, boxes)
        for index, group in enumerate(squad)
        for boxes, count in enumerate(group.by_boxes)
        for _ in range(count)
    )
    if caught < len(everyone):
        no_one: tuple[_Place, ...] = ()
        everyone = chance.fold(_catch_another, no_one, (everyone,) * caught)
    return chance.fold(_blast_figure, squad, tuple((hit, *place) for place in everyone))


def _catch_another(
    chance: Chance, caught: tuple[_Place, ...], everyone: tuple[_Place, ...]
) -> tuple[_Place, ...]:
    left = Counter(everyone) - Counter(caught)
    return tuple(sorted((*caught, list(left)[chance.pick(tuple(left.values()))])))


def _blast_figure(chance: Chance, squad: Squad, figure: tuple[Hit, int, int]) -> Squad:
    hit, index, boxes = figure
    group = squad[index]
    if boxes == len(group.by_boxes) - 1:
        return squad
    chance.say("It catches {}{}.", group.name, ", already hurt" if boxes else "")
    return injure(chance, squad, index, boxes, hit)


def shell_vehicle(chance: Chance, shelling: Shelling, rules: VehicleRules) -> VehicleResult:
    """Fire a barrage at a vehicle. Each burst that catches it is a minor hit on its top."""
    shot = shelling.blast
    assert isinstance(shot, VehicleShot)
    bursts = chance.step(fall_of_shot, shelling)
    missed = VehicleResult(Success.NONE, Damage.UNHARMED)
    return chance.fold(_burst_on_hull, missed, ((shot, rules),) * len(bursts))


def _burst_on_hull(
    chance: Chance, so_far: VehicleResult, blast: tuple[VehicleShot, VehicleRules]
) -> VehicleResult:
    shot, rules = blast
    # A light weapon has an impact roll only after a major success.
    damage = damage_of(chance, shot, Success.MAJOR if shot.light else Success.MINOR, rules)
    return so_far.plus(VehicleResult(Success.MINOR, damage), shot.hull.creature)


def shelling_worth(shelling: Shelling, target: Unit, rules: GameRules) -> Worth:
    """Measure a barrage as `choice.worth` measures a direct shot."""
    blast = shelling.blast
    if isinstance(blast, VehicleShot):
        results = exact(shell_vehicle, shelling, rules.vehicles)
        return Worth(float(results.mean(lambda each: bool(each.damage.boxes))), 0)
    through = exact(strike_figure, blast, target.armour or Die.D4, target.save).mean(bool)
    bursts = exact(fall_of_shot, shelling)
    return Worth(float(bursts.mean(sum) * through), float(bursts.mean(bool)))
