"""Plan a drop, or an attempt to spot a hidden unit."""

from converter.analysis.actions.plan import (
    Answer,
    Plan,
    Request,
    UnclearRequestError,
    counts,
    impossible,
    named,
    single,
)
from converter.engine.chance import Chance
from converter.engine.deployment import (
    Ground,
    Jump,
    drop_check,
    hiding_die,
    jumps,
    jumps_from_a_hover,
    land,
    landing_point,
    may_drop,
    spot,
)
from converter.engine.exact import exact
from converter.engine.morale import Nerve
from converter.engine.opposed import Success
from converter.rules.game import GameRules
from converter.stargrunt import Effect


def plan_drop(request: Request, rules: GameRules) -> Plan:
    unit, table, ground = request.unit, rules.drops, request.ground
    if unit is None:
        raise UnclearRequestError("a drop needs a unit", "name it with --unit")
    if request.from_hover and unit.vehicle:
        raise impossible(
            "cannot-drop", f"{unit.title} is not infantry, and cannot jump from a hover"
        )
    if not (request.from_hover or may_drop(unit)):
        hint = "it takes a rule such as Deep Strike, or infantry that are regular or better"
        raise impossible("cannot-drop", f"{unit.title} cannot land as drop troops", hint)
    guided = request.guided or Effect.GUIDED_DROP in unit.effects
    nerve, strays = Nerve.of(unit), not (request.from_hover or guided)
    everyone = (
        jumps_from_a_hover(unit, ground) if request.from_hover else jumps(unit, ground, table)
    )

    def odds() -> Answer:
        landed = exact(land, everyone)
        parts = (
            counts("wounded", "Wounded", landed.map(lambda each: each.wounded)),
            counts("lost", "Lost in the terrain", landed.map(lambda each: each.lost)),
        )
        if not strays:
            return Answer.of(*parts)
        off = exact(landing_point, nerve, table).map(bool)
        point = named("landing", "The landing point", off, {False: "on target", True: "strays"})
        return Answer.of(point, *parts)

    def play(chance: Chance) -> str:
        inches = landing_point(chance, nerve, table) if strays else 0
        wounded, lost = land(chance, everyone)
        where = f'{inches}" off its point' if inches else "on its point"
        return f"it lands {where}, with {wounded} wounded and {lost} lost"

    setup = [_jump_words(each) for each in dict.fromkeys(everyone)]
    if strays:
        check = drop_check(nerve, table)
        setup.insert(0, f'To land on the chosen point: {check}, or it strays {table.stray}"')
    if not (request.from_hover or unit.vehicle):
        setup.append("That roll is also its inches from the point. The unit must then reorganise")
    how = "jumps from a hover" if request.from_hover else "drops"
    where = "water" if ground is Ground.WATER else f"{ground} ground"
    return Plan(f"{unit.title} {how} into {where}", tuple(setup), odds, play)


def _jump_words(jump: Jump) -> str:
    risks = []
    if jump.lost_on:
        always = jump.lost_on >= jump.quality
        risks.append("is lost" if always else f"is lost if {jump.quality} rolls 1-{jump.lost_on}")
    if jump.die:
        rolls = "1" if jump.wounded_on == 1 else f"1-{jump.wounded_on}"
        risks.append(f"is wounded if {jump.die} rolls {rolls}")
    return f"Each {', or '.join(risks) or 'lands safely'}"


def plan_spot(request: Request, rules: GameRules) -> Plan:
    quality = request.quality or (request.unit.quality if request.unit else None)
    if quality is None:
        raise UnclearRequestError("spotting needs a unit", "name it with --unit, or give --quality")
    sensors = request.sensors or rules.hiding.sensors
    hiding = hiding_die(request.distance or 0, request.cover, request.in_position, rules)
    labels = {Success.NONE: "nothing", Success.MINOR: "confirmed", Success.MAJOR: "placed"}
    setup = (f"Quality {quality.die} and sensors {sensors}, against {hiding}",)
    title = f"{request.unit.title if request.unit else 'A unit'} looks at a hidden marker"
    return single(title, setup, labels, spot, quality.die, sensors, hiding)
