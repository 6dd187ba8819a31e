"""Industrial accidents."""

from converter.analysis.actions.plan import (
    Answer,
    Plan,
    Request,
    counts,
    impossible,
    numbers_of,
    single,
)
from converter.analysis.actions.words import describe, losses_words
from converter.engine.accidents import (
    Accident,
    accident,
    accident_bonus,
    accident_hit,
    burn,
    engulf,
    extent,
)
from converter.engine.chance import Chance
from converter.engine.exact import Odds, exact
from converter.engine.opposed import Success
from converter.engine.wounds import Squad, losses, merged, squad_of
from converter.rules.game import GameRules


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
    title = f"An accident after a {success.name.lower()} success near a hazard"
    setup = (f"Roll: d10{f' + {bonus}' * bool(bonus)}",)
    labels = {each: each.value for each in Accident}
    plan = single(title, setup, labels, accident, success, bonus, rules.accidents)

    def caught(happened: Accident) -> Odds[int]:
        hit = accident_hit(happened, rules)
        after = exact(engulf, merged(squad), hit) if hit else Odds.certain(squad)
        return after.map(lambda each: losses(each).casualties)

    def odds() -> Answer:
        parts = plan.odds().distributions
        if squad:
            fallen = exact(accident, success, bonus, rules.accidents).then(caught)
            parts += (counts("casualties", "Casualties", fallen),)
        return Answer(numbers_of(*parts), parts)

    within = (f"Within its reach: {victim.title}, {describe(victim)}",) if victim and squad else ()
    return Plan(
        title,
        setup + within,
        odds,
        lambda chance: play_accident(chance, success, bonus, squad, rules),
    )


def play_accident(
    chance: Chance, success: Success, bonus: int, squad: Squad, rules: GameRules
) -> str:
    happened = accident(chance, success, bonus, rules.accidents)
    hit = accident_hit(happened, rules)
    if hit is None:
        return happened
    extent(chance, happened, rules.accidents)
    chance.say("Each figure there takes impact {}.", hit.impact)
    return f"{happened}; {losses_words(losses(engulf(chance, squad, hit)))}" if squad else happened


def plan_burning(_: Request, rules: GameRules) -> Plan:
    require_accidents(rules)
    labels = {Accident.NONE: "goes out", Accident.FIRE: "burns on", Accident.EXPLOSION: "explodes"}
    return single("A fire's roll for the turn", ("Roll: d10",), labels, burn, rules.accidents)
