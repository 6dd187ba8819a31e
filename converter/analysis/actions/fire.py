"""Plan fire at infantry or at a vehicle, between two units or from bare dice."""

from collections.abc import Iterator

from converter.analysis.actions.hazards import play_accident, require_accidents
from converter.analysis.actions.plan import (
    Answer,
    Plan,
    RangeOdds,
    Request,
    UnclearRequestError,
    counts,
    impossible,
    named,
    numbers_of,
)
from converter.analysis.actions.words import describe, dice_words, losses_words, state_words
from converter.common.limits import DICE, FIGURES
from converter.common.names import did_you_mean, name_key
from converter.engine.accidents import Accident, accident
from converter.engine.aiming import Shot, Situation, aim, range_shifts, shots
from converter.engine.chance import Chance
from converter.engine.choice import worth
from converter.engine.combatant import Combatant, Strengths
from converter.engine.exact import exact
from converter.engine.fire import Volley, fire, fire_means, fire_odds
from converter.engine.opposed import Success, open_shift
from converter.engine.salvos import Salvo, salvos
from converter.engine.under_fire import take_fire
from converter.engine.vehicle_fire import (
    Damage,
    Facing,
    Hull,
    VehicleShot,
    armour_roll,
    fire_at_vehicle,
)
from converter.engine.wounds import Group, Squad, losses, squad_of
from converter.rules.game import GameRules
from converter.stargrunt import Category, Die, Impact, Unit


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


_SUCCESSES = {Success.NONE: "no effect", Success.MINOR: "minor", Success.MAJOR: "major"}


def plan_fire(request: Request, rules: GameRules) -> Plan:
    firer, target = request.unit, request.target
    if firer is None or target is None:
        hint = "name them with --unit and --target, or give bare dice with --dice"
        raise UnclearRequestError("fire needs a unit and a target", hint)
    _check_circumstances(request, target, rules)
    ground = (request.cover, request.in_position, request.rapid_fire, request.facing)
    situation = Situation(request.distance or 0, *ground)
    shot = chosen_shot(firer, target, situation, rules, request.weapon)
    if shot is None:
        raise no_shot(firer, target, situation, rules, request.weapon)
    DICE.check(len(shot.roll.dice))

    def odds() -> Answer:
        by_range = odds_by_range(firer, target, situation, rules, request.weapon)
        answer = _answer(shot.roll, squad_of(target.roster), rules, request.near_hazard)
        return answer._replace(by_range=by_range)

    def play(chance: Chance) -> str:
        victim = Combatant(Strengths(target, rules))
        success = take_fire(chance, firer, shot, victim)
        if request.near_hazard:
            play_accident(chance, success, 0, (), rules)
        return state_words(victim)

    where = "in the first band" if request.distance is None else f'at {request.distance:g}"'
    setup = tuple(_setup(firer, target, shot, situation, rules))
    return Plan(f"{firer.title} fires at {target.title}, {where}", setup, odds, play)


def _check_circumstances(request: Request, target: Unit, rules: GameRules) -> None:
    if request.near_hazard:
        require_accidents(rules)
    if target.vehicle and request.in_position:
        hint = "hull down is --cover soft"
        raise UnclearRequestError(
            f"{target.title} is not infantry, and cannot be in position", hint
        )
    if not target.vehicle and request.facing is not Facing.FRONT:
        raise UnclearRequestError(f"{target.title} is infantry, and has no facing")


def _setup(
    firer: Unit, target: Unit, shot: Shot, situation: Situation, rules: GameRules
) -> Iterator[str]:
    salvo, band, roll = shot
    rapid = situation.rapid_fire and salvo.rapid_dice != salvo.dice
    sources = f"{firer.quality} quality; {salvo.label}{'; rapid fire' * rapid}"
    yield f"Firer: {dice_words(roll.dice)} ({sources})"
    if situation.rapid_fire and not rapid:
        yield "Rapid fire adds nothing: no die here is of a Rapid Fire weapon and below d12"
    if salvo.psychic:
        yield f"Psychic test first: {salvo.psychic}"
    shifts = range_shifts(salvo, target, situation, rules).items()
    reasons = "".join(f", +{steps} {reason}" for reason, steps in shifts)
    yield f'Range die: {band.die} (band {band.number}, up to {band.far}"{reasons})'
    yield f"Target: {describe(target)}"
    if isinstance(roll, Volley):
        armour, impact = open_shift(target.armour or Die.D4, roll.hit.impact, roll.hit.cover)
        cover = f" ({salvo.impact} against {target.armour}, before cover)" * bool(roll.hit.cover)
        resistance = Impact(armour, target.save.against(roll.hit.ap))
        pierced = f" (AP {roll.hit.ap} pierces its save)" * (
            resistance.multiplier < target.save.multiplier
        )
        yield f"Each hit: impact {impact} against armour {resistance}{cover}{pierced}"
    elif roll.harmless:
        yield f"It cannot harm the {situation.facing} armour"
    else:
        yield f"A hit: impact {roll.impact} against {situation.facing} armour {roll.hull.armour}"
    others = [each.salvo.label for each in shots(firer, target, situation, rules) if each != shot]
    if others:
        yield f"It could also fire: {'; '.join(others)}"


