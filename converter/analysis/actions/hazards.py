"""Plan an industrial accident, or a fire's rolls for the turn."""

from converter.analysis.actions.plan import (
    Answer,
    Plan,
    Request,
    UnclearRequestError,
    counts,
    impossible,
    named,
)
from converter.analysis.actions.words import describe, losses_words
from converter.engine.accidents import (
    Accident,
    accident,
    accident_bonus,
    accident_hit,
    accident_on_hull,
    burn,
    engulf,
    engulf_vehicle,
    extent,
)
from converter.engine.chance import Chance
from converter.engine.exact import exact
from converter.engine.opposed import Success
from converter.engine.ranges import Cover
from converter.engine.vehicle_fire import Damage, VehicleShot
from converter.engine.wounds import Hit, Losses, Squad, losses, merged, squad_of
from converter.rules.game import GameRules

ACCIDENTS = {each: each.value for each in Accident}
DAMAGES = {each: each.value for each in Damage}


def require_accidents(rules: GameRules) -> None:
    if not rules.accidents.enabled:
        message = "industrial accidents are a house rule, and it is not on"
        raise impossible("rules-off", message, "add --rules industrial-accidents")


def plan_accident(request: Request, rules: GameRules) -> Plan:
    require_accidents(rules)
    success = request.success or Success.MAJOR
    multiplier = request.impact.multiplier if request.impact else 1
    bonus = accident_bonus(request.deliberate, multiplier, rules.accidents)
    victim = request.target or request.unit
    squad = squad_of(victim.roster) if victim else ()
    if (request.cover is not Cover.OPEN or request.in_position) and not squad:
        hint = "name a squad with --target"
        raise UnclearRequestError("cover shields only figures from an explosion", hint)

    def on_figures(happened: Accident) -> Hit | None:
        return accident_hit(happened, rules, request.cover, request.in_position)

    def on_hull(happened: Accident) -> VehicleShot | None:
        return accident_on_hull(happened, victim, rules) if victim else None

    def odds() -> Answer:
        happened = exact(accident, success, bonus, rules.accidents)
        parts = [named("result", "Result", happened, ACCIDENTS)]
        if squad:
            lost = happened.then(lambda each: exact(_losses_of, merged(squad), on_figures(each)))
            parts.append(counts("casualties", "Casualties", lost.map(lambda each: each.casualties)))
        elif victim:
            damage = happened.then(
                lambda each: exact(engulf_vehicle, on_hull(each), rules.vehicles)
            )
            parts.append(named("damage", "Damage", damage, DAMAGES))
        return Answer.of(*parts)

    def play(chance: Chance) -> str:
        happened = play_accident(chance, success, bonus, rules)
        if victim is None or happened is Accident.NONE:
            return happened
        if squad:
            return f"{happened}; {losses_words(_losses_of(chance, squad, on_figures(happened)))}"
        damage = engulf_vehicle(chance, on_hull(happened), rules.vehicles)
        return f"{happened}; {victim.title}: {damage}"

    setup = [f"Roll: d10{f' + {bonus}' * bool(bonus)}"]
    if victim:
        setup.append(f"Within its reach: {victim.title}, {describe(victim)}")
    if (blast := on_figures(Accident.EXPLOSION)) and blast.cover:
        setup.append(f"Against an explosion only, armour is +{blast.cover}, as an open shift")
    title = f"An accident after a {success.name.lower()} success near a hazard"
    return Plan(title, tuple(setup), odds, play)


def _losses_of(chance: Chance, squad: Squad, hit: Hit | None) -> Losses:
    return losses(engulf(chance, squad, hit) if hit else squad)


def play_accident(chance: Chance, success: Success, bonus: int, rules: GameRules) -> Accident:
    """Roll for an accident, and tell how far it reaches and how hard it hits."""
    happened = accident(chance, success, bonus, rules.accidents)
    if hit := accident_hit(happened, rules):
        extent(chance, happened, rules.accidents)
        chance.say("Its impact is {}.", hit.impact)
    return happened


def plan_burning(_: Request, rules: GameRules) -> Plan:
    require_accidents(rules)
    states = {Accident.NONE: "goes out", Accident.FIRE: "burns on", Accident.EXPLOSION: "explodes"}
    spread = {False: "does not spread", True: "spreads"}

    def odds() -> Answer:
        fire = exact(burn, rules.accidents)
        parts = (
            named("result", "Result", fire.map(lambda each: each.state), states),
            named("spread", "A second fire", fire.map(lambda each: each.spreads), spread),
        )
        return Answer.of(*parts)

    def play(chance: Chance) -> str:
        state, spreads = burn(chance, rules.accidents)
        return states[state] + ", and spreads" * spreads

    return Plan("A fire's roll for the turn", ("Roll: d10, then d6 unless it is out",), odds, play)
