"""A round of close combat. Both sides strike at once."""

from enum import StrEnum
from typing import NamedTuple

from converter.engine.chance import Chance, Marked
from converter.engine.exact import Odds, exact
from converter.engine.morale import Confidence, Nerve, confidence_test
from converter.engine.opposed import Success, count_hits
from converter.engine.vehicle_fire import Facing, armour_roll, strike_hull
from converter.engine.wounds import IGNORES_SAVES, Hit, Squad, losses, standing, take_hit
from converter.rules.game import CloseCombatRules, GameRules
from converter.stargrunt import Die, Effect, Impact, Kind, Unit


class Fighter(NamedTuple):
    """One side, as it stands at the start of a round."""

    name: str
    nerve: Nerve
    quality: Die
    guard: Die
    """What it rolls against the enemy's dice."""
    dice: tuple[Die, ...]
    specials: Marked
    hit: Hit
    strikes: tuple[Impact, ...]
    """Against a vehicle or a mech."""
    squad: Squad
    armour: Impact | None = None
    """Of a vehicle or a mech, which has no `squad`."""
    boxes: int = 1
    """The damage that would stop that vehicle or mech."""


class Toll(NamedTuple):
    """What a round did to one side."""

    success: Success
    """The enemy's."""
    casualties: int
    """Figures; or boxes, on a vehicle or a mech."""
    finished: bool


class Ending(StrEnum):
    FIGHT_ON = "fight goes on"
    DEFENDER_FALLS_BACK = "defender falls back"
    ATTACKER_FALLS_BACK = "attacker falls back"
    DEFENDER_DOWN = "defender wiped out"
    ATTACKER_DOWN = "attacker wiped out"
    BOTH_DOWN = "both wiped out"


class RoundOdds(NamedTuple):
    attacker: Odds[Toll]
    defender: Odds[Toll]
    ending: Odds[Ending]


def fighter(
    unit: Unit,
    squad: Squad,
    rules: GameRules,
    *,
    confidence: Confidence = Confidence.CONFIDENT,
    charging: bool = False,
    in_cover: bool = False,
    boxes_filled: int = 0,
) -> Fighter:
    """`charging` and `in_cover` (or in position) are for the first round only."""
    table, melee, nerve = rules.close_combat, unit.melee, Nerve.of(unit)
    lost = (0, 0, *table.steps_lost)[confidence]
    quality = melee.quality if melee else nerve.quality
    fury = table.furious_charge * (charging and Effect.FURIOUS_CHARGE in unit.effects)
    specials, strikes = (melee.specials, melee.against_vehicles) if melee else ((), ())
    side = Fighter(
        name=unit.title,
        nerve=nerve,
        quality=quality.shift(-lost),
        guard=quality.shift(table.cover * in_cover - lost),
        dice=melee.dice if melee else (),
        specials=tuple(
            (each.die, each.damage.shift(fury)) for each in specials for _ in range(each.count)
        ),
        hit=Hit(
            melee.damage.shift(fury) if melee else Die.D4, 0, rules.fire.double_kills, IGNORES_SAVES
        ),
        strikes=tuple(each.impact for each in strikes for _ in range(each.count)),
        squad=squad,
    )
    if unit.vehicle is None:
        return side
    facing = Facing.FRONT if unit.kind is Kind.MECH else Facing.REAR
    return side._replace(
        armour=armour_roll(
            facing.armour_class(unit.vehicle), rules.vehicles, unit.vehicle.open_topped
        ),
        boxes=max(1, unit.vehicle.wounds) - boxes_filled,
        # A crew shut in its vehicle neither fights nor runs.
        nerve=nerve._replace(fearless=nerve.fearless or melee is None),
    )


def strike(chance: Chance, striker: Fighter, struck: Fighter) -> tuple[Toll, Squad]:
    """What one side does to the other, and the other's figures afterwards."""
    if struck.armour:
        chance.say("{} attacks the armour of {}.", striker.name, struck.name)
        if not striker.strikes:
            chance.say("It has nothing that can harm it.")
        attacks = tuple((impact, struck.armour) for impact in striker.strikes)
        left = chance.fold(_strike_armour, struck.boxes, attacks)
        return Toll(Success.NONE, struck.boxes - left, left == 0), ()
    if not (striker.dice or striker.specials):
        return Toll(Success.NONE, 0, False), struck.squad
    chance.say("{} strikes at {}.", striker.name, struck.name)
    dice = (striker.quality, *striker.dice)
    success, marks, others = chance.step(_melee_roll, dice, striker.specials, struck.guard)
    hits = tuple(striker.hit._replace(impact=mark) for mark in marks) + (striker.hit,) * others
    squad = chance.fold(take_hit, struck.squad, hits)
    return Toll(success, losses(squad).casualties, standing(squad) == 0), squad


def _melee_roll(
    chance: Chance, dice: tuple[Die, ...], specials: Marked, guard: Die
) -> tuple[Success, tuple[Die, ...], int]:
    """The success, the damage dice of the special weapons' hits, and how many other hits."""
    higher, total, marks = chance.pool(dice, guard, specials)
    if higher < Success.MAJOR:
        chance.say("No hits, but more threat on the enemy's test." if higher else "No effect.")
        return Success(higher), (), 0
    hits = count_hits(chance, total, guard)
    marks = marks[:hits]
    chance.say("Hits: {}{}.", hits, f", {len(marks)} by special weapons" if marks else "")
    return Success.MAJOR, marks, hits - len(marks)


def _strike_armour(chance: Chance, boxes_left: int, attack: tuple[Impact, Impact]) -> int:
    if not boxes_left:
        return 0
    return max(0, boxes_left - strike_hull(chance, *attack).boxes)


def end_round(
    chance: Chance,
    sides: tuple[tuple[str, Nerve, Toll], tuple[str, Nerve, Toll]],
    rules: CloseCombatRules,
) -> tuple[Ending, int]:
    """How the round ends, and the confidence levels lost by a side that falls back.

    The attacker is the first of `sides`. The one that lost more tests first, or else the defender.
    """
    attacker, defender = (toll for _, _, toll in sides)
    if attacker.finished:
        return Ending.BOTH_DOWN if defender.finished else Ending.ATTACKER_DOWN, 0
    if defender.finished:
        return Ending.DEFENDER_DOWN, 0
    for side in (0, 1) if attacker.casualties > defender.casualties else (1, 0):
        name, nerve, toll = sides[side]
        threat = rules.casualty_threat * toll.casualties
        threat += rules.pressed_threat * (toll.success is Success.MINOR)
        chance.say("{} tests.", name)
        if lost := chance.step(confidence_test, nerve, threat):
            return Ending.DEFENDER_FALLS_BACK if side else Ending.ATTACKER_FALLS_BACK, lost
    return Ending.FIGHT_ON, 0


def round_odds(attacker: Fighter, defender: Fighter, rules: CloseCombatRules) -> RoundOdds:
    taken = exact(strike, defender, attacker).map(lambda result: result[0])
    dealt = exact(strike, attacker, defender).map(lambda result: result[0])

    def ending(first: Toll, second: Toll) -> Odds[Ending]:
        sides = ((attacker.name, attacker.nerve, first), (defender.name, defender.nerve, second))
        return exact(end_round, sides, rules).map(lambda result: result[0])

    return RoundOdds(
        taken, dealt, taken.then(lambda first: dealt.then(lambda second: ending(first, second)))
    )
