"""The 2008 unit type that a later edition's keywords stand for."""

from converter.common.names import name_key
from converter.editions.scales import Scale
from converter.editions.weapons import is_bodywork
from converter.wh40k import Profile, Unit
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
        self._types = keywords_in((*profile.types, *unit.types, unit.role or ""))

    def any(self, *types: UnitType) -> bool:
        return not self._types.isdisjoint(types)

    @property
    def unstated_bulk(self) -> bool:
        """No keyword says what it is, and it is too big to be infantry."""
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
        """`fights` is skilled in close combat, which told a walker before it had a keyword."""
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
