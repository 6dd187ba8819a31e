"""Industrial accidents: stray fire near hazardous structures."""

from enum import StrEnum

from converter.engine.chance import Chance
from converter.engine.opposed import Success
from converter.engine.wounds import IGNORES_SAVES, Hit, Squad, injure
from converter.rules.game import AccidentRules, GameRules
from converter.stargrunt import Die


class Accident(StrEnum):
    NONE = "no accident"
    LEAK = "vapour leak"
    FIRE = "fire"
    EXPLOSION = "explosion"


def accident_bonus(deliberate: bool, multiplier: int, rules: AccidentRules) -> int:
    """For aiming at the structure, and for each x2 on the impact of a heavy weapon that hit it."""
    return rules.deliberate * deliberate + multiplier // 2


def accident(chance: Chance, success: Success, bonus: int, rules: AccidentRules) -> Accident:
    """After fire at a target on, behind or within 3" of a hazardous structure."""
    if not rules.enabled or success is Success.NONE:
        return Accident.NONE
    roll = chance.roll(Die.D10)
    lowest = rules.major if success is Success.MAJOR else rules.minor
    result = list(Accident)[sum(roll + bonus >= each for each in lowest)]
    chance.say("The d10 for an accident rolls {}{}: {}.", roll, f", +{bonus}" * bool(bonus), result)
    return result


def extent(chance: Chance, happened: Accident, rules: AccidentRules) -> int:
    """In inches: how far a cloud drifts, or the radius of a fire or an explosion."""
    if happened is Accident.LEAK:
        inches = chance.roll(rules.leak_drift)
        chance.say(
            'The cloud drifts downwind, until the turn ends: {} rolls {}".',
            rules.leak_drift,
            inches,
        )
        chance.say("A sealed vehicle in it takes a hit that does not penetrate.")
    elif happened is Accident.FIRE:
        inches = rules.fire_radius
        chance.say('It burns everything within {}". Roll for it each turn.', inches)
    elif happened is Accident.EXPLOSION:
        inches = rules.explosion_radius
        chance.say('It hits everything within {}", and suppresses.', inches)
    else:
        inches = 0
    return inches


def accident_hit(happened: Accident, rules: GameRules) -> Hit | None:
    impact = {
        Accident.LEAK: rules.accidents.leak_impact,
        Accident.FIRE: rules.accidents.fire_impact,
        Accident.EXPLOSION: rules.accidents.explosion_impact,
    }.get(happened)
    return Hit(impact, double_kills=rules.fire.double_kills, ap=IGNORES_SAVES) if impact else None


def engulf(chance: Chance, squad: Squad, hit: Hit) -> Squad:
    """One hit on every figure that stands."""
    figures = tuple(
        (index, boxes, hit)
        for index, group in enumerate(squad)
        for boxes, count in enumerate(group.by_boxes[:-2])
        for _ in range(count)
    )
    return chance.fold(_engulf_one, squad, figures)


def _engulf_one(chance: Chance, squad: Squad, figure: tuple[int, int, Hit]) -> Squad:
    index, boxes, hit = figure
    chance.say("It catches {}.", squad[index].name)
    return injure(chance, squad, index, boxes, hit)


def burn(chance: Chance, rules: AccidentRules) -> Accident:
    """What a fire has become after its roll for the turn."""
    roll = chance.roll(Die.D10)
    if roll in rules.fire_goes_out:
        result, words = Accident.NONE, "it goes out"
    elif roll in rules.fire_explodes:
        result, words = Accident.EXPLOSION, "it explodes"
    else:
        result, words = Accident.FIRE, "it burns on"
    chance.say("The fire's d10 rolls {}: {}.", roll, words)
    return result
