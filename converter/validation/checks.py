"""Check each unit and each army. An error makes a unit unplayable, and the rest would surprise."""

from collections.abc import Callable, Iterator, Sequence

from converter.common.diagnostics import Diagnostic, error, note, warning
from converter.common.names import counted, fold
from converter.engine.morale import Nerve, Ordeal, threat_of
from converter.engine.salvos import salvos
from converter.rules.game import GameRules
from converter.stargrunt import Category, Die, Force, Formation, Mobility, Unit


def too_many_weapons(unit: Unit, _: GameRules) -> Iterator[Diagnostic]:
    if unit.vehicle:
        return
    carried = {weapon.name: weapon.count for weapon in unit.weapons if weapon.count > unit.figures}
    for name, count in carried.items():
        message = f"it has {count} of {name}, but only {counted(unit.figures, 'figure')}"
        yield error("too-many-weapons", message, unit.span, "take fewer of them, or add figures")
    fired = sum({(each.name, each.bearers): each.firing for each in unit.weapons}.values())
    if fired > unit.figures and not carried:
        message = f"it fires {fired} weapons, but has only {counted(unit.figures, 'figure')}"
        yield error("too-many-weapons", message, unit.span, "take fewer weapons, or add figures")


def crew_missing(unit: Unit, _: GameRules) -> Iterator[Diagnostic]:
    if unit.vehicle:
        return
    served = {(each.name, each.bearers): each for each in unit.weapons if each.crew > 1}
    needed = sum(weapon.crew * weapon.firing for weapon in served.values())
    if needed > unit.figures:
        names = list(dict.fromkeys(name for name, _ in served))
        message = f"it needs {needed} figures to crew {' and '.join(names)}, and has {unit.figures}"
        hint = f"add figures, or let one fire it alone with the override {names[0]}: crew = 1"
        yield error("crew-missing", message, unit.span, hint)


def armour_above_size(unit: Unit, _: GameRules) -> Iterator[Diagnostic]:
    if unit.vehicle and (best := unit.vehicle.armour_class.best) > unit.vehicle.size:
        message = f"armour class {best} is above its size, {unit.vehicle.size}"
        hint = f"set size = {best}, or a lower armour class"
        yield error("armour-above-size", message, unit.span, hint)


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
    """Tell whether close combat is its trade, with weapons or without."""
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


def no_commander(force: Force) -> Iterator[Diagnostic]:
    spans = {unit.id: unit.span for unit in force.units}
    for formation in _formations(force.formations):
        # A lone unit has no one to command.
        if formation.commander is None and len(formation.units) + len(formation.formations) > 1:
            first = next((each.units[0] for each in _formations([formation]) if each.units), "")
            name = f'{formation.level} "{formation.name}"'
            message = f"{name} has no commander to transfer actions or to rally it"
            hint = "add a command squad to it, or write commander after one of its units"
            yield warning("no-commander", message, spans.get(first) or force.span, hint)


def _formations(formations: Sequence[Formation]) -> Iterator[Formation]:
    for formation in formations:
        yield formation
        yield from _formations(formation.formations)


def transport_overloaded(force: Force) -> Iterator[Diagnostic]:
    rides = {unit.id: unit.rides_in for unit in force.units}
    aboard: dict[str | None, int] = {}
    for unit in force.units:
        ride = unit.rides_in or rides.get(unit.attached_to or "")
        # A squad's own transport may be a card of the same unit.
        if ride and ride != unit.id:
            aboard[ride] = aboard.get(ride, 0) + unit.figures
    for transport in force.units:
        capacity = transport.vehicle.capacity if transport.vehicle else 0
        if (figures := aboard.get(transport.id, 0)) > capacity:
            message = f"it carries {counted(figures, 'figure')}, and has room for {capacity}"
            hint = f"put some on foot, split the squad, or set capacity = {figures}"
            found = warning("transport-overloaded", message, transport.span, hint)
            yield found.but(unit=transport.name)


def duplicate_callsign(force: Force) -> Iterator[Diagnostic]:
    holders: dict[str, Unit] = {}
    for unit in force.units:
        if unit.callsign:
            first = holders.setdefault(fold(unit.callsign) or unit.callsign, unit)
            if first is not unit:
                message = f'its callsign "{unit.callsign}" is also that of {first.id}, {first.name}'
                hint = "give each unit a callsign of its own"
                yield warning("duplicate-callsign", message, unit.span, hint).but(unit=unit.name)


UNIT_CHECKS: tuple[Callable[[Unit, GameRules], Iterator[Diagnostic]], ...] = (
    too_many_weapons,
    crew_missing,
    armour_above_size,
    cannot_hurt,
    impossible_test,
    squad_too_big,
    firepower_wasted,
    steps_lost,
)
ARMY_CHECKS: tuple[Callable[[Force], Iterator[Diagnostic]], ...] = (
    no_commander,
    transport_overloaded,
    duplicate_callsign,
)


def validate(force: Force, rules: GameRules) -> tuple[Force, tuple[Diagnostic, ...]]:
    """Add each unit's findings to it. Return the force, and the findings about the whole."""
    units = tuple(_checked(unit, rules) for unit in force.units)
    checks = ARMY_CHECKS if force.kind == "army" else ()
    return force.but(units=units), tuple(each for check in checks for each in check(force))


def _checked(unit: Unit, rules: GameRules) -> Unit:
    found = [each.but(unit=unit.name) for check in UNIT_CHECKS for each in check(unit, rules)]
    return unit.but(diagnostics=(*unit.diagnostics, *found)) if found else unit
