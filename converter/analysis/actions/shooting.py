"""Which weapons fire at a target, and how their odds change with range."""

from converter.analysis.actions.plan import RangeOdds
from converter.analysis.actions.request import impossible
from converter.common.names import did_you_mean, name_key
from converter.engine.aiming import Shot, Situation, aim, shots
from converter.engine.choice import worth
from converter.engine.exact import exact
from converter.engine.fire import Volley, fire_means
from converter.engine.salvos import Salvo, salvos
from converter.engine.vehicle_fire import fire_at_vehicle
from converter.engine.wounds import squad_of
from converter.rules.game import GameRules
from converter.stargrunt import Category, Unit


def chosen_shot(
    firer: Unit, target: Unit, situation: Situation, rules: GameRules, weapon: str | None = None
) -> Shot | None:
    """The named weapon in its best mode; else a squad's volley at infantry, or else the best."""
    open_to = shots(firer, target, situation, rules)
    if weapon:
        open_to = tuple(shot for shot in open_to if _fires(shot.salvo, weapon))
    else:
        # What can be fired only once is not a fair picture of the unit.
        open_to = tuple(each for each in open_to if not each.salvo.weapons[0].one_shot) or open_to
        if open_to and open_to[0].salvo.volley and target.vehicle is None:
            return open_to[0]
    return max(open_to, key=lambda shot: worth(shot, target, rules), default=None)


def _fires(salvo: Salvo, weapon: str) -> bool:
    """A volley goes by the name of any small arm in it, or else of its only weapon."""
    names = [each for each in salvo.weapons if each.category is Category.SMALL_ARM]
    if len(salvo.weapons) == 1:
        names = [*salvo.weapons]
    return any(
        name_key(weapon) in map(name_key, (w.name, w.label, w.mode or w.name)) for w in names
    )


def odds_by_range(
    firer: Unit, target: Unit, situation: Situation, rules: GameRules, weapon: str | None = None
) -> tuple[RangeOdds, ...]:
    """The odds in the same situation at each stretch of range. Empty if there is never a shot."""
    reaches = {salvo.reach for salvo in _every_salvo(firer, target, rules)}
    edges = {band.far for reach in reaches for band in reach.bands(rules)}
    stretches: list[RangeOdds] = []
    last, near = None, 0
    for far in sorted(edges):
        shot = chosen_shot(firer, target, situation._replace(distance=far), rules, weapon)
        if shot and last == (shot.salvo.label, shot.roll):
            stretches[-1] = stretches[-1]._replace(far=far)
        elif shot:
            stretches.append(_stretch(near, far, shot, target, rules))
        last, near = shot and (shot.salvo.label, shot.roll), far
    return tuple(stretches)


def _stretch(near: int, far: int, shot: Shot, target: Unit, rules: GameRules) -> RangeOdds:
    roll = shot.roll
    common = (near, far, shot.salvo.label, roll.dice, roll.range_die)
    if isinstance(roll, Volley):
        means = fire_means(roll, squad_of(target.roster))
        return RangeOdds(*common, means.suppress, means.casualties, None)
    hit = exact(fire_at_vehicle, roll, rules.vehicles).mean(lambda result: bool(result.success))
    return RangeOdds(*common, float(hit), None, worth(shot, target, rules).harm)


def weapon_choices(firer: Unit, target: Unit, rules: GameRules) -> list[str]:
    """What can be given as `weapon`."""
    every = _every_salvo(firer, target, rules)
    labels = [salvo.weapons[0].label for salvo in every]
    return [label for label in dict.fromkeys(labels) if any(_fires(s, label) for s in every)]


def _every_salvo(firer: Unit, target: Unit, rules: GameRules) -> list[Salvo]:
    return [
        s
        for close in (True, False)
        for s in salvos(firer, rules, close=close, target_size=target.size)
    ]


def no_shot(
    firer: Unit, target: Unit, situation: Situation, rules: GameRules, weapon: str | None
) -> Exception:
    """Why `chosen_shot` found none."""
    every = _every_salvo(firer, target, rules)
    if not every:
        hint = "try --action close-combat" if firer.melee else None
        return impossible("no-weapon", f"{firer.title} has nothing to fire", hint)
    if weapon and not any(_fires(salvo, weapon) for salvo in every):
        names = weapon_choices(firer, target, rules)
        hint = did_you_mean(weapon, names) or f"it can fire {', '.join(names)}"
        return impossible("unknown-weapon", f"{firer.title} does not fire {weapon}", hint)
    longest = max(
        (
            band.far
            for salvo in every
            for band in salvo.reach.bands(rules)
            if (not weapon or _fires(salvo, weapon))
            and aim(salvo, target, situation._replace(distance=band.far), rules)
        ),
        default=0,
    )
    if not longest:
        message = f"{target.title} is too well hidden: the range die would pass d12 at any range"
        return impossible("out-of-range", message, "a charge can still reach it")
    message = f'there is no shot at {situation.distance:g}"'
    return impossible("out-of-range", message, f'{firer.title} reaches {longest}" at this target')
