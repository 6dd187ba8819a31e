"""Play a round of close combat, in which both sides strike at once."""

from enum import StrEnum
from typing import NamedTuple

from converter.engine.chance import Chance, Marked
from converter.engine.exact import Odds, exact
from converter.engine.morale import Confidence, Nerve, confidence_test
from converter.engine.opposed import Success, count_hits
from converter.engine.vehicle_fire import Facing, armour_roll, strike_hull
from converter.engine.wounds import Hit, Squad, losses, standing, take_hit
from converter.rules.game import CloseCombatRules, GameRules
from converter.stargrunt import NO_AP, Die, Effect, Impact, Kind, Melee, SpecialMelee, Strike, Unit


class Fighter(NamedTuple):
    """A fighter is one side, as it stands at the start of a round."""

    name: str
    nerve: Nerve
    quality: Die
    guard: Die
    """It rolls this against the enemy's dice."""
    dice: tuple[Die, ...]
    specials: Marked
    """Each special weapon's die is marked with its place in `special_hits`."""
    hit: Hit
    special_hits: tuple[Hit, ...]
    strikes: tuple[Strike, ...]
    """Hits on a machine use these, the best first."""
    alone: bool
    """It is a character or a mech, and every hit is its own."""
    squad: Squad
    armour: Impact | None = None
    """A vehicle or a mech has this, and no `squad`."""
    armour_value: int = 0
    boxes: int = 1
    """This much damage would stop that vehicle or mech."""
    creature: bool = False

    @property
    def is_machine(self) -> bool:
        return self.armour is not None and not self.creature

    def strikes_on(self, machine: "Fighter") -> tuple[Strike, ...]:
        """Give those of its strikes that can harm the machine's armour."""
        value = machine.armour_value
        return tuple(each for each in self.strikes if (each.harms_armour or value) >= value)


class Toll(NamedTuple):
    """A toll is what a round did to one side."""

    success: Success
    """This is how well the enemy rolled."""
    casualties: int
    """This counts figures or, on a vehicle or a mech, boxes."""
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
    """Ready a unit for a round. `charging` and `in_cover` are for the first round only."""
    table, melee, nerve = rules.close_combat, unit.melee, Nerve.of(unit)
    lost = (0, 0, *table.steps_lost)[confidence]
    quality = melee.quality if melee else nerve.quality
    fury = table.furious_charge * (charging and Effect.FURIOUS_CHARGE in unit.effects)
    specials, strikes = (melee.specials, melee.against_vehicles) if melee else ((), ())

    def hit(weapon: Melee | SpecialMelee | None) -> Hit:
        damage, ap = (weapon.damage.shift(fury), weapon.ap) if weapon else (Die.D4, None)
        return Hit(damage, 0, rules.fire.double_kills, ap or NO_AP, gunfire=False)

    special_hits = tuple(sorted(set(map(hit, specials)), key=lambda each: (each.impact, -each.ap)))
    side = Fighter(
        name=unit.title,
        nerve=nerve,
        quality=quality.shift(-lost),
        guard=quality.shift(table.cover * in_cover - lost),
        dice=melee.dice if melee else (),
        specials=tuple(
            (each.die, special_hits.index(hit(each)))
            for each in specials
            for _ in range(each.count)
        ),
        hit=hit(melee),
        special_hits=special_hits,
        strikes=tuple(sorted(strikes, key=lambda each: -each.impact.highest)),
        alone=unit.kind is not Kind.SQUAD,
        squad=squad,
    )
    vehicle = unit.vehicle
    if vehicle is None:
        return side
    facing = Facing.FRONT if unit.kind is Kind.MECH else Facing.REAR
    return side._replace(
        guard=side.guard if melee else table.vehicle_guard,
        armour=armour_roll(facing.armour_class(vehicle), rules.vehicles, vehicle.open_topped),
        armour_value=facing.armour_value(vehicle),
        boxes=max(1, vehicle.wounds) - boxes_filled,
        creature=vehicle.creature,
        # A crew shut in its vehicle neither fights nor runs.
        nerve=nerve._replace(fearless=nerve.fearless or melee is None),
    )


def strike(chance: Chance, striker: Fighter, struck: Fighter) -> tuple[Toll, Squad]:
    """Play one side's blows, and give the other side's toll and its figures afterwards."""
    if not (striker.dice or striker.specials):
        return Toll(Success.NONE, 0, False), struck.squad
    chance.say("{} strikes at {}.", striker.name, struck.name)
    if struck.is_machine and not striker.strikes_on(struck):
        chance.say("It has nothing that can harm that armour.")
        return Toll(Success.NONE, 0, False), struck.squad
    success, hits = chance.step(score_hits, striker._replace(squad=()), struck.guard)
    if struck.armour is None:
        squad = chance.fold(take_hit, struck.squad, hits)
        return Toll(success, losses(squad).casualties, standing(squad) == 0), squad
    impacts = [Impact(each.impact) for each in hits]
    if struck.is_machine:
        able = [e.impact for e in striker.strikes_on(struck) for _ in range(e.count)]
        impacts = (able * len(hits) if striker.alone else able)[: len(hits)]
    attacks = tuple((impact, struck.armour) for impact in impacts)
    left = chance.fold(_strike_armour, struck.boxes, attacks)
    return Toll(success, struck.boxes - left, left == 0), ()


def score_hits(chance: Chance, striker: Fighter, guard: Die) -> tuple[Success, tuple[Hit, ...]]:
    """Roll a side's dice against the enemy's one. Special weapons' hits come first."""
    higher, total, marks = chance.pool((striker.quality, *striker.dice), guard, striker.specials)
    if higher < Success.MAJOR:
        chance.say("No hits, but more threat on the enemy's test." if higher else "No effect.")
        return Success(higher), ()
    count = count_hits(chance, total, guard)
    special = tuple(striker.special_hits[mark] for mark in marks[:count])
    told = special and not striker.alone
    chance.say("Hits: {}{}.", count, f", {len(special)} by special weapons" if told else "")
    return Success.MAJOR, special + (striker.hit,) * (count - len(special))


def _strike_armour(chance: Chance, boxes_left: int, attack: tuple[Impact, Impact]) -> int:
    if not boxes_left:
        return 0
    return max(0, boxes_left - strike_hull(chance, *attack).boxes)


def end_round(
    chance: Chance,
    sides: tuple[tuple[str, Nerve, Toll], tuple[str, Nerve, Toll]],
    rules: CloseCombatRules,
) -> tuple[Ending, int]:
    """Say how the round ends, and how many confidence levels a side that falls back loses.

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
