"""Plan the tests that one unit takes: of its nerve, for its wounded and for its vehicle."""

from converter.analysis.actions.names import Event
from converter.analysis.actions.plan import Plan, Request, UnclearRequestError, impossible, single
from converter.analysis.actions.words import confidence_words
from converter.engine.chance import Chance
from converter.engine.crew import bails_out, leaving_a_wreck, repairs
from converter.engine.morale import (
    Check,
    Nerve,
    Ordeal,
    Recovery,
    Shock,
    can_panic,
    confidence_test,
    panics,
    passes,
    recover_from_panic,
    threat_of,
)
from converter.engine.ranges import Cover
from converter.engine.turn import Condition, Order, reaction_for
from converter.engine.wounds import Treatment, treat, treatment_bonus, treatment_table
from converter.rules.game import GameRules
from converter.stargrunt import Effect, Motivation, Quality, Unit

PASSES = {True: "passes", False: "fails"}
_LEVELS = {0: "holds", 1: "loses one level", 2: "loses two levels"}
_MARKERS = {0: "holds", 1: "suppression marker", 2: "panic marker"}
_SHOCKS = frozenset(each.value for each in Shock)


def nerve_of(
    unit: Unit | None,
    quality: Quality | None,
    leadership: int | None,
    motivation: Motivation | None,
) -> tuple[str, Nerve]:
    """Return a name and a nerve. Values that are given stand in for the unit's own."""
    if unit is None and (quality is None or leadership is None):
        hint = "name it with --unit, or give its values, as in --quality regular --leadership 2"
        raise UnclearRequestError("this test needs a unit", hint)
    own = Nerve.of(unit) if unit else Nerve(Quality.REGULAR.die, 0)
    nerve = Nerve(
        quality.die if quality else own.quality,
        leadership or own.leadership,
        motivation or own.motivation,
        own.fearless,
        own.lone,
    )
    values = f"{Quality.of(nerve.quality)}, leadership {nerve.leadership}"
    return f"{unit.title} ({values})" if unit else f"A unit ({values})", nerve


def tester(request: Request) -> tuple[str, Nerve]:
    return nerve_of(request.unit, request.quality, request.leadership, request.motivation)


def plan_confidence(request: Request, rules: GameRules) -> Plan:
    name, nerve = tester(request)
    described = request.events or request.casualties or request.untreated or request.earlier_losses
    if (request.threat is None) == (not described):
        hint = "as in --casualties 2, --event first-suppression or --threat 2"
        raise UnclearRequestError("give either what happened or the threat", hint)
    threat = request.threat
    if threat is None:
        threat = threat_of(_ordeal(request), nerve.motivation, rules.morale)
    title = f"{name} tests its confidence"
    labels = _MARKERS if nerve.lone else _LEVELS
    if threat is None:
        setup = f"With {nerve.motivation} motivation, that calls for no test"
        return single(title, (setup,), labels, _no_test)
    setup = confidence_words(nerve, threat)
    return single(title, (setup,), labels, confidence_test, nerve, threat)


def _no_test(_: Chance) -> int:
    return 0


def _ordeal(request: Request) -> Ordeal:
    events = request.events
    if shocks := [each for each in events if each in _SHOCKS]:
        raise UnclearRequestError(f"{shocks[0]} is a cause of panic", "use --action panic")
    casualties = max(request.casualties, Event.LEADER_LOST in events)
    figures = request.figures or (request.unit.figures if request.unit else None)
    if figures is None and request.casualties:
        raise UnclearRequestError("casualties need the unit's full strength", "add --figures")
    full = figures or 2 * casualties + request.earlier_losses + 1
    survivors = full - request.earlier_losses - casualties
    if survivors < 1:
        raise impossible("no-survivors", f"of {full}, that leaves no one to take the test")
    return Ordeal(
        first_suppression=Event.FIRST_SUPPRESSION in events,
        casualties=casualties,
        survivors=survivors,
        full_strength=full,
        leader_lost=Event.LEADER_LOST in events,
        bombarded=Event.BOMBARDED in events,
        abandoning=Event.ABANDONING in events,
        untreated=request.untreated,
        pinning=Event.PINNED in events,
    )


def _plain(title: str, check: Check | None) -> Plan:
    assert check is not None
    return single(title, (f"It needs {check}",), PASSES, passes, check)


