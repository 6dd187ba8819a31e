"""A later edition's stat line, on the 2008 scale."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from converter.editions import cells
from converter.editions.keywords import Keywords
from converter.editions.scales import Scale
from converter.editions.weapons import has_keyword
from converter.rules.editions import EditionRules, look_up
from converter.wh40k import Cell, CellKind, Group, Mode, Profile, Unit
from converter.wh40k.traits import UnitType

_USUAL_SKILL = Cell(text="4+", kind=CellKind.ROLL, value=4)
_WALKER_WS = 3
_PLATED, _HEAVIEST = 12, 14


def restate_profile(
    unit: Unit, profile: Profile, scale: Scale, rules: EditionRules
) -> tuple[Profile, list[str]]:
    """The profile, and what had to be assumed."""
    keywords, tenth = Keywords(unit, profile), scale is Scale.TENTH
    groups = [group for group in unit.groups if group.profile == profile]
    values, assumed = _fighting_values(profile, groups, scale, rules)
    row = rules.toughness_10th if tenth else rules.toughness_8th
    values |= {
        "toughness": cells.through(row, "T", profile.toughness),
        "leadership": cells.leadership(profile.leadership) if tenth else _best_ld(unit, profile),
        "move": restate_move(profile.move, rules),
    }
    if profile.figures == 1:
        values["wounds"] = cells.through(rules.wounds, "W", profile.wounds)
    armed = any(mode.is_melee for group in groups for gear in group.wargear for mode in gear.modes)
    types = keywords.types(scale, fights=armed and values["ws"].value >= _WALKER_WS)
    if keywords.vehicle:
        armour = _armour_value(profile, scale, rules)
        values |= {"front": armour, "side": armour, "rear": armour, "leadership": None}
        values |= {} if UnitType.WALKER in types else {"ws": None}
    if keywords.monster and tenth and rules.monster_skill and values["bs"].value:
        bs = max(0, values["bs"].value - rules.monster_skill)
        values["bs"] = Cell.number(bs, f"{values['bs'].restated}, and {bs} for a monster")
    if keywords.unstated_bulk:
        assumed.append(f"No keyword says what {profile.name} is: taken as a vehicle")
    return profile.but(types=types, **values), assumed if groups else []


def _fighting_values(
    profile: Profile, groups: list[Group], scale: Scale, rules: EditionRules
) -> tuple[dict[str, Any], list[str]]:
    """From the 10th edition these stand on the weapons, so take those that most models use."""
    melee, guns = _main_weapons(groups, melee=True), _main_weapons(groups, melee=False)
    ws = cells.skill("WS", profile.ws or _commonest(melee, lambda mode: mode.skill))
    bs = cells.skill("BS", profile.bs or _commonest(guns, lambda mode: mode.skill))
    assumed = []
    if _unread(ws) and _unread(bs):
        assumed.append(f"No WS or BS found for {profile.name}: taken as {_USUAL_SKILL.text}")
        ws, bs = cells.skill("WS", _USUAL_SKILL), cells.skill("BS", _USUAL_SKILL)
    if ws and _unread(bs):
        bs = Cell.number(ws.value, f"with no BS given, BS {ws.value} as its WS")
    elif bs and _unread(ws):
        ws = Cell.number(bs.value, f"with no WS given, WS {bs.value} as its BS")
    lethal = sum(count for mode, count in guns if has_keyword(mode, "lethal hits"))
    if bs and rules.lethal_hits_skill and 2 * lethal > sum(group.count for group in groups):
        better = bs.value + rules.lethal_hits_skill
        bs = Cell.number(better, f"{bs.restated}, and {better} with Lethal Hits")
    values: dict[str, Any] = {"ws": ws, "bs": bs}
    if scale is Scale.TENTH:
        # Its weapons carry their own Strength, so the model's must not outdo the weakest.
        weakest = min((mode.strength for mode, _ in melee), key=lambda s: s.value, default=None)
        strength = profile.strength or weakest
        attacks = profile.attacks or _commonest(melee, lambda mode: mode.attacks)
        values["strength"] = cells.through(rules.strength_10th, "S", strength or profile.toughness)
        values["attacks"] = cells.through(rules.attacks_10th, "A", attacks)
    return values, assumed


def _unread(cell: Cell | None) -> bool:
    """A `-` is a real value, of a model that cannot shoot or fight; a `*` is not."""
    return cell is None or cell.kind is CellKind.VARIABLE


def _main_weapons(groups: Iterable[Group], melee: bool) -> list[tuple[Mode, int]]:
    """Each group's most skilfully used weapon, a pistol only for want of another."""
    chosen = []
    for group in groups:
        modes = [
            mode
            for gear in group.wargear
            for mode in gear.modes
            if mode.is_melee == melee and mode.skill and mode.skill.value
        ]
        if modes:
            best = min(modes, key=lambda m: (has_keyword(m, "pistol"), m.skill and m.skill.value))
            chosen.append((best, group.count))
    return chosen


def _commonest(
    weapons: Iterable[tuple[Mode, int]], cell_of: Callable[[Mode], Cell | None]
) -> Cell | None:
    counts: Counter[Cell | None] = Counter()
    for mode, count in weapons:
        counts[cell_of(mode)] += count
    return counts.most_common(1)[0][0] if counts else None


def _best_ld(unit: Unit, profile: Profile) -> Cell | None:
    """The 8th edition took a point off the rank and file, and had the unit use its best."""
    own = profile.leadership
    fielded = (group.profile.leadership for group in unit.groups if group.count)
    best = max((cell.value for cell in fielded if cell and cell.known), default=0)
    if own is None or not own.known or best <= own.value:
        return cells.leadership(own) if own and own.kind is CellKind.ROLL else own
    return Cell.number(own.value + 1, f"Ld {own.value} under a better leader is Ld {own.value + 1}")


def is_swift(profile: Profile, rules: EditionRules) -> bool:
    """Whether its M reaches the fastest move."""
    move = profile.move
    return move is not None and move.known and look_up(rules.move, move.value) == max(rules.move)


def restate_move(cell: Cell | None, rules: EditionRules) -> Cell | None:
    if cell is None or not cell.known:
        return cell
    inches = look_up(rules.move, cell.value)
    return Cell.number(inches, f'M {cell.value}"')


def _armour_value(profile: Profile, scale: Scale, rules: EditionRules) -> Cell:
    toughness = max(1, profile.toughness.value if profile.toughness else 0)
    value = look_up(rules.armour_10th if scale is Scale.TENTH else rules.armour_8th, toughness)
    why = f"T {toughness}"
    if scale is Scale.EIGHTH and value == _PLATED and profile.save and profile.save.armour == 2:
        value, why = _HEAVIEST, f"{why} with Sv 2+"
    return Cell.number(value, f"{why} is armour {value}")
