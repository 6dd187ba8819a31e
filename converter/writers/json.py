"""Write the JSON that scripts rely on. Keys may be added, never renamed: see docs/json.md."""

import json
import re
from collections.abc import Iterable

from pydantic_core import to_json

from converter.common.diagnostics import Diagnostic, Span
from converter.engine.salvos import Salvo, small_arms_dice, squad_volley
from converter.mapping.result import Conversion
from converter.rules.game import GameRules
from converter.stargrunt import (
    Die,
    Figure,
    Force,
    Formation,
    Impact,
    Melee,
    Rule,
    SaveBonus,
    SpecialMelee,
    Strike,
    Unit,
    Vehicle,
    Weapon,
)
from converter.writers.choices import JSON_FORMAT

Record = dict[str, object]


def write_json(conversion: Conversion) -> str:
    document = _record(
        format=JSON_FORMAT,
        rules=list(conversion.rules.names),
        forces=[_force(force, conversion.rules_of(force).game) for force in conversion.forces],
        diagnostics=[_diagnostic(each) for each in conversion.diagnostics],
    )
    try:
        text = to_json(document, indent=2).decode()
    except ValueError:  # Only the standard encoder, ten times slower, takes a name of stray bytes.
        text = json.dumps(document, indent=2)
    # Escaped to ASCII, so that it survives any console and any pipe.
    return re.sub(r"[^\0-~]", lambda odd: json.dumps(odd[0])[1:-1], text) + "\n"


def write_diagnostics(diagnostics: Iterable[Diagnostic]) -> str:
    records = [_diagnostic(each) for each in diagnostics]
    return json.dumps({"format": JSON_FORMAT, "diagnostics": records}, indent=1)


def _diagnostic(diagnostic: Diagnostic) -> Record:
    return _record(
        severity=diagnostic.severity,
        code=diagnostic.code,
        message=diagnostic.message,
        **_place(diagnostic.span),
        column=diagnostic.span.column if diagnostic.span else None,
        unit=diagnostic.unit,
        hint=diagnostic.hint,
    )


def weapon_record(weapon: Weapon) -> Record:
    return _record(
        name=weapon.label,
        weapon=weapon.name,
        mode=weapon.mode or None,
        count=weapon.count,
        firing=weapon.firing,
        category=weapon.category,
        **{"class": weapon.weapon_class},
        firepower=weapon.firepower,
        firepower_die=weapon.firepower_die,
        further_dice=_dice(weapon.further_dice),
        blast_dice=_dice(weapon.blast_dice),
        impact=weapon.impact,
        impact_vs_armour=weapon.impact_vs_armour,
        ap=weapon.ap,
        close_only=weapon.close_only,
        max_range=weapon.max_range,
        light=weapon.light,
        harms_armour=weapon.harms_armour,
        harms_class=weapon.harms_class,
        blast=weapon.blast or None,
        fire_control=weapon.fire_control,
        crew=weapon.crew,
        set_up=weapon.set_up,
        encumbers=weapon.encumbers,
        one_shot=weapon.one_shot,
        psychic=weapon.psychic,
        bearers=list(weapon.bearers),
        effects=sorted(weapon.effects),
        rules=_rules(weapon.rules),
        overridden=sorted(weapon.overridden),
    )


def _record(**values: object) -> Record:
    """Dice become strings and whole numbers ints. A key that does not apply is left out."""
    record: Record = {}
    for key, value in values.items():
        if value is None:
            continue
        if type(value) in (Die, Impact):
            record[key] = str(value)
        elif isinstance(value, float) and value.is_integer():
            record[key] = int(value)
        else:
            record[key] = value
    return record


def _place(span: Span | None) -> Record:
    return {"file": span.file, "line": span.line} if span else {}


def _rules(rules: Iterable[Rule]) -> list[Record]:
    return [_record(name=rule.name, text=rule.text) for rule in rules]


def _force(force: Force, rules: GameRules) -> Record:
    return _record(
        name=force.name,
        kind=force.kind,
        edition=force.edition,
        accent=force.accent,
        value=force.value,
        units=[_unit(unit, rules) for unit in force.units],
        formations=[_formation(each) for each in force.formations],
        armoury=[weapon_record(weapon) for weapon in force.armoury],
        skipped=[
            _record(name=each.name, reason=each.reason, **_place(each.span))
            for each in force.skipped
        ],
    )


def _formation(formation: Formation) -> Record:
    return _record(
        level=formation.level,
        name=formation.name,
        commander=formation.commander,
        units=list(formation.units),
        formations=[_formation(each) for each in formation.formations],
    )


