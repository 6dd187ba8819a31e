"""Write a spreadsheet with a row for each weapon of each unit, and of the armoury."""

import csv
import io
from collections.abc import Iterator

from converter.common.diagnostics import Severity
from converter.engine.salvos import small_arms_dice
from converter.mapping.result import Conversion
from converter.rules.game import GameRules
from converter.stargrunt import Force, Impact, Unit, Weapon
from converter.writers.content.tables import safe

COLUMNS = (
    *("force", "id", "unit", "callsign", "kind", "role", "points", "figures", "quality"),
    *("leadership", "motivation", "armour", "move", "squad_firepower_die", "melee_dice", "damage"),
    *("size", "armour_front", "armour_side", "armour_rear", "mobility"),
    *("weapon", "count", "category", "class", "firepower", "firepower_die", "impact"),
    *("impact_vs_armour", "close_only", "weapon_rules", "special_rules", "approximate", "problems"),
    "value",
)
_FORMULA_STARTS = ("=", "+", "-", "@")
# Without it, Excel reads the file in the machine's own code page.
_BYTE_ORDER_MARK = "\ufeff"

Fields = dict[str, object]


def write_csv(conversion: Conversion) -> str:
    file = io.StringIO()
    writer = csv.DictWriter(file, COLUMNS)
    writer.writeheader()
    for force in conversion.forces:
        for fields in _rows(force, conversion.rules_of(force).game):
            writer.writerow(
                {key: _cell(each) for key, each in {"force": force.name, **fields}.items()}
            )
    text = file.getvalue()
    return text if text.isascii() else _BYTE_ORDER_MARK + text


def _rows(force: Force, rules: GameRules) -> Iterator[Fields]:
    for unit in force.units:
        weapons = [_weapon(weapon) | {"count": weapon.count} for weapon in unit.weapons]
        for item in unit.equipment:
            weapons += [_weapon(mode) | {"count": item.count} for mode in item.modes]
            if item.unknown:
                weapons.append({"weapon": item.name, "count": item.count, "category": "unknown"})
        yield from (_unit(unit, rules) | weapon for weapon in weapons or [{}])
    yield from (_weapon(weapon) | {"kind": "armoury"} for weapon in force.armoury)
    for entry in force.skipped:
        yield {"unit": entry.name, "kind": "skipped", "problems": entry.reason}


def _unit(unit: Unit, rules: GameRules) -> Fields:
    problems = (each.message for each in unit.diagnostics if each.severity is not Severity.NOTE)
    fields: Fields = {
        "id": unit.id,
        "unit": unit.name,
        "callsign": unit.callsign,
        "kind": unit.kind,
        "role": unit.role,
        "points": unit.points,
        "value": unit.value,
        "figures": unit.figures,
        "quality": unit.quality,
        "leadership": unit.leadership,
        "motivation": unit.motivation,
        "armour": None
        if unit.vehicle
        else unit.armour and Impact(unit.armour, unit.save.multiplier),
        "move": unit.move,
        "squad_firepower_die": " ".join(map(str, small_arms_dice(unit, rules, close=True))),
        "special_rules": "; ".join(dict.fromkeys([*(e.name for e in unit.rules), *unit.abilities])),
        "approximate": unit.approximate,
        "problems": "; ".join(problems),
    }
    if melee := unit.melee:
        dice = [*melee.dice, *(each.die for each in melee.specials for _ in range(each.count))]
        fields |= {"melee_dice": " ".join(map(str, dice)), "damage": melee.damage}
    if vehicle := unit.vehicle:
        fields |= {f"armour_{facing}": value for facing, value in vehicle.armour_class}
        fields |= {"size": vehicle.size, "mobility": vehicle.mobility}
    return fields


def _weapon(weapon: Weapon) -> Fields:
    return {
        "weapon": weapon.label,
        "category": weapon.category,
        "class": weapon.weapon_class,
        "firepower": None if weapon.firepower is None else f"{weapon.firepower:g}",
        "firepower_die": " ".join(
            map(str, filter(None, (weapon.firepower_die, *weapon.further_dice)))
        ),
        "impact": weapon.impact,
        "impact_vs_armour": weapon.impact_vs_armour,
        "close_only": weapon.close_only,
        "weapon_rules": "; ".join(rule.name for rule in weapon.rules),
    }


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = "" if value is None else safe(str(value)).strip()
    # An apostrophe tells a spreadsheet that what follows is text, not a formula.
    return f"'{text}" if isinstance(value, str) and text.startswith(_FORMULA_STARTS) else text
