"""Fire at infantry or at a vehicle, between two units or from bare dice."""

from collections.abc import Iterator

from converter.analysis.actions.hazards import play_accident, require_accidents
from converter.analysis.actions.plan import Answer, Plan, counts, named, numbers_of
from converter.analysis.actions.request import Request, UnclearRequestError, impossible
from converter.analysis.actions.shooting import chosen_shot, no_shot, odds_by_range
from converter.analysis.actions.words import describe, dice_words, losses_words, state_words
from converter.common.limits import DICE, FIGURES
from converter.engine.accidents import Accident, accident
from converter.engine.aiming import Shot, Situation, range_shifts, shots
from converter.engine.chance import Chance
from converter.engine.combatant import Combatant, Muster
from converter.engine.exact import exact
from converter.engine.fire import Volley, fire, fire_odds
from converter.engine.opposed import Success, open_shift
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
from converter.stargrunt import Die, Impact, Unit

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
        victim = Combatant(Muster(target, rules))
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
