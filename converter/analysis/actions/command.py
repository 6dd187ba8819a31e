"""Plan the tests between a commander and a subordinate."""

from converter.analysis.actions.morale import PASSES, nerve_of, tester
from converter.analysis.actions.plan import Plan, Request, UnclearRequestError, impossible, single
from converter.engine.command import (
    BEST_LEADERSHIP,
    WORST_LEADERSHIP,
    Contact,
    communication,
    gets_through,
    next_leader,
    rally,
    rally_checks,
    transfer,
    transfer_check,
)
from converter.engine.morale import Check, Confidence
from converter.rules.game import GameRules
from converter.stargrunt import Fatigue, Leaders, Quality


def _link(request: Request) -> tuple[str, str, Contact]:
    if request.target is None and request.target_leadership is None:
        hint = "name it with --target, or give --target-quality and --target-leadership"
        raise UnclearRequestError("this needs a second unit", hint)
    quality = request.target_quality or (None if request.target else Quality.REGULAR)
    sender, first = tester(request)
    receiver, second = nerve_of(request.target, quality, request.target_leadership, None)
    link = Contact(
        first,
        second,
        float("inf") if request.distance is None else request.distance,
        not request.out_of_sight,
        request.levels_skipped,
        request.fought,
    )
    return sender, receiver if request.target else receiver.lower(), link


def _require_commander(request: Request) -> None:
    if request.unit and request.unit.leaders is Leaders.HERO:
        message = f"{request.unit.title} is a hero, outside the chain of command"
        hint = "override it with leaders = commander, or give --quality and --leadership alone"
        raise impossible("not-a-commander", message, hint)


def _call_words(check: Check | None) -> str:
    return f"The communication needs {check}" if check else "The communication needs no roll"


def plan_communicate(request: Request, rules: GameRules) -> Plan:
    sender, receiver, link = _link(request)
    check = communication(link, rules.command)
    return single(f"{sender} calls {receiver}", (_call_words(check),), PASSES, gets_through, check)


def plan_transfer(request: Request, rules: GameRules) -> Plan:
    _require_commander(request)
    sender, receiver, link = _link(request)
    setup = (_call_words(transfer_check(link, rules.command)),)
    title = f"{sender} transfers an action to {receiver}"
    return single(title, setup, PASSES, transfer, link, rules.command)


def plan_rally(request: Request, rules: GameRules) -> Plan:
    _require_commander(request)
    sender, receiver, link = _link(request)
    if link.receiver.lone:
        message = f"{receiver} is a lone figure, with no confidence level to regain"
        raise impossible("cannot-rally", message, "he clears his markers with his own actions")
    fatigue = request.target.fatigue if request.target else Fatigue.FRESH
    before = Confidence.BROKEN if request.target_confidence is None else request.target_confidence
    if before <= (best := Confidence.best_for(fatigue)):
        raise impossible("cannot-rally", f"{fatigue} troops cannot be rallied above {best}")
    call, answer = rally_checks(link, rules.command)
    setup = (_call_words(call), f"The unit then needs {answer}, to regain a level")
    labels = {Confidence(before - 1): PASSES[True], before: PASSES[False]}
    title = f"{sender} rallies {receiver}"
    return single(title, setup, labels, rally, link, before, fatigue, rules.command)


def plan_new_leader(request: Request, rules: GameRules) -> Plan:
    leadership = request.leadership or (request.unit.leadership if request.unit else None)
    if leadership is None:
        raise UnclearRequestError("this needs a unit", "name it with --unit, or give --leadership")
    labels = {each: f"leadership {each}" for each in range(BEST_LEADERSHIP, WORST_LEADERSHIP + 1)}
    setup = ("The unit takes a suppression marker, and rolls d6",)
    title = f"A leader of leadership {leadership} is replaced"
    return single(title, setup, labels, next_leader, leadership, rules.command)
