"""Restate a later edition's weapon as the 2008 edition would have printed it."""

from converter.common.names import fold, name_key
from converter.editions.scales import Scale, mode_scale, restated_by_row
from converter.rules.conversion import EditionRules, look_up
from converter.wh40k import Cell, CellKind, Gear, Mode, Range, RangeKind, WeaponType
from converter.wh40k.cells import TypeName

_TEMPLATE = Range(text="Template", kind=RangeKind.TEMPLATE)
_SAID_BY_THE_TYPE = ("pistol", "assault", "heavy", "rapid fire", "torrent", "close quarters")
_RIFLE_STRENGTH, _RIFLE_RANGE = 4, 30
_MOUNTED_GUN_STRENGTH = 6


def has_keyword(mode: Mode, *keywords: str) -> bool:
    return any(fold(rule).startswith(keywords) for rule in (mode.type.name, *mode.type.rules))


def restate_gear(gear: Gear, bearer: Scale, mounted: bool, rules: EditionRules) -> Gear:
    """Restate each mode.

    `mounted` is on a vehicle or a monster, whose guns the later editions seldom call Heavy.
    """
    modes = tuple(_mode(mode, mode_scale(mode, bearer), mounted, rules) for mode in gear.modes)
    return gear if modes == gear.modes else gear.but(modes=modes)


def _mode(mode: Mode, scale: Scale, mounted: bool, rules: EditionRules) -> Mode:
    if scale is Scale.OLD:
        return mode
    row = rules.strength_10th if scale is Scale.TENTH else rules.strength_8th
    mode = mode.but(strength=restated_by_row(row, "S", mode.strength), ap=_ap(mode.ap, rules))
    if mode.is_melee:
        return mode.but(type=mode.type.but(rules=_kept_rules(mode)))
    torrent = has_keyword(mode, "torrent")
    name = _type_name(mode, scale, mounted, rules)
    shots = _shots(mode, name, torrent)
    if name == "Rapid Fire" and shots > 1:
        name = "Assault"
    stated = Cell() if name in ("Rapid Fire", "Pistol") else Cell.number(shots)
    kind = WeaponType(name=name, shots=stated, rules=_kept_rules(mode))
    was = f"A {mode.attacks.text}" if mode.attacks else mode.type.but(rules=()).text
    now = kind.but(rules=()).text
    steps = [f"{was} is {now}"] * (was != now) + ["hitting automatically is a template"] * torrent
    return mode.but(type=kind, range=_TEMPLATE if torrent else mode.range, restated=tuple(steps))


def _ap(cell: Cell, rules: EditionRules) -> Cell:
    if not cell.known:
        return cell
    if value := look_up(rules.ap, abs(cell.value)):
        return Cell.number(value, f"AP {cell.text} is AP {value}")
    return Cell(restated=f"AP {cell.text} is none")


def _type_name(mode: Mode, scale: Scale, mounted: bool, rules: EditionRules) -> TypeName:
    if has_keyword(mode, "pistol", "close quarters") and not mounted:
        return "Pistol"
    if mode.type.name and not (scale is Scale.TENTH and mode.attacks):
        return mode.type.name
    strength, inches = mode.strength.value, mode.range.inches
    rapid = has_keyword(mode, "rapid fire")
    if strength > _RIFLE_STRENGTH and not has_keyword(mode, "torrent"):
        # A machine gun has the range, but keeps its Rapid Fire; a tank's gun may have that too.
        long = inches >= rules.heavy_range and not (rapid and strength < _MOUNTED_GUN_STRENGTH)
        braced = has_keyword(mode, "heavy") and not has_keyword(mode, "assault")
        if long or ((braced or mounted) and strength >= _MOUNTED_GUN_STRENGTH and inches > 12):
            return "Heavy"
    return "Rapid Fire" if rapid else "Assault"


def _shots(mode: Mode, name: TypeName, torrent: bool) -> int:
    cell = mode.attacks or mode.type.shots
    if cell.kind is CellKind.DICE and (torrent or has_keyword(mode, "blast")):
        # The dice stand for the blast or the template, which the conversion counts already.
        return 1
    shots = max(cell.value, 1) if cell.known else 1
    rifle = mode.strength.value <= _RIFLE_STRENGTH and mode.range.inches <= _RIFLE_RANGE
    # Rifles fire more often than they did, which alone would make each a support weapon.
    return min(shots, 2) if rifle and name != "Heavy" else shots


def _kept_rules(mode: Mode) -> tuple[str, ...]:
    rules = [rule for rule in mode.type.rules if not fold(rule).startswith(_SAID_BY_THE_TYPE)]
    if has_keyword(mode, "precision") and mode.range.inches >= _RIFLE_RANGE:
        rules.append("Sniper")
    poison = next((fold(r) for r in rules if fold(r).startswith("anti infantry")), "")
    if poison[-1:] in ("2", "3", "4"):
        rules.append(f"Poisoned ({poison[-1]}+)")
    return tuple(dict.fromkeys(rules))


def is_bodywork(gear: Gear) -> bool:
    """From the 10th edition every vehicle has a melee weapon, if only its `Armoured tracks`."""
    is_melee = len(gear.modes) == 1 and gear.modes[0].is_melee
    return is_melee and name_key(gear.name).startswith("armo")


def is_bare_hands(gear: Gear) -> bool:
    """From the 10th edition a model with nothing to fight with has a `Close combat weapon`."""
    is_plain = len(gear.modes) == 1 and gear.modes[0].is_melee and not gear.modes[0].ap.value
    return is_plain and name_key(gear.name) == name_key("close combat weapon")
