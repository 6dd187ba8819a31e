"""A weapon type for tables that give shots instead, as the third Horus Heresy edition does."""

from converter.common.names import fold
from converter.readers.cells import parse_range
from converter.wh40k import Cell, CellKind, Mode, RangeKind, WeaponType
from converter.wh40k.cells import TypeName

_TYPES_AMONG_RULES: tuple[TypeName, ...] = ("Pistol", "Ordnance", "Heavy", "Assault")
_LONG_RANGE, _HEAVY_STRENGTH = 36, 5


def with_type_from_shots(mode: Mode, shots: Cell) -> Mode:
    """The mode with the type that the same weapon has in the editions that print one."""
    if mode.is_melee or shots.kind is CellKind.BLANK:
        return mode
    if mode.type.name:
        unstated = mode.type.shots.kind is CellKind.BLANK and mode.type.name != "Rapid Fire"
        return mode.but(type=mode.type.but(shots=shots)) if unstated else mode
    first_words = {rule: fold(rule.partition("(")[0]).title() for rule in mode.type.rules}
    name = next((each for each in _TYPES_AMONG_RULES if each in first_words.values()), None)
    name = name or _unnamed_type(mode, shots)
    rules = tuple(rule for rule, word in first_words.items() if word not in _TYPES_AMONG_RULES)
    if "Template" in first_words.values() and mode.range.kind is RangeKind.BLANK:
        mode = mode.but(range=parse_range("Template"))
    stated = Cell() if name == "Rapid Fire" else shots
    return mode.but(type=WeaponType(name=name, shots=stated, rules=rules))


def _unnamed_type(mode: Mode, shots: Cell) -> TypeName:
    strong = mode.strength.known and mode.strength.value >= _HEAVY_STRENGTH
    if strong and mode.range.inches >= _LONG_RANGE:
        return "Heavy"
    return "Rapid Fire" if shots.value == 2 else "Assault"