def plan_bare_fire(request: Request, rules: GameRules) -> Plan:
    """Every die is used as it is given."""
    dice, range_die, impact = request.dice, request.range_die, request.impact
    if not (dice and range_die and impact) or (request.armour is None) == (
        request.armour_class is None
    ):
        message = "bare dice need --dice, --range-die, --impact, and --armour or --armour-class"
        raise UnclearRequestError(
            message, "as in --dice d8,d6 --range-die d8 --impact d8 --armour d6"
        )
    DICE.check(len(dice))
    title = f"{dice_words(dice)} against range die {range_die}"
    if request.armour is None:
        if request.figures or request.wounds > 1:
            raise UnclearRequestError("--figures and --wounds are for infantry, not --armour-class")
        armour = armour_roll(request.armour_class or 0, rules.vehicles)
        shot = VehicleShot(dice, range_die, impact, Hull(armour, rules.vehicles.tracked_suspension))
        return Plan(
            title,
            (f"A hit: impact {impact} against armour {armour}, on a tracked vehicle",),
            lambda: _answer(shot, (), rules),
            lambda chance: fire_at_vehicle(chance, shot, rules.vehicles).damage,
        )
    if impact.multiplier > 1:
        hint = f"use {impact.die}, or give --armour-class for a vehicle"
        raise impossible("bad-impact", f"{impact} is an impact on vehicles, not on infantry", hint)
    figures = request.figures or rules.standard_target.figures
    FIGURES.check(figures)
    volley = Volley.of(dice, range_die, impact.die, rules)
    squad = (Group.fresh(request.armour, figures, request.wounds, "a figure"),)

    def play(chance: Chance) -> str:
        success, _, after = fire(chance, volley, squad)
        return f"suppressed; {losses_words(losses(after))}" if success else _SUCCESSES[success]

    setup = f"Each hit: impact {impact} against armour {request.armour}; figures: {figures}"
    return Plan(title, (setup,), lambda: _answer(volley, squad, rules), play)


def _answer(
    roll: Volley | VehicleShot, squad: Squad, rules: GameRules, near_hazard: bool = False
) -> Answer:
    if isinstance(roll, Volley):
        odds = fire_odds(roll, squad)
        success = odds.success
        parts = [
            counts("hits", "Hits", odds.hits),
            counts("casualties", "Casualties", odds.losses.map(lambda each: each.casualties)),
            counts("kills", "Killed outright", odds.losses.map(lambda each: each.killed)),
        ]
        if any(len(group.by_boxes) > 3 for group in squad):
            boxes = odds.losses.map(lambda each: each.boxes)
            parts.append(counts("wound_boxes", "Wound boxes filled", boxes))
    else:
        results = exact(fire_at_vehicle, roll, rules.vehicles)
        success, damage = (
            results.map(lambda each: each.success),
            results.map(lambda each: each.damage),
        )
        parts = [named("damage", "Damage", damage, {each: each.value for each in Damage})]
        if roll.hull.creature:
            boxes = damage.map(lambda each: each.boxes.value)
            parts.append(counts("wound_boxes", "Wound boxes filled", boxes))
    if near_hazard:
        accidents = success.then(lambda each: exact(accident, each, 0, rules.accidents))
        parts.append(named("accident", "Accident", accidents, {a: a.value for a in Accident}))
    distributions = (named("success", "Success", success, _SUCCESSES), *parts)
    return Answer(numbers_of(*distributions), distributions)
