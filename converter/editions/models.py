"""Restate a later edition's stat line and keywords on the 2008 scale."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from converter.common.names import name_key
from converter.editions.scales import Scale, restated_by_row, restated_leadership, restated_skill
from converter.editions.weapons import has_keyword, is_bodywork
from converter.rules.conversion import EditionRules, look_up
from converter.wh40k import Cell, CellKind, Group, Mode, Profile, Unit
from converter.wh40k.traits import UnitType, keywords_in

_HULLS = (UnitType.VEHICLE, UnitType.BUILDING)
_ON_FOOT = (
    *(UnitType.INFANTRY, UnitType.BEAST, UnitType.SWARM, UnitType.BIKE),
    *(UnitType.CAVALRY, UnitType.DRONE, UnitType.BATTLESUIT),
)
_BIG_TOUGHNESS, _BIG_WOUNDS = 7, 8
_FAST_MOVE = 14


class Keywords:
    """These are one model's keywords, with the unit that gives them their meaning."""

    def __init__(self, unit: Unit, profile: Profile) -> None:
        self._unit, self._profile = unit, profile
        self._types = keywords_in(
            (*profile.types, *unit.types, unit.role or ""), unit.name, profile.name
        )

    def any(self, *types: UnitType) -> bool:
        return not self._types.isdisjoint(types)

    @property
    def unstated_bulk(self) -> bool:
        """Tell whether it is too big to be infantry, where no keyword says what it is."""
        toughness, wounds = self._profile.toughness, self._profile.wounds
        big = (
            toughness
            and wounds
            and toughness.value >= _BIG_TOUGHNESS
            and wounds.value >= _BIG_WOUNDS
        )
        return bool(big) and not self.any(UnitType.MONSTER, *_HULLS, *_ON_FOOT)

    @property
    def vehicle(self) -> bool:
        stated = self.any(*_HULLS) and not self.any(UnitType.MONSTER)
        return (stated and self._principal) or self.unstated_bulk

    @property
    def monster(self) -> bool:
        return self.any(UnitType.MONSTER) and self._principal

    @property
    def _principal(self) -> bool:
        """A unit's keywords are those of its big model, and not of the drones or crew with it."""
        profiles = (self._profile, *(group.profile for group in self._unit.groups))
        wounds = [each.wounds.value if each.wounds else 0 for each in profiles]
        return 2 * wounds[0] >= max(wounds)

    @property
    def _is_armed_to_fight(self) -> bool:
        """A vehicle with real blades fights as a mech does. A transport's ram is no such blade."""
        groups = (each for each in self._unit.groups if each.profile == self._profile)
        arms = [gear for each in groups for gear in each.wargear if not is_bodywork(gear)]
        modes = [mode for gear in arms for mode in gear.modes]
        blades = [mode for mode in modes if mode.is_melee]
        sharp = any(mode.ap.value for mode in blades) and not self.any(UnitType.SUPER_HEAVY)
        fights = sharp or blades == modes or self.any(UnitType.CHARACTER)
        return bool(blades) and fights and not self.any(UnitType.TRANSPORT, UnitType.FLYER)

    def types(self, scale: Scale, fights: bool) -> tuple[str, ...]:
        """Give its 2008 types. `fights` is skill in close combat, which once told a walker."""
        if self.vehicle:
            return self._vehicle_types(fights and scale is Scale.EIGHTH)
        held = {
            UnitType.GARGANTUAN: self.monster and self.any(UnitType.SUPER_HEAVY),
            UnitType.MONSTER: self.monster,
            UnitType.CHARACTER: self.any(UnitType.CHARACTER),
            UnitType.RELENTLESS: self.any(UnitType.RELENTLESS) and not self.monster,
            UnitType.SWARM: self.any(UnitType.SWARM),
        }
        return tuple(name for name, holds in held.items() if holds)

    def _vehicle_types(self, fights: bool) -> tuple[str, ...]:
        move, abilities = self._profile.move, set(map(name_key, self._unit.special_rules))
        named_so = self.any(UnitType.WALKER)
        walker = (
            named_so
            or (fights and not self.any(UnitType.FLY, UnitType.TRANSPORT))
            or self._is_armed_to_fight
        )
        held = {
            UnitType.WALKER: walker,
            UnitType.FLYER: self.any(UnitType.FLYER),
            UnitType.HOVER: self.any(UnitType.HOVER),
            UnitType.SKIMMER: self.any(UnitType.FLY) and not named_so,
            UnitType.FAST: move is not None and move.known and move.value >= _FAST_MOVE,
            UnitType.SUPER_HEAVY: self.any(UnitType.SUPER_HEAVY),
            UnitType.OPEN_TOPPED: name_key("Open-topped") in abilities,
            UnitType.IMMOBILE: move is not None
            and move.text in ("-", "0", '0"')
            and not self.any(UnitType.FLY),
        }
        return (UnitType.VEHICLE, *(name for name, holds in held.items() if holds))


_USUAL_SKILL = Cell(text="4+", kind=CellKind.ROLL, value=4)
_WALKER_WS = 3
_PLATED, _HEAVIEST = 12, 14


def restate_profile(
    unit: Unit, profile: Profile, scale: Scale, rules: EditionRules
) -> tuple[Profile, list[str]]:
    """Return the restated profile, and what had to be assumed."""
    keywords, tenth = Keywords(unit, profile), scale is Scale.TENTH
    groups = [group for group in unit.groups if group.profile == profile]
    values, assumed = _fighting_values(profile, groups, scale, rules)
    row = rules.toughness_10th if tenth else rules.toughness_8th
    values |= {
        "toughness": restated_by_row(row, "T", profile.toughness),
        "leadership": restated_leadership(profile.leadership) if tenth else _best_ld(unit, profile),
        "move": restate_move(profile.move, rules),
    }
    if profile.figures == 1:
        values["wounds"] = restated_by_row(rules.wounds, "W", profile.wounds)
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
    """Take the values that most models use, since from the 10th edition they stand on weapons."""
    melee, guns = _main_weapons(groups, melee=True), _main_weapons(groups, melee=False)
    ws = restated_skill("WS", profile.ws or _commonest(melee, lambda mode: mode.skill))
    bs = restated_skill("BS", profile.bs or _commonest(guns, lambda mode: mode.skill))
    assumed = []
    if _unread(ws) and _unread(bs):
        assumed.append(f"No WS or BS found for {profile.name}: taken as {_USUAL_SKILL.text}")
        ws, bs = restated_skill("WS", _USUAL_SKILL), restated_skill("BS", _USUAL_SKILL)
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
        values["strength"] = restated_by_row(
            rules.strength_10th, "S", strength or profile.toughness
        )
        values["attacks"] = restated_by_row(rules.attacks_10th, "A", attacks)
    return values, assumed


def _unread(cell: Cell | None) -> bool:
    """A `-` is a real value, of a model that cannot shoot or fight; a `*` is not."""
    return cell is None or cell.kind is CellKind.VARIABLE


def _main_weapons(groups: Iterable[Group], melee: bool) -> list[tuple[Mode, int]]:
    """List each group's most skilfully used weapon. A pistol counts only for want of another."""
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
        return restated_leadership(own) if own and own.kind is CellKind.ROLL else own
    return Cell.number(own.value + 1, f"Ld {own.value} under a better leader is Ld {own.value + 1}")


def is_swift(profile: Profile, rules: EditionRules) -> bool:
    """Tell whether its M reaches the fastest move."""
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
