"""Plan a charge, and the close combat that follows it."""

from collections.abc import Iterator
from fractions import Fraction

from converter.analysis.actions.aircraft import check_flight
from converter.analysis.actions.plan import (
    Answer,
    Distribution,
    Plan,
    Request,
    UnclearRequestError,
    counts,
    impossible,
    named,
)
from converter.analysis.actions.words import dice_words, state_words
from converter.common.limits import DICE
from converter.engine.aircraft import Flight, is_aircraft
from converter.engine.assault import (
    assault,
    charge_die,
    charges_on,
    fighter_of,
    fires_at_charge,
    longest_charge,
    pinning_markers,
    shot_at_charge,
    stand_threat,
)
from converter.engine.chance import Chance
from converter.engine.close_combat import Ending, Fighter, round_odds
from converter.engine.combatant import Combatant, Strengths
from converter.engine.exact import Odds, exact
from converter.engine.fire import Volley, fire_odds
from converter.engine.morale import Confidence, confidence_test, passes
from converter.engine.ranges import Cover
from converter.engine.turn import Order, combat_move, forbidden, reaction_for
from converter.engine.vehicle_fire import Damage, fire_at_vehicle
from converter.engine.wounds import Hit, merged
from converter.rules.game import GameRules
from converter.stargrunt import Die, Unit

_Steps = tuple[tuple[str, Fraction], ...]


def plan_close_combat(request: Request, rules: GameRules) -> Plan:
    unit, target = request.unit, request.target
    if unit is None or target is None:
        raise UnclearRequestError(
            "close combat needs two units", "name them with --unit and --target"
        )
    distance = request.distance or 0
    in_cover = request.in_position or request.cover is not Cover.OPEN

    def sides() -> tuple[Combatant, Combatant]:
        defender = _side(target, request.target_confidence, rules)
        defender.suppression = min(request.target_suppression, rules.morale.most_suppression)
        return _side(unit, request.confidence, rules), defender

    check_flight(request.flight, target)
    if is_aircraft(target) and request.flight is not Flight.GROUNDED:
        hint = "add --flight grounded, if it has landed"
        raise impossible("cannot-charge", f"{target.title} is flying, and cannot be charged", hint)
    attacker, defender = sides()
    if unit.melee is None or (die := charge_die(unit)) is None:
        raise impossible("cannot-charge", f"{unit.title} cannot charge", "try --action fire")
    if reason := forbidden(Order.CHARGE, attacker.condition()):
        raise impossible("cannot-charge", f"{unit.title} cannot charge while {reason}")
    if distance > (longest := longest_charge(unit, rules)):
        hint = f'the most that its two combat moves can reach is {longest}"'
        raise impossible("out-of-range", f'{unit.title} cannot charge {distance:g}"', hint)
    charger, charged = fighter_of(attacker, charging=True), fighter_of(defender, in_cover=in_cover)
    for each in (charger, charged):
        DICE.check(1 + len(each.dice) + len(each.specials))
    check = reaction_for(Order.CHARGE, attacker.nerve, attacker.condition(), rules)
    assert check is not None
    threat = stand_threat(unit, target, rules.close_combat)

    flees = defender.confidence >= Confidence.BROKEN and target.melee is not None

    def odds() -> Answer:
        stands = Fraction() if flees else exact(confidence_test, charged.nerve, threat).chance(0)
        steps: _Steps = (
            ("charges", exact(passes, check).chance(True)),
            ("defender stands", stands),
        )
        steps += _approach(attacker, defender, die, distance)
        lead_up = Distribution("charge", "Each step of the charge", steps)
        first, second = (each._replace(squad=merged(each.squad)) for each in (charger, charged))
        taken, dealt, ending = round_odds(first, second, rules.close_combat)
        parts = (
            lead_up,
            counts(
                "casualties", "Round 1: the defender's losses", dealt.map(lambda t: t.casualties)
            ),
            counts("losses", "Round 1: the attacker's losses", taken.map(lambda t: t.casualties)),
            named("ending", "After round 1", ending, {each: each.value for each in Ending}),
        )
        return Answer.of(*parts)

    def play(chance: Chance) -> str:
        first, second = sides()
        ending, _ = assault(chance, first, second, distance, in_cover)
        return f"{ending}. {state_words(first)}. {state_words(second)}"

    stand = "no test" if charged.nerve.fearless else charged.nerve.check("", threat)
    defence = f"To stand, at threat {threat}: {stand}"
    if flees:
        defence = f"The defender is {defender.confidence}: it falls back untested, and is routed"
    move = f'Two combat moves of {die} x {rules.command.combat_move}", with free fire between them'
    setup = (
        f"To charge: {check}. {defence}",
        *([move] if distance else []),
        *_strike_words(charger, charged),
        *_strike_words(charged, charger),
    )
    where = f', from {distance:g}"' if distance else ""
    return Plan(f"{unit.title} charges {target.title}{where}", setup, odds, play)


