"""A charge, and the close combat that follows it."""

from collections.abc import Iterator

from converter.analysis.actions.plan import (
    Answer,
    Distribution,
    Plan,
    Request,
    UnclearRequestError,
    counts,
    impossible,
    named,
    numbers_of,
)
from converter.analysis.actions.words import dice_words, state_words
from converter.common.limits import DICE
from converter.engine.assault import assault, charge_die, fighter_of, longest_charge, stand_threat
from converter.engine.chance import Chance
from converter.engine.close_combat import Ending, Fighter, round_odds
from converter.engine.combatant import Combatant, Strengths
from converter.engine.exact import exact
from converter.engine.morale import Confidence, confidence_test, passes
from converter.engine.ranges import Cover
from converter.engine.turn import Order, combat_move, forbidden, reaction_for
from converter.engine.wounds import merged
from converter.rules.game import GameRules
from converter.stargrunt import Unit


def plan_close_combat(request: Request, rules: GameRules) -> Plan:
    unit, target = request.unit, request.target
    if unit is None or target is None:
        raise UnclearRequestError(
            "close combat needs two units", "name them with --unit and --target"
        )
    distance = request.distance or 0
    in_cover = request.in_position or request.cover is not Cover.OPEN

    def sides() -> tuple[Combatant, Combatant]:
        return _side(unit, request.confidence, rules), _side(
            target, request.target_confidence, rules
        )

    attacker, defender = sides()
    if unit.melee is None or (die := charge_die(unit)) is None:
        raise impossible("cannot-charge", f"{unit.title} cannot charge", "try --action fire")
    if reason := forbidden(Order.CHARGE, attacker.condition()):
        raise impossible("cannot-charge", f"{unit.title} cannot charge while {reason}")
    if distance > (longest := longest_charge(unit, rules)):
        hint = f'its longest combat move is {longest}"'
        raise impossible("out-of-range", f'{unit.title} cannot charge {distance:g}"', hint)
    charger, charged = fighter_of(attacker, charging=True), fighter_of(defender, in_cover=in_cover)
    for each in (charger, charged):
        DICE.check(1 + len(each.dice) + len(each.specials))
    check = reaction_for(Order.CHARGE, attacker.nerve, attacker.condition(), rules)
    assert check is not None
    threat = stand_threat(unit, target, rules.close_combat)

    def odds() -> Answer:
        stands = exact(confidence_test, charged.nerve, threat).chance(0)
        reaches = exact(combat_move, die, rules).mean(lambda inches: inches >= distance)
        steps = (("charges", exact(passes, check).chance(True)), ("defender stands", stands))
        lead_up = Distribution("charge", "Each step of the charge", (*steps, ("reaches", reaches)))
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
        return Answer(numbers_of(*parts), parts)

    def play(chance: Chance) -> str:
        first, second = sides()
        ending, _ = assault(chance, first, second, distance, in_cover)
        return f"{ending}. {state_words(first)}. {state_words(second)}"

    stand = "no test" if charged.nerve.fearless else charged.nerve.check("", threat)
    setup = (
        f"To charge: {check}. To stand, at threat {threat}: {stand}",
        *_strike_words(charger, charged),
        *_strike_words(charged, charger),
    )
    where = f', from {distance:g}"' if distance else ""
    return Plan(f"{unit.title} charges {target.title}{where}", setup, odds, play)


def _side(unit: Unit, confidence: Confidence | None, rules: GameRules) -> Combatant:
    side = Combatant(Strengths(unit, rules))
    if confidence is not None:
        side.confidence = confidence
    return side


def _strike_words(striker: Fighter, struck: Fighter) -> Iterator[str]:
    if struck.armour:
        impacts = ", ".join(
            f"{striker.strikes.count(each)} x {each}" for each in dict.fromkeys(striker.strikes)
        )
        yield f"{striker.name}: {impacts or 'nothing'} against armour {struck.armour}"
    elif striker.dice or striker.specials:
        dice = dice_words((striker.quality, *striker.dice, *(die for die, _ in striker.specials)))
        special = ", ".join(dict.fromkeys(str(damage) for _, damage in striker.specials))
        extra = f" (special weapons {special})" if special else ""
        yield f"{striker.name}: {dice} against {struck.guard}; damage {striker.hit.impact}{extra}"