def _unit(unit: Unit, rules: GameRules) -> Record:
    return _record(
        name=unit.name,
        id=unit.id or None,
        callsign=unit.callsign,
        model=unit.model,
        kind=unit.kind,
        role=unit.role,
        points=unit.points,
        value=unit.value,
        figures=unit.figures,
        quality=unit.quality,
        quality_die=unit.quality.die,
        leadership=unit.leadership,
        motivation=unit.motivation,
        fatigue=unit.fatigue,
        leaders=unit.leaders,
        **{"crew_armour" if unit.vehicle else "armour": unit.armour},
        **_save(unit.save),
        power_armour=unit.power_armour,
        move=unit.move,
        move_die=unit.move_die,
        encumbered=unit.encumbered,
        encumbered_move=unit.encumbered_move if unit.encumbered else None,
        encumbered_move_die=unit.encumbered_move_die if unit.encumbered else None,
        firepower=unit.firepower or None,
        firepower_die=unit.firepower_die,
        further_dice=_dice(small_arms_dice(unit, rules, close=True)[1:]),
        impact=unit.impact,
        far_firepower=unit.far_firepower or None,
        far_firepower_die=unit.far_firepower_die,
        far_further_dice=_dice(small_arms_dice(unit, rules, close=False)[1:]),
        far_impact=unit.far_impact,
        volley=_volley(squad_volley(unit, rules, close=True)),
        far_volley=_volley(squad_volley(unit, rules, close=False)),
        **(_vehicle(unit.vehicle) if unit.vehicle else {}),
        roster=[_figure(figure) for figure in unit.roster],
        weapons=[weapon_record(weapon) for weapon in unit.weapons],
        unknown_weapons=[each.name for each in unit.equipment if each.unknown],
        equipment=[
            _record(
                name=each.name,
                count=each.count,
                unknown=each.unknown,
                modes=[weapon_record(mode) for mode in each.modes],
            )
            for each in unit.equipment
        ],
        melee=_melee(unit.melee) if unit.melee else None,
        powers=_rules(unit.powers),
        rules=_rules(unit.rules),
        abilities=list(unit.abilities),
        effects=sorted(unit.effects),
        options=[weapon_record(weapon) for weapon in unit.options],
        attached_to=unit.attached_to,
        rides_in=unit.rides_in,
        approximate=unit.approximate,
        overridden=sorted(unit.overridden),
        notes=list(unit.notes),
        **_place(unit.span),
    )


def _volley(salvo: Salvo | None) -> Record | None:
    if salvo is None:
        return None
    weapons = [_record(name=each.label, firing=each.firing) for each in salvo.weapons]
    return _record(weapons=weapons, dice=_dice(salvo.dice), impact=salvo.impact, ap=salvo.ap)


def _dice(dice: Iterable[Die]) -> list[str] | None:
    return [str(each) for each in dice] or None


def _save(save: SaveBonus) -> Record:
    return {
        "armour_multiplier": save.multiplier if save.multiplier > 1 else None,
        "pierced_by_ap": save.pierced_by or None,
        "pierced_armour": save.pierced_die,
    }


def _vehicle(vehicle: Vehicle) -> Record:
    return {
        "size": vehicle.size,
        "armour_class": vehicle.armour_class.model_dump(),
        "armour_value": vehicle.armour_value and vehicle.armour_value.model_dump(),
        "mobility": vehicle.mobility,
        "hovers": vehicle.hovers or None,
        "crew": vehicle.crew,
        "driver": vehicle.driver,
        "gunners": vehicle.gunners,
        "capacity": vehicle.capacity,
        "open_topped": vehicle.open_topped,
        "creature": vehicle.creature,
        "wounds": vehicle.wounds or None,
    }


def _figure(figure: Figure) -> Record:
    return _record(
        name=figure.name,
        count=figure.count,
        leader=figure.leader,
        armour=figure.armour,
        **_save(figure.save),
        power_armour=figure.power_armour,
        wounds=figure.wounds,
        fires=figure.fires,
        melee_value=figure.melee_value,
        damage=figure.damage,
        special_melee=figure.special_melee,
        overridden=sorted(figure.overridden),
    )


def _melee(melee: Melee) -> Record:
    return _record(
        quality_die=melee.quality,
        value=melee.value,
        dice=[str(die) for die in melee.dice],
        damage=melee.damage,
        ap=melee.ap,
        specials=[_blow(each) for each in melee.specials],
        against_vehicles=[_blow(each) for each in melee.against_vehicles],
    )


def _blow(blow: SpecialMelee | Strike) -> Record:
    return _record(**{name: value for name, value in blow if name != "working"})