def plan_reaction(request: Request, _: GameRules) -> Plan:
    name, nerve = tester(request)
    threat = request.threat or 0
    title = f"{name} takes a reaction test at threat {threat}"
    return _plain(title, nerve.check("The reaction test", threat))


def plan_remove_suppression(request: Request, rules: GameRules) -> Plan:
    name, nerve = tester(request)
    check = reaction_for(Order.REMOVE_SUPPRESSION, nerve, Condition(), rules)
    return _plain(f"{name} tries to remove a suppression marker", check)


def plan_go_in_position(request: Request, rules: GameRules) -> Plan:
    name, nerve = tester(request)
    in_cover = request.cover is not Cover.OPEN
    check = reaction_for(Order.GO_IN_POSITION, nerve, Condition(in_cover=in_cover), rules)
    return _plain(f"{name} goes in position, {'in cover' if in_cover else 'in the open'}", check)


def plan_psychic(request: Request, rules: GameRules) -> Plan:
    name, nerve = tester(request)
    unit = request.unit
    if unit and not (unit.powers or any(weapon.psychic for weapon in unit.weapons)):
        hint = "for the same roll by any unit, use --action reaction"
        raise impossible("no-powers", f"{unit.title} has no psychic power", hint)
    check = nerve.check("The psychic test", rules.morale.psychic_threat)
    return _plain(f"{name} uses a psychic power", check)


def plan_panic(request: Request, rules: GameRules) -> Plan:
    name, nerve = tester(request)
    if len(request.events) > 1 or not _SHOCKS.issuperset(request.events):
        raise UnclearRequestError("panic has one cause", f"give one --event of {', '.join(Shock)}")
    # With no cause named, take the one that can panic the most troops.
    shock = Shock(request.events[0]) if request.events else Shock.TERROR
    needs = f"it needs {nerve.check('', rules.morale.panic_threat)}"
    setup = f"Cause: {shock}; {needs if can_panic(nerve, shock, rules.morale) else 'no test'}"
    labels = {False: "holds", True: "panics"}
    return single(f"{name} tests for panic", (setup,), labels, panics, nerve, shock, rules.morale)


def plan_end_panic(request: Request, rules: GameRules) -> Plan:
    name, nerve = tester(request)
    cost = "an action" if nerve.lone else "the whole activation"
    setup = (f"It takes {cost}, and needs {nerve.check('', rules.morale.panic_threat)}",)
    never = Recovery.LEVEL_LOST if nerve.lone else Recovery.REMOVED
    labels = {each: each.value for each in Recovery if each is not never}
    title = f"{name} tries to end its panic"
    return single(title, setup, labels, recover_from_panic, nerve, rules.morale)


def plan_treatment(request: Request, rules: GameRules) -> Plan:
    unit, table = request.unit, rules.treatment
    effects = (unit.effects if unit else frozenset()) | ({Effect.MEDIC} if request.medic else set())
    power_armour = request.power_armour or bool(unit and unit.power_armour)
    bonus = treatment_bonus(effects, table)
    results = (*(result for _, result in treatment_table(power_armour, table)), Treatment.FIT)
    title = f"Treating a wounded figure{f' of {unit.title}' if unit else ''}"
    setup = f"Roll: d6{f' + {bonus}' * bool(bonus)}{', at once, for power armour' * power_armour}"
    labels = {each: each.value for each in results}
    return single(title, (setup,), labels, treat, power_armour, bonus, table)


def _crewed(request: Request) -> Unit | None:
    unit = request.unit
    if unit and not (unit.vehicle and unit.vehicle.crew):
        raise impossible("no-crew", f"{unit.title} is not a vehicle with a crew")
    return unit


def plan_bail_out(request: Request, rules: GameRules) -> Plan:
    _crewed(request)
    table = rules.vehicles
    name, nerve = tester(request)
    setup = (
        confidence_words(nerve, table.bail_out_threat),
        f"From a wreck there is no test: those aboard leave {leaving_a_wreck(table)}",
    )
    labels = {False: "stays aboard", True: "bails out"}
    return single(f"{name} is immobilised", setup, labels, bails_out, nerve, table)


def plan_repair(request: Request, rules: GameRules) -> Plan:
    unit = _crewed(request)
    title = f"{unit.title if unit else 'A vehicle'} has its systems out"
    setup = ("For one action, once in an activation, it rolls d6",)
    return single(title, setup, {True: "repaired", False: "still out"}, repairs, rules.vehicles)
