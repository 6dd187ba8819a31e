"""Warnings and notes: what would surprise a player at the table."""

from collections.abc import Iterator

from converter.common.diagnostics import Diagnostic, note, warning
from converter.common.names import counted
from converter.engine.morale import Nerve, Ordeal, threat_of
from converter.engine.salvos import salvos
from converter.rules.game import GameRules
from converter.stargrunt import Category, Die, Mobility, Unit

# The first that cannot be passed is reported. The everyday ones are warnings.
_ORDEALS = (
    (warning, "being suppressed", Ordeal(first_suppression=True)),
    (warning, "taking a casualty", Ordeal(casualties=1, survivors=2)),
    (note, "heavy casualties", Ordeal(casualties=2, survivors=1)),
    (note, "losing its leader", Ordeal(leader_lost=True)),
)


def cannot_hurt(unit: Unit, rules: GameRules) -> Iterator[Diagnostic]:
    if salvos(unit, rules, close=True):
        return
    hint = "if it should have a weapon, add it to its wargear"
    if _fights(unit):
        yield note("close-combat-only", "it has nothing to fire", unit.span, hint)
    elif unit.vehicle and (unit.vehicle.capacity or unit.vehicle.mobility is Mobility.NONE):
        yield note("cannot-hurt", "it has no weapon, so it can hurt nothing", unit.span, hint)
    else:
        but = " except bare-handed" if unit.melee else ""
        yield warning(
            "cannot-hurt", f"it has no weapon, so it can hurt nothing{but}", unit.span, hint
        )


def _fights(unit: Unit) -> bool:
    """Whether close combat is its trade, with weapons or without."""
    if unit.melee is None:
        return False
    armed = any(weapon.category is Category.MELEE for weapon in unit.weapons)
    return armed or unit.vehicle is not None or any(each.melee_value >= 1 for each in unit.roster)


def impossible_test(unit: Unit, rules: GameRules) -> Iterator[Diagnostic]:
    nerve = Nerve.of(unit)
    if nerve.fearless:
        return
    for report, event, ordeal in _ORDEALS if unit.figures > 1 else _ORDEALS[:1]:
        threat = threat_of(ordeal, unit.motivation, rules.morale)
        if threat is not None and not (check := nerve.check(event, threat)).possible:
            message = f"it cannot pass the confidence test for {event}, which needs {check}"
            hint = "override its quality, leadership or motivation, or expect it to run"
            yield report("impossible-test", message, unit.span, hint)
            return


def squad_too_big(unit: Unit, rules: GameRules) -> Iterator[Diagnostic]:
    if unit.figures > rules.largest_squad:
        parts = -(-unit.figures // rules.largest_squad)
        message = (
            f"{unit.figures} figures are a lot for one squad, which has one volley and one test"
        )
        hint = f"play it as {parts} squads: in an army list, add split {parts}"
        yield warning("squad-too-big", message, unit.span, hint)


def firepower_wasted(unit: Unit, _: GameRules) -> Iterator[Diagnostic]:
    if unit.firepower > max(Die):
        spare = unit.firepower - max(Die)
        message = f"{spare:g} of its {unit.firepower:g} firepower is wasted above {max(Die)}"
        hint = "the spare figures absorb losses; two smaller squads would fire more"
        yield note("firepower-wasted", message, unit.span, hint)


def steps_lost(unit: Unit, _: GameRules) -> Iterator[Diagnostic]:
    owners = [
        *((weapon.label, weapon.working) for weapon in unit.weapons),
        *((figure.name, figure.working) for figure in unit.roster),
    ]
    # A unit repeats its base figure's working.
    shared = {line.key for figure in unit.roster for line in figure.working}
    owners.append(("it", tuple(line for line in unit.working if line.key not in shared)))
    lost = {(name, line.key): line for name, lines in owners for line in lines if line.lost_steps}
    for (name, key), line in lost.items():
        steps = counted(abs(line.lost_steps), "step")
        message = f"{name} loses {steps} of {key.replace('_', ' ')} at {line.value}"
        hint = "dice stop at d4 and d12; override another value to make up for it"
        yield note("steps-lost", message, unit.span, hint)
