"""Find the planner for a request, and refuse any option that it would not read."""

from collections.abc import Callable
from dataclasses import fields

from converter.analysis.actions import aircraft, command, deployment, hazards, morale
from converter.analysis.actions.close_combat import plan_close_combat
from converter.analysis.actions.fire import plan_bare_fire, plan_fire
from converter.analysis.actions.names import Action
from converter.analysis.actions.plan import Plan, Request, UnclearRequestError
from converter.rules.game import GameRules

Planner = tuple[Callable[[Request, GameRules], Plan], str]
"""A planner is a function, with the fields of the request that it reads."""

_GROUND = "unit target distance cover in_position"
_NERVE = "unit quality leadership"
_LINK = f"{_NERVE} target target_quality target_leadership distance levels_skipped fought"
_BARE_FIRE: Planner = (plan_bare_fire, "dice range_die impact armour armour_class figures wounds")
_PLANNERS: dict[Action, Planner] = {
    Action.FIRE: (
        plan_fire,
        f"{_GROUND} rapid_fire facing weapon near_hazard direct out_of_sight quality leadership"
        " specialist flight evading target_confidence",
    ),
    Action.CLOSE_COMBAT: (
        plan_close_combat,
        f"{_GROUND} confidence target_confidence target_suppression flight",
    ),
    Action.CONFIDENCE: (
        morale.plan_confidence,
        f"{_NERVE} motivation threat events casualties earlier_losses untreated figures",
    ),
    Action.REACTION: (morale.plan_reaction, f"{_NERVE} threat"),
    Action.PANIC: (morale.plan_panic, f"{_NERVE} events"),
    Action.END_PANIC: (morale.plan_end_panic, _NERVE),
    Action.REMOVE_SUPPRESSION: (morale.plan_remove_suppression, _NERVE),
    Action.GO_IN_POSITION: (morale.plan_go_in_position, f"{_NERVE} cover"),
    Action.COMMUNICATE: (command.plan_communicate, _LINK),
    Action.TRANSFER: (command.plan_transfer, f"{_LINK} out_of_sight"),
    Action.RALLY: (command.plan_rally, f"{_LINK} target_confidence"),
    Action.NEW_LEADER: (command.plan_new_leader, "unit leadership"),
    Action.PSYCHIC: (morale.plan_psychic, _NERVE),
    Action.TREATMENT: (morale.plan_treatment, "unit power_armour medic"),
    Action.BAIL_OUT: (morale.plan_bail_out, _NERVE),
    Action.REPAIR: (morale.plan_repair, "unit"),
    Action.AIRCRAFT: (aircraft.plan_aircraft, f"{_NERVE} motivation confidence"),
    Action.AIR_DEFENCE: (
        aircraft.plan_air_defence,
        f"{_NERVE} motivation confidence defence armour_class",
    ),
    Action.DROP: (deployment.plan_drop, "unit ground guided from_hover"),
    Action.SPOT: (deployment.plan_spot, "unit quality sensors distance cover in_position"),
    Action.ACCIDENT: (
        hazards.plan_accident,
        "unit target success deliberate impact cover in_position",
    ),
    Action.BURNING: (hazards.plan_burning, ""),
}
_OPTIONS = {"distance": "range", "events": "event"}


def plan(request: Request, rules: GameRules) -> Plan:
    """Plan a request. Raise `InputError` if it is unclear, or if the rules do not allow it."""
    given = [
        field.name
        for field in fields(request)
        if field.name != "action" and getattr(request, field.name) != field.default
    ]
    bare = request.action is Action.FIRE and request.unit is None and request.target is None
    planner, reads = _BARE_FIRE if bare and given else _PLANNERS[request.action]
    # A circumstance that was silently ignored would give a wrong answer that looks right.
    if unread := [name for name in given if name not in reads.split()]:
        kind = "bare dice, which are used as given" if bare else "fire between units"
        subject = kind if request.action is Action.FIRE else f"--action {request.action}"
        hint = f"it takes {', '.join(map(_option, reads.split()))}" if reads else None
        raise UnclearRequestError(f"{_option(unread[0])} has no bearing on {subject}", hint)
    return planner(request, rules)


def units_needed(action: Action) -> int:
    """Count the units that an action needs."""
    reads = _PLANNERS[action][1].split()
    optional = action in (Action.ACCIDENT, Action.REPAIR)
    return 0 if optional else ("unit" in reads) + ("target" in reads)


def _option(field: str) -> str:
    return f"--{_OPTIONS.get(field, field).replace('_', '-')}"