def _approach(attacker: Combatant, defender: Combatant, die: Die, distance: float) -> _Steps:
    """Give the chances of a charge at a defender that stands. Those to reach ignore its fire."""
    rules = attacker.rules
    moves = exact(combat_move, die, rules)
    both = moves.then(lambda first: moves.map(lambda second: first + second))
    fires = exact(fires_at_charge, defender.nerve, pinning_markers(defender), rules.close_combat)
    stopped = moves.then(lambda first: _stopped_by_fire(attacker, defender, distance - first))
    return (
        ("reaches at once", moves.mean(lambda inches: inches >= distance)),
        ("reaches", both.mean(lambda inches: inches >= distance)),
        ("stopped by fire", stopped.chance(True) * fires.chance(True)),
    )


def _stopped_by_fire(attacker: Combatant, defender: Combatant, gap: float) -> Odds[bool]:
    shot = shot_at_charge(defender, attacker.unit, gap) if gap > 0 else None
    if shot is None:
        return Odds.certain(False)
    DICE.check(len(shot.roll.dice))
    most = attacker.boxes or attacker.figures
    if isinstance(shot.roll, Volley):
        lost = fire_odds(shot.roll, attacker.squad).losses.map(lambda each: each.casualties)
    else:
        results = exact(fire_at_vehicle, shot.roll, attacker.rules.vehicles)
        lost = results.map(lambda r: most if r.damage is Damage.IMMOBILISED else r.boxes)

    def goes_on(casualties: int) -> Odds[bool]:
        wiped_out = casualties >= most
        return Odds.certain(False) if wiped_out else exact(charges_on, attacker.nerve, casualties)

    return lost.then(goes_on).map(lambda on: not on)


def _side(unit: Unit, confidence: Confidence | None, rules: GameRules) -> Combatant:
    side = Combatant(Strengths(unit, rules))
    if confidence is not None:
        side.confidence = confidence
    return side


def _strike_words(striker: Fighter, struck: Fighter) -> Iterator[str]:
    if not (striker.dice or striker.specials):
        return
    dice = dice_words((striker.quality, *striker.dice, *(die for die, _ in striker.specials)))
    if struck.is_machine:
        able = (
            f"{each.count} x {each.impact} ({each.name})" for each in striker.strikes_on(struck)
        )
        damage = ", then ".join(able) or "nothing"
    else:
        special = ", ".join(
            _damage_words(e, struck) for e in striker.special_hits if e != striker.hit
        )
        damage = _damage_words(striker.hit, struck) + f" (special weapons {special})" * bool(
            special
        )
    armour = f" against armour {struck.armour}" if struck.armour else ""
    yield f"{striker.name}: {dice} against {struck.guard}; damage {damage}{armour}"


def _damage_words(hit: Hit, struck: Fighter) -> str:
    pierces = any(hit.ap <= group.save.pierced_by for group in struck.squad)
    return f"{hit.impact}{f' with AP {hit.ap}' * pierces}"
